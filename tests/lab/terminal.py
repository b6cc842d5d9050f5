"""A real program in a pseudo-terminal, for the lab, the browser's tests and the benchmarks. Linux only."""

import base64
import contextlib
import os
import re
import subprocess
import termios
import threading
import time
from collections.abc import Callable
from typing import Self, TypeVar

import pyte

PATIENCE = 30
COPIED = re.compile(rb"\x1b]52;c;([\w+/=]*)\x1b")
FRAME_START = b"\x1b[?2026h"
KEYS = {
    "Up": "\x1b[A",
    "Down": "\x1b[B",
    "Right": "\x1b[C",
    "Left": "\x1b[D",
    "Enter": "\r",
    "Escape": "\x1b",
    "F3": "\x1bOR",
    "F4": "\x1bOS",
}

T = TypeVar("T")


def eventually(look: Callable[[], T | None], what: Callable[[], str]) -> T:
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, f"gave up waiting for {what()}"
        time.sleep(0.02)
    return found


def wait_for(pattern: str, read: Callable[[], str]) -> str:
    """Gives the pattern's group if it has one, or else all that it matched."""
    found = eventually(
        lambda: re.search(pattern, read()), lambda: f"{pattern!r} in:\n{read()}"
    )
    return found[found.lastindex or 0]


class Terminal(pyte.Screen):
    """It answers the program's questions, and keeps its picture after the program ends."""

    def __init__(self, command: list[str], columns: int = 80, rows: int = 24) -> None:
        super().__init__(columns, rows)
        self.pty, far_end = os.openpty()
        termios.tcsetwinsize(far_end, (rows, columns))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
        )
        os.close(far_end)
        self.frames_shown = 0
        self.shown_at = 0.0
        self.clipboard = ""
        self.changed = threading.Condition()
        self.reader = threading.Thread(target=self.show_output, daemon=True)
        self.reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        self.reader.join()
        os.close(self.pty)

    def press(self, *keys: str) -> None:
        """Each is one of `KEYS`, or else text to type."""
        for key in keys:
            self.write_process_input(KEYS.get(key, key))

    def text(self) -> str:
        with self.changed:
            rows = [self.buffer[y] for y in range(self.lines)]
            return "".join(
                "".join(row[x].data for x in range(self.columns)).rstrip() + "\n"
                for row in rows
            )

    def places_of(self, letter: str) -> set[tuple[int, int]]:
        """As columns and rows."""
        with self.changed:
            return {
                (x, y)
                for y, row in self.buffer.items()
                for x, cell in row.items()
                if cell.data == letter
            }

    def wait_for(self, pattern: str) -> str:
        return wait_for(pattern, self.text)

    def time_of(self, is_shown: Callable[[], bool], patience: float) -> float:
        """When the output came that made it true, or else when `patience` ran out."""
        with self.changed:
            has_come = self.changed.wait_for(is_shown, patience)
            return self.shown_at if has_come else time.monotonic()

    def write_process_input(self, data: str) -> None:
        os.write(self.pty, data.encode())

    def show_output(self) -> None:
        stream = pyte.ByteStream(self)
        # Reading fails once the program has gone.
        with contextlib.suppress(OSError):
            while output := os.read(self.pty, 1 << 16):
                arrival = time.monotonic()
                with self.changed:
                    stream.feed(output)
                    self.shown_at = arrival
                    for copied in COPIED.findall(output):
                        self.clipboard = base64.b64decode(copied).decode()
                    self.frames_shown += output.count(FRAME_START)
                    self.changed.notify_all()
