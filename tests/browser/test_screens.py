"""Every screen outside a cup is sound for a screen reader, a finger and a small window."""

import re
import signal
import subprocess
import unittest

from inspection import DESKTOPS, PHONES, inspect, words
from stage import PHONE, stage

WIDE, MARKUP, RIVAL = "W" * 16, '<img src=x>&lt;"', "<b>Mª Ángeles"
REMARK = "</p><script>alert(1)</script> ${x} {y} مرحبا &amp; <b style=color:red>"
GAMES = ["rumble", "cycles", "bombs", "raid", "maze", "shooter", "invaders"]


class Screens(unittest.TestCase):
    maxDiff = None

    def test_by_touch_in_spanish_and_the_dark(self):
        self.tour("es", PHONES, **PHONE, color_scheme="dark")

    def test_with_a_mouse_in_english_and_the_light(self):
        self.tour("en", DESKTOPS, color_scheme="light")

    def tour(self, language, sizes, **device):
        self.stage, self.words = self.enterContext(stage()), words(language)
        self.sizes, self.faults = sizes, []
        self.server, self.port = self.stage.serve("--password", "sesame")
        self.profile = self.stage.profile(locale=language, **device)
        self.tab = self.stage.open(f"http://127.0.0.1:{self.port}/", self.profile)
        self.come_in()
        self.look_round_the_lobby()
        self.play_pong()
        self.play_life()
        self.play_the_others()
        self.plan_teams_and_a_cup()
        self.be_shut_out()
        self.assertEqual(self.faults, [])

    def choose(self, *ids):
        self.tab.choose(*(self.words[id] for id in ids))

    def see(self, name, id=None):
        if id:
            self.tab.wait_for(f"(?i){re.escape(self.words[id])}")
        self.faults += inspect(self.tab, name, self.sizes)

    def visit(self, name, *ids):
        self.choose(*ids)
        self.see(name)
        self.tab.page.go_back()

    def join(self, *args):
        return self.stage.terminal("join", *args, "--password", "sesame")

    def come_in(self):
        self.see("joining", "page-name")
        self.tab.answer(WIDE)
        self.see("password", "ask-password")
        self.tab.answer("sesame")
        self.see("empty-lobby", "lobby-title")

    def look_round_the_lobby(self):
        self.join(f"127.0.0.1:{self.port}", "--game", "maze", "--name", MARKUP)
        self.tab.wait_for(f"{re.escape(self.words['maze'])}.*{re.escape(MARKUP)}")
        self.see("lobby")
        self.visit("room-code", "lobby-code")
        self.visit("code", "hint-code")
        self.choose("page-menu")
        self.see("menu")
        self.visit("help", "hint-help")
        self.choose("page-menu", "hint-settings")
        self.see("settings")
        if self.sizes == DESKTOPS:
            self.visit("keys", "keys-title")
        self.choose("hint-cancel")

    def play_pong(self):
        self.choose("hint-create")
        self.see("setup")
        self.choose("pong")
        for _ in range(4):
            self.tab.choose(f"{self.words['option-points']}: {self.words['page-less']}")
        self.choose("hint-new-room")
        self.see("room", "page-rules")
        link = self.tab.wait_for(r"http\S+")
        self.choose("page-say")
        self.tab.answer(REMARK)
        self.tab.wait_for(re.escape(f"{WIDE}: {REMARK}"))
        self.visit("chat", "page-say")
        self.visit("room-menu", "page-menu", "hint-room")
        screen = self.stage.open(f"{link}?watch", self.profile)
        screen.answer("sesame")
        screen.wait_for(re.escape(WIDE))
        self.faults += inspect(screen, "big-screen", [(1920, 1080)])
        screen.page.close()

        self.rival = self.join(link, "--name", RIVAL)
        self.rival.wait_for("not ready")
        self.visit("muting", "page-menu", "hint-room", "room-muting")
        self.choose("page-menu", "hint-go")
        self.tab.wait_for_seat(WIDE)
        self.choose("page-menu", "hint-pause")
        self.see("paused", "hint-resume")
        self.choose("page-menu")
        self.see("match-menu")
        self.visit("leaving", "hint-leave")
        self.choose("hint-resume")
        self.see("result", "hint-again")
        self.visit("standings", "page-menu", "hint-standings")
        self.choose("page-menu", "hint-replays")
        self.see("replays")
        self.choose("pong")
        self.see("replay")
        self.visit("highlights", "page-menu", "hint-list")
        self.choose("page-menu", "hint-back", "hint-back")
        self.choose("page-menu", "hint-room", "title-scores")
        for tab in ["yours", "latest"]:
            self.choose(f"scores-{tab}")
            self.see(f"scores-{tab}")
        self.choose("people-title")
        self.see("scores-players")
        self.choose("hint-back")

    def start(self, game):
        self.choose("hint-other-game", game, "hint-change-game")
        self.tab.named(self.words[game], "heading").wait_for()
        self.choose("page-menu", "hint-go" if game == "life" else "hint-bots")
        self.tab.wait_for_seat(WIDE)
        self.see(game)

    def end(self):
        self.choose("page-menu", "hint-end", "hint-yes")

    def play_life(self):
        self.start("life")
        for question in [
            "life-new",
            "option-rule",
            "life-turns",
            "life-load",
            "life-save",
        ]:
            self.visit(question, question)
        self.end()

    def play_the_others(self):
        self.rival.wait_for("not ready")
        self.rival.press("Escape")
        self.rival.wait_for("Lobby")
        for game in GAMES:
            self.start(game)
            self.end()

    def plan_teams_and_a_cup(self):
        self.choose("hint-other-game", "bombs")
        for option in ["option-teams", "option-twist"]:
            self.tab.named(self.words[option], "combobox").select_option(index=2)
        self.choose("hint-change-game", "hint-teams")
        self.see("teams", "teams-pick")
        self.tab.page.go_back()
        self.see("room-in-teams")
        self.choose("page-menu", "hint-room", "hint-begin", "page-menu", "hint-break")
        self.see("break")
        self.choose("page-menu", "hint-room", "room-cup-games")
        self.see("cup-games")

    def be_shut_out(self):
        self.server.stop(signal.SIGKILL)
        self.see("outage", "page-outage")
        self.stage.serve("--password", "sesame", port=self.port)
        self.tab.page.locator(".outage").wait_for(state="detached", timeout=30_000)
        ban = self.stage.command("admin", "ban", WIDE)
        subprocess.run(ban, check=True, capture_output=True)
        self.see("banned", "page-stopped")
