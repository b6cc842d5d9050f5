"""On a phone the field comes first, and thumbs play."""

import re
import unittest

from stage import CYAN, PHONE, PINK, eventually, stage

SIDEWAYS = {**PHONE, "viewport": {"width": 844, "height": 340}}


class Touch(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def play(self, game, here):
        host, link = here.host(game)
        guest = here.open(f"{link}?name=bo", here.profile(**PHONE))
        guest.wait_for("bo")
        host.press("g")
        guest.wait_for_seat("bo")
        return guest

    def test_upright_a_field_is_turned_or_else_the_phone_is_to_be(self):
        turned = ["pong", "maze", "rumble", "cycles", "bombs"]
        for game in [*turned, "shooter", "invaders", "raid"]:
            with self.subTest(game), self.stage.apart() as here:
                guest = self.play(game, here)
                field = guest.page.locator("#field").bounding_box()
                share = field["width"] * field["height"] / (390 * 720)
                self.assertEqual(share >= 0.45, game in turned)
                self.assertEqual("Turn your phone" in guest.text(), game not in turned)
                fires = game not in ["pong", "maze"]
                self.assertEqual(guest.page.get_by_role("button").count(), 1 + fires)
                for button in guest.page.get_by_role("button").all():
                    box = button.bounding_box()
                    overlaps = [
                        min(field[at] + field[side], box[at] + box[side])
                        - max(field[at], box[at])
                        for at, side in [("x", "width"), ("y", "height")]
                    ]
                    self.assertLess(min(overlaps), 1)

    def test_a_paddle_follows_the_finger_on_a_phone_held_either_way(self):
        for device, along in [(PHONE, 0), (SIDEWAYS, 1)]:
            with self.subTest(along), self.stage.apart() as here:
                _, guest, _ = here.match(here.profile(**device))
                guest.wait_for("Slide a finger")
                guest.touch("Start", guest.on_field(0.95, 0.95))
                for share in [0.25, 0.75]:
                    place = [0.95, 0.95]
                    place[along] = share
                    guest.touch("Move", guest.on_field(*place))
                    guest.wait_for_piece(
                        PINK,
                        lambda *at, along=along, share=share: (
                            abs(at[along] - share) < 0.08
                        ),
                    )
                self.assertNotIn("Slide a finger", guest.text())

    def test_the_stick_comes_under_the_thumb_and_is_turned_with_the_field(self):
        tab = self.stage.lobby(self.stage.profile(**PHONE))
        tab.choose("Create a room", "Cycles", "Create the room", "Play with bots")
        tab.wait_for_piece(CYAN, lambda x, y: True)
        start = tab.find(CYAN)
        way = 1 if start[0] < 0.5 else -1
        tab.touch("Start", (200, 400))
        stick = tab.page.locator(".surface i").bounding_box()
        self.assertEqual(stick["x"] + stick["width"] / 2, 200)
        tab.touch("Move", (200 + 60 * way, 400))
        tab.wait_for_piece(CYAN, lambda x, y: (x - start[0]) * way > 0.1)

    def test_one_thumb_fires_and_opens_the_menu_while_the_other_steers(self):
        tab = self.stage.lobby(self.stage.profile(**SIDEWAYS))
        tab.choose("Create a room", "Shooter", "Create the room")
        tab.choose(re.compile("^Start$"))
        tab.wait_for_seat("ana")
        thumb = (250, 200)
        tab.touch("Start", thumb)

        def with_the_other(name):
            box = tab.named(name).bounding_box()
            other = (box["x"] + 20, box["y"] + 20)
            tab.touch("Start", thumb, other)
            tab.touch("End", None, other)

        eventually(lambda: with_the_other("Fire") or tab.find(CYAN, 0.7), tab.text)
        with_the_other("Menu")
        tab.wait_for("Paused")

    def test_on_life_s_board_one_finger_draws_and_two_zoom(self):
        guest = self.play("life", self.stage)
        guest.page.locator(".countdown").wait_for()
        guest.page.locator(".countdown").wait_for(state="detached")
        guest.choose("Empty board", "OK")
        zoom = guest.wait_for(r"Population 0 .*Zoom in (\d+%)")
        x, y = guest.on_field(0.5, 0.5)
        guest.touch("Start", (x - 20, y), (x + 20, y))
        guest.touch("Move", (x - 40, y), (x + 40, y))
        guest.touch("End")
        guest.wait_for(f"Zoom in (?!{zoom})")
        guest.page.touchscreen.tap(x, y + 40)
        guest.wait_for("Population 1 ")

    def test_a_hit_is_felt(self):
        profile = self.stage.profile(**PHONE)
        profile.add_init_script("navigator.vibrate = () => (window.isShaken = true)")
        _, guest, _ = self.stage.match(profile)
        guest.page.touchscreen.tap(*guest.on_field(0.5, 1))
        eventually(lambda: guest.page.evaluate("window.isShaken"), guest.text)
