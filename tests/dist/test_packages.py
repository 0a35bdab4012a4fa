"""The Debian packages and `make install`, as a board's owner would use them."""

import contextlib
import itertools
import json
import os
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Iterator

from harness import ROOT, Pc, wait_for
from products import ARCHITECTURES, RELEASES, await_title, package, switch_off

PI_BOOT_FILES = """mkdir -p /boot/firmware; cd /boot/firmware
printf 'dtparam=audio=on\\n' >config.txt
printf 'console=serial0,115200 console=tty1 rootwait' >cmdline.txt"""
INSTALL = "dpkg -i /root/baudcade.deb"
DPKG_SECONDS = 300
SCORES = "/var/lib/baudcade/history"
EMULATORS = {"amd64": "qemu-x86_64-static", "armhf": "qemu-arm-static",
             "arm64": "qemu-aarch64-static"}
KINDS = list(itertools.product(ARCHITECTURES, RELEASES))


def fingerprint(board: Pc, folders: str) -> set[str]:
    """The kind, mode, owner and contents of everything in the folders."""
    return set(board.run(f"find {folders} -printf '%p %y %m %U %l\\n';"
                         f" find {folders} -type f -exec md5sum {{}} +").splitlines())


def play_a_game(board: Pc) -> None:
    """From the title screen, drops pieces until the well is full and the score is saved."""
    def is_saved() -> bool:
        board.tap("ret", *["spc"] * 10)
        return board.try_run(f"test -s {SCORES}")[0] == 0

    board.await_game()
    await_title(board)
    wait_for(is_saved, "a game's score")


def apt_would_install(file: Path, architecture: str, suite: str) -> bool:
    return subprocess.run(
        [ROOT / "tools/debian-root", "/dev/null", "--variant=extract", "--dry-run",
         f"--arch={architecture}", f"--include={file}"],
        env={**os.environ, "SUITE": suite}).returncode == 0


class Packages(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    @contextlib.contextmanager
    def boot(self, name: str, files: dict[str, Path] | None = None) -> Iterator[Pc]:
        """Starts the test's one board, which is fresh at first, with its disk as it was left."""
        with Pc(name, install=False, files=files, disk=self.folder / "disk") as board:
            yield board
            if board.qemu.poll() is None:
                board.run("sync")

    def test_lintian_has_no_error_or_warning(self) -> None:
        subprocess.run(["lintian", "--allow-root", "--fail-on", "error,warning",
                        *map(package, ARCHITECTURES)], check=True)

    def test_each_names_its_libraries_and_none_brings_a_desktop(self) -> None:
        for kind in KINDS:
            depends = subprocess.check_output(["dpkg-deb", "-f", package(*kind), "Depends"])
            for library in (b"libc6", b"libdrm2", b"libserialport0", b"libasound2", b"libenet7"):
                self.assertIn(library, depends)
            self.assertNotIn(b"sdl", depends)

    def test_each_says_which_release_it_fits_and_that_release_has_all_that_it_needs(self) -> None:
        for architecture, suite in KINDS:
            self.assertIn(f"fits Debian {RELEASES[suite]} ({suite})", subprocess.check_output(
                ["dpkg-deb", "-f", package(architecture, suite), "Description"], text=True))
            self.assertTrue(apt_would_install(package(architecture, suite), architecture, suite))
        self.assertFalse(apt_would_install(package("armhf", "trixie"), "armhf", "bookworm"))

    def test_the_program_in_each_plays_the_same_game(self) -> None:
        with ThreadPoolExecutor() as pool:
            summaries = list(pool.map(self.play_a_sprint, *zip(*KINDS)))
        self.assertGreaterEqual(summaries[0]["lines"], 40)
        self.assertEqual(summaries, [summaries[0]] * len(KINDS))

    def play_a_sprint(self, architecture: str, suite: str) -> Any:
        root = self.folder / f"{architecture}-{suite}"
        subprocess.run(["dpkg-deb", "-x", package(architecture, suite), root], check=True)
        sysroot = subprocess.check_output(
            ["tools/cross-make", architecture, "--sysroot"], cwd=ROOT, text=True,
            env={**os.environ, "SUITE": suite}).strip()
        return json.loads(subprocess.check_output([
            EMULATORS[architecture], "-L", sysroot, root / "usr/bin/baudcade",
            "--config", root / "etc/baudcade.conf", "--state-dir", root / "state",
            *"--display none --link off --play stack:sprint --bot 5 --seed 8".split(),
            "--matches", "1", "--summary"]))

    def test_the_whole_life_of_the_package_on_a_fresh_board(self) -> None:
        with self.boot("package-fresh", {"/root/baudcade.deb": package("amd64")}) as board:
            board.run(PI_BOOT_FILES)
            untouched = fingerprint(board, "/boot")
            board.run(INSTALL, DPKG_SECONDS)
            self.check_nothing_is_taken_over(board)
            self.assertEqual(fingerprint(board, "/boot"), untouched)
            installed = fingerprint(board, "/boot /etc")
            board.run("baudcade-setup enable --yes --buttons")

        with self.boot("package-enabled") as board:
            play_a_game(board)
            self.assertNotIn("serial0", board.run("cat /boot/firmware/cmdline.txt"))
            self.check_an_upgrade_keeps_the_scores(board)
            board.run("baudcade-setup undo --yes && test ! -e /var/lib/baudcade-setup")
            self.assertEqual(fingerprint(board, "/boot /etc"), installed)

        with self.boot("package-undone") as board:
            self.check_nothing_is_taken_over(board)
            board.run("baudcade-setup enable --yes && systemctl start baudcade")
            board.run("dpkg --purge baudcade", DPKG_SECONDS)
            self.assertEqual(fingerprint(board, "/boot"), untouched)
            self.assertEqual(board.run("find /etc -name '*baudcade*'"), "")
            board.run(f"! pidof baudcade && test -s {SCORES}")
            board.await_success("systemctl is-active getty@tty1")

    def check_nothing_is_taken_over(self, board: Pc) -> None:
        board.await_success("systemctl is-active getty@tty1")
        self.assertEqual(board.try_run("systemctl is-enabled baudcade")[1], "disabled")
        self.assertEqual(board.try_run("systemctl is-active baudcade")[1], "inactive")

    def check_an_upgrade_keeps_the_scores(self, board: Pc) -> None:
        first_score = board.run(f"sed -n 2p {SCORES} | cut -d ' ' -f 1-6")
        self.assertIn("stack", first_score)
        old_process = board.pid()
        board.run(INSTALL, DPKG_SECONDS)
        await_title(board)
        self.assertNotEqual(board.pid(), old_process)
        self.assertIn(first_score, board.run(f"cat {SCORES}"))

    def test_a_clone_builds_installs_plays_switches_off_and_uninstalls(self) -> None:
        clone, root = self.folder / "clone", self.folder / "root"
        make = ["make", "-s", "-j2", "-C", str(clone), f"DESTDIR={root}"]
        subprocess.run(["git", "clone", "-q", ROOT.as_uri(), clone], check=True)
        subprocess.run([*make, "install"], check=True, stdout=subprocess.DEVNULL)

        def installed() -> dict[str, Path]:
            files = filter(Path.is_file, root.rglob("*"))
            return {f"/{file.relative_to(root)}": file for file in files}

        with self.boot("clone-fresh", installed()) as board:
            board.run("systemd-sysusers && baudcade-setup enable --yes")
        with self.boot("clone-enabled") as board:
            play_a_game(board)
            board.run("systemctl restart baudcade")
            await_title(board)
            switch_off(board)
        subprocess.run([*make, "uninstall"], check=True)
        self.assertEqual(list(installed()), ["/etc/baudcade.conf"])
