"""One link, through a real sshd and nginx, and through stand-ins for Cloudflare and srv.us."""

import json
import re
import signal
import sys
import time
import unittest
from pathlib import Path

from far_end import OWN_SERVER, FarEnd
from lab import ARCADE, HERE, IN_MATCH, LINK, PUBLIC, natlab
from terminal import eventually

sys.path.append(str(HERE.parent / "browser"))
from stage import stage

SCORE = r"(?:bo|cy) \d+ .* (?:bo|cy) \d+"
# Says hello with the headers that a proxy would add, and prints what comes until it is stopped.
CALLER = """import json, sys
from websockets.sync.client import connect
url, origin, hello = sys.argv[1:]
lies = {"X-Forwarded-For": "127.0.0.1", "CF-Connecting-IP": "10.6.6.6"}
with connect(url, origin=origin or None, subprotocols=["arcade.v1.json"], additional_headers=lies) as server:
    server.send(json.dumps({"hello": {"version": 1, "name": "mal", **json.loads(hello)}}))
    for text in server:
        print(text, flush=True)"""


class TunnelTest(unittest.TestCase):
    def setUp(self):
        self.lab = self.enterContext(natlab())

    def call(self, link, origin="", **hello):
        url = link.rsplit("/", 1)[0].replace("http", "ws", 1) + "/ws"
        caller = [sys.executable, "-c", CALLER, url, origin, json.dumps(hello)]
        return self.lab.start("b", *caller)

    def serve(self, *flags):
        return self.lab.start("a", ARCADE, "serve", *flags)

    def admin(self, *words):
        return self.lab.run("a", ARCADE, "admin", *words)

    def doctor(self, *flags):
        """Its report, which must be fit for strangers to read."""
        report = self.lab.run("a2", ARCADE, "doctor", "--network", *flags)
        for private in [r"\d+\.\d+\.\d+\.\d+", "/tmp", "guest", "owner", "://"]:
            self.assertNotRegex(report, private)
        return report


class OwnServer(TunnelTest):
    def test_a_browser_and_a_terminal_finish_a_match_though_the_tunnel_is_killed(self):
        far_end, lab = FarEnd(self.lab), self.lab
        pong = ["pong", "--set", "points=4", "--name", "ana", "--tunnel", OWN_SERVER]
        host = lab.open("a", ARCADE, "host", *pong)
        link = host.wait_for(rf"https://{PUBLIC}/\w{{6}}")
        host.press("j")
        browser = self.enterContext(stage(lab.on("b"), far_end.chromium_flags()))
        tab = browser.open(f"{link}?name=cy")
        host.wait_for("A +cy")
        terminal = lab.join("b", link)
        host.wait_for("B +bo")
        tab.press("Enter")
        terminal.press("Enter")
        tab.wait_for_seat("cy")
        terminal.wait_for(SCORE)

        far_end.kill_sshd()
        for screen in [tab, terminal]:
            screen.wait_for("Reconnecting")
        time.sleep(10)
        far_end.start_sshd()
        for screen, seat in [(tab, r"A cy \(you\) \d"), (terminal, "▸B bo")]:
            screen.wait_for(f"(?s)^(?!.*Reconnecting).*{seat}")

        def results():
            scores = lab.run("a", ARCADE, "scores", "--json")
            return json.loads(scores)["matches"]

        [match] = eventually(results, host.text)
        players = [(it["name"], it.get("left", False)) for it in match["players"]]
        self.assertEqual(players, [("cy", False), ("bo", False)])
        self.assertEqual(max(it["score"] for it in match["players"]), 4)

    def test_the_screen_and_the_accepted_origin_follow_a_new_name(self):
        old, new = "https://one.tunnel.test", "https://two.tunnel.test"
        far_end = FarEnd(self.lab, old)
        host = self.lab.open("a", ARCADE, "host", "--cup", "--tunnel", OWN_SERVER)
        code = host.wait_for(rf"{old}/(\w{{6}})")
        self.assertEqual(host.text().count("█ ▄▄▄▄▄ █"), 3)
        self.call(f"{old}/", old, code=code).wait_for('"room"')
        far_end.say(
            "GET / https://stranger.example HTTPS: https://a-stranger.tunnel.test"
        )
        far_end.say(f"HTTPS: {new}")
        host.wait_for(f"(?s){new}/{code}.*The link has changed")
        self.call(f"{new}/", new, code=code).wait_for('"room"')
        self.call(f"{new}/", old, code=code).wait_for("HTTP 403")
        asked = set(re.findall(r"asked (\S+)", far_end.names.text()))
        self.assertEqual(asked, {"one.tunnel.test", "two.tunnel.test"})

    def test_the_door_holds_and_no_header_is_believed(self):
        FarEnd(self.lab)
        trusting = ["--trusted-proxy", "0.0.0.0/0", "--password", "sesame"]
        host = self.lab.host("--tunnel", OWN_SERVER, *trusting)
        link = host.wait_for(LINK)
        for route in ["rooms", "scores", "metrics"]:
            answer = self.lab.get("b", f"https://{PUBLIC}/{route}", "sesame")
            self.assertIn("invite-needed", answer)
        friend = self.call(link, name="bo", code=link[-6:], password="sesame")
        token = friend.wait_for(r'"token":"(\w+)"')
        self.assertRegex(self.admin("list"), r"bo +1ff:")

        guessers = [self.call(link, password=f"guess {n}") for n in range(14)]
        answers = [it.wait_for(r'"code":"([\w-]+)"') for it in guessers]
        self.assertIn("too-many-guesses", answers)
        self.call(link, name="bo", token=token, password="sesame").wait_for("welcome")

        self.admin("ban", "bo")
        self.assertIn("<noscript>", self.lab.get("b", link))
        self.call(link, token=token, password="sesame").wait_for("banned")

    def test_a_terminal_leaves_the_link_for_a_direct_path_and_outlives_the_tunnel(self):
        far_end, lab = FarEnd(self.lab), self.lab
        host = lab.host("--tunnel", OWN_SERVER, "--relay", lab.relay()[1])
        link = host.wait_for(r"https://\S+")
        guest = lab.join("b", link)
        guest.wait_for(IN_MATCH)
        guest.press("F3")
        guest.wait_for("direct UDP")
        far_end.kill_sshd()
        self.assertRegex(self.admin("list"), r"bo +203.0.113.2")
        lab.run("b", "ip", "link", "set", "eth0", "down")
        guest.wait_for("Reconnecting")
        back = "ip link set eth0 up; ip route add default via 192.168.2.1"
        lab.run("b", "sh", "-c", back)
        guest.wait_for("(?s)^(?!.*Reconnecting).*▸B bo")

    def test_a_neighbour_goes_straight_to_the_host_and_is_one_player_by_any_link(self):
        FarEnd(self.lab, f"http://{PUBLIC}")
        host = self.lab.open("a", ARCADE, "host", "--cup", "--tunnel", OWN_SERVER)
        link = host.wait_for(LINK)
        for way in [link, f"http://192.168.1.10:7878/{link[-6:]}"]:
            guest = self.lab.join("a2", way)
            guest.wait_for("bo +not ready")
            self.assertRegex(self.admin("list"), r"bo +192.168.1.11")
            guest.process.terminate()
            guest.process.wait()
        [profile] = (self.lab.folder / "a2/profiles").glob("*.json")
        self.assertEqual(len(json.loads(profile.read_text())["tokens"]), 1)

    def test_each_failure_is_named_and_the_lan_plays_on(self):
        far_end, lab = FarEnd(self.lab), self.lab
        self.assertRegex(self.doctor("--tunnel", OWN_SERVER), "open the link +ok")
        mute = "import socket, time; s = socket.create_server(('', 23)); time.sleep(99)"
        lab.start("pub", sys.executable, "-c", mute)
        failing = {
            "cloudflare": "cloudflared is not installed",
            f"{OWN_SERVER}:21": "cannot be reached .Connection refused",
            f"ssh://owner@{PUBLIC}": "takes none of your keys",
            f"{OWN_SERVER}/80": "will not forward",
            f"{OWN_SERVER}:23": "too slow",
        }
        server = self.serve("--tunnel", ",".join([*failing, OWN_SERVER]))
        server.wait_for("too slow")
        server.wait_for(f"\nlink https://{PUBLIC}/\n")
        self.assertRegex(server.text(), "(?s)" + ".*".join(failing.values()))
        server.stop()

        far_end.kill_sshd()
        far_end.new_host_key()
        far_end.start_sshd()
        host = lab.host("--tunnel", OWN_SERVER)
        host.wait_for("host key of .* has changed")
        self.assertRegex(
            self.doctor("--tunnel", OWN_SERVER),
            "contact it +FAILED: its host key has changed.*\n +log in +not tried",
        )
        lab.join("a2", host.wait_for(r"http://192.168\S+")).wait_for(IN_MATCH)

    def test_a_link_that_cannot_work_is_not_shown_and_a_web_site_is_asked_once(self):
        far_end = FarEnd(self.lab, f"http://{PUBLIC}")
        server = self.serve("--tunnel", OWN_SERVER, "--require-tls")
        server.wait_for("--require-tls refuses plain http")
        server.stop()
        self.assertNotIn("\nlink", server.text())

        site = self.lab.start(
            "pub", sys.executable, "-um", "http.server", "-d", "/dev/null"
        )
        site.wait_for("Serving")
        (far_end.folder / "banner").write_text("Help: http://help.example:8000\n")
        self.serve("--tunnel", OWN_SERVER).wait_for("printed no link")
        self.assertEqual(site.text().count("GET /healthz"), 1)

    def test_where_the_host_is_is_told_only_to_a_terminal_that_would_be_let_in(self):
        FarEnd(self.lab)
        flags = ["--tunnel", OWN_SERVER, "--password", "sesame"]
        link = self.serve(*flags).wait_for(r"\nlink (\S+)")
        self.lab.open("a2", ARCADE, "join", link, *flags[2:]).wait_for("Lobby")
        self.assertRegex(self.admin("list"), "player +1ff:")

    def test_a_plain_server_takes_arcade_s_key_or_the_user_s_and_a_given_link(self):
        far_end, link = FarEnd(self.lab), "https://mine.tunnel.test"
        flags = ["--tunnel", f"ssh://owner@{PUBLIC}", "--public-url", link]
        self.assertRegex(self.doctor(*flags), "log in +FAILED: it takes none")
        allowed = far_end.folder / "authorized_keys"
        allowed.write_text((self.lab.folder / "a2/host-key-1.pub").read_text())
        self.assertRegex(self.doctor(*flags), "open the link +ok")

        (keys := self.lab.folder / ".ssh").mkdir()
        far_end.here("ssh-keygen", "-qt", "rsa", "-N", "", "-f", keys / "id_rsa")
        allowed.write_text((keys / "id_rsa.pub").read_text())
        self.serve(*flags).wait_for(f"\nlink {link}/\n")


class PublicServices(TunnelTest):
    def test_cloudflare_s_name_is_left_alone_at_first_and_cloudflared_dies_with_us(
        self,
    ):
        far_end = FarEnd(self.lab)
        notes = far_end.install_cloudflared()
        host = self.lab.open("a", ARCADE, "host", "--cup", "--tunnel")
        host.wait_for("waiting for its name at Cloudflare")
        link = host.wait_for(r"https://\S+.trycloudflare.com/\w{6}")
        ran = json.loads(notes.read_text())
        first_asked = float(far_end.names.wait_for(r"trycloudflare.com (\S+)"))
        self.assertGreater(first_asked - ran["named"], 12)

        self.assertIn("invite-needed", self.lab.get("a", f"{ran['door']}/rooms"))
        self.call(link, code=link[-6:]).wait_for("welcome")
        self.assertRegex(self.admin("list"), r"mal +203.0.113.2")
        self.admin("kick", "mal")
        far_end.kill_sshd()
        host.wait_for("connection to Cloudflare was lost")
        far_end.start_sshd()
        host.wait_for(link)
        self.lab.join("b", link).wait_for("bo +not ready")

        host.process.send_signal(signal.SIGKILL)
        eventually(lambda: not is_running(ran["pid"]), lambda: "cloudflared to end")

    def test_srv_us_takes_over_from_a_cloudflare_that_limits_us_and_keeps_its_name(
        self,
    ):
        far_end, lab = FarEnd(self.lab), self.lab
        service = far_end.start_srv_us()
        far_end.install_cloudflared("limited")
        host = lab.open("a", ARCADE, "host", "--cup")
        host.wait_for("I invite friends anywhere")
        host.press("i")
        host.wait_for("(?s)Cloudflare.*srv.us.*n0")
        self.assertNotIn("asked", far_end.names.text())
        host.press("a", "l")
        link = eventually(lambda: host.clipboard, host.text)
        self.assertRegex(link, r"^https://[a-z2-7]{26}\.srv\.us/\w{6}$")
        self.assertIn(
            "Cloudflare: it gives out no more",
            (lab.folder / "a/arcade.log").read_text(),
        )
        lab.join("b", link).wait_for("bo +not ready")
        self.assertEqual(set(re.findall(r"login (\w+)", service.text())), {"nomatch"})

        host.process.send_signal(signal.SIGKILL)
        host.process.wait()
        again = lab.open("a", ARCADE, "host", "--cup")
        again.wait_for("Enter begin")
        again.press("l")
        self.assertEqual(eventually(lambda: again.clipboard, again.text), link)


def is_running(pid):
    """One that has ended may wait a long time to be reaped, in a container."""
    status = Path(f"/proc/{pid}/status")
    return status.exists() and "zombie" not in status.read_text()
