#!/usr/bin/env python3
"""Measures the CPU time of a cargo command from cold, in fresh clones of two commits at once.

Usage: benches/first_build.py [--against COMMIT] [build|test]

Each clone has one job. `build` is what the README's first command compiles.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMANDS = {"build": ["build", "--release", "--bin", "arcade"], "test": ["test"]}


def clone(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "-q", commit], cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "-q", "--locked"], cwd=folder, check=True)
    return folder


def cpu_seconds(command: list[str], folder: Path) -> float:
    flags = ["--quiet", "--locked", "--jobs", "1", "--target-dir", "target"]
    cargo = subprocess.Popen(["cargo", *command, *flags], cwd=folder, stdout=sys.stderr)
    _, status, usage = os.wait4(cargo.pid, 0)
    if status != 0:
        sys.exit(f"cargo failed in {folder.name}")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("command", nargs="?", choices=COMMANDS, default="build")
    parser.add_argument("--against", default="2edaec1")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        folders = [
            clone(args.against, Path(scratch, "then")),
            clone("HEAD", Path(scratch, "now")),
        ]
        then, now = pool.map(cpu_seconds, [COMMANDS[args.command]] * 2, folders)
    print(f"{args.against}: {then:.0f} s; HEAD: {now:.0f} s; ratio {now / then:.2f}")


if __name__ == "__main__":
    main()
