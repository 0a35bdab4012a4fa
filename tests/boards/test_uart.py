"""A 16550 UART under the kernel's own driver, in whatever state it was left."""

import unittest

from harness import Armv7

PORT = "/dev/ttyS0"


class Uart(unittest.TestCase):
    board: Armv7

    @classmethod
    def setUpClass(cls) -> None:
        cls.board = cls.enterClassContext(Armv7("uart"))

    def start(self, baud: int) -> None:
        self.board.start(f"--link {PORT} --baud {baud}")
        self.addCleanup(self.board.stop)

    def test_no_mode_of_an_earlier_program_stays(self) -> None:
        modes = "crtscts ixon ixoff cstopb parenb istrip inlcr opost echo".split()
        self.board.run(f"stty -F {PORT} 300 cs7 {' '.join(modes)}")
        self.start(57600)
        self.board.await_log("the cable is on ttyS0")
        found = self.board.run(f"stty -a -F {PORT}").split()
        for mode in "57600", "cs8", *(f"-{mode}" for mode in modes):
            self.assertIn(mode, found)

    def test_a_rate_that_it_cannot_reach_is_named(self) -> None:
        self.start(460800)
        self.board.await_log("ttyS0 refuses this baud rate")
        self.assertNotIn("the cable is on", self.board.log())
