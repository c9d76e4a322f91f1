"""Plugins that one treatment for all would harm. Where it can, a case shows that harm too."""
import unittest

from findings import N_NUDGE_FRAMES, N_SWEEP_FRAMES, N_WARM_FRAMES, Examination, nudge, sweep
from installed_plugins import IS_FULL, TwinTest
from meter import CLEAN_HEAP, noise, tone

from home import PREFIX

SWH = "http://plugin.org.uk/swh-plugins/"


class ShortRuns(TwinTest):
    def examine(self, bundle, uri, symbol, *arguments):
        self.wrap(bundle, uri, *arguments)
        return Examination(self.home, self.meter, uri), self.meter.describe(uri)[0][symbol]

    def harm(self, *case):
        examination, knob = self.examine(*case)
        return examination.harm_of([knob])["excess_db"]

    def figures(self, *case):
        """Returns the zipper figures of the original and the twin."""
        _, knob = self.examine(*case)
        return [self.meter.zipper(take.outputs[0])
                for take in self.meter.pair(case[1], tone(), N_SWEEP_FRAMES, sweep(knob))]

    def test_short_runs_do_not_change_the_sound(self):
        for case in (("ZamVerb.lv2", "urn:zamaudio:ZamVerb", "wetdry"),
                     ("ZamHeadX2.lv2", "urn:zamaudio:ZamHeadX2", "width"),
                     ("mda.lv2", "http://drobilla.net/plugins/mda/Degrade", "output")):
            with self.subTest(case):
                self.assertGreater(self.harm(*case, "--no-measure"), -40)
                self.assert_under(f"harm to {case[1]}", self.harm(*case), -40)

    def test_what_smoothing_makes_worse_is_left_alone(self):
        for case in (("a-delay.lv2", "urn:ardour:a-delay", "time"),
                     ("invada.lv2", "http://invadarecords.com/plugins/lv2/erreverb/mono",
                      "sourceFB")):
            with self.subTest(case):
                bare, twin = self.figures(*case, "--no-measure")
                self.assertGreater(twin, bare + 10)
                self.assertEqual(self.figures(*case), [bare, bare])
                self.assertIn(case[2], self.printed)

    def test_a_run_of_one_frame_does_not_reach_a_plugin_that_divides_by_zero(self):
        self.wrap("const-swh.lv2", SWH + "const")
        played = self.home.play(PREFIX + SWH + "const", "move", env=CLEAN_HEAP)
        self.assertEqual((played.status, played.is_finite), (0, True))

    def test_a_plugin_whose_ports_must_be_connected_in_order_is_the_same_at_rest(self):
        uri = "http://guitarix.sourceforge.net/plugins/gx_colwah_#_colwah_"
        self.wrap("gx_colwah.lv2", uri)
        self.assertEqual(*(self.home.play(each, env=CLEAN_HEAP) for each in (uri, PREFIX + uri)))

    @unittest.skipUnless(IS_FULL, "it goes by the clock, so it needs DEZIP_FULL=1")
    def test_a_heavy_plugin_stays_within_the_budget_when_live(self):
        uri = "http://lsp-plug.in/plugins/lv2/sc_mb_compressor_stereo"
        _, knob = self.examine("lsp-plugins.lv2", uri, "g_out", "--only", "g_out")
        bare, twin = self.meter.pair(uri, tone(), N_SWEEP_FRAMES, sweep(knob), is_live=True)
        self.assert_under("load", 100 * twin.load(N_WARM_FRAMES),
                          max(400 * bare.load(N_WARM_FRAMES), 8), "%")
        self.assert_under("zipper", self.meter.zipper(twin.outputs[0]),
                          self.meter.zipper(bare.outputs[0]) - 6)

    def test_a_step_of_the_latency_is_one_change(self):
        def n_latencies(*arguments):
            uri = SWH + "artificialLatency"
            _, knob = self.examine("latency-swh.lv2", uri, "delay", *arguments)
            take = self.meter.play(PREFIX + uri, noise(), N_NUDGE_FRAMES, [nudge(knob, 0.01)], 64)
            return len(set(take.latencies))

        self.assertGreater(n_latencies("--no-measure"), 5)
        self.assertEqual(n_latencies(), 2)
        self.assertRegex(self.printed, "delay.*latency")
