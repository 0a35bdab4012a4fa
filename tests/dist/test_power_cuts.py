"""
Pulls the plug on the image again and again. The guest loses all that it had not yet written, but
the emulated card keeps all that it had accepted, which a real one may not.
"""

import random
import sys
import time
import unittest

from harness import wait_for
from harness.waiting import BOOT_SECONDS
from pi_card import BOOT, COPIES, STATE, Card, GenericBoard, games, parse_games

CUTS = 12
SEED = 8
# A slow card stretches each save, so that a cut can fall between any two of its writes.
SLOW_CARD = ",throttling.iops-write=25"
SLOWEST_CARD = ",throttling.iops-write=2"
# Each card with the longest wait after a save begins. The cut then falls in the history's flush,
# in the replay's, or in the copying to SCORES.
KINDS_OF_CUT = [(SLOWEST_CARD, 0.5), (SLOW_CARD, 0.8), (SLOW_CARD, 6.0)]
EARLY_BOOT_SECONDS = 8.0


def play_until_saving(board: GenericBoard) -> None:
    """Drops pieces until the well is full and the game starts to save its score."""
    def history_size() -> str:
        return board.try_run(f"stat -c %s {STATE}/history")[1]

    def is_saving() -> bool:
        # In bursts, since a whole save would fit into one of wait_for's pauses.
        for _ in range(100):
            board.tap("spc", pause=0)
            if history_size() != before:
                return True
        return False

    board.await_keyboard()
    before = history_size()
    wait_for(is_saving, "a save")


class PowerCuts(unittest.TestCase):
    def setUp(self) -> None:
        self.card = self.enterContext(Card())
        self.card.start_in_stack()
        self.known: list[dict[str, str]] = []

    def check_game_and_scores(self, board: GenericBoard) -> None:
        board.await_text("Pause", BOOT_SECONDS)
        stored = games(board)
        self.assertEqual(stored[:len(self.known)], self.known, "games were lost")
        self.assertNotRegex(board.run("dmesg"), "is damaged[.:]|set aside|EXT4-fs error")
        # A replay may be missing, but never partial.
        for game in stored[len(self.known):]:
            if game["replay"]:
                summary = board.run(f"baudcade replay {game['replay']}"
                                    " --display none --summary --state-dir /run/spare")
                self.assertIn(f'"score":{game["score"]},', summary)
        self.known = stored

    def test_the_game_its_earlier_scores_and_their_copies_outlast_the_cuts(self) -> None:
        chance = random.Random(SEED)
        boot = self.card.partition(BOOT)
        for cut in range(CUTS):
            if cut % 4 == 3:
                with GenericBoard("power-cuts", self.card, drive=SLOW_CARD) as board:
                    time.sleep(chance.uniform(0, EARLY_BOOT_SECONDS))
                    board.cut_power()
            drive, seconds = KINDS_OF_CUT[cut % len(KINDS_OF_CUT)]
            with GenericBoard("power-cuts", self.card, drive=drive) as board:
                self.check_game_and_scores(board)
                play_until_saving(board)
                time.sleep(chance.uniform(0, seconds))
                board.cut_power()

        with GenericBoard("power-cuts", self.card) as board:
            self.check_game_and_scores(board)
            history = board.read(f"{STATE}/history")
            board.run("reboot")
            board.qemu.wait(BOOT_SECONDS)
        print(f"{len(self.known)} of {CUTS} saves got through", file=sys.stderr)
        self.assertTrue(0 < len(self.known) < CUTS, "no cut fell inside a save, or none after one")
        self.assertEqual(self.card.read("saves/history", COPIES), history)
        copied = parse_games(self.card.read("scores.csv", COPIES).decode("utf-8-sig"))
        self.assertEqual(len(copied), len(self.known))
        self.assertTrue(self.card.partition(BOOT) == boot, "the boot partition was written")
