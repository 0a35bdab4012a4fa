"""The Pi image as an SD card, and the emulated machines that can boot from it."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self, Sequence

from harness import Machine
from harness.machine import port
from products import IMAGE

SECTOR_SIZE = 512
# QEMU wants a card's size to be a power of two.
CARD_SIZE = 1 << 30

# QEMU has no Pi with a screen that Debian's kernel can drive, so most tests use this machine. It
# has a Pi 3's processor and, like a Pi, takes its keyboard by USB.
GENERIC_MACHINE = [
    "qemu-system-aarch64", "-nodefaults", "-M", "virt", "-cpu", "cortex-a53", "-smp", "2",
    "-m", "1024", "-device", "bochs-display,id=screen,xres=640,yres=480,romfile=",
    "-device", "qemu-xhci", "-device", "usb-kbd", "-serial", "file:console.log",
]


class Card:
    """A copy of the image. It outlives the machines that it is put into."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="baudcade-card-"))
        self.path = self.folder / "card.img"
        subprocess.run(["cp", "--sparse=always", IMAGE, self.path], check=True)
        with self.path.open("r+b") as file:
            file.truncate(CARD_SIZE)
        table = json.loads(subprocess.check_output(["/sbin/sfdisk", "--json", self.path]))
        self.table: dict[str, Any] = table["partitiontable"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        shutil.rmtree(self.folder)

    def offset(self, partition: int) -> int:
        return int(self.table["partitions"][partition - 1]["start"]) * SECTOR_SIZE

    def mtools(self, tool: str, *arguments: str, given: bytes = b"") -> bytes:
        drive = f"{self.path}@@{self.offset(1)}"
        return subprocess.check_output([tool, "-i", drive, *arguments], input=given)

    def read(self, name: str) -> bytes:
        """A file of the boot partition."""
        return self.mtools("mtype", f"::{name}")

    def edit(self, name: str, *changes: tuple[str, str]) -> None:
        """Replaces lines in a file of the boot partition, and saves it as Notepad would."""
        text = self.read(name).decode("utf-8-sig")
        for old, new in changes:
            assert f"\n{old}\r\n" in text, f"{name} has no line {old!r}"
            text = text.replace(f"\n{old}\r\n", f"\n{new}\r\n", 1)
        self.mtools("mcopy", "-o", "-", f"::{name}", given=text.encode("utf-8-sig"))

    def config(self) -> list[tuple[str, str]]:
        """The entries of config.txt."""
        return re.findall(r"^(\w+)[= ](.*)", self.read("config.txt").decode("ascii"), re.M)

    def device_tree(self, name: str) -> Path:
        """A board's tree with the overlays of config.txt applied, as the firmware would."""
        overlays = [f"overlays/{value}.dtbo" for key, value in self.config() if key == "dtoverlay"]
        tree, *parts = (self._take_out(file) for file in [name, *overlays])
        merged = self.folder / "merged.dtb"
        subprocess.run(["fdtoverlay", "-i", tree, "-o", merged, *parts], check=True)
        return merged

    def boot_arguments(self, more: str) -> list[str]:
        """Makes QEMU load what config.txt tells the firmware to."""
        config = dict(self.config())
        return ["-kernel", str(self._take_out(config["kernel"])),
                "-initrd", str(self._take_out(config["initramfs"].split()[0])),
                "-append", f"{self.read('cmdline.txt').decode().strip()} {more}"]

    def _take_out(self, name: str) -> Path:
        path = self.folder / Path(name).name
        path.write_bytes(self.read(name))
        return path


class GenericBoard(Machine):
    """The card in the generic machine. `drive` adds to the options of QEMU's -drive."""

    def __init__(self, name: str, card: Card, *, shell: bool = True, drive: str = "",
                 qemu: Sequence[str] = ()) -> None:
        shell_port = [*port("shell"), "-device", "virtio-serial-pci",
                      "-device", "virtconsole,chardev=shell"]
        super().__init__(name, [
            *GENERIC_MACHINE, *(shell_port if shell else []), *qemu,
            "-drive", f"file={card.path},format=raw,if=virtio{drive}",
            *card.boot_arguments("console=ttyAMA0 loglevel=5 baudcade_shell=hvc0" if shell else ""),
        ])


class Pi3(Machine):
    """The card in QEMU's Pi 3, with the cable on the header's UART. It has no screen."""

    def __init__(self, name: str, card: Card) -> None:
        super().__init__(name, [
            "qemu-system-aarch64", "-nodefaults", "-M", "raspi3b",
            "-dtb", str(card.device_tree("bcm2837-rpi-3-b.dtb")),
            "-drive", f"file={card.path},format=raw,if=sd",
            *port("uart"), "-serial", "chardev:uart",
            *port("shell"), "-device", "usb-serial,chardev=shell,always-plugged=on",
            *card.boot_arguments("baudcade_shell=ttyUSB0"),
        ])
