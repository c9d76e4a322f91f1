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
        plugins = (uri(quirk), PREFIX + uri(quirk))
        return len({(self.home.play(each, "move"), self.home.zipper(each, "gain", 0.25, 0.75)[0])
                    for each in plugins}) == 1

    def test_the_twin_has_the_figure_that_wrap_prints(self):
        for quirk, words in (("plain", "in slices of 1\n"), ("needs-32", "in slices of 32;")):
            printed = self.wrap(quirk)
            self.assertIn(f"noise becomes {self.figure(quirk)} dB, {words}", printed)

    def test_no_measure_gives_slices_of_8_and_runs_no_plugin(self):
        self.wrap("plain")
        measured = self.figure("plain")
        self.assertEqual(len(self.wrap("plain", "--no-measure").splitlines()), 1)
        self.assertGreater(self.figure("plain"), measured + 20)
        self.assertNotIn("warning", self.wrap("hangs", "--no-measure"))

    def test_what_tracing_does_not_help_passes_through_and_is_counted_if_loud(self):
        self.assertIn("gain: smooth already", self.wrap("gliding"))
        self.assertTrue(self.passes_through("gliding"))
        self.assertRegex(self.wrap("needs-block"),
                         r"gain: left alone, since it cannot be cured.*\n.*1 control stays loud")
        self.assertTrue(self.passes_through("needs-block"))

    def test_an_angle_is_known_by_its_sound(self):
        for quirk, is_angle in (("angle", True), ("plain", False)):
            self.wrap(quirk)
            [manifest] = self.home.output.glob(f"dezip-{quirk}-*/manifest.ttl")
            self.assertEqual('dezip:angle "gain"' in manifest.read_text(), is_angle)

    def test_a_control_is_left_alone_unless_only_names_it(self):
        for quirk, reason in (("restarting", "smoothing a tiny move"),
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
