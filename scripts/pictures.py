#!/usr/bin/env python3
"""Makes the terminal's pictures in docs/pictures again, from the real binary in real terminals.

Usage: scripts/pictures.py [--arcade BINARY] [--kitty PROGRAM]
       scripts/pictures.py --sheet OUT.png --way WAY [--size 80x24] [--seconds 9] [GAME...]
       scripts/pictures.py --card

Needs Xvfb, xterm, xdotool, ImageMagick, DejaVu Sans Mono and kitty 0.40 or later.
With --sheet it only puts the games side by side, as one way of drawing shows them.
With --card it only makes the picture that a chat shows beside a link, from Rumble's.
"""

import argparse
import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PICTURES = Path(__file__).parent / "../docs/pictures"
CARD = Path(__file__).parent / "../client/web/page/card.png"
FONT = "DejaVu Sans Mono"
# The neon theme's.
BACKGROUND = "#0b0d17"
PLAYERS = ["#35dcff", "#ff5cd0", "#7dff5a", "#ffc233", "#7080ff", "#ff6a45"]
# What bots play for each game's picture.
MATCHES = {
    "pong": [],
    "maze": ["--set", "seats=4"],
    "shooter": [],
    "invaders": [],
    "life": ["--set", "mode=duel"],
    "rumble": ["--set", "seats=6"],
    "cycles": ["--set", "seats=6"],
    "bombs": ["--set", "seats=6"],
    "raid": ["--set", "seats=4"],
}
# The terminal, and the settings that it is given.
WAYS = {
    "ascii": ("xterm", {"ascii": "true"}),
    "none": ("xterm", {"colors": '"none"'}),
    "256": ("xterm", {"colors": '"256"'}),
    "halves": ("xterm", {"colors": '"full"'}),
    "sextants": ("kitty", {"picture": '"sextants"'}),
    "octants": ("kitty", {"picture": '"octants"'}),
    "pixels": ("kitty", {"picture": '"pixels"'}),
    "kitty": ("kitty", {}),
    "konsole": ("konsole", {}),
}


@dataclass
class Window:
    """A terminal with arcade in it, alone on a display of its own."""

    display: str
    home: Path

    def run(self, *command: str) -> str:
        variables = {**os.environ, "DISPLAY": self.display}
        return subprocess.check_output(command, env=variables, text=True)

    def press(self, *keys: str) -> None:
        self.run("xdotool", "mousemove", "20", "20", "key", *keys)

    def shoot(self, file: Path) -> Path:
        found = self.run("xdotool", "search", "--onlyvisible", "--class", ".")
        self.run("import", "-window", found.split()[-1], str(file))
        return file


@dataclass
class Studio:
    arcade: str
    kitty: str
    folder: Path
    shots: list[Path] = field(default_factory=list)

    def terminal(self, name: str, size: str, points: int) -> list[str]:
        columns, rows = size.split("x")
        if name == "xterm":
            plain = ["-u8", "-b", "0", "-bw", "0", "-geometry", size]
            return ["xterm", *plain, "-fa", FONT, "-fs", str(points), "-e"]
        if name == "konsole":
            profile = [f"TerminalColumns={columns}", f"TerminalRows={rows}"]
            profile += [f"Font={FONT},{points}", "ScrollBarPosition=2"]
            return ["konsole", "--hide-menubar", *flagged("-p", profile), "-e"]
        options = [f"initial_window_width={columns}c", f"initial_window_height={rows}c"]
        options += ["remember_window_size=no", f"font_family={FONT}"]
        options += [f"font_size={points}", "update_check_interval=0"]
        return [self.kitty, "--config", "NONE", *flagged("-o", options)]

    @contextlib.contextmanager
    def open(
        self, way: str, size: str, arguments: list[str], more: str = ""
    ) -> Iterator[Window]:
        """`more` is added to the settings file."""
        name, settings = WAYS[way]
        home = Path(tempfile.mkdtemp(dir=self.folder))
        lines = [f"{key} = {value}\n" for key, value in settings.items()]
        (home / "config.toml").write_text(f'name = "ana"\n{"".join(lines)}{more}')
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1200x24"]
        with running(xvfb, os.environ.copy()) as server:
            assert server.stdout
            window = Window(f":{server.stdout.readline().strip()}", home)
            variables = {
                "PATH": os.environ["PATH"],
                "HOME": str(home),
                "ARCADE_HOME": str(home),
                "DISPLAY": window.display,
                "LANG": "C.UTF-8",
                "LIBGL_ALWAYS_SOFTWARE": "1",
            }
            points = 11 if int(size.split("x")[0]) <= 120 else 9
            terminal = self.terminal(name, size, points)
            with running([*terminal, self.arcade, *arguments], variables):
                yield window

    def next_file(self) -> Path:
        self.shots.append(self.folder / f"{len(self.shots)}.png")
        return self.shots[-1]

    def match(
        self, game: str, way: str, size: str, seconds: float, more: str = ""
    ) -> Path:
        play = ["play", game, "--players", "0", *MATCHES[game]]
        with self.open(way, size, play, more) as window:
            time.sleep(seconds)
            return window.shoot(self.next_file())

    def waiting_room(self) -> Path:
        host = ["host", "--cup", "--bind", "127.0.0.1:0"]
        link = ["--public-url", "https://arcade.example"]
        with self.open("pixels", "80x24", host + link) as window:
            time.sleep(5)
            return window.shoot(self.next_file())

    def highlight(self) -> None:
        play = ["play", "bombs", "--players", "0", *MATCHES["bombs"]]
        with self.open("halves", "80x24", play) as window:
            time.sleep(5)
            window.press("k")
            time.sleep(20)
        replay = next(window.home.glob("replays/*"))
        gif = self.folder / "highlight.gif"
        export = ["replay", str(replay), "--export", str(gif)]
        export += ["--from", "4", "--to", "14"]
        subprocess.run(
            [self.arcade, *export], env={"ARCADE_HOME": window.home}, check=True
        )
        (PICTURES / gif.name).write_bytes(gif.read_bytes())

    def backdrop(self) -> str:
        file = self.folder / "dusk.png"
        dusk = ["convert", "-size", "320x168", "gradient:#10103a-#5a2040", str(file)]
        subprocess.run(dusk, check=True)
        return f'[looks]\nbackground = "{file}"\n'


def flagged(flag: str, values: list[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


@contextlib.contextmanager
def running(
    command: list[str], variables: dict[str, str]
) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def save(file: Path, shots: list[Path], across: int = 1, size: str = "") -> None:
    layout = ["-tile", f"{across}x", "-geometry", f"{size}+3+3", "-background", "#333"]
    subprocess.run(["montage", *shots, *layout, "-depth", "8", file], check=True)


def make_card() -> None:
    """The field has no names on it, so the bars above and below it are cut off."""
    command = ["convert", "-size", "1200x630", f"xc:{BACKGROUND}"]
    command += ["(", str(PICTURES / "rumble.png"), "-shave", "8x22", "+repage"]
    command += ["-resize", "x420", ")", "-gravity", "south", "-geometry", "+0+20"]
    command += ["-composite", "-gravity", "north", "-pointsize", "160"]
    command += ["-font", f"{FONT} Bold".replace(" ", "-")]
    for place, (letter, colour) in enumerate(zip("ARCADE", PLAYERS, strict=True)):
        command += ["-fill", colour, "-annotate", f"{112 * place - 280:+}+8", letter]
    command += ["+dither", "-colors", "96", "-strip", f"PNG8:{CARD}"]
    subprocess.run(command, check=True)


def make_all(studio: Studio) -> None:
    for game in MATCHES:
        save(PICTURES / f"{game}.png", [studio.match(game, "pixels", "104x28", 12)])
    panels = [studio.waiting_room()]
    panels += [
        studio.match(game, "pixels", "80x24", 10)
        for game in ["rumble", "cycles", "invaders"]
    ]
    save(PICTURES / "arcade.png", panels, 2)
    ways = ["pixels", "octants", "halves", "ascii"]
    shots = [studio.match("rumble", way, "80x24", 9) for way in ways]
    save(PICTURES / "fineness.png", shots, 2, "640x384!")
    looks = [f'theme = "{name}"\n' for name in ["neon", "amber", "light", "colorblind"]]
    shots = [studio.match("bombs", "pixels", "80x24", 9, look) for look in looks]
    shots += [studio.match("pong", "pixels", "80x24", 9, studio.backdrop())]
    shots += [studio.match("pong", "ascii", "80x24", 9)]
    save(PICTURES / "themes.png", shots, 3, "400x240!")
    studio.highlight()
    make_card()


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("games", nargs="*", default=list(MATCHES))
    parser.add_argument("--arcade", default="target/release/arcade")
    parser.add_argument("--kitty", default="kitty")
    parser.add_argument("--sheet", type=Path)
    parser.add_argument("--card", action="store_true")
    parser.add_argument("--way", choices=WAYS, default="kitty")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--seconds", type=float, default=9)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        studio = Studio(os.path.abspath(args.arcade), args.kitty, Path(folder))
        if args.card:
            make_card()
        elif args.sheet:
            shots = [
                studio.match(game, args.way, args.size, args.seconds)
                for game in args.games
            ]
            save(args.sheet, shots, min(3, len(shots)))
        else:
            make_all(studio)


if __name__ == "__main__":
    main()
