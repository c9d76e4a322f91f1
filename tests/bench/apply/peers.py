"""Usage: peers.py DEZIP. Times dezip apply, lv2file and ffmpeg on the same plugins and files."""
from __future__ import annotations

import os
import random
import struct
import subprocess
import sys
import tempfile
import time
import wave
from pathlib import Path
from typing import NamedTuple

RATE = 48000
N_ROUNDS = 5

# A name, its channels, a URI, and a control with a value
PLUGINS = (("eg-amp", 1, "http://lv2plug.in/plugins/eg-amp", "gain", "-6"),
           ("mda Ambience", 2, "http://drobilla.net/plugins/mda/Ambience", "mix", "0.5"))


class Cost(NamedTuple):
    processor: float  # Seconds, user and system
    elapsed: float


def write_noise(path: Path, seconds: int, n_channels: int) -> None:
    generator = random.Random(1)
    n_samples = RATE * n_channels
    second = struct.pack(f"<{n_samples}h", *(generator.randint(-4000, 4000)
                                             for _ in range(n_samples)))
    with wave.open(str(path), "wb") as file:
        file.setparams((n_channels, 2, RATE, 0, "NONE", ""))
        for _ in range(seconds):
            file.writeframesraw(second)


def measure(command: list[str], folder: Path) -> Cost:
    (folder / "out.wav").unlink(missing_ok=True)
    start = time.monotonic()
    process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status or (folder / "out.wav").stat().st_size < (folder / "in.wav").stat().st_size:
        sys.exit(f"This did not write its whole output: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start)


def compare(dezip: str, folder: Path, uri: str, symbol: str, value: str) -> list[Cost]:
    """The programs take turns, and each gets its best round."""
    escaped = uri.replace(":", "\\\\:")
    commands = ([dezip, "apply", "in.wav", "out.wav", "-p", uri, "--set", f"{symbol}={value}"],
                ["lv2file", "-i", "in.wav", "-o", "out.wav", "-p", f"{symbol}:{value}", uri],
                ["ffmpeg", "-i", "in.wav", "-af", f"lv2=p={escaped}:c={symbol}={value}", "out.wav"])
    rounds = [[measure(command, folder) for command in commands] for _ in range(N_ROUNDS)]
    return [Cost(*map(min, zip(*costs))) for costs in zip(*rounds)]


def main() -> None:
    print("| Plugin | Audio | dezip apply | lv2file ÷ dezip | ffmpeg ÷ dezip |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="dezip-") as name:
        folder = Path(name)
        for seconds in (10, 300):
            for label, n_channels, *plugin in PLUGINS:
                write_noise(folder / "in.wav", seconds, n_channels)
                own, *peers = compare(os.path.abspath(sys.argv[1]), folder, *plugin)
                ratios = (f"{peer.processor / own.processor:.2f} ({peer.elapsed / own.elapsed:.2f})"
                          for peer in peers)
                print(f"| {label} | {seconds} s | {own.processor:.3f} s ({own.elapsed:.3f} s) | "
                      f"{' | '.join(ratios)} |", flush=True)
    print("\nProcessor time, with elapsed time in brackets. The target is a ratio of 1 or more.")


if __name__ == "__main__":
    main()
