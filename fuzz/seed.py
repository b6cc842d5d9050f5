#!/usr/bin/env python3
"""Fills fuzz/corpus with valid inputs, made from the protocol's golden files."""

import json
from pathlib import Path

HERE = Path(__file__).parent
GOLDEN = HERE.parent / "protocol/tests/wire/golden"
GAMES = ["pong", "maze", "shooter", "invaders", "life"]
GAMES += ["rumble", "cycles", "bombs", "raid"]
SEPARATOR = b"\xfe"
PATTERNS = [
    b"#N Glider\nx = 3, y = 3, rule = B3/S23:T8,8\nbob$2bo$3o!\n",
    b"!Name: Glider\n.O.\n..O\nOOO\n",
    b"#Life 1.05\n#R 23/3\n#P -1 -1\n.*.\n..*\n***\n",
    b"#Life 1.06\n0 -1\n1 0\n-1 1\n",
    b"0,1,0\n0,0,1\n1,1,1\n",
    "0 1 0\r\n1 1 1\r\n".encode("utf-16"),
    b"3,2,3",
    b"B36/S23:P9,9",
    b"0.35",
]


def samples(name: str) -> list[tuple[bytes, bytes]]:
    """Each value as JSON and as bincode."""
    lines = (GOLDEN / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [(text.encode(), bytes.fromhex(digits)) for text, digits in pairs]


def sized(data: bytes) -> bytes:
    size = len(data)
    return (
        bytes([size]) if size < 251 else b"\xfb" + size.to_bytes(2, "little")
    ) + data


def client_messages() -> list[bytes]:
    seeds = [form for sample in samples("client") for form in sample]
    press = b'{"input":{"seat":0,"buttons":["up","fire"]}}'
    for game in GAMES:
        create = {"create": {"game": game, "options": {"level": "easy"}}}
        seeds.append(json.dumps(create).encode() + SEPARATOR + press)
    life = b'{"create":{"game":"life","options":{"size":12,"mode":"%s"}}}'
    for text, binary in samples("life-commands"):
        as_json = b'{"command":{"seat":0,"command":%s}}' % text
        seeds.append(SEPARATOR.join([life % b"duel", as_json]))
        seeds.append(SEPARATOR.join([life % b"sandbox", b"\4\0" + sized(binary)]))
    return seeds


def server_messages() -> list[bytes]:
    seeds = [form for sample in samples("server") for form in sample]
    bulk = next(seed for seed in seeds if seed.startswith(b"\x09"))
    snapshot = b'{"snapshot":{"round":1,"tick":1,"seats":[],"state":%s}}'
    for text, binary in (sample for game in GAMES for sample in samples(f"{game}-1")):
        seeds.append(snapshot % text)
        seeds.append(bulk + SEPARATOR + b"\x08\1\1\0\1\x11\0\0" + sized(binary))
    return seeds


def replays() -> list[bytes]:
    """Also each game's states in a block that is not compressed, for easy mutation."""
    seeds = [(GOLDEN / "format-1.replay").read_bytes()]
    for game in GAMES:
        header = json.dumps({"game": game, "layout": 1, "options": {}, "names": []})
        state = samples(f"{game}-1")[0][1]
        frames = prefixed(state) + bytes(4) + prefixed(bytes(len(state))) + bytes(4)
        size = len(frames).to_bytes(2, "little")
        stored = b"\1" + size + bytes(byte ^ 255 for byte in size) + frames
        start = b"ARCADEREPLAY\1\0" + prefixed(header.encode())
        seeds.append(start + b"\2\0" + prefixed(stored))
    return seeds


def prefixed(data: bytes) -> bytes:
    return len(data).to_bytes(4, "little") + data


def main() -> None:
    corpora = {
        "client_messages": client_messages(),
        "server_messages": server_messages(),
        "replay": replays(),
        "life_files": PATTERNS,
    }
    for target, seeds in corpora.items():
        folder = HERE / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
