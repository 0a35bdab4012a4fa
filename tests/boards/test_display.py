#!/usr/bin/env python3
"""Screens and the virtual terminal, through the kernel's own drivers."""

import base64
import gzip
import math
import unittest
from typing import Callable

from harness import Pc, Picture, wait_for
from harness.edid import VIC_640X480, edid, television
from harness.picture import Colour

# It boots on the firmware's framebuffer, 640x480 with a colour map, and has two cards for later.
CARDS = {"first": "0000:00:10.0", "second": "0000:00:11.0"}
QEMU = ["-device", "VGA,id=first,addr=0x10,xres=640,yres=480,vgamem_mb=128",
        "-device", "bochs-display,id=second,addr=0x11,xres=640,yres=480,romfile="]
KERNEL = "vga=0x301 modprobe.blacklist=bochs"
DRIVER = "/sys/bus/pci/drivers/bochs-drm"
EDID_FILE = "/sys/module/drm/parameters/edid_firmware"
# Pictures are compared, so the menus have to stand still.
CALM = "--set console.effects=calm"
GAME = ("setpriv --reuid baudcade --regid baudcade --groups video,input"
        f" baudcade --link off --state-dir /tmp/state --set sound.device=off {CALM}")

# The kernel's virtual framebuffer: pixels a row, and (shift, bits) of red, green and blue.
VFB_ROW = 1048
VFB_CHANNELS = {
    16: ((0, 5), (5, 6), (11, 5)),
    24: ((0, 8), (8, 8), (16, 8)),
    32: ((0, 8), (8, 8), (16, 8)),
}


def sample(width: int, height: int, pixel: Callable[[int, int], Colour],
           scale: float) -> list[Colour]:
    """
    The colours at some 3,000 places of a canvas that is centred on a screen at this scale. Each is
    at the corner of a tile or five pixels from it, where the scales here mix no two pixels.
    """
    tile = round(20 * scale)
    left, top = (width - 32 * tile) // 2, (height - 24 * tile) // 2
    return [pixel(left + math.ceil(x * tile / 20), top + math.ceil(y * tile / 20))
            for y in range(0, 480, 5) if y % 20 < 10 for x in range(0, 640, 5) if x % 20 < 10]


def turned_back(picture: Picture) -> Callable[[int, int], Colour]:
    """The pixels of a screen that shows the game rotated clockwise, as if it were upright."""
    return lambda x, y: picture.pixel(picture.width - 1 - y, x)


def is_alike(found: list[Colour], canvas: Picture, tolerance: int = 0) -> bool:
    pairs = zip(found, sample(640, 480, canvas.pixel, 1))
    return all(abs(a - b) <= tolerance for pair in pairs for a, b in zip(*pair))


class Display(unittest.TestCase):
    pc: Pc

    @classmethod
    def setUpClass(cls) -> None:
        cls.pc = cls.enterClassContext(
            Pc("display", screen="none", options=None, qemu=QEMU, kernel=KERNEL))
        cls.pc.run("udevadm settle")

    def stop(self) -> None:
        self.pc.run("pkill -x baudcade; while pidof baudcade; do sleep 0.1; done")

    def use_cards(self, *cards: str) -> None:
        """Leaves just these cards with a driver, numbered in this order."""
        unbind = "; ".join(f"echo {address} >{DRIVER}/unbind" for address in CARDS.values())
        self.pc.try_run(f"modprobe bochs; {unbind}")
        for card in cards:
            self.pc.run(f"echo {CARDS[card]} >{DRIVER}/bind")
        self.pc.run("udevadm settle")

    def set_monitor(self, card: str, status: str) -> None:
        """Plugs a monitor in ("on") or pulls it out ("off"), and has the kernel announce that."""
        self.pc.run(f"cd /sys/bus/pci/devices/{CARDS[card]}/drm/card*;"
                    f" echo {status} >$(echo card*/status); echo change >uevent")

    def screen(self, card: str = "first") -> Picture:
        return self.pc.screenshot(device=card)

    def await_text(self, text: str, card: str = "first") -> Picture:
        def look() -> Picture | None:
            picture = self.screen(card)
            return picture if text in picture.text() and picture == self.screen(card) else None
        return wait_for(look, f"{text!r} on the {card} card")

    def await_picture(self, picture: Picture, card: str = "first") -> None:
        wait_for(lambda: self.screen(card) == picture, f"the same picture on the {card} card")

    def await_log(self, text: str) -> None:
        self.pc.await_success(f"grep -F '{text}' /tmp/log")

    def start(self, options: str = "", variables: str = "") -> None:
        """Starts the game from a shell on tty9, which then copies a line to /tmp/typed."""
        self.stop()
        self.addCleanup(self.stop)
        self.pc.run("pkill -t tty9; rm -rf /tmp/typed /tmp/log /tmp/state;"
                    " openvt -f -s -c 9 -- sh -c"
                    f" '{variables} {GAME} {options} 2>/tmp/log; head -n 1 >/tmp/typed' 2>&1")

    def open_menu(self) -> Picture:
        """Goes from the title to a screen that stands still."""
        self.await_text("Quit")
        self.pc.await_keyboard()
        self.pc.tap("ret")
        return self.await_text("Marathon")

    def choose(self, help_line: str, key: str) -> None:
        """Moves through a menu with the key until this help shows, and presses Enter."""
        def has_arrived() -> bool:
            text = self.screen().text()
            if help_line not in text:
                self.pc.tap(key)
                wait_for(lambda: self.screen().text() != text, "the cursor to move")
            return help_line in text
        wait_for(has_arrived, help_line)
        self.pc.tap("ret")

    # First, because only a reboot brings the firmware's framebuffer back.
    def test_0_a_real_driver_replaces_the_firmware_framebuffer(self) -> None:
        self.pc.start(f"--link off {CALM}")
        self.addCleanup(self.pc.run, "systemctl stop baudcade")
        before = self.open_menu()
        self.pc.run("modprobe bochs")
        self.pc.await_log("(DRM, 640x480")
        self.assertIn("(fbdev, 640x480, 8 bpp)", self.pc.log())
        after = self.await_text("Marathon")
        # A VGA's colour map has six bits a channel.
        self.assertTrue(is_alike(sample(640, 480, before.pixel, 1), after, 4))

    def test_a_screen_may_come_late_and_go_with_the_game_intact(self) -> None:
        self.use_cards()
        # As a service, it has no terminal to fall back on.
        self.start("--play stack --seed 1 >/dev/null")
        self.await_log("there is no screen")
        self.use_cards("first")
        self.await_text("PIECES")
        self.pc.await_keyboard()
        self.pc.tap("esc")
        paused = self.await_text("Resume")
        self.use_cards("second")
        self.await_picture(paused, "second")

    def test_of_two_cards_the_one_with_a_monitor_is_used(self) -> None:
        self.use_cards("first", "second")
        self.set_monitor("second", "off")
        self.start("--display drm")
        menu = self.open_menu()
        self.set_monitor("first", "off")
        self.await_log("no screen is connected. Plug one in")
        self.set_monitor("second", "on")
        self.await_picture(menu, "second")
        self.start()
        self.await_text("Quit", "second")

    def plug_in(self, description: bytes) -> None:
        """Replaces the first card's monitor by one with this EDID."""
        self.pc.run(f"mkdir -p /lib/firmware; printf monitor >{EDID_FILE}")
        self.addCleanup(self.pc.run, rf"printf '\0' >{EDID_FILE}")
        self.pc.write("/lib/firmware/monitor", description)
        self.use_cards("first")

    def await_scaled(self, canvas: Picture, width: int, height: int, scale: float) -> Picture:
        def look() -> Picture | None:
            shown = self.screen()
            right = ((shown.width, shown.height) == (width, height)
                     and is_alike(sample(width, height, shown.pixel, scale), canvas))
            return shown if right else None
        return wait_for(look, f"the picture at {scale} on {width}x{height}")

    def test_the_mode_and_the_margin_suit_the_screen(self) -> None:
        self.use_cards("first")
        self.start()
        menu = self.open_menu()
        screens = [
            ("television-1080p", television(1920, 1080), 1920, 1080, 2),
            ("television-720p", television(1280, 720), 1280, 720, 1.35),
            ("television-4k-30hz", television(3840, 2160, 30), 1920, 1080, 2),
            ("vga-monitor", edid(1280, 1024, analog=True, vga=True), 640, 480, 1),
            ("wide-monitor", edid(1280, 720, vga=True), 1280, 720, 1.5),
            ("panel", edid(800, 480, vga=True, formats=[VIC_640X480]), 800, 480, 1),
        ]
        for name, description, width, height, scale in screens:
            with self.subTest(name):
                self.plug_in(description)
                shown = self.await_scaled(menu, width, height, scale)
                shown.save(self.pc.results / f"{name}.png")
                left, top = round(width - 640 * scale) // 2, round(height - 480 * scale) // 2
                for border in shown.crop(0, 0, left, height), shown.crop(0, 0, width, top):
                    self.assertLessEqual(border.colours(), {(0, 0, 0)})

    def test_the_doctor_lists_the_modes_if_the_one_that_is_set_is_not_offered(self) -> None:
        self.plug_in(television(1920, 1080))
        _, report = self.pc.try_run("baudcade doctor --link off --set display.mode=1234x567")
        self.assertRegex(" ".join(report.split()),
                         "note Screen .*television, 60 Hz.* Try 1920x1080@60, 1280x720@60")

    def test_a_portrait_panel_is_rotated_through_drm_and_fbdev(self) -> None:
        self.use_cards("first")
        self.start()
        menu = self.open_menu()
        self.plug_in(edid(720, 1280))
        for display in "drm", "fbdev":
            with self.subTest(display):
                self.start(f"--set display.device={display} --set display.rotate=90")
                self.await_log("picture 720x960, rotated 90 degrees")
                self.pc.await_keyboard()
                self.pc.tap("ret")
                wait_for(lambda: is_alike(sample(1280, 720, turned_back(self.screen()), 1.5), menu),
                         "the menu on its side")
                self.pc.screenshot(f"portrait-{display}", "first")

    def test_a_rotation_from_the_menu_shows_at_once_and_back_undoes_it(self) -> None:
        self.use_cards("first")
        self.start()
        self.await_text("Quit")
        self.pc.await_keyboard()
        self.pc.tap("down")
        self.choose("Handling, keys", "right")
        self.await_text("Keys and pads")
        self.choose("Margin and rotation", "down")
        self.await_text("Rotation")
        self.pc.tap("down", "right")
        wait_for(lambda: self.screen().crop(0, 0, 140, 480).colours() == {(0, 0, 0)}, "a border")
        self.pc.screenshot("trial", "first")
        self.pc.tap("esc")
        self.await_text("Keys and pads")

    def test_pulling_the_monitor_pauses_though_its_framebuffer_stays(self) -> None:
        for display in "auto", "fbdev":
            with self.subTest(display):
                self.use_cards("first")
                self.start(f"--display {display} --play stack --seed 1")
                self.await_log("first frame")
                self.set_monitor("first", "off")
                self.await_log("no screen is connected. Plug one in")
                self.pc.run("test -e /dev/fb0")
                _, report = self.pc.try_run(f"baudcade doctor --link off --display {display}")
                self.assertRegex(report, r"FAULT +Screen .*no screen is connected")
                self.set_monitor("first", "on")
                self.await_text("Resume")

    def sample_vfb(self, depth: int) -> list[Colour]:
        size = depth // 8
        memory = gzip.decompress(base64.b64decode(
            self.pc.run(f"head -c {768 * VFB_ROW * size} /dev/fb1 | gzip -1 | base64")))

        def pixel(x: int, y: int) -> Colour:
            at = (y * VFB_ROW + x) * size
            value = int.from_bytes(memory[at:at + size], "little")
            return tuple((value >> shift) % (1 << bits) * 255 // ((1 << bits) - 1)
                         for shift, bits in VFB_CHANNELS[depth])
        return sample(1024, 768, pixel, 1.6)

    def test_a_padded_framebuffer_may_have_any_depth_and_change_it(self) -> None:
        self.use_cards("first")
        self.start("--display fbdev")
        menu = self.open_menu()
        self.pc.run("modprobe vfb vfb_enable=1 videomemorysize=4000000 mode_option=1024x768;"
                    f" echo {VFB_ROW},768 >/sys/class/graphics/fb1/virtual_size; udevadm settle")
        self.addCleanup(self.pc.run, "modprobe -r vfb")
        self.start("--display fbdev:/dev/fb1")
        self.pc.await_keyboard()
        self.pc.tap("ret")
        for depth in VFB_CHANNELS:
            with self.subTest(depth=depth):
                self.pc.run(f"echo {depth} >/sys/class/graphics/fb1/bits_per_pixel")
                self.pc.tap("down", "up")
                self.await_log(f"(fbdev, 1024x768, {depth} bpp)")
                tolerance = 5 if depth == 16 else 0
                wait_for(lambda: is_alike(self.sample_vfb(depth), menu, tolerance), "the menu")

    def test_no_text_covers_the_game_and_other_terminals_can_be_reached(self) -> None:
        self.use_cards("first")
        for display in "drm", "fbdev":
            with self.subTest(display):
                self.start(f"--display {display}")
                menu = self.open_menu()
                self.pc.run("echo shell >/dev/tty9; echo '<0>kernel' >/dev/kmsg; sleep 0.5")
                self.assertEqual(self.screen(), menu)

                self.pc.tap("ctrl+alt+f8")
                self.pc.await_success("test $(fgconsole) = 8")
                self.pc.run("exec 8</dev/tty8; head -n 1 <&8 >/tmp/typed &")
                self.assert_shell_hears_only_new_keys()
                self.assertNotIn("Marathon", self.screen().text())
                self.pc.tap("ctrl+alt+f9")
                self.await_picture(menu)
                self.pc.await_keyboard()
                self.pc.tap("esc")
                self.await_text("Quit")

    def assert_shell_hears_only_new_keys(self) -> None:
        self.pc.await_success("test -e /tmp/typed")
        self.pc.type("ok\n")
        self.assertEqual(wait_for(lambda: self.pc.read("/tmp/typed"), "a line"), b"ok\n")

    def play_and_end(self, signal: str) -> None:
        self.start("--play stack")
        self.await_text("PIECES")
        self.pc.await_keyboard()
        self.pc.tap("up", "x", "esc")
        self.await_text("Resume")
        self.pc.tap("ret")
        self.pc.run(f"pkill -{signal} -x baudcade")
        self.pc.await_success("test -e /tmp/typed")

    def test_the_shell_beneath_gets_no_keys_and_all_is_restored(self) -> None:
        self.use_cards("first")
        self.play_and_end("KILL")
        self.assert_shell_hears_only_new_keys()

        # This also ends the graphics mode that the killed game left.
        self.play_and_end("TERM")
        self.assertEqual(self.pc.run("stty -g -F /dev/tty9"), self.pc.run("stty -g -F /dev/tty10"))
        self.pc.run(r"printf '\033[41m\033[2J\033[0m' >/dev/tty9")
        wait_for(lambda: self.screen().pixel(320, 400) == (170, 0, 0), "the text console")
        self.assert_shell_hears_only_new_keys()

    def test_auto_leaves_a_desktop_its_screen_and_keyboard(self) -> None:
        self.use_cards("first")
        self.start(variables="WAYLAND_DISPLAY=/tmp/none")
        wait_for(lambda: "Enter Choose" in self.pc.run("tr -cd \' -~\' </dev/vcs9"), "the title")
        files = self.pc.run("ls -l /proc/$(pidof baudcade)/fd || :")
        self.assertIn("/dev/tty9", files)
        self.assertNotRegex(files, "/dev/(dri|fb|input/)")
        self.pc.tap("ctrl+c")
        self.assert_shell_hears_only_new_keys()

    def test_a_card_whose_permissions_come_after_its_framebuffer_is_still_used(self) -> None:
        self.use_cards("first")
        self.pc.run("chmod 600 /dev/dri/card0")
        self.start()
        menu = self.open_menu()
        self.await_log("first frame on /dev/fb0")
        self.pc.run("chmod 660 /dev/dri/card0")
        self.await_log("now drawing on /dev/dri/card0")
        self.await_picture(menu)

    def test_a_forbidden_or_busy_card_is_named_and_waited_for(self) -> None:
        self.use_cards("first")
        self.pc.run("chmod 600 /dev/dri/card0")
        self.start("--display drm")
        self.await_log("/dev/dri/card0: cannot open it: Permission denied. Add this user to")
        # The first to open a card is its master.
        master = self.pc.run("exec 8<>/dev/dri/card0; sleep 999 & echo $!")
        self.pc.run("chmod 660 /dev/dri/card0")
        self.await_log("is using it. Stop that")
        self.pc.run(f"kill {master}")
        self.await_text("Enter Choose")


if __name__ == "__main__":
    unittest.main()
