"""
Pulls the plug on the image again and again. The guest loses all that it had not yet written, but
the emulated card keeps all that it had accepted, which a real one may not.
"""

import random
import sys
import time
import unittest
from dataclasses import dataclass

from harness import wait_for
from harness.waiting import BOOT_SECONDS
from pi_card import Card, GenericBoard

CUTS = 20
SEED = 8
# A slow card stretches each save, so that a cut can fall between any two of its writes.
SLOW_CARD = ",throttling.iops-write=25"
SAVE_SECONDS = 0.8
EARLY_BOOT_SECONDS = 8.0
STATE = "/var/lib/baudcade"
BEST_KEPT = 10
RECENT_KEPT = 20


@dataclass(frozen=True)
class Score:
    serial: int
    points: int
    replay: str


def read_scores(board: GenericBoard) -> set[Score]:
    lines = board.run(f"[ ! -e {STATE}/scores ] || cat {STATE}/scores").splitlines()[1:-1]
    return {
        Score(int(serial), int(points), f"{table}-{serial}-{int(crc) & 0xffff:04x}.replay")
        for table, serial, _, _, points, _, crc, *_ in map(str.split, lines)
    }


def worth_keeping(scores: set[Score]) -> set[Score]:
    best = sorted(scores, key=lambda score: (-score.points, score.serial))[:BEST_KEPT]
    return {*best, *sorted(scores, key=lambda score: -score.serial)[:RECENT_KEPT]}


def writes(board: GenericBoard) -> int:
    return sum(disk["stats"]["wr_operations"] for disk in board.qmp("query-blockstats"))


def play_until_saving(board: GenericBoard) -> None:
    """Drops pieces until the well is full and the game starts to save its score."""
    def is_saving() -> bool:
        # In bursts, since a whole save would fit into one of wait_for's pauses.
        for turn in range(200):
            if turn % 6 == 0:
                board.tap("spc", pause=0)
            time.sleep(0.02)
            if writes(board) > before:
                return True
        return False

    board.await_keyboard()
    board.run("sync")
    before = writes(board)
    wait_for(is_saving, "a save")


class PowerCuts(unittest.TestCase):
    def setUp(self) -> None:
        self.card = self.enterContext(Card())
        self.card.edit("settings.txt", ("start = title", "start = stack:marathon"))
        self.known: set[Score] = set()
        self.whole_replays = 0

    def check_game_and_scores(self, board: GenericBoard) -> None:
        board.await_text("Pause", BOOT_SECONDS)
        scores = read_scores(board)
        self.assertEqual(worth_keeping(self.known | scores) - scores, set(), "scores were lost")
        self.assertNotRegex(board.run("dmesg"), "damaged|set aside|EXT4-fs error")
        # A replay is saved after its score, so it may be missing, but never partial.
        replays = board.try_run(f"ls {STATE}/replays")[1].split()
        for score in scores - self.known:
            if score.replay in replays:
                summary = board.run(f"baudcade replay {STATE}/replays/{score.replay}"
                                    " --display none --summary --state-dir /run/spare")
                self.assertIn(f'"score":{score.points},', summary)
                self.whole_replays += 1
        self.known = scores
        print(f"{len(scores)} scores", end=", ", file=sys.stderr, flush=True)

    def test_the_game_and_its_earlier_scores_outlast_twenty_cuts(self) -> None:
        chance = random.Random(SEED)
        saves_kept = saves_cut = 0
        for cut in range(CUTS + 1):
            if cut % 4 == 3:
                with GenericBoard("power-cuts", self.card, drive=SLOW_CARD) as board:
                    time.sleep(chance.uniform(0, EARLY_BOOT_SECONDS))
                    board.cut_power()
            with GenericBoard("power-cuts", self.card, drive=SLOW_CARD) as board:
                earlier = self.known
                self.check_game_and_scores(board)
                if cut > 0:
                    saves_kept += self.known != earlier
                    saves_cut += self.known == earlier
                if cut < CUTS:
                    play_until_saving(board)
                    time.sleep(chance.uniform(0, SAVE_SECONDS))
                    board.cut_power()
        print(f"{saves_cut} saves were cut short and {saves_kept} got through,"
              f" {self.whole_replays} with their replay", file=sys.stderr)
        self.assertGreater(saves_cut, 0, "no cut fell inside a save")
        self.assertGreater(saves_kept, 0, "there never was a score to lose")
