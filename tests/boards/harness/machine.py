"""One QEMU process under software emulation, with no network: its keys, screen, ports and shell."""

import base64
import fcntl
import functools
import itertools
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import IO, Any, Self, Sequence

from .channels import Monitor, Shell, connect
from .project import BUILD, CACHE
from .picture import Picture
from .waiting import PATIENCE_SECONDS, wait_for

KEY_NAMES = {" ": "spc", "\n": "ret", "-": "minus", "/": "slash", ".": "dot", "=": "equal"}

# QEMU's arguments for a clock that counts instructions, and real time only while the guest is idle.
# Neither a busy host nor the translation of new code can then stretch what the guest times.
OWN_CLOCK = ["-icount", "shift=0"]


@functools.cache
def _take_turn() -> IO[str]:
    """Waits until fewer programs run guests than there are processors. The turn ends at exit."""
    CACHE.mkdir(parents=True, exist_ok=True)
    for number in itertools.cycle(range(os.cpu_count() or 1)):
        lock = open(CACHE / f"turn-{number}.lock", "w")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            lock.close()
            time.sleep(0.2)
    return lock


def port(name: str) -> list[str]:
    """QEMU's arguments for a character device that Machine.connect(name) reaches."""
    return ["-chardev", f"socket,id={name},path={name},server=on,wait=off"]


class Machine:
    """
    Starts at once, and boots while the test goes on; the first shell command waits for it. Use it
    as a context manager. QEMU runs in `folder`, which is temporary. The shell is whatever answers
    on port("shell"). The last screen is left in `results`.
    """

    def __init__(self, name: str, command: Sequence[str], folder: Path | None = None) -> None:
        _take_turn()
        self.name = name
        self.folder = folder or self.make_folder()
        self.results = BUILD / "boards" / "results" / name
        self.results.mkdir(parents=True, exist_ok=True)
        ours, theirs = socket.socketpair()
        with theirs:
            self.qemu = subprocess.Popen(
                ["setpriv", "--pdeathsig", "KILL", *command,
                 "-accel", "tcg", "-nic", "none", "-display", "none", "-S",
                 "-chardev", f"socket,id=qmp,fd={theirs.fileno()}", "-mon", "qmp,mode=control"],
                cwd=self.folder, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()],
            )
        self._monitor = Monitor(ours)
        self._shell = Shell(self.folder / "shell") if (self.folder / "shell").exists() else None
        self.qmp("cont")

    @staticmethod
    def make_folder() -> Path:
        return Path(tempfile.mkdtemp(prefix="baudcade-board-"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            if self.qemu.poll() is None:
                self.keep_results()
        finally:
            self.cut_power()
            self._monitor.close()
            if self._shell:
                self._shell.close()
            shutil.rmtree(self.folder)

    def keep_results(self) -> None:
        """Saves what would explain a failure."""
        if (self.folder / "console.log").exists():
            shutil.copy(self.folder / "console.log", self.results)
        try:
            self.screenshot("last")
        except RuntimeError:
            pass  # It has no screen.

    def cut_power(self) -> None:
        self.qemu.kill()
        self.qemu.wait()

    def qmp(self, command: str, **arguments: Any) -> Any:
        return self._monitor.execute(command, arguments)

    def connect(self, name: str = "uart") -> socket.socket:
        """The far end of a serial port. With nothing connected, what the guest sends is lost."""
        return connect(self.folder / name)

    def plug(self, driver: str, name: str, **properties: Any) -> None:
        """Plugs in a USB device, such as usb-kbd. The newest keyboard gets the keys."""
        self.qmp("device_add", driver=driver, id=name, **properties)

    def plug_serial(self, name: str, **properties: Any) -> None:
        """Plugs in an FTDI adapter. Its far end is connect(name), also after a second plugging."""
        address = {"type": "unix", "data": {"path": name}}
        if name not in (device["label"] for device in self.qmp("query-chardev")):
            data = {"addr": address, "server": True, "wait": False}
            self.qmp("chardev-add", id=name, backend={"type": "socket", "data": data})
        self.plug("usb-serial", name, chardev=name, **{"always-plugged": True}, **properties)

    def unplug(self, name: str) -> None:
        self.qmp("device_del", id=name)

    def press(self, *keys: str) -> None:
        """Keys have QEMU's names: a, 1, left, spc, ret, esc, shift, ctrl, alt, f2..."""
        self._send_keys(keys, True)

    def release(self, *keys: str) -> None:
        self._send_keys(keys, False)

    def tap(self, *keys: str, pause: float = 0.05) -> None:
        """Presses and releases each in turn. "ctrl+alt+f2" is a chord."""
        for chord in keys:
            self.press(*chord.split("+"))
            self.release(*reversed(chord.split("+")))
            time.sleep(pause)

    def type(self, text: str) -> None:
        """Types lower-case letters, digits and a little punctuation."""
        self.tap(*(KEY_NAMES.get(character, character) for character in text))

    def _send_keys(self, keys: Sequence[str], down: bool) -> None:
        self.qmp("input-send-event", events=[
            {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
            for key in keys
        ])

    def screenshot(self, keep_as: str = "", device: str = "") -> Picture:
        """The first screen, or that of the device with this id. `keep_as` saves it in `results`."""
        self.qmp("screendump", filename="screen.ppm", **({"device": device} if device else {}))
        picture = Picture.from_ppm((self.folder / "screen.ppm").read_bytes())
        if keep_as:
            picture.save(self.results / f"{keep_as}.png")
        return picture

    def screen_text(self) -> str:
        return self.screenshot().text()

    def await_text(self, part: str, seconds: float = PATIENCE_SECONDS) -> None:
        """Waits until the game shows this text, in either letter case."""
        wait_for(lambda: part.lower() in self.screen_text().lower(), f"{part!r} on {self.name}",
                 seconds, self.screen_text)

    def await_play(self) -> None:
        """Waits until the hint bar says that a game is neither paused nor counting down."""
        def is_running() -> bool:
            hints = self.screen_text().rpartition("\n")[2]
            return "Pause" in hints and "Get ready" not in hints

        wait_for(is_running, f"the end of the countdown on {self.name}", show=self.screen_text)

    def count_inputs(self) -> int:
        """Those in the game's epoll set. One that is merely open may not be heard yet, or ever."""
        _, files = self.try_run("cd /proc/$(pidof baudcade)/fdinfo && for fd in"
                                " $(awk '/^tfd:/ { print $2 }' *); do readlink ../fd/$fd; done")
        return files.count("/dev/input/event")

    def await_keyboard(self) -> None:
        """The first picture comes a moment before the game listens to its keyboards."""
        wait_for(self.count_inputs, f"a keyboard on {self.name}")

    def clock(self) -> float:
        """Seconds, less those in which a busy host kept the emulated processor waiting."""
        tasks = Path(f"/proc/{self.qemu.pid}/task")
        thread = self.qmp("query-cpus-fast")[0]["thread-id"]
        waited_ns = int((tasks / str(thread) / "schedstat").read_text().split()[1])
        return time.monotonic() - waited_ns / 1e9

    @property
    def booted(self) -> bool:
        return self._shell is not None and self._shell.answered

    def try_run(self, command: str, seconds: float = PATIENCE_SECONDS) -> tuple[int, str]:
        """Runs a shell command as root. Returns its status, and its output and errors, stripped."""
        assert self._shell, "this machine has no shell port"
        status, output = self._shell.run(command, seconds)
        return status, output.strip()

    def run(self, command: str, seconds: float = PATIENCE_SECONDS) -> str:
        """The same, but a command that fails fails the test."""
        status, output = self.try_run(command, seconds)
        if status != 0:
            raise AssertionError(f"{command[:200]} exited {status} on {self.name}:\n{output}")
        return output

    def await_success(self, command: str, seconds: float = PATIENCE_SECONDS) -> None:
        wait_for(lambda: self.try_run(command)[0] == 0, f"{command} on {self.name}", seconds)

    def write(self, path: str, contents: str | bytes) -> None:
        """For small files. Large ones go in quicker before the boot."""
        data = contents.encode() if isinstance(contents, str) else contents
        self.run(f"echo '{base64.encodebytes(data).decode()}' | base64 -d >{shlex.quote(path)}")

    def read(self, path: str) -> bytes:
        return base64.b64decode(self.run(f"base64 {shlex.quote(path)}"))
