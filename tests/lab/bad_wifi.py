"""Plays pong between two homes at 150 ms ping with packets lost each way, and counts late inputs and pauses.

Usage: sudo ARCADE=target/release/arcade target/ci-python/bin/python tests/lab/bad_wifi.py [--door key|port|relayed] [--loss 5] [--minutes 10]

The server is in one home and both players are in the other. Exits with 1 if the match paused, or if 0.5% of the
inputs or more were late.
"""

import argparse
import random
import re
import sys
import time

from lab import ARCADE, IN_MATCH, natlab
from terminal import Terminal

TAPS_PER_SECOND = 5
MOST_LATE_PERCENT = 0.5


def play(players: list[Terminal], seconds: float) -> int:
    """Gives how many times a screen was seen waiting for someone. Asks for another match when one ends."""
    end, waits = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        for player in players:
            text = player.text()
            waits += bool(
                re.search("Paused|Waiting for .*(server|reconnect)|Reconnecting", text)
            )
            if "Enter again" in text:
                time.sleep(1)
                player.press("Enter")
                time.sleep(1)
            elif re.search(IN_MATCH, text):
                player.press(random.choice("ws"))
        time.sleep(random.uniform(0.5, 1.5) / TAPS_PER_SECOND)
    return waits


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--door", choices=["key", "port", "relayed"], default="key")
    parser.add_argument("--loss", type=float, default=5)
    parser.add_argument("--minutes", type=float, default=10)
    args = parser.parse_args()

    with natlab(b="noudp" if args.door == "relayed" else "cone", loss=args.loss) as lab:
        server = lab.start("a", ARCADE, "serve", "--relay", lab.relay()[1])
        invite = server.wait_for(r"\ninvite (\S+)")
        address = lab.forward_port() if args.door == "port" else invite
        players = []
        for name in ["ana", "bo"]:
            pong = ["--game", "pong", "--set", "points=21", "--name", name]
            players.append(lab.open("b", ARCADE, "join", address, *pong))
            players[-1].wait_for(r"\d+ ms")
        waits = play(players, 60 * args.minutes)
        figures = lab.metrics()

    late = 100 * figures["late_inputs"] / figures["inputs"]
    print(
        f"{figures['late_inputs']:.0f} of {figures['inputs']:.0f} inputs were late: {late:.2f}%"
    )
    print(f"silences at the server: {figures['silences']:.0f}; pauses seen: {waits}")
    return int(late >= MOST_LATE_PERCENT or figures["silences"] + waits > 0)


if __name__ == "__main__":
    sys.exit(main())
