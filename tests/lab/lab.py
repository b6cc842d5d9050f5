"""Real arcade processes in `natlab`: two homes behind routers, and a public host between them."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

HERE = Path(__file__).parent
ARCADE = os.path.abspath(os.environ.get("ARCADE", HERE / "../../target/debug/arcade"))
PUBLIC = "192.0.2.1"
# One way, so a ping from home to home takes 150 ms.
DELAY_MS = 75
PATIENCE = 30
INVITE = r"arcade join (\S+)"
IN_MATCH = r"ana \d+ .* bo \d+"
FETCH = """import sys, urllib.error, urllib.request as web
try:
    answer = web.urlopen(web.Request(sys.argv[1], headers={"Authorization": "Bearer " + sys.argv[2]}))
except urllib.error.HTTPError as refusal:
    answer = refusal
print(answer.read().decode())"""

T = TypeVar("T")


def eventually(look: Callable[[], T | None], what: Callable[[], str]) -> T:
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, f"gave up waiting for {what()}"
        time.sleep(0.02)
    return found


class Program:
    """One with no screen. Its stdout and stderr go to one file."""

    def __init__(self, command: list[str], log: Path) -> None:
        with log.open("w") as file:
            self.process = subprocess.Popen(command, stdout=file, stderr=file)
        self.log = log

    def text(self) -> str:
        return self.log.read_text()

    def wait_for(self, pattern: str) -> str:
        return wait_for(pattern, self.text)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        self.process.send_signal(how)
        self.process.wait()


class Screen:
    """One in an 80×24 terminal, which stays open after it ends."""

    def __init__(self, command: list[str], socket: Path) -> None:
        self.socket = socket
        line = shlex.join(command) + "; echo exit $?; cat"
        self.tmux("-f", os.devnull, "new-session", "-d", "-x80", "-y24", line)

    def tmux(self, *args: str) -> str:
        command = ["tmux", "-u", "-S", str(self.socket), *args]
        return subprocess.check_output(command, text=True)

    def text(self) -> str:
        return self.tmux("capture-pane", "-p", "-J")

    def wait_for(self, pattern: str) -> str:
        return wait_for(pattern, self.text)

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)


def wait_for(pattern: str, read: Callable[[], str]) -> str:
    """Gives the pattern's group if it has one, or else all that it matched."""
    found = eventually(
        lambda: re.search(pattern, read()), lambda: f"{pattern!r} in:\n{read()}"
    )
    return found[found.lastindex or 0]


class Lab:
    """Each of the lab's computers has one user, with a folder of their own."""

    def __init__(self, name: str, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self.name, self.folder, self.cleanup = name, folder, cleanup
        self.started = 0

    def on(self, computer: str, *command: str) -> list[str]:
        variables = [
            f"ARCADE_HOME={self.folder / computer}",
            f"PATH={os.environ['PATH']}",
            "LANG=C.UTF-8",
            "TERM=tmux-256color",
            "PULSE_SERVER=unix:no-sound",
        ]
        inside = ["ip", "netns", "exec", f"{self.name}-{computer}"]
        return [*inside, "env", "-i", *variables, *command]

    def run(self, computer: str, *command: str) -> str:
        """Stdout and stderr, whether or not it fails."""
        return subprocess.run(
            self.on(computer, *command),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
            check=False,
        ).stdout

    def start(self, computer: str, *command: str) -> Program:
        program = Program(self.on(computer, *command), self.new_file())
        self.cleanup.callback(program.stop, signal.SIGKILL)
        return program

    def open(self, computer: str, *command: str) -> Screen:
        screen = Screen(self.on(computer, *command), self.new_file())
        self.cleanup.callback(screen.tmux, "kill-server")
        return screen

    def relay(self) -> tuple[Program, str]:
        relay = self.start("pub", ARCADE, "relay", "--public", PUBLIC)
        return relay, relay.wait_for(r"relay at (\S+)\n")

    def host(self, *flags: str) -> Screen:
        pong = ["pong", "--set", "points=21", "--name", "ana"]
        return self.open("a", ARCADE, "host", *pong, *flags)

    def join(self, computer: str, invite: str, name: str = "bo") -> Screen:
        return self.open(computer, ARCADE, "join", invite, "--name", name)

    def get(self, computer: str, url: str, code: str = "") -> str:
        """The body, of a refusal too."""
        return self.run(computer, sys.executable, "-c", FETCH, url, code)

    def metrics(self) -> dict[str, float]:
        """Of the server on `a`."""
        rooms = json.loads(self.run("a", ARCADE, "rooms", "localhost", "--json"))
        code = rooms[0]["code"] if rooms else ""
        text = self.get("a", "http://127.0.0.1:7878/metrics", code)
        figures = re.findall(r"^arcade_(\w+) (\S+)$", text, re.MULTILINE)
        return {name.removesuffix("_total"): float(value) for name, value in figures}

    def forward_port(self) -> str:
        """Has the host's router pass port 7878 on, and gives its public address."""
        rules = """table ip forwarded { chain in {
            type nat hook prerouting priority dstnat
            iifname wan meta l4proto { tcp, udp } th dport 7878 dnat to 192.168.1.10
        }; }"""
        assert self.run("ra", "nft", rules) == ""
        return "198.51.100.2"

    def new_file(self) -> Path:
        self.started += 1
        return self.folder / str(self.started)


@contextlib.contextmanager
def natlab(a: str = "cone", b: str = "cone", loss: float = 0) -> Iterator[Lab]:
    options = f"--nat-a {a} --nat-b {b} --delay {DELAY_MS} --loss {loss}".split()
    # The lab stands until the stdin of this command closes.
    command = [str(HERE / "natlab"), *options, "sh", "-c", "echo $NATLAB; cat"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as lab,
        contextlib.ExitStack() as cleanup,
    ):
        name = lab.stdout.readline().strip() if lab.stdout else ""
        assert name, "the lab could not be built"
        yield Lab(name, Path(folder), cleanup)
