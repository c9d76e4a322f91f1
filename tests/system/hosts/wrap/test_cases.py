"""Plugins that one treatment for all would harm. Where it can, a case shows that harm too."""
import statistics
import unittest
from pathlib import Path

from installed_plugins import CLEAN_HEAP, PATIENT, compare_twin, home_for, is_harmed, is_too_dear

from home import PREFIX
from project import scratch

FOMP = "http://drobilla.net/plugins/fomp/"
SWH = "http://plugin.org.uk/swh-plugins/"


class Cases(unittest.TestCase):
    def wrap(self, bundle, uri, *arguments):
        self.home = home_for(scratch(self.addCleanup) / "home", Path("/usr/lib/lv2", bundle))
        self.printed = self.home.dezip("wrap", uri, *PATIENT, *arguments).stdout

    def compare(self, bundle, uri, symbol, *arguments):
        self.wrap(bundle, uri, *arguments)
        status, controls = compare_twin(self.home, uri, symbol)
        self.assertEqual(status, 0)
        return controls[symbol]

    def test_short_runs_do_not_change_the_sound(self):
        for case in (("ZamVerb.lv2", "urn:zamaudio:ZamVerb", "wetdry"),
                     ("ZamHeadX2.lv2", "urn:zamaudio:ZamHeadX2", "width"),
                     ("mda.lv2", "http://drobilla.net/plugins/mda/Degrade", "output")):
            with self.subTest(case):
                self.assertTrue(is_harmed(self.compare(*case, "--no-measure")))
                self.assertFalse(is_harmed(self.compare(*case)))

    def test_what_smoothing_makes_worse_is_left_alone(self):
        for case in (("a-delay.lv2", "urn:ardour:a-delay", "time"),
                     ("invada.lv2", "http://invadarecords.com/plugins/lv2/erreverb/mono",
                      "sourceFB")):
            with self.subTest(case):
                bare, twin = self.compare(*case, "--no-measure")["figures_db"]
                self.assertGreater(twin, bare + 10)
                self.assertEqual(self.compare(*case)["figures_db"], [bare, bare])
                self.assertIn(f"{case[2]}: left alone, since smoothing adds noise", self.printed)

    def test_a_run_of_one_frame_does_not_reach_a_plugin_that_divides_by_zero(self):
        for arguments, is_finite in ((["--no-measure"], False), ([], True)):
            self.wrap("const-swh.lv2", SWH + "const", *arguments)
            played = self.home.play(PREFIX + SWH + "const", "move", env=CLEAN_HEAP)
            self.assertEqual((played.status, played.is_finite), (0, is_finite))

    def test_a_plugin_that_reads_its_stack_unset_is_left_alone(self):
        uri = SWH + "chebstortion"
        self.wrap("chebstortion-swh.lv2", uri)
        self.assertIn("It cannot be sliced", self.printed)
        self.assertIn("dist: left alone", self.printed)

        # By where its stack lands, the original itself is broken in about one process in three.
        runs = [compare_twin(self.home, uri, "dist")[1]["dist"] for _ in range(20)]
        sound = [run["figures_db"] for run in runs if run.get("floor_db", 0) < -10]
        self.assertTrue(sound)
        self.assertAlmostEqual(*map(statistics.median, zip(*sound)), delta=3)

    def test_a_plugin_that_reads_just_past_its_buffer_is_measured(self):
        for name in ("cs_chorus1", "cs_chorus2", "triple_chorus"):
            with self.subTest(name):
                control = self.compare("fomp.lv2", FOMP + name, "delay")
                self.assertNotRegex(self.printed, "NaN|not measured")
                self.assertFalse(is_harmed(control), control)
                self.assertLess(control["figures_db"][1], control["figures_db"][0] - 20)

    def test_a_plugin_whose_ports_must_be_connected_in_order_is_the_same_at_rest(self):
        uri = "http://guitarix.sourceforge.net/plugins/gx_colwah_#_colwah_"
        self.wrap("gx_colwah.lv2", uri)
        self.assertEqual(self.home.play(PREFIX + uri), self.home.play(uri))

    def test_a_heavy_plugin_stays_within_the_budget(self):
        case = ("lsp-plugins.lv2", "http://lsp-plug.in/plugins/lv2/sc_mb_compressor_stereo",
                "g_out")
        self.assertTrue(is_too_dear(self.compare(*case, "--no-measure")))
        control = self.compare(*case, "--only", "g_out")
        self.assertFalse(is_too_dear(control), control)
        self.assertLess(control["figures_db"][1], control["figures_db"][0] - 6)

    def test_a_step_of_the_latency_is_one_change(self):
        case = ("latency-swh.lv2", SWH + "artificialLatency", "delay")
        self.assertGreater(self.compare(*case, "--no-measure")["latency_changes"][1], 20)
        self.assertEqual(self.compare(*case)["latency_changes"], [1, 1])
        self.assertIn("delay: left alone, since it sets the latency", self.printed)
