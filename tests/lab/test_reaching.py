"""Friends in another home join with no port forwarded, and stay."""

import itertools
import signal
import time
import unittest
from functools import partial

from lab import ARCADE, IN_MATCH, PUBLIC, invite_of, natlab, other_way
from terminal import eventually, wait_for

ROUTERS = ["cone", "symmetric", "noudp"]
SECONDS = 3


def new_address(address, device):
    gateway = f"{address.rsplit('.', 1)[0]}.1"
    return (
        f"ip address add {address}/24 dev {device}; ip route add default via {gateway}"
    )


def play_until_heard(lab, guest, figure):
    """Until the server has counted 60 more of `figure`."""
    before = lab.metrics()[figure]

    def is_heard():
        guest.press("w", "s")
        return lab.metrics()[figure] > before + 60

    eventually(is_heard, guest.text)


def react_until_heard(guest, host):
    def is_heard():
        guest.press("3")
        time.sleep(1)
        return "Wow!" in host.text()

    eventually(is_heard, guest.text)


class Reaching(unittest.TestCase):
    def test_a_friend_is_seated_within_3_s_behind_any_routers(self):
        for a, b in itertools.product(ROUTERS, ROUTERS):
            with self.subTest(a=a, b=b), natlab(a, b) as lab:
                invite = invite_of(lab.host("--relay", lab.relay()[1]))
                start = time.monotonic()
                guest = lab.join("b", invite)
                guest.wait_for(IN_MATCH)
                seated = time.monotonic() - start
                guest.press("F3")
                path = guest.wait_for("direct" if a == b == "cone" else "relayed")
                shown = time.monotonic() - start
                print(f"{a} to {b}: seated {seated:.2f} s, {path} by {shown:.2f} s")
                self.assertLess(shown if path == "direct" else seated, SECONDS)

    def test_a_direct_match_outlives_the_relay_and_the_invite_works_again(self):
        with natlab() as lab:
            relay, name = lab.relay()
            invite = invite_of(lab.host("--relay", name))
            guest = lab.join("b", invite)
            guest.wait_for(IN_MATCH)
            guest.press("F3")
            guest.wait_for("direct UDP")
            relay.stop(signal.SIGKILL)
            # Longer than iroh waits before it gives up the path through the relay.
            for _ in range(35):
                guest.press("w", "s")
                time.sleep(1)
                self.assertRegex(guest.text(), "direct UDP")
            figures = lab.metrics()
            self.assertEqual((figures["silences"], figures["matches"]), (0, 1))
            self.assertEqual(
                lab.run("a", ARCADE, "admin", "list").count("203.0.113.2"), 1
            )

            self.assertIn("cannot be reached", lab.run("b", ARCADE, "rooms", invite))
            self.assertEqual(lab.relay()[1], name)
            eventually(
                lambda: "ana" in lab.run("b", ARCADE, "rooms", invite),
                lambda: "the host to be back on the relay",
            )

    def test_a_player_whose_address_changes_keeps_the_seat(self):
        leave = ("b", "ip address del 192.168.2.10/24 dev eth0")
        arrive = ("b", new_address("192.168.2.77", "eth0"))
        other_router = (
            "rb",
            f"ip address del 203.0.113.2/24 dev wan; {new_address('203.0.113.9', 'wan')}",
        )
        for door, steps, is_direct_again in [
            ("key", [leave, other_router, arrive], True),
            ("port", [leave, other_router, arrive], True),
            # The router holds the public port for the old address, so no hole can be punched.
            ("key", [leave, arrive], False),
            ("port", [leave, arrive], True),
        ]:
            with self.subTest(door=door, steps=len(steps)), natlab() as lab:
                host = lab.host("--relay", lab.relay()[1])
                invite = invite_of(host)
                if door == "port":
                    invite = f"{lab.forward_port()}/{invite.split('/')[1]}"
                guest = lab.join("b", invite)
                guest.wait_for(IN_MATCH)
                guest.press("F3")
                guest.wait_for("direct UDP")
                for computer, step in steps:
                    self.assertEqual(lab.run(computer, "sh", "-ec", step), "")
                react_until_heard(guest, host)
                if is_direct_again:
                    play_until_heard(lab, guest, "datagrams")
                wait_for(
                    r"playing +2/2 +0 +ana \d+, bo \d+\n",
                    partial(lab.run, "a", ARCADE, "rooms", "localhost"),
                )

    def test_lent_ports_bring_ssh_and_plain_clients_in_with_their_real_address(self):
        with natlab(a="symmetric", b="noudp") as lab:
            name = lab.relay()[1]
            host = lab.host("--relay", name, "--ssh", "2222")
            port, code = other_way(host, rf"-p (\d+ NAME@{PUBLIC} \w+)").split()[::2]
            invite = invite_of(host)
            unknown = ["-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
            guest = lab.open("b", "ssh", *unknown, "-tp", port, f"bo@{PUBLIC}", code)
            guest.wait_for(IN_MATCH)
            self.assertRegex(lab.run("a", ARCADE, "admin", "list"), r"bo +203.0.113.2")

            game = f"{PUBLIC}:{int(port) - 1}"
            self.assertIn('"name":"bo"', lab.get("b", f"http://{game}/rooms", code))
            lab.open("b", ARCADE, "watch", f"{game}/{code}").wait_for(IN_MATCH)
            lab.run("a", ARCADE, "admin", "ban", "bo")
            for address in [game, invite]:
                self.assertIn("banned", lab.run("b", ARCADE, "rooms", address))

    def test_the_menu_opens_each_door_while_the_server_runs(self):
        with natlab() as lab:
            name, host = lab.relay()[1], lab.host("--no-announce")
            host.wait_for("http://192.168.1.10")
            host.press("h", "Enter", "Down", "Down", "Enter")
            host.wait_for("Paste the name")
            host.press(name, "Enter")
            host.wait_for("From anywhere +‹ on ›")
            host.press("Down", "Enter", "Down", "Enter", "Down", "Enter")
            host.wait_for("A password for")
            host.press("sesame", "Enter")
            host.wait_for("Password +on")
            host.press("Escape")
            host.wait_for("L copy")
            other_way(host, f"ssh -t -p \\d+ NAME@{PUBLIC}")
            invite = invite_of(host)
            self.assertIn("password", lab.run("b", ARCADE, "rooms", invite))
            rooms = lab.run("b", ARCADE, "rooms", invite, "--password", "sesame")
            self.assertIn("ana", rooms)
            self.assertIn("ana", lab.run("a2", ARCADE, "rooms", "--nearby"))

    def test_with_the_relay_down_the_host_is_told_and_the_lan_plays(self):
        with natlab() as lab:
            relay, name = lab.relay()
            relay.stop()
            host = lab.host("--relay", name)
            host.wait_for("The relay cannot be reached")
            lab.join("a2", invite_of(host)).wait_for(IN_MATCH)


class HostingAgain(unittest.TestCase):
    def test_the_invite_has_the_same_key_after_leaving_to_the_title(self):
        with natlab() as lab:
            lab.run("a", ARCADE, "config", "set", "relay", lab.relay()[1])
            host, keys = lab.open("a", ARCADE), []
            for _ in range(2):
                host.wait_for("Host a game")
                host.press("Down", "Enter")
                host.wait_for("Who can join")
                host.press("Enter")
                invite = invite_of(host)
                keys.append(invite.split("@")[0])
                self.assertIn("rumble", lab.run("b", ARCADE, "rooms", invite))
                host.press("Escape")
                host.wait_for("It closes")
                host.press("y")
                eventually(
                    lambda: (
                        "Replays" in host.text()
                        or host.press("Escape", "y")
                        or time.sleep(1)
                    ),
                    host.text,
                )
            self.assertEqual(keys[0], keys[1])


class Nearby(unittest.TestCase):
    def test_servers_come_and_go_in_the_list_and_only_on_their_own_network(self):
        with natlab() as lab:
            guest = lab.open("a2", ARCADE, "--name", "bo")
            guest.wait_for("Join a game")
            guest.press("Down", "Down", "Enter")
            guest.wait_for("Looking for games")

            silent = lab.start("a", ARCADE, "serve", "--bind", "7000")
            silent.wait_for("listening on")
            server = lab.start("a", ARCADE, "serve", "--announce", "--bind", "7001")
            guest.wait_for("192.168.1.10:7001")
            server.stop()
            guest.wait_for("Looking for games")

            host = lab.host()
            guest.wait_for("▸ ana +192.168.1.10:7878")
            listed = [
                lab.run(at, ARCADE, "rooms", "--nearby", "--json") for at in ["a2", "b"]
            ]
            found = '[{"name":"ana","address":"192.168.1.10:7878"}]\n'
            self.assertEqual(listed, [found, "[]\n"])
            guest.press("Enter")
            host.wait_for(r"bo \(192.168.1.11\) is knocking")
            host.press("y")
            self.assertIn("ana", guest.wait_for(r"\w{6} +Pong.*"))
