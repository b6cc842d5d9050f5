"""Measures the real client in a pseudo-terminal: key latency, start-up and idle CPU.

Usage: target/ci-python/bin/python benches/client.py [ARCADE_BINARY] [--proxy COMMAND]

Linux only. The slow link is a relay in this script, or else COMMAND: a program that is
given the server's port, adds 150 ms to the round trip, and prints where it listens.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import contextlib
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "../tests/lab"))
from terminal import Terminal

# The thread that notes when output comes must not wait its turn for long.
sys.setswitchinterval(0.0001)

PING = 0.150
PRESSES = 60
KEYS = {"letters": ["w", "s"], "arrows": ["Up", "Down"]}
SECONDS = 10


@contextlib.contextmanager
def listening(command: list[str]) -> Iterator[str]:
    """Runs a program for a while, and gives the address at the end of its first line."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().decode().split()[-1]
        finally:
            process.kill()


def slow_relay(port: int) -> str:
    loop = asyncio.new_event_loop()

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError):
            while data := await source.read(1 << 16):
                loop.call_later(PING / 2, sink.write, data)
        loop.call_later(PING / 2, sink.close)

    async def bridge(
        reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    relay = loop.run_until_complete(asyncio.start_server(bridge, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return f"127.0.0.1:{relay.sockets[0].getsockname()[1]}"


def key_latency(player: Terminal, key: str) -> float:
    def left_paddle() -> set[tuple[int, int]]:
        return {(x, y) for x, y in player.places_of("#") if x < 40}

    def has_moved() -> bool:
        # Looking before anything has come would take time from the client.
        return player.shown_at > start and left_paddle() != before

    before, start = left_paddle(), time.monotonic()
    player.press(key)
    return player.time_of(has_moved, 1) - start


def key_latencies(arcade: str, address: str, keys: list[str]) -> list[float]:
    """Milliseconds from a key press to the paddle moving, with a rival who stands still."""
    join = [arcade, "join", address, "--game", "pong", "--set", "points=21", "--ascii"]
    with Terminal(join) as player:
        time.sleep(1.5)
        with Terminal(join):
            time.sleep(5)
            times = []
            for press in range(PRESSES):
                times.append(1000 * key_latency(player, keys[press % 2]))
                time.sleep(random.uniform(0.15, 0.25))
    return sorted(times)


def first_screen(arcade: str) -> float:
    start = time.monotonic()
    with Terminal([arcade]) as client:
        return 1000 * (client.time_of(lambda: client.frames_shown > 0, 5) - start)


def load(client: Terminal) -> float:
    """Percent of a core."""
    # How Linux names the CPU clock of another process.
    clock = ~client.process.pid << 3 | 2
    before = time.clock_gettime(clock)
    time.sleep(SECONDS)
    return 100 * (time.clock_gettime(clock) - before) / SECONDS


def report(what: str, figure: float, unit: str, most: float) -> bool:
    print(
        f"{what:46}{figure:7.2f} {unit:5} target {most}{'' if figure <= most else '  MISSED'}"
    )
    return figure <= most


def measure_keys(
    arcade: str, serve: list[str], proxy: str | None, kind: str
) -> Iterator[bool]:
    with listening(serve) as address:
        direct = key_latencies(arcade, address, KEYS[kind])
    with listening(serve) as address, contextlib.ExitStack() as stack:
        port = address.rpartition(":")[2]
        relay = (
            stack.enter_context(listening([*shlex.split(proxy), port]))
            if proxy
            else None
        )
        slow = key_latencies(arcade, relay or slow_relay(int(port)), KEYS[kind])
    for link, times in [("no delay", direct), ("150 ms ping", slow)]:
        what = f"{kind} to screen, {link} (90%: {times[PRESSES * 9 // 10]:.1f} ms)"
        yield report(what, statistics.median(times), "ms", 5)


def measure(arcade: str, proxy: str | None) -> Iterator[bool]:
    serve = [arcade, "serve", "--bind", "127.0.0.1:0"]
    for kind in KEYS:
        yield from measure_keys(arcade, serve, proxy, kind)
    yield report(
        "first screen",
        statistics.median(first_screen(arcade) for _ in range(9)),
        "ms",
        100,
    )

    with listening(serve) as address:
        for where, arguments in [("title", []), ("lobby", ["join", address])]:
            with Terminal([arcade, *arguments], 200, 50) as client:
                time.sleep(1)
                yield report(f"still {where} at 200x50", load(client), "%", 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("arcade", nargs="?", default="target/release/arcade")
    parser.add_argument("--proxy")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            ARCADE_HOME=home, TERM="xterm-256color", COLORTERM="truecolor"
        )
        met = list(measure(arguments.arcade, arguments.proxy))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
