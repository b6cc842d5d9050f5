"""The page at 150 ms ping and 10 Mbit/s, in the NAT lab. Needs root, and what `.ci/run` installs.

Usage: ARCADE=target/release/arcade target/ci-python/bin/python benches/browser.py [--tunnel]

With --tunnel it measures only the time from a link to a seat, through each kind of SSH tunnel.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path += [
    str(Path(__file__).parent / "../tests" / name) for name in ["browser", "lab"]
]
from far_end import OWN_SERVER, FarEnd
from lab import ARCADE, Lab, natlab
from paddle import on_paddle_move
from stage import PHONE, Stage, Tab, eventually, stage

GAMES = ["pong", "maze", "shooter", "invaders", "life"]
GAMES += ["rumble", "cycles", "bombs", "raid"]
LOADS, DEEDS, SECONDS = 5, 100, 8
# The lab delays real packets, so TCP's handshakes and slow start count. Chromium caps the rate.
RATE = {
    "offline": False,
    "latency": 0,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}
PROBE = """{
    const pen = CanvasRenderingContext2D.prototype, { fillRect } = pen;
    window.probe = { frames: 0, drawn: 0 };
    let hasDrawn;
    pen.fillRect = function (...area) {
        fillRect.apply(this, area);
        hasDrawn = true;
    };
    const count = () => {
        probe.frames += 1;
        probe.drawn += hasDrawn ? 1 : 0;
        hasDrawn = false;
        if (document.querySelector("[data-state=asking]")) probe.asked ??= performance.now();
        requestAnimationFrame(count);
    };
    requestAnimationFrame(count);
}"""
PADDLE_PROBE = """{
    probe.delays = [];
    for (const kind of ["keydown", "pointerdown", "pointermove"]) {
        addEventListener(kind, (event) => (probe.pressed = [event.timeStamp, performance.now()]), true);
    }
    addEventListener("keyup", () => (probe.pressed = undefined), true);
}""" + on_paddle_move("""
    if (probe.pressed) probe.delays.push(probe.pressed.map((time) => performance.now() - time));
    probe.pressed = undefined;
""")


def load(place: Stage, link: str, goal: str = "Lobby") -> tuple[float, float, float]:
    """With an empty cache: seconds until a name is asked for and until `goal`, and bytes."""
    with place.profile() as profile:
        profile.add_init_script(PROBE)
        tab, sizes = Tab(profile.new_page()), list[float]()
        network = profile.new_cdp_session(tab.page)
        network.on(
            "Network.loadingFinished",
            lambda done: sizes.append(done["encodedDataLength"]),
        )
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", RATE)
        tab.page.goto(link, wait_until="commit")
        eventually(lambda: tab.page.evaluate("window.probe?.asked"), tab.text)
        tab.answer("bo")
        tab.wait_for(goal)
        asked, there = tab.page.evaluate("[probe.asked, performance.now()]")
        return asked / 1000, there / 1000, sum(sizes)


def start_match(tab: Tab, game: str) -> None:
    tab.choose("Create a room", game)
    if game == "pong":
        tab.choose(*["Points: more"] * 14)
    tab.choose(
        "Create the room", "Menu", "Start now" if game == "life" else "Play with bots"
    )
    tab.page.locator(".scoreboard").wait_for()
    time.sleep(3.5)


def frames(tab: Tab) -> str:
    meter = tab.page.context.new_cdp_session(tab.page)
    meter.send("Performance.enable")

    def read() -> list[float]:
        metrics = {
            m["name"]: m["value"]
            for m in meter.send("Performance.getMetrics")["metrics"]
        }
        counts = tab.page.evaluate("[probe.frames, probe.drawn]")
        return [
            metrics["Timestamp"],
            metrics["TaskDuration"],
            metrics["ScriptDuration"],
            *counts,
        ]

    before, end = read(), time.monotonic() + SECONDS
    while time.monotonic() < end:
        for key in ["a", "Space", "w", "d", "Space", "s"]:
            tab.page.keyboard.press(key, delay=150)
    seconds, busy, ours, shown, drawn = (
        late - early for early, late in zip(before, read())
    )
    return (
        f"{shown / seconds:.1f} frames/s, {drawn / seconds:.0f} of them new, "
        f"{1000 * busy / shown:.2f} ms each, {1000 * ours / shown:.2f} of it in scripts"
    )


def delays(tab: Tab, deed: Callable[[int], None]) -> str:
    """The deed is given 1 and -1 in turn."""
    tab.page.evaluate("probe.delays = []")
    for way in [1, -1] * (DEEDS // 2):
        deed(way)
        time.sleep(0.25)
    whole, in_page = zip(*tab.page.evaluate("probe.delays"))
    median, slow = statistics.median(whole), statistics.quantiles(whole, n=20)[-1]
    return (
        f"median {median:.1f} ms, 95% within {slow:.1f} ms, of {len(whole)} that moved the paddle; "
        f"median {statistics.median(in_page):.1f} ms from when the page was told"
    )


def measure_touch(place: Stage, link: str) -> None:
    with place.profile(**PHONE) as profile:
        profile.add_init_script(PROBE + PADDLE_PROBE)
        tab = place.open(f"{link}?name=pong", profile)
        start_match(tab, "pong")
        x, y = tab.on_field(0.5, 1.1)
        taps = delays(tab, lambda way: tab.page.touchscreen.tap(x + 25 * way, y))
        print(f"touch to canvas: {taps}")
        tab.touch("Start", (x, y))
        slides = delays(tab, lambda way: tab.touch("Move", (x + 25 * way, y)))
        print(f"slide to canvas: {slides}")


def measure(lab: Lab, link: str) -> None:
    with stage(lab.on("b")) as place:
        asked, lobby, size = map(
            statistics.median, zip(*(load(place, link) for _ in range(LOADS)))
        )
        print(f"name asked {asked:.2f} s, lobby {lobby:.2f} s, {size / 1e6:.3f} MB")
        measure_touch(place, link)
        for game in GAMES:
            with place.profile(viewport={"width": 1920, "height": 1080}) as profile:
                profile.add_init_script(PROBE)
                tab = place.open(f"{link}?name={game}", profile)
                start_match(tab, game)
                if game == "life":
                    tab.press("r")
                print(f"{game}, ping {tab.wait_for(r'([0-9]+) ms')} ms: {frames(tab)}")
                print("  pixels across:", tab.page.get_attribute("#field", "width"))
                if game == "pong":
                    tab.page.evaluate(f"() => {{ {PADDLE_PROBE} }}")
                    print(f"key to canvas: {delays(tab, partial(press, tab))}")


def press(tab: Tab, way: int) -> None:
    tab.press("w" if way > 0 else "s")


def time_to_seat(lab: Lab, place: Stage, flags: list[str]) -> str:
    host = lab.open("a", ARCADE, "host", "--cup", *flags)
    link = host.wait_for(r"https://\S+")
    seated = r"bo\S* \(you\)"
    browser = [load(place, link, seated)[1] for _ in range(LOADS)]
    terminal = []
    for number in range(LOADS):
        start = time.monotonic()
        lab.join("b", link, f"cy{number}").wait_for(f"cy{number}")
        terminal.append(time.monotonic() - start)
    host.process.terminate()
    host.process.wait()
    figures = [
        f"{name} {statistics.median(times):.2f} s ({min(times):.2f}-{max(times):.2f})"
        for name, times in [("browser", browser), ("terminal", terminal)]
    ]
    return ", ".join(figures)


def measure_tunnels(lab: Lab) -> None:
    far_end = FarEnd(lab)
    far_end.start_srv_us()
    own = ["--tunnel", OWN_SERVER]
    with stage(lab.on("b"), far_end.chromium_flags()) as place:
        for name, flags in [
            ("sshd and nginx", own),
            ("the same, with a relay", [*own, "--relay", lab.relay()[1]]),
            ("srv.us", ["--tunnel", "srv.us"]),
        ]:
            print(f"{name}: {time_to_seat(lab, place, flags)}")


with natlab() as lab:
    lab.let_addresses_settle("b")
    if "--tunnel" in sys.argv:
        measure_tunnels(lab)
    else:
        lab.start("a", ARCADE, "serve").wait_for("listening on")
        measure(lab, f"http://{lab.forward_port()}:7878/")
