"""The invite follows the network that the host is on."""

import unittest

from lab import ARCADE, IN_MATCH, LINK, PUBLIC, natlab


class Networks(unittest.TestCase):
    def setUp(self):
        self.lab = self.enterContext(natlab())

    def ip(self, *commands):
        for command in commands:
            self.assertEqual(self.lab.run("a", "ip", *command.split()), "")

    def test_a_host_and_a_server_that_start_offline_give_the_real_invite_later(self):
        self.ip("address flush dev eth0")
        host = self.lab.host()
        server = self.lab.start("a", ARCADE, "serve", "--bind", "7000")
        host.wait_for("(?s)on no network.*http://127.0.0.1:7878")
        server.wait_for("on no network")
        self.ip("address add 192.168.1.10/24 dev eth0")
        host.wait_for("http://192.168.1.10:7878")
        server.wait_for("On this network:\n  arcade join 192.168.1.10:7000")
        self.ip("address flush dev eth0", "address add 192.168.1.99/24 dev eth0")
        guest = self.lab.join("a2", host.wait_for(r"http://192.168.1.99:7878/\w+"))
        guest.wait_for(IN_MATCH)
        guest.press("F3")
        guest.wait_for("direct UDP")

    def test_a_relay_is_found_by_a_link_local_name_server_and_its_link_has_no_name(
        self,
    ):
        lab = self.lab
        lab.run("ra", "ip", "address", "add", "fe80::53/64", "dev", "lan", "nodad")
        lab.name_server("ra", "::", PUBLIC)
        lab.resolver.write_text("nameserver fe80::53%eth0\n")
        relay = lab.start("pub", ARCADE, "relay", "--public", "relay.dev")
        name = relay.wait_for(r"relay at (\S+)\n")
        link = lab.host("--relay", name).wait_for(rf"http://{PUBLIC}:\d+/\w+")
        lab.join("b", link).wait_for(IN_MATCH)

    def test_the_public_relays_are_dialled_through_the_proxy_and_a_failure_is_named(
        self,
    ):
        lab = self.lab
        server = lab.start("a", ARCADE, "serve", "--internet")
        server.wait_for("the relay's name was not found")
        doctor = lab.run("a2", ARCADE, "doctor", "--network", "--internet")
        self.assertRegex(doctor, "look up its name +FAILED")
        lab.variables["HTTPS_PROXY"] = f"{PUBLIC}:3128"
        lab.host("--internet", "--bind", "7000").wait_for(
            f"(?s)proxy in HTTPS_PROXY does not lead.*{LINK}"
        )
