"""The Debian packages and `make install`, as a board's owner would use them."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, Pc, wait_for
from harness.waiting import BOOT_SECONDS
from products import ARCHITECTURES, await_title, package, switch_off

PI_BOOT_FILES = """mkdir -p /boot/firmware; cd /boot/firmware
printf 'dtparam=audio=on\\n' >config.txt
printf 'console=serial0,115200 console=tty1 rootwait' >cmdline.txt"""
FINGERPRINT = """find /boot /etc -printf '%p %y %m %U %l\\n' | sort | md5sum
find /boot /etc -type f | sort | xargs md5sum | md5sum"""


def restart(board: Pc) -> None:
    def boot_id() -> str:
        return board.run("cat /proc/sys/kernel/random/boot_id", 5)

    def is_back() -> bool:
        try:
            return boot_id() != before
        except AssertionError:
            return False

    before = boot_id()
    board.run("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl reboot")
    wait_for(is_back, "the restart", BOOT_SECONDS)


class Packages(unittest.TestCase):
    def test_lintian_has_nothing_to_say(self) -> None:
        subprocess.run(["lintian", "--allow-root", "--fail-on", "error,warning",
                        *map(package, ARCHITECTURES)], check=True)

    def test_each_names_its_libraries_and_none_brings_a_desktop(self) -> None:
        for architecture in ARCHITECTURES:
            depends = subprocess.check_output(["dpkg-deb", "-f", package(architecture), "Depends"])
            for library in (b"libc6", b"libdrm2", b"libasound2", b"libenet7"):
                self.assertIn(library, depends)
            self.assertNotIn(b"sdl", depends)

    def test_the_whole_life_of_the_package_on_a_fresh_board(self) -> None:
        with Pc("package", install=False, files={"/root/baudcade.deb": package("amd64")}) as board:
            board.run(PI_BOOT_FILES)
            untouched = board.run(FINGERPRINT.replace(" /etc", ""))
            board.run("dpkg -i /root/baudcade.deb", 300)
            self.check_nothing_is_taken_over(board)
            installed = board.run(FINGERPRINT)

            board.run("baudcade-setup enable --yes --buttons")
            restart(board)
            await_title(board)
            board.screenshot("title")
            self.assertNotIn("serial0", board.run("cat /boot/firmware/cmdline.txt"))
            self.check_an_upgrade_keeps_the_scores(board)

            board.run("baudcade-setup undo --yes")
            self.assertEqual(board.run(FINGERPRINT), installed)
            restart(board)
            self.check_nothing_is_taken_over(board)

            board.run("baudcade-setup enable --yes && dpkg --purge baudcade", 300)
            self.assertEqual(board.run(FINGERPRINT.replace(" /etc", "")), untouched)
            self.assertEqual(board.run("find /etc -name '*baudcade*'"), "")
            board.run("test -s /var/lib/baudcade/scores")

    def check_nothing_is_taken_over(self, board: Pc) -> None:
        board.await_success("systemctl is-active getty@tty1")
        self.assertEqual(board.try_run("systemctl is-enabled baudcade")[1], "disabled")
        self.assertEqual(board.try_run("systemctl is-active baudcade")[1], "inactive")

    def check_an_upgrade_keeps_the_scores(self, board: Pc) -> None:
        def is_saved() -> bool:
            board.tap("ret", *["spc"] * 10)
            return board.try_run("test -s /var/lib/baudcade/scores")[0] == 0

        wait_for(is_saved, "a game's score")
        first_score = board.run("sed -n 2p /var/lib/baudcade/scores | cut -d ' ' -f 1-6")
        old_process = board.pid()
        board.run("dpkg -i /root/baudcade.deb", 300)
        await_title(board)
        self.assertNotEqual(board.pid(), old_process)
        self.assertIn(first_score, board.run("cat /var/lib/baudcade/scores"))

    def test_a_clone_builds_installs_boots_into_the_game_and_uninstalls(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        clone, root = folder / "clone", folder / "root"
        make = ["make", "-s", "-j2", "-C", str(clone), f"DESTDIR={root}", "WITH_SDL2=0"]
        subprocess.run(["git", "clone", "-q", ROOT.as_uri(), clone], check=True)
        subprocess.run([*make, "install"], check=True)

        def installed() -> dict[str, Path]:
            files = filter(Path.is_file, root.rglob("*"))
            return {f"/{file.relative_to(root)}": file for file in files}

        with Pc("clone", install=False, files=installed()) as board:
            board.run("systemd-sysusers && baudcade-setup enable --yes")
            restart(board)
            await_title(board)
            switch_off(board)
        subprocess.run([*make, "uninstall"], check=True)
        self.assertEqual(list(installed()), ["/etc/baudcade.conf"])
