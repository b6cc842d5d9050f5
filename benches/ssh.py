#!/usr/bin/env python3
"""Measures what SSH guests cost a server that has one core: real `ssh` clients, each playing a bot at pong.

Usage: benches/ssh.py [ARCADE_BINARY]

Linux only, with two cores or more.
"""

import argparse
import contextlib
import os
import random
import re
import selectors
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from terminal import FRAME_END, Terminal, cpu_seconds

SECONDS = 8
COUNTDOWN = 4
SSH_OPTIONS = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"]


class Crowd(NamedTuple):
    guests: int
    addresses: int
    columns: int
    rows: int


CROWDS = [
    Crowd(10, 1, 80, 24),
    Crowd(60, 60, 80, 24),
    Crowd(100, 100, 80, 24),
    Crowd(10, 1, 200, 50),
    Crowd(24, 1, 200, 50),
    Crowd(30, 30, 200, 50),
    Crowd(50, 50, 200, 50),
]


@contextlib.contextmanager
def server(arcade: str, core: int) -> Iterator[tuple[int, str]]:
    """Gives the process's id, and the port of its SSH door."""
    serve = [arcade, "serve", "--bind", "127.0.0.1:0", "--ssh", "127.0.0.1:0"]
    with subprocess.Popen(
        ["taskset", "--cpu-list", str(core), *serve],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            assert process.stdout
            door = next(line for line in process.stdout if line.startswith("ssh on"))
            yield process.pid, door.strip().rpartition(":")[2]
        finally:
            process.kill()


def resident_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024


def play(guests: list[Terminal], seconds: float, keys: bytes) -> list[int]:
    """Everyone taps one of `keys` five times a second. Gives the frames that each got."""
    frames, start, taps = [0] * len(guests), time.monotonic(), 0
    with selectors.DefaultSelector() as screens:
        for number, guest in enumerate(guests):
            screens.register(guest.glass, selectors.EVENT_READ, number)
        while (elapsed := time.monotonic() - start) < seconds:
            while keys and taps < 5 * elapsed * len(guests):
                os.write(guests[taps % len(guests)].glass, bytes([random.choice(keys)]))
                taps += 1
            for screen, _ in screens.select(0.01):
                frames[screen.data] += guests[screen.data].read(0).count(FRAME_END)
    return frames


def measure(arcade: str, core: int, key: Path, crowd: Crowd) -> str:
    with server(arcade, core) as (pid, port), contextlib.ExitStack() as stack:
        ssh = ["ssh", "-q", "-F", "none", "-i", str(key), "-p", port]
        ssh += [f"-o{option}" for option in [*SSH_OPTIONS, "SetEnv=LANG=C.UTF-8"]]
        empty, guests = resident_mib(pid), []
        for number in range(crowd.guests):
            address = f"127.0.0.{2 + number % crowd.addresses}"
            command = [*ssh, "-b", address, f"guest{number}@127.0.0.1"]
            guests.append(
                stack.enter_context(Terminal(command, crowd.columns, crowd.rows))
            )
            play(guests, 0.1, b"")
        play(guests, 2, b"")
        for guest in guests:
            os.write(guest.glass, b"b")
        play(guests, COUNTDOWN, b"")
        before = cpu_seconds(pid)
        frames = play(guests, SECONDS, b"ws")
        cpu = 100 * (cpu_seconds(pid) - before) / SECONDS
        memory = (resident_mib(pid) - empty) / crowd.guests
    return (
        f"{crowd.guests:3} guests at {crowd.addresses:2} addresses, {crowd.columns:3}x{crowd.rows}: "
        f"{cpu:3.0f}% of a core, {memory:.1f} MiB each, "
        f"a median of {statistics.median(frames) / SECONDS:.0f} frames a second"
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("arcade", nargs="?", default="target/release/arcade")
    arcade = parser.parse_args().arcade
    core, *others = os.sched_getaffinity(0)
    os.sched_setaffinity(0, others)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCADE_HOME=home, TERM="xterm-256color")
        key = Path(home, "guest_key")
        subprocess.run(["ssh-keygen", "-qted25519", "-N", "", "-f", key], check=True)
        for crowd in CROWDS:
            print(measure(arcade, core, key, crowd), flush=True)


if __name__ == "__main__":
    main()
