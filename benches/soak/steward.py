"""A JSON client that plays in a room until it is stopped, and prints each change of the room as a line.

Usage: steward.py URL NAME CODE [--own-rooms]

With --own-rooms it uses CODE only to get in, and leads cups in rooms of its own, two in each.
"""

import argparse
import json
import random
import signal
import sys
import time
from typing import Any

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

BUTTONS = ["up", "down", "left", "right", "fire"]
GATHERING_SECONDS = 20


class Steward:
    def __init__(self, server: ClientConnection, has_own_rooms: bool) -> None:
        self.server, self.has_own_rooms = server, has_own_rooms
        self.me, self.cups = 0, 0
        self.room: dict[str, Any] = {}
        self.idle_since = time.monotonic()

    def send(self, kind: str, **fields: object) -> None:
        self.server.send(json.dumps({kind: fields} if fields else kind))

    def open_room(self) -> None:
        self.room, self.cups = {}, 0
        self.send("create", game="rumble")

    def take(self, message: Any) -> None:
        match message:
            case {"goodbye": why}:
                sys.exit(f"turned away: {why}")
            case {"entered": {"member": me}}:
                self.me = me
            case {"room": room}:
                self.room = room
                print(json.dumps({"at": time.time(), **room}), flush=True)
            case {"snapshot": {"tick": tick}} if tick % 12 == 0 and self.room:
                seated = [seat["member"] for seat in self.room["seats"]]
                if self.me in seated:
                    buttons = random.sample(BUTTONS, 2)
                    self.send("input", seat=seated.index(self.me), buttons=buttons)

    def lead(self) -> None:
        cup = self.room.get("cup")
        if not self.room or cup and cup["stage"] != "podium":
            self.idle_since = time.monotonic()
        elif time.monotonic() - self.idle_since > GATHERING_SECONDS:
            self.idle_since = time.monotonic()
            if self.cups == 2 or self.room["leader"] != self.me:
                self.open_room()
            else:
                self.cups += 1
                self.send("cup", rounds=3)

    def play(self) -> None:
        while True:
            try:
                self.take(json.loads(self.server.recv(timeout=1)))
            except TimeoutError:
                pass
            if self.has_own_rooms:
                self.lead()


def main() -> None:
    parser = argparse.ArgumentParser()
    for argument in ["url", "name", "code"]:
        parser.add_argument(argument)
    parser.add_argument("--own-rooms", action="store_true")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with connect(args.url, subprotocols=[Subprotocol("arcade.v1.json")]) as server:
        steward = Steward(server, args.own_rooms)
        steward.send("hello", version=1, name=args.name, code=args.code)
        if args.own_rooms:
            steward.open_room()
        else:
            steward.send("join", code=args.code)
        try:
            steward.play()
        except SystemExit:
            steward.send("leave")
            raise


if __name__ == "__main__":
    main()
