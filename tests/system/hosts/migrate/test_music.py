"""A project with real plugins plays the same music when it is migrated, only cleaner."""
import json
import math
import random
import sys
import unittest
from pathlib import Path

from home import Home
from project import scratch

sys.path.append(str(Path(__file__).parents[1]))

import ardour  # noqa: E402
import sound  # noqa: E402

AMP = "http://lv2plug.in/plugins/eg-amp"
EQUALISER = "http://lsp-plug.in/plugins/lv2/para_equalizer_x16_mono"
BEAT = sound.RATE // 2


def drums(n_beats):
    """A kick and a snare in turn on the beats, and a hi-hat between them."""
    noise = random.Random(1)
    for frame in range(n_beats * BEAT):
        beat, seconds = frame // BEAT, frame % BEAT / sound.RATE
        hiss = noise.uniform(-1, 1)
        phase = math.tau * (55 * seconds + 2 * (1 - math.exp(-40 * seconds)))
        hit = (0.4 * hiss * math.exp(-25 * seconds) if beat % 2
               else 0.7 * math.sin(phase) * math.exp(-6 * seconds))
        yield hit + (0.1 * hiss * math.exp(-60 * (seconds - 0.25)) if seconds >= 0.25 else 0)


def cuts(*points):
    """A lane of steps, each drawn over the 25 frames before its own."""
    return [point for (_, before), (frame, value) in zip(points[:1] + points, points)
            for point in ([(frame - 25, before)] if frame else []) + [(frame, value)]]


class Music(unittest.TestCase):
    def setUp(self):
        self.home = Home(scratch(self.addCleanup))
        for name in ("eg-amp.lv2", "core.lv2", "units.lv2"):
            (self.home.originals / name).symlink_to(Path("/usr/lib/lv2", name))
        self.place = (self.home.output.parent, self.home.environment["LV2_PATH"])

    def export_both(self, lane, samples):
        old = ardour.create(*self.place, AMP, "Gain", lane, samples)
        self.home.dezip("migrate", old)
        return [ardour.export(*self.place, each, len(samples))[0]
                for each in (old, old.with_stem("test-dezip"))]

    def test_a_step_of_gain_is_under_8_ms_late(self):
        old, new = (sum(sample > 0.5 * 10**(-12 / 20) for sample in each[BEAT // 2:])
                    for each in self.export_both(cuts((0, 0), (BEAT, -24)), [0.5] * (2 * BEAT)))
        late_ms = (new - old) * 1000 / sound.RATE
        print(f"a step is {late_ms:.1f} ms late")
        self.assertTrue(0 < late_ms < 8, late_ms)

    def test_drums_with_hard_cuts_differ_only_where_a_cut_down_falls_on_a_hit(self):
        # The cut at 1.5 s is a few milliseconds late, so the start of that snare gets through.
        lane = cuts((0, 0), (BEAT + 3000, -90), (2 * BEAT, 0), (3 * BEAT, -24), (4 * BEAT, 0),
                    (4 * BEAT + 6000, -90), (5 * BEAT, 0))
        exports = self.export_both(lane + [(6 * BEAT, 0), (8 * BEAT, -40)], list(drums(8)))
        files = [sound.write(self.home.root / f"{i}.wav", each) for i, each in enumerate(exports)]
        self.assertRegex(self.home.dezip("compare", *files, status=1).stdout,
                         r"^0:01\.(49|50)\d to 0:01\.5[01]\d .* louder.*\n.* 1 difference\.")

    def test_an_equalisers_frequency_gains_only_with_its_band_on(self):
        (self.home.originals / "lsp.lv2").symlink_to("/usr/lib/lv2/lsp-plugins.lv2")
        song = ardour.create(*self.place, EQUALISER, "Frequency 0", [(0, 300), (BEAT, 3000)], [0.0])
        off = song.read_text()
        on = off.replace('"ft_0" value="0"', '"ft_0" value="1"').replace('"g_0" value="1"',
                                                                         '"g_0" value="2"')
        found = []
        for text in (off, on):
            song.write_text(text)
            found += json.loads(self.home.dezip("migrate", song, "--json").stdout)["plugins"]
        self.assertEqual([each["changed"] for each in found], [False, True])
        [control] = found[1]["controls"]
        print(f"f_0: {control['before_db']} dB becomes {control['after_db']} dB")
        self.assertGreater(control["before_db"], -60)  # LSP 1.2.21 ramps it over each block
        self.assertLess(control["after_db"], -90)
