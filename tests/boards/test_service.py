"""The installed unit: a board boots into the game, stays in it, and gives the console back."""

import re
import time
import unittest

from harness import Pc, Picture, wait_for

TITLE = "Replays"
MODES = "Marathon"
RESTART_SECONDS = 2
UPTIME = "cut -d ' ' -f 1 /proc/uptime"
STILL = {"/etc/baudcade.conf": "[console]\ndemo_after_s = 0\neffects = calm\n"}


class Service(unittest.TestCase):
    drm: Pc
    fbdev: Pc
    # For each, what was true straight after the boot: the picture, the open devices, the logins.
    booted: dict[Pc, tuple[Picture, str, str]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.drm = cls.enterClassContext(Pc("service-drm", files=STILL))
        cls.fbdev = cls.enterClassContext(Pc("service-fbdev", screen="fbdev", files=STILL))
        cls.booted = {}
        for pc in cls.drm, cls.fbdev:
            pc.run("systemctl is-system-running --wait", 300)
            pc.await_log("(DRM" if pc is cls.drm else "(fbdev")
            pc.await_text(TITLE)
            cls.booted[pc] = (pc.screenshot("title"),
                              pc.run(f"readlink /proc/{pc.pid()}/fd/* || :"),
                              pc.run("loginctl --no-legend; ps -t tty1 -o comm="))

    def show_title(self, pc: Pc) -> Picture:
        pc.start()
        pc.await_text(TITLE)
        return pc.screenshot()

    def assert_login_works(self, pc: Pc, number: int) -> None:
        wait_for(lambda: "login:" in pc.console_text(number), "a login prompt")
        wait_for(lambda: len(pc.screenshot().colours()) == 2, "white text on black")
        pc.type("root\n")
        wait_for(lambda: "root@board" in pc.console_text(number), "a shell")
        pc.type("touch /run/typed\n")
        pc.await_success("rm /run/typed")

    def test_boots_into_the_game_with_no_login(self) -> None:
        for pc, device, other in (self.drm, "/dri/", "/fb0"), (self.fbdev, "/fb0", "/dri/"):
            with self.subTest(pc.name):
                picture, open_files, logins = self.booted[pc]
                self.assertIn(TITLE, picture.text())
                self.assertIn(device, open_files)
                self.assertNotIn(other, open_files)
                self.assertEqual(logins, "baudcade")

    def test_runs_with_no_privilege(self) -> None:
        self.drm.start()
        pid = self.drm.pid()
        self.assertEqual(self.drm.run(f"ps -p {pid} -o user="), "baudcade")
        self.assertRegex(self.drm.run(f"cat /proc/{pid}/status"), r"CapBnd:\s+0+\n")

    def test_exposure_is_low(self) -> None:
        self.drm.run("systemd-analyze security --threshold=25 baudcade")

    def test_can_be_enabled(self) -> None:
        self.drm.run("systemctl enable --no-reload baudcade")
        self.drm.run("test -e /etc/systemd/system/multi-user.target.wants/baudcade.service")

    def time_return(self, pc: Pc, title: Picture) -> float:
        pc.await_keyboard()
        pc.tap("ret")
        pc.await_text(MODES)
        command = f"kill -9 {pc.pid()}"
        start = pc.clock()
        pc.run(command)
        while pc.screenshot() != title:
            self.assertLess(pc.clock() - start, 60, "the game never came back")
            time.sleep(0.05)
        seconds = pc.clock() - start
        print(f"{pc.name} was back in {seconds:.2f} s")
        return seconds

    def test_is_back_soon_after_a_kill(self) -> None:
        for pc in self.drm, self.fbdev:
            with self.subTest(pc.name):
                title = self.show_title(pc)
                # The emulator is slow the first time that it meets any code.
                returns = (self.time_return(pc, title) for _ in range(8))
                self.assertTrue(any(seconds < RESTART_SECONDS for seconds in returns))

    def test_watchdog_spares_a_sleeper_and_ends_a_hang(self) -> None:
        for pc in self.drm, self.fbdev:
            self.show_title(pc)
        sleeper, hung = self.drm.pid(), self.fbdev.pid()
        self.fbdev.run(f"kill -STOP {hung}")
        self.fbdev.run(f"while [ -e /proc/{hung} ]; do sleep 1; done")
        self.assertIn("Watchdog timeout", self.fbdev.run("journalctl -u baudcade"))
        self.fbdev.await_game()
        self.fbdev.await_text(TITLE)
        self.assertEqual(self.drm.pid(), sleeper)

    def test_setting_the_wall_clock_changes_nothing(self) -> None:
        pc = self.drm
        before = float(pc.run(UPTIME))
        pc.start("--play stack:marathon")
        pc.await_play()
        pc.run("date -s '+20 years'; sleep 0.2; date -s '-21 years'")
        pc.tap("spc")
        wait_for(lambda: re.search(r"PIECES +[1-9]", pc.screen_text()), "a piece to lock")
        pc.run("date -s '+1 year'")
        summary = pc.stop()
        self.assertFalse(summary["over"])
        self.assertLess(200, summary["ms"])
        self.assertLess(summary["ms"], 1000 * (float(pc.run(UPTIME)) - before))

    def test_a_damaged_save_is_set_aside_and_the_console_starts(self) -> None:
        pc = self.drm
        pc.run("systemctl stop baudcade; cd /var/lib/baudcade; printf baudcade-ch >choices")
        pc.start(keep_state=True)
        pc.await_text(TITLE)
        pc.await_success("grep -x baudcade-ch /var/lib/baudcade/choices.aside-1")

    def test_stop_gives_the_console_and_keyboard_back(self) -> None:
        for pc in self.drm, self.fbdev:
            with self.subTest(pc.name):
                self.show_title(pc)
                pc.run("systemctl stop baudcade")
                self.assert_login_works(pc, 1)

    def test_console_is_mended_even_if_the_stop_is_a_kill(self) -> None:
        pc = self.fbdev
        self.show_title(pc)
        pc.run("kill -STOP $(pidof baudcade); systemctl stop baudcade; systemctl start getty@tty1")
        self.assert_login_works(pc, 1)

    def test_restart_stays_in_the_game(self) -> None:
        pc = self.drm
        self.show_title(pc)
        pc.run("systemctl restart baudcade")
        pc.await_text(TITLE)
        self.assertEqual(pc.try_run("systemctl is-active baudcade getty@tty1")[1].split(),
                         ["active", "inactive"])

    def count_wake_ups(self, pc: Pc, seconds: int) -> float:
        """A second, of the event loop, by the guest's own clock."""
        sample = f"{UPTIME}; grep ^voluntary /proc/{pc.pid()}/status"
        output = pc.run(f"{sample}; sleep {seconds}; {sample}")
        start, before, end, after = map(float, re.findall(r"[\d.]+", output))
        return (after - before) / (end - start)

    def test_sleeps_on_a_still_screen_and_between_frames(self) -> None:
        self.drm.start("--set console.effects=full")
        self.drm.await_text(TITLE)
        wait_for(lambda: self.count_wake_ups(self.drm, 4) <= 1, "the title to go still")
        self.drm.start("--display none --play stack:cpu --cpu 5")
        self.assertLessEqual(self.count_wake_ups(self.drm, 8), 65)
        status = self.drm.run(f"grep RssAnon /proc/{self.drm.pid()}/status")
        self.assertLessEqual(int(status.split()[1]), 2048)
