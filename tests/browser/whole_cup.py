"""Whole cups in real time: one with five clients and all that goes wrong on an evening,
and one by touch alone.

They mostly wait, so `.ci/run` has them go on beside the other tests.
"""

import json
import re
import signal
import subprocess
import time
import unittest
from math import cos, sin

from inspection import PHONES, inspect
from stage import PHONE, eventually, stage

NAMES = ["ana", "bo", "cy", "dan", "eve"]
POINTS = [10, 7, 5, 3, 2]
# For clearing none of a raid's five waves, and up to all of them.
RAID_POINTS = [2, 3, 5, 6, 8, 10]
ROOMY = ["--game", "maze", "--set", "seats=6"]
ROUND_SECONDS = 150
SSH = "ssh -t -F none -o PubkeyAuthentication=no -o StrictHostKeyChecking=no"
PODIUM_ROW = rf"(\d) +({'|'.join(NAMES)})(?: ★)?(?: ♛)? +(\d+)  (\S.*?) *$"


def paper_standings(matches, together):
    """Each one's points by the rules, if a co-operative round was worth `together`."""
    points = dict.fromkeys(NAMES, 0)
    for number, match in enumerate(matches, 1):
        merits = [(player["won"], player["score"]) for player in match["players"]]
        for player, merit in zip(match["players"], merits, strict=True):
            ahead = sum(other > merit for other in merits)
            gained = together if match["game"] == "raid" else POINTS[ahead]
            if not player["bot"]:
                points[player["name"]] += gained * (2 if number == len(matches) else 1)
    return points


def points_on(tab):
    rows = tab.page.get_by_role("row").filter(has=tab.page.get_by_role("rowheader"))
    return [
        (
            row.locator("bdi").inner_text(),
            int(row.get_by_role("cell").last.inner_text()),
        )
        for row in rows.all()
    ]


class WholeCup(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def ssh(self, port, *command):
        hosts = ["-o", f"UserKnownHostsFile={self.stage.new_file()}"]
        where = ["-p", port, "dan@127.0.0.1"]
        return self.stage.screen([*SSH.split(), *hosts, *where, *command])

    def scores(self, *args):
        command = self.stage.command("scores", *args, "--json")
        return json.loads(subprocess.check_output(command))

    def play_until(self, pattern, terminals, tab):
        end = time.monotonic() + ROUND_SECONDS
        while not re.search(pattern, text := terminals[0].text()):
            self.assertLess(time.monotonic(), end, text)
            key = "wasd"[int(time.monotonic()) % 4]
            for terminal in terminals:
                terminal.press(key)
            tab.press(key)
            time.sleep(0.4)

    def test_the_podium_is_right_on_every_screen(self):
        server, port = self.stage.serve("--ssh", "127.0.0.1:0")
        ssh_port, address = server.wait_for(r"ssh on \S+:(\d+)\n"), f"127.0.0.1:{port}"
        ana = self.stage.terminal("join", address, *ROOMY, "--name", "ana")
        code = ana.wait_for(r"room (\w{6})")
        bo = self.stage.terminal("join", f"{address}/{code}", "--name", "bo")
        cy = self.stage.open(f"http://{address}/{code}?name=cy")
        dan = self.ssh(ssh_port, code)
        way_back = dan.wait_for(r"me-\w{16}")
        for name in NAMES[1:4]:
            ana.wait_for(f" {name}  ")
        ana.press("o", "Down", "Left", "Left")
        ana.wait_for("3 rounds")
        ana.press("Enter")

        # Eve comes during the first round, and bo touches nothing after it.
        ana.wait_for(r"▸A ana .* Cup 1/3")
        eve = self.stage.terminal("join", f"{address}/{code}", "--name", "eve")
        self.play_until("Round 2 of 3 · vote for", [ana, bo, dan], cy)

        server.stop(signal.SIGKILL)
        ana.wait_for("reconnecting")
        self.stage.serve("--ssh", f"127.0.0.1:{ssh_port}", port=port)
        dan = self.ssh(ssh_port, code, way_back)
        playing = [ana, dan, eve]
        for screen in [bo, cy, *playing]:
            screen.wait_for("Cup 2/3")
        self.play_until("Last round", playing, cy)
        self.play_until("the cup!", playing, cy)

        def saved():
            matches = self.scores(address)["matches"][::-1]
            return len(matches) == 3 and matches

        matches = eventually(saved, ana.text)
        played = [
            sorted(p["name"] for p in match["players"] if not p["bot"])
            for match in matches
        ]
        self.assertEqual(played, [NAMES[:4], NAMES, NAMES])
        for screen in [ana, bo, cy, dan, eve]:
            screen.wait_for("(?i)the cup!")
        podiums = [
            re.findall(PODIUM_ROW, screen.text(), re.MULTILINE)
            for screen in [ana, bo, dan, eve]
        ]
        self.assertEqual(podiums, [podiums[0]] * 4)
        shown = {name: int(points) for _, name, points, _ in podiums[0]}
        self.assertIn(shown, [paper_standings(matches, it) for it in RAID_POINTS])
        self.assertEqual(points_on(cy), list(shown.items()))
        self.assertEqual(list(shown.values()), sorted(shown.values(), reverse=True))
        self.assertEqual(podiums[0][0][0], "1")

        records = self.scores()
        for cup in [records["cups"][0], records["elsewhere"]["cups"][0]]:
            self.assertEqual(
                {row["name"]: row["points"] for row in cup["table"]}, shown
            )

    def test_two_phones_play_one_by_touch_alone(self):
        _, port = self.stage.serve()
        phone = self.stage.profile(**PHONE, color_scheme="light")
        phone.add_init_script("navigator.share = async (it) => (window.shared = it)")
        ana = self.stage.open(f"http://127.0.0.1:{port}/", phone)
        ana.named("Your name", "textbox").fill("ana")
        ana.choose("Join", "Create a room", "Create the room", "Share the link")
        link = ana.page.evaluate("shared.url")
        bo = self.stage.open(
            link, self.stage.profile(**PHONE, locale="es", color_scheme="dark")
        )
        bo.wait_for("ana te invita")
        bo.named("Tu nombre", "textbox").fill("W" * 16)
        bo.choose("Entrar")
        ana.wait_for("W" * 16)
        ana.choose("Menu", "Room settings", *["Start a cup: less"] * 2, "Begin the cup")
        eventually(lambda: ana.screen_name() == "vote", ana.text)

        ballot = ana.page.get_by_role("listitem").get_by_role("button")
        screen, seen, faults, votes = None, set(), [], []
        end = time.monotonic() + 3 * ROUND_SECONDS
        while screen != "podium":
            self.assertLess(time.monotonic(), end, ana.text())
            before, screen = screen, ana.screen_name()
            # Only as it opens: a later look at the ballot could fall after its end.
            if screen == "vote" and before != "vote":
                votes.append(
                    ballot.last.inner_text().split("\n")[0].split("·")[0].strip()
                )
                ballot.last.tap()
                ana.page.get_by_role("button", pressed=True).get_by_text(
                    "ana"
                ).wait_for()
            elif screen == "match":
                for tab in [ana, bo]:
                    turn = time.monotonic()
                    tab.swipe((195, 560), (195 + 90 * cos(turn), 560 + 90 * sin(turn)))
            if screen not in seen:
                seen.add(screen)
                for tab in [ana, bo]:
                    faults += inspect(tab, screen, PHONES[-1:])
            time.sleep(0.2)
        self.assertEqual(faults, [])
        self.assertLessEqual(
            {"vote", "briefing", "match", "moment", "scores-of-round", "race"}, seen
        )

        cup = eventually(lambda: self.scores()["cups"], ana.text)[0]
        for tab in [ana, bo]:
            saved = [(row["name"], row["points"]) for row in cup["table"]]
            self.assertEqual(points_on(tab), saved)
        ana.choose("Share the result")
        recap = ana.page.evaluate("shared.text")
        self.assertGreaterEqual(len(votes), 2)
        self.assertIn(", ".join(votes), recap)


if __name__ == "__main__":
    unittest.main()
