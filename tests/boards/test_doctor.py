#!/usr/bin/env python3
"""The doctor on a real kernel's devices: beside the service, in its menu, and with each fault."""

import contextlib
import re
import select
import threading
import unittest
from typing import Iterator

from harness import Pc

GREETING = b"\xff\x00" * 3
AS_PLAYER = "setpriv --reuid=player --regid=player --init-groups env HOME=/home/player"
CONNECTOR = "/sys/class/drm/card0-*/status"
STREAM = "/proc/asound/card0/pcm0p/sub0/status"


class Doctor(unittest.TestCase):
    pc: Pc

    @classmethod
    def setUpClass(cls) -> None:
        cls.pc = cls.enterClassContext(Pc("doctor", sound=True, options=None))
        cls.pc.await_success(f"test -e {STREAM} -a -e /dev/dri/card0")
        cls.pc.run("udevadm settle; useradd player -G video,input,audio,dialout")

    def tearDown(self) -> None:
        self.pc.run("systemctl stop baudcade")

    def expect(self, faults: int, *parts: str, options: str = "", under: str = "") -> str:
        status, report = self.pc.try_run(f"{under} baudcade doctor {options}")
        self.assertEqual((status, report.count("FAULT")), (min(faults, 1), faults), report)
        for part in parts:
            self.assertIn(part, " ".join(report.split()))
        return report

    def follow_remedy(self, report: str) -> None:
        self.pc.run("; ".join(re.findall(r"^ +sudo (.*)", report, re.MULTILINE)))

    @contextlib.contextmanager
    def jumper(self) -> Iterator[None]:
        done = threading.Event()
        with self.pc.connect() as end:
            def echo() -> None:
                while not done.is_set():
                    if select.select([end], [], [], 0.1)[0]:
                        end.sendall(end.recv(4096))

            thread = threading.Thread(target=echo)
            thread.start()
            try:
                yield
            finally:
                done.set()
                thread.join()

    def test_a_sound_board_with_a_jumper(self) -> None:
        with self.jumper():
            self.expect(0, "ok Screen /dev/dri/card0 (DRM, 640x480", "keyboard: a keyboard",
                        "ok Sound", "ok Port ttyS1 is open", "ok Cable The loopback test passed",
                        options="--link /dev/ttyS1")

    def test_beside_the_service(self) -> None:
        self.pc.start("--link /dev/ttyS1 --play stack:marathon --bot 1")
        self.pc.await_play()
        self.pc.await_success(f"grep -q RUNNING {STREAM}")
        process = f"(process {self.pc.pid()})"

        def log() -> list[str]:
            """A busy emulator may have underruns at any time."""
            return [line for line in self.pc.log().splitlines() if "underruns" not in line]

        before = log()
        for user in ("", AS_PLAYER):
            self.expect(0, f"ok Screen The game is on it {process}", "playing on card 0",
                        f"ok Port The game has ttyS1 {process}", under=user)
        self.assertEqual(log(), before)

    def test_in_the_menu_of_the_service(self) -> None:
        self.pc.start("--link /dev/ttyS1")
        self.pc.await_keyboard()
        self.pc.tap("down", "right", "right", "ret")
        self.pc.await_text("Check this board")
        with self.jumper():
            self.pc.tap("up", "ret")
            self.pc.await_text("The loopback test passed")
        screen = " ".join(self.pc.screenshot("menu").text().split())
        for row in ("Permissions The game", "Screen /dev/dri/card0", "Input AT Translated",
                    "Sound", "Port ttyS1 is open"):
            self.assertIn(f"ok {row}", screen)

        with self.pc.connect() as end:
            self.pc.tap("ret")
            self.pc.await_text("Nothing answers")
            while select.select([end], [], [], 0)[0]:
                end.recv(4096)
            # The game has its port back, and so answers a greeting.
            end.sendall(GREETING)
            self.assertEqual(end.recv(1), GREETING[:1])

    def test_the_remedies_for_permissions_work(self) -> None:
        self.pc.run("usermod -G '' player")
        report = self.expect(4, "player may not open /dev/dri/card0", "/dev/input/event",
                             "/dev/snd/pcm", "/dev/ttyS1", options="--link /dev/ttyS1",
                             under=AS_PLAYER)
        self.follow_remedy(report)
        self.expect(0, "ttyS1 is open", options="--link /dev/ttyS1", under=AS_PLAYER)

    def test_a_login_prompt_and_then_a_console_on_the_port(self) -> None:
        options = "--display none --link /dev/ttyS0"
        self.pc.await_success("pgrep -t ttyS0")
        self.follow_remedy(self.expect(1, "ttyS0 has a login prompt", options=options))
        self.expect(1, "ttyS0 is this board's kernel console", options=options)

    def test_a_screen_that_is_unplugged_or_taken(self) -> None:
        self.pc.run(f"echo off | tee {CONNECTOR}")
        try:
            self.expect(1, "no screen is connected", options="--display drm")
        finally:
            self.pc.run(f"echo detect | tee {CONNECTOR}")
        # Whoever opens the card first is its master.
        self.expect(1, "is using it", under="8<>/dev/dri/card0")

    def test_a_sound_card_that_is_busy(self) -> None:
        self.pc.run("systemd-run --unit=player aplay -D hw:0 -f dat /dev/zero")
        self.addCleanup(self.pc.run, "systemctl stop player")
        self.pc.await_success(f"grep -q RUNNING {STREAM}")
        self.expect(1, "FAULT Sound aplay (process")

    def test_a_board_with_nothing_but_a_power_button(self) -> None:
        button = self.pc.run("basename $(dirname $(grep -l 'Power Button'"
                             " /sys/class/input/input*/name | head -n 1))/event*")
        self.pc.write("/tmp/bare", f"""
            cp -a /dev/input/{button} /run/; mount -t tmpfs none /dev
            mkdir /dev/input; mv /run/{button} /dev/input/
            mkdir -p /var/lib/baudcade; mount -t tmpfs -o ro none /var/lib/baudcade; exec "$@"
        """)
        self.expect(4, "cannot be saved in /var/lib/baudcade",
                    "FAULT Screen There is no screen", "FAULT Input No keyboard",
                    "not for playing: Power Button", "FAULT Sound auto: no such sound device",
                    under="unshare --mount sh /tmp/bare")


if __name__ == "__main__":
    unittest.main()
