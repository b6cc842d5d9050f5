"""Nothing moves under a finger, and nothing is left by a slip."""

import re
import unittest

from stage import PHONE, eventually, stage

# As a finger does: on whatever is there now, with no waiting for it to be ready.
TAP_AT = """([x, y]) => document.elementFromPoint(x, y).click()"""

# On Fire while it is there, and then on the main action, for much longer than that is numb.
MASH = """async () => {
    for (let after = 0; after < 15; await new Promise((next) => setTimeout(next, 100))) {
        const target = document.querySelector(".fire, #app .main");
        after += target.matches(".main");
        target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerId: 1 }));
        target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
        if (after && document.querySelector(".fire")) return "started again";
    }
}"""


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

    def test_back_closes_the_menu(self):
        tab = self.stage.lobby()
        tab.choose("Menu")
        tab.page.go_back()
        tab.page.get_by_role("dialog").wait_for(state="detached")
        tab.wait_for("Lobby")

    def test_a_refused_name_is_not_lost_to_apply(self):
        tab = self.stage.lobby(self.stage.profile(**PHONE))
        tab.choose("Menu", "Settings")
        tab.named("Name", "textbox").fill("x" * 17)
        tab.choose("Apply")
        tab.wait_for("1 to 16 letters")
        self.assertEqual(tab.named("Name", "textbox").input_value(), "x" * 17)

    def test_a_kick_is_asked_about(self):
        ana = self.stage.lobby()
        ana.choose("Create a room", "Create the room")
        bo = self.stage.open(ana.wait_for(r"http\S+/\w{6}") + "?name=bo")
        ana.choose("Menu", "Room settings", "Kick bo")
        ana.wait_for("Remove bo from this room for good")
        bo.wait_for(r"B bo \(you\)")
        ana.choose("Yes")
        bo.wait_for("Lobby")

    def test_a_match_that_begins_under_the_chat_is_one_tap_away(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(f"{link}?name=bo")
        guest.choose("Say something")
        host.press("g")
        guest.choose("Your match is on")
        guest.page.get_by_role("dialog").wait_for(state="detached")

    def test_a_thumb_that_goes_on_firing_does_not_skip_the_result(self):
        tab = self.stage.lobby(self.stage.profile(**PHONE))
        tab.choose("Create a room", "Shooter", "Create the room")
        tab.choose(re.compile("^Start$"))
        tab.wait_for_seat("ana")
        self.assertIsNone(tab.page.evaluate(MASH))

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
