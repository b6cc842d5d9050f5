#!/usr/bin/env python3
"""Times `arcade life` beside Golly's `bgolly`, and then over board sizes and turns.

Usage: benches/life.py [ARCADE_BINARY]

Times are CPU seconds of the whole process, the median of runs that take turns, so a
busy machine slows both sides alike. Exits with 1 if a target is missed.
"""

import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 5
SIZE = 1024
TURNS = 1000
SOUP = ["--density", "0.35", "--seed", "1"]
LEAST_SPEEDUP = 3.0
SCALES = [(512, 4000), (1024, 1000), (1024, 4000), (2048, 1000), (4096, 1000)]
# How much more a cell may cost than on the first of SCALES, to allow for noise.
MOST_GROWTH = 1.25

Command = list[str | Path]


def cpu_seconds(command: Command) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        command, check=False, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.decode(errors='replace')}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def medians(commands: list[Command]) -> list[float]:
    rounds = [[cpu_seconds(command) for command in commands] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def population(rle: Path) -> int:
    """Counted here, so that neither program is taken at its word."""
    lines = rle.read_text().splitlines()
    runs = "".join(line for line in lines if not line.startswith(("#", "x")))
    return sum(int(count or 1) for count in re.findall(r"(\d*)o", runs))


def beats_bgolly(arcade: str, folder: Path) -> bool:
    """Both read the same file, play it on the same bounded plane and save RLE."""
    start, ours, theirs = (folder / f"{name}.rle" for name in ("start", "a", "b"))
    cpu_seconds([arcade, "life", "--size", str(SIZE), *SOUP, "--out", start])
    our_time, their_time = medians(
        [
            [arcade, "life", start, "--turns", str(TURNS), "--out", ours],
            ["bgolly", "-q", "-q", "-m", str(TURNS), "-o", theirs, start],
        ]
    )
    speedup = their_time / our_time
    print(f"{SIZE}x{SIZE}, {population(start)} cells, {TURNS} turns")
    print(f"  arcade  {our_time:6.3f} s  population {population(ours)}")
    print(f"  bgolly  {their_time:6.3f} s  population {population(theirs)}")
    print(f"  {speedup:.1f} times as fast (target: {LEAST_SPEEDUP:.0f})")
    return population(ours) == population(theirs) and speedup >= LEAST_SPEEDUP


def scales_linearly(arcade: str) -> bool:
    times = medians(
        [
            [arcade, "life", "--size", str(size), *SOUP, "--turns", str(turns)]
            for size, turns in SCALES
        ]
    )
    print(" size  turns  seconds  ps per cell and turn")
    costs = []
    for (size, turns), seconds in zip(SCALES, times, strict=True):
        costs.append(seconds * 1e12 / (size * size * turns))
        print(f"{size:5} {turns:6} {seconds:8.3f} {costs[-1]:8.1f}")
    return max(costs) <= costs[0] * MOST_GROWTH


def main() -> int:
    arcade = sys.argv[1] if len(sys.argv) > 1 else "target/release/arcade"
    needs = {arcade: "cargo build --release", "bgolly": "apt install golly"}
    for program, remedy in needs.items():
        if shutil.which(program) is None:
            sys.exit(f"{program} is missing: {remedy}")
    with tempfile.TemporaryDirectory() as folder:
        met = [beats_bgolly(arcade, Path(folder)), scales_linearly(arcade)]
    print("targets met" if all(met) else "a target was missed")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
