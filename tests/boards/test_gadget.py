#!/usr/bin/env python3
"""One USB lead as the cable. dummy_hcd puts both of its ends, ttyGS0 and ttyACM0, in one guest."""

import json
import unittest

from harness import Pc

PLAY = "--play stack:cable --bot 5 --seed 1"
# The kernel would wait 30 s in close(). The rest is room for a slow emulator.
STOP_SECONDS = 9


class Gadget(unittest.TestCase):
    pc: Pc

    @classmethod
    def setUpClass(cls) -> None:
        cls.pc = cls.enterClassContext(Pc("gadget", options=None))
        cls.pc.run("modprobe -a dummy_hcd g_serial")
        cls.pc.await_success("test -c /dev/ttyACM0 && udevadm settle")

    def test_two_games_play_over_it_and_go_on_when_it_was_pulled(self) -> None:
        self.pc.start(f"--link /dev/ttyGS0 {PLAY}")
        self.pc.await_log("the cable is on ttyGS0")
        self.pc.run(f"baudcade --display none --link /dev/ttyACM0 {PLAY} --summary"
                    " --state-dir /tmp/host >/tmp/summary 2>/tmp/log & echo $! >/tmp/pid")
        self.pc.await_text("Cable")
        self.pc.await_text("Pause")

        switch = "/sys/devices/platform/dummy_hcd.0/usb*/*-0:1.0/usb*-port1/disable"
        self.pc.run(f"echo 1 | tee {switch}")
        self.pc.await_log("ttyGS0 has gone")
        self.pc.await_success("grep -q 'ttyACM0 has gone' /tmp/log")
        self.pc.run(f"echo 0 | tee {switch}")
        self.pc.await_log("the cable is on ttyGS0", times=2)
        self.pc.await_success("[ $(grep -c 'the cable is on' /tmp/log) = 2 ]")
        for state in "/tmp/host", "/var/lib/baudcade":
            self.pc.await_success(f"grep -qs ' well ' {state}/.recording-*")

        self.pc.run("kill $(cat /tmp/pid)")
        self.pc.await_success("test -s /tmp/summary")
        for summary in self.pc.stop(), json.loads(self.pc.read("/tmp/summary")):
            self.assertEqual(summary["link"]["peer"], "extended")
            self.assertGreater(summary["link"]["frames_ok"], 0)

    def test_a_device_that_is_not_reading_does_not_hold_up_the_exit(self) -> None:
        self.pc.start(f"--link /dev/ttyACM0 {PLAY}")
        self.pc.await_log("the cable is on ttyACM0")
        self.pc.run("timeout 1 cat /dev/zero >/dev/ttyACM0 || :")
        start = self.pc.clock()
        self.pc.stop()
        self.assertEqual(self.pc.run("systemctl show --value -p Result baudcade"), "success")
        self.assertLess(self.pc.clock() - start, STOP_SECONDS)

    def test_nor_the_doctor(self) -> None:
        self.pc.run("systemctl stop baudcade")
        start = self.pc.clock()
        _, report = self.pc.try_run("baudcade doctor --display none --link /dev/ttyACM0")
        self.assertIn("Nothing answers", report)
        self.assertLess(self.pc.clock() - start, STOP_SECONDS)


if __name__ == "__main__":
    unittest.main()
