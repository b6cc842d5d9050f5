"""The real client in a pseudo-terminal, for the benchmarks."""

import fcntl
import os
import random
import re
import select
import struct
import subprocess
import termios
import time
from typing import Self

PIECE = re.compile(rb"\x1b\[([ -?]*)([@-~])|([\x08 -~])")
# As xterm answers, so that frames are paced as they are in a real terminal.
ANSWERS = {b"\x1b[c": b"\x1b[?62c", b"\x1b[5n": b"\x1b[0n"}
QUESTION = re.compile(b"|".join(map(re.escape, ANSWERS)))
FRAME_END = b"\x1b[?2026l"


def cpu_seconds(pid: int) -> float:
    # How Linux names the CPU clock of another process.
    return time.clock_gettime(~pid << 3 | 2)


class Terminal:
    """A client on a terminal that only remembers the left paddle and the ball."""

    def __init__(self, command: list[str], columns: int = 80, rows: int = 24) -> None:
        self.glass, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.process = subprocess.Popen(
            command, stdin=far_end, stdout=far_end, start_new_session=True
        )
        os.close(far_end)
        self.paddle: set[tuple[int, int]] = set()
        self.ball_column = 0
        self.unread = b""
        self.unasked = b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.glass)

    def read(self, seconds: float) -> bytes:
        is_ready = select.select([self.glass], [], [], seconds)[0]
        output = os.read(self.glass, 1 << 16) if is_ready else b""
        text = self.unasked + output
        self.unasked = QUESTION.split(text)[-1][-3:]
        for question in QUESTION.findall(text):
            os.write(self.glass, ANSWERS[question])
        return output

    def drain(self, seconds: float, keys: bytes = b"") -> int:
        """Taps one of `keys` five times a second, and counts the bytes that come."""
        count, start, taps = 0, time.monotonic(), 0
        while (elapsed := time.monotonic() - start) < seconds:
            if keys and taps < 5 * elapsed:
                taps += os.write(self.glass, bytes([random.choice(keys)]))
            count += len(self.read(0.02))
        return count

    def follow(self, seconds: float) -> None:
        frames, _, self.unread = (self.unread + self.read(seconds)).rpartition(
            FRAME_END
        )
        row = column = 0
        for numbers, command, letter in PIECE.findall(frames):
            if command == b"H":
                row, column = map(int, numbers.split(b";"))
            elif command == b"B":
                row += 1
            elif command == b"C":
                column += int(numbers or 1)
            elif letter == b"\x08":
                column -= 1
            elif letter:
                if letter == b"#" and column < 40:
                    self.paddle.add((row, column))
                else:
                    self.paddle.discard((row, column))
                if letter == b"O":
                    self.ball_column = column
                column += 1

    def follow_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.follow(left)

    def key_latency(self, key: bytes) -> float:
        before, start = set(self.paddle), time.monotonic()
        os.write(self.glass, key)
        while self.paddle == before and time.monotonic() < start + 1:
            self.follow(0.1)
        return time.monotonic() - start

    def load(self, seconds: float, keys: bytes = b"") -> tuple[float, float]:
        """Percent of a core, and kilobytes a second."""
        before = cpu_seconds(self.process.pid)
        written = self.drain(seconds, keys)
        spent = cpu_seconds(self.process.pid) - before
        return 100 * spent / seconds, written / seconds / 1000
