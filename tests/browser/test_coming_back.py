"""After a reload, or in a new tab, all is as it was."""

import contextlib
import unittest

from playwright.sync_api import Error
from stage import IN_MATCH, Tab, stage


class ComingBack(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def test_a_reload_keeps_the_seat_and_a_second_tab_is_a_second_player(self):
        host, guest, link = self.stage.match()
        guest.page.reload()
        guest.wait_for_seat("bo")
        second = self.stage.open(f"{link}?name=cy", guest.page.context)
        second.wait_for(IN_MATCH)
        host.wait_for(IN_MATCH + ".*1 watching")
        guest.page.reload()
        guest.wait_for_seat("bo")
        self.assertNotIn("(you)", second.text())

    def test_the_link_leads_back_to_the_seat_of_a_tab_that_was_killed(self):
        host, guest, link = self.stage.match()
        with contextlib.suppress(Error):
            guest.page.goto("chrome://crash")
        host.wait_for("Waiting for bo")
        self.stage.open(f"{link}?name=bo", guest.page.context).wait_for_seat("bo")

    def test_the_name_the_settings_and_the_player_outlast_the_tab(self):
        host, link = self.stage.host("pong", "--set", "points=21")
        profile = self.stage.profile(locale="es-MX")
        guest = self.stage.open(link, profile)
        guest.wait_for("Tu nombre")
        guest.answer("bo")
        guest.wait_for_seat("bo")
        guest.choose("Menú", "Ajustes de la sala", "Ajustes")
        guest.named("Idioma", "combobox").select_option("en")
        guest.choose("Apply")
        guest.page.goto("about:blank")
        host.wait_for("Waiting for bo")
        self.stage.open(link, profile).wait_for(r"B bo \(you\)")

    def test_what_the_first_page_stored_is_still_read(self):
        _, port = self.stage.serve()
        profile, token = self.stage.profile(), "0123456789abcdef" * 2
        profile.add_init_script(f"""
            localStorage["arcade.1:/:config.toml"] = 'version = 1\\nname = "Zoë"';
            localStorage["arcade.1:/:token-1"] = "{token}";
        """)
        guest, sent = Tab(profile.new_page()), []
        guest.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
        guest.page.goto(f"http://127.0.0.1:{port}/")
        guest.wait_for("Lobby")
        self.assertIn("Zoë".encode(), sent[0])
        self.assertIn(token.encode(), sent[0])

    def test_a_spectator_with_no_name_is_one_still(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(link)
        guest.choose("Join", "Menu", "Just watch")
        host.wait_for("B +- +free")
        guest.named("Join in").wait_for()
        guest.page.reload()
        guest.named("Join in").wait_for()
        self.assertRegex(host.text(), "B +- +free")

    def test_a_wrong_password_is_asked_for_again(self):
        _, port = self.stage.serve("--password", "sesame")
        guest = self.stage.open(f"http://127.0.0.1:{port}/?name=bo")
        guest.answer("near")
        guest.wait_for("That was not it")
        guest.page.reload()
        guest.answer("sesame")
        guest.wait_for("Lobby")

    def test_a_result_keeps_its_replay(self):
        _, link = self.stage.host("pong", "--set", "points=1")
        guest = self.stage.open(f"{link}?name=bo")
        result = guest.wait_for(r"\w+ wins? 1-0")
        guest.page.reload()
        guest.wait_for(result)
        guest.choose("Last point")
        guest.named("Position in the replay", "slider").wait_for()
        guest.page.go_back()
        guest.choose("Menu", "Replays", "Pong")
        guest.wait_for(IN_MATCH)
