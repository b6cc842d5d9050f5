"""The example bot plays a match on `serve`, and so does the one of the last release."""

import sys
import unittest
from pathlib import Path

from stage import stage

HERE = Path(__file__).parent
BOTS = {"old": "../released/1e6306c/bot.py", "new": "../../examples/bot.py"}


class Bots(unittest.TestCase):
    def test_both_see_the_match_to_its_end(self):
        with stage() as here:
            url = f"ws://127.0.0.1:{here.serve()[1]}/ws"
            bots = [
                here.start(
                    [sys.executable, HERE / file, url, "--points=1", f"--name={name}"]
                )
                for name, file in BOTS.items()
            ]
            results = [bot.wait_for(r"\w+ \d, \w+ \d") for bot in bots]
            self.assertEqual(results[0], results[1])
            self.assertRegex(results[0], "old.*new|new.*old")
            self.assertEqual([bot.process.wait() for bot in bots], [0, 0])
