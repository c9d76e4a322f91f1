"""The gain and MIDI plugins in headless Ardour."""
import unittest

import ardour
import sound

from project import scratch

# The zipper figure's sweep as a lane: straight ramps between 0 and -24 dB, twice a second.
RAMPS = [(frame, -24.0 * (frame // 12000 % 2)) for frame in range(0, 96001, 12000)]


def changes(samples):
    """The (frame, value) of each MIDI message that one side of the instrument shows."""
    return [(frame, round(now * 128))
            for frame, (before, now) in enumerate(zip([0, *samples], samples)) if now != before]


class ArdourTest(unittest.TestCase):
    def test_a_ramp_is_60_db_cleaner_than_through_eg_amp(self):
        bundles = scratch(self.addCleanup)
        (bundles / "eg-amp.lv2").symlink_to("/usr/lib/lv2/eg-amp.lv2")
        rough, smooth = (ardour.render(uri, "Gain", RAMPS, sound.tone(), [bundles])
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
        self.assertEqual(set(left[48000 + 576 + 1024:]), {0.0})
        self.assertAlmostEqual(left[48300] / tone[48300], 0.45, delta=0.05)

    def test_midi_smooths_the_wheel_and_passes_the_note(self):
        wheel, note = ardour.render_midi("urn:dezip:midi", "Time", [(0, 50)])
        self.assertEqual(changes(wheel), list(sound.glide(0, 127, 12000)))
        self.assertEqual(changes(note), [(9700, 60), (13000, 0)])

    def test_control_midi_sends_a_lane_in_place_of_the_tracks_events(self):
        lane = [(0, 0), (24550, 0), (24575, 1)]  # The step ends just before a block
        wheel, note = ardour.render_midi("urn:dezip:control-midi", "In", lane)
        self.assertEqual(changes(wheel), list(sound.glide(0, 127, 24 * 1024)))
        self.assertEqual(changes(note), [])

    def test_cv_is_refused_as_the_manual_says(self):
        with self.assertRaisesRegex(ardour.ArdourError, "cannot load urn:dezip:control-cv"):
            ardour.render("urn:dezip:control-cv", "In", [(0, 0)], sound.tone(0.1))
