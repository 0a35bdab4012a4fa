#!/usr/bin/env python3
"""Fit, Dodge and Tanks, played with key events on an emulated ARMv7 board."""

import json
import unittest
from typing import Any

from harness import Armv7, wait_for

REPLAY = "/tmp/game.replay"


class Games(unittest.TestCase):
    board: Armv7

    @classmethod
    def setUpClass(cls) -> None:
        cls.board = cls.enterClassContext(Armv7("games"))

    def play(self, mode: str) -> None:
        """Starts a game, and waits for the end of its countdown."""
        self.board.start(f"--play {mode} --seed 1 --link off --record {REPLAY}")
        self.addCleanup(self.board.run, "! pidof baudcade || kill $(cat /tmp/pid)")
        self.board.await_play()

    def stop(self, name: str) -> dict[str, Any]:
        """Returns the summary, having checked that the recording gives the same."""
        self.board.screenshot(name)
        played = self.board.stop()
        replayed = json.loads(self.board.run(
            f"baudcade replay {REPLAY} --display none --summary --state-dir /tmp/state"
            " 2>/dev/null"))
        self.assertEqual(replayed["checksum"], played["checksum"])
        return played

    def test_fit_places_a_tray_of_shapes(self) -> None:
        self.play("fit:solo")
        self.board.await_text("Fill rows and columns")
        for moves in (["left"] * 4 + ["up"] * 4, ["right"] * 4, ["down"] * 4):
            self.board.tap(*moves, "spc")
        self.assertEqual(self.stop("fit")["shapes"], 3)

    def test_dodge_changes_lane_and_ends_at_an_obstacle(self) -> None:
        self.play("dodge:solo --rules classic")
        self.board.tap("right")
        wait_for(lambda: "Pause" not in self.board.screen_text(), "the crash")
        summary = self.stop("dodge")
        self.assertEqual((summary["lane"], summary["over"]), (2, True))

    def test_dodge_steers_and_loses_three_lives_under_arcade_rules(self) -> None:
        self.play("dodge:solo --set dodge.speed=fast")
        self.board.tap("right", "spc")
        self.board.await_text("Number 1 of the best 10")
        summary = self.stop("dodge-arcade")
        self.assertEqual((summary["lane"], summary["lives"], summary["over"]), (3, 0, True))

    def test_tanks_lets_two_players_on_one_keyboard_drive_and_fire(self) -> None:
        self.play("tanks:local")
        score = (2, 2, 78, 26)
        zero = self.board.screenshot().canvas().crop(*score)

        def cyan_has_scored() -> bool:
            self.board.tap("spc", "ret")
            return self.board.screenshot().canvas().crop(*score) != zero

        # Pink shoots its way up the east wall, into the row that cyan is firing along.
        self.board.press("up")
        wait_for(cyan_has_scored, "a hit")
        self.board.release("up")
        summary = self.stop("tanks")
        self.assertGreaterEqual(summary["score"], 100)
        self.assertEqual(summary["opponent_score"], 0)


if __name__ == "__main__":
    unittest.main()
