"""The same inputs give the same game on x86-64, ARMv7 and AArch64. The ARM builds run emulated."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import user_command

FOREIGN = ("armhf", "arm64")
KEYS = ("game", "ms", "over", "score", "checksum")


def record_games(arch: str, folder: str) -> dict[str, dict[str, object]]:
    """Returns the summary of each replay that it leaves in the folder."""
    output = subprocess.check_output(user_command("tests/boards/record_games", arch), cwd=folder)
    lines = (line.split(" ", 1) for line in output.decode().splitlines())
    return {name: json.loads(summary) for name, summary in lines}


class Processors(unittest.TestCase):
    folder: str
    recorded: dict[str, dict[str, object]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.recorded = record_games("amd64", cls.folder)

    def test_every_game_was_really_played(self) -> None:
        scored = {summary["game"] for summary in self.recorded.values() if summary["score"]}
        self.assertLessEqual({"stack", "fit", "dodge", "tanks"}, scored)

    def test_stack_was_played_by_every_rule_set(self) -> None:
        for rules in ("classic", "modern", "league", "retro", "master"):
            self.assertTrue(self.recorded[f"stack-marathon-{rules}.replay"]["lines"], rules)

    def test_replays_give_the_same_checksums(self) -> None:
        options = ["--display", "none", "--config", "/dev/null", "--state-dir", ".", "--summary"]
        for arch in ("amd64", *FOREIGN):
            baudcade = user_command("baudcade", arch)
            for name, recorded in self.recorded.items():
                with self.subTest(arch=arch, replay=name):
                    played = json.loads(subprocess.check_output(
                        [*baudcade, "replay", name, *options], cwd=self.folder))
                    self.assertEqual([played[key] for key in KEYS], [recorded[key] for key in KEYS])

    def test_bots_press_the_same_buttons(self) -> None:
        for arch in FOREIGN:
            with self.subTest(arch=arch), tempfile.TemporaryDirectory() as folder:
                self.assertEqual(record_games(arch, folder), self.recorded)
                for name in self.recorded:
                    self.assertEqual(Path(folder, name).read_text(),
                                     Path(self.folder, name).read_text(), name)
