"""Measures what a guest costs a server by invite, and by HOST:PORT.

Usage: target/ci-python/bin/python benches/invite.py [ARCADE_BINARY]

Linux only. Real clients play pong and tap five keys a second. The relay, the server
and the clients are all on loopback, and the two ways in take turns.
"""

import argparse
import contextlib
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "../tests/lab"))
from terminal import Terminal

GUESTS = 8
RUNS = 3
SECONDS = 10


@contextlib.contextmanager
def running(*command: str) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def announced(process: "subprocess.Popen[str]", start: str) -> str:
    assert process.stdout
    return next(line for line in process.stdout if line.startswith(start)).split()[-1]


def cost(arcade: str, relay: str, way_in: str) -> float:
    """Percent of a core for each guest. `way_in` starts the line that has the address."""
    serve = [arcade, "serve", "--bind", "127.0.0.1:0", "--relay", relay]
    with running(*serve) as server, contextlib.ExitStack() as stack:
        address = announced(server, way_in)
        join = [arcade, "join", address, "--game", "pong", "--set", "points=21"]
        guests = []
        for _ in range(GUESTS):
            home = stack.enter_context(tempfile.TemporaryDirectory())
            guest = Terminal(["env", f"ARCADE_HOME={home}", *join])
            guests.append(stack.enter_context(guest))
        for guest in guests:
            guest.wait_for("ping|pause")
            guest.press("F3")
            guest.wait_for("direct UDP")
        time.sleep(3)
        # How Linux names the CPU clock of another process.
        clock = ~server.pid << 3 | 2
        before, start = time.clock_gettime(clock), time.monotonic()
        for _ in range(5 * SECONDS):
            for guest in guests:
                guest.press(random.choice("ws"))
                time.sleep(0.2 / GUESTS)
        spent = time.clock_gettime(clock) - before
        return 100 * spent / (time.monotonic() - start) / GUESTS


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("arcade", nargs="?", default="target/release/arcade")
    arcade = parser.parse_args().arcade
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCADE_HOME=home, TERM="xterm-256color", LANG="C.UTF-8")
        command = [arcade, "relay", "--bind", "127.0.0.1:0", "--public", "127.0.0.1"]
        with running(*command) as relay:
            name = announced(relay, "relay at ")
            runs = [
                (cost(arcade, name, "listening on "), cost(arcade, name, "invite "))
                for _ in range(RUNS)
            ]
    port, invite = (statistics.median(costs) for costs in zip(*runs, strict=True))
    ratio = statistics.median(invite / port for port, invite in runs)
    print(f"by HOST:PORT {port:.2f}%, by invite {invite:.2f}%, ratio {ratio:.1f}")


if __name__ == "__main__":
    main()
