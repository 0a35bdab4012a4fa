"""The checkout: where things are, and building them for a board."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "baudcade"
QEMU_NAMES = {"amd64": "x86_64", "armhf": "arm", "arm64": "aarch64"}


def make(arch: str, *arguments: str) -> None:
    """Runs make for a Debian architecture, one test at a time, apart from any make that ran us."""
    BUILD.mkdir(exist_ok=True)
    subprocess.run(
        ["flock", f"{BUILD}/{arch}.lock", "env", "--unset=MAKEFLAGS",
         "tools/cross-make", arch, "--silent", f"--jobs={os.cpu_count()}", *arguments],
        cwd=ROOT, check=True, stdout=subprocess.DEVNULL,
    )


def program(name: str, arch: str = "amd64") -> Path:
    """Builds "baudcade", or a helper such as "tests/boards/uinput", and returns its path."""
    target = f"build/{arch}/opt/{name}"
    make(arch, target)
    return ROOT / target


def user_command(name: str, arch: str) -> list[str]:
    """The words that run such a program on this machine, through qemu-user if it is foreign."""
    path = str(program(name, arch))
    sysroot = subprocess.check_output(["tools/cross-make", arch, "--sysroot"], cwd=ROOT, text=True)
    if sysroot.strip() == "/":
        return [path]
    return [f"qemu-{QEMU_NAMES[arch]}-static", "-L", sysroot.strip(), path]
