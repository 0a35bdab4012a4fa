"""The MiSTer zip, on an ARMv7 machine that stands in for MiSTer's card, menu and sound device."""

import array
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import Armv7, wait_for
from products import DIST, VERSION, await_title

ZIP = DIST / f"baudcade-{VERSION}-mister.zip"
GAME = "/media/fat/baudcade"
SCRIPT = "/media/fat/Scripts/baudcade.sh"
CARD_SIZE = 16 << 20
UNZIP = "unzip -oq /mister.zip -d /media/fat"

# MiSTer has a framebuffer and no DRM, and mounts its card with these options.
BE_MISTER = """modprobe -a loop exfat && mkdir -p /media/fat &&
mount -t exfat -o loop,sync,dirsync,noatime,iocharset=utf8 /card /media/fat &&
touch /media/fat/MiSTer /dev/MrAudio && rm -r /dev/dri && ln -s /proc/self/fd/1 /dev/stdout"""

# The Scripts menu switches to tty2, and has a getty there run a wrapper, on the second processor.
WRAPPER = f"""#!/bin/sh
export HOME=/root
cd /media/fat/Scripts
{SCRIPT}
echo $? >/tmp/status
echo "Press any key to continue"
"""
CHOOSE_SCRIPT = """rm -f /tmp/status; chvt 2
setsid taskset 2 getty -n -l /tmp/script -L 0 tty2 linux </dev/null >/dev/null 2>&1 &"""


class Mister(unittest.TestCase):
    def setUp(self) -> None:
        card = Path(self.enterContext(tempfile.TemporaryDirectory())) / "card"
        card.write_bytes(bytes(CARD_SIZE))
        subprocess.run(["/usr/sbin/mkfs.exfat", card], check=True, stdout=subprocess.DEVNULL)
        files = {"/card": card, "/mister.zip": ZIP, "/etc/init.d/S99baudcade": DIST / "S99baudcade"}
        self.board = self.enterContext(
            Armv7("mister", install=False, files=files, qemu=["-smp", "2"]))
        self.board.run(f"{BE_MISTER} && {UNZIP}")
        self.board.write("/tmp/script", WRAPPER)
        self.board.run("chmod +x /tmp/script")

    def start(self) -> None:
        self.board.run(f"({CHOOSE_SCRIPT}\n)")
        await_title(self.board)
        self.board.await_keyboard()

    def quit(self) -> None:
        def is_on_quit() -> bool:
            self.board.tap("esc")
            return "Leave baudcade" in self.board.screen_text()

        wait_for(is_on_quit, "Quit", show=self.board.screen_text)
        self.board.tap("ret")
        self.board.await_success("test -s /tmp/status && grep -q 'Press any key' /dev/vcs2")
        self.assertEqual(self.board.run("cat /tmp/status"), "0")
        wait_for(lambda: "Replays" not in self.board.screen_text(), "the text console")

    def test_it_plays_with_sound_saves_quits_to_the_menu_and_is_updated(self) -> None:
        board = self.board

        def is_saved() -> bool:
            board.tap("ret", *["spc"] * 10)
            return board.try_run(f"test -s {GAME}/history && ls {GAME}/replays/*")[0] == 0

        self.start()
        self.assertIn("fb0", board.run("cat /tmp/baudcade.log"))
        self.assertIn("Cpus_allowed:\t3", board.run("cat /proc/$(pidof baudcade)/status"))
        wait_for(is_saved, "a game's score", show=board.screen_text)
        board.screenshot("played")
        board.run("head -c 400000 /dev/MrAudio >/tmp/sound")
        samples = array.array("h", board.read("/tmp/sound"))
        self.assertGreater(min(max(samples[::2]), max(samples[1::2])), 1000)
        self.quit()

        board.run(f"printf '[console]\\r\\nname = Ada\\r\\n' >>{GAME}/baudcade.conf")
        mine = f"cd {GAME} && md5sum baudcade.conf history replays/*"
        before = board.run(mine)
        board.run(UNZIP)
        self.start()
        self.quit()
        self.assertEqual(board.run(mine), before)
        self.assertIn("name = ada", board.run(f"{SCRIPT} settings").lower())
        self.assertEqual(board.run("find / -xdev -name history"), "")

    def test_each_wrong_way_to_start_it_is_explained(self) -> None:
        board = self.board
        self.assertIn("fb_terminal=1", board.run(f"{SCRIPT} </dev/null | cat"))
        status, said = board.try_run("/etc/init.d/S99baudcade start")
        self.assertEqual(status, 1)
        self.assertIn("make mister", said)
        board.run(f"! pidof baudcade && rm -r {GAME} && ({CHOOSE_SCRIPT}\n)")
        board.await_success("grep -q 'Unzip the whole archive' /dev/vcs2")


class Archive(unittest.TestCase):
    def test_it_has_the_mappings_and_the_notices_and_none_of_the_players_files(self) -> None:
        with zipfile.ZipFile(ZIP) as archive:
            files = {name for name in archive.namelist() if not name.endswith("/")}
        beside = {name.removeprefix("baudcade/program/") for name in files}
        self.assertLessEqual({"gamecontrollerdb.txt", "gamecontrollerdb.copyright",
                              "licences/libc6.txt", "licences/LGPL-2.1.txt"}, beside)
        self.assertEqual(files & beside, {"Scripts/baudcade.sh", "baudcade/README.txt"})
