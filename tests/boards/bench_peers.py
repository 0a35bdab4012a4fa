"""
Measures baudcade and its peers in turn on tty1 of one emulated PC, each with its default settings
and a sound card. Times are taken outside the board, from the emulator's key event to its
screenshot. A picture of each game in play is left in build/boards/results/peers. Arguments name the
games to measure, if not all.
"""

import random
import statistics
import sys
import time
from typing import Callable

from harness import Pc, Picture, print_table, wait_for
from peers import PACKAGES, PEERS, Peer

KEYS_PER_PIECE = 8
KEY_DOWN_SECONDS = 0.08
CORNER = (0, 40, 20, 20)
SHIFTS = (-4, 4, -2, 2, 0)
PATIENCE_SECONDS = 120
FAILED = "failed"

# Enter starts the game. LTris cannot be a session leader, so the shell stays.
LAUNCHER = r"""PATH=$PATH:/usr/games TERM=linux
stty sane -echo
printf '\033[?25l\033[H\033[2J'
: >/run/ready
read -r _
%s
rm /run/ready
"""

# What a start costs before any game's own work: a static program, the C library, our libraries.
FLOORS = ["busybox echo text", "/bin/echo text", "baudcade --version"]

FIGURES = {
    "Processor time in play": "{:.1f}%",
    "The same, of the whole board": "{:.1f}%",
    "Wake-ups in play": "{:.0f} a second",
    "Peak resident memory": "{:.1f} MB",
    "Key to changed pixels, median": "{:.0f} ms",
    "Start to first picture, median": "{:.0f} ms",
    "One screenshot, which limits both": "{:.0f} ms",
}


def is_black(picture: Picture) -> bool:
    return picture.rgb == bytes(len(picture.rgb))


def time_key(pc: Pc, key: str, has_answered: Callable[[Picture], bool]) -> float:
    """In milliseconds."""
    start = time.monotonic()
    pc.tap(key, pause=0)
    while not has_answered(pc.screenshot()):
        assert time.monotonic() - start < PATIENCE_SECONDS, f"no answer to {key}"
    return (time.monotonic() - start) * 1000


def strike(pc: Pc, peer: Peer, key: str) -> None:
    """As a finger does. LTris misses a drop that is released at once."""
    pc.press(key)
    time.sleep(KEY_DOWN_SECONDS)
    pc.release(key)
    time.sleep(peer.key_seconds)


def time_start(pc: Pc, command: str) -> float:
    """Ends whichever game is running, and leaves this one running."""
    names = "|".join(["sleep", *(peer.name for peer in PEERS)])
    pc.run(f"pkill -x '{names}'; while [ -e /run/ready ]; do sleep 0.2; done")
    pc.write("/run/launch", LAUNCHER % command)
    pc.run("setsid -c sh /run/launch <>/dev/tty1 >&0 2>/tmp/log &")
    pc.await_success("test -e /run/ready")
    wait_for(lambda: is_black(pc.screenshot()), "an empty console")
    taken = time_key(pc, "ret", lambda picture: not is_black(picture))
    time.sleep(1)
    return taken


def time_starts(pc: Pc, command: str, count: int) -> float:
    time_start(pc, command)  # This one reads the disk.
    return statistics.median(time_start(pc, command) for _ in range(count))


def time_moves(pc: Pc, peer: Peer) -> list[float]:
    """Moves the piece on and off the left wall. A fall changes nothing there while it is off."""
    bare = pc.screenshot().crop(*peer.wall)

    def at_wall(picture: Picture) -> bool:
        return picture.crop(*peer.wall) != bare

    pc.tap(*["left"] * 5, pause=peer.key_seconds)
    wait_for(lambda: at_wall(pc.screenshot()), "the piece at the wall", PATIENCE_SECONDS)
    times = []
    for _ in range(peer.keys):
        pc.tap("right")
        wait_for(lambda: not at_wall(pc.screenshot()), "the piece off the wall")
        # So that the key falls anywhere in the game's own cycle.
        time.sleep(random.uniform(0.1, 0.2))
        assert not at_wall(pc.screenshot()), "the strip changed with no key"
        times.append(time_key(pc, "left", at_wall))
    strike(pc, peer, peer.drop_key)
    time.sleep(1)
    return times


def time_screenshot(pc: Pc) -> float:
    start = time.monotonic()
    pc.screenshot()
    return (time.monotonic() - start) * 1000


def read_clocks(pc: Pc, pid: str) -> tuple[float, float, float, float]:
    """Seconds that the board has been up, the game has run and anything has run; its wake-ups."""
    up, idle, *stat = pc.run(f"cat /proc/uptime /proc/{pid}/stat").split()
    sleeps = pc.run(f"grep -h ^voluntary /proc/{pid}/task/*/status").split()[1::2]
    return (float(up), (int(stat[13]) + int(stat[14])) / 100, float(up) - float(idle),
            sum(map(int, sleeps)))


def play(pc: Pc, peer: Peer, pid: str) -> list[float]:
    """Places pieces at a person's pace. Returns the first three FIGURES."""
    before = read_clocks(pc, pid)
    for piece in range(peer.pieces):
        shift = SHIFTS[piece % len(SHIFTS)]
        moves = ["left" if shift < 0 else "right"] * abs(shift)
        turns = [peer.turn_key] * (KEYS_PER_PIECE - 1 - len(moves))
        for key in *turns, *moves, peer.drop_key:
            strike(pc, peer, key)
    elapsed, game, board, wakes = (
        end - start for start, end in zip(before, read_clocks(pc, pid)))
    return [100 * game / elapsed, 100 * board / elapsed, wakes / elapsed]


def measure(pc: Pc, peer: Peer) -> list[float]:
    """In the order of FIGURES."""
    print(f"Measuring {peer.name}", file=sys.stderr)
    start = time_starts(pc, peer.command, peer.starts)
    pid = pc.run(f"pidof {peer.name}")
    peer.enter_game(pc)
    corner = pc.screenshot().crop(*CORNER)
    key = statistics.median(time_moves(pc, peer))
    loads = play(pc, peer, pid)
    assert pc.screenshot(peer.name).crop(*CORNER) == corner, "it has left the game for a menu"
    peak_kb = int(pc.run(f"grep VmHWM /proc/{pid}/status").split()[1])
    (pc.results / f"{peer.name}.smaps").write_text(pc.run(f"cat /proc/{pid}/smaps"))
    look = statistics.median(time_screenshot(pc) for _ in range(21))
    return [*loads, peak_kb / 1024, key, start, look]


def report(pc: Pc, peer: Peer) -> list[str]:
    """A game that crashes or loses its way costs its own column, and not the whole run."""
    try:
        return [form.format(value) for form, value in zip(FIGURES.values(), measure(pc, peer))]
    except AssertionError as error:
        print(f"{peer.name}: {error}\n{pc.run('tail -n 3 /tmp/log')}", file=sys.stderr)
        pc.screenshot(peer.name)
        return [FAILED] * len(FIGURES)


def main() -> None:
    peers = [peer for peer in PEERS if peer.name in sys.argv[1:]] or PEERS
    with Pc("peers", options=None, sound=True, packages=PACKAGES) as pc:
        pc.run("systemctl is-system-running --wait; systemctl stop getty@tty1", 300)
        columns = [report(pc, peer) for peer in peers]
        floors = [[f"`{command}`", f"{time_starts(pc, f'{command}; sleep 99', 9):.0f} ms"]
                  for command in FLOORS]
    print_table([["Figure", *(peer.name for peer in peers)], *zip(FIGURES, *columns)])
    print()
    print_table([["Command", "Start to its first text, median"], *floors])
    print(f"Each game in play: {pc.results}/*.png")
    sys.exit(any(FAILED in column for column in columns))


if __name__ == "__main__":
    main()
