"""A big screen, with phones and gamepads for controllers."""

import unittest

from inspection import PHONES, inspect
from stage import CYAN, PHONE, eventually, stage

GAMEPADS = """
    const gamepad = (index) => ({ index, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) });
    window.gamepads = [gamepad(0), gamepad(1)];
    navigator.getGamepads = () => gamepads;
"""
PRESS = """async ([index, button]) => {
    for (const pressed of [true, false]) {
        gamepads[index].buttons[button].pressed = pressed;
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }
}"""
A, DOWN = 0, 13


class Sofa(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def room(self, *flags):
        """Its link, once the host's terminal has become a big screen."""
        self.host, link = self.stage.host(*flags)
        self.host.press("F4")
        self.host.wait_for("F4 play here")
        return link

    def pad(self, link, name):
        tab = self.stage.open(f"{link}?pad&name={name}", self.stage.profile(**PHONE))
        self.host.wait_for(name)
        return tab

    def test_a_pad_steers_as_the_big_screen_shows_and_switches_with_one_tap(self):
        link = self.room("pong", "--set", "points=21")
        screen = self.stage.open(f"{link}?watch")
        bo, _ = self.pad(link, "bo"), self.pad(link, "cy")
        bo.wait_for("Drag the way")
        self.assertEqual(inspect(bo, "pad", PHONES), [])
        bo.touch("Start", (195, 400))
        bo.touch("Move", (195, 340))
        screen.wait_for_piece(CYAN, lambda _, y: y < 0.3)
        bo.touch("End")

        bo.choose("Show the whole game")
        bo.wait_for_seat("bo")
        self.assertNotIn("pad", bo.page.url)
        bo.choose("Use as a controller")
        bo.page.reload()
        bo.wait_for("Drag the way")
        self.assertNotIn("no big screen", bo.text())

        screen.page.close()
        self.host.press("F4")
        bo.wait_for("There is no big screen Show the whole game")

    def test_a_hidden_code_stays_hidden_through_a_reload(self):
        link = self.room("--cup")
        screen = self.stage.open(f"{link}?watch")
        screen.choose("Menu", "Hide the code")
        screen.page.reload()
        screen.wait_for("Cup")
        self.assertNotIn(link[-6:], screen.text() + screen.page.title())
        self.assertEqual(screen.page.get_by_role("img").count(), 0)

    def test_gamepads_take_seats_beside_a_phone_and_vote(self):
        link = self.room("--cup")
        profile = self.stage.profile()
        profile.add_init_script(GAMEPADS)
        screen = self.stage.open(f"{link}?watch", profile)
        screen.wait_for("Cup")
        for index in range(2):
            screen.page.evaluate(PRESS, [index, A])
            screen.wait_for(f"gamepad {index + 1}")
        self.pad(link, "bo")
        screen.page.evaluate(PRESS, [0, A])
        screen.wait_for("vote for a game")
        screen.page.evaluate(PRESS, [1, DOWN])
        first = screen.page.locator(".ballot li").first
        first.get_by_text("gamepad 2").wait_for()
        screen.wait_for(r"A gamepad 1 \d")
        screen.page.evaluate("gamepads[1] = null")
        screen.wait_for("Seat kept for gamepad 2")
        self.assertEqual(screen.errors, [])

    def test_a_gamepad_steers(self):
        link = self.room("pong", "--set", "points=21")
        profile = self.stage.profile()
        profile.add_init_script(GAMEPADS)
        screen = self.stage.open(f"{link}?watch", profile)
        screen.wait_for("Pong")
        screen.page.evaluate(PRESS, [0, A])
        screen.wait_for("gamepad 1")
        screen.page.evaluate(PRESS, [0, A])
        eventually(screen.page.locator(".scoreboard").count, screen.text)
        screen.page.evaluate("gamepads[0].axes = [0, 1]")
        screen.wait_for_piece(CYAN, lambda _, y: y > 0.7)
