"""dezip check --fail-above, as a plugin's author relies on it."""
import json
import os
import re

from quirks import QuirkTest

from project import BUILD, SOURCE

GATE = ("--fail-above", "-60")


class Gate(QuirkTest):
    def fails(self, quirk, words, *arguments):
        plugin = self.check(quirk, *GATE, *arguments, status=1)
        self.assertEqual(plugin["result"], "fail")
        self.assertRegex(plugin["failures"][0], words)
        self.assertIn(plugin["failures"][0], self.errors)
        return plugin

    def passes(self, quirk, *arguments):
        plugin = self.check(quirk, *GATE, *arguments)
        self.assertEqual((plugin["result"], plugin["failures"], self.errors), ("pass", [], ""))
        return plugin

    def test_a_delay_that_glides_passes_though_its_pitch_bends(self):
        self.passes("bending")
        self.passes("bending", "--set", "on=1")

    def test_a_delay_that_jumps_fails(self):
        self.fails("delay", "'gain' .* makes noise")

    def test_nan_or_infinity_anywhere_in_the_range_fails_with_its_value(self):
        for quirk, least in (("nan-above-half", 0.5), ("infinite-at-top", 0.95)):
            [failure] = self.fails(quirk, "NaN or infinity at")["failures"]
            self.assertTrue(least < float(failure.split()[-1]) <= 1, failure)

    def test_a_crash_fails_with_its_value_and_what_the_plugin_printed(self):
        plugin = self.fails("crashes-at-top", r"crashed \(Aborted\) when it moved to 0\.9[5-9]")
        self.assertEqual(plugin["printed"], "ERROR: index 7 is out of bounds")
        self.assertIn(plugin["printed"], self.errors)

    def test_bass_and_treble_controls_are_heard(self):
        self.fails("bass-shelf", "on a 40 Hz tone")
        self.fails("bass-biquad", "'gain' .* makes noise", "--set", "on=1")
        self.fails("air", "on a 9600 Hz tone")

    def test_a_level_after_distortion_fails(self):
        self.fails("saturating", "'gain' .* makes noise")

    def test_a_click_fails_only_if_switches_count(self):
        self.passes("inverting")
        self.fails("inverting", "'on' .* clicks at", "--switches")
        self.passes("inverting", "--switches", "--except", "on")

    def test_smoothing_that_depends_on_the_block_is_told(self):
        for quirk, depends in (("ramps-over-run", True), ("pole-for-run", True), ("plain", False),
                               ("gliding", False)):
            for arguments in ((), ("--block", "32")):
                self.assertEqual(self.gain(quirk, *arguments)["depends_on_block"], depends, quirk)
        self.bundle("ramps-over-run")
        self.assertIn("its own smoothing depends on the block's length",
                      self.home.dezip("check", "ramps-over-run").stdout)

    def test_nothing_measured_fails(self):
        for quirk in ("deaf", "silent", "wandering"):
            self.fails(quirk, "has no control that could be measured")
        self.fails("gliding", "has no control that could be measured", "--except", "gain")
        self.assertEqual(self.check("deaf")["result"], "pass")

    def test_the_manuals_recipe(self):
        manual = (SOURCE / "docs/check.md").read_text(encoding="utf-8")
        recipe = re.search(r"## In a plugin's CI\n\n    (.+)", manual)[1]
        (self.home.root / "build").mkdir()
        for quirk, status, result in (("gliding", 0, "pass"), ("inverting", 1, "fail")):
            bundle = self.bundle(quirk, folder=self.home.root / "build")
            bundle = bundle.rename(bundle.with_name("my-plugin.lv2"))
            done = self.home.run("env", f"PATH={BUILD}:{os.environ['PATH']}", "sh", "-c", recipe)
            self.assertEqual(done.returncode, status, done.stderr)
            self.assertEqual(json.loads((self.home.root / "zipper.json").read_text())["result"],
                             result)
            bundle.rename(bundle.with_name("quirks.lv2"))
