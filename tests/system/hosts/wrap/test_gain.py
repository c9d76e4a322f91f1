"""eg-amp, a gain that smooths nothing: how clean and how punctual its twin and `apply` are."""
import math
import os
import subprocess
import sys

from installed_plugins import TwinTest, apply, check
from meter import RATE, lane, noise, settings, sine, steady, tone

from home import PREFIX

AMP = "http://lv2plug.in/plugins/eg-amp"
N_FRAMES = 2 * RATE
STEP = 8192
MS = RATE / 1000


def ramps(seconds):
    """Straight ramps between 0 and -24 dB, twice a second"""
    return -24 * (1 - abs(4 * seconds % 2 - 1))


def seven_bits(seconds):
    return -24 * round(sine(0, 127)(seconds)) / 127


class Gain(TwinTest):
    def setUp(self):
        self.wrap("eg-amp.lv2", AMP)

    def twin_figure(self, events, block=1024, is_live=False):
        take = self.meter.play(PREFIX + AMP, tone(), N_FRAMES, events, block, is_live)
        return self.meter.zipper(take.outputs[0])

    def gains(self, events, n_frames, block):
        """Returns the gain in dB on each frame, for the original and for the twin."""
        return [[20 * math.log10(sample) for sample in take.outputs[0]]
                for take in self.meter.pair(AMP, steady(1.0), n_frames, events, block)]

    def test_lanes_are_clean_in_blocks_of_64_to_4096(self):
        for name, curve, limit in (("sine", sine(-24, 0), -95), ("ramps", ramps, -95),
                                   ("7-bit sine", seven_bits, -85)):
            for block in (64, 256, 1024, 4096):
                with self.subTest(name, block=block):
                    self.assert_under(f"{name} in blocks of {block}", self.twin_figure(
                        lane("gain", curve, N_FRAMES, block), block), limit)

    def test_a_live_twin_is_as_clean(self):
        events = lane("gain", sine(-24, 0), N_FRAMES, 1024)
        self.assert_under("live", self.twin_figure(events, is_live=True), -95)

    def test_it_is_little_later_than_the_host(self):
        """On a straight ramp, the mean distance over the slope is the lateness."""
        for block, limit in ((64, 9), (256, 9), (1024, 17)):
            with self.subTest(block=block):
                events = lane("gain", lambda seconds: -24 * seconds, 4 * STEP, block)
                bare, twin = (sum(side[2 * STEP:]) / (2 * STEP)
                              for side in self.gains(events, 4 * STEP, block))
                self.assert_under(f"lateness in blocks of {block}", (twin - bare) / 24 * 1000,
                                  limit, "ms")

    def test_a_step_is_half_done_in_6_5_ms_and_done_in_13(self):
        for block in (64, 256, 1024):
            with self.subTest(block=block):
                events = settings(gain=-24) + settings(STEP, gain=0)
                bare, twin = self.gains(events, 2 * STEP, block)
                self.assertEqual(twin[:STEP], bare[:STEP])
                self.assert_under("half done", sum(gain < -12 for gain in twin[STEP:]) / MS, 6.5,
                                  "ms")
                self.assert_under("done", sum(gain != 0 for gain in twin[STEP:]) / MS, 13, "ms")

    def test_apply_is_clean(self):
        samples, _ = apply(self.home, AMP, tone()[:N_FRAMES],
                           lane("gain", sine(-24, 0), N_FRAMES, 1024))
        self.assert_under("apply", self.meter.zipper(samples), -95)

    def test_check_gives_the_figure_of_the_twin_and_of_apply(self):
        found = check(self.home, AMP)["gain"]
        knob = self.meter.describe(AMP)[0]["gain"]
        curve = sine(knob.at(0.5 - found["depth"] / 2), knob.at(0.5 + found["depth"] / 2))
        events = lane("gain", curve, N_FRAMES, 1024)
        figures = {"the original": (found["before_db"], self.meter.zipper(
                       self.meter.play(AMP, tone(), N_FRAMES, events).outputs[0])),
                   "the twin": (found["after_db"], self.twin_figure(events)),
                   "apply": (found["after_db"], self.meter.zipper(
                       apply(self.home, AMP, tone()[:N_FRAMES], events)[0]))}
        for name, (reported, played) in figures.items():
            with self.subTest(name):
                self.assert_under(f"check's {reported} dB, against {played:.1f} dB from {name}",
                                  abs(reported - played), 1)


class Repeatable(TwinTest):
    def export(self, bundle, uri, symbols):
        self.wrap(bundle, uri)
        knobs = [self.meter.describe(uri)[0][symbol] for symbol in symbols]
        events = [event for knob in knobs
                  for event in lane(knob.symbol, sine(knob.at(0.4), knob.at(0.6)), RATE, 1024)]
        return self.meter.play(PREFIX + uri, noise(), RATE, events).bits()

    def load_the_machine(self):
        """Keeps every core busy, and its caches cold, until the test ends."""
        for _ in os.sched_getaffinity(0):
            rival = subprocess.Popen([sys.executable, "-c", "while True: bytearray(1 << 24)"])
            self.addCleanup(rival.wait)
            self.addCleanup(rival.kill)

    def test_a_twin_that_was_wrapped_on_a_busy_machine_exports_the_same(self):
        cases = (("eg-amp.lv2", AMP, ["gain"]),
                 ("lsp-plugins.lv2", "http://lsp-plug.in/plugins/lv2/compressor_mono",
                  ["g_in", "g_out", "mk", "cwt"]))
        idle = [self.export(*case) for case in cases]
        self.load_the_machine()
        self.assertEqual([case[1] for case, bits in zip(cases, idle) if self.export(*case) != bits],
                         [])
