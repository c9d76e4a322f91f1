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
MODES = ("smoothstep exponential linear slew accelerate decelerate gravity bow elastic bounce"
         ).split()
SCALES = ("linear", "logarithmic", "circular")
PEER = -1
SMOOTHING_PEERS = ("one-pole", "si.smoo")  # Those that smooth a control into a signal

Speeds = dict[tuple[str, int, int], float]  # Nanoseconds per block, by label, mode and size
Rows = list[list[str]]


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join("| " + " | ".join(map(str, row)) + " |\n"
                   for row in (head, ["---"] * len(head), *rows))


def name_of(label: str, mode: int) -> str:
    return label if mode == PEER else f"{label}, {MODES[mode]}"


def target(case: str, aim: str, measured: float, holds: bool) -> list[str]:
    return [case, aim, f"{measured:.2f}", "met" if holds else "**missed**"]


def speed_targets(speeds: Speeds) -> Rows:
    """Each row takes the slowest of its cases and modes, against the fastest of its peers."""
    def compare(labels: Sequence[str], modes: Sequence[int], size: int,
                peers: Sequence[str]) -> tuple[float, str]:
        peer_time, peer = min((speeds[peer, PEER, size], peer) for peer in peers)
        slowest = max(speeds[label, mode, size] for label in labels for mode in modes)
        return slowest / peer_time, peer

    def faster(case: str, labels: Sequence[str], modes: Sequence[int], times: float,
               size: int = 256, peers: Sequence[str] = SMOOTHING_PEERS) -> list[str]:
        ratio, peer = compare(labels, modes, size, peers)
        return target(case, f"{times:g} × as fast as {peer}", 1 / ratio, 1 / ratio >= times)

    def cost(case: str, labels: Sequence[str], modes: Sequence[int], times: float,
             size: int = 256, peers: Sequence[str] = SMOOTHING_PEERS) -> list[str]:
        ratio, peer = compare(labels, modes, size, peers)
        return target(case, f"at most {times:g} × {peer}", ratio, ratio <= times)

    basic, curves = range(4), range(4, 10)
    moving, signals = ["control-cv moving"], ["cv sine", "cv noise"]
    steps = [f"control-cv {case}" for case in ("in 50 ms steps", "logarithmic", "circular")]
    control = [speeds["control moving", 0, size] for size in SIZES]
    spread = max(control) / min(control)
    return [
        faster("control-cv moving, modes 0 to 3", moving, basic, 11),
        faster("the same at 64 frames", moving, basic, 5, size=64),
        cost("the same at 1024 frames", moving, basic, 2.5, size=1024, peers=["fill"]),
        cost("at rest, 1024 frames", ["control-cv at rest"], [0], 1.3, size=1024, peers=["fill"]),
        *(faster(f"control-cv, a {kind} goal every block, modes 0 to 3",
                 [f"control-cv {kind} goal every block"], basic, 8) for kind in ("far", "new")),
        faster("50 ms steps, modes 0 to 3, any scale", steps, basic, 1),
        faster("50 ms steps, modes 4 to 9, any scale", steps, curves, 1),
        faster("the same over 10 octaves", ["control-cv logarithmic, 10 octaves"], curves, 1),
        cost("cv, sine or noise, exponential", signals, [1], 1),
        *(cost(f"cv, sine or noise, {MODES[mode]}", signals, [mode], 3) for mode in (0, 2, 3)),
        faster("gain, 50 ms steps", ["gain moving"], [0], 1, peers=["eg-amp"]),
        target("control, dearest block size over cheapest", "at most 1.25", spread, spread <= 1.25),
    ]


def crowd_targets(crowds: Rows, many: Rows) -> Rows:
    bank = max(float(ns) for label, mode, _, *times in many for ns in times
               if label == "bank" and int(mode) < 4)
    ratios = {label: float(in_crowd) / float(among_few) for label, among_few, in_crowd in crowds}
    return [target("a value in a bank, modes 0 to 3", "at most 5 ns", bank, bank <= 5),
            *(target(f"10,000 instances of {label}", "at most 2 × the cost among 100", ratio,
                     ratio <= 2) for label, ratio in ratios.items())]


def worst_blocks(rows: Rows) -> Iterable[list[str]]:
    groups = {"modes 0 to 3, linear scale": [row for row in rows if row[1] < "4" and row[2] == "0"],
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
        table(["worst block of 256", "µs", "found with"], worst_blocks(rows["worst"])),
        table(["case", "target", "measured", ""],
              speed_targets(speeds) + crowd_targets(rows["crowd"], rows["many"])),
    ]
    cases = [(label, mode) for label, mode, size in speeds if size == SIZES[0]]
    print(times(cases), *tables, sep="\n")

    if len(sys.argv) > 3:
        # Of modes 4 to 9, the page has room for the cheapest kind and the dearest.
        shown = [(label, mode) for label, mode in cases if mode not in range(5, 9)]
        rewrite_tables(Path(sys.argv[3]), [times(shown), *tables])

    bars = [("fill", PEER), ("control-cv at rest", 0), ("control-cv moving", 0),
            ("control-cv moving", 1), ("control-cv new goal every block", 0),
            ("control-cv logarithmic", 0), ("control-cv in 50 ms steps", 8), ("cv noise", 1),
            ("si.smoo", PEER), ("one-pole", PEER), ("gain moving", 0), ("eg-amp", PEER)]
    Path(sys.argv[2]).write_text(draw(
        "Nanoseconds per block of 256 frames",
        [(name_of(*bar), speeds[(*bar, 256)], bar[1] != PEER) for bar in bars]), encoding="utf-8")
    print(f"The chart is in {sys.argv[2]}")


if __name__ == "__main__":
    main()
