"""
Counts the ARMv7 instructions of a frame: the whole daemon on DRM at 640x480, with its system calls.
It is an estimate of a real board's load, as it knows nothing of caches or the speed of memory.
"""

from harness import Armv7, print_table

# The guest's clock then moves a nanosecond for each instruction, and skips idle time.
COUNT_INSTRUCTIONS = ["-icount", "shift=0,sleep=off"]
COUNTDOWN_SECONDS = 3
SECONDS = 10
FRAMES_PER_SECOND = 60
CORE_HZ = 800e6

CASES = {
    "Stack, a piece falling": "stack:marathon",
    "Stack, two level 5 bots": "stack:cpu --bot 5 --cpu 5",
    "Fit, a level 5 bot": "fit:solo --bot 5",
    "Dodge, a level 5 bot": "dodge:solo --bot 5",
    "Tanks, two level 5 bots": "tanks:cpu --bot 5 --cpu 5",
}


def count_per_second(board: Armv7, play: str) -> float:
    # One command, because the guest's clock races while it waits for the next.
    sample = "awk '{ ns += $1 } END { printf \"%.0f\\n\", ns }' /proc/$!/task/*/schedstat"
    output = board.run(
        f"setsid -c baudcade --display drm --link off --state-dir /tmp --seed 1 --play {play}"
        " <>/dev/tty1 >/tmp/log 2>&1 &"
        f" sleep {COUNTDOWN_SECONDS}; {sample}; sleep {SECONDS}; {sample}; kill $!; wait $!", 600)
    assert "first frame" in board.log(), board.log()
    before, after = map(int, output.split())
    return (after - before) / SECONDS


def main() -> None:
    rows = [["ARMv7, mean (an estimate)", "Instructions a frame", "Of 800 million a second"]]
    with Armv7("bench-armv7", qemu=COUNT_INSTRUCTIONS) as board:
        for name, play in CASES.items():
            count = count_per_second(board, play)
            rows.append([name, f"{count / FRAMES_PER_SECOND:,.0f}", f"{count / CORE_HZ:.1%}"])
    print_table(rows)


if __name__ == "__main__":
    main()
