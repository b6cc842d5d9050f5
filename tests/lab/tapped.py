"""A browser in the lab, with a record of when its snapshots came and by which way."""

import itertools
import sys
import time
from typing import Any

from lab import HERE, Lab

sys.path.append(str(HERE.parent / "browser"))
from stage import PHONE, Stage, Tab, stage


def browser(lab: Lab, computer: str, flags: list[str] | None = None) -> Stage:
    lab.let_addresses_settle(computer)
    return lab.cleanup.enter_context(stage(lab.on(computer), flags or []))


def phone(place: Stage, link: str, has_webrtc: bool = True) -> Tab:
    profile = place.profile(**{**PHONE, "device_scale_factor": 1})
    if not has_webrtc:
        profile.add_init_script("delete window.RTCPeerConnection")
    profile.add_init_script(path=HERE / "wiretap.js")
    return place.open(link, profile)


def heard(tab: Tab, what: str) -> list[Any]:
    """One of the lists in `wiretap.js`."""
    found: list[Any] = tab.page.evaluate(f"tap.{what}")
    return found


def now() -> float:
    return 1000 * time.time()


def longest_gap(tab: Tab, since: float) -> float:
    """Between snapshots, from then until now."""
    times = [since, *(at for at in heard(tab, "snapshots") if at > since), now()]
    return float(max(after - before for before, after in itertools.pairwise(times)))


def waits(tab: Tab, since: float = 0) -> list[float]:
    """How much longer each datagram took than the quickest of its match."""
    ages: dict[int, list[float]] = {}
    for it in heard(tab, "datagrams"):
        ages.setdefault(it["round"], []).append(it["age"])
    least = {round: min(all) for round, all in ages.items()}
    later = [it for it in heard(tab, "datagrams") if it["at"] > since]
    return [it["age"] - least[it["round"]] for it in later]


def drop_packets(lab: Lab, router: str, which: str = "") -> None:
    """All that the router would pass on, or those that match an nftables rule."""
    rules = f"""table ip cut {{ chain out {{
        type filter hook forward priority -10
        {which} drop
    }}; }}"""
    assert lab.run(router, "nft", rules) == ""


def mend(lab: Lab, router: str) -> None:
    assert lab.run(router, "nft", "delete table ip cut") == ""
