"""What an owner puts on the Pi image's card, and takes off it, from Windows or macOS."""

import os
import unittest
from pathlib import Path

from harness import ROOT
from harness.waiting import BOOT_SECONDS
from pi_card import (BOOT, COPIES, STATE, Card, GenericBoard, await_copy, games, lose_a_game,
                     parse_games)
from products import DIST, await_title, switch_off

RELEASED_SAVES = ROOT / "tests/console/released/1"
RELEASED_GAMES = len((RELEASED_SAVES / "scores").read_text().splitlines()) - 2
WALL = "#" * 20
MAZE = "\r\n".join([WALL, "#1................2#", *["#..................#"] * 12, WALL, ""])
MAPPING = "03000000341200007856000011010000,Ada's pad,a:b0,dpup:h0.1,platform:Linux,\r\n"


class OwnerFiles(unittest.TestCase):
    def setUp(self) -> None:
        self.card = self.enterContext(Card())

    def test_mazes_mappings_and_options_reach_the_game(self) -> None:
        self.card.put("mazes/Open field.txt", MAZE.encode("utf-8-sig"))
        for litter in "._Open field.txt", ".DS_Store", "desktop.ini":
            self.card.put(f"mazes/{litter}", b"\0")
        self.card.put("gamecontrollerdb.txt", MAPPING.encode())
        self.card.edit("options.txt", ("# --display fbdev", "--display fbdev --play 'stack:dig'"))
        with GenericBoard("files-on", self.card) as board:
            board.await_text("dig", BOOT_SECONDS)
            self.assertIn("first frame on /dev/fb0", board.run("dmesg"))
            as_game = f"su -s /bin/sh baudcade -c 'cd {STATE} && %s'"
            self.assertEqual(board.run(as_game % "ls -A mazes"), "Open field.txt")
            self.assertIn(WALL, board.run(as_game % "cat mazes/*"))
            self.assertEqual(board.run(as_game % "cat gamecontrollerdb.txt"), MAPPING.strip())

    def test_mistakes_are_named_in_the_log_and_the_game_starts(self) -> None:
        self.card.edit("options.txt", ("# --display fbdev", "--dispaly fbdev"))
        self.card.edit("settings.txt", ("start = title", "start = tittle"))
        self.card.edit("wifi.txt", ("name =", "name = Den"), ("password =", "password = short"))
        with GenericBoard("files-mistakes", self.card) as board:
            await_title(board)
            await_copy(board, "log.txt", "first frame")
            switch_off(board)
        log = self.card.read("log.txt", COPIES).decode()
        for words in "options.txt is left out", "--dispaly", "tittle", "8 to 63 characters":
            self.assertIn(words, log)

    def test_scores_and_replays_come_off_after_the_plug_is_pulled_and_go_to_another_card(
            self) -> None:
        other = self.enterContext(Card())
        played = []
        for card in self.card, other:
            card.start_in_stack()
            boot = card.partition(BOOT)
            with GenericBoard("files-off", card) as board:
                game = lose_a_game(board)
                played.append(game)
                replay = game["replay"].replace(STATE, "saves")
                await_copy(board, replay)
                await_copy(board, "scores.csv", replay)
                stored = board.read(game["replay"])
                board.cut_power()
            self.assertEqual(parse_games(card.read("scores.csv", COPIES).decode("utf-8-sig")),
                             [game | {"replay": replay}])
            self.assertEqual(card.read(replay, COPIES), stored)
            self.assertTrue(card.partition(BOOT) == boot, "the boot partition was written")

        other.put_saves_of(self.card)
        for _ in range(2):
            with GenericBoard("files-moved", other) as board:
                board.await_text("Pause", BOOT_SECONDS)
                self.assertCountEqual(games(board), played)
                board.run(f"test -s {played[0]['replay']} && sync")

    def check_released_scores(self) -> None:
        with GenericBoard("files-released", self.card) as board:
            await_title(board)
            stored = games(board)
            self.assertEqual(len(stored), RELEASED_GAMES)
            for path in (RELEASED_SAVES / "replays").iterdir():
                replay = f"{STATE}/replays/{path.name}"
                self.assertIn(replay, [game["replay"] for game in stored])
                self.assertEqual(board.read(replay), path.read_bytes())

    def test_the_first_releases_saves_are_taken_in_after_a_copy_that_was_cut_short(self) -> None:
        self.card.mtools("mmd", "::saves", "::saves/replays")
        for path in RELEASED_SAVES / "scores", *(RELEASED_SAVES / "replays").iterdir():
            self.card.put(f"saves/{path.relative_to(RELEASED_SAVES)}", path.read_bytes()[:20])
        with GenericBoard("files-cut-short", self.card) as board:
            await_title(board)
        self.card.mtools("mcopy", "-s", "-o", *map(str, RELEASED_SAVES.iterdir()), "::saves")
        self.check_released_scores()

    @unittest.skipUnless("FIRST_IMAGE" in os.environ, "FIRST_IMAGE does not name the first image")
    def test_a_card_of_the_first_image_gives_up_its_scores(self) -> None:
        old = self.enterContext(Card(Path(os.environ["FIRST_IMAGE"])))
        with GenericBoard("files-old", old) as board:
            board.run(f"mkdir -p {STATE}/replays")
            for path in RELEASED_SAVES / "scores", *(RELEASED_SAVES / "replays").iterdir():
                board.write(f"{STATE}/{path.relative_to(RELEASED_SAVES)}", path.read_bytes())
            board.run("sync")
        old.put("carry-over.img", (DIST / "carry-over.img").read_bytes())
        old.put("config.txt",
                old.read("config.txt").replace(b"initrd.img", b"initrd.img,carry-over.img"))
        with GenericBoard("files-carry-over", old) as board:
            board.await_success("pidof baudcade")
            self.assertIn(b"You may pull the plug", (board.folder / "console.log").read_bytes())
        self.card.put_saves_of(old, BOOT)
        self.check_released_scores()
