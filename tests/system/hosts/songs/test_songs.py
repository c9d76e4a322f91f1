"""Notes start on the original's values, in real songs and in a synthesised MPE take.

Every eighth song is played, or all with DEZIP_FULL in the environment.
"""
import math
import os
import random
import sys
from collections import defaultdict
from pathlib import Path

import midi_host
from project import SOURCE

sys.path.append(str(SOURCE / "tests/tools"))

from command import CommandTest  # noqa: E402
from smf import parse, smf  # noqa: E402

FOLDERS = ["/usr/share/games/openttd/baseset/openmsx", "/usr/share/planetblupi/music",
           "/usr/share/games/simutrans/music"]
SONGS = [path for folder in FOLDERS for path in sorted(Path(folder).glob("*.mid"))]
MODES = {"smoothstep": 0, "trace": 10}
BEND, PRESSURE, SUSTAIN = "bend", "pressure", 64
PORT, DEVICE_NAME, TEMPO = b"\xff\x21", b"\xff\x09", b"\xff\x51"


def read(path):
    """Returns each device's (frame, message) pairs as a player sends them, and the last tick."""
    data = path.read_bytes()
    events = []
    for track in parse(data):
        device = {PORT: b"\0", DEVICE_NAME: b""}
        for tick, message in track:
            if message[:2] in device:
                device[message[:2]] = message[2:]
            events.append((tick, tuple(device.values()), message))

    devices, elapsed, last, tempo = defaultdict(list), 0, 0, 500000
    second = 10**6 * int.from_bytes(data[12:14], "big")  # In the unit of `elapsed`
    for tick, device, message in sorted(events, key=lambda event: event[0]):
        elapsed += (tick - last) * tempo
        last, tempo = tick, int.from_bytes(message[2:], "big") if message[:2] == TEMPO else tempo
        if message[0] != 0xFF:
            devices[device].append((elapsed * midi_host.RATE // second, message))
    return devices, last


def onsets(events):
    """Returns each note-on with whether its channel was silent, and the channel's values."""
    values = [{} for _ in range(16)]
    held, sustained, result = [set() for _ in range(16)], [False] * 16, []
    for frame, message in events:
        kind, channel = message[0] & 0xF0, message[0] & 15
        if kind == 0x90 and message[2]:
            result.append((frame, message, not held[channel] and not sustained[channel],
                           dict(values[channel])))
            held[channel].add(message[1])
        elif kind in (0x80, 0x90) and message[1] in held[channel]:
            held[channel].remove(message[1])
            sustained[channel] |= values[channel].get(SUSTAIN, 0) >= 64
        elif kind == 0xB0:
            values[channel][message[1]] = message[2]
            if message[1] == 121:
                values[channel] |= {1: 0, 11: 127, SUSTAIN: 0, BEND: b"\0\x40", PRESSURE: b"\0"}
            sustained[channel] &= values[channel].get(SUSTAIN, 0) >= 64
        elif kind in (0xD0, 0xE0):
            values[channel][BEND if kind == 0xE0 else PRESSURE] = message[1:]
    return result


def mpe_take():
    """A player who slides, presses and bends each note, on a controller that scans every 10 ms."""
    chance = random.Random(1)
    events = [(0, bytes([0xB0, *pair])) for pair in ((101, 0), (100, 6), (6, 4))]
    for number in range(400):
        start, channel, key = 100 + 90 * number, 1 + number % 4, chance.randrange(40, 90)
        depth, end = chance.randrange(-4096, 4096), chance.randrange(50, 350)
        for elapsed in range(-2, end, 10):
            u = max(elapsed, 0) / end
            bend = 8192 + round(depth * u)
            events += [(start + elapsed, message) for message in (
                bytes([0xE0 + channel, bend & 127, bend >> 7]),
                bytes([0xB0 + channel, 74, 64 + round(60 * u * math.sin(number))]),
                bytes([0xD0 + channel, round(127 * math.sin(3 * u))]))]
        events += [(start, bytes([0x90 + channel, key, 90])),
                   (start + end, bytes([0x80 + channel, key, 64]))]
    return smf([sorted(events, key=lambda event: event[0])], 500)


class Songs(CommandTest):
    def assert_same_onsets(self, original, smoothed):
        expected, actual = onsets(original), onsets(smoothed)
        self.assertEqual([note[:3] for note in actual], [note[:3] for note in expected])
        for (frame, note, is_silent, values), (*_, smoothed_values) in zip(expected, actual):
            place = f"{note.hex()} on frame {frame}"
            self.assertEqual(smoothed_values.get(BEND), values.get(BEND), place)
            if is_silent:
                self.assertEqual(smoothed_values, values, place)

    def check(self, path):
        """Returns how many events the command and the plugin have added."""
        devices, length = read(path)
        n_added = 0
        for mode, number in MODES.items():
            self.start("smooth", path, "-o", "out.mid", "--mode", mode).communicate()
            smoothed, smoothed_length = read(self.folder / "out.mid")
            (self.folder / "out.mid").unlink()
            self.assertEqual(smoothed_length, length)
            for device, events in devices.items():
                for result in (smoothed[device], midi_host.play(events, number)):
                    self.assert_same_onsets(events, result)
                    n_added += len(result) - len(events)
        return n_added

    def test_general_midi_songs(self):
        self.assertGreater(len(SONGS), 50)
        n_added = 0
        for path in SONGS[::1 if os.environ.get("DEZIP_FULL") else 8]:
            with self.subTest(path.name):
                n_added += self.check(path)
        self.assertGreater(n_added, 1000)

    def test_an_mpe_take(self):
        self.assertGreater(self.check(self.folder / self.write("take.mid", mpe_take())), 100000)
