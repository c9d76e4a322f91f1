"""Audio files, expected curves and the zipper figure, for the tests in real hosts."""
from __future__ import annotations

import math
import os
import subprocess
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path

RATE = 48000
BUILD_DIR = Path(os.environ["BUILD_DIR"])
ENVIRONMENT = dict(os.environ, LV2_PATH=f"{BUILD_DIR}/lv2{os.pathsep}/usr/lib/lv2")


def _pipe(command: list[str], data: bytes = b"") -> bytes:
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def write(path: Path, *channels: Sequence[float]) -> Path:
    """Writes a float WAV file."""
    frames = array("f", (sample for frame in zip(*channels) for sample in frame))
    _pipe(["ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", str(RATE),
           "-ac", str(len(channels)), "-i", "-", "-c:a", "pcm_f32le", str(path)], frames.tobytes())
    return path


def read(path: Path, n_channels: int = 1) -> list[Sequence[float]]:
    """Returns each channel of a file that has `n_channels`."""
    frames = array("f", _pipe(["ffmpeg", "-v", "error", "-i", str(path), "-f", "f32le", "-"]))
    return [frames[channel::n_channels] for channel in range(n_channels)]


def tone(seconds: float = 2.0) -> Sequence[float]:
    """Returns the zipper figure's 1 kHz sine."""
    return array("f", (0.5 * math.sin(math.tau * (i % 48) / 48)
                       for i in range(round(seconds * RATE))))


def smoothstep(start: float, goal: float, n_elapsed: int, n_frames: int = 2400) -> float:
    """Returns the default curve, `n_elapsed` frames into a step."""
    u = min(max(n_elapsed / n_frames, 0.0), 1.0)
    return start + (goal - start) * (3 * u**2 - 2 * u**3)


def glide(start: int, goal: int, first_frame: int) -> Iterator[tuple[int, int]]:
    """Yields the (frame, value) of each message of a default MIDI glide: 50 ms, every 2 ms."""
    held = start
    for elapsed in range(0, 2400 + 96, 96):
        value = int(smoothstep(start, goal, elapsed + 1) + 0.5)
        if value != held:
            yield first_frame + elapsed, value
        held = value


def largest_error(samples: Sequence[float], expected: Sequence[float]) -> float:
    """Returns infinity if the lengths differ or a sample is not finite."""
    if len(samples) != len(expected) or not all(map(math.isfinite, samples)):
        return math.inf
    return max(abs(a - b) for a, b in zip(samples, expected))


def zipper(samples: Sequence[float]) -> float:
    """Returns the zipper figure in dB, as tools/measure/zipper.h defines it."""
    return float(_pipe([str(BUILD_DIR / "tests/zipper-figure")], array("f", samples).tobytes()))
