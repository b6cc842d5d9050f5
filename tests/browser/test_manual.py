"""The manual's commands that need Python, curl, OpenSSL or ssh. `cargo test` runs the others."""

import json
import re
import subprocess
import sys
import unittest
from pathlib import Path

from stage import stage

ROOT = Path(__file__).parent / "../.."


def lines(page, program):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs" / page).read_text())
    return re.findall(rf"(?m)^{program} .*?(?= +#|$)", "\n".join(blocks))


class Manual(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(stage())

    def test_the_example_bot_is_played_against_as_its_guide_says(self):
        address = f"localhost:{self.stage.serve()[1]}"
        [bot], [_, join] = lines("bots.md", "python3"), lines("bots.md", "arcade")
        _, script, url = bot.replace("localhost:7878", address).split()
        self.stage.start([sys.executable, ROOT / script, url]).wait_for("in room")
        _, *args = join.replace("localhost", address).split()
        self.stage.terminal(*args, "--name", "ana").wait_for(r"python \d+ .* ana \d+")

    def test_curl_trusts_the_copy_of_the_certificate(self):
        port, home = str(self.stage.serve()[1]), self.stage.folder / "home"
        page = "reference/access.md"
        [copy], fetches = lines(page, "openssl"), lines(page, "curl")
        self.assertEqual(len(fetches), 2)
        for fetch in fetches:
            script = f"{copy} && {fetch}".replace("7878", port)
            printed = subprocess.check_output(
                ["sh", "-c", script.replace("HOST", "127.0.0.1")],
                env={"ARCADE_HOME": home},
                cwd=home,
                stderr=subprocess.DEVNULL,
            )
            self.assertEqual(json.loads(printed), [])

    def test_ssh_leads_to_the_room_or_to_a_knock(self):
        host, link = self.stage.host("maze", "--ssh", "127.0.0.1:0")
        host.press("u")
        port, code = host.wait_for(r"ssh -t -p (\d+)"), link.rsplit("/", 1)[1]
        own = f"-F none -o PubkeyAuthentication=no -o StrictHostKeyChecking=no -o UserKnownHostsFile={self.stage.new_file()}"
        words = {"ssh": f"ssh {own}", "2222": port, "HOST": "127.0.0.1", "K7QM2X": code}
        to_room, to_lobby = (
            re.sub("|".join(words), lambda it: words[it[0]], line).split()
            for line in lines("reference/ssh.md", "ssh")
        )
        self.stage.screen(to_room).wait_for(f"room {code}")
        self.stage.screen(to_lobby).wait_for("(?i)knock")
