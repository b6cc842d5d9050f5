"""Nothing moves under a finger, and nothing is left by a slip."""

import unittest

from stage import PHONE, eventually, stage

# As a finger does: on whatever is there now, with no waiting for it to be ready.
TAP_AT = """([x, y]) => document.elementFromPoint(x, y).click()"""


def middle(control):
    control.tap(trial=True)
    box = control.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


class Steadiness(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def test_back_and_forward_move_between_screens(self):
        tab = self.stage.lobby()
        tab.choose("Create a room", "Create the room", "Menu", "Standings")
        for move, title in [
            (tab.page.go_back, "Rumble"),
            (tab.page.go_forward, "Standings"),
            (tab.page.go_back, "Rumble"),
        ]:
            move()
            tab.named(title, "heading").wait_for()
        tab.page.go_back()
        tab.choose("Yes")
        tab.wait_for("Lobby")
        eventually(lambda: tab.page.url.endswith("/?name=ana"), lambda: tab.page.url)

    def test_a_match_is_not_left_by_back_q_or_escape(self):
        host, guest, _ = self.stage.match()
        guest.press("q", "Escape")
        guest.choose("Close")
        for _ in range(2):
            guest.page.go_back()
            guest.wait_for("Leave the match")
            guest.page.go_back()
            eventually(lambda: "Leave the match" not in guest.text(), guest.text)
        guest.wait_for_seat("bo")
        self.assertNotIn("left", host.text())

    def test_the_second_half_of_a_double_tap_does_nothing(self):
        tab = self.stage.lobby(self.stage.profile(**PHONE))
        # The next screen has its own main action in the same place.
        place = middle(tab.named("Create a room"))
        tab.page.evaluate(f"at => [1, 2].forEach(() => ({TAP_AT})(at))", place)
        tab.choose("Cycles", "Create the room")
        tab.named("Cycles", "heading").wait_for()

    def test_a_room_that_appears_under_a_finger_is_not_entered(self):
        tab = self.stage.lobby(self.stage.profile(**PHONE))
        tab.page.evaluate(
            f"""at => new MutationObserver((_, watch) => {{
                if (!document.body.innerText.includes("Maze")) return;
                watch.disconnect();
                ({TAP_AT})(at);
            }}).observe(document.body, {{ childList: true, subtree: true }})""",
            middle(tab.named("Enter a room's code")),
        )
        address = tab.page.url.split("/")[2]
        other = self.stage.terminal("join", address, "--game", "maze", "--name", "bo")
        tab.named("Maze dodger").tap(trial=True)
        self.assertRegex(other.text(), "B +- +free")
