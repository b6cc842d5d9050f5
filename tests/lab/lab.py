"""Real arcade processes in `natlab`: two homes behind routers, and a public host between them."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from terminal import PATIENCE, Terminal, eventually, wait_for

HERE = Path(__file__).parent
ARCADE = os.path.abspath(os.environ.get("ARCADE", HERE / "../../target/debug/arcade"))
PUBLIC = "192.0.2.1"
# One way, so a ping from home to home takes 150 ms.
DELAY_MS = 75
LINK = r"https?://\S+"
IN_MATCH = r"ana \d+ .* bo \d+"
FETCH = """import sys, urllib.error, urllib.request as web
try:
    answer = web.urlopen(web.Request(sys.argv[1], headers={"Authorization": "Bearer " + sys.argv[2]}))
except urllib.error.HTTPError as refusal:
    answer = refusal
print(answer.read().decode())"""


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


class Lab:
    """Each of the lab's computers has one user, with a folder of their own."""

    def __init__(self, name: str, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self.name, self.folder, self.cleanup = name, folder, cleanup
        self.started = 0
        self.variables: dict[str, str] = {}
        # Nothing answers there until `name_server` is called.
        self.resolver = folder / "resolv.conf"
        self.resolver.write_text(f"nameserver {PUBLIC}\n")
        self.programs = folder / "bin"
        self.programs.mkdir()

    def on(self, computer: str, *command: str) -> list[str]:
        variables = [
            f"ARCADE_HOME={self.folder / computer}",
            f"HOME={self.folder}",
            f"PATH={self.programs}:{os.environ['PATH']}",
            "LANG=C.UTF-8",
            "TERM=xterm-256color",
            "PULSE_SERVER=unix:no-sound",
            *(f"{name}={value}" for name, value in self.variables.items()),
        ]
        inside = ["ip", "netns", "exec", f"{self.name}-{computer}"]
        # Only this command sees the mount.
        names = f'mount --bind {self.resolver} /etc/resolv.conf && exec "$@"'
        return [*inside, "sh", "-c", names, "-", "env", "-i", *variables, *command]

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

    def open(self, computer: str, *command: str) -> Terminal:
        return self.cleanup.enter_context(Terminal(self.on(computer, *command)))

    def let_addresses_settle(self, computer: str) -> None:
        """Chromium drops its downloads when an address appears, as a new link's does after 2 s."""
        eventually(
            lambda: not self.run(computer, "ip", "address", "show", "tentative"),
            lambda: "the addresses to settle",
        )

    def name_server(self, computer: str, *addresses: str) -> Program:
        names = [sys.executable, str(HERE / "stand_ins/names.py"), *addresses]
        server = self.start(computer, *names)
        server.wait_for("listening")
        return server

    def relay(self, *flags: str) -> tuple[Program, str]:
        relay = self.start("pub", ARCADE, "relay", "--public", PUBLIC, *flags)
        return relay, relay.wait_for(r"relay at (\S+)\n")

    def host(self, *flags: str) -> Terminal:
        pong = ["pong", "--set", "points=21", "--name", "ana"]
        return self.open("a", ARCADE, "host", *pong, *flags)

    def join(self, computer: str, invite: str, name: str = "bo") -> Terminal:
        return self.open(computer, ARCADE, "join", invite, "--name", name)

    def get(self, computer: str, url: str, code: str = "") -> str:
        """The body, of a refusal too."""
        return self.run(computer, sys.executable, "-c", FETCH, url, code)

    def metrics(self) -> dict[str, float]:
        """Of the server on `a`."""
        rooms = json.loads(self.run("a", ARCADE, "rooms", "localhost", "--json"))
        code = rooms[0]["code"] if rooms else ""
        text = self.get("a", "http://127.0.0.1:7878/metrics", code)
        figures = re.findall(r"^arcade_(\S+) (\S+)$", text, re.MULTILINE)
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


def other_way(host: Terminal, pattern: str) -> str:
    """From the host's list of them."""
    host.wait_for(LINK)
    host.press("u")
    found = host.wait_for(pattern)
    host.press("u")
    return found


def invite_of(host: Terminal) -> str:
    """The best that is for `arcade join` alone."""
    return other_way(host, r"(?m)^ *arcade join (\S+)")


@contextlib.contextmanager
def natlab(
    a: str = "cone",
    b: str = "cone",
    loss: float = 0,
    delay: int = DELAY_MS,
    jitter: int = 0,
) -> Iterator[Lab]:
    options = f"--nat-a {a} --nat-b {b} --delay {delay} --loss {loss}".split()
    options += ["--jitter", str(jitter)]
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
