"""A whole cup in real time, with a big screen that nobody touches, three pads and a terminal elsewhere.

It mostly waits, so `.ci/run` has it go on beside the other tests.
"""

import re
import time
import unittest
from math import cos, sin

from inspection import PHONES, inspect
from stage import PHONE, stage
from whole_cup import PODIUM_ROW, ROUND_SECONDS, points_on

PADS = ["ana", "bo", "cy"]


class SofaCup(unittest.TestCase):
    def test_everyone_comes_to_the_same_podium(self):
        place = self.enterContext(stage())
        flags = ["--cup", "--rounds", "3", "--name", "hana", "--bind", "127.0.0.1:0"]
        host = place.terminal("host", *flags)
        link = host.wait_for(r"http://\S+")
        host.press("F4")
        host.wait_for("F4 play here")
        # Smaller than a television, since it is drawn with no graphics card beside other tests.
        small = place.profile(viewport={"width": 960, "height": 540})
        screen = place.open(f"{link}?watch", small)
        pads = []
        for name in PADS:
            pads.append(place.open(f"{link}?pad&name={name}", place.profile(**PHONE)))
            screen.wait_for(name)
        dan = place.terminal("join", link, "--name", "dan")
        screen.wait_for("dan")
        pads[0].choose("Begin the cup")

        seen, with_code, on_pad, faults = set(), set(), set(), []
        end = time.monotonic() + 3 * ROUND_SECONDS
        while "podium" not in seen:
            self.assertLess(time.monotonic(), end, screen.text())
            shown, codes = screen.page.evaluate(
                """[document.querySelector("#app > .layer").className.split("on-")[1],
                    document.querySelectorAll("svg.code").length]"""
            )
            seen.add(shown)
            with_code |= {(shown, codes)}
            if (own := pads[1].screen_name()) not in on_pad:
                on_pad.add(own)
                faults += inspect(pads[1], f"pad-{own}", PHONES[-1:])
            if shown == "match":
                turn = time.monotonic()
                dan.press("wasd"[int(turn) % 4])
                for pad in pads:
                    pad.swipe((195, 250), (195 + 90 * cos(turn), 250 + 90 * sin(turn)))
            time.sleep(0.3)
        self.assertEqual(faults, [])
        between = ["vote", "briefing", "moment", "scores-of-round", "race", "podium"]
        expected = {("match", 0), *((name, 1) for name in between)}
        self.assertEqual(with_code - {("room", 1)}, expected)

        dan.wait_for("the cup!")
        rows = re.findall(PODIUM_ROW, dan.text(), re.MULTILINE)
        table = [(name, int(points)) for _, name, points, _ in rows]
        self.assertEqual(sorted(name for name, _ in table), [*PADS, "dan"])
        self.assertEqual(points_on(screen), table)
        for name, points in table:
            host.wait_for(rf"{name}[ ★♛]* +{points}\b")
        for name, pad in zip(PADS, pads, strict=True):
            pad.wait_for(rf"Points: {dict(table)[name]} ")
        self.assertEqual(screen.errors, [])


if __name__ == "__main__":
    unittest.main()
