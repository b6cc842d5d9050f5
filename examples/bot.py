#!/usr/bin/env python3
"""Plays one match of pong through arcade's JSON subprotocol. See docs/bots.md.

pip install websockets
examples/bot.py ws://localhost:7878/ws
"""

import argparse
import json
import os
import ssl
import sys
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

PIXEL = 256


def steer(state: dict[str, Any], seat: int) -> list[str]:
    """Follows the ball once it is near, which leaves an opponent a chance."""
    ball, paddle = state["ball"], state["paddles"][seat]
    is_near = 0 < (paddle["x"] - ball["x"]) / ball["vx"] < 20
    if not is_near or abs(ball["y"] - paddle["y"]) < 3 * PIXEL:
        return []
    return ["up" if ball["y"] < paddle["y"] else "down"]


def play(server: ClientConnection, name: str, points: int | None) -> None:
    def send(kind: str, **fields: object) -> None:
        server.send(json.dumps({kind: fields}))

    password = os.environ.get("ARCADE_PASSWORD")
    send("hello", version=1, name=name, password=password, bot=True)
    send("find", game="pong", options={} if points is None else {"points": points})
    me, seat, held = None, None, None
    for text in server:
        match json.loads(text):
            case {"refused": {"code": "not-now"}}:
                pass  # The match began, or the seat was lost, while "ready" was on its way.
            case {"goodbye": why} | {"refused": why}:
                sys.exit(f"turned away: {why['code']} {why['values']}")
            case {"rooms": _}:
                sys.exit("put out of the room")
            case {"entered": {"code": code, "member": me}}:
                print(f"in room {code}", flush=True)
            case {"room": {"result": {"players": players}}} if held is not None:
                print(", ".join(f"{p['name']} {p['score']}" for p in players))
                return
            case {"room": room}:
                seated = [place["member"] for place in room["seats"]]
                seat = seated.index(me) if me in seated else None
                is_ready = any(m["ready"] for m in room["members"] if m["id"] == me)
                is_idle = room["phase"] in ("waiting", "finished")
                if seat is not None and is_idle and not is_ready:
                    send("ready", ready=True)
            case {"snapshot": {"state": {"paddles": _} as state}} if seat is not None:
                if (buttons := steer(state, seat)) != held:
                    send("input", seat=seat, buttons=buttons)
                    held = buttons


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one match of pong.")
    parser.add_argument("url", nargs="?", default="ws://localhost:7878/ws")
    parser.add_argument("--name", default="python")
    parser.add_argument("--points", type=int, help="the score that wins")
    parser.add_argument("--cert", help="for wss://, a self-signed certificate to trust")
    args = parser.parse_args()
    try:
        tls = ssl.create_default_context(cafile=args.cert) if args.cert else None
        json_only = [Subprotocol("arcade.v1.json")]
        with connect(args.url, subprotocols=json_only, ssl=tls) as server:
            play(server, args.name, args.points)
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"{args.url}: {error}")


if __name__ == "__main__":
    main()
