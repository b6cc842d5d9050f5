"""The page at 150 ms ping and 10 Mbit/s, in the NAT lab. Needs root, and what `.ci/run` installs.

Usage: ARCADE=target/release/arcade target/ci-python/bin/python benches/browser.py [--tunnel]

With --tunnel it measures only the time from a link to a seat, through each kind of SSH tunnel.
"""

import statistics
import sys
import time
from pathlib import Path

sys.path += [
    str(Path(__file__).parent / "../tests" / name) for name in ["browser", "lab"]
]
from far_end import OWN_SERVER, FarEnd
from lab import ARCADE, Lab, natlab
from stage import Stage, Tab, eventually, stage

GAMES = ["pong", "maze", "shooter", "invaders", "life"]
GAMES += ["rumble", "cycles", "bombs", "raid"]
LOADS, KEYS, SECONDS = 5, 100, 8
# The lab delays real packets, so TCP's handshakes and slow start count. Chromium caps the rate.
RATE = {
    "offline": False,
    "latency": 0,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}
PROBE = """{
    const pen = CanvasRenderingContext2D.prototype, { clip } = pen;
    window.probe = { frames: 0, drawn: 0 };
    let hasDrawn;
    pen.clip = function () {
        clip.call(this);
        probe.first ??= performance.now();
        hasDrawn = true;
    };
    const count = () => {
        probe.frames += 1;
        probe.drawn += hasDrawn ? 1 : 0;
        hasDrawn = false;
        requestAnimationFrame(count);
    };
    count();
}"""
# The left paddle is the only tall thing in its colour.
PADDLE_PROBE = """{
    const pen = CanvasRenderingContext2D.prototype, { beginPath, fill, lineTo } = pen;
    let pressed, paddle, heights = [];
    probe.delays = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    addEventListener("keyup", () => (pressed = undefined), true);
    pen.lineTo = function (x, y) {
        lineTo.call(this, x, y);
        heights.push(y);
    };
    pen.beginPath = function () {
        beginPath.call(this);
        heights = [];
    };
    pen.fill = function () {
        fill.call(this);
        const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
        if (this.fillStyle !== "#35dcff" || this.globalAlpha < 1 || bottom - top < innerHeight / 10) return;
        if (pressed && top !== paddle) {
            probe.delays.push(performance.now() - pressed);
            pressed = undefined;
        }
        paddle = top;
    };
}"""


def load(place: Stage, link: str, goal: str = "Lobby") -> tuple[float, float, float]:
    """With an empty cache: seconds to the first frame and to `goal`, and bytes."""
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
        tab.page.goto(f"{link}?name=bo", wait_until="commit")
        tab.wait_for(goal)
        first, lobby = tab.page.evaluate("[probe.first, performance.now()]")
        return first / 1000, lobby / 1000, sum(sizes)


def start_match(tab: Tab, game: str) -> None:
    tab.wait_for("Lobby")
    tab.press("c", *["ArrowDown"] * GAMES.index(game))
    if game == "pong":
        tab.press(*["ArrowRight"] * 15)
    tab.press("Enter")
    tab.wait_for(r"room \w{6}")
    tab.press("b")
    tab.wait_for("▸A")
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


def keys(tab: Tab) -> str:
    tab.page.evaluate(f"() => {PADDLE_PROBE}")
    for key in "ws" * (KEYS // 2):
        tab.page.keyboard.press(key, delay=70)
        time.sleep(0.13)
    delays = tab.page.evaluate("probe.delays")
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    return f"median {median:.1f} ms, 95% within {slow:.1f} ms, of {len(delays)} that moved the paddle"


def measure(lab: Lab, link: str) -> None:
    with stage(lab.on("b")) as place:
        first, lobby, size = map(
            statistics.median, zip(*(load(place, link) for _ in range(LOADS)))
        )
        print(f"first frame {first:.2f} s, lobby {lobby:.2f} s, {size / 1e6:.3f} MB")
        for game in GAMES:
            with place.profile(viewport={"width": 1920, "height": 1080}) as profile:
                profile.add_init_script(PROBE)
                tab = place.open(f"{link}?name={game}", profile)
                start_match(tab, game)
                if game == "life":
                    tab.press("c", "Enter", "r")
                print(f"{game}, ping {tab.wait_for(r'([0-9]+) ms')} ms: {frames(tab)}")
                print("  pixels across:", tab.page.get_attribute("#field", "width"))
                if game == "pong":
                    print(f"key to canvas: {keys(tab)}")


def time_to_seat(lab: Lab, place: Stage, flags: list[str]) -> str:
    host = lab.open("a", ARCADE, "host", "--cup", *flags)
    link = host.wait_for(r"https://\S+")
    seated = r"(?m)^ *bo\S* +not ready"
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
    # Chromium drops its downloads when an address appears, as a new link's does after 2 s.
    eventually(
        lambda: not lab.run("b", "ip", "address", "show", "tentative"),
        lambda: "the guest's addresses to settle",
    )
    if "--tunnel" in sys.argv:
        measure_tunnels(lab)
    else:
        lab.start("a", ARCADE, "serve").wait_for("listening on")
        measure(lab, f"http://{lab.forward_port()}:7878/")
