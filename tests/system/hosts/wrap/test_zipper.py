"""How much zipper noise wrapping takes out of real plugins."""
import math
import unittest
from pathlib import Path

from installed_plugins import PATIENT, home_for  # It makes ardour and sound visible

import ardour
import sound
from project import scratch
from home import PREFIX

EG_AMP = "http://lv2plug.in/plugins/eg-amp"
SWH = "http://plugin.org.uk/swh-plugins/"

SWEEPS = [
    ("eg-amp.lv2", EG_AMP, "gain", -24, 0, -95),
    ("lowpass_iir-swh.lv2", SWH + "lowpass_iir", "cutoff", 300, 3000, -90),
    ("dj_eq-swh.lv2", SWH + "dj_eq_mono", "mid", -24, 0, -70),
]

# Straight ramps between 0 and -24 dB, twice a second
RAMPS = [(frame, -24.0 * (frame // 12000 % 2)) for frame in range(0, 96001, 12000)]


def decibels(ratio):
    return 20 * math.log10(ratio)


class ZipperTest(unittest.TestCase):
    def wrap(self, bundle, uri):
        home = home_for(scratch(self.addCleanup) / "home", Path("/usr/lib/lv2", bundle))
        home.dezip("wrap", uri, *PATIENT)
        return home

    def compare(self, case, rough, smooth, limit_db):
        """Each has a figure, and then the least and the greatest peak of a cycle."""
        print(f"zipper, {case}: {rough[0]:.1f} dB, wrapped {smooth[0]:.1f} dB")
        self.assertLessEqual(smooth[0], rough[0] - 30)
        self.assertLess(smooth[0], limit_db)

        # A plugin that ignored the control would be clean too.
        self.assertGreater(decibels(smooth[2] / smooth[1]), 0.75 * decibels(rough[2] / rough[1]))

    def test_each_plugin_is_30_db_cleaner(self):
        for bundle, uri, *sweep, limit_db in SWEEPS:
            with self.subTest(uri):
                home = self.wrap(bundle, uri)
                self.compare(uri, home.zipper(uri, *sweep), home.zipper(PREFIX + uri, *sweep),
                             limit_db)

    def test_eg_amp_is_30_db_cleaner_in_ardour(self):
        home = self.wrap("eg-amp.lv2", EG_AMP)

        def measure(uri):
            samples = ardour.render(uri, "Gain", RAMPS, sound.tone(), [home.output, home.originals])
            peaks = [abs(sample) for sample in samples[24012::48]]
            return sound.zipper(samples), min(peaks), max(peaks)

        self.compare("eg-amp in Ardour", measure(EG_AMP), measure(PREFIX + EG_AMP), -95)
