"""One tab of Chromium, used as a person would: by what things are, and what they are called."""

import contextlib
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Locator, Page
from terminal import eventually, wait_for

HERE = Path(__file__).parent
AXE = HERE / "../../client/web/node_modules/axe-core/axe.min.js"
# The first two seats, in the dark theme.
CYAN, PINK = 0x35DCFF, 0xFF5CD0
Name = str | re.Pattern[str]


def starting(words: str) -> re.Pattern[str]:
    return re.compile(rf"^{re.escape(words)}(?!\w)", re.IGNORECASE)


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console",
            lambda line: (
                self.errors.append(line.text) if line.type == "error" else None
            ),
        )

    def text(self) -> str:
        """All that is on the page, as one line."""
        parts = []
        # There is nothing while it loads again.
        with contextlib.suppress(Error):
            parts = self.page.locator("body > main:visible, #app").all_inner_texts()
        return " ".join(" ".join(parts).split())

    def screen_name(self) -> str:
        """Such as `vote` or `podium`, whatever dialog lies over it."""
        classes = self.page.locator("#app > .layer").get_attribute("class") or ""
        return classes.partition("on-")[2]

    def wait_for(self, pattern: str) -> str:
        return wait_for(pattern, self.text)

    def wait_for_seat(self, name: str) -> None:
        """In a match."""
        own = self.page.locator(".scoreboard .own")
        own.get_by_text(name, exact=True).wait_for(state="attached")

    def named(self, name: Name, role: Any = "button") -> Locator:
        """Its name starts so. What lies under a dialog cannot be reached."""
        start = name if isinstance(name, re.Pattern) else starting(name)
        on_top = self.page.locator("#door:visible, #app .layer").last
        return on_top.get_by_role(role, name=start).first

    def choose(self, *names: Name) -> None:
        """With a finger on a phone, and otherwise with the mouse."""
        for name in names:
            if self.page.evaluate("navigator.maxTouchPoints"):
                self.named(name).tap()
            else:
                self.named(name).click()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key, delay=40)

    def answer(self, text: str) -> None:
        """In the text field that has the focus."""
        self.page.locator("input:focus").fill(text)
        self.press("Enter")

    def touch(self, kind: str, *fingers: tuple[float, float] | None) -> None:
        """`kind` is Start, Move or End. A finger that is None is left as it is."""
        if not hasattr(self, "glass"):
            self.glass = self.page.context.new_cdp_session(self.page)
        points = [
            {"id": id, "x": at[0], "y": at[1]} for id, at in enumerate(fingers) if at
        ]
        self.glass.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def swipe(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.touch("Start", start)
        self.touch("Move", end)
        time.sleep(0.1)
        self.touch("End")

    def on_field(self, x: float, y: float) -> tuple[float, float]:
        """A place in the window, from shares of the field's sides."""
        box = self.page.locator("#field").bounding_box()
        assert box
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def find(self, color: int, above: float = 1) -> list[float] | None:
        """The middle of the field's pixels of this colour, as shares of its sides."""
        middle: list[float] | None = self.page.evaluate(FIND, [color, above])
        return middle

    def wait_for_piece(self, color: int, is_there: Callable[..., bool]) -> None:
        """Until its x and y will do."""
        eventually(lambda: (at := self.find(color)) and is_there(*at), self.text)

    def faults(self) -> list[str]:
        """What axe-core takes seriously, and whatever is too small or does not fit."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found: list[str] = self.page.evaluate((HERE / "faults.js").read_text())
        return found


FIND = """([color, above]) => {
    const canvas = document.querySelector("#field"), side = 200;
    if (!canvas) return null;
    const copy = new OffscreenCanvas(side, side).getContext("2d");
    copy.imageSmoothingEnabled = false;
    copy.drawImage(canvas, 0, 0, side, side);
    const pixels = new DataView(copy.getImageData(0, 0, side, side).data.buffer);
    let [x, y, count] = [0, 0, 0];
    for (let at = 0; at < side * Math.floor(side * above); at++) {
        if (pixels.getUint32(4 * at) >>> 8 !== color) continue;
        [x, y, count] = [x + at % side, y + Math.floor(at / side), count + 1];
    }
    return count ? [x / count / side, y / count / side] : null;
}"""
