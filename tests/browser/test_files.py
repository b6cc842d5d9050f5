"""Files come from a picker, and go to the downloads."""

import re
import unittest

from stage import eventually, stage

GLIDER = "x = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n"
WOULD_ASK = '!dispatchEvent(new Event("beforeunload", { cancelable: true }))'
GREEN = 0x00C800


class Files(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def pick(self, tab, button, name, content):
        with tab.page.expect_file_chooser() as picker:
            tab.choose(button)
        picker.value.set_files({"name": name, "mimeType": "", "buffer": content})

    def empty_board(self):
        host, link = self.stage.host("life", "--set", "density=0")
        guest = self.stage.open(f"{link}?name=bo")
        host.wait_for("B +bo")
        host.press("g")
        guest.wait_for("Population 0")
        guest.page.locator(".countdown").wait_for(state="detached")
        return guest

    def test_life_loads_a_pattern_however_it_was_saved_and_saves_it(self):
        guest = self.empty_board()
        for encoding in ["utf-8", "utf-8-sig", "utf-16"]:
            guest.choose("Empty board", "OK")
            guest.wait_for("Population 0")
            guest.choose("Load")
            self.pick(guest, "File", "mi nave.rle", GLIDER.encode(encoding))
            guest.wait_for("mi nave.rle")
            guest.choose("OK")
            guest.wait_for("Population 5")
        with guest.page.expect_download() as download:
            guest.choose("Save", "OK")
        self.assertIn("3o", download.value.path().read_text())

        guest.choose("Load")
        self.pick(guest, "File", "notes.txt", b"Dear diary")
        guest.wait_for("notes.txt")
        guest.choose("OK")
        guest.page.get_by_text(re.compile("line 1", re.IGNORECASE)).first.wait_for()
        guest.wait_for("Population 5")

    def test_a_tab_with_a_drawn_board_asks_before_it_closes(self):
        guest = self.empty_board()
        eventually(
            lambda: guest.press("Space") or guest.page.evaluate(WOULD_ASK), guest.text
        )
        with guest.page.expect_event("dialog") as asked:
            guest.page.close(run_before_unload=True)
        self.assertEqual(asked.value.type, "beforeunload")
        # A profile cannot be closed reliably while one of its tabs waits for an answer.
        with guest.page.expect_event("close"):
            asked.value.accept()

    def test_a_picture_becomes_the_paddles_and_outlasts_a_reload(self):
        easel = self.stage.open(f"data:text/html,<body bgcolor={GREEN:06x}>")
        _, guest, _ = self.stage.match()
        guest.choose("Menu", "Settings")
        self.pick(guest, "Paddles", "<b>image.jpg", b"Dear diary")
        guest.wait_for("<b>image.jpg is not a picture")
        self.pick(guest, "Paddles", "<b>image.jpg", easel.page.screenshot())
        guest.named("Paddles", "combobox").get_by_text("2 <b>image").wait_for(
            state="attached"
        )
        guest.choose("Apply")
        eventually(lambda: guest.find(GREEN), guest.text)
        guest.page.reload()
        eventually(lambda: guest.find(GREEN), guest.text)
