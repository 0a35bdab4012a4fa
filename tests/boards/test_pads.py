#!/usr/bin/env python3
"""Pads through the kernel's real drivers: HID pads by uhid, and an xpad stick as a USB gadget."""

import gzip
import re
import struct
import unittest
from dataclasses import dataclass, field
from typing import ClassVar, Sequence

from harness import Pc, wait_for

RECORDING = "/var/lib/baudcade/test.replay"
RECORD = f"--record {RECORDING} --set console.demo_after_s=0"
OWN_MAPPINGS = "/var/lib/baudcade/gamecontrollerdb.txt"
USB, BLUETOOTH = 3, 5
JOYSTICK, GAMEPAD = 4, 5
X, Y, Z, RX, RY, RZ = range(0x30, 0x36)
UHID_DESTROY, UHID_CREATE2, UHID_INPUT2 = 1, 11, 12
# uhid takes one event from each write, and pads a short one with zeros.
UHID_RECORD = 512
PLACES = ["bottom", "right", "left", "top", "start"]


def descriptor(application: int, buttons: int, axes: Sequence[int], hat: bool) -> bytes:
    """Sixteen bits for the buttons, a byte for each axis, and one for the hat."""
    items = [0x05, 1, 0x09, application, 0xA1, 1]
    items += [0x05, 9, 0x19, 1, 0x29, buttons, 0x15, 0, 0x25, 1, 0x75, 1, 0x95, buttons, 0x81, 2]
    items += [0x95, 16 - buttons, 0x81, 1, 0x05, 1]
    items += [byte for usage in axes for byte in (0x09, usage)]
    items += [0x26, 255, 0, 0x75, 8, 0x95, len(axes), 0x81, 2]
    items += [0x09, 0x39, 0x25, 7, 0x95, 1, 0x81, 0x42] if hat else [0x95, 1, 0x81, 1]
    return bytes([*items, 0xC0])


@dataclass
class HidPad:
    name: str
    bus: int
    ids: tuple[int, int, int]  # vendor, product, version
    bits: Sequence[int]  # of the buttons in PLACES
    buttons: int = 14
    axes: Sequence[int] = (X, Y, Z, RZ)
    application: int = GAMEPAD
    driver: str = "hid-generic"
    confirm: str = "bottom"
    hat: bool = True
    pipe: str = field(init=False)

    def __post_init__(self) -> None:
        self.pipe = "/run/uhid-{:x}-{:x}-{:x}".format(*self.ids)

    def creation(self) -> bytes:
        items = descriptor(self.application, self.buttons, self.axes, self.hat)
        return (struct.pack("<I128s128xHHIII4x", UHID_CREATE2, self.name.encode(), len(items),
                            self.bus, *self.ids) + items).ljust(UHID_RECORD, b"\0")

    def report(self, place: str = "", x: int = 128) -> bytes:
        buttons = 1 << self.bits[PLACES.index(place)] if place else 0
        sticks = [x] + [0 if RX in self.axes and axis in (Z, RZ) else 128 for axis in self.axes[1:]]
        data = struct.pack("<H", buttons) + bytes([*sticks, 8])
        return (struct.pack("<IH", UHID_INPUT2, len(data)) + data).ljust(UHID_RECORD, b"\0")


class XpadStick:
    """Hori's Fighting Stick EX2, whose triggers are buttons, on the far end of dummy_hcd."""

    name, driver, confirm, pipe = "Hori Fighting Stick EX2", "xpad", "bottom", "/run/xpad"
    REPORT_SIZE = 20
    INTERFACE = bytes([9, 4, 0, 0, 2, 0xFF, 93, 1, 0,
                       7, 5, 0x81, 3, 32, 0, 4,
                       7, 5, 0x02, 3, 32, 0, 4])
    # FunctionFS's version 2 header, for full and high speed, and its empty table of strings.
    DESCRIPTORS = struct.pack("<5I", 3, 20 + 2 * len(INTERFACE), 3, 3, 3) + 2 * INTERFACE
    STRINGS = struct.pack("<4I", 2, 16, 0, 0)
    SCRIPT = f"""set -e
        modprobe -a dummy_hcd usb_f_fs xpad
        mount -t configfs none /sys/kernel/config
        mkdir /sys/kernel/config/usb_gadget/pad /run/ffs; cd /sys/kernel/config/usb_gadget/pad
        echo 0x0f0d >idVendor; echo 0x000d >idProduct
        mkdir configs/c.1 functions/ffs.pad; ln -s functions/ffs.pad configs/c.1
        mount -t functionfs pad /run/ffs
        exec 3<>/run/ffs/ep0; cat /run/descriptors >&3; cat /run/strings >&3
        ls /sys/class/udc >UDC
        exec dd bs={REPORT_SIZE} iflag=fullblock of=/run/ffs/ep1 <>{pipe}"""

    def report(self, place: str = "") -> bytes:
        bits = {"": 0, "bottom": 0x1000, "right": 0x2000, "left": 0x4000, "top": 0x8000,
                "start": 0x10}[place]
        return struct.pack("<BBH", 0, self.REPORT_SIZE, bits).ljust(self.REPORT_SIZE, b"\0")


Pad = HidPad | XpadStick

SWITCH_ORDER = (1, 2, 0, 3, 9)
PDP = HidPad("PDP Faceoff Wired Pro Controller", USB, (0x0E6F, 0x0180, 0x0111), SWITCH_ORDER)
KNOWN = [
    PDP,
    HidPad("HORIPAD S", USB, (0x0F0D, 0x00C1, 0x0111), SWITCH_ORDER),
    HidPad("Core (Plus) Wired Controller", USB, (0x20D6, 0xA711, 0x0111), SWITCH_ORDER),
    HidPad("8Bitdo SN30 Pro in X mode", BLUETOOTH, (0x045E, 0x02E0, 0x0903), (0, 1, 2, 3, 7), 10,
           (X, Y, Z, RX, RY, RZ), driver="microsoft"),
    HidPad("8Bitdo SN30 Pro", BLUETOOTH, (0x2DC8, 0x6101, 0x0100), (1, 0, 4, 3, 11), 15,
           confirm="right"),
    HidPad("USB Gamepad ", USB, (0x0079, 0x0011, 0x0110), (2, 1, 3, 0, 9), 10, (X, Y), JOYSTICK,
           "dragonrise", "right", hat=False),
    # Only the installed database knows this one.
    HidPad("PlayStation Classic", USB, (0x054C, 0x0CDA, 0x0111), (2, 1, 3, 0, 9), 10, (X, Y),
           hat=False),
]
SATURN = HidPad("Saturn-style pad", USB, (0x0079, 0x0011, 0x0111), (1, 2, 0, 3, 9), 10, (X, Y),
                JOYSTICK, "dragonrise", hat=False)
STRANGER = HidPad("Numbered pad", USB, (0x1234, 0x5678, 0x0100), (5, 4, 3, 2, 1))


class PadTest(unittest.TestCase):
    pc: ClassVar[Pc]

    @classmethod
    def setUpClass(cls) -> None:
        cls.pc = cls.enterClassContext(Pc("pads", options=None))
        cls.pc.run("modprobe -a uhid hid-generic hid-microsoft hid-dr")

    def send(self, pad: Pad, data: bytes) -> None:
        self.pc.write("/run/reports", gzip.compress(data))
        self.pc.run(f"gzip -d </run/reports >{pad.pipe}")

    def tap(self, pad: Pad, *places: str) -> None:
        self.send(pad, b"".join(pad.report(place) + pad.report() for place in places))

    def plug(self, pad: Pad) -> None:
        self.pc.run(f"mkfifo {pad.pipe}")
        if isinstance(pad, HidPad):
            self.pc.run(f"setsid -f dd bs={UHID_RECORD} iflag=fullblock of=/dev/uhid"
                        f" <>{pad.pipe} >/dev/null 2>&1")
            self.send(pad, pad.creation())
            self.addCleanup(self.send, pad, bytes([UHID_DESTROY]).ljust(UHID_RECORD, b"\0"))
        else:
            for name, contents in [("descriptors", pad.DESCRIPTORS), ("strings", pad.STRINGS),
                                   ("gadget", pad.SCRIPT.encode())]:
                self.pc.write(f"/run/{name}", contents)
            self.pc.run("setsid -f sh /run/gadget </dev/null >/run/gadget.log 2>&1")
        self.pc.await_log(f" is {pad.name}, a pad")
        driver = self.pc.run(f"name=$(grep -lx '{pad.name}' /sys/class/input/input*/name);"
                             " basename $(readlink ${name%name}device/driver)")
        self.assertEqual(driver.strip(), pad.driver)

    def check_buttons(self, pads: Sequence[Pad]) -> None:
        """From the title screen: each pad chooses and goes back, and then plays and pauses."""
        for pad in pads:
            self.tap(pad, pad.confirm)
            self.pc.await_text("Marathon")
            self.tap(pad, "right" if pad.confirm == "bottom" else "bottom")
            self.pc.await_text("Settings")
        self.tap(pads[0], *[pads[0].confirm] * 2)
        for pad in pads:
            self.tap(pad, pad.confirm)
            self.pc.await_text("Pause")
            self.pc.await_play()
            self.tap(pad, *PLACES)
            self.pc.await_text("Resume")
        self.pc.stop()
        presses = re.findall(r"^\d+ \+(\w+)", self.pc.read(RECORDING).decode(), re.MULTILINE)
        self.assertEqual(presses, ["ccw", "cw", "hold", "half"] * len(pads))

    def test_known_pads_have_start_back_and_the_rotations_in_place(self) -> None:
        self.pc.start(RECORD)
        pads: list[Pad] = [*KNOWN, XpadStick()]
        for pad in pads:
            self.plug(pad)
        self.check_buttons(pads)

    def test_a_pad_that_is_not_certain_is_offered_teaching(self) -> None:
        self.pc.start()
        self.plug(SATURN)
        self.pc.await_text("New pad")
        self.tap(SATURN, "bottom")
        self.pc.await_text("Press Up on the d-pad")

    def test_the_owners_file_maps_a_pad_and_its_bad_line_is_named(self) -> None:
        self.pc.start(RECORD)
        self.pc.write(OWN_MAPPINGS, "nonsense\r\n03000000341200007856000000010000,Mine,"
                      "a:b5,b:b4,x:b3,y:b2,start:b1,leftx:a0,lefty:a1,platform:Linux,\r\n")
        self.plug(STRANGER)
        self.pc.await_log(f"{OWN_MAPPINGS}:1 is skipped")
        self.check_buttons([STRANGER])
        _, report = self.pc.try_run("baudcade doctor --state-dir /var/lib/baudcade --link off")
        self.assertIn(f"{OWN_MAPPINGS}:1", report)

    def test_a_trembling_stick_does_not_wake_a_still_screen(self) -> None:
        pad = HidPad("Trembling pad", USB, (0x0E6F, 0x0181, 0x0111), SWITCH_ORDER)
        self.pc.start("--play stack:marathon")
        self.plug(pad)
        self.tap(pad, "start")
        self.pc.await_text("Resume")
        status = f"grep ^voluntary /proc/{self.pc.pid()}/status"

        def wakes_during(action: bytes) -> int:
            self.pc.write("/run/action", gzip.compress(action))
            # One report at a time, so that each could wake the game.
            counts = self.pc.run(f"{status}; gzip -d </run/action | split -b {UHID_RECORD}"
                                 f" --filter='cat >{pad.pipe}'; {status}")
            before, after = map(int, re.findall(r"\d+", counts))
            return after - before

        shaking = b"".join(pad.report(x=128 + 30 * (-1) ** i) for i in range(30))
        trembling = b"".join(pad.report(x=128 + i % 3) for i in range(30))
        self.assertGreaterEqual(wakes_during(shaking), 15)
        wait_for(lambda: wakes_during(trembling) <= 2, "a trembling stick to wake nothing")


if __name__ == "__main__":
    unittest.main()
