"""A real server on loopback, with real terminals and Chromium as its guests."""

import contextlib
import os
import shlex
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, sync_playwright

sys.path.append(str(Path(__file__).parent.parent / "lab"))
from lab import ARCADE, IN_MATCH, LINK, Program
from tab import CYAN, PINK, Tab
from terminal import Terminal, eventually

__all__ = ["CYAN", "IN_MATCH", "LINK", "PINK", "Tab", "eventually"]

USUAL: dict[str, Any] = {
    "locale": "en",
    "color_scheme": "dark",
    "viewport": {"width": 1280, "height": 720},
}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
# Chromium looks up no name. It reaches only this machine, and the lab's host, router and public host.
NAMES = (
    "MAP *.test 127.0.0.1, MAP *.srv.us 192.0.2.2, "
    "MAP stun.cloudflare.com. 192.0.2.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE 192.168.1.10, EXCLUDE 198.51.100.2, EXCLUDE 192.0.2.1"
)
# Nobody sees these menus, and each profile would start two more processes to draw them.
ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"


class Stage:
    def __init__(
        self, browser: Browser, folder: Path, cleanup: contextlib.ExitStack
    ) -> None:
        self.browser, self.folder, self.cleanup = browser, folder, cleanup
        self.started = 0

    @contextlib.contextmanager
    def apart(self) -> Iterator["Stage"]:
        """For a subtest: no name has a record in its home, and all stops at its end."""
        folder = self.new_file()
        folder.mkdir()
        with contextlib.ExitStack() as cleanup:
            yield Stage(self.browser, folder, cleanup)

    def command(self, *args: str) -> list[str]:
        variables = [
            f"ARCADE_HOME={self.folder / 'home'}",
            "ARCADE_NEARBY=off",
            "LANG=C.UTF-8",
            "TERM=xterm-256color",
            "PULSE_SERVER=unix:no-sound",
        ]
        return ["env", "-i", *variables, ARCADE, *args]

    def start(self, command: list[str]) -> Program:
        program = Program(command, self.new_file())
        self.cleanup.callback(program.stop, signal.SIGTERM)
        return program

    def serve(self, *flags: str, port: int = 0) -> tuple[Program, int]:
        bind = ["--bind", f"127.0.0.1:{port}"]
        server = self.start(self.command("serve", *bind, *flags))
        return server, int(server.wait_for(r"listening on \S+:(\d+)\n"))

    def terminal(self, *args: str) -> Terminal:
        return self.screen(self.command(*args))

    def screen(self, command: list[str]) -> Terminal:
        return self.cleanup.enter_context(Terminal(command))

    def host(self, game: str, *flags: str) -> tuple[Terminal, str]:
        """The host's terminal, and the link on it."""
        bind = ["--bind", "127.0.0.1:0"]
        screen = self.terminal("host", game, "--name", "ana", *bind, *flags)
        return screen, screen.wait_for(LINK)

    def match(self, profile: BrowserContext | None = None) -> tuple[Terminal, Tab, str]:
        """A long one of Pong, between the host ana and bo in a browser, and its link."""
        host, link = self.host("pong", "--set", "points=21")
        guest = self.open(f"{link}?name=bo", profile)
        guest.wait_for_seat("bo")
        return host, guest, link

    def lobby(self, profile: BrowserContext | None = None) -> Tab:
        """Of a new server, with ana alone in it."""
        tab = self.open(f"http://127.0.0.1:{self.serve()[1]}/?name=ana", profile)
        tab.wait_for("Lobby")
        return tab

    def profile(self, **device: Any) -> BrowserContext:
        """One person's browser, with nothing stored in it."""
        profile = self.browser.new_context(**{**USUAL, **device})
        self.cleanup.callback(profile.close)
        return profile

    def open(self, link: str, profile: BrowserContext | None = None) -> Tab:
        tab = Tab((profile or self.profile()).new_page())
        tab.page.goto(link)
        return tab

    def new_file(self) -> Path:
        self.started += 1
        return self.folder / str(self.started)


def launcher(folder: Path, command: list[str]) -> Path:
    # A second such flag would replace Playwright's list, so this adds to it.
    flags = f'"${{@/#--disable-features=/--disable-features={ADDRESS_BAR},}}"'
    script = folder / "chromium"
    script.write_text(f"#!/bin/bash\nexec {shlex.join(command)} {flags}\n")
    script.chmod(0o755)
    return script


@contextlib.contextmanager
def stage(inside: Sequence[str] = (), flags: Sequence[str] = ()) -> Iterator[Stage]:
    """`inside` is a command to run Chromium by, such as one that puts it in the lab."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "install chromium, or name it in CHROMIUM"
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        playwright.chromium.launch(
            executable_path=launcher(Path(folder), [*inside, chromium]),
            args=[f"--host-resolver-rules={NAMES}", "--no-proxy-server", *flags],
        ) as browser,
        contextlib.ExitStack() as cleanup,
    ):
        yield Stage(browser, Path(folder), cleanup)
