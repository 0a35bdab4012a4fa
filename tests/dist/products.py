"""What `make dist` leaves in build/dist, and how a test tells that the game is showing."""

import re
import subprocess
from pathlib import Path

from harness import BUILD, ROOT, Machine, wait_for
from harness.waiting import BOOT_SECONDS

VERSION = re.findall(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[0]
DIST = BUILD / "dist"
IMAGE = DIST / f"baudcade-{VERSION}-raspberry-pi.img"
ARCHITECTURES = ("amd64", "armhf", "arm64")
RELEASES = {"bookworm": 12, "trixie": 13}
GUEST_SUITE = subprocess.check_output([ROOT / "tools/debian-suite"], text=True).strip()


def package(architecture: str, suite: str = GUEST_SUITE) -> Path:
    return DIST / f"baudcade_{VERSION}+deb{RELEASES[suite]}_{architecture}.deb"


def await_title(board: Machine) -> None:
    board.await_text("Replays", BOOT_SECONDS)


def await_keys(board: Machine) -> None:
    """Presses Esc on the title screen until it answers, with the cursor on its last item."""
    def is_asked() -> bool:
        board.tap("esc")
        return "Switch the board off" in board.screenshot().text()

    wait_for(is_asked, "the keyboard")


def switch_off(board: Machine) -> None:
    """From the title screen, as a player would. Returns when the machine is off."""
    await_keys(board)
    board.tap("ret")
    board.await_text("Shut the board down")
    board.press("ret")
    board.qemu.wait(BOOT_SECONDS)
