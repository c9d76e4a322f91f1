"""Plays plugins in twin-meter, and measures the sound. Nothing here is shared with the command."""
import functools
import json
import math
import random
import subprocess
import tempfile
from array import array
from typing import NamedTuple

from home import PREFIX
from project import BUILD

RATE = 48000
N_SKEW_FRAMES = 8  # The meter reads so far past a take's end, for every other input
LONGEST = 5 * RATE

# glibc then fills each new block with the complement of the last number.
CLEAN_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=255"}
DIRTY_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=191"}
DIRTY_MEMORY = DIRTY_HEAP | {"METER_SOILS_STACK": "1"}

HOP = RATE // 200  # Levels are taken every 5 ms
CLICK_WINDOW = 4096


class PluginFailed(AssertionError):
    """It did not start, or it crashed or hung."""

    def __init__(self, uri, status, said):
        super().__init__(f"{uri} ended the meter with status {status}: {said}")
        self.uri = uri


class Control(NamedTuple):
    symbol: str
    kind: str  # "knob", "switch" or "other"
    low: float
    high: float
    default: float
    is_logarithmic: bool

    def at(self, position):
        """Returns the value at a share of its travel."""
        if self.is_logarithmic:
            return self.low * (self.high / self.low)**position
        return self.low + (self.high - self.low) * position


class Take(NamedTuple):
    outputs: list
    blocks: list  # The processor's seconds and the latency, for each
    start_seconds: float

    def load(self, first_frame):
        """Returns the share of a core from that frame on."""
        n_frames = len(self.outputs[0])
        rest = self.blocks[first_frame * len(self.blocks) // n_frames:]
        return sum(seconds for seconds, _ in rest) / len(rest) * len(self.blocks) / n_frames * RATE

    @property
    def latencies(self):
        return [round(latency) for _, latency in self.blocks]

    def bits(self, start=0, end=None):
        return [output[start:end].tobytes() for output in self.outputs]


@functools.cache
def tones(*frequencies, peak=0.5):
    """Whole numbers of Hz repeat after a second."""
    second = array("f", (sum(math.sin(math.tau * (i * hz % RATE) / RATE) for hz in frequencies)
                         * peak / len(frequencies) for i in range(RATE)))
    return second * (LONGEST // RATE + 1)


def tone():
    return tones(1000)


def chord():
    return tones(440, 554, 659)


@functools.cache
def noise(peak=0.3):
    source = random.Random(1)
    return array("f", (source.uniform(-peak, peak) for _ in range(LONGEST + N_SKEW_FRAMES)))


def steady(level):
    return array("f", [level]) * (LONGEST + N_SKEW_FRAMES)


def setting(name, value, frame=0):
    """Returns the event that sets a port by its symbol, or a parameter by its URI."""
    return (frame, "parameter" if ":" in name else "port", name, value)


def settings(frame=0, **values):
    return [setting(symbol, value, frame) for symbol, value in values.items()]


def lane(name, curve, n_frames, block):
    """Returns a curve over seconds as a host sends it: one value at the start of each block."""
    return [setting(name, curve(frame / RATE), frame) for frame in range(0, n_frames, block)]


def sine(low, high):
    """Returns the zipper figure's curve: 2 Hz, rising from the middle."""
    return lambda seconds: low + (high - low) * (1 + math.sin(2 * math.tau * seconds)) / 2


def decibels(power, reference=1.0):
    """Returns infinity for what is not finite, since that is as bad as a sound can be."""
    if not math.isfinite(power + reference):
        return math.inf
    return 10 * math.log10(max(power, 1e-30) / max(reference, 1e-30))


def power(outputs, start=0, end=None):
    """Returns the mean square, summed over the outputs."""
    return sum(math.hypot(*part)**2 / len(part) for part in (each[start:end] for each in outputs))


def difference(outputs, others, start, end):
    """Returns the mean square of the difference, summed over the outputs."""
    return sum(math.dist(a[start:end], b[start:end])**2
               for a, b in zip(outputs, others)) / (end - start)


def levels(outputs):
    """Returns the power over 10 ms, every 5 ms."""
    halves = [power(outputs, start, start + HOP)
              for start in range(0, len(outputs[0]) - HOP + 1, HOP)]
    return [(a + b) / 2 for a, b in zip(halves, halves[1:])]


def strays(original, twin):
    """Returns for each level how far in dB the twin leaves the span of the original's levels, from
    15 ms before to 5 ms after. Levels count down to 30 dB under the original's mean."""
    powers = levels(original)
    floor = max(sum(powers) / len(powers) / 1000, 1e-20)
    bare, wrapped = ([decibels(max(each, floor)) for each in side]
                     for side in (powers, levels(twin)))
    spans = (bare[max(i - 3, 0):i + 2] for i in range(len(bare)))
    return [max(level - max(span), min(span) - level, 0.0) for level, span in zip(wrapped, spans)]


class Meter:
    """One process of twin-meter, which sees the plugins that the home has when it starts."""

    def __init__(self, home, memory=CLEAN_HEAP, runner=()):
        self.printed = tempfile.TemporaryFile()
        self.process = subprocess.Popen([*runner, BUILD / "tests/twin-meter"], cwd=home.root,
                                        env=home.environment | memory, stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, stderr=self.printed)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.process.communicate()
        self.printed.close()

    def ask(self, lines, samples=b""):
        try:
            self.process.stdin.write("".join(" ".join(map(str, line)) + "\n"
                                             for line in lines).encode() + bytes(samples))
            self.process.stdin.flush()
        except BrokenPipeError:
            pass
        answer = self.process.stdout.readline()
        if not answer.endswith(b"\n"):
            status = self.process.wait()
            self.printed.seek(0)
            said = self.printed.read().decode(errors="replace").strip()[-300:]
            raise PluginFailed(lines[0][1], status, said)
        return json.loads(answer)

    def describe(self, uri):
        """Returns the controls by symbol, and the numbers of audio inputs and outputs."""
        answer = self.ask([("describe", uri)])
        controls = {fields[0]: Control(*fields) for fields in answer["controls"]}
        return controls, answer["n_inputs"], answer["n_outputs"]

    def play(self, uri, signal, n_frames, events=(), block=1024, is_live=False):
        """Plays a fresh instance. A twin is told that the host freewheels, unless it is live."""
        if uri.startswith(PREFIX) and not is_live:
            events = [setting("dezip_freewheel", 1), *events]
        events = sorted((event for event in events if event[0] < n_frames), key=lambda e: e[0])
        answer = self.ask([("play", uri, block, n_frames, len(events)), *events],
                          signal[:n_frames + N_SKEW_FRAMES])
        outputs = [array("f", self.process.stdout.read(4 * n_frames))
                   for _ in range(answer["n_outputs"])]
        return Take(outputs, answer["blocks"], answer["start_seconds"])

    def pair(self, uri, *arguments, **options):
        """Plays the original, and then its twin."""
        return [self.play(each, *arguments, **options) for each in (uri, PREFIX + uri)]

    def band(self, samples, low_hz, high_hz):
        """Returns the power outside the band, and in all, under a Kaiser window with beta 20."""
        return self.ask([("band", len(samples), low_hz, high_hz)], samples)

    def zipper(self, samples):
        """Returns the zipper figure in dB, which leaves out the first quarter of the samples."""
        return decibels(*self.band(samples[len(samples) // 4:], 800, 1200))

    def click(self, outputs, *frames):
        """Returns the share of the power that is above 2 kHz, in the 85 ms around the frames."""
        bands = [self.band(output[frame - CLICK_WINDOW // 2:frame + CLICK_WINDOW // 2], 0, 2000)
                 for output in outputs for frame in frames]
        return decibels(*map(sum, zip(*bands)))
