"""The Markdown tables that benchmarks print."""

from typing import Sequence


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in [rows[0], ["---"] * len(widths), *rows[1:]]:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths)), "|")
