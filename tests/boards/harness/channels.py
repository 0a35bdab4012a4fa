"""The two conversations with an emulated machine: QEMU's own protocol, and a shell in the guest."""

import json
import re
import shlex
import socket
import time
from pathlib import Path
from typing import Any

from .waiting import BOOT_SECONDS, PATIENCE_SECONDS


def connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(PATIENCE_SECONDS)
    connection.connect(str(path))
    return connection


class Monitor:
    """QMP, the QEMU Machine Protocol."""

    def __init__(self, connection: socket.socket) -> None:
        self._stream = connection.makefile("rw")
        connection.close()
        self.execute("qmp_capabilities", {})

    def execute(self, command: str, arguments: dict[str, Any]) -> Any:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._stream)
        self._stream.flush()
        for line in self._stream:
            reply = json.loads(line)
            if "error" in reply:
                raise RuntimeError(f"QEMU refused {command}: {reply['error']['desc']}")
            if "return" in reply:
                return reply["return"]
        raise RuntimeError(f"QEMU ended during {command}")

    def close(self) -> None:
        self._stream.close()


class Shell:
    """A shell at the far end of a socket. It may be on a terminal that echoes and prompts."""

    def __init__(self, path: Path) -> None:
        self._socket = connect(path)
        self._received = b""
        self._serial = 0
        self.answered = False

    def run(self, command: str, seconds: float) -> tuple[int, str]:
        """Returns the exit status, and standard output and error together."""
        self.await_boot()
        result = self._ask(command, seconds)
        if result is None:
            raise AssertionError(f"waited {seconds:.0f} s for: {command[:200]}")
        return result

    def await_boot(self) -> None:
        # A UART drops what is sent before the shell opens it, so ask again and again.
        deadline = time.monotonic() + BOOT_SECONDS
        while not self.answered:
            if time.monotonic() > deadline:
                raise AssertionError("the guest's shell never answered")
            self.answered = self._ask(":", 5) is not None

    def close(self) -> None:
        self._socket.close()

    def _ask(self, command: str, seconds: float) -> tuple[int, str] | None:
        # Output goes by way of a file, so that what a background job prints later is not taken for
        # an answer. The marks are put together by printf, so that an echo is not either.
        self._serial += 1
        file = f"/dev/harness.{self._serial}"
        self._socket.settimeout(seconds)
        self._socket.sendall(
            f"(eval {shlex.quote(command)}) </dev/null >{file} 2>&1; status=$?;"
            f" printf '<%s>' {self._serial}; [ ! -s {file} ] || cat {file};"
            f" printf '</%s %s>\\n' {self._serial} $status\n".encode()
        )
        answer = re.compile(rb"<%d>(.*)</%d (\d+)>" % (self._serial, self._serial), re.S)
        deadline = time.monotonic() + seconds
        while not (match := answer.search(self._received)):
            if not self._receive(deadline):
                return None
        self._received = b""
        return int(match[2]), match[1].decode(errors="replace").replace("\r\n", "\n")

    def _receive(self, deadline: float) -> bool:
        self._socket.settimeout(max(deadline - time.monotonic(), 0.001))
        try:
            data = self._socket.recv(1 << 20)
        except TimeoutError:
            return False
        if not data:
            raise AssertionError("the machine stopped")
        self._received += data
        return True
