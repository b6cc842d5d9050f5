"""From a touch on a pad to its paddle moving on a big screen, in the NAT lab. Needs root, and what `.ci/run` installs.

Usage: ARCADE=target/release/arcade target/ci-python/bin/python benches/sofa.py [--no-pad]

The server is on the lab's public host, and the phone and the screen share a line to it with 10 ms of ping
and ±5 ms of jitter each way. With --no-pad, for a binary that has none, the phone has the whole game and the
terminal is a spectator.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path += [
    str(Path(__file__).parent / "../tests" / name) for name in ["browser", "lab"]
]
from lab import ARCADE, PUBLIC, Lab, natlab
from paddle import on_paddle_move
from stage import PHONE, Stage, Tab, stage
from terminal import Terminal

HAS_PAD = "--no-pad" not in sys.argv
TOUCHES = 60
# Longer than any delay, so that the paddle has stopped on the screen too.
PAUSE = 0.35
TOUCH_PROBE = """for (const kind of ["pointerdown", "pointermove"]) {
    addEventListener(kind, ({ timeStamp }) => {
        window.touchedAt = performance.timeOrigin + timeStamp;
        (window.held ??= []).push(performance.now() - timeStamp);
    }, true);
}"""
PADDLE_PROBE = "window.movedAt = [];" + on_paddle_move(
    "movedAt.push(performance.timeOrigin + performance.now())"
)


def seat(place: Stage, name: str) -> tuple[Tab, str]:
    """A phone in the first seat of a long match against someone idle, and its room's link."""
    profile = place.profile(**PHONE)
    profile.add_init_script(TOUCH_PROBE)
    phone = place.open(f"http://{PUBLIC}:7878/?name={name}", profile)
    phone.choose("Create a room", "pong", *["Points: more"] * 14, "Create the room")
    link = phone.wait_for(r"http\S+")
    if HAS_PAD:
        phone.page.goto(f"{link}?pad&name={name}")
    return phone, link


def start(lab: Lab, phone: Tab, link: str) -> None:
    rival = lab.open("pub", ARCADE, "join", link, "--ascii")
    rival.wait_for("ready")
    phone.choose("Menu", "Start now")
    time.sleep(4)


def touches(phone: Tab, wait: Callable[[], None]) -> Iterator[float]:
    """When each was, in milliseconds since 1970. `wait` comes while the finger is down."""
    for way in [1, -1] * (TOUCHES // 2):
        time.sleep(PAUSE + random.uniform(0, 0.02))
        if HAS_PAD:
            phone.touch("Start", (195, 400))
            phone.touch("Move", (195, 400 + 30 * way))
        else:
            x, y = phone.on_field(0.5, 1.1)
            phone.touch("Start", (x + 25 * way, y))
        wait()
        phone.touch("End")
        yield phone.page.evaluate("touchedAt")


def in_browser(lab: Lab, place: Stage) -> list[float]:
    phone, link = seat(place, "ana")
    profile = place.profile(viewport={"width": 1920, "height": 1080})
    profile.add_init_script(PADDLE_PROBE)
    screen = place.open(f"{link}?watch", profile)
    start(lab, phone, link)
    touched = list(touches(phone, lambda: time.sleep(0.08)))
    moved = screen.page.evaluate("movedAt")
    # On a pad, a finger lands and then moves.
    held = phone.page.evaluate("held")[-1:-TOUCHES:-2]
    print(f"until the phone's page is told: median {statistics.median(held):.0f} ms")
    profile.close()
    phone.page.close()
    return [min(at for at in [*moved, float("inf")] if at > it) - it for it in touched]


def in_terminal(lab: Lab, place: Stage) -> list[float]:
    phone, link = seat(place, "bo")
    watch = ["watch", link, "--ascii", *["--big-screen"] * HAS_PAD]
    with Terminal(lab.on("b", ARCADE, *watch), 160, 50) as screen:
        start(lab, phone, link)
        delays, moved, before = [], [], [screen.places_of("#")]

        def wait() -> None:
            at = screen.time_of(lambda: screen.places_of("#") != before[0], 1)
            moved.append(1000 * (at + time.time() - time.monotonic()))

        for touched in touches(phone, wait):
            delays.append(moved[-1] - touched)
            time.sleep(PAUSE)
            before[0] = screen.places_of("#")
    return delays


with natlab(delay=10, jitter=10) as lab:
    lab.let_addresses_settle("b")
    lab.start("pub", ARCADE, "serve").wait_for("listening on")
    with stage(lab.on("b")) as place:
        for measure in [in_browser, in_terminal]:
            delays = measure(lab, place)
            median = statistics.median(delays)
            slow = statistics.quantiles(delays, n=10)[-1]
            print(f"{measure.__name__}: median {median:.0f} ms, 90% within {slow:.0f}")
