#!/usr/bin/env python3
"""Page flips and late drawing on vkms, whose vertical blank is real, and screens with no EDID."""

import bisect
import re
import statistics
import struct
import subprocess
import unittest
import zlib
from pathlib import Path

from harness import OWN_CLOCK, Pc, Picture, wait_for

# vkms is loaded first and is Virtual-1. The other card stands for a fixed panel with no EDID.
QEMU = ["-device", "bochs-display,edid=off,romfile=", *OWN_CLOCK]
KERNEL = "modprobe.blacklist=bochs video=Virtual-2:800x480"
TRACING = "/sys/kernel/tracing"
CRC = "/sys/kernel/debug/dri/0/crtc-0/crc"
PAGE_FLIP = 0xc01864b0  # DRM_IOCTL_MODE_PAGE_FLIP
PERIOD_MS = 1000 / 59.94


def vkms_crc(picture: Picture) -> int:
    """What vkms makes of each frame that it shows: a bare CRC-32 of 16-bit ARGB."""
    wide = b"".join(struct.pack("<4H", 0xffff, *(level * 257 for level in colour))
                    for colour in struct.iter_unpack("3B", picture.rgb))
    return zlib.crc32(wide, 0xffffffff) ^ 0xffffffff


@unittest.skipUnless(subprocess.getoutput("dpkg --print-architecture") == "amd64",
                     "vkms is built with this machine's own compiler")
class VerticalBlank(unittest.TestCase):
    pc: Pc

    @classmethod
    def setUpClass(cls) -> None:
        script = Path(__file__).parent / "harness" / "make-vkms"
        module = Path(subprocess.check_output([script], text=True).strip())
        cls.pc = cls.enterClassContext(Pc("vblank", screen="none", options=None, qemu=QEMU,
                                          kernel=KERNEL, files={"/vkms.ko": module}))
        cls.pc.run("modprobe -a $(modinfo -F depends /vkms.ko | tr , ' ') && insmod /vkms.ko"
                   f" && modprobe bochs && mount -t tracefs none {TRACING}"
                   " && mount -t debugfs none /sys/kernel/debug && udevadm settle")

    def start(self, card: int, options: str = "") -> None:
        self.pc.start(f"--link off --display drm:/dev/dri/card{card} --set console.effects=calm"
                      f" {options}")
        self.pc.await_log("first frame")
        self.pc.await_keyboard()

    def still_picture(self, text: str) -> Picture:
        def look() -> Picture | None:
            picture = self.pc.screenshot()
            return picture if text in picture.text() and picture == self.pc.screenshot() else None
        return wait_for(look, f"a still picture with {text!r}").canvas()

    def await_on_vkms(self, picture: Picture) -> None:
        crc = f"{vkms_crc(picture):#010x}"
        self.pc.run(f"echo auto >{CRC}/control")
        wait_for(lambda: crc in self.pc.run(f"dd if={CRC}/data bs=64 count=1 status=none"),
                 f"the picture whose CRC is {crc}")

    def test_without_an_edid_the_mode_is_640x480_or_what_video_says(self) -> None:
        self.start(0)
        self.assertIn("(DRM, 640x480, 32 bpp), paced by its vertical blank: no EDID", self.pc.log())
        self.start(1)
        self.pc.await_text("Quit")
        shown = self.pc.screenshot()
        self.assertEqual((shown.width, shown.height), (800, 480))

    def test_each_flipped_buffer_holds_the_whole_picture(self) -> None:
        steps = [("ret", "Marathon"), ("down", "Marathon"), ("down", "Marathon")]
        pictures: list[Picture] = []
        self.start(1)
        for key, text in steps:
            self.pc.tap(key)
            pictures.append(wait_for(
                lambda: new if (new := self.still_picture(text)) not in pictures else None, key))
        self.start(0)
        for (key, _), picture in zip(steps, pictures):
            self.pc.tap(key)
            self.await_on_vkms(picture)

    def trace(self, seconds: int) -> tuple[list[float], list[float]]:
        """The times in ms of the game's page flips, and of the vertical blanks."""
        log = self.pc.run(
            f"cd {TRACING}; echo 'cmd == {PAGE_FLIP}' >events/syscalls/sys_enter_ioctl/filter;"
            " echo mono >trace_clock; echo sys_enter_ioctl drm_vblank_event >set_event;"
            f" sleep {seconds}; echo >set_event; cat trace; cd /")
        flips, blanks = ([float(time) * 1000 for time in re.findall(rf" ([\d.]+): {event}", log)]
                         for event in ("sys_ioctl", "drm_vblank_event:"))
        return [flip for flip in flips if blanks[0] < flip < blanks[-1]], blanks

    def test_frames_are_flipped_one_to_a_blank_and_shortly_before_it(self) -> None:
        self.start(0, "--play dodge --bot 5 --seed 1")
        wait_for(lambda: len(self.trace(1)[0]) > 30, "the game to move")
        flips, blanks = self.trace(4)
        served = [bisect.bisect(blanks, flip) for flip in flips]
        leads = [blanks[blank] - flip for blank, flip in zip(served, flips)]
        print(f"{len(flips)} flips in {len(blanks)} blanks, ahead by {min(leads):.2f} to"
              f" {max(leads):.2f} ms, median {statistics.median(leads):.2f} ms")
        self.assertGreater(len(flips), len(blanks) / 2)
        self.assertEqual(len(set(served)), len(served))
        # Drawn straight after the blank before, a frame would be a whole period early.
        self.assertLess(statistics.quantiles(leads, n=20)[-1], PERIOD_MS / 3)
        self.assertNotIn("now drawing", self.pc.log())


if __name__ == "__main__":
    unittest.main()
