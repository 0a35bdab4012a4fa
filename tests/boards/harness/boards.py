"""The two emulated boards, each with this checkout's baudcade installed."""

import abc
import array
import json
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any, Mapping, Sequence

from .machine import Machine, port
from .project import make
from .waiting import wait_for

# Maps a path in the guest to a file on the host, or to the contents.
Files = Mapping[str, Path | str | bytes]

WAV_HEADER_SIZE = 44
PORTS = [*port("uart"), *port("shell"), "-device", "virtio-serial-pci",
         "-device", "virtserialport,chardev=shell", "-serial", "file:console.log"]

# The installed unit, but with options that a test can change without reloading systemd.
OPTIONS_DROP_IN = """[Service]
EnvironmentFile=-/etc/baudcade.options
ExecStart=
ExecStart=/usr/bin/baudcade $OPTIONS
"""

SCREENS = {
    "drm": ("-device VGA,id=screen,xres=640,yres=480", ""),
    # The firmware's 640x480 in 16 bits, and no DRM driver: what a DE10-Nano offers.
    "fbdev": ("-device VGA,id=screen", "vga=0x311 modprobe.blacklist=bochs"),
    "none": ("", ""),
}


def _guest(*recipe: str) -> Path:
    script = Path(__file__).with_name("make-guest")
    return Path(subprocess.check_output([str(script), *recipe], text=True).strip())


def _pack_initrd(parts: Sequence[Path], arch: str | None, files: Files) -> Path:
    """Makes a machine's folder, with an initrd whose /files the guest lays over its root."""
    folder = Machine.make_folder()
    tree = folder / "files"
    tree.mkdir()
    if arch:
        make(arch, "install", f"DESTDIR={tree}", "PREFIX=/usr")
    for name, source in files.items():
        path = tree / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(source, Path):
            shutil.copy(source, path)
        else:
            path.write_bytes(source.encode() if isinstance(source, str) else source)
    archive = subprocess.check_output(
        "find files | cpio --quiet --create --format=newc --owner=0:0", shell=True, cwd=folder)
    (folder / "initrd").write_bytes(b"".join(part.read_bytes() for part in parts) + archive)
    return folder


def _last_summary(log: str) -> dict[str, Any]:
    summaries = [line for line in log.splitlines() if line.startswith("{")]
    assert summaries, f"no summary in:\n{log}"
    return dict(json.loads(summaries[-1]))


class Board(Machine, abc.ABC):
    @abc.abstractmethod
    def log(self) -> str:
        """What baudcade has written since start(), or since the boot."""

    def await_log(self, part: str, times: int = 1) -> None:
        wait_for(lambda: self.log().count(part) >= times, f"{part!r} on {self.name}", show=self.log)


class Pc(Board):
    """
    Debian with systemd and udev, a PS/2 keyboard, a USB controller, and the cable on /dev/ttyS1.

    screen:   "drm", "fbdev" or "none"
    options:  the service's options at boot; with None the service does not start at boot
    sound:    adds a sound card, heard by samples()
    install:  False leaves baudcade out
    disk:     a file, made if need be, that keeps the disk for another machine to start from
    kernel, qemu, packages: further kernel arguments, QEMU arguments and Debian packages
    """

    def __init__(self, name: str, *, screen: str = "drm", options: str | None = "",
                 sound: bool = False, install: bool = True, files: Files | None = None,
                 kernel: str = "", qemu: Sequence[str] = (), packages: Sequence[str] = (),
                 disk: Path | None = None) -> None:
        guest = _guest("pc", *([",".join(packages)] if packages else []))
        files = dict(files or {})
        if install:
            files["/etc/systemd/system/baudcade.service.d/options.conf"] = OPTIONS_DROP_IN
            files["/etc/baudcade.options"] = f"OPTIONS={options or ''}\n"
            if options is not None:
                kernel += " systemd.wants=baudcade.service"
        screen_device, screen_kernel = SCREENS[screen]
        card = "-audiodev wav,id=sound,path=sound.wav -device intel-hda" \
               " -device hda-output,audiodev=sound" if sound else ""
        if disk and not disk.exists():
            subprocess.run(["cp", "--sparse=always", guest / "root.img", disk], check=True)
        drive = f"file={disk},cache=unsafe" if disk else f"file={guest}/root.img,snapshot=on"
        self._cursor = ""
        super().__init__(name, [
            "qemu-system-x86_64", "-nodefaults", "-m", "768", *screen_device.split(), *card.split(),
            "-device", "qemu-xhci", *PORTS, "-serial", "chardev:uart",
            "-drive", f"{drive},format=raw,if=virtio",
            "-kernel", f"{guest}/vmlinuz", "-initrd", "initrd", "-append",
            "console=tty0 console=ttyS0 quiet mitigations=off cryptomgr.notests no_timer_check"
            f" tsc=reliable {screen_kernel} {kernel}", *qemu,
        ], _pack_initrd([guest / "initrd"], "amd64" if install else None, files))

    def keep_results(self) -> None:
        super().keep_results()
        if self.booted:
            (self.results / "journal.log").write_text(self.run("journalctl -o short-monotonic"))

    def await_game(self) -> None:
        """Waits until the service has reported ready."""
        self.await_success("systemctl is-active baudcade")

    def start(self, options: str = "", keep_state: bool = False) -> None:
        """Starts the service afresh, with --summary and these options, and waits until ready."""
        forget = "" if keep_state else "rm -rf /var/lib/baudcade;"
        self.run(f"systemctl stop baudcade; {forget} journalctl --sync")
        # --after-cursor skips one entry that matches, so the cursor has to be on such an entry.
        _, last = self.try_run("journalctl --show-cursor -n 1 -t baudcade")
        self._cursor = last.partition("-- cursor: ")[2]
        self.run(f"echo {shlex.quote(f'OPTIONS=--summary {options}')} >/etc/baudcade.options;"
                 " systemctl start baudcade || { journalctl -n 20 -u baudcade; false; }")

    def stop(self) -> dict[str, Any]:
        """Stops the service, and returns its summary."""
        self.run("systemctl stop baudcade")
        return _last_summary(self.log())

    def log(self) -> str:
        after = f"--after-cursor='{self._cursor}'" if self._cursor else ""
        return self.run(f"journalctl --sync; journalctl -o cat -t baudcade {after}")

    def pid(self) -> int:
        return int(self.run("systemctl show --value -p MainPID baudcade"))

    def console_text(self, number: int = 1) -> str:
        """The text of a virtual terminal, whether or not it is showing."""
        columns = self.run(f"stty -F /dev/tty{number} size").split()[1]
        return self.run(f"fold -w {columns} /dev/vcs{number}")

    def samples(self) -> Sequence[int]:
        """All that the sound card has played: 16 bits, 44.1 kHz, left and right in turn."""
        data = (self.folder / "sound.wav").read_bytes()[WAV_HEADER_SIZE:]
        return array.array("h", data[:len(data) // 2 * 2])


class Armv7(Board):
    """
    BusyBox in memory, with DRM, /dev/fb0, a keyboard, and the cable on /dev/ttyS0.
    install=False leaves out baudcade and every shared library.
    """

    def __init__(self, name: str, *, install: bool = True, files: Files | None = None,
                 kernel: str = "", qemu: Sequence[str] = ()) -> None:
        guest = _guest("armv7")
        parts = [guest / "initrd", *([guest / "libraries"] if install else [])]
        super().__init__(name, [
            "qemu-system-arm", "-nodefaults", "-M", "virt,highmem=off", "-m", "256",
            "-device", "bochs-display,id=screen,xres=640,yres=480,romfile=",
            "-device", "virtio-keyboard-pci", *PORTS, "-device", "pci-serial,chardev=uart",
            "-kernel", f"{guest}/vmlinuz", "-initrd", "initrd",
            "-append", f"console=ttyAMA0 quiet cryptomgr.notests {kernel}", *qemu,
        ], _pack_initrd(parts, "armhf" if install else None, files or {}))

    def start(self, options: str = "") -> None:
        """Starts baudcade on tty1, with --summary and these options."""
        self.run("rm -rf /tmp/state; exec 8>/tmp/log; setsid -c baudcade --summary"
                 f" --state-dir /tmp/state {options} <>/dev/tty1 >&8 2>&8 & echo $! >/tmp/pid")

    def stop(self) -> dict[str, Any]:
        """Stops baudcade, and returns its summary."""
        self.run("kill $(cat /tmp/pid)")
        self.await_success("! pidof baudcade")
        return _last_summary(self.log())

    def log(self) -> str:
        return self.run("cat /tmp/log")
