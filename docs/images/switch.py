"""Usage: switch.py BEFORE.wav AFTER.wav > switch.svg

Draws two mono float WAV files of 48 kHz around a switch at 0.1 s, one above the other.
"""
import sys
from array import array
from pathlib import Path

RATE = 48000
FIRST_MS, SWITCH_MS, LAST_MS = 90, 100, 130
WIDTH, PANEL, MARGIN = 720, 130, 30


def x_of(ms: float) -> float:
    return MARGIN + (WIDTH - 2 * MARGIN) * (ms - FIRST_MS) / (LAST_MS - FIRST_MS)


def panel(path: str, title: str, colour: str, top: int) -> str:
    data = Path(path).read_bytes()
    samples = array("f", data[data.index(b"data") + 8:][:4 * LAST_MS * RATE // 1000])
    points = " ".join(f"{x_of(1000 * i / RATE):.1f},{top + PANEL * (0.58 - 0.6 * samples[i]):.1f}"
                      for i in range(FIRST_MS * RATE // 1000, len(samples)))
    return (f'<text x="{MARGIN}" y="{top + 20}">{title}</text>\n'
            f'<polyline fill="none" stroke="{colour}" stroke-width="1.5" points="{points}"/>')


def main() -> None:
    bottom = 2 * PANEL
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + MARGIN}"'
          ' font-family="sans-serif" font-size="13">')
    print('<rect width="100%" height="100%" fill="white"/>')
    for ms in range(FIRST_MS, LAST_MS + 1, 10):
        label = f"{ms - SWITCH_MS} ms" if ms != SWITCH_MS else "the switch"
        print(f'<path d="M{x_of(ms):.0f} 26V{bottom}" stroke="#ddd"/><text x="{x_of(ms):.0f}"'
              f' y="{bottom + 18}" text-anchor="middle" fill="#555">{label}</text>')
    print(panel(sys.argv[1], "As it is", "#d55e00", 0))
    print(panel(sys.argv[2], "Declicked", "#0072b2", PANEL))
    print("</svg>")


if __name__ == "__main__":
    main()
