"""The example bot plays a match on `serve`, and so do those of the earlier releases."""

import json
import sys
import unittest
from pathlib import Path

from stage import stage
from websockets.sync.client import connect

HERE = Path(__file__).parent
BOTS = {
    "first": "../released/2edaec1/bot.py",
    "second": "../released/1e6306c/bot.py",
    "new": "../../examples/bot.py",
}


def hide_in_a_corner(url):
    """Plays for one point and gives the result. Two bots can rally for minutes."""
    with connect(url, subprotocols=["arcade.v1.json"], proxy=None) as server:
        server.send(json.dumps({"hello": {"version": 1, "name": "ana"}}))
        server.send(json.dumps({"find": {"game": "pong", "options": {"points": 1}}}))
        while True:
            match json.loads(server.recv(timeout=30)):
                case {"room": {"result": {"players": players}}}:
                    return players
                case {"room": {"phase": "playing"}}:
                    server.send(json.dumps({"input": {"seat": 1, "buttons": ["up"]}}))


class Bots(unittest.TestCase):
    def test_each_sees_a_match_to_its_end(self):
        for name, file in BOTS.items():
            with self.subTest(name), stage() as here:
                url = f"ws://127.0.0.1:{here.serve()[1]}/ws"
                flags = ["--points=1", f"--name={name}"]
                bot = here.start([sys.executable, HERE / file, url, *flags])
                bot.wait_for("in room")
                own, rival = hide_in_a_corner(url)
                self.assertEqual((own["name"], own["bot"]), (name, name == "new"))
                self.assertEqual(own["score"] + rival["score"], 1)
                bot.wait_for(f"{name} {own['score']}, ana {rival['score']}")
                self.assertEqual(bot.process.wait(), 0)
