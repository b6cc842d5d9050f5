#!/usr/bin/env python3
"""Takes turns at several loads of `arcade bench`, and prints the medians of each.

Usage: benches/compare.py [--arcade BINARY] [--runs 5] -- LOAD...

Each LOAD is one argument that holds flags, such as "--rooms 300 --door tls". Its CPU
is also given as a ratio to that of the first load in the same turn.
"""

import argparse
import json
import shlex
import statistics
import subprocess

Figures = dict[str, float]


def bench(arcade: str, load: str) -> Figures:
    printed = subprocess.check_output([arcade, "bench", "--json", *shlex.split(load)])
    report = json.loads(printed)
    return {name: n for name, n in report.items() if type(n) in (int, float)}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("loads", nargs="+")
    parser.add_argument("--arcade", default="target/release/arcade")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()

    turns = [
        [bench(args.arcade, load) for load in args.loads] for _ in range(args.runs)
    ]
    for turn in turns:
        for run in turn:
            run["cpu_to_first"] = run["server_cpu_pct"] / turn[0]["server_cpu_pct"]
    for load, runs in zip(args.loads, zip(*turns)):
        print(load)
        for name in runs[0]:
            values = [run[name] for run in runs if name in run]
            spread = f"{min(values):.2f} to {max(values):.2f}"
            print(f"  {name:28}{statistics.median(values):10.2f}  ({spread})")


if __name__ == "__main__":
    main()
