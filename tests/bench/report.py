"""Usage: report.py ROWS.tsv CHART.svg [PAGE.md]

Prints the benchmark's tables and draws its chart. In PAGE.md, it rewrites each table that has the
heading of one of them.
"""
from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Iterable, Sequence

from chart import draw

SIZES = (1, 16, 64, 256, 1024)
MODES = ("smoothstep exponential linear slew accelerate decelerate gravity bow elastic bounce "
         "trace").split()
SCALES = ("linear", "logarithmic", "circular")
PEER = -1
TRACE = 10

# The cases that the page has room for, by label and mode
ON_PAGE = [
    ("fill", PEER), ("si.smoo", PEER), ("one-pole", PEER), ("control-cv at rest", 0),
    ("control-cv moving", 0), ("control-cv moving", 1), ("control-cv in 50 ms steps", 9),
    ("control-cv logarithmic", 0), ("control-cv logarithmic, 10 octaves", 9),
    ("control-cv new goal every block", 0), ("control-cv new goal every block", TRACE),
    ("control-cv logarithmic, new goal every block", TRACE),
    ("cv noise", 0), ("cv noise", 1), ("cv noise", 4), ("cv noise", TRACE), ("control moving", 0),
    ("eg-amp", PEER), ("x42 balance", PEER), ("gain moving", 0),
    ("gain new goal every block", TRACE),
]

Rows = list[list[str]]


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join("| " + " | ".join(map(str, row)) + " |\n"
                   for row in (head, ["---"] * len(head), *rows))


def name_of(label: str, mode: int) -> str:
    return label if mode == PEER else f"{label}, {MODES[mode]}"


def worst_blocks(rows: Rows) -> Iterable[list[str]]:
    groups = {"modes 0 to 3, linear scale": [row for row in rows
                                             if int(row[1]) < 4 and row[2] == "0"],
              "any": rows}
    for plugin in ("control-cv", "cv"):
        for group, members in groups.items():
            _, mode, scale, time, signal, ns = max((row for row in members if row[0] == plugin),
                                                   key=lambda row: float(row[-1]))
            yield [f"{plugin}, {group}", f"{float(ns) / 1000:.1f}",
                   f"{MODES[int(mode)]}, {SCALES[int(scale)]} scale, {time} ms, {signal}"]


def rewrite_tables(page: Path, tables: Iterable[str]) -> None:
    text = page.read_text(encoding="utf-8")
    for new in tables:
        old = re.search(f"^{re.escape(new.splitlines()[0])}\\n(\\|.*\\n)*", text, re.M)
        if not old:
            sys.exit(f"{page} has no table that starts: {new.splitlines()[0]}")
        text = text.replace(old[0], new)
    page.write_text(text, encoding="utf-8")


def main() -> None:
    rows: dict[str, Rows] = {}
    for line in Path(sys.argv[1]).read_text().splitlines():
        kind, *fields = line.split("\t")
        rows.setdefault(kind, []).append(fields)
    speeds = {(label, int(mode), int(size)): float(ns) for label, mode, size, ns in rows["speed"]}

    def times(cases: Iterable[tuple[str, int]]) -> str:
        return table(["ns per block of", *map(str, SIZES)],
                     ([name_of(*case), *(f"{speeds[(*case, n)]:.0f}" for n in SIZES)]
                      for case in cases))

    tables = [
        table(["ns per value", "bytes", "1,000 gliding", "1,000 random", "100,000 gliding",
               "100,000 random"],
              ([name_of(label, int(mode)), size, *(f"{float(ns):.1f}" for ns in each)]
               for label, mode, size, *each in rows["many"])),
        table(["smoother", "largest error", "stops at", "zipper, dB"], rows["quality"]),
        table(["frames in a block", "sine, dB", "straight ramps", "the sine in 7 bits", "late, ms"],
              rows["trace"]),
        table(["worst block of 256", "µs", "found with"], worst_blocks(rows["worst"])),
    ]
    cases = [(label, mode) for label, mode, size in speeds if size == SIZES[0]]
    crowds = table(["ns per block", "among 100 instances", "among 10,000"], rows["crowd"])
    print(times(cases), *tables, crowds, sep="\n")

    if len(sys.argv) > 3:
        rewrite_tables(Path(sys.argv[3]), [times(ON_PAGE), *tables])

    bars = [("fill", PEER), ("control-cv at rest", 0), ("control-cv moving", 0),
            ("control-cv moving", 1), ("control-cv new goal every block", 0),
            ("control-cv new goal every block", TRACE), ("control-cv logarithmic", 0),
            ("control-cv in 50 ms steps", 8), ("cv noise", 1),
            ("si.smoo", PEER), ("one-pole", PEER), ("gain moving", 0), ("eg-amp", PEER)]
    Path(sys.argv[2]).write_text(draw(
        "Nanoseconds per block of 256 frames",
        [(name_of(*bar), speeds[(*bar, 256)], bar[1] != PEER) for bar in bars]), encoding="utf-8")
    print(f"The chart is in {sys.argv[2]}")


if __name__ == "__main__":
    main()
