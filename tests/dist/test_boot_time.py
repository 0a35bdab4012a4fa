"""The image against a stock Debian system, in the same emulated machine."""

import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from harness import Machine, wait_for
from harness.waiting import BOOT_SECONDS
from pi_card import GENERIC_MACHINE, Card, GenericBoard
from products import await_title

ROUNDS = 3


def boot_stock(stock: Path, disk: Path, more: str = "") -> Machine:
    return Machine("stock-debian", [
        *GENERIC_MACHINE, "-drive", f"file={disk},format=raw,if=virtio",
        "-kernel", f"{stock}/vmlinuz", "-initrd", f"{stock}/initrd.img",
        "-append", f"root=/dev/vda rw quiet console=tty1 console=ttyAMA0 {more}",
    ])


def seconds_to_login(stock: Path, disk: Path) -> float:
    with boot_stock(stock, disk) as board:
        start = time.monotonic()
        wait_for(lambda: b"login:" in (board.folder / "console.log").read_bytes(),
                 "the login prompt", BOOT_SECONDS)
        return time.monotonic() - start


def seconds_to_title(card: Card) -> float:
    with GenericBoard("image-race", card, shell=False) as board:
        start = time.monotonic()
        await_title(board)
        return time.monotonic() - start


class BootTime(unittest.TestCase):
    def test_the_title_shows_in_half_the_time_that_debian_takes_to_ask_for_a_login(self) -> None:
        script = Path(__file__).with_name("make-stock-debian")
        stock = Path(subprocess.check_output([script], text=True).strip())
        disk = Path(self.enterContext(tempfile.TemporaryDirectory())) / "root.img"
        subprocess.run(["cp", "--sparse=always", stock / "root.img", disk], check=True)
        # Debian has extra work to do on its very first boot, which would not be fair to count.
        with boot_stock(stock, disk, "systemd.run=/bin/true systemd.run_success_action=poweroff") \
                as board:
            board.qemu.wait(BOOT_SECONDS)

        # Other work on the host only ever adds time, so the best round of each is the truest.
        card = self.enterContext(Card())
        rounds = [(seconds_to_title(card), seconds_to_login(stock, disk)) for _ in range(ROUNDS)]
        for title, login in rounds:
            print(f"title {title:.1f} s, Debian's login {login:.1f} s", file=sys.stderr)
        titles, logins = zip(*rounds)
        self.assertLessEqual(min(titles), min(logins) / 2)
