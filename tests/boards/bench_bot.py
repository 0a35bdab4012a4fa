"""
Counts the ARMv7 instructions of Stack's move generator and of its level 6, and fails if either is
over its budget. See docs/bot.md.
"""

import re
import sys

from bench_armv7 import COUNT_INSTRUCTIONS
from harness import Armv7, print_table, program

BUDGETS = {"a placement": 400, "a piece": 30_000_000}
ROW = re.compile(r"\| Stack: ((a placement|a piece).*?) +\| ([\d, ]+) ns")


def main() -> int:
    files = {"/usr/bin/work": program("tests/bench/bench_stack_work", "armhf")}
    with Armv7("bench-bot", files=files, qemu=COUNT_INSTRUCTIONS) as board:
        found = ROW.findall(board.run("work", 1800))
    assert {kind for _, kind, _ in found} == BUDGETS.keys(), found
    rows = [["ARMv7", "Instructions", "Budget"]]
    missed = False
    for figure, kind, measured in found:
        counts = [int(count) for count in measured.split(",")]
        over = max(counts) > BUDGETS[kind]
        missed |= over
        rows.append([figure, " and ".join(f"{count:,}" for count in counts),
                     f"{BUDGETS[kind]:,}" + (" MISSED" if over else "")])
    print_table(rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
