"""Usage: report.py ROWS.tsv CHART.svg. Prints the benchmark's tables and draws its chart."""
from __future__ import annotations

import sys
from pathlib import Path
from typing import Iterable, Sequence

from chart import draw

SIZES = (1, 16, 64, 256, 1024)
MODES = ("smoothstep exponential linear slew accelerate decelerate gravity bow elastic bounce"
         ).split()
SCALES = ("linear", "logarithmic", "circular")
PEER = -1

Speeds = dict[tuple[str, int, int], float]  # Nanoseconds per block, by label, mode and size


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print()


def name_of(label: str, mode: int) -> str:
    return label if mode == PEER else f"{label}, {MODES[mode]}"


def targets(speeds: Speeds, crowds: list[list[str]]) -> list[list[str]]:
    """Each row takes the slowest of its modes."""
    def slowest(label: str, modes: Iterable[int], size: int) -> float:
        return max(speeds[label, mode, size] for mode in modes)

    def faster(case: str, label: str, modes: Iterable[int], size: int, times: float,
               peer: str = "one-pole") -> list[str]:
        ratio = speeds[peer, PEER, size] / slowest(label, modes, size)
        return [case, f"{times:g} × as fast as {peer}", f"{ratio:.2f}", verdict(ratio >= times)]

    def cost(case: str, label: str, mode_list: Iterable[int], size: int, times: float,
             peer: str) -> list[str]:
        return at_most(case, times, peer,
                       slowest(label, mode_list, size) / speeds[peer, PEER, size])

    def at_most(case: str, times: float, what: str, ratio: float) -> list[str]:
        return [case, f"at most {times:g} × {what}", f"{ratio:.2f}", verdict(ratio <= times)]

    def verdict(holds: bool) -> str:
        return "met" if holds else "**missed**"

    basic, moving = range(4), "control-cv moving"
    control = [speeds["control moving", 0, size] for size in SIZES]
    return [
        faster("control-cv moving, modes 0 to 3, 256 frames", moving, basic, 256, 10),
        faster("the same at 64 frames", moving, basic, 64, 5),
        faster("the same at 256 frames, a new goal every block",
               "control-cv new goal every block", basic, 256, 6),
        cost("moving, 1024 frames", moving, basic, 1024, 2.5, "fill"),
        cost("at rest, 1024 frames", "control-cv at rest", [0], 1024, 1.3, "fill"),
        *(cost(f"cv, {signal} input, {MODES[mode]}", f"cv {signal}", [mode], 256, times, "one-pole")
          for mode, times in ((1, 2.5), (0, 6)) for signal in ("sine", "noise")),
        faster("modes 4 to 9, 50 ms steps, 256 frames", "control-cv in 50 ms steps", range(4, 10),
               256, 1),
        faster("logarithmic, modes 0 to 3, the same", "control-cv logarithmic", basic, 256, 1),
        faster("logarithmic, modes 4 to 9, the same", "control-cv logarithmic", range(4, 10),
               256, 1),
        faster("gain, 50 ms steps, 256 frames", "gain moving", [0], 256, 1, "eg-amp"),
        ["control, dearest block size over cheapest", "about 1",
         f"{max(control) / min(control):.2f}", verdict(max(control) <= 1.25 * min(control))],
        *(at_most(f"10,000 instances of {label}", 2, "the cost among 100", float(many) / float(few))
          for label, few, many in crowds),
    ]


def worst_blocks(rows: list[list[str]]) -> Iterable[list[str]]:
    groups = {"modes 0 to 3, linear scale": [row for row in rows if row[1] < "4" and row[2] == "0"],
              "any": rows}
    for plugin in ("control-cv", "cv"):
        for group, members in groups.items():
            _, mode, scale, time, signal, ns = max((row for row in members if row[0] == plugin),
                                                   key=lambda row: float(row[-1]))
            yield [f"{plugin}, {group}", f"{float(ns) / 1000:.1f}",
                   f"{MODES[int(mode)]}, {SCALES[int(scale)]} scale, {time} ms, {signal}"]


def main() -> None:
    rows: dict[str, list[list[str]]] = {}
    for line in Path(sys.argv[1]).read_text().splitlines():
        kind, *fields = line.split("\t")
        rows.setdefault(kind, []).append(fields)
    speeds = {(label, int(mode), int(size)): float(ns) for label, mode, size, ns in rows["speed"]}

    print_table(["ns per block of", *map(str, SIZES)],
                ([name_of(label, mode), *(f"{speeds[label, mode, n]:.0f}" for n in SIZES)]
                 for label, mode, size in speeds if size == SIZES[0]))
    print_table(["smoother", "largest error", "stops at", "zipper, dB"], rows["quality"])
    print_table(["worst block of 256", "µs", "found with"], worst_blocks(rows["worst"]))
    print_table(["case", "target", "measured", ""], targets(speeds, rows["crowd"]))

    bars = [("fill", PEER), ("control-cv at rest", 0), ("control-cv moving", 0),
            ("control-cv moving", 1), ("control-cv new goal every block", 0),
            ("control-cv logarithmic", 0), ("control-cv in 50 ms steps", 8), ("si.smoo", PEER),
            ("one-pole", PEER), ("gain moving", 0), ("eg-amp", PEER)]
    Path(sys.argv[2]).write_text(draw(
        "Nanoseconds per block of 256 frames",
        [(name_of(*bar), speeds[(*bar, 256)], bar[1] != PEER) for bar in bars]), encoding="utf-8")
    print(f"The chart is in {sys.argv[2]}")


if __name__ == "__main__":
    main()
