"""Updating the Pi image by copying one file to its card."""

import hashlib
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Iterator

from harness import ROOT
from harness.waiting import BOOT_SECONDS
from pi_card import (BOOT, SECTOR_SIZE, UPDATE, Card, GenericBoard, Pi3, await_copy, games,
                     lose_a_game)
from products import await_title

SYSTEM_FILES = ["kernel8.img", "initrd.img", "bcm2711-rpi-4-b.dtb", "overlays/baudcade-uart.dtbo"]
FIRMWARE_FILES = ["bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat",
                  "config.txt", "cmdline.txt", "settings.txt"]


def later_release(mark: str) -> bytes:
    """The update, with an initramfs that logs the mark."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        system = folder / "system"
        system.mkdir()
        subprocess.run(["tar", "-xf", UPDATE, "-C", system, "--exclude=SHA256SUMS"], check=True)
        init = (ROOT / "tools/dist/image/initramfs/init").read_text()
        (folder / "init").write_text(init.replace("\nwhile ", f"\necho {mark} >/dev/kmsg\nwhile "))
        (folder / "init").chmod(0o755)
        with (system / "initrd.img").open("ab") as initrd:
            subprocess.run(["cpio", "--quiet", "--create", "--format=newc"], cwd=folder,
                           input=b"init", stdout=initrd, check=True)
        subprocess.run([ROOT / "tools/dist/make-update", folder / "update", system], check=True)
        return (folder / "update").read_bytes()


def install(card: Card, drive: str = "") -> None:
    """Starts the board, and waits until it restarts."""
    with GenericBoard("update-install", card, drive=drive) as board:
        board.qemu.wait(BOOT_SECONDS)


def what_would_boot(card: Card) -> str:
    files = [*map(card.system_file, SYSTEM_FILES), *map(card.read, FIRMWARE_FILES)]
    return hashlib.sha1(b"".join(files)).hexdigest()


def logged_writes(log: Path) -> Iterator[tuple[int, bytes]]:
    """Each offset and its bytes, from a log in the format of Linux's dm-log-writes."""
    with log.open("rb") as file:
        _, _, count = struct.unpack_from("<3Q", file.read(SECTOR_SIZE))
        for _ in range(count):
            sector, sectors = struct.unpack_from("<2Q", file.read(SECTOR_SIZE))
            if sectors > 0:
                yield sector * SECTOR_SIZE, file.read(sectors * SECTOR_SIZE)


class Update(unittest.TestCase):
    second: bytes

    @classmethod
    def setUpClass(cls) -> None:
        cls.second = later_release("second-release")

    def setUp(self) -> None:
        self.card = self.enterContext(Card())

    def test_a_pi_3_plays_a_game_and_the_score_survives_an_update(self) -> None:
        self.card.start_in_stack()
        with Pi3("update-pi3", self.card) as board:
            board.await_text("Pause", BOOT_SECONDS)
            board.screenshot("playing")
            game = lose_a_game(board)
            self.assertGreater(int(game["score"]), 0)
            board.await_success(f"test -s {game['replay']} && sync")

        self.card.put("baudcade-9.0.0-raspberry-pi.update", self.second)
        with Pi3("update-pi3-install", self.card) as board:
            board.qemu.wait(2 * BOOT_SECONDS)

        with Pi3("update-pi3-after", self.card) as board:
            board.await_text("Pause", BOOT_SECONDS)
            self.assertIn("second-release", board.run("dmesg"))
            self.assertEqual(games(board), [game])
            summary = board.run(f"baudcade replay {game['replay']} --display none --summary"
                                " --state-dir /run/spare")
            self.assertIn(f'"score":{game["score"]},', summary)
        self.assertEqual([name for name in self.card.names() if name.endswith(".update")], [])

    def test_an_update_that_was_copied_in_part_is_refused_with_the_reason(self) -> None:
        before = what_would_boot(self.card)
        self.card.put("baudcade (1).update", self.second[:-100_000])
        self.card.put("._baudcade (1).update", b"macOS's note")
        with GenericBoard("update-partial", self.card) as board:
            await_title(board)
            await_copy(board, "log.txt", "baudcade (1).update is not installed, because it is dam")
        self.assertEqual(what_would_boot(self.card), before)
        self.assertNotIn("baudcade (1).update", self.card.names())

    def test_a_cut_after_any_write_leaves_the_old_system_or_the_new(self) -> None:
        first = what_would_boot(self.card)
        self.card.put("second.update", self.second)
        install(self.card)
        old = what_would_boot(self.card)

        self.card.put("third.update", later_release("third-release"))
        cut = self.enterContext(Card(self.card.path))
        log = self.card.folder / "writes"
        log.touch()
        install(self.card, f",format=blklogwrites,log.filename={log},log-super-update-interval=1")
        new = what_would_boot(self.card)
        self.assertEqual(len({first, old, new}), 3)

        seen = []
        writes = list(logged_writes(log))
        with cut.path.open("r+b", buffering=0) as file:
            for number, (offset, data) in enumerate(writes):
                file.seek(offset)
                file.write(data)
                seen.append(what_would_boot(cut))
                # This fails on a folder whose entry was written before its place in the FAT.
                cut.mtools("mdir", "-/", "::")
                if number == len(writes) // 2:
                    halfway = self.enterContext(Card(cut.path))
        print(f"{len(seen)} cuts", file=sys.stderr)
        self.assertEqual(seen, [old] * seen.count(old) + [new] * seen.count(new))
        self.assertEqual(cut.partition(BOOT), self.card.partition(BOOT))

        # The next start repairs the file system and carries on.
        self.assertEqual(what_would_boot(halfway), old)
        install(halfway)
        with GenericBoard("update-resumed", halfway) as board:
            await_title(board)
            self.assertIn("third-release", board.run("dmesg"))
        halfway.mtools("mdel", "::system.txt")
        self.assertEqual(what_would_boot(halfway), first)
