#!/usr/bin/env python3
"""The installed service hosts a room by key presses, and a second daemon joins over loopback."""

import json
import unittest

from harness import Pc, wait_for
from harness.waiting import BOOT_SECONDS

HOST = "--play stack:lan --seed 1 --summary --set console.name=ADA"
GUEST = ("baudcade --display none --link off --config /dev/null --state-dir /tmp/guest"
         " --set console.name=BOB --play stack:lan --bot 3 --matches 1 --summary")


class Lan(unittest.TestCase):
    def test_the_service_hosts_a_match_to_its_result(self) -> None:
        with Pc("lan", options=HOST) as pc:
            # On a board that is still booting, either daemon could be silent for too long.
            pc.try_run("systemctl is-system-running --wait", BOOT_SECONDS)
            pc.await_text("Host a room")
            pc.await_keyboard()
            # The unit must let the service list its addresses, which it does through netlink.
            pc.run("ip address add 10.0.0.1/24 dev lo")
            pc.tap("ret")
            pc.await_text("This room is at 10.0.0.1")
            pc.run(f"setsid {GUEST} </dev/null >/tmp/summary 2>/tmp/log &")
            pc.await_text("BOB is ready")
            pc.screenshot("room")
            pc.tap("ret")
            pc.await_text("Esc Menu")

            def guest_has_finished() -> bool:
                pc.tap(*["spc"] * 4)
                return pc.try_run("test -s /tmp/summary")[0] == 0

            wait_for(guest_has_finished, "the top-out")
            pc.await_text("ADA  0 : 1  BOB")
            pc.screenshot("result")
            guest = json.loads(pc.run("cat /tmp/summary"))
            host = pc.stop()

        self.assertEqual((host["result"], guest["result"]), ("loss", "win"))
        self.assertEqual((host["link"]["peer"], guest["link"]["peer"]), ("lan", "lan"))
        self.assertEqual(host["seed"], guest["seed"])
        self.assertEqual(host["rows"], guest["opponent_rows"])


if __name__ == "__main__":
    unittest.main()
