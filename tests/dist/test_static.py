"""The static ARMv7 file, on systems like those that the DE10-Nano's vendors ship."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import Armv7, Cable, Pc, wait_for
from products import DIST, await_title, switch_off

PROGRAM = {"/usr/local/bin/baudcade": DIST / "baudcade-armv7"}
INIT_SCRIPT = "/etc/init.d/S99baudcade"
LEGACY_UNIT = DIST / "baudcade-legacy.service"

# Each of these is in the parser of systemd 215. Look there before adding to the list.
OLD_DIRECTIVES = set("""
    Description Conflicts After Type ExecStart ExecStopPost Restart RestartSec StartLimitInterval
    WatchdogSec Nice TimeoutStopSec Environment SuccessExitStatus RestartPreventExitStatus TTYPath
    TTYReset TTYVHangup StandardInput StandardOutput StandardError NoNewPrivileges PrivateTmp
    ProtectHome ProtectSystem WantedBy
""".split())

# Intel's image starts its desktop from such a unit, which no choice of target leaves out.
DESKTOP = "de10-nano-xfce-init.service"
DESKTOP_UNIT = "[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=basic.target\n"


def busybox_board(name: str) -> Armv7:
    """It has no shared library at all."""
    return Armv7(name, install=False, files={**PROGRAM, INIT_SCRIPT: DIST / "S99baudcade"})


def has_lost(board: Armv7) -> bool:
    board.tap("spc", "spc", "spc")
    return '"result":"loss"' in board.log()


class Static(unittest.TestCase):
    def test_it_is_a_static_file_for_armv7_and_an_old_kernel(self) -> None:
        facts = subprocess.check_output(
            ["arm-linux-gnueabihf-readelf", "-l", "-A", "-n", DIST / "baudcade-armv7"], text=True)
        self.assertNotIn("INTERP", facts)
        self.assertIn("Tag_CPU_arch: v7\n", facts)
        self.assertIn("OS: Linux, ABI: 3.2.0", facts)

    def test_two_busybox_boards_play_a_match_on_fbdev_over_a_cable(self) -> None:
        with busybox_board("static-1") as first, busybox_board("static-2") as second, \
                Cable(first, second):
            options = "--display fbdev --link /dev/ttyS0 --play stack:cable --matches 1"
            first.start(f"{options} --bot 5")
            second.start(options)
            second.await_text("is ready")
            second.await_keyboard()
            second.tap("ret")
            second.await_play()
            second.screenshot("match")
            for board in (first, second):
                board.run("ls -l /proc/$(cat /tmp/pid)/fd | grep /dev/fb0")
            wait_for(lambda: has_lost(second), "a full well")
            first.await_success("! pidof baudcade")
            self.assertRegex(first.log(), '"result":"win".*"peer":"extended"')

    def test_the_init_script_starts_restarts_and_stops_the_game(self) -> None:
        with busybox_board("static-init") as board:
            board.run("mkdir -p /var/run /var/log /var/lib /etc/default;"
                      " echo 'OPTIONS=\"--display fbdev\"' >/etc/default/baudcade")
            board.run(f"{INIT_SCRIPT} start; {INIT_SCRIPT} start")
            await_title(board)
            board.run("kill -KILL $(pidof baudcade)")
            board.await_success("[ $(grep -c 'first frame' /var/log/baudcade.log) = 2 ]")
            self.assertRegex(board.run("pidof baudcade"), r"^\d+$")
            board.run(f"{INIT_SCRIPT} stop; ! pidof baudcade")

    def test_the_legacy_unit_uses_nothing_that_an_old_systemd_lacks(self) -> None:
        used = set(re.findall(r"^(\w+)=", LEGACY_UNIT.read_text(), re.M))
        self.assertEqual(used - OLD_DIRECTIVES, set())

    def test_the_legacy_unit_boots_into_the_game_alone_restarts_it_and_switches_off(self) -> None:
        files: dict[str, Path | str] = {
            "/usr/local/bin/baudcade": DIST.parent / "baudcade",
            "/etc/systemd/system/baudcade.service": LEGACY_UNIT,
            f"/etc/systemd/system/{DESKTOP}": DESKTOP_UNIT}
        disk = Path(self.enterContext(tempfile.TemporaryDirectory())) / "disk"
        with Pc("legacy-unit-fresh", install=False, files=files, disk=disk) as board:
            board.run(f"systemctl enable {DESKTOP} baudcade && sync")
        with Pc("legacy-unit", screen="fbdev", install=False, disk=disk) as board:
            await_title(board)
            self.assertEqual(board.try_run(f"systemctl is-active {DESKTOP}")[1], "inactive")
            self.assertEqual(board.run("pidof baudcade"), str(board.pid()))
            board.run("systemctl kill --signal=KILL baudcade")
            board.await_success("[ $(journalctl -t baudcade | grep -c 'first frame') = 2 ]")
            await_title(board)
            switch_off(board)
