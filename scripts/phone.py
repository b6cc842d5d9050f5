"""Makes the manual's pictures of a phone, and of a big screen with its pads. Needs ImageMagick, and what `.ci/run` installs.

Usage: ARCADE=target/debug/arcade target/ci-python/bin/python scripts/phone.py
"""

import subprocess
import sys
import time
from pathlib import Path

from pictures import save

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests/browser"))
from stage import PHONE, Tab, stage

with stage() as place:
    shots: list[Path] = []

    def shoot(tab: Tab, after_seconds: float) -> None:
        time.sleep(after_seconds)
        shots.append(place.folder / f"{len(shots)}.png")
        tab.page.screenshot(path=shots[-1])

    ana = place.lobby(place.profile(**PHONE))
    ana.choose("Create a room", "Bombs")
    shoot(ana, 4)
    ana.choose("Create the room")
    bo = place.open(ana.wait_for(r"http\S+/\w{6}"), place.profile(**PHONE))
    shoot(bo, 1)
    bo.answer("bo")
    ana.wait_for("B bo")
    shoot(bo, 1)
    ana.choose("Menu", "Play with bots")
    shoot(bo, 6)
    shots.insert(0, shots.pop(1))
    save(ROOT / "docs/pictures/phone.png", shots, across=4, size="390x720")

    shots.clear()
    link = ana.page.url.split("?")[0]
    television = place.profile(viewport={"width": 2560, "height": 1440})
    screen = place.open(f"{link}?watch", television)
    screen.page.mouse.click(0, 0)
    for pad in [ana, bo]:
        pad.choose("Use as a controller")
    for tab in [screen, ana, bo]:
        shoot(tab, 1)
    side_by_side = [
        "-resize",
        "x540",
        "-bordercolor",
        "#333",
        "-border",
        "3",
        "+append",
    ]
    picture = ROOT / "docs/pictures/big-screen.png"
    subprocess.run(
        ["convert", *shots, *side_by_side, "+repage", "-depth", "8", picture],
        check=True,
    )
