"""
Counts the ARMv7 instructions of a frame: the whole daemon on DRM, with its system calls.
It is an estimate of a real board's load, as it knows nothing of caches or the speed of memory.
"""

from harness import Armv7, print_table

# The guest's clock then moves a nanosecond for each instruction, and skips idle time.
COUNT_INSTRUCTIONS = ["-icount", "shift=0,sleep=off"]
COUNTDOWN_SECONDS = 3
SECONDS = 10
FRAMES_PER_SECOND = 60
CORE_HZ = 800e6

# The card's EDID has no such mode, so the kernel adds it.
KERNEL = "video=Virtual-1:1280x720"
DUEL = "stack:cpu --bot 5 --cpu 5"
# It changes the most of the picture in a frame.
DODGE = "dodge:solo --bot 5"

# At 640x480 unless they say otherwise.
CASES = {
    "Stack, a piece falling": "stack:marathon",
    "Stack, two level 5 bots": DUEL,
    "Stack, the same at 1920x1080": f"{DUEL} --set display.mode=1920x1080",
    "Fit, a level 5 bot": "fit:solo --bot 5",
    "Dodge, a level 5 bot": DODGE,
    "Dodge at 1920x1080": f"{DODGE} --set display.mode=1920x1080",
    "Dodge at 1920x1080, rotated 180":
        f"{DODGE} --set display.mode=1920x1080 --set display.rotate=180",
    "Dodge at 1280x720, margin 5": f"{DODGE} --set display.mode=1280x720 --set display.margin=5",
    "Tanks, two level 5 bots": "tanks:cpu --bot 5 --cpu 5",
    "Tanks, four level 6 bots at 1920x1080":
        "tanks:local --seats 4 --bot 6 --set display.mode=1920x1080",
    "Tanks, the same in co-op": "tanks:coop --seats 4 --bot 6 --set display.mode=1920x1080",
}


def count_per_second(board: Armv7, play: str) -> float:
    # One command, because the guest's clock races while it waits for the next.
    sample = "awk '{ ns += $1 } END { printf \"%.0f\\n\", ns }' /proc/$!/task/*/schedstat"
    output = board.run(
        f"setsid -c baudcade --display drm --link off --state-dir /tmp --seed 1"
        f" --set display.mode=640x480 --play {play} <>/dev/tty1 >/tmp/log 2>&1 &"
        f" sleep {COUNTDOWN_SECONDS}; {sample}; sleep {SECONDS}; {sample}; kill $!; wait $!", 600)
    assert "first frame" in board.log() and "does not offer" not in board.log(), board.log()
    before, after = map(int, output.split())
    return (after - before) / SECONDS


def main() -> None:
    rows = [["ARMv7, mean (an estimate)", "Instructions a frame", "Of 800 million a second"]]
    with Armv7("bench-armv7", kernel=KERNEL, qemu=COUNT_INSTRUCTIONS) as board:
        for name, play in CASES.items():
            count = count_per_second(board, play)
            rows.append([name, f"{count / FRAMES_PER_SECOND:,.0f}", f"{count / CORE_HZ:.1%}"])
    print_table(rows)


if __name__ == "__main__":
    main()
