"""People who come by one way in, play for a while, and go: politely, by a crash, or after freezing."""

import contextlib
import os
import random
import re
import signal
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from terminal import Terminal

SSH = "ssh -F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o IdentitiesOnly=yes"


class Unwatched(Terminal):
    """Its output is thrown away, since a dozen emulated screens would fill a core."""

    last_output = b""

    def show_output(self) -> None:
        with contextlib.suppress(OSError):
            while output := os.read(self.pty, 1 << 16):
                self.last_output = (self.last_output + output)[-300:]

    def last_words(self) -> str:
        """What it printed after giving the screen back."""
        text = self.last_output.decode(errors="replace").rsplit("\x1b[?1049l", 1)[-1]
        words = re.sub(r"\x1b\[[0-?]*[@-~]", "", text).split()
        return " ".join(words)


@dataclass
class Visitor:
    name: str
    # Gives the command that leads to a room's code, for the player whose files are in a folder.
    command: Callable[[str, Path], list[str]]

    def come_and_go(
        self, room: Callable[[], str], homes: Path, over: threading.Event
    ) -> Counter[str]:
        """Until the soak is over. Counts the ways in which the visits ended."""
        endings, people = Counter[str](), 0
        while not over.wait(random.uniform(2, 20)):
            people += random.random() < 0.25
            command = self.command(room(), homes / f"{self.name}{people}")
            with Unwatched(command) as terminal:
                endings[visit(terminal, over)] += 1
        return endings


def visit(terminal: Unwatched, over: threading.Event) -> str:
    def play(seconds: float) -> None:
        for _ in range(int(4 * seconds)):
            if over.wait(0.25) or terminal.process.poll() is not None:
                return
            with contextlib.suppress(OSError):
                terminal.press(random.choice("wasd "))

    play(random.uniform(20, 200))
    if terminal.process.poll() is not None:
        return f"ended by itself: {terminal.last_words()}"
    ending = random.choice(["quit", "killed", "frozen"])
    if ending == "frozen":
        terminal.process.send_signal(signal.SIGSTOP)
        over.wait(random.uniform(1, 45))
        terminal.process.send_signal(signal.SIGCONT)
        play(random.uniform(5, 60))
    elif ending == "killed":
        terminal.process.kill()
    return ending


def ways_in(host: Terminal) -> list[tuple[str, str]]:
    """The host's list of them: where each works from, and the line to send."""
    host.press("u")
    host.wait_for("Other ways in")
    where = "From anywhere|On this network|On this machine"
    ways = re.findall(rf"({where}).*\n +(\S.*)", host.text())
    host.press("Escape")
    return ways
