"""Holds the object files to the layers of docs/architecture.md, and keeps their cycles small.

Usage: check_layers.py OBJECT...
"""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path

CYCLE_FILES_MAX = 3

BELOW_GAMES = {"base", "gfx", "synth"}
BELOW_UI = BELOW_GAMES | {"games", "match", "link", "netplay", "input", "saves"}
MAY_USE: dict[str, set[str]] = {
    "base": set(),
    "gfx": {"base"},
    "synth": {"base"},
    "link": {"base"},
    "games": BELOW_GAMES,
    "match": BELOW_GAMES | {"games"},
    "netplay": BELOW_GAMES | {"games", "match", "link"},
    "input": {"base", "games"},
    "saves": BELOW_GAMES | {"games", "match"},
    "tbp": BELOW_GAMES | {"games", "match"},
    "ui": BELOW_UI,
    "console": BELOW_UI | {"ui"},
    "platform": BELOW_GAMES | {"console", "netplay", "input", "saves", "tbp"},
}

Uses = dict[str, dict[str, str]]


def source_of(object_file: str) -> str:
    return "src/" + object_file.rpartition("/src/")[2].removesuffix(".o") + ".c"


def read_uses(objects: list[str]) -> Uses:
    """For each source file: the files whose symbols it needs, with one such symbol for each."""
    table = subprocess.check_output(
        ["nm", "--print-file-name", "--portability", "--extern-only", *objects], text=True
    )
    rows = [line.split()[:3] for line in table.splitlines()]
    homes = {symbol: source_of(file[:-1]) for file, symbol, kind in rows if kind != "U"}
    uses: Uses = defaultdict(dict)
    for file, symbol, kind in rows:
        if kind == "U" and symbol in homes:
            uses[source_of(file[:-1])][homes[symbol]] = symbol
    return dict(uses)


def is_forbidden(user: str, used: str) -> bool:
    """The files at the top of src, which have no folder, may use anything."""
    return user in MAY_USE and used != user and used not in MAY_USE[user]


def forbidden_symbols(uses: Uses) -> list[str]:
    return [
        f"{user} uses {symbol} of {used}"
        for user in uses
        for used, symbol in uses[user].items()
        if is_forbidden(user.split("/")[1], used.split("/")[1])
    ]


def forbidden_headers() -> list[str]:
    """Types and macros leave no symbol behind."""
    return [
        f"{file} has {line}"
        for folder in MAY_USE
        for root in ("src", "include/baudcade")
        for file in sorted(Path(root, folder).rglob("*.[ch]"))
        for line in file.read_text(encoding="utf-8").splitlines()
        if line.startswith('#include "baudcade/') and is_forbidden(folder, line.split("/")[1])
    ]


def reach(uses: Uses, start: str) -> set[str]:
    found = {start}
    pending = [start]
    while pending:
        new = uses.get(pending.pop(), {}).keys() - found
        found |= new
        pending += new
    return found


def large_cycles(uses: Uses) -> list[str]:
    reached = {file: reach(uses, file) for file in uses}
    cycles = {
        frozenset(other for other in reached[file] if file in reached.get(other, ()))
        for file in uses
    }
    return [
        f"a cycle of {len(cycle)} files: {' '.join(sorted(cycle))}"
        for cycle in cycles
        if len(cycle) > CYCLE_FILES_MAX
    ]


def main() -> int:
    uses = read_uses(sys.argv[1:])
    faults = forbidden_symbols(uses) + forbidden_headers() + large_cycles(uses)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
