#!/usr/bin/env python3
"""The service, under its own restrictions, follows the keymap of a real kernel."""

import unittest

from harness import Pc

# Z and Y as in Germany, a letter outside ASCII, and a dead key.
KEYMAP = """keymaps 0-1
keycode 44 = +y +Y
keycode 21 = +z +Z
keycode 39 = U+00f6 U+00d6
keycode 13 = dead_acute dead_grave
"""


class KeymapTest(unittest.TestCase):
    def test_hints_and_typing_follow_loadkeys(self) -> None:
        with Pc("keymap", options=None) as pc:
            pc.write("/run/keymap", KEYMAP)
            pc.run("loadkeys --unicode --console /dev/tty1 /run/keymap")
            pc.start("--play stack:marathon")
            pc.await_text("Y Turn back")

            pc.start()
            pc.await_text("Settings")
            pc.await_keyboard()
            pc.tap("down", "right", "right", "ret", "down", "down", "ret")
            pc.await_text("Type your name")
            pc.tap("y", "semicolon", "shift+equal", "e", "ret")
            pc.await_success("grep -a ' ZÖÈ$' /var/lib/baudcade/choices")


if __name__ == "__main__":
    unittest.main()
