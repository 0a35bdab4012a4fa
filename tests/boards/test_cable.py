#!/usr/bin/env python3
"""
Two emulated PCs with systemd, one drawing through DRM and one through fbdev, their second UARTs
joined. The tests follow each other, as one evening's play. $CABLE_PULL_SECONDS lengthens the pull.
"""

import os
import re
import time
import unittest

from harness import Cable, Pc, wait_for
from harness.waiting import BOOT_SECONDS

# By Classic rules this seed deals I, I and O, which make a row.
PLAY = "--play stack:cable --rules classic --seed 177"
PULL_SECONDS = float(os.environ.get("CABLE_PULL_SECONDS", "2"))
OWN_WELL, OTHER_WELL = 60, 380
GREETINGS_AND_FRAMES = re.compile(rb"(?:\xff\x00|[\x00-\x1f]{36}\xff[\x00-\x04])*")


def floor(board: Pc, well: int) -> str:
    """The bottom row of a well, read from the screen."""
    canvas = board.screenshot().canvas()
    return "".join(".#"[max(canvas.pixel(well + 20 * x + 10, 430)) > 90] for x in range(10))


def await_floor(board: Pc, well: int, cells: str) -> None:
    wait_for(lambda: floor(board, well) == cells, f"{cells} at x = {well} on {board.name}")


def await_boot(board: Pc) -> None:
    board.try_run("systemctl is-system-running --wait", BOOT_SECONDS)
    board.await_game()


class Evening(unittest.TestCase):
    ada: Pc
    bob: Pc
    cable: Cable

    @classmethod
    def setUpClass(cls) -> None:
        cls.ada = cls.enterClassContext(Pc(
            "cable-drm", screen="drm", options=f"{PLAY} --summary --set console.name=ADA"))
        cls.bob = cls.enterClassContext(Pc(
            "cable-fbdev", screen="fbdev",
            options=f"{PLAY} --summary --set console.name=BOB --link /dev/ttyS1"))
        cls.bob.qmp("stop")
        cls.cable = cls.enterClassContext(Cable(cls.ada, cls.bob))

    def start_match(self) -> None:
        for board in (self.ada, self.bob):
            board.await_text("Your name")
            board.await_keyboard()
        self.ada.tap("ret")
        self.bob.await_text("ADA is ready")
        self.bob.tap("ret")
        self.ada.await_play()

    def test_1_auto_opens_no_port_of_a_pc_until_one_is_picked(self) -> None:
        self.addCleanup(self.bob.qmp, "cont")
        await_boot(self.ada)
        self.ada.await_text("Which port is the cable on?")
        self.ada.await_keyboard()
        self.assertEqual(self.ada.run(f"ls -l /proc/{self.ada.pid()}/fd | grep -c ttyS || :"), "0")
        self.ada.tap("ret")
        self.ada.await_text("ttyS1")
        ports = self.ada.screenshot("ports").text()
        self.assertRegex(ports, "ttyS0 +(Kernel console|Has a login prompt)")
        self.assertNotIn("ttyS2", ports)
        self.ada.tap("down", "down", "ret")
        self.ada.await_text("Looking for the other board")

    def test_2_a_board_that_boots_late_is_found_and_played_with_keys(self) -> None:
        await_boot(self.bob)
        self.start_match()
        # Unlike a wire, QEMU keeps bytes for a closed port, and the kernel echoes them as it opens.
        for sent in self.cable.sent:
            sent.clear()
        self.ada.tap(*["left"] * 3, "spc")
        await_floor(self.bob, OTHER_WELL, "####......")
        self.ada.tap(*["right"] * 3, "spc")
        await_floor(self.bob, OTHER_WELL, "####..####")
        self.ada.tap("spc")
        await_floor(self.bob, OTHER_WELL, "....##....")

        def garbage_has_entered() -> bool:
            self.bob.tap("spc", pause=0.5)
            return floor(self.bob, OWN_WELL) not in ("..........", "...####...")

        wait_for(garbage_has_entered, "a row of garbage")
        await_floor(self.ada, OTHER_WELL, floor(self.bob, OWN_WELL))
        self.ada.screenshot("garbage")
        self.bob.screenshot("garbage")
        for sent in self.cable.sent:
            classic = bytes(sent).translate(None, bytes(range(0x80, 0xff)))
            self.assertTrue(GREETINGS_AND_FRAMES.fullmatch(classic), classic.hex())

    def test_3_a_pull_pauses_both_and_the_match_goes_on_to_its_result(self) -> None:
        garbage = floor(self.bob, OWN_WELL)
        self.cable.pull()
        for board in (self.ada, self.bob):
            board.await_text("The other board cannot be heard")
        self.bob.screenshot("pulled")
        time.sleep(PULL_SECONDS)
        self.cable.plug()
        self.bob.await_play()
        await_floor(self.ada, OTHER_WELL, garbage)

        def bob_is_out() -> bool:
            self.bob.tap("spc")
            return "BOB  0 : 1  ADA" in self.bob.screen_text()

        wait_for(bob_is_out, "the top-out")
        self.ada.await_text("ADA  1 : 0  BOB")

    def test_4_a_restart_in_mid_match_ends_it_with_no_result(self) -> None:
        self.ada.tap("ret")
        self.bob.tap("ret")
        self.bob.await_play()
        self.ada.run("systemctl kill --signal=KILL baudcade")
        self.bob.await_text("The other board has restarted")
        self.bob.screenshot("restarted")
        self.ada.await_text("On ttyS1")
        self.assertEqual(self.bob.stop()["result"], "none")

    def plug_adapter_while_ports_are_listed(self) -> None:
        """A FIFO in place of a sysfs file holds the game there, with the adapter not listed."""
        held = "/sys/class/tty/ttyS1/type"
        self.ada.run(f"modprobe ftdi_sio; mkfifo /run/hold; mount --bind /run/hold {held};"
                     f" exec 8>/run/hold; umount --lazy {held}; udevadm wait /dev/ttyUSB0 &")
        self.ada.plug_serial("adapter", serial="CABLE")

    def test_5_an_adapter_that_comes_back_under_another_number_resumes(self) -> None:
        self.cable.__exit__()
        self.ada.start(f"{PLAY} --set console.name=ADA --link /dev/ttyUSB0")
        self.bob.start(f"{PLAY} --link /dev/ttyS1")
        self.ada.await_text("ttyUSB0 does not exist")
        self.plug_adapter_while_ports_are_listed()
        with Cable(self.ada, self.bob, ("adapter", "uart")):
            self.start_match()
            # While a process holds the old node, the kernel gives the adapter the next number.
            self.ada.run("exec 8</dev/ttyUSB0; sleep 600 &")
            self.ada.unplug("adapter")
            self.ada.await_text("ttyUSB0 ")
            # A port that has gone is always ready, so a game that held it would never sleep.
            self.ada.await_success(f"grep poll /proc/{self.ada.pid()}/wchan")
            self.ada.await_success("test ! -e /dev/ttyUSB0")
            self.ada.plug_serial("adapter", serial="CABLE")
            self.ada.await_log("the cable is on ttyUSB1")
            self.ada.await_play()
            self.ada.tap("spc")
            await_floor(self.bob, OTHER_WELL, "...####...")

    def test_6_a_login_prompt_is_named_at_both_ends(self) -> None:
        self.ada.start(f"{PLAY} --link /dev/ttyS1")
        with Cable(self.ada, self.bob):
            self.bob.run("systemctl stop baudcade; systemctl start serial-getty@ttyS1")
            self.ada.await_text("A login prompt is at the other end")
            self.bob.start(f"{PLAY} --link /dev/ttyS1")
            self.bob.await_text("ttyS1 has a login prompt on this board")
            # The prompt keeps the port for root until the next boot.
            self.bob.run("systemctl stop serial-getty@ttyS1")
            self.bob.await_text("ttyS1 is forbidden to this user")
            self.bob.run("chgrp dialout /dev/ttyS1; chmod 660 /dev/ttyS1")
            for board in (self.ada, self.bob):
                board.await_text("Your name")


if __name__ == "__main__":
    unittest.main(failfast=True)
