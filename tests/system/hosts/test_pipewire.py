"""dezip Gain and a twin in PipeWire, in the manual's own filter chain."""
import re
import unittest
from statistics import median

import pipewire
import sound
from home import PREFIX
from project import BUILD, SOURCE

LEVEL = 0.0625
COMPRESSOR = "http://lsp-plug.in/plugins/lv2/compressor_mono"
RECIPE = re.search(r"^    context\.modules = \[$.*?^    \]$",
                   (SOURCE / "docs/hosts.md").read_text(), re.M | re.S)[0]


class PipeWireTest(unittest.TestCase):
    def setUp(self):
        self.daemon = pipewire.Daemon()
        self.addCleanup(self.daemon.close)

    def fade(self, uri, controls, control, value):
        """Returns the gains on the way from 1 to 0.1, after `value` asks for the latter.

        A busy machine may lose some blocks, so the fade should last for many.
        """
        chain = RECIPE.replace("urn:dezip:gain", uri).replace("gain = 0", controls)
        self.daemon.start(chain, LEVEL)
        self.daemon.wait_for_level(LEVEL)
        self.daemon.set(f"fader:{control}", value)
        self.daemon.wait_for_level(0.1 * LEVEL)
        return [sample / LEVEL for sample in self.daemon.recording()
                if 0.1001 < sample / LEVEL < 0.9999]

    def test_gain_fades_by_the_sample(self):
        gains = self.fade("urn:dezip:gain", "mode = 0 time = 2000", "gain", -20)
        # The slope of a smoothstep is 6u(1 - u), whose median is at u = 1/4.
        expected = 0.9 * 1.125 / (2 * sound.RATE)
        self.assertAlmostEqual(median(a - b for a, b in zip(gains, gains[1:])) / expected, 1.0,
                               delta=0.2)

    def test_a_twin_with_a_worker_fades_by_the_slice(self):
        self.daemon.run(BUILD / "dezip", "wrap", "--no-measure", COMPRESSOR)
        self.daemon.environment["LV2_PATH"] += f":{self.daemon.home}/.lv2"
        gains = self.fade(PREFIX + COMPRESSOR, "dezip_mode = 0 dezip_time = 2000 dezip_slice = 8",
                          "g_out", 0.1)
        self.assertGreater(len(set(gains)), 3000)  # Of 12000 slices, in about 94 blocks
