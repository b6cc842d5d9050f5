"""A friend with only a browser plays as one with a terminal does."""

import re
import subprocess
import unittest

from stage import IN_MATCH, PINK, eventually, stage

# Headless Chromium never hides a tab by itself.
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
KEY = "([type, key, code]) => document.body.dispatchEvent(new KeyboardEvent(type, { key, code, bubbles: true }))"


class Playing(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def test_a_browser_and_a_terminal_end_with_one_result_and_the_replay_is_saved(self):
        host, link = self.stage.host("pong", "--set", "points=2", "--set", "speed=fast")
        guest = self.stage.open(link)
        guest.answer("bo")
        guest.wait_for_seat("bo")
        guest.page.keyboard.down("w")
        result = r" wins? (\d-\d)"
        self.assertEqual(guest.wait_for(result), host.wait_for(result))

        with guest.page.expect_download() as download:
            guest.choose("Menu", "Save the replay")
        self.assertRegex(download.value.suggested_filename, r"^[\d_-]+pong.replay$")
        self.stage.terminal("replay", str(download.value.path())).wait_for(IN_MATCH)
        self.assertEqual(guest.errors, [])

        later = self.stage.open(link.rsplit("/", 1)[0], guest.page.context)
        # A second tab is a second player.
        host.wait_for("is knocking")
        host.press("y")
        later.wait_for("Lobby")
        later.choose("Menu", "Scores", "Yours")
        later.wait_for(r"Pong.* bo\b")

    def test_every_game_draws_and_moves(self):
        classics = ["pong", "maze", "shooter", "invaders", "life"]
        for game in [*classics, "rumble", "cycles", "bombs", "raid"]:
            with self.subTest(game), self.stage.apart() as here:
                host, link = here.host(game)
                guest = here.open(f"{link}?name=bo")
                guest.wait_for("bo")
                host.press("g")
                guest.wait_for_seat("bo")
                pictures = set()

                def has_moved(guest=guest, pictures=pictures):
                    guest.press("d", "Space", "s")
                    pictures.add(tuple(guest.find(PINK) or ()))
                    return len(pictures - {()}) > 1

                eventually(has_moved, guest.text)
                self.assertEqual(guest.errors, [])

    def test_the_keys_in_the_places_of_wasd_steer_and_so_does_the_mouse(self):
        _, guest, _ = self.stage.match()
        guest.page.keyboard.down("s")
        guest.wait_for_piece(PINK, lambda x, y: y > 0.8)
        guest.page.keyboard.up("s")
        for azerty in [["z", "KeyW"], ["q", "KeyA"]]:
            guest.page.evaluate(KEY, ["keydown", *azerty])
        guest.wait_for_piece(PINK, lambda x, y: x < 0.8 and y < 0.2)
        for azerty in [["z", "KeyW"], ["q", "KeyA"]]:
            guest.page.evaluate(KEY, ["keyup", *azerty])
        guest.page.mouse.move(*guest.on_field(0.97, 0.9))
        guest.wait_for_piece(PINK, lambda x, y: y > 0.8)

    def test_a_key_whose_release_goes_unheard_does_not_stick(self):
        _, guest, _ = self.stage.match()
        guest.page.evaluate(KEY, ["keydown", "s", "KeyS"])
        guest.wait_for_piece(PINK, lambda x, y: y > 0.8)
        guest.page.evaluate("dispatchEvent(new Event('blur'))")
        # With both down it would stand still, and after the second it would fall back.
        guest.page.keyboard.down("w")
        guest.wait_for_piece(PINK, lambda x, y: y < 0.2)
        guest.page.keyboard.up("w")
        guest.wait_for(r"ana [2-9]|\(you\) [2-9]")
        self.assertLess(guest.find(PINK)[1], 0.6)

    def test_sound_starts_with_the_first_key_even_on_a_silenced_iphone(self):
        profile = self.stage.profile()
        profile.add_init_script("""{
            const { start } = AudioBufferSourceNode.prototype;
            [window.peak, navigator.audioSession] = [0, { type: "auto" }];
            AudioBufferSourceNode.prototype.start = function (when) {
                peak = Math.max(peak, ...this.buffer.getChannelData(0));
                start.call(this, when);
            };
        }""")
        _, guest, _ = self.stage.match(profile)
        guest.wait_for(r"ana 1|\(you\) 1")
        self.assertEqual(guest.page.evaluate("peak"), 0)
        guest.press("w")
        eventually(lambda: guest.page.evaluate("peak") > 0.02, guest.text)
        self.assertEqual(guest.page.evaluate("navigator.audioSession.type"), "playback")

    def test_a_hidden_tab_is_away_and_comes_back_live(self):
        host, guest, _ = self.stage.match()
        guest.page.evaluate(HIDE, True)
        host.wait_for("Waiting for bo")
        # In one script, so that the key is down before the tab has its connection back.
        guest.page.evaluate(f"({HIDE})(false); ({KEY})(['keydown', 's', 'KeyS'])")
        eventually(lambda: "Waiting for" not in host.text(), host.text)
        guest.wait_for_piece(PINK, lambda x, y: y > 0.8)

    def test_a_hidden_tab_keeps_its_empty_room_and_is_called_when_a_friend_comes(self):
        first = self.stage.lobby()
        first.choose("Create a room", "Pong", "Create the room")
        link = first.wait_for(r"http\S+/\w{6}")
        self.assertIn(link, first.page.url)
        first.page.evaluate(HIDE, True)
        self.stage.open(f"{link}?name=bo").wait_for("away|for ana")
        self.assertEqual(first.page.title(), "Your turn!")

    def test_a_hidden_tab_pauses_against_a_bot_and_keeps_a_place_in_a_queue(self):
        alone = self.stage.lobby()
        alone.choose("Play a bot")
        alone.wait_for_seat("ana")
        alone.page.evaluate(HIDE, True)
        alone.wait_for("Paused")
        screen = self.stage.open(f"{alone.page.url}&watch")
        screen.wait_for("Paused")
        # A big screen is nobody, so it takes a friend for the tab to be missed.
        self.stage.open(alone.page.url.replace("name=ana", "name=dee"))
        screen.wait_for("Waiting for ana|ana lost")
        alone.page.evaluate(HIDE, False)
        screen.wait_for("bot [1-9]|ana [1-9]")

        host, guest, link = self.stage.match()
        queued = self.stage.open(f"{link}?name=cy")
        queued.wait_for(IN_MATCH)
        queued.page.evaluate(HIDE, True)
        guest.press("t")
        guest.answer("hi")
        queued.wait_for("bo: hi")
        self.assertNotIn("lost their connection", host.text())

    def test_chat_in_any_script_arrives_whole_and_stays_text(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(f"{link}?name=<i>小明</i>")
        host.wait_for("<i>小明</i>")
        guest.wait_for("<i>小明</i>")
        guest.choose("Say something")
        keyboard = guest.page.context.new_cdp_session(guest.page)
        for unfinished in ["k", "こ", "こんn", "こんにちは"]:
            place = {"selectionStart": len(unfinished), "selectionEnd": len(unfinished)}
            keyboard.send("Input.imeSetComposition", {"text": unfinished, **place})
        guest.page.keyboard.insert_text("今日は")
        guest.page.keyboard.insert_text(' привет <img src=x onerror="a()"> 🎮')
        guest.press("Enter")
        for screen in [host, guest]:
            screen.wait_for(
                re.escape('</i>: 今日は привет <img src=x onerror="a()"> 🎮')
            )
        self.assertEqual(guest.page.locator("img, bdi *").count(), 0)

        guest.choose("Say something")
        guest.answer("x" * 500)
        guest.wait_for("over the limit")
        self.assertEqual(guest.page.input_value("input:focus"), "x" * 500)
        guest.answer("مرحبا ana!")
        remark = guest.page.get_by_text("مرحبا ana!", exact=True)
        self.assertTrue(remark.evaluate("it => it.matches(':dir(rtl)')"))

    def test_the_link_can_be_copied_pasted_and_used_in_a_terminal(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(f"{link}?name=bo")
        guest.choose("Copy the link")
        guest.wait_for("Link copied")
        guest.choose("Say something")
        guest.press("Control+v", "Enter")
        host.wait_for(f"bo: {link}")
        self.stage.terminal("join", link, "--name", "cy").wait_for("ana")

    def test_a_big_screen_is_nobody_and_its_code_can_be_scanned(self):
        host, link = self.stage.host("pong", "--set", "points=21")
        screen = self.stage.open(f"{link}?watch")
        screen.named("QR code", "img").wait_for()
        picture = self.stage.folder / "screen.png"
        screen.page.screenshot(path=picture)
        read = subprocess.check_output(
            ["zbarimg", "-q", "--nodbus", "--raw", picture], text=True
        )
        self.assertEqual(read.strip(), f"{link}?pad")
        self.assertNotIn("guest", host.wait_for("(?s).*B +- +free.*"))
        self.assertEqual(
            screen.page.evaluate("localStorage['arcade.1:/:token-1']"), None
        )
        self.stage.open(f"{link}?name=bo", screen.page.context).wait_for_seat("bo")
        screen.wait_for(IN_MATCH)
