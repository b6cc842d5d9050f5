"""Makes the manual's picture of a phone. Needs ImageMagick, and what `.ci/run` installs.

Usage: ARCADE=target/debug/arcade target/ci-python/bin/python scripts/phone.py
"""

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
