"""The image's boot partition, against the needs of the Pi's firmware as its makers list them."""

import re
import subprocess
import unittest
from pathlib import Path

from pi_card import Card

TREES = ["bcm2837-rpi-3-b.dtb", "bcm2837-rpi-3-b-plus.dtb", "bcm2837-rpi-3-a-plus.dtb",
         "bcm2711-rpi-4-b.dtb", "bcm2711-rpi-400.dtb"]
GPIO = "/soc/gpio@7e200000"
FULL_UART = "/soc/serial@7e201000"
MINI_UART = "/soc/serial@7e215040"
# By processor: the card's controller and its supplies. Their clocks, DMA and GPIO are built in.
CARD_SLOTS = {"bcm2837": ["/soc/mmc@7e202000"],
              "bcm2711": ["/emmc2bus/mmc@7e340000", "vmmc-supply", "vqmmc-supply"]}
CONFIG_LINE_MAX = 98
# Header GPIO, and the code of KEY_LEFT and the others.
BUTTONS = {"left": (17, 105), "right": (27, 106), "up": (22, 103), "down": (23, 108),
           "enter": (24, 28)}


def value(tree: Path, *query: str) -> list[str]:
    return subprocess.check_output(["fdtget", tree, *query], text=True).split()


def top_node(tree: Path, phandle: list[str]) -> str:
    """The child of the root that a phandle refers to. Its name differs between kernels."""
    [node] = (f"/{name}" for name in value(tree, "--list", "/")
              if value(tree, "--default", "none", f"/{name}", "phandle") == phandle)
    return node


class BootPartition(unittest.TestCase):
    card: Card

    @classmethod
    def setUpClass(cls) -> None:
        cls.card = cls.enterClassContext(Card())

    def test_it_is_the_first_partition_of_an_mbr_and_is_fat32(self) -> None:
        self.assertEqual(self.card.table["label"], "dos")
        self.assertEqual(self.card.table["partitions"][0]["type"], "c")
        self.assertIn(b'disk type="FAT32', self.card.mtools("minfo", "::"))
        with self.card.path.open("rb") as card:
            card.seek(self.card.offset(1))
            partition = self.card.folder / "boot.img"
            partition.write_bytes(card.read(self.card.offset(2) - self.card.offset(1)))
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
            self.assertRegex(line, r"^(|#.*|(?!initramfs)\w+=[^\s#]+|initramfs \S+ followkernel)$")

    def test_it_names_a_64_bit_kernel_and_its_initramfs(self) -> None:
        config = dict(self.card.config())
        self.assertEqual(config["arm_64bit"], "1")
        self.assertEqual(self.card.read(config["kernel"])[56:60], b"ARM\x64")
        self.assertEqual(self.card.read(config["initramfs"].split()[0])[:6], b"070701")
        # Without this the firmware looks for the Pi 3's tree under another name.
        self.assertEqual(config["upstream_kernel"], "1")

    def test_the_initramfs_has_a_driver_for_the_sd_card_of_every_board(self) -> None:
        aliases = re.findall(rb"alias=of:N\*T\*C([\w,-]+)\0", self.card.read("initrd.img"))
        for name in TREES:
            tree = self.card.device_tree(name)
            slot, *supplies = CARD_SLOTS[name.split("-")[0]]
            for node in slot, *(top_node(tree, value(tree, slot, each)) for each in supplies):
                with self.subTest(name, node=node):
                    self.assertIn(value(tree, node, "compatible")[0].encode(), aliases)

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
        for name in ("settings.txt", "wifi.txt"):
            self.assertRegex(self.card.read(name), rb"\A([^\r\n]*\r\n)+\Z")
