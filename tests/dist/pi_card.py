"""The Pi image as an SD card, and the emulated machines that can boot from it."""

import csv
import io
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self, Sequence

from harness import Machine, wait_for
from harness.machine import port
from harness.waiting import BOOT_SECONDS
from products import IMAGE

UPDATE = IMAGE.with_suffix(".update")
STATE = "/var/lib/baudcade"
SECTOR_SIZE = 512
# QEMU wants a card's size to be a power of two.
CARD_SIZE = 1 << 30
BOOT, COPIES, SAVES = 1, 2, 3

# QEMU's Pis are slow and have no DRM driver, so most tests use this machine. It has a Pi 3's
# processor and, like a Pi, takes its keyboard by USB.
GENERIC_MACHINE = [
    "qemu-system-aarch64", "-nodefaults", "-M", "virt", "-cpu", "cortex-a53", "-smp", "2",
    "-m", "1024", "-device", "bochs-display,id=screen,xres=640,yres=480,romfile=",
    "-device", "qemu-xhci", "-device", "usb-kbd", "-serial", "file:console.log",
]


class Card:
    """A copy of the image. It outlives the machines that it is put into."""

    def __init__(self, image: Path = IMAGE) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="baudcade-card-"))
        self.path = self.folder / "card.img"
        subprocess.run(["cp", "--sparse=always", image, self.path], check=True)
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

    def mtools(self, tool: str, *arguments: str, given: bytes = b"", drive: int = BOOT) -> bytes:
        return subprocess.check_output(
            [tool, "-i", f"{self.path}@@{self.offset(drive)}", *arguments], input=given)

    def names(self, drive: int = BOOT) -> list[str]:
        """The files and folders at the top of a drive."""
        listing = self.mtools("mdir", "-b", "-a", "::", drive=drive).decode()
        return [line.removeprefix("::/") for line in listing.splitlines()]

    def read(self, name: str, drive: int = BOOT) -> bytes:
        return self.mtools("mtype", f"::{name}", drive=drive)

    def put(self, name: str, contents: bytes) -> None:
        self.mtools("mcopy", "-o", "-", f"::{name}", given=contents)

    def put_saves_of(self, other: "Card", drive: int = COPIES) -> None:
        """Drags the saves folder from another card to this one."""
        other.mtools("mcopy", "-s", "-n", "::saves", str(self.folder), drive=drive)
        self.mtools("mcopy", "-s", "-o", str(self.folder / "saves"), "::")

    def partition(self, number: int) -> bytes:
        with self.path.open("rb") as card:
            card.seek(self.offset(number))
            return card.read(self.table["partitions"][number - 1]["size"] * SECTOR_SIZE)

    def edit(self, name: str, *changes: tuple[str, str]) -> None:
        """Replaces lines in a file of the boot partition, and saves it as Notepad would."""
        text = self.read(name).decode("utf-8-sig")
        for old, new in changes:
            assert f"\n{old}\r\n" in text, f"{name} has no line {old!r}"
            text = text.replace(f"\n{old}\r\n", f"\n{new}\r\n", 1)
        self.put(name, text.encode("utf-8-sig"))

    def start_in_stack(self) -> None:
        """With the option, since the setting would first offer to resume a game that was cut."""
        self.put("options.txt", b"--play stack:marathon")

    def config(self, name: str = "config.txt") -> list[tuple[str, str]]:
        """The entries of config.txt, and of the files that it includes."""
        entries = []
        for key, value in re.findall(r"^(\w+)[= ](.*?)\r?$", self.read(name).decode("ascii"), re.M):
            if key != "include":
                entries.append((key, value))
            elif value in self.names():
                entries += self.config(value)
        return entries

    def system_file(self, name: str) -> bytes:
        """A file that the firmware loads for the kernel. Only an absolute name has no prefix."""
        prefix = "" if name.startswith("/") else dict(self.config()).get("os_prefix", "")
        return self.read(prefix + name)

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
        line = self.system_file(config.get("cmdline", "cmdline.txt")).decode().strip()
        return ["-kernel", str(self._take_out(config["kernel"])),
                "-initrd", str(self._take_out(*config["initramfs"].split()[0].split(","))),
                "-append", f"{line} {more}"]

    def _take_out(self, *names: str) -> Path:
        path = self.folder / Path(names[0]).name
        path.write_bytes(b"".join(map(self.system_file, names)))
        return path


def parse_games(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(table)))


def games(board: Machine) -> list[dict[str, str]]:
    """Every game that the card has stored."""
    return parse_games(board.run(f"baudcade history --state-dir {STATE} 2>/dev/null"))


def lose_a_game(board: Machine) -> dict[str, str]:
    """Drops pieces in a game of Stack that is starting, until it is over and stored."""
    def is_stored() -> bool:
        board.tap(*["spc"] * 4, pause=0.15)
        return len(games(board)) > before

    board.await_text("Pause", BOOT_SECONDS)
    before = len(games(board))
    wait_for(is_stored, "the end of the game", BOOT_SECONDS)
    return games(board)[-1]


def await_copy(board: Machine, name: str, containing: str = "") -> None:
    """Waits until the SCORES drive has such a file, and is let go."""
    board.await_success(
        "mkdir /run/copies && { mount -t vfat -o ro /dev/card-copies /run/copies;"
        f" grep -qF '{containing}' /run/copies/{name}; found=$?;"
        " umount /run/copies; rmdir /run/copies; exit $found; }", BOOT_SECONDS)


class GenericBoard(Machine):
    """
    The card in the generic machine. `drive` adds to the options of QEMU's -drive. QEMU ends when
    the guest restarts, since only a new one loads the kernel that the card then names.
    """

    def __init__(self, name: str, card: Card, *, shell: bool = True, drive: str = "",
                 slot: str = "virtio-blk-pci", qemu: Sequence[str] = ()) -> None:
        shell_port = [*port("shell"), "-device", "virtio-serial-pci",
                      "-device", "virtconsole,chardev=shell"]
        super().__init__(name, [
            *GENERIC_MACHINE, "-no-reboot", *(shell_port if shell else []), *qemu,
            "-drive", f"file={card.path},format=raw,if=none,id=card{drive}",
            "-device", f"{slot},drive=card",
            *card.boot_arguments("console=ttyAMA0 loglevel=5 baudcade_shell=hvc0" if shell else ""),
        ])


class Pi3(Machine):
    """The card in QEMU's Pi 3, with a USB keyboard and the cable on the header's UART."""

    MACHINE = "raspi3b"
    TREE = "bcm2837-rpi-3-b.dtb"
    FRAMEBUFFER = 0x3c100000
    KERNEL_OPTIONS = ""

    def __init__(self, name: str, card: Card, *, usb: bool = False) -> None:
        slot = ["if=none,id=card", "-device", "usb-storage,drive=card"] if usb else ["if=sd"]
        super().__init__(name, [
            "qemu-system-aarch64", "-nodefaults", "-no-reboot", "-M", self.MACHINE,
            "-dtb", str(self._with_framebuffer(card.device_tree(self.TREE))),
            *port("uart"), "-serial", "chardev:uart", "-device", "usb-kbd",
            *port("shell"), "-device", "usb-serial,chardev=shell,always-plugged=on",
            "-drive", f"file={card.path},format=raw,{slot[0]}", *slot[1:],
            *card.boot_arguments(f"baudcade_shell=ttyUSB0 {self.KERNEL_OPTIONS}"),
        ])

    def _with_framebuffer(self, tree: Path) -> Path:
        """Describes the screen that QEMU starts with, as the firmware does its own."""
        screen = f"/chosen/framebuffer@{self.FRAMEBUFFER:x}"
        for kind, node, name, *values in [
            ("u", "/chosen", "#address-cells", "1"), ("u", "/chosen", "#size-cells", "1"),
            ("u", "/chosen", "ranges"),
            ("s", screen, "compatible", "simple-framebuffer"), ("s", screen, "format", "r5g6b5"),
            ("u", screen, "width", "640"), ("u", screen, "height", "480"),
            ("u", screen, "stride", "1280"),
            ("u", screen, "reg", str(self.FRAMEBUFFER), str(1280 * 480)),
        ]:
            subprocess.run(["fdtput", "-p", "-t", kind, tree, node, name, *values], check=True)
        return tree


class Zero2(Pi3):
    """QEMU has no Zero 2 W, but its Pi 3 A+ has the same processor and memory."""

    MACHINE = "raspi3ap"
    TREE = "bcm2837-rpi-zero-2-w.dtb"
    FRAMEBUFFER = 0x1c100000
    # QEMU lacks the registers that this driver reads.
    KERNEL_OPTIONS = "initcall_blacklist=bcm2835_pm_driver_init"
