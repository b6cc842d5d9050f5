"""Without the invite, no door of a host tells of what is inside."""

import sys
import time
import unittest

from lab import ARCADE, PUBLIC, invite_of, natlab, other_way

SECONDS = 3
SSH = ["ssh", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null", "-t"]
# Says everything that could bring an answer, under the host's own name, and prints all that comes.
ASKER = """import json, sys
from websockets.sync.client import connect
with connect(sys.argv[1], subprotocols=["arcade.v1.json"]) as server:
    for message in [
        {"hello": {"version": 1, "name": "hana"}}, {"shows": {"layouts": {"pong": [1]}}},
        "scores", "history", "played", "record", {"join": {"code": "AAAAAA"}},
        {"chat": {"text": "hi"}}, "leave", "watch_only", "watch_next",
        {"find": {"game": "pong"}}, {"ping": {"nonce": 1}},
    ]:
        server.send(json.dumps(message))
    for text in server:
        print(text)
        if "pong" in json.loads(text):
            break"""


class Door(unittest.TestCase):
    def test_a_neighbour_and_a_caller_at_a_lent_port_learn_nothing(self):
        with natlab() as lab:
            pong = ["pong", "--set", "points=21", "--name", "hana", "--ssh", "2222"]
            host = lab.open("a", ARCADE, "host", *pong, "--relay", lab.relay()[1])
            port, code = other_way(host, rf"-p (\d+ NAME@{PUBLIC} \w+)").split()[::2]
            invite = invite_of(host)
            doors = [
                ("a2", "192.168.1.10", 7878, 2222),
                ("b", PUBLIC, int(port) - 1, int(port)),
            ]
            for computer, address, game, ssh in doors:
                with self.subTest(computer):
                    for seen in self.try_everything(lab, computer, address, game, ssh):
                        for secret in [code, "hana-2", "hana ", '"rooms"', "arcade_"]:
                            self.assertNotIn(secret, seen)

            start = time.monotonic()
            lab.join("b", invite).wait_for(r"hana \d+ .* bo \d+")
            seated = time.monotonic() - start
            print(f"an invited friend is seated in {seated:.2f} s, with knocks waiting")
            self.assertLess(seated, SECONDS)

    def try_everything(self, lab, computer, address, game, ssh):
        at = f"{address}:{game}"
        for route in ["rooms", "scores", "metrics"]:
            answer = lab.get(computer, f"http://{at}/{route}")
            self.assertIn("invite-needed", answer)
            yield answer
        yield lab.get(computer, f"http://{at}/")
        for command in ["rooms", "scores"]:
            answer = lab.run(computer, ARCADE, command, at)
            self.assertIn("Ask the host", answer)
            yield answer
        heard = lab.run(computer, sys.executable, "-c", ASKER, f"ws://{at}/ws")
        kinds = {line.split('"')[1] for line in heard.splitlines()}
        self.assertEqual(kinds, {"welcome", "refused", "notice", "pong"}, heard)
        yield heard
        login = [*SSH, "-p", str(ssh), f"mal@{address}"]
        for command, answer in [
            ([ARCADE, "join", at, "--game", "pong"], "You have knocked"),
            (login, "You have knocked"),
            ([*login, "K7QM2X"], "Ask the host"),
        ]:
            screen = lab.open(computer, *command)
            screen.wait_for(answer)
            yield screen.text()


class Clock(unittest.TestCase):
    def test_a_clock_before_1970_is_named_and_nothing_panics(self):
        with natlab() as lab:
            lab.start("a", ARCADE, "serve").wait_for("listening on")
            for command in [
                "scores localhost",
                "serve --bind 7000",
                "relay --bind 7001",
            ]:
                told = lab.run("a", "faketime", "1960-01-01", ARCADE, *command.split())
                self.assertIn("clock is before 1970", told)
