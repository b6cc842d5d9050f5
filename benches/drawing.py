#!/usr/bin/env python3
"""What each way of drawing costs at 200x50, beside an older arcade in the same seconds.

Usage: benches/drawing.py OLDER_BINARY [ARCADE_BINARY] [--seconds 20] [--only PART]

Linux only. The parts are replays (the same match in each), live (a seat, with
five taps a second), ssh (the same as a guest, with the server's CPU) and keys.
"""

import argparse
import contextlib
import os
import random
import re
import statistics
import subprocess
import tempfile
import termios
import threading
import time
from collections.abc import Iterator
from pathlib import Path

# In the order of the menu.
GAMES = ["pong", "maze", "shooter", "invaders", "life"]
GAMES += ["rumble", "cycles", "bombs", "raid"]
OPTIONS = {"pong": "points=21", "life": "mode=duel"}
OPTIONS |= {"maze": "seats=4", "shooter": "seats=4", "invaders": "seats=4"}
# The name that a terminal gives for each.
WAYS = {"older": "plain", "halves": "plain", "octants": "foot(1.21.0)"}
WAYS |= {"pixels": "kitty(0.41.1)"}
QUESTION = re.compile(rb"\x1b\[(c|5n|>q|16t)")
PRESSES = 60

Figures = dict[str, tuple[float, float]]


class Sink:
    """A terminal that answers and draws nothing, so that it never holds a frame back."""

    def __init__(self, command: list[str], way: str, home: str) -> None:
        self.answers = {
            b"c": b"\x1b[?62c",
            b"5n": b"\x1b[0n",
            b">q": f"\x1bP>|{WAYS[way]}\x1b\\".encode(),
            b"16t": b"\x1b_Gi=1;OK\x1b\\\x1b[6;18;9t",
        }
        self.pty, far_end = os.openpty()
        termios.tcsetwinsize(far_end, (50, 200))
        variables = {"TERM": "xterm-direct", "LANG": "C.UTF-8", "ARCADE_HOME": home}
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env={"PATH": os.environ["PATH"], **variables},
        )
        os.close(far_end)
        self.bytes, self.payer = 0, self.process.pid
        self.arrivals: list[float] = []
        threading.Thread(target=self.read, daemon=True).start()

    def read(self) -> None:
        with contextlib.suppress(OSError):
            while output := os.read(self.pty, 1 << 16):
                self.arrivals.append(time.monotonic())
                self.bytes += len(output)
                for question in QUESTION.findall(output):
                    os.write(self.pty, self.answers[question])

    def press(self, keys: str) -> None:
        os.write(self.pty, keys.encode())

    def spent(self) -> tuple[float, int]:
        # How Linux names the CPU clock of another process.
        return time.clock_gettime(~self.payer << 3 | 2), self.bytes

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.pty)


class Bench(contextlib.ExitStack):
    """Each part that is run ends all that it has started."""

    def __init__(self, older: str, arcade: str, seconds: int) -> None:
        super().__init__()
        self.binaries = dict.fromkeys(WAYS, arcade) | {"older": older}
        self.seconds = seconds

    def home(self) -> str:
        return self.enter_context(tempfile.TemporaryDirectory())

    def open(self, way: str, command: list[str], home: str = "") -> Sink:
        sink = Sink(command, way, home or self.home())
        self.callback(sink.close)
        return sink

    def serve(self, way: str) -> tuple[int, str, str]:
        """The server's process, its address, and its port for SSH."""
        command = [self.binaries[way], "serve", "--bind", "127.0.0.1:0", "--ssh", "0"]
        server = subprocess.Popen(
            command,
            env={"ARCADE_HOME": self.home()},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.enter_context(server)
        self.callback(server.kill)
        assert server.stdout
        address = server.stdout.readline().split()[-1]
        ssh = next(line for line in server.stdout if line.startswith("ssh on"))
        return server.pid, address, ssh.split()[2].rpartition(":")[2]

    def measure(self, sinks: dict[str, Sink], keys: str = "") -> Figures:
        """Percent of a core, and kilobytes a second."""
        before = {way: sink.spent() for way, sink in sinks.items()}
        for _ in range(5 * self.seconds):
            key = random.choice(keys or [""])
            for sink in sinks.values():
                sink.press(key)
            time.sleep(0.2)
        return {
            way: (
                100 * (sink.spent()[0] - before[way][0]) / self.seconds,
                (sink.bytes - before[way][1]) / self.seconds / 1000,
            )
            for way, sink in sinks.items()
        }

    def replays(self) -> Iterator[Figures]:
        homes = {game: self.home() for game in GAMES}
        with Bench(self.binaries["older"], "", 0) as bench:
            play = [self.binaries["older"], "play", "--players", "0"]
            bots = {
                game: bench.open("older", [*play, game, *option(game)], home)
                for game, home in homes.items()
            }
            time.sleep(5)
            type_in(bots, ["k"], self.seconds + 3)
        for home in homes.values():
            file = str(next(Path(home).glob("replays/*")))
            with Bench(self.binaries["older"], self.binaries["halves"], 0) as bench:
                commands = self.binaries.items()
                sinks = {w: bench.open(w, [b, "replay", file]) for w, b in commands}
                time.sleep(1)
                yield self.measure(sinks)

    def seated(self, way: str, game: str) -> Sink:
        join = [self.binaries[way], "join", self.serve(way)[1], "--game", game]
        return self.open(way, [*join, *option(game)])

    def live(self) -> Iterator[Figures]:
        for game in GAMES:
            with self:
                sinks = {way: self.seated(way, game) for way in WAYS}
                type_in(sinks, ["", "b"], 4)
                yield self.measure(sinks, "wasd ")

    def ssh(self) -> Iterator[Figures]:
        trusting = ["-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
        for place in range(len(GAMES)):
            with self:
                sinks = {}
                for way in ["older", "halves"]:
                    server, _, port = self.serve(way)
                    login = ["ssh", "-F", "none", *trusting, "-p", port, "bo@127.0.0.1"]
                    sinks[way] = self.open(way, login)
                    sinks[way].payer = server
                type_in(sinks, ["", "c", "\x1b[B" * place, "\r", "b"], 4)
                yield self.measure(sinks, "wasd ")

    def keys(self, way: str) -> list[float]:
        """Milliseconds from a key to the next output, against a rival who stands still."""
        with self:
            join = [self.binaries[way], "join", self.serve(way)[1], "--game", "pong"]
            player = self.open(way, [*join, *option("pong")])
            time.sleep(1.5)
            self.open(way, join)
            time.sleep(5)
            times = []
            for press in range(PRESSES):
                start, seen = time.monotonic(), len(player.arrivals)
                player.press("ws"[press % 2])
                time.sleep(random.uniform(0.15, 0.25))
                times.append(1000 * (player.arrivals[seen] - start))
            return sorted(times)


def option(game: str) -> list[str]:
    return ["--set", OPTIONS.get(game, "seats=6")]


def type_in(sinks: dict[str, Sink], steps: list[str], then_wait: float) -> None:
    for keys in steps:
        for sink in sinks.values():
            sink.press(keys)
        time.sleep(1)
    time.sleep(then_wait)


def report(part: str, rows: Iterator[Figures]) -> None:
    print(f"{part}: % of a core and KB/s, and then half blocks as ratios to the older")
    ratios = []
    for game, row in zip(GAMES, rows):
        ratios.append([new / old for new, old in zip(row["halves"], row["older"])])
        cells = [f"{way} {cpu:.1f} {rate:4.0f}" for way, (cpu, rate) in row.items()]
        print(
            f"  {game:9}{'   '.join(cells)}   {ratios[-1][0]:.2f} {ratios[-1][1]:.2f}"
        )
    cpu, rate = map(statistics.median, zip(*ratios))
    print(f"  median ratios: CPU {cpu:.2f}, bytes {rate:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("older")
    parser.add_argument("arcade", nargs="?", default="target/release/arcade")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--only", choices=["replays", "live", "ssh", "keys"])
    args = parser.parse_args()
    with Bench(args.older, args.arcade, args.seconds) as bench:
        parts = {"replays": bench.replays, "live": bench.live, "ssh": bench.ssh}
        for part, run in parts.items():
            if args.only in (None, part):
                report(part, run())
        for way in WAYS if args.only in (None, "keys") else []:
            times = bench.keys(way)
            middle, slow = statistics.median(times), times[PRESSES * 9 // 10]
            print(f"key to output, {way}: median {middle:.2f} ms, 90% {slow:.2f} ms")


if __name__ == "__main__":
    main()
