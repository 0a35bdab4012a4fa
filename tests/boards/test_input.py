#!/usr/bin/env python3
"""Keyboards, pads and push buttons on a real kernel: QEMU's USB keyboard, and uinput devices."""

import gzip
import random
import re
import unittest
from dataclasses import dataclass
from typing import ClassVar, Iterable

from harness import OWN_CLOCK, Pc, program, wait_for

RECORDING = "/var/lib/baudcade/test.replay"
MARATHON = f"--play stack:marathon --seed 1 --record {RECORDING}"
COUNTDOWN = ["sleep 1600"]
HELP_ROW = 21
PUSH_BUTTONS = ["KEY_LEFT", "KEY_RIGHT", "KEY_UP", "KEY_DOWN", "KEY_ENTER"]


@dataclass
class Switch:
    """Something to press, as the reports that press and release it."""

    on: str
    off: str

    def tap(self, slot: int = 0, ms: int = 40) -> list[str]:
        return [f"send {slot} {self.on}", f"sleep {ms}", f"send {slot} {self.off}", "sleep 60"]


def key(name: str) -> Switch:
    return Switch(f"{name} 1", f"{name} 0")


def axis(name: str, value: int, rest: int = 0) -> Switch:
    return Switch(f"{name} {value}", f"{name} {rest}")


def both(first: Switch, second: Switch) -> Switch:
    return Switch(f"{first.on} {second.on}", f"{first.off} {second.off}")


def roll(start: Switch, through: Switch) -> list[str]:
    reports = [start.on, through.on, start.off, through.off]
    return [line for report in reports for line in (f"send 0 {report}", "sleep 60")]


def burst(slot: int, reports: Iterable[str]) -> str:
    return f"send {slot} " + " SYN_REPORT 0 ".join(reports)


def bounce(name: str, closed: bool) -> list[str]:
    """Each push button is a device of its own, as the gpio-key overlay makes them."""
    slot = PUSH_BUTTONS.index(name)
    edges = [closed, not closed, closed, not closed, closed]
    return [burst(slot, (f"{name} {int(edge)}" for edge in edges)), "sleep 100"]


def push(name: str) -> list[str]:
    return bounce(name, True) + bounce(name, False)


HAT_LEFT, HAT_UP = axis("ABS_HAT0X", -1), axis("ABS_HAT0Y", -1)
SNES_LEFT, SNES_UP = axis("ABS_X", 0, 127), axis("ABS_Y", 0, 127)
SNES_RIGHT, SNES_B = axis("ABS_X", 255, 127), key("BTN_THUMB2")
SNES_DOWN, SNES_A = axis("ABS_Y", 255, 127), key("BTN_THUMB")


class InputTest(unittest.TestCase):
    pc: ClassVar[Pc]

    @classmethod
    def setUpClass(cls) -> None:
        helper = {"/usr/local/bin/uinput": program("tests/boards/uinput")}
        cls.pc = cls.enterClassContext(Pc("input", options=None, files=helper, qemu=OWN_CLOCK))
        # At real-time priority, or the game would run between the edges of a bounce.
        cls.pc.run("modprobe uinput; mkfifo /run/script /run/done;"
                   " setsid -f chrt 1 uinput <>/run/script >/run/uinput.log 2>&1")

    def tearDown(self) -> None:
        self.play(f"unplug {slot}" for slot in range(len(PUSH_BUTTONS)))

    def play(self, script: Iterable[str]) -> None:
        """Has the helper in the guest obey these lines, and waits until it has."""
        lines = "\n".join([*script, "touch /run/done\n"])
        self.pc.write("/run/lines", gzip.compress(lines.encode()))
        self.pc.run("gzip -d </run/lines >/run/script; cat /run/done")

    def await_devices(self, count: int) -> None:
        """Besides the PS/2 keyboard."""
        wait_for(lambda: self.pc.count_inputs() == count + 1, f"{count} more input devices",
                 show=self.pc.log)

    def start(self, options: str, *kinds: str, keep_state: bool = False) -> None:
        self.pc.start(options, keep_state)
        self.play(f"plug {slot} {kind}" for slot, kind in enumerate(kinds))
        self.await_devices(len(kinds))

    def point_at(self, help_line: str, down: Switch) -> None:
        """Moves down a menu until this help shows, however many items come before its own."""
        def shown() -> str:
            return self.pc.screen_text().split("\n")[HELP_ROW].strip()

        def has_arrived() -> bool:
            before = wait_for(shown, "a line of help")
            if help_line not in before:
                self.play(down.tap())
                wait_for(lambda: shown() not in ("", before), "the cursor to move")
            return help_line in before
        wait_for(has_arrived, help_line, show=self.pc.screen_text)

    def recorded(self) -> list[str]:
        """The presses and releases of the game that has been stopped, such as "+left"."""
        return re.findall(r"^\d+ ([+-]\w+)", self.pc.read(RECORDING).decode(), re.MULTILINE)

    def presses(self) -> list[str]:
        return [event[1:] for event in self.recorded() if event[0] == "+"]

    def play_marathon(self, confirm: Switch, left: Switch, up: Switch) -> None:
        """From the title screen: one move, a roll from Left through Up, then drops to the end."""
        self.play(confirm.tap() * 3 + COUNTDOWN + left.tap() + roll(left, up)
                  + confirm.tap() + up.tap(ms=20) * 20)
        self.assertTrue(self.pc.stop()["over"])
        presses = self.presses()
        self.assertEqual(presses[:2], ["left", "left"])
        self.assertIn(presses[2], ["cw", "ccw"])
        self.assertEqual(set(presses[3:]), {"drop"})

    def test_xbox_pads_play_with_either_kind_of_dpad_or_both(self) -> None:
        left, up = key("BTN_TRIGGER_HAPPY1"), key("BTN_TRIGGER_HAPPY3")
        for kind, dpad in {
            "xbox-hat": (HAT_LEFT, HAT_UP),
            "xbox-buttons": (left, up),
            "xbox-both": (both(HAT_LEFT, key("BTN_DPAD_LEFT")), both(HAT_UP, key("BTN_DPAD_UP"))),
        }.items():
            with self.subTest(kind):
                self.play(["unplug 0"])
                self.start(f"--record {RECORDING}", kind)
                self.play_marathon(key("BTN_SOUTH"), *dpad)

    def test_an_unknown_pad_is_taught_and_plays_after_a_restart(self) -> None:
        self.start("", "unknown")
        self.pc.await_text("New pad")
        main, start, second = key("BTN_TRIGGER"), key("BTN_BASE"), key("BTN_THUMB")
        lesson = [start, HAT_UP, axis("ABS_HAT0Y", 1), HAT_LEFT, axis("ABS_HAT0X", 1),
                  main, start, second, *[main] * 5]
        self.play([*(line for switch in lesson for line in switch.tap()), "unplug 0"])
        self.start(f"--record {RECORDING}", "unknown", keep_state=True)
        self.play_marathon(main, HAT_LEFT, HAT_UP)

    def test_identical_pads_are_two_players_and_one_gets_its_seat_back(self) -> None:
        self.start("", "snes", "snes")
        self.play(SNES_A.tap())
        self.pc.await_text("Marathon")
        self.point_at("People and computers", SNES_DOWN)
        self.play(SNES_A.tap() * 2 + SNES_A.tap(1) + SNES_A.tap(0))
        self.pc.await_text("pick your player")
        self.play(SNES_A.tap() + COUNTDOWN + [f"send 1 {SNES_DOWN.on}", "sleep 100", "unplug 1"])
        self.pc.await_text("Resume")
        self.play(["plug 1 snes"])
        self.await_devices(2)
        # Were Down still held, the first player's piece would land and lock in this time.
        self.play(SNES_A.tap() + COUNTDOWN + ["sleep 1200"] + roll(SNES_LEFT, SNES_UP)
                  + SNES_UP.tap(1) + SNES_UP.tap(0, ms=20) * 20)
        summary = self.pc.stop()
        self.assertEqual((summary["result"], summary["pieces"]), ("win", 1))

    def test_four_pads_pick_four_players_and_play_a_series_through_an_unplugging(self) -> None:
        names = ["ANN", "BEN", "CAL", "DOT"]
        self.pc.start(" ".join(f"--player {name}" for name in names))
        self.pc.stop()
        self.start(f"--record {RECORDING} --set match.first_to=2", *["snes"] * 4, keep_state=True)
        self.play(SNES_A.tap())
        self.pc.await_text("Marathon")
        self.point_at("People and computers", SNES_DOWN)
        self.play(SNES_A.tap() * 2)
        # The first seat starts with the board's own player, and the others with a guest before it.
        for pad in range(4):
            self.play(SNES_A.tap(pad) + SNES_RIGHT.tap(pad) * (2 if pad > 0 else 1))
        self.point_at("Its player or level", SNES_DOWN)
        self.play(SNES_A.tap())
        changes: list[list[str]] = [SNES_LEFT.tap(), [], SNES_RIGHT.tap(), SNES_RIGHT.tap() * 2]
        for change in changes:
            self.play(SNES_RIGHT.tap() + SNES_DOWN.tap() * 2 + change + SNES_UP.tap() * 2)
        self.play(SNES_B.tap())
        self.point_at("pick your player", SNES_DOWN)

        def knock_out_three() -> None:
            self.pc.await_play()
            for pad in range(3):
                self.play(SNES_UP.tap(pad, ms=20) * 16)
            self.play(["sleep 2500"])

        self.play(SNES_A.tap(3))
        knock_out_three()
        self.pc.await_text("Next round")
        self.play(SNES_A.tap(1))
        self.pc.await_play()
        self.play(["unplug 2"])
        self.pc.await_text("CAL's pad was unplugged")
        self.play(["plug 2 snes"])
        self.await_devices(4)
        self.play(SNES_A.tap(2))
        knock_out_three()
        self.pc.await_text("Rematch")
        self.pc.screenshot("four-seats")
        self.pc.stop()

        replay = self.pc.read(RECORDING).decode()
        self.assertEqual(re.findall(r"^seat \d person (\w+)", replay, re.MULTILINE), names)
        delays = dict(re.findall(r"^set (\d) handling.das_ms (\d+)", replay, re.MULTILINE))
        self.assertEqual(delays, {"1": "267", "3": "133", "4": "100"})
        self.assertIn("match_point 4", replay)
        self.assertEqual(set(re.findall(r"^\d+ (\d )?\+drop", replay, re.MULTILINE)),
                         {"", "2 ", "3 "})

    def test_five_bouncing_buttons_play_pause_and_finish_a_game(self) -> None:
        self.start(f"--record {RECORDING} --set handling.soft_drop_ms=0", *PUSH_BUTTONS)
        self.play(push("KEY_ENTER") * 3 + COUNTDOWN + push("KEY_UP") + push("KEY_ENTER")
                  + bounce("KEY_LEFT", True) + bounce("KEY_RIGHT", True) + ["sleep 500"]
                  + bounce("KEY_LEFT", False) + bounce("KEY_RIGHT", False))
        self.pc.await_text("Resume")
        self.play(push("KEY_ENTER") + COUNTDOWN + bounce("KEY_DOWN", True))
        self.pc.await_text("Action Done")
        self.assertTrue(self.pc.stop()["over"])
        self.assertEqual(self.presses(), ["cw", "hold", "left", "right", "down"])

    def test_ten_thousand_presses_all_take_effect_in_order(self) -> None:
        buttons = {"KEY_LEFT": "left", "KEY_RIGHT": "right", "KEY_X": "cw", "KEY_Z": "ccw"}
        chance = random.Random(9)
        self.start(MARATHON, "keyboard")
        # The kernel queues 15 taps, and an emulated frame can take any time at all.
        catch_up = f"await {self.pc.pid()}"
        script: list[str] = []
        expected: list[str] = []
        while len(expected) < 20000:
            # A press of 1 ms, then a burst of nine with no time between them.
            names = chance.choices(list(buttons), k=10)
            first, *rest = (f"{name} {value}" for name in names for value in (1, 0))
            script += [f"send 0 {first}", "sleep 1", burst(0, rest), catch_up]
            expected += [sign + buttons[name] for name in names for sign in "+-"]
        self.play(COUNTDOWN + script)
        self.pc.stop()
        recorded = self.recorded()
        self.assertEqual(len(recorded), len(expected))
        self.assertTrue(recorded == expected, "the order differs")

    def test_a_tap_during_a_stall_is_still_a_tap(self) -> None:
        self.start(MARATHON, "keyboard")
        self.play(COUNTDOWN)
        # Long enough for DAS, and too short to pause the game.
        lines = key("KEY_LEFT").tap(ms=1) + ["sleep 250", "touch /run/done\n"]
        self.pc.write("/run/tap", "\n".join(lines).encode())
        self.pc.run("game=$(pidof baudcade); kill -STOP $game; cat /run/tap >/run/script;"
                    " cat /run/done; kill -CONT $game")
        cells = self.pc.stop()["piece"]["cells"]
        self.assertEqual(self.recorded(), ["+left", "-left"])
        self.assertIn(min(x for x, _ in cells), [2, 3])

    def test_a_usb_keyboard_plugged_in_later_works_once_its_permissions_are_set(self) -> None:
        self.start("")
        self.pc.run("modprobe -a usbhid hid-generic; udevadm control --stop-exec-queue")
        self.pc.plug("usb-kbd", "late")
        wait_for(lambda: re.search("Permission denied; .* input", self.pc.log()), "the remedy")
        self.pc.run("udevadm control --start-exec-queue")
        self.await_devices(1)
        self.pc.tap("ret")
        self.pc.await_text("Marathon")
        self.pc.unplug("late")
        self.await_devices(0)

    def test_another_terminal_gets_the_keys_while_it_shows(self) -> None:
        self.start(MARATHON)
        self.pc.tap("ctrl+alt+f2")
        self.pc.await_success("grep -x tty2 /sys/class/tty/tty0/active")
        wait_for(lambda: "login:" in self.pc.console_text(2), "a login prompt")
        self.pc.type("xzx")
        wait_for(lambda: "login: xzx" in self.pc.console_text(2), "the typing")
        self.pc.tap("ctrl+alt+f1")
        self.pc.await_text("Resume")
        self.pc.stop()
        self.assertEqual(self.presses(), [])

    def test_no_key_reaches_the_shell_beneath_and_keys_work_after_any_exit(self) -> None:
        self.pc.run("systemctl stop baudcade getty@tty1")
        game = "baudcade --play stack:marathon --link off --state-dir /run/state"
        for signal in ["TERM", "KILL"]:
            with self.subTest(signal):
                self.pc.run(f"rm -f /run/typed; setsid -cf sh -c '{game}; head -n 1 >/run/typed'"
                            " <>/dev/tty1 >/dev/tty1 2>&1")
                self.pc.await_text("Pause")
                self.await_devices(0)
                self.pc.tap("up", "ret", "esc")
                self.pc.await_text("Resume")
                self.pc.run(f"kill -{signal} $(pidof baudcade)")
                self.pc.await_success("pidof head")
                self.pc.type("ok\n")
                self.pc.await_success("test -s /run/typed")
                self.assertEqual(self.pc.read("/run/typed"), b"ok\n")


if __name__ == "__main__":
    unittest.main()
