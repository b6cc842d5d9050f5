"""Looks a screen over, in each shape of window.

With PICTURES set to a folder, it keeps a screenshot of each, for someone to look at.
"""

import os
import re
from pathlib import Path

from stage import Tab

LOCALES = Path(__file__).parent / "../../client/core/locales"
PHONES = [(320, 520), (844, 340), (820, 1180), (390, 720)]
# The first is the second at 200%.
DESKTOPS = [(640, 360), (1280, 720)]
KEYS_AND_TERMINALS = re.compile(
    r"(?i)\b(keys?|keyboard|press|click|terminal|ssh|ctrl|esc|space bar)\b|(?-i:\bF\d\b|\bEnter\b(?! a))"
    r"|\b(teclas?|teclado|pulsa|clic|intro)\b"
)


def words(language: str) -> dict[str, str]:
    """The browser's messages of one line, by their ids, as far as their first blank."""
    files = sorted(
        (LOCALES / language).iterdir(), key=lambda file: file.name == "browser.ftl"
    )
    lines = re.findall(
        r"(?m)^([\w-]+) = ([^{\n]+)", "\n".join(file.read_text() for file in files)
    )
    return {id: text.strip() for id, text in lines}


def inspect(tab: Tab, name: str, sizes: list[tuple[int, int]]) -> list[str]:
    """Says what is wrong, and leaves the window at the last of the sizes."""
    faults = []
    if tab.page.evaluate("navigator.maxTouchPoints"):
        faults += [found[0] for found in KEYS_AND_TERMINALS.finditer(tab.text())]
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        faults += [f"{width}×{height}: {fault}" for fault in tab.faults()]
        if folder := os.environ.get("PICTURES"):
            language = tab.page.get_attribute("html", "lang")
            path = Path(folder) / f"{width}x{height}-{language}-{name}.png"
            tab.page.screenshot(path=path, scale="css")
    faults += [error for error in tab.errors if "ERR_CONNECTION" not in error]
    return [f"{name}: {fault}" for fault in faults]
