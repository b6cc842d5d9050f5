"""An hour of cups on one host, with people coming and going by every way in. Exits with 1 if it finds a fault.

Usage: ARCADE=target/release/arcade target/ci-python/bin/python benches/soak/run.py [--lab] [--minutes N]

It runs on loopback, or with --lab and root between two homes, where there are also a tunnel, WebRTC and 1% loss.
"""

import argparse
import contextlib
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).parent
sys.path += [str(HERE / "../../tests/lab"), str(HERE / "../../tests/browser")]
from audit import Records, Room, longest_stage
from far_end import OWN_SERVER, FarEnd
from lab import ARCADE, LINK, Lab, Program, natlab
from stage import stage
from tapped import browser, phone
from terminal import Terminal
from visitors import SSH, Visitor, ways_in

COMPUTERS = {"From anywhere": "b", "On this network": "a2", "On this machine": "a"}
SAMPLE_SECONDS = 10
# A round is stopped after two minutes, and may wait half a minute for each of two players.
LONGEST_STAGE = 200
# A room waits five minutes for its only member.
EMPTYING_SECONDS = 330
GROWTH = 1.1


class Loopback(Lab):
    """All the lab's computers are this one."""

    def on(self, computer: str, *command: str) -> list[str]:
        home = f"ARCADE_HOME={self.folder / computer}"
        quiet = ["ARCADE_NEARBY=off", "PULSE_SERVER=unix:no-sound"]
        return ["env", home, *quiet, "LANG=C.UTF-8", "TERM=xterm-256color", *command]


class Soak:
    def __init__(self, cleanup: contextlib.ExitStack, is_in_lab: bool) -> None:
        if is_in_lab:
            self.lab = cleanup.enter_context(natlab(loss=1, jitter=5))
            trust = FarEnd(self.lab).chromium_flags()
            self.browser = browser(self.lab, "b", trust)
            self.relay, relay = self.lab.relay()
            doors = ["--ssh", "2222", "--tunnel", OWN_SERVER]
        else:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory())
            self.lab = Loopback("", Path(folder), cleanup)
            self.browser = cleanup.enter_context(stage())
            self.relay = self.lab.start("pub", ARCADE, "relay", "--bind", "127.0.0.1:0")
            relay = self.relay.wait_for(r"relay at (\S+)\n")
            doors = ["--ssh", "127.0.0.1:0", "--bind", "127.0.0.1:0"]
        cup = ["--cup", "--rounds", "3", "--name", "hana", "--relay", relay]
        host = Terminal(self.lab.on("a", ARCADE, "host", *cup, *doors), 100, 40)
        self.host = self.lab.cleanup.enter_context(host)
        self.code = host.wait_for(LINK).rsplit("/", 1)[1]
        # The relay and the tunnel add their ways a moment after the first.
        time.sleep(10)
        self.ways = ways_in(host)
        self.links = [way for _, way in self.ways if way.startswith("http")]
        self.local = self.links[-1].removesuffix(self.code)
        self.over = threading.Event()
        self.samples: list[dict[str, float]] = []
        self.stewards: list[Program] = []

    def json_client(self, name: str, code: str) -> list[str]:
        url = f"ws{self.local.removeprefix('http')}ws"
        return [sys.executable, str(HERE / "steward.py"), url, name, code]

    def visitor(self, number: int, where: str, way: str) -> Visitor:
        name = f"way{number}"

        def command(code: str, home: Path) -> list[str]:
            words = way.replace(self.code, code).replace("NAME", name).split()
            if words[0] == "ssh":
                key = home.with_suffix(".key")
                if not key.exists():
                    new = ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", str(key)]
                    subprocess.run(new, check=True)
                words[:1] = [*SSH.split(), "-i", str(key)]
            else:
                join = [ARCADE, "join", words[-1], "--name", name]
                words = ["env", f"ARCADE_HOME={home}", *join]
            return self.lab.on(COMPUTERS[where], *words)

        print(f"{name}: {where}, {way}")
        return Visitor(name, command)

    def seen_by(self, steward: Program) -> list[Room]:
        whole_lines = re.findall(r"(?m)^(\{.*)\n", steward.text())
        return [json.loads(line) for line in whole_lines]

    def any_room(self) -> str:
        return str(self.seen_by(random.choice(self.stewards))[-1]["code"])

    def sample(self) -> dict[str, float]:
        metrics = self.lab.get("a", f"{self.local}metrics", self.code)
        found = re.findall(r"(?m)^arcade_(\S+) (\S+)$", metrics)
        figures = {name: float(value) for name, value in found}
        for who, process in [
            ("host", self.host.process),
            ("relay", self.relay.process),
        ]:
            proc = Path(f"/proc/{process.pid}")
            status = dict(re.findall(r"(\w+):\s+(\d+)", (proc / "status").read_text()))
            figures[f"{who}'s heap, MiB"] = int(status["RssAnon"]) / 1024
            files = [os.path.realpath(it) for it in (proc / "fd").iterdir()]
            # The host plays too, and has one replay open from their first match on.
            has_replay = any(it.endswith(".replay") for it in files)
            figures[f"{who}'s descriptors"] = len(files) - has_replay
            figures[f"{who}'s threads"] = int(status["Threads"])
        return figures

    def keep_watch(self) -> None:
        """Also begins the host's next cup."""
        while not self.over.wait(SAMPLE_SECONDS):
            self.samples.append(self.sample())
            self.host.press("Enter")

    def play_by_phone(self, until: float) -> None:
        # This machine's own address is not in the other home.
        links = self.links[:2]
        while time.monotonic() < until:
            link = random.choice(links).replace(self.code, self.any_room())
            tab = phone(self.browser, f"{link}?name=phone")
            tab.page.set_viewport_size({"width": 200, "height": 360})
            end = min(until, time.monotonic() + random.uniform(40, 200))
            while time.monotonic() < end:
                tab.press(random.choice("wasd"))
                time.sleep(0.3)
            tab.page.context.close()

    def run(self, minutes: float) -> Iterator[str]:
        """Gives the faults."""
        before = self.sample()
        for name, *flags in [["sam"], ["tom", "--own-rooms"]]:
            steward = self.lab.start("a", *self.json_client(name, self.code), *flags)
            steward.wait_for("code")
            self.stewards.append(steward)
        visitors = [self.visitor(n, *way) for n, way in enumerate(self.ways)]
        visitors.append(
            Visitor(
                "json",
                lambda code, _: self.lab.on("a", *self.json_client("json", code)),
            )
        )
        with ThreadPoolExecutor(len(visitors) + 1) as threads:
            watch = threads.submit(self.keep_watch)
            visits = [
                threads.submit(
                    it.come_and_go, self.any_room, self.lab.folder, self.over
                )
                for it in visitors
            ]
            try:
                self.play_by_phone(time.monotonic() + 60 * minutes)
            finally:
                self.over.set()
        watch.result()
        print("visits:", dict(sum((it.result() for it in visits), Counter[str]())))

        yield from self.stuck_rooms()
        yield from self.growth()
        yield from self.leftovers(before)
        records = Records(self.lab.folder / "a/arcade.db")
        names = [*(it.name for it in visitors), "phone"]
        seats = {name: records.seats_of(name) for name in names}
        print(f"{records.matches.total()} matches, {len(records.cups)} cups: {seats}")
        yield from (f"{name} never played" for name in names if not seats[name])
        seen = [room for steward in self.stewards for room in self.seen_by(steward)]
        yield from records.faults(seen, self.lab.folder)

    def stuck_rooms(self) -> Iterator[str]:
        for steward in self.stewards:
            longest = longest_stage(self.seen_by(steward), time.time())
            print(f"the longest stage of a cup took {longest:.0f} s")
            if longest > LONGEST_STAGE or steward.process.poll() is not None:
                yield f"a room stuck, or its steward was put out: {steward.text()[-500:]}"
            steward.stop()

    def growth(self) -> Iterator[str]:
        """The first quarter is left out, as caches fill in it."""
        size = len(self.samples) // 4
        quarters = [self.samples[size * n : size * (n + 1)] for n in range(4)]
        for name in self.samples[0]:
            values = [[it.get(name, 0) for it in quarter] for quarter in quarters]
            if name.startswith(("host", "relay")):
                medians = [statistics.median(quarter) for quarter in values]
                print(f"{name}, by quarter:", *(f"{it:.1f}" for it in medians))
                # More guests at once take more, so the least is what shows a leak.
                if min(values[3]) > GROWTH * min(values[1]) + 3:
                    yield f"the {name} grew"
            elif name.startswith(("paths", "connections")):
                print(f"{name}, at most: {max(map(max, values)):.0f}")

    def leftovers(self, before: dict[str, float]) -> Iterator[str]:
        """Once everyone has gone, all is as it was before they came."""
        counts = ["connections", "rooms", "room_panics_total"]
        counts += ["host's descriptors", "relay's descriptors"]
        end = time.monotonic() + EMPTYING_SECONDS
        while True:
            after = self.sample()
            left = [name for name in counts if after[name] > before[name]]
            if not left or time.monotonic() > end:
                break
            time.sleep(SAMPLE_SECONDS)
        for name in [*counts, "host's heap, MiB", "relay's heap, MiB"]:
            print(f"{name}: {before[name]:.0f} before, {after[name]:.0f} after")
        return (f"more {name} than before" for name in left)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--lab", action="store_true")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--keep", type=Path, help="a new folder for its homes and logs")
    args = parser.parse_args()
    with contextlib.ExitStack() as cleanup:
        soak = Soak(cleanup, args.lab)
        if args.keep:
            sockets = shutil.ignore_patterns("admin")
            cleanup.callback(
                shutil.copytree, soak.lab.folder, args.keep, ignore=sockets
            )
            samples = soak.lab.folder / "samples.json"
            cleanup.callback(lambda: samples.write_text(json.dumps(soak.samples)))
        faults = list(soak.run(args.minutes))
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
