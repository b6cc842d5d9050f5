"""A friend with only a browser plays as one with a terminal does."""

import subprocess
import time
import unittest

from stage import IN_MATCH, PHONE, Tab, eventually, stage

LONG = ["--set", "points=21"]
CYAN, PINK, WHITE = 0x35DCFF, 0xFF5CD0, 0xEEF1FF
# Headless Chromium never hides a tab by itself.
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
HOLD_S = 'dispatchEvent(new KeyboardEvent("keydown", { key: "s", code: "KeyS" }))'


def paddle_passes(tab, is_far_enough):
    eventually(lambda: (at := tab.find(PINK)) and is_far_enough(at[1]), tab.text)


WOULD_ASK = '!dispatchEvent(new Event("beforeunload", { cancelable: true }))'


class Playing(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def match(self, profile=None):
        host, link = self.stage.host("pong", *LONG)
        guest = self.stage.open(f"{link}?name=bo", profile)
        guest.wait_for(IN_MATCH)
        return host, guest, link

    def test_a_browser_and_a_terminal_end_with_one_result_and_the_replay_is_saved(self):
        host, link = self.stage.host("pong", "--set", "points=2", "--set", "speed=fast")
        guest = self.stage.open(link)
        guest.wait_for("Your name")
        guest.press("b", "o", "Enter")
        guest.wait_for(IN_MATCH)
        guest.page.keyboard.down("w")
        result = r" wins? (\d-\d)"
        self.assertEqual(guest.wait_for(result), host.wait_for(result))

        with guest.page.expect_download() as download:
            guest.press("k")
        self.assertRegex(download.value.suggested_filename, r"^[\d_-]+pong.replay$")
        self.stage.terminal("replay", str(download.value.path())).wait_for(IN_MATCH)
        self.assertEqual(guest.errors, [])

        later = self.stage.open(link.rsplit("/", 1)[0], guest.page.context)
        # A second tab is a second player.
        host.wait_for("is knocking")
        host.press("y")
        later.wait_for("Lobby")
        later.press("s", "ArrowLeft")
        later.wait_for(r"(?s)▸ Yours.*Pong.* bo\b")

    def test_every_game_draws_and_moves(self):
        classics = ["pong", "maze", "shooter", "invaders", "life"]
        for game in [*classics, "rumble", "cycles", "bombs", "raid"]:
            with self.subTest(game), self.stage.profile() as profile:
                host, link = self.stage.host(game)
                guest = self.stage.open(f"{link}?name=bo", profile)
                guest.wait_for("bo")
                host.press("g")
                guest.wait_for("▸B bo")
                pictures = set()

                def has_moved(guest=guest, pictures=pictures):
                    guest.press("d", "Space", "s")
                    pictures.add(tuple(guest.find(PINK) or ()))
                    return len(pictures - {()}) > 1

                eventually(has_moved, guest.text)
                self.assertEqual(guest.errors, [])

    def test_a_key_is_held_until_it_is_let_go_and_the_mouse_and_a_gamepad_steer(self):
        _, guest, _ = self.match()
        guest.page.keyboard.down("s")
        paddle_passes(guest, lambda y: y > 0.8)
        guest.page.keyboard.up("s")
        guest.page.mouse.move(1250, 60)
        paddle_passes(guest, lambda y: y < 0.2)
        gamepad = "[null, { axes: [0, 1], buttons: [{ pressed: false }] }]"
        guest.page.evaluate(f"navigator.getGamepads = () => {gamepad}")
        paddle_passes(guest, lambda y: y > 0.8)

    def test_sound_starts_with_the_first_key(self):
        profile = self.stage.profile()
        profile.add_init_script("""{
            const { start } = AudioBufferSourceNode.prototype;
            window.peak = 0;
            AudioBufferSourceNode.prototype.start = function (when) {
                peak = Math.max(peak, ...this.buffer.getChannelData(0));
                start.call(this, when);
            };
        }""")
        _, guest, _ = self.match(profile)
        guest.wait_for("ana 1|bo 1")
        self.assertEqual(guest.page.evaluate("peak"), 0)
        guest.press("w")
        eventually(lambda: guest.page.evaluate("peak") > 0.02, guest.text)

    def test_a_reload_keeps_the_seat_and_a_second_tab_is_a_second_player(self):
        profile = self.stage.profile()
        host, guest, link = self.match(profile)
        guest.page.reload()
        guest.wait_for(r"▸B bo \d")
        second = self.stage.open(f"{link}?name=cy", profile)
        second.wait_for(IN_MATCH)
        host.wait_for(IN_MATCH + ".*1 watching")
        guest.page.reload()
        guest.wait_for(r"▸B bo \d")
        self.assertNotIn("▸", second.text())

    def test_the_name_the_settings_and_the_player_outlast_the_tab(self):
        host, link = self.stage.host("pong", *LONG)
        profile = self.stage.profile(locale="es-MX")
        guest = self.stage.open(link, profile)
        guest.wait_for("Tu nombre")
        guest.press("b", "o", "Enter")
        guest.wait_for(IN_MATCH)
        guest.press("F2", "ArrowDown", "ArrowRight", "a")
        guest.wait_for("Esc leave")
        guest.page.goto("about:blank")
        host.wait_for("Waiting for bo")
        self.stage.open(link, profile).wait_for(r"(?s)▸B bo \d.*Esc leave")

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

    def test_a_hidden_tab_is_away_and_comes_back_live(self):
        host, guest, _ = self.match()
        guest.page.evaluate(HIDE, True)
        host.wait_for("Waiting for bo")
        # In one script, so that the key is down before the tab has its connection back.
        guest.page.evaluate(f"({HIDE})(false); {HOLD_S}")
        eventually(lambda: "Waiting for" not in host.text(), host.text)
        paddle_passes(guest, lambda y: y > 0.8)

    def test_a_hidden_tab_keeps_its_empty_room_and_is_called_when_a_friend_comes(self):
        _, port = self.stage.serve()
        first = self.stage.open(f"http://127.0.0.1:{port}/?name=ana")
        first.wait_for("Lobby")
        first.press("c", "Enter")
        code = first.wait_for(r"room (\w{6})")
        self.assertIn(code, first.page.url)
        first.page.evaluate(HIDE, True)
        self.stage.open(f"http://127.0.0.1:{port}/{code}?name=bo").wait_for(
            "away|for ana"
        )
        self.assertEqual(first.page.title(), "Your turn!")

    def test_a_hidden_tab_pauses_a_match_against_a_bot_and_keeps_a_place_in_a_queue(
        self,
    ):
        _, port = self.stage.serve()
        alone = self.stage.open(f"http://127.0.0.1:{port}/?name=ana")
        alone.click("B play a bot")
        alone.wait_for("▸A ana")
        alone.page.evaluate(HIDE, True)
        alone.wait_for("Paused")
        screen = self.stage.open(f"{alone.page.url}&watch")
        screen.wait_for("Waiting for ana|ana lost")
        alone.page.evaluate(HIDE, False)
        screen.wait_for("bot [1-9]|ana [1-9]")

        host, guest, link = self.match()
        queued = self.stage.open(f"{link}?name=cy")
        queued.wait_for(IN_MATCH)
        queued.page.evaluate(HIDE, True)
        guest.press("t", "h", "i", "Enter")
        queued.wait_for("bo: hi")
        self.assertNotIn("lost their connection", host.text())

    def test_chat_in_any_script_arrives_whole_and_stays_text(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(f"{link}?name=<i>小明</i>")
        host.wait_for("<i>小明</i>")
        guest.wait_for("<i>小明</i>")
        guest.press("t")
        keyboard = guest.page.context.new_cdp_session(guest.page)
        for unfinished in ["k", "こ", "こんn", "こんにちは"]:
            place = {"selectionStart": len(unfinished), "selectionEnd": len(unfinished)}
            keyboard.send("Input.imeSetComposition", {"text": unfinished, **place})
        guest.page.keyboard.insert_text("今日は")
        guest.page.keyboard.insert_text(" привет <img src=x> 🎮")
        guest.page.keyboard.insert_text("x" * 500)
        guest.wait_for("over the limit")
        guest.press("Enter")
        for screen in [host, guest]:
            screen.wait_for("</i>: 今日は привет <img src=x> 🎮 *\n")
        self.assertEqual(guest.page.locator("img").count(), 0)

    def test_the_link_can_be_copied_by_a_click_pasted_and_used_in_a_terminal(self):
        host, link = self.stage.host("maze")
        guest = self.stage.open(f"{link}?name=bo")
        guest.wait_for("copy link")
        guest.click("L copy link")
        guest.wait_for("Link copied")
        guest.click("T chat")
        guest.press("Control+v", "Enter")
        host.wait_for(f"bo: {link}")
        self.stage.terminal("join", link, "--name", "cy").wait_for("ana")

    def test_a_big_screen_asks_nothing_takes_no_seat_and_its_code_can_be_scanned(self):
        host, link = self.stage.host("pong", *LONG)
        screen = self.stage.open(f"{link}?watch")
        screen.wait_for("watching")
        host.wait_for("B +- +free")
        picture = self.stage.folder / "screen.png"
        screen.page.screenshot(path=picture)
        read = subprocess.check_output(
            ["zbarimg", "-q", "--nodbus", "--raw", picture], text=True
        )
        self.assertEqual(read.strip(), link)
        self.stage.open(f"{link}?name=bo")
        screen.wait_for(IN_MATCH)

    def test_a_thumb_returns_the_ball_on_a_phone_held_either_way(self):
        for width, height in [(844, 390), (390, 844)]:
            with self.subTest(width=width):
                size = {"viewport": {"width": width, "height": height}}
                with self.stage.profile(**PHONE | size) as profile:
                    _, port = self.stage.serve()
                    guest = self.stage.open(f"http://127.0.0.1:{port}/", profile)
                    guest.page.locator("input").fill("bo")
                    guest.tap("join")
                    guest.tap("play a bot")
                    guest.wait_for("▸A bo")
                    self.check_nothing_covers_the_field(guest.page)
                    self.play_until_a_return(guest)
                    guest.tap("chat")
                    guest.page.keyboard.insert_text("¡toma!")
                    guest.tap("send")
                    guest.wait_for("bo: ¡toma!")

    def check_nothing_covers_the_field(self, page):
        field = page.locator("#field").bounding_box()
        for control in ["#pad", "nav"]:
            box = page.locator(control).bounding_box()
            overlaps = [
                min(field[at] + field[side], box[at] + box[side])
                - max(field[at], box[at])
                for at, side in [("x", "width"), ("y", "height")]
            ]
            self.assertLess(min(overlaps), 1, control)

    def play_until_a_return(self, guest):
        """One that a paddle left in the middle would have missed."""
        pad = guest.page.locator("#pad").bounding_box()
        glass = guest.page.context.new_cdp_session(guest.page)

        def touch(kind, lean):
            x = pad["x"] + pad["width"] / 2
            y = pad["y"] + pad["height"] * (1 + 0.8 * lean) / 2
            points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            glass.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )

        touch("touchStart", 0)
        arrival, end = None, time.monotonic() + 90
        while time.monotonic() < end:
            ball, paddle = guest.find(WHITE), guest.find(CYAN)
            if ball and ball[0] < 0.12:
                arrival = ball[1]
            elif not ball or ball[0] > 0.4:
                arrival = None
            elif arrival and abs(arrival - 0.5) > 0.15 and ball[0] > 0.25:
                # With a flick, which must not cost the next tap.
                for lean in [-1, 0, 1]:
                    touch("touchMove", lean)
                return touch("touchEnd", 0)
            gap = ball[1] - paddle[1] if ball and paddle else 0
            touch("touchMove", (gap > 0.04) - (gap < -0.04))
        self.fail("no ball was returned")

    def test_menus_are_tapped_and_the_fire_button_comes_with_games_that_fire(self):
        _, port = self.stage.serve()
        link = f"http://127.0.0.1:{port}/?name=bo"
        guest = self.stage.open(link, self.stage.profile(**PHONE))

        for words in ["Create a room", "Shooter"]:
            guest.page.touchscreen.tap(*guest.end_of(words))
        guest.wait_for("▸ Shooter")
        self.assertFalse(guest.page.locator("#fire").is_visible())
        guest.tap("start")
        guest.tap("start now")
        guest.wait_for(r"bo 0")

        def has_fired():
            guest.page.locator("#fire").tap()
            return guest.find(CYAN, above=0.7)

        eventually(has_fired, guest.text)

        glass = guest.page.context.new_cdp_session(guest.page)
        pad, pause = (
            {"id": finger, "x": box["x"] + 20, "y": box["y"] + box["height"] / 2}
            for finger, place in enumerate(["#pad", "text=/^pause$/"])
            if (box := guest.page.locator(place).bounding_box())
        )
        for kind, points in [
            ("Start", [pad]),
            ("Start", [pad, pause]),
            ("End", [pause]),
        ]:
            touch = {"type": f"touch{kind}", "touchPoints": points}
            glass.send("Input.dispatchTouchEvent", touch)
        guest.wait_for("Paused")

    def test_a_tab_with_a_drawn_board_asks_before_it_closes(self):
        host, link = self.stage.host("life", "--set", "density=0")
        guest = self.stage.open(f"{link}?name=bo")
        host.wait_for("B +bo")
        host.press("g")
        guest.wait_for("Generation")
        eventually(
            lambda: guest.press("Space") or guest.page.evaluate(WOULD_ASK), guest.text
        )
        with guest.page.expect_event("dialog") as asked:
            guest.page.close(run_before_unload=True)
        self.assertEqual(asked.value.type, "beforeunload")
        # A profile cannot be closed reliably while one of its tabs waits for an answer.
        with guest.page.expect_event("close"):
            asked.value.accept()

    def test_typing_replaces_a_suggestion_in_life_s_forms(self):
        host, link = self.stage.host("life")
        guest = self.stage.open(f"{link}?name=bo")
        host.wait_for("B +bo")
        host.press("g")
        guest.wait_for("Generation")
        guest.press("c", "ArrowDown", "ArrowRight", "5", "0")
        self.assertEqual(guest.page.input_value("input"), "50")
