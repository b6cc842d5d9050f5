"""A browser's play on a data channel and on the WebSocket, in the NAT lab. Needs root, and what `.ci/run` installs.

Usage: ARCADE=target/release/arcade target/ci-python/bin/python benches/channel.py late|blackout|cpu [OPTIONS]

late      A phone in another home plays against bots through a tunnel, first with WebRTC and then without.
blackout  The same phone, with every packet dropped for a second, again and again.
cpu       Three matches of Pong on a LAN at once, each with its server: two guests on channels, two on WebSockets, and
          one on a WebSocket against a bot. The last two differ by one guest, which gives the room's own cost.
"""

import argparse
import contextlib
import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "../tests/lab"))
from far_end import OWN_SERVER, FarEnd
from lab import ARCADE, Lab, Program, natlab
from tapped import browser, drop_packets, heard, longest_gap, mend, now, phone, waits

sys.path.append(str(Path(__file__).parent / "../tests/browser"))
from stage import Stage, Tab, eventually

TAPS_PER_SECOND = 5
BLACKOUTS = 10
CPU_ROUNDS, CPU_SECONDS = 9, 8


def seat(
    place: Stage, link: str, game: str, has_webrtc: bool, people: int = 1
) -> list[Tab]:
    """In as long a match as there is, with bots in any other seats."""
    first = phone(place, f"{link}?name=bo", has_webrtc)
    longer = ["Points: more"] * 14 * (game == "pong")
    first.choose("Create a room", game, *longer, "Create the room")
    room = first.wait_for(r"http\S+")
    tabs = [
        first,
        *(phone(place, f"{room}?name=cy", has_webrtc) for _ in range(1, people)),
    ]
    if people > 1:
        first.wait_for("cy")
        first.choose("Menu", "Start now")
    else:
        first.choose("Play with bots")
    first.wait_for_seat("bo")
    if has_webrtc:
        eventually(lambda: all(heard(tab, "datagrams") for tab in tabs), first.text)
    return tabs


def play(tabs: list[Tab], seconds: float) -> int:
    """Asks for another match when one ends, and says how often. The time between matches is not counted."""
    end, gap, breaks = time.monotonic() + seconds, 1 / TAPS_PER_SECOND / 2, 0
    while time.monotonic() < end:
        if resting := [tab for tab in tabs if not tab.page.locator("#field").count()]:
            # A result takes no key until the keys have stopped.
            time.sleep(1.5)
            for tab in resting:
                tab.press("Enter")
            time.sleep(0.5)
            end, breaks = end + 2, breaks + 1
            assert breaks < 5 + seconds / 10, resting[0].text()
        key = random.choice("ad")
        for tab in tabs:
            tab.page.keyboard.down(key)
        time.sleep(random.uniform(0.5, 1.5) * gap)
        for tab in tabs:
            tab.page.keyboard.up(key)
        time.sleep(random.uniform(0.5, 1.5) * gap)
    return breaks


@contextlib.contextmanager
def far_away(args: argparse.Namespace, has_webrtc: bool) -> Iterator[tuple[Lab, Tab]]:
    with natlab(delay=args.ping // 2, loss=args.loss) as lab:
        far_end = FarEnd(lab)
        doors = ["--tunnel", OWN_SERVER, "--relay", lab.relay()[1]]
        link = lab.start("a", ARCADE, "serve", *doors).wait_for(r"\nlink (\S+)")
        place = browser(lab, "b", far_end.chromium_flags())
        yield lab, seat(place, link, args.game, has_webrtc)[0]


def report_waits(tab: Tab, since: float) -> None:
    if took := waits(tab, since):
        slow = statistics.quantiles(took, n=100)[-1]
        print(f"  {len(took)} datagrams, later than the quickest by: ", end="")
        print(
            f"median {statistics.median(took):.0f} ms, 99% {slow:.0f}, most {max(took):.0f}"
        )


def late(args: argparse.Namespace) -> None:
    for way in args.ways:
        with far_away(args, way == "channel") as (lab, tab):
            began = now()
            play([tab], 60 * args.minutes)
            figures = lab.metrics()
            count, inputs = figures["late_inputs"], figures["inputs"]
            print(
                f"{way}: {count:.0f} of {inputs:.0f} inputs late, {count / inputs:.2%}"
            )
            print(f"  silences: {figures['silences']:.0f}; seen: {heard(tab, 'words')}")
            print(f"  channels opened: {len(heard(tab, 'opened'))}")
            report_waits(tab, began)


def blackout(args: argparse.Namespace) -> None:
    with far_away(args, True) as (lab, tab):
        began, gaps, returns = now(), [], []
        for _ in range(BLACKOUTS):
            play([tab], 3)
            drop_packets(lab, "rb")
            time.sleep(1)
            mend(lab, "rb")
            ended = now()
            play([tab], 3)
            gaps.append(round(longest_gap(tab, ended)))
            back = [it["at"] for it in heard(tab, "datagrams") if it["at"] > ended]
            returns.append(round(back[0] - ended) if back else None)
        print(f"longest wait for a snapshot after each, in ms: {gaps}")
        print(f"until datagrams again: {returns}")
        report_waits(tab, began)


def cpu_seconds(server: Program) -> float:
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def cpu(_: argparse.Namespace) -> None:
    with natlab() as lab:
        place, ports = browser(lab, "a2"), ["7001", "7002", "7003"]
        servers = [lab.start("a", ARCADE, "serve", "--bind", port) for port in ports]
        for server in servers:
            server.wait_for("listening on")
        links = [f"http://192.168.1.10:{port}/" for port in ports]
        tabs = []
        for link, how in zip(links, [(True, 2), (False, 2), (False, 1)], strict=True):
            for tab in seat(place, link, "pong", *how):
                # Five phones at once must leave the servers a core.
                tab.page.set_viewport_size({"width": 120, "height": 200})
                tabs.append(tab)
        rounds: list[list[float]] = []
        while len(rounds) < CPU_ROUNDS:
            before = [cpu_seconds(server) for server in servers]
            if play(tabs, CPU_SECONDS):
                continue
            spent = [
                cpu_seconds(it) - was for it, was in zip(servers, before, strict=True)
            ]
            channels, sockets, alone = (it / CPU_SECONDS for it in spent)
            room = 2 * alone - sockets
            rounds.append(
                [
                    channels,
                    sockets,
                    channels / sockets,
                    (channels - room) / (sockets - room),
                ]
            )
        channels, sockets, whole, each = map(
            statistics.median, zip(*rounds, strict=True)
        )
        print(f"of a core: {channels:.2%} with channels, {sockets:.2%} with WebSockets")
        print(f"ratio: {whole:.2f} for the whole server, {each:.2f} for a guest alone")
        print("the latter by round:", *(f"{it[-1]:.2f}" for it in rounds))


parser = argparse.ArgumentParser()
parser.add_argument("what", choices=["late", "blackout", "cpu"])
parser.add_argument("--game", choices=["pong", "cycles"], default="pong")
parser.add_argument("--ping", type=int, default=150)
parser.add_argument("--loss", type=float, default=5, help="percent, each way")
parser.add_argument("--minutes", type=float, default=10)
parser.add_argument("--ways", nargs="+", default=["channel", "websocket"])
chosen = parser.parse_args()
{"late": late, "blackout": blackout, "cpu": cpu}[chosen.what](chosen)
