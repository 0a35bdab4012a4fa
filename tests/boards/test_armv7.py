"""A 32-bit ARM board with no systemd and no udev draws, and takes keys."""

import re
import unittest

from harness import Armv7, wait_for


class Armv7Board(unittest.TestCase):
    board: Armv7

    @classmethod
    def setUpClass(cls) -> None:
        cls.board = cls.enterClassContext(Armv7("armv7"))

    def play_on(self, display: str) -> None:
        board = self.board
        board.start(f"--display {display} --seed 1")
        board.await_text("Replays")
        board.await_keyboard()
        board.tap("ret")
        board.await_text("Marathon")
        board.stop()

        board.start(f"--display {display} --seed 1 --play stack:marathon")
        board.await_play()
        board.tap("left", "left", "left", "left", "left", "spc")
        wait_for(lambda: re.search(r"PIECES +1", board.screen_text()), "the piece to lock")
        board.screenshot(display)
        summary = board.stop()
        self.assertEqual(summary["pieces"], 1)
        self.assertIn("#", [row[0] for row in summary["rows"]])

    def test_plays_through_drm(self) -> None:
        self.play_on("drm")

    def test_plays_through_fbdev(self) -> None:
        self.play_on("fbdev")
