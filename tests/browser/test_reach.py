"""It works by keyboard alone, by gamepad alone and aloud, and as the system prefers."""

import re
import unittest

from stage import CYAN, eventually, stage

A, B, START, DOWN = 0, 1, 9, 13
GAMEPAD = """
    window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];
    navigator.wakeLock.request = async () => (window.isAwake = true);
"""
PUSH = """async (button) => {
    for (const pressed of [true, false]) {
        pad.buttons[button].pressed = pressed;
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }
}"""
FOCUSED = "document.activeElement.ariaLabel ?? document.activeElement.textContent"


class Reach(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def arrive(self, profile):
        return self.stage.open(f"http://127.0.0.1:{self.stage.serve()[1]}/", profile)

    def go_through(self, tab, step, take, *names):
        """Moves the focus on until it is on each of these in turn."""
        for name in names:
            tab.named(name).wait_for()
            eventually(
                lambda name=name: tab.page.evaluate(FOCUSED).startswith(name) or step(),
                tab.text,
            )
            take()

    def test_by_keyboard_alone_with_the_focus_following_and_the_result_said(self):
        tab = self.arrive(self.stage.profile())
        tab.page.keyboard.type("ana\n")
        tab.wait_for("Lobby")
        self.assertEqual(tab.page.evaluate(FOCUSED).strip(), "Lobby")
        keys = [lambda: tab.press("Tab"), lambda: tab.press("Enter")]
        self.go_through(tab, *keys, "Enter a room's code")
        tab.page.keyboard.type("K7QM2X\n")
        tab.page.get_by_role("alert").get_by_text("no room K7QM2X").wait_for()
        self.assertRegex(tab.page.evaluate(FOCUSED), "^Enter a room's code")
        self.go_through(tab, *keys, "Create a room", "Pong", *["Points: less"] * 6)
        self.go_through(tab, *keys, "Create the room", "Play with bots")
        tab.wait_for_seat("ana")
        self.assertEqual(tab.page.evaluate(FOCUSED), "Playing field")
        tab.page.keyboard.down("w")
        aloud = tab.page.locator("#announcer")
        eventually(lambda: re.search("wins? 1-0", aloud.inner_text()), tab.text)

    def test_by_gamepad_alone_with_the_screen_kept_on(self):
        profile = self.stage.profile()
        profile.add_init_script(GAMEPAD)
        tab = self.arrive(profile)

        def push(button):
            tab.page.evaluate(PUSH, button)

        pad = [lambda: push(DOWN), lambda: push(A)]
        self.go_through(tab, *pad, "Join", "Create a room", "Pong", "Create the room")
        self.go_through(tab, *pad, "Play with bots")
        tab.wait_for("The stick or the cross steers")
        tab.page.evaluate("pad.axes = [0, 1]")
        tab.wait_for_piece(CYAN, lambda x, y: y > 0.8)
        tab.page.evaluate("pad.axes = [0, 0]")
        push(START)
        self.go_through(tab, *pad, "Leave the room")
        tab.wait_for("Leave the room\\?")
        push(B)
        push(START)
        self.go_through(tab, *pad, "Leave the room", "Yes")
        tab.wait_for("Lobby")
        self.assertTrue(tab.page.evaluate("isAwake"))

    def test_the_system_s_preferences_hold_until_the_user_chooses(self):
        profile = self.stage.profile(color_scheme="light", reduced_motion="reduce")
        tab = self.stage.lobby(profile)
        tab.choose("Menu", "Settings")
        self.assertFalse(tab.named("Screen shake", "switch").is_checked())
        self.assertEqual(tab.named("Theme", "combobox").input_value(), "light")
        tab.named("Theme", "combobox").select_option("neon")
        tab.choose("Apply")
        tab.page.reload()
        tab.choose("Menu", "Settings")
        self.assertEqual(tab.named("Theme", "combobox").input_value(), "neon")

    def test_each_theme_can_be_read(self):
        tab = self.stage.lobby()
        tab.choose("Create a room", "Create the room", "Menu", "Settings")
        options = tab.named("Theme", "combobox").locator("option")
        themes = options.evaluate_all("all => all.map((it) => it.value)")
        self.assertGreater(len(themes), 3)
        for theme in themes:
            with self.subTest(theme):
                tab.named("Theme", "combobox").select_option(theme)
                faults = tab.faults()
                tab.choose("Apply")
                faults += tab.faults()
                tab.choose("Menu", "Settings")
                self.assertEqual(faults, [])
