"""Each way to a server works, and each way of failing is explained."""

import re
import shutil
import signal
import socket
import subprocess
import unittest
from pathlib import Path

from stage import PHONE, eventually, stage

DOCS = Path(__file__).parent / "../../docs"
RELEASED = Path(__file__).parent / "../released/1e6306c"
NGINX = """daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {certificate}; ssl_certificate_key {certificate};
        {location}
    }}
}}"""


def free_port():
    """For nginx, which cannot be asked for port 0."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class GettingIn(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def visit(self, port, path="", profile=None, host="127.0.0.1"):
        return self.stage.open(f"http://{host}:{port}/{path}?name=bo", profile)

    def test_behind_nginx_with_https_under_a_sub_path_as_the_manual_has_it(self):
        outer = free_port()
        public = f"https://games.test:{outer}/arcade"
        _, port = self.stage.serve(
            "--public-url", public, "--trusted-proxy", "127.0.0.1"
        )
        manual = (DOCS / "reference/server.md").read_text()
        location = re.search(r"(?s)```nginx\n(.*?)```", manual)[1].replace(
            "7878", str(port)
        )
        folder = self.stage.folder
        config = NGINX.format(
            port=outer, certificate=folder / "home/tls.pem", location=location
        )
        (folder / "nginx.conf").write_text(config)
        self.stage.start(
            ["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
        )

        def is_listening():
            with socket.socket() as caller:
                return caller.connect_ex(("127.0.0.1", outer)) == 0

        eventually(is_listening, lambda: "nginx")
        profile = self.stage.profile(ignore_https_errors=True)
        first = self.stage.open(f"{public}?name=ana", profile)
        first.wait_for("Lobby")
        first.choose("Create a room", "Create the room")
        link = first.wait_for(rf"{public}/\w{{6}}")
        second = self.stage.open(f"{link}?name=bo", profile)
        second.wait_for("A +ana.*B +bo")
        self.assertEqual(first.errors + second.errors, [])

    def test_through_a_port_that_a_relay_lends(self):
        flags = ["--bind", "127.0.0.1:0", "--public", "127.0.0.1"]
        relay = self.stage.start(self.stage.command("relay", *flags))
        host, link = self.stage.host(
            "pong", "--relay", relay.wait_for(r"relay at (\S+)\n")
        )
        guest = self.stage.open(f"{link}?name=bo")
        guest.wait_for_seat("bo")
        relay.stop(signal.SIGKILL)
        guest.wait_for("Reconnecting")
        host.wait_for("Waiting for bo")

    def test_a_name_that_could_be_a_stranger_s_is_refused_with_the_flag(self):
        self.visit(self.stage.serve()[1], host="rebound.test").wait_for("--public-url")

    def test_plain_http_warns_before_the_password_and_a_ban_holds(self):
        guest = self.visit(self.stage.serve("--password", "sésame")[1])
        guest.wait_for("not encrypted.*has a password")
        for password, answer in [("near", "That was not it"), ("sésame", "Lobby")]:
            guest.answer(password)
            self.assertNotIn(password, guest.wait_for(f".*{answer}.*"))
        guest.page.reload()
        guest.wait_for("Lobby")
        subprocess.run(
            self.stage.command("admin", "ban", "bo"), check=True, capture_output=True
        )
        guest.wait_for("banned you")

    def test_joining_says_who_invites_and_takes_a_name_before_the_module_has_come(self):
        host, link = self.stage.host("maze")
        profile, held = self.stage.profile(**PHONE), []
        profile.route("**/*.wasm", lambda route: held.append(route))
        guest = self.stage.open(link, profile)
        guest.named("ana invites you to play Maze dodger", "heading").wait_for()
        guest.named("Your name", "textbox").fill("x" * 17)
        guest.choose("Join")
        guest.named("Loading the games", "progressbar").wait_for()
        held[0].continue_()
        guest.wait_for("1 to 16 letters")
        guest.answer("bo")
        host.wait_for("B +bo")

    def test_no_request_goes_elsewhere_or_carries_the_code(self):
        _, link = self.stage.host("maze")
        profile, requests = self.stage.profile(), []
        profile.on("request", requests.append)
        guest = self.stage.open(f"{link}?name=bo", profile)
        guest.wait_for("ana")
        self.assertGreater(len(requests), 10)
        for request in requests:
            self.assertTrue(request.url.startswith(link[:-6]), request.url)
            self.assertFalse(request.all_headers().get("referer"), request.url)
        self.assertEqual(guest.errors, [])

    def test_a_wrong_code_is_named_with_a_way_to_the_lobby(self):
        _, port = self.stage.serve()
        self.visit(port, "K7QM2X").wait_for("Lobby.*no room K7QM2X")
        guest = self.visit(port, "K7Q")
        guest.wait_for("cut short")
        guest.page.get_by_role("link", name="See all rooms").click()
        guest.wait_for("Your name|Lobby")

    def test_a_link_that_a_chat_program_has_added_to_opens_the_room(self):
        _, link = self.stage.host("maze", "--set", "seats=6")
        start, code = link[:-6], link[-6:]
        for end in [f"{code}%20?name=bo", f"{code}&name=cy", f"/{code}?name=dee"]:
            self.stage.open(start + end).wait_for(f"room {code}")

    def test_a_host_s_page_without_the_code_knocks(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(f"{link[:-6]}?name=bo")
        self.assertNotIn("ana", guest.wait_for(".*You have knocked.*"))
        host.wait_for("bo .* is knocking")
        host.press("y")
        guest.wait_for(link[-6:])

    def test_another_server_at_the_address_gets_neither_token_nor_password(self):
        server, port = self.stage.serve("--password", "sesame")
        guest, sent = self.visit(port), []
        guest.wait_for("has a password")
        guest.answer("sesame")
        guest.wait_for("Lobby")
        token = guest.page.evaluate("localStorage['arcade.1:/:token-1']")
        guest.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
        server.stop(signal.SIGKILL)
        (self.stage.folder / "home/tls.pem").unlink()
        self.stage.serve(port=port)
        guest.wait_for("Another server has taken this address")
        self.assertEqual(sent, [])
        guest.page.reload()
        guest.wait_for("Lobby.*another server than last time")
        self.assertTrue(sent)
        for secret in [token, "sesame"]:
            self.assertNotIn(secret.encode(), b"".join(sent))

    def test_what_the_second_release_stored_is_the_same_player_with_their_matches(self):
        shutil.copytree(RELEASED / "home", self.stage.folder / "home")
        server, port = self.stage.serve()
        profile, stored = self.stage.profile(), (RELEASED / "browser.json").read_text()
        profile.add_init_script(
            f"if (!localStorage.length) Object.assign(localStorage, {stored})"
        )
        guest = self.stage.open(f"http://127.0.0.1:{port}/", profile)
        # Anyone else would be cy-2, since that name has a record.
        guest.wait_for(r"Online \(1\): cy ")
        guest.choose("Menu", "Scores", "Yours")
        guest.wait_for("Bombs, Cycles, Bombs.*Raid +ana 0, bo 0, cy 0")
        self.assertEqual(guest.text().count("Bombs, Cycles, Bombs"), 1)

        # On a server that has never seen them, what is shown can only be the browser's own copy.
        server.stop(signal.SIGTERM)
        shutil.rmtree(self.stage.folder / "home")
        _, port = self.stage.serve()
        guest = self.stage.open(f"http://127.0.0.1:{port}/?name=cy", profile)
        guest.choose("Menu", "Scores")
        guest.wait_for("Bombs, Cycles, Bombs.*127.0.0.1:37377.*Raid +ana 0, bo 0, cy 0")

    def test_a_full_server_says_so_before_and_after_the_page_has_loaded(self):
        _, port = self.stage.serve("--max-connections", "16")
        early = self.stage.open(f"http://127.0.0.1:{port}/")
        early.page.wait_for_load_state("networkidle")
        late = self.stage.open("about:blank")
        for _ in range(16):
            self.enterContext(socket.create_connection(("127.0.0.1", port)))
        early.answer("bo")
        late.page.goto(f"http://127.0.0.1:{port}/")
        early.wait_for("server is full")
        late.wait_for("The arcade is full.*server is full")
        self.assertEqual(late.faults(), [])

    def test_a_low_limit_on_connections_lets_the_whole_page_in(self):
        self.visit(self.stage.serve("--max-per-address", "2")[1]).wait_for("Lobby")

    def test_a_lost_connection_is_mended_and_a_newer_server_is_noticed(self):
        server, port = self.stage.serve()
        guest = self.visit(port)
        guest.wait_for("Lobby")
        server.stop(signal.SIGKILL)
        guest.wait_for("Reconnecting.*goes back in by itself")
        self.assertTrue(guest.named("Create a room").is_disabled())
        server, _ = self.stage.serve(port=port)
        guest.wait_for(r"Lobby +\d+ ms")

        # Loading again should bring the newer page. Here it does not, so that is said.
        guest.page.route("**/_page/check", lambda route: route.fulfill(body="0123abcd"))
        with guest.page.expect_event("load"):
            server.stop(signal.SIGKILL)
            server, _ = self.stage.serve(port=port)
        guest.wait_for("Lobby")
        server.stop(signal.SIGKILL)
        guest.wait_for("older than the server")

    def test_a_server_that_was_stopped_is_waited_for(self):
        server, port = self.stage.serve()
        guest = self.visit(port)
        guest.wait_for("Lobby")
        server.stop(signal.SIGTERM)
        guest.wait_for("goes back in by itself")
        self.stage.serve(port=port)
        guest.wait_for(r"Lobby +\d+ ms")

    def test_a_server_that_hangs_is_noticed_and_waited_for(self):
        server, port = self.stage.serve()
        guest = self.visit(port)
        guest.wait_for("Lobby")
        self.addCleanup(server.process.send_signal, signal.SIGCONT)
        server.process.send_signal(signal.SIGSTOP)
        guest.wait_for("goes back in by itself")
        server.process.send_signal(signal.SIGCONT)
        guest.wait_for(r"Lobby +\d+ ms")

    def test_a_page_that_loads_but_cannot_connect_names_private_relay(self):
        profile = self.stage.profile()
        profile.route_web_socket("**/ws*", lambda socket: socket.close())
        self.visit(self.stage.serve()[1], profile=profile).wait_for("Private Relay")

    def test_a_browser_that_cannot_run_or_fetch_the_module_is_told(self):
        _, port = self.stage.serve()
        old, cut_off = self.stage.profile(), self.stage.profile()
        old.add_init_script("delete globalThis.WebAssembly")
        cut_off.route("**/*.wasm", lambda route: route.abort())
        self.visit(port, profile=old).wait_for("needs JavaScript and WebAssembly")
        self.visit(port, profile=cut_off).wait_for("could not be downloaded")
        cut_off.route("**/game.js", lambda route: route.abort())
        self.visit(port, profile=cut_off).wait_for("could not be downloaded")
        scriptless = self.stage.profile(java_script_enabled=False)
        self.visit(port, profile=scriptless).wait_for("needs JavaScript")

    def test_a_crash_is_shown_and_the_way_back_leads_to_the_seat(self):
        host, link = self.stage.host("pong", "--set", "points=21")
        guest = self.stage.open(f"{link}?name=bo")
        guest.wait_for_seat("bo")
        guest.page.evaluate("""() => {
            CanvasRenderingContext2D.prototype.fillRect = () => {
                throw new WebAssembly.RuntimeError("unreachable");
            };
        }""")
        guest.wait_for("has crashed")
        host.wait_for("Waiting for bo")
        guest.choose("Go back in")
        guest.wait_for_seat("bo")
