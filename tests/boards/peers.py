"""Debian's falling-block games and ours: how to get each from its first picture into a game."""

import time
from dataclasses import dataclass
from typing import Callable

from harness import Pc, wait_for

# Block Attack draws through Mesa, and SDL loads that only if it is there.
PACKAGES = ["ltris", "blockattack", "vitetris", "libgl1-mesa-dri", "libegl1", "libgles2", "libgl1",
            "libgbm1"]


@dataclass(frozen=True)
class Peer:
    name: str
    command: str
    enter_game: Callable[[Pc], None]
    # x, y, width and height of a strip that changes only while the piece is at the left wall.
    wall: tuple[int, int, int, int]
    turn_key: str = "up"
    drop_key: str = "spc"
    # The least time between keys that it keeps up with, and how much of everything to time.
    key_seconds: float = 0.22
    pieces: int = 12
    starts: int = 5
    keys: int = 21


def _send_mouse(pc: Pc, kind: str, **data: object) -> None:
    pc.qmp("input-send-event", events=[{"type": kind, "data": data}])
    time.sleep(0.4)


def _move_and_click(pc: Pc, right: int, down: int) -> None:
    _send_mouse(pc, "rel", axis="x", value=right)
    _send_mouse(pc, "rel", axis="y", value=down)
    _send_mouse(pc, "btn", button="left", down=True)
    _send_mouse(pc, "btn", button="left", down=False)
    time.sleep(1)


def _enter_baudcade(pc: Pc) -> None:
    pc.await_keyboard()
    for screen in "Replays", "Marathon", "Starting level":
        pc.await_text(screen)
        pc.tap("ret")
    pc.await_play()


def _enter_vitetris(pc: Pc) -> None:
    time.sleep(1)
    pc.tap("ret", pause=0.5)


def _enter_ltris(pc: Pc) -> None:
    time.sleep(3)
    _move_and_click(pc, 160, 268)  # New Game
    _move_and_click(pc, 0, 60)  # Game: Classic, in place of Demo
    _move_and_click(pc, 0, -102)  # Start Game
    time.sleep(1.5)


def _enter_block_attack(pc: Pc) -> None:
    def first_item_is_lit() -> bool:
        red, _, blue = pc.screenshot().pixel(260, 130)
        return red > 200 and blue < 80

    def heading() -> object:
        return pc.screenshot().crop(40, 50, 300, 30)

    for _menu in "Single player", "Endless", "Slow":
        wait_for(first_item_is_lit, "a menu")
        before = heading()
        pc.tap("ret")
        wait_for(lambda: heading() != before, "the next screen")
    # The cursor goes above the stack, which rises all the time.
    pc.tap(*["up"] * 7, pause=1)


PEERS = [
    Peer("baudcade", "baudcade >&2", _enter_baudcade, (228, 0, 4, 440)),
    Peer("vitetris", "vitetris -nomenu", _enter_vitetris, (234, 64, 4, 320)),
    Peer("ltris", "ltris >&2", _enter_ltris, (78, 0, 4, 400), drop_key="end"),
    # A frame takes it seconds here, and it crashes if keys come at a person's pace meanwhile.
    Peer("blockattack", "blockattack >&2", _enter_block_attack, (70, 100, 16, 80),
         turn_key="down", drop_key="ctrl_r", key_seconds=1.5, pieces=2, starts=1, keys=3),
]
