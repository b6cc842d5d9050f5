"""What leaves a host's computer, by a capture of every packet."""

import re
import time
import unittest

from capture import Capture
from far_end import SRV_US, FarEnd
from lab import ARCADE, IN_MATCH, LINK, PUBLIC, invite_of, natlab

# iroh measures its network again every 20 to 26 s.
WATCH_SECONDS = 28


class Privacy(unittest.TestCase):
    def test_without_a_yes_nothing_leaves_the_lan_and_no_secret_is_announced(self):
        with natlab() as lab:
            captures = [Capture(lab, computer) for computer in ["a", "a2"]]
            host = lab.host("--password", "sesame", "--ssh", "2222")
            invite = invite_of(host)
            host.press("i")
            host.wait_for("srv.us")
            host.press("n")
            doctor = lab.run("a", ARCADE, "doctor", "--network")
            self.assertIn("nothing was contacted", doctor)
            self.assertIn("ana", lab.run("a2", ARCADE, "rooms", "--nearby"))
            join = ["join", invite, "--name", "bo", "--password", "sesame"]
            lab.open("a2", ARCADE, *join).wait_for(IN_MATCH)
            time.sleep(5)
            self.assertEqual(
                [capture.contacted() for capture in captures],
                [{"192.168.1.11"}, {"192.168.1.10"}],
            )
            announced = captures[0].read("-A", "udp port 5353")
            self.assertIn("name=ana", announced)
            for secret in ["sesame", *invite.split("/")[1:]]:
                self.assertNotIn(secret, announced)

    def test_with_a_relay_only_it_and_the_peer_are_contacted(self):
        with natlab() as lab:
            captures = [Capture(lab, computer) for computer in ["a", "b"]]
            invite = invite_of(lab.host("--relay", lab.relay()[1]))
            lab.join("b", invite).wait_for(IN_MATCH)
            time.sleep(WATCH_SECONDS)
            # Each also tries the other's address at home, in case they share a network.
            peers = [("203.0.113.2", "192.168.2.10"), ("198.51.100.2", "192.168.1.10")]
            for capture, (public, at_home) in zip(captures, peers, strict=True):
                self.assertEqual(capture.contacted() - {at_home}, {PUBLIC, public})

    def test_after_a_yes_only_the_named_services_are_contacted(self):
        with natlab() as lab:
            far_end = FarEnd(lab)
            far_end.start_srv_us()
            captures = [Capture(lab, computer) for computer in ["a", "b"]]
            host = lab.host()
            host.wait_for(LINK)
            host.press("i", "Enter")
            link = host.wait_for(r"https://\S+")
            lab.join("b", link).wait_for(IN_MATCH)
            # The name server is at PUBLIC, and says that n0's relays are too.
            contacted = [capture.contacted() for capture in captures]
            self.assertEqual(contacted[0], {PUBLIC, SRV_US})
            self.assertEqual(contacted[1] - {"192.168.1.10"}, {PUBLIC, SRV_US})
            asked = [set(re.findall(r"A\? (\S+)\.", it.read())) for it in captures]
            relays = {name for name in asked[0] if name.endswith(".relay.n0.iroh.link")}
            own = link.split("/")[2]
            self.assertEqual(
                [asked[0] - relays, asked[1]],
                [{"srv.us", "stun.cloudflare.com", own}, {own}],
            )
            self.assertTrue(relays)
