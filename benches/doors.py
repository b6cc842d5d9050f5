#!/usr/bin/env python3
"""Measures the server's CPU for a pong match over each door, in interleaved runs of `arcade bench`.

Usage: benches/doors.py [ARCADE_BINARY] [--rooms 300] [--runs 5]
"""

import argparse
import json
import statistics
import subprocess

DOORS = ["ws", "tls", "datagrams"]
FIGURES = ["ticks_per_s", "tick_late_p99_ms", "snapshots_as_datagrams_pct", "held_up"]


def bench(arcade: str, rooms: int, door: str) -> dict[str, float]:
    command = [arcade, "bench", "--json", "--rooms", str(rooms), "--door", door]
    figures: dict[str, float] = json.loads(subprocess.check_output(command))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("arcade", nargs="?", default="target/release/arcade")
    parser.add_argument("--rooms", type=int, default=300)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()

    runs = [
        {door: bench(args.arcade, args.rooms, door) for door in DOORS}
        for _ in range(args.runs)
    ]
    for door in DOORS:
        cpu = statistics.median(run[door]["server_cpu_pct"] for run in runs)
        ratio = statistics.median(
            run[door]["server_cpu_pct"] / run["ws"]["server_cpu_pct"] for run in runs
        )
        rest = {
            name: statistics.median(run[door][name] for run in runs) for name in FIGURES
        }
        print(f"{door:10} {cpu:5.1f}% of a core, {ratio:.2f} times ws", rest)


if __name__ == "__main__":
    main()
