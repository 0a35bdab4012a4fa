"""A null-modem cable between two machines' serial ports, which a test can pull and listen to."""

import select
import socket
import threading
from typing import Self

from .machine import Machine


class Cable:
    """Starts plugged in. `sent[0]` is all that the first machine has sent through it."""

    def __init__(self, first: Machine, second: Machine,
                 ports: tuple[str, str] = ("uart", "uart")) -> None:
        self.sent = (bytearray(), bytearray())
        self._plugged = True
        self._closing = False
        self._ends = [first.connect(ports[0]), second.connect(ports[1])]
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def pull(self) -> None:
        """As on a real board, neither end is told: the bytes just stop coming."""
        self._plugged = False

    def plug(self) -> None:
        self._plugged = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._closing = True
        self._thread.join()
        for end in self._ends:
            end.close()

    def _carry(self) -> None:
        for end in self._ends:
            end.setblocking(False)
        while not self._closing:
            for end in select.select(self._ends, [], [], 0.1)[0]:
                if not self._pass_on(end):
                    return

    def _pass_on(self, end: socket.socket) -> bool:
        source = self._ends.index(end)
        try:
            data = end.recv(4096)
            if self._plugged:
                self.sent[source].extend(data)
                self._ends[1 - source].send(data)
        except BlockingIOError:
            return True  # A UART that nobody reads loses bytes too.
        except ConnectionError:
            return False
        return bool(data)
