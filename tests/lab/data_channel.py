"""A browser's inputs and snapshots on a data channel, and on the WebSocket when there is none.

A stall of a fraction of a second fails these, so `.ci/run` keeps them apart from the other tests in real time.
"""

import contextlib
import os
import re
import unittest

from capture import Capture
from far_end import OWN_SERVER, FarEnd
from lab import ARCADE, IN_MATCH, LINK, PUBLIC, natlab
from tapped import browser, drop_packets, heard, longest_gap, mend, now, phone
from terminal import eventually

UDP = "meta l4proto udp"

OFFER_AT_ONCE = """new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/ws?datagrams`, "arcade.v5");
    const offer = { ufrag: "abcd", password: "p".repeat(22), fingerprint: "AB".repeat(32) };
    socket.onopen = () => socket.send(JSON.stringify({ offer }));
    socket.onmessage = ({ data }) => data instanceof Blob && resolve(data.text());
})"""


@contextlib.contextmanager
def first_in_line():
    """For all that is started meanwhile, so that other tests' work does not count as the network's delay."""
    os.nice(-15)
    try:
        yield
    finally:
        os.nice(15)


class Channel(unittest.TestCase):
    def setUp(self):
        self.enterContext(first_in_line())

    def join(self, computer, link, flags=None):
        tab = phone(browser(self.lab, computer, flags), f"{link}?name=bo")
        tab.wait_for_seat("bo")
        tab.press("F3")
        return tab

    def join_by_tunnel(self, computer="b", **routers):
        self.lab = lab = self.enterContext(natlab(**routers))
        far_end = FarEnd(lab)
        self.host = lab.host(
            "--ascii", "--tunnel", OWN_SERVER, "--relay", lab.relay()[1]
        )
        link = self.host.wait_for(r"https://\S+")
        return self.join(computer, link, far_end.chromium_flags())

    def play(self, tab, seconds):
        for key in "ad" * 2 * seconds:
            tab.page.keyboard.press(key, delay=250)

    def assert_steers(self, tab):
        """By what the host sees. An upright phone turns the field, and the keys with it."""
        for key in "ad":
            before = self.host.places_of("#")
            tab.page.keyboard.press(key, delay=300)
            eventually(lambda was=before: self.host.places_of("#") != was, tab.text)

    def test_it_is_direct_within_3_s_and_goes_back_and_forth_as_udp_is_cut(self):
        tab, lab = self.join_by_tunnel(), self.lab
        tab.wait_for("direct WebRTC")
        [dialled] = heard(tab, "dialled")
        first = eventually(lambda: heard(tab, "datagrams"), tab.text)[0]
        self.assertLess(first["at"] - dialled, 3000)
        self.assertNotIn("192.168", "".join(heard(tab, "signals")))
        self.play(tab, 2)
        self.assert_steers(tab)
        self.assertEqual(lab.metrics()['paths{by="webrtc"}'], 1)

        drop_packets(lab, "rb", UDP)
        cut = now()
        self.play(tab, 2)
        self.assertLess(longest_gap(tab, cut), 1000)
        self.assertIn("WebSocket ping", tab.text())
        figures = lab.metrics()
        self.assertEqual([figures['paths{by="webrtc"}'], figures["silences"]], [0, 0])
        self.assert_steers(tab)

        # For long enough that the channel is given up.
        eventually(
            lambda: "".join(heard(tab, "signals")).count("invitation") > 1, tab.text
        )
        mend(lab, "rb")
        tab.wait_for("direct WebRTC")
        self.assertEqual([len(heard(tab, it)) for it in ["dialled", "opened"]], [1, 2])
        self.assertRegex(self.host.text(), IN_MATCH)
        self.assertEqual(tab.errors, [])

    def plays_on_and_says_nothing(self, tab):
        began = now()
        # Past the first try's end.
        while "".join(heard(tab, "signals")).count("invitation") < 2:
            self.play(tab, 1)
            self.assertLess(now() - began, 30_000)
        self.assertIn("WebSocket ping", tab.text())
        self.assertLess(longest_gap(tab, began), 500)
        self.assertEqual(heard(tab, "opened") + heard(tab, "words"), [])
        self.assertEqual([self.lab.metrics()["silences"], tab.errors], [0, []])

    def test_behind_a_symmetric_router_it_plays_on_and_says_nothing(self):
        self.plays_on_and_says_nothing(self.join_by_tunnel(b="symmetric"))

    def test_with_no_udp_it_plays_on_and_says_nothing(self):
        self.plays_on_and_says_nothing(self.join_by_tunnel(b="noudp"))

    def test_on_a_lan_nothing_outside_is_asked_even_if_it_could_be(self):
        self.lab = lab = self.enterContext(natlab())
        lab.run("a", ARCADE, "config", "set", "stun", PUBLIC)
        capture = Capture(lab, "a")
        tab = self.join("a2", lab.host().wait_for(LINK))
        tab.wait_for("direct WebRTC")
        self.assertIn('{"invitation":{"stun":null}}', heard(tab, "signals"))
        self.assertEqual(capture.contacted(), {"192.168.1.11"})

    def test_whoever_is_outside_the_door_is_not_invited_and_may_not_offer(self):
        self.lab = lab = self.enterContext(natlab())
        host = lab.host()
        page = host.wait_for(LINK).rsplit("/", 1)[0]
        tab = phone(browser(lab, "a2"), f"{page}/?name=bo")
        host.wait_for("bo.* knock")
        self.assertEqual(heard(tab, "signals")[1:], [])
        self.assertIn("not invited", tab.page.evaluate(OFFER_AT_ONCE))
        host.press("y")
        eventually(lambda: heard(tab, "opened"), tab.text)

    def test_a_phone_beside_the_host_that_opens_the_public_link_plays_over_the_lan(
        self,
    ):
        tab = self.join_by_tunnel("a2")
        tab.wait_for("direct WebRTC")
        self.lab.run("a", ARCADE, "admin", "ban", "bo")
        listed = self.lab.run("a", ARCADE, "admin", "list")
        self.assertRegex(listed, r"bo +192.168.1.11")

    def test_the_public_stun_server_is_named_before_it_is_used(self):
        self.lab = lab = self.enterContext(natlab())
        far_end = FarEnd(lab)
        far_end.start_srv_us()
        lab.relay("--bind", "3478")
        host = lab.host()
        host.wait_for(LINK)
        host.press("i")
        host.wait_for(re.escape("stun.cloudflare.com"))
        self.assertNotIn("asked", far_end.names.text())
        host.press("Enter")
        link = host.wait_for(r"https://\S+")
        self.join("b", link, far_end.chromium_flags()).wait_for("direct WebRTC")

    def test_one_s_own_ssh_server_gives_the_host_s_address_to_nobody(self):
        self.lab = lab = self.enterContext(natlab())
        far_end = FarEnd(lab)
        link = lab.host("--tunnel", OWN_SERVER).wait_for(r"https://\S+")
        tab = self.join("b", link, far_end.chromium_flags())
        tab.wait_for("WebSocket ping")
        self.assertEqual(heard(tab, "signals")[1:], [])
        self.assertNotIn("stun", far_end.names.text())


if __name__ == "__main__":
    unittest.main()
