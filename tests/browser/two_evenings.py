"""Two cups in real time, a week apart by the host's clock, with one friend on a new device.

It mostly waits, so `.ci/run` has it go on beside the other tests.
"""

import json
import re
import subprocess
import time
import unittest

from inspection import PHONES, inspect
from stage import LINK, PHONE, eventually, stage

CUP_SECONDS = 600


class TwoEvenings(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def at_home_of(self, name, *args):
        command = self.stage.command(*args)
        command.insert(
            command.index("LANG=C.UTF-8"), f"ARCADE_HOME={self.stage.folder / name}"
        )
        return command

    def host(self, port, *clock):
        cup = ["host", "--cup", "--rounds", "3", "--name", "hana"]
        command = self.at_home_of("hana", *cup, "--bind", f"127.0.0.1:{port}")
        program = command.index("host") - 1
        return self.stage.screen([*command[:program], *clock, *command[program:]])

    def records(self):
        return json.loads(
            subprocess.check_output(self.at_home_of("hana", "scores", "--json"))
        )

    def play_cup(self, hana, *keen):
        """Those who are `keen` keep moving, which beats doing nothing."""
        hana.press("Enter")
        end = time.monotonic() + CUP_SECONDS
        while "the cup!" not in (text := hana.text()):
            self.assertLess(time.monotonic(), end, text)
            for player in keen if re.search(r"▸[A-F] hana", text) else []:
                player.press("wasd"[int(time.monotonic()) % 4])
            time.sleep(0.4)

    def test_the_old_link_works_and_the_table_and_the_crown_are_right(self):
        hana = self.host(0)
        link = hana.wait_for(LINK)
        dee = self.stage.screen(self.at_home_of("dee", "join", link, "--name", "dee"))
        cy = self.stage.screen(self.at_home_of("cy", "join", link, "--name", "cy"))
        hana.wait_for("(?s) dee .* cy | cy .* dee ")
        self.play_cup(hana, dee)
        first = eventually(lambda: self.records().get("cups"), hana.text)[0]["table"]
        champion = first[0]["name"]
        hana.wait_for(f"{champion} ★ ♛")
        for guest in [dee, cy]:
            guest.press("q")
            guest.process.wait(30)
        hana.press("q")
        hana.process.wait(30)

        hana = self.host(re.search(r":(\d+)/", link)[1], "faketime", "-f", "+7d")
        self.assertEqual(hana.wait_for(LINK), link)
        cy = self.stage.screen(self.at_home_of("cy", "--name", "cy"))
        cy.wait_for("▸ Rejoin hana")
        cy.press("Enter")
        cy.wait_for(f"{champion} wears the crown")
        dee = self.stage.open(link, self.stage.profile(**PHONE))
        dee.answer("dee")
        hana.wait_for("dee-2 says that they are dee")
        # A yes that comes before the question can have been read is passed over.
        time.sleep(1.5)
        hana.press("y")
        dee.wait_for("Welcome back, dee!")
        hana.wait_for(f"{champion} ♛")
        self.play_cup(hana, cy)

        def both():
            records = self.records()
            return len(records["cups"]) == 2 and records

        records = eventually(both, hana.text)
        second, earlier = records["cups"]
        self.assertGreater(second["finished_at"] - earlier["finished_at"], 7 * 86400)
        rows = first + second["table"]
        expected = {
            name: {
                "name": name,
                "cups": 2,
                "won": sum(row["place"] == 1 for row in rows if row["name"] == name),
                "points": sum(row["points"] for row in rows if row["name"] == name),
            }
            for name in ["hana", "dee", "cy"]
        }
        [season] = records["seasons"]
        self.assertEqual({row["name"]: row for row in season["table"]}, expected)
        winners = [row["name"] for row in second["table"] if row["place"] == 1]
        champion = champion if champion in winners else winners[0]
        self.assertEqual(season["champion"], champion)
        dee.wait_for("(?i)the cup!")
        dee.choose("Menu", "Room settings", "Scores")
        dee.wait_for(f"(?i)Season 1.*{champion} ♛")
        self.assertEqual(inspect(dee, "season", PHONES), [])


if __name__ == "__main__":
    unittest.main()
