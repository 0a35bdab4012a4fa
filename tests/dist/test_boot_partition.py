"""The image's boot partition, against the needs of the Pi's firmware as its makers list them."""

import re
import subprocess
import unittest
from pathlib import Path

from harness import BUILD
from pi_card import BOOT, Card
from products import IMAGE

TREES = ["bcm2837-rpi-3-b.dtb", "bcm2837-rpi-3-b-plus.dtb", "bcm2837-rpi-3-a-plus.dtb",
         "bcm2837-rpi-zero-2-w.dtb", "bcm2711-rpi-4-b.dtb", "bcm2711-rpi-400.dtb"]
GPIO = "/soc/gpio@7e200000"
FULL_UART = "/soc/serial@7e201000"
MINI_UART = "/soc/serial@7e215040"
CONFIG_LINE_MAX = 98
# Header GPIO, and the code of KEY_LEFT and the others.
BUTTONS = {"left": (17, 105), "right": (27, 106), "up": (22, 103), "down": (23, 108),
           "enter": (24, 28)}


def value(tree: Path, *query: str) -> list[str]:
    return subprocess.check_output(["fdtget", tree, *query], text=True).split()


def drivers(aliases: str) -> set[tuple[str, str]]:
    """Each compatible string in a modules.alias, with its module."""
    return set(re.findall(r"^alias of:N\*T\*C([^*\s]+) (\w+)$", aliases, re.M))


class BootPartition(unittest.TestCase):
    card: Card

    @classmethod
    def setUpClass(cls) -> None:
        cls.card = cls.enterClassContext(Card())

    def test_it_is_the_first_partition_of_an_mbr_and_is_fat32(self) -> None:
        self.assertEqual(self.card.table["label"], "dos")
        self.assertEqual(self.card.table["partitions"][0]["type"], "c")
        self.assertIn(b'disk type="FAT32', self.card.mtools("minfo", "::"))
        partition = self.card.folder / "boot.img"
        partition.write_bytes(self.card.partition(BOOT))
        subprocess.run(["/sbin/fsck.fat", "-n", partition], check=True, stdout=subprocess.DEVNULL)

    def test_it_has_the_firmware_of_the_pi_3_and_of_the_pi_4(self) -> None:
        for name in ("start.elf", "start4.elf"):
            self.assertEqual(self.card.read(name)[:4], b"\x7fELF")
        for name in ("bootcode.bin", "fixup.dat", "fixup4.dat", "firmware-licence.txt"):
            self.assertTrue(self.card.read(name), name)

    def test_config_txt_is_in_the_form_that_the_firmware_reads(self) -> None:
        lines = self.card.read("config.txt").decode("ascii").splitlines()
        for line in lines:
            self.assertLessEqual(len(line), CONFIG_LINE_MAX)
            self.assertRegex(line, r"^(|#.*|(?!initramfs)\w+=[^\s#]+|initramfs \S+ followkernel"
                                   r"|include \S+)$")

    def test_it_names_a_64_bit_kernel_and_its_initramfs(self) -> None:
        config = dict(self.card.config())
        self.assertEqual(config["arm_64bit"], "1")
        self.assertEqual(self.card.read(config["kernel"])[56:60], b"ARM\x64")
        self.assertEqual(self.card.read(config["initramfs"].split()[0])[:6], b"070701")
        # Without this the firmware looks for the Pi 3's tree under another name.
        self.assertEqual(config["upstream_kernel"], "1")

    def test_the_root_has_debians_driver_for_every_device_of_every_board(self) -> None:
        initrd = self.card.read("initrd.img")
        squashfs = self.card.folder / "root.squashfs"
        squashfs.write_bytes(subprocess.check_output(
            ["cpio", "--quiet", "--extract", "--to-stdout", "root.squashfs"], input=initrd))
        kept = drivers(subprocess.check_output(
            ["unsquashfs", "-cat", squashfs, "usr/lib/modules/*/modules.alias"], text=True))
        [aliases] = (BUILD / "dist-work/debian-arm64/usr/lib/modules").glob("*/modules.alias")
        debians = drivers(aliases.read_text())
        for name in TREES:
            devices = {word.decode("latin-1")
                       for word in self.card.device_tree(name).read_bytes().split(b"\0")}
            with self.subTest(name):
                self.assertIn("vc4", {driver for device, driver in kept if device in devices})
                self.assertEqual({each for each in debians - kept if each[0] in devices}, set())

    def test_the_download_is_at_most_70_mb_and_fits_its_checksum(self) -> None:
        self.assertLessEqual(IMAGE.with_suffix(".img.xz").stat().st_size, 70_000_000)
        checked = subprocess.check_output(["sha256sum", "--check", IMAGE.with_suffix(".sha256")],
                                          cwd=IMAGE.parent, text=True)
        self.assertIn(f"{IMAGE.name}.xz: OK", checked)

    def test_the_command_line_is_one_line_with_no_console_on_the_uart(self) -> None:
        [line] = self.card.read("cmdline.txt").decode("ascii").splitlines()
        self.assertEqual([word for word in line.split() if "console=" in word], ["console=tty1"])

    def test_the_overlays_put_the_full_uart_on_the_header_of_every_board(self) -> None:
        pins = f"{GPIO}/baudcade-uart-pins"
        for name in TREES:
            with self.subTest(name):
                tree = self.card.device_tree(name)
                self.assertEqual(value(tree, FULL_UART, "status"), ["okay"])
                self.assertEqual(value(tree, FULL_UART, "pinctrl-0"), value(tree, pins, "phandle"))
                self.assertEqual(value(tree, pins, "brcm,pins")[:2], ["14", "15"])
                self.assertEqual(value(tree, f"{FULL_UART}/bluetooth", "status"), ["disabled"])
                self.assertEqual(value(tree, MINI_UART, "status"), ["disabled"])

    def test_the_overlays_make_five_keys_on_every_board(self) -> None:
        for name in TREES:
            tree = self.card.device_tree(name)
            [controller] = value(tree, GPIO, "phandle")
            for button, (line, code) in BUTTONS.items():
                with self.subTest(name, button=button):
                    node = f"/baudcade-buttons/{button}"
                    self.assertEqual(value(tree, node, "gpios"), [controller, str(line), "1"])
                    self.assertEqual(value(tree, node, "linux,code"), [str(code)])
                    self.assertEqual(value(tree, node, "debounce-interval"), ["0"])

    def test_the_files_to_edit_have_windows_line_endings(self) -> None:
        for name in "README.txt", "settings.txt", "options.txt", "wifi.txt", "gamecontrollerdb.txt":
            self.assertRegex(self.card.read(name), rb"\A([^\r\n]*\r\n)+\Z")
