#!/usr/bin/env python3
"""Fills fuzz/corpus with valid inputs, made from the protocol's golden files."""

import json
from pathlib import Path

HERE = Path(__file__).parent
GOLDEN = HERE.parent / "protocol/tests/wire/golden"
# Each with its latest layout.
GAMES = dict.fromkeys(["pong", "maze", "shooter", "invaders", "life"], 1)
GAMES |= dict.fromkeys(["rumble", "cycles", "bombs", "raid"], 2)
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
KEYS = [
    "é🎮\r\x1b[1;5D\x1bOR\x1b[[B\x1b[7$\x1b[119:87;2:3u\x1b[<35;3;2M\x1b[M !!\x1b[O",
    "\x1b[200~q\r\x1b[201~\x1b[?0u\x1b[?62;22c\x1b[0n\x1b[1;3R\x1bP>|tmux 3.3a\x1b\\",
    "\x1b]11;rgb:0/0/0\x07\x1b[65;30;65;1;16;1_\x1b[0;0;55356;1_\x1b[0;0;57262;1_",
    "\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;79;1;0;1_",
]
FINGERPRINT = "abcdefghijklmnopqrstuvwxya"
INVITES = [
    f"come: arcade join 192.0.2.7:7878/K7QM2X/{FINGERPRINT}.",
    "`aeaqcaibaeaqcaibaeaqcaibaeulo@relay.test:7000/\nK7QM2X`",
    "<https://games.test/arcade/K7QM2X?name=bo>",
    "wss://[2001:db8::1]:8443/a/ws 'fe80::1%eth0'",
    f"relay at relay://aeaqcaibaeaqcaibaeaqcaibae@192.0.2.1:7879/{FINGERPRINT}",
]


def samples(name: str) -> list[tuple[bytes, bytes]]:
    """Each value as JSON and as bincode."""
    lines = (GOLDEN / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [(text.encode(), bytes.fromhex(digits)) for text, digits in pairs]


def states(game: str) -> list[tuple[bytes, bytes]]:
    return samples(f"{game}-{GAMES[game]}")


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
    for text, binary in (sample for game in GAMES for sample in states(game)):
        seeds.append(snapshot % text)
        seeds.append(bulk + SEPARATOR + b"\x08\1\1\0\1\x11\0\0" + sized(binary))
    return seeds


def replays() -> list[bytes]:
    """Also each game's states in a block that is not compressed, for easy mutation."""
    seeds = [(GOLDEN / "format-1.replay").read_bytes()]
    layouts = [(game, n) for game, last in GAMES.items() for n in range(1, last + 1)]
    for game, layout in layouts:
        header = json.dumps(
            {"game": game, "layout": layout, "options": {}, "names": []}
        )
        state = samples(f"{game}-{layout}")[0][1]
        frames = prefixed(state) + bytes(4) + prefixed(bytes(len(state))) + bytes(4)
        size = len(frames).to_bytes(2, "little")
        stored = b"\1" + size + bytes(byte ^ 255 for byte in size) + frames
        start = b"ARCADEREPLAY\1\0" + prefixed(header.encode())
        seeds.append(start + b"\2\0" + prefixed(stored))
    return seeds


def datagrams() -> list[bytes]:
    """Each starts with its game's number, and has a report and a snapshot."""
    report = next(data for text, data in samples("client") if b'{"report"' in text)
    seeds = [b"\x001 7 " + b"ab" * 32]
    for number, game in enumerate(GAMES):
        for _, state in states(game):
            snapshot = bytes(4) + b"\x08\1\x20\0\1\x11\0\0" + sized(state)
            seeds.append(bytes([number]) + report + SEPARATOR + snapshot)
    return seeds


def relay_requests() -> list[bytes]:
    """Byte FD stands for the relay's secret."""
    routes = [b"/healthz", b"/metrics", b"/relay", b"/ping", b"/v1/line"]
    routes += [b"/v1/host/aeaqcaibaeaqcaibaeaqcaibaeulo", b"/v1/call/a"]
    request = (
        b"GET %s HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\n"
        b"Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"Sec-WebSocket-Protocol: iroh-relay-v1, iroh-relay-v2\r\n\r\n"
    )
    # The first is a public key, which the second is no signature of.
    key = bytes([1]) + bytes(31)
    proof = json.dumps({"key": key.hex(), "signature": [1] * 64}).encode()
    bodies = [proof, b"\1" + key + sized(bytes(64))]
    seeds = [proof, b'{"call":{"door":"ssh","address":"::1","ticket":"a"}}']
    seeds += [b'{"lent":{"game":1,"ssh":2}}', b"\x16\3\1\0\4\1\0\0\0"]
    for route in routes:
        for token in [b"\xfd", b"guest-of-aeaqcaibaeaqcaibaeaqcaibaeulo"]:
            start = request % (route, token) + SEPARATOR
            seeds += [start + websocket_frames(body) for body in bodies]
    return seeds


def websocket_frames(body: bytes) -> bytes:
    """In short fragments, as a longer length would be written with the separator."""
    pieces = [body[at : at + 100] for at in range(0, len(body), 100)]
    kinds = [2] + [0] * (len(pieces) - 1)
    kinds[-1] |= 0x80
    return b"".join(
        bytes([kind, 0x80 | len(piece)]) + bytes(4) + piece
        for kind, piece in zip(kinds, pieces, strict=True)
    )


def announcements() -> list[bytes]:
    """A whole answer with a record of each kind, and an address with its text."""
    name = b"".join(map(sized, [b"a", b"_arcade", b"_tcp", b"local", b""]))
    text = sized(b"v=1") + sized("name=Zoë".encode())
    records = {12: name, 33: bytes(4) + b"\x1e\xc6\xc0\x0c", 16: text}
    records |= {1: b"\xc0\0\2\7", 28: bytes(16), 47: b"\xc0\x0c\0\1\x40"}
    packet = b"\0\0\x84\0\0\0\0%c\0\0\0\0" % len(records)
    for kind, data in records.items():
        packet += name + b"\0%c\0\1\0\0\0\x78\0" % kind + sized(data)
    return [packet, b"\xc0\0\2\7" + text]


def prefixed(data: bytes) -> bytes:
    return len(data).to_bytes(4, "little") + data


def data_channels() -> list[bytes]:
    signals = [
        {"offer": {"ufrag": "abcd", "password": "p", "fingerprint": "AB:" * 32}},
        {"candidate": "candidate:1 1 udp 9 2001:db8::1 5000 typ srflx ufrag abcd"},
    ]
    head = "2112a442" + "07" * 12
    # A question, its answer, and a check with a name, a priority and a signature.
    stun = [
        f"00010000{head}",
        f"0101000c{head}002000080001a147e112a643",
        f"00010034{head}00060010{b'0000000007:abcde'.hex()}002400040000000100080014{'00' * 20}",
    ]
    strangers = [json.dumps(it).encode() for it in signals] + [
        *map(bytes.fromhex, stun)
    ]
    changed = [SEPARATOR * packet + b"\x04\x08\x01" for packet in range(12)]
    return [b"\0" + it for it in strangers] + [b"\1" + it for it in changed]


def sctp() -> list[bytes]:
    chunks = [
        bytes([0, kind, 0, 0, 20]) + bytes(16) for kind in [*range(16), 130, 192, 194]
    ]
    return [
        SEPARATOR * packet + it for packet in [0, 1, 6] for it in [*chunks, b"\x13\1"]
    ]


def main() -> None:
    corpora = {
        "client_messages": client_messages(),
        "server_messages": server_messages(),
        "replay": replays(),
        "life_files": PATTERNS,
        "datagrams": datagrams(),
        "data_channels": data_channels(),
        "sctp": sctp(),
        "invites": [invite.encode() for invite in INVITES],
        "relay_requests": relay_requests(),
        "announcements": announcements(),
        "keys": [b"\0" + keys.encode() for keys in KEYS],
    }
    for target, seeds in corpora.items():
        folder = HERE / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
