"""Gain automation in headless Ardour."""
import unittest

import ardour
import sound

# The zipper figure's sweep as a lane: straight ramps between 0 and -24 dB, twice a second.
RAMPS = [(frame, -24.0 * (frame // 12000 % 2)) for frame in range(0, 96001, 12000)]


class ArdourTest(unittest.TestCase):
    def test_a_ramp_is_60_db_cleaner_than_through_eg_amp(self):
        rough, smooth = (ardour.render(uri, "Gain", RAMPS, sound.tone())
                         for uri in ("http://lv2plug.in/plugins/eg-amp", "urn:dezip:gain"))
        figures = sound.zipper(rough), sound.zipper(smooth)
        print("zipper in Ardour: eg-amp %.1f dB, dezip %.1f dB" % figures)
        self.assertLessEqual(figures[1], figures[0] - 60)

        # A plugin that ignored the lane would be clean too.
        peaks = [abs(sample) / 0.5 for sample in smooth[24012::48]]
        self.assertLess(min(peaks), 10 ** (-20 / 20))
        self.assertGreater(max(peaks), 10 ** (-4 / 20))

    def test_stereo_is_untouched_at_0_db_and_silent_when_muted(self):
        tone = sound.tone()
        lane = [(0, 0), (48000, 1)]
        left = ardour.render("urn:dezip:gain-stereo", "Mute", lane, tone)
        self.assertEqual(left[4800:47000], tone[4800:47000])
        self.assertEqual(set(left[48000 + 2400 + 1024:]), {0.0})
        self.assertAlmostEqual(left[49212] / tone[49212], 0.5, delta=0.05)
