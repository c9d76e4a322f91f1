"""What dezip wrap makes of a measurement, as heard from the real twin."""
from quirks import PATIENT, QuirkTest, uri

from home import PREFIX


class Wrapping(QuirkTest):
    def wrap(self, quirk, *arguments):
        self.bundle(quirk)
        done = self.home.dezip("wrap", uri(quirk), *PATIENT, *arguments)
        return done.stdout + done.stderr

    def figure(self, quirk):
        return self.home.zipper(PREFIX + uri(quirk), "gain", 0.25, 0.75)[0]

    def passes_through(self, quirk):
        return self.home.play(PREFIX + uri(quirk), "move") == self.home.play(uri(quirk), "move")

    def test_the_twin_has_the_figure_that_wrap_prints(self):
        for quirk, words in (("plain", "in slices of 1,"), ("needs-32", "in slices of 32,"),
                             ("needs-block", "with one value for each block")):
            printed = self.wrap(quirk)
            self.assertIn(f"noise becomes {self.figure(quirk)} dB, {words}", printed)

    def test_no_measure_gives_slices_of_8_and_runs_no_plugin(self):
        self.wrap("plain")
        measured = self.figure("plain")
        self.assertEqual(len(self.wrap("plain", "--no-measure").splitlines()), 1)
        self.assertGreater(self.figure("plain"), measured + 20)
        self.assertNotIn("warning", self.wrap("hangs", "--no-measure"))

    def test_a_smooth_control_still_glides(self):
        self.assertIn("gain: smooth already", self.wrap("gliding"))
        self.assertFalse(self.passes_through("gliding"))

    def test_a_control_is_left_alone_unless_only_names_it(self):
        for quirk, reason in (("clicking", "smoothing adds noise"),
                              ("latent", "it sets the latency")):
            for arguments, is_alone in (((), True), (("--only", "gain"), False), ((), False),
                                        (("--all",), True)):
                words = "left alone, since" if is_alone else "smoothed as asked, though"
                self.assertIn(f"gain: {words} {reason}", self.wrap(quirk, *arguments))
                self.assertEqual(self.passes_through(quirk), is_alone)

    def test_a_plugin_that_cannot_be_measured_is_wrapped_but_not_sliced(self):
        printed = self.wrap("crashes")
        self.assertIn("cannot be measured, so it is not sliced: it crashed", printed)
        self.assertIn("It cannot be sliced", printed)
        self.assertEqual(self.home.listed("crashes")[0][0], "wrapped")
