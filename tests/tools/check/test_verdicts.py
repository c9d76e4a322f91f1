"""What dezip check finds."""
import json
import math

from quirks import PATIENT, QuirkTest, uri


def staircase_db(n_frames):
    """The figure of a gain of ½ + ¼ sin 4πt in steps of `n_frames`, with no smoothing.

    Its error is a sawtooth, whose harmonic k has the power (slope × step)² / 2π²k². Those under
    200 Hz count as signal."""
    step = n_frames / 48000
    noise = math.pi**2 / 2 * step**2 * sum(1 / (2 * math.pi**2 * k**2)
                                           for k in range(1, n_frames // 2 + 1) if k / step > 200)
    return 10 * math.log10(noise / (1 / 4 + 1 / 32))


class Verdicts(QuirkTest):
    def test_a_plain_gain_zippers_and_is_clean_only_in_single_frames(self):
        plugin = self.check("plain")
        gain, toggle = plugin["controls"].values()
        self.assertEqual((gain["verdict"], gain["slice"], gain["depth"]), ("zippers", 1, 0.5))
        self.assertAlmostEqual(gain["before_db"], staircase_db(1024), delta=0.3)
        self.assertLess(gain["after_db"], -95)
        self.assertLess(gain["floor_db"], -140)
        self.assertEqual((plugin["shortest_run"], plugin["error"]), (1, None))
        self.assertEqual((toggle["verdict"], toggle["reason"], toggle["before_db"]),
                         ("skipped", "it is a toggle", None))

    def test_one_that_smooths_itself_is_not_sliced(self):
        gain = self.gain("gliding")
        self.assertEqual((gain["verdict"], gain["slice"]), ("smooth", 0))

    def test_a_band_is_unheard_until_it_is_on(self):
        for arguments, heard in (((), []), (("--set", "on=1"), ["band_1"]),
                                 (("--preset", "On"), ["band_1"])):
            controls = self.check("bands", "--only", "band_0,band_1,band_2", *arguments)["controls"]
            self.assertEqual({symbol: each["verdict"] for symbol, each in controls.items()},
                             {f"band_{i}": "unheard" for i in range(3)}
                             | dict.fromkeys(heard, "zippers"))
            self.assertGreaterEqual(controls["band_0"]["slice"], 8)

    def test_distortion_is_not_taken_for_zipper_nor_for_smoothness(self):
        gain = self.gain("distorting")
        self.assertEqual(gain["verdict"], "unheard")
        self.assertIn("own noise", gain["reason"])

    def test_slices_are_no_shorter_than_the_floor_calls_for(self):
        plugin = self.check("hissing")
        gain = plugin["controls"]["gain"]
        self.assertEqual(plugin["shortest_run"], 1)  # Though it differs from itself

        # Hiss of 0.001²/12, under a tone of ⅛ at gains of ¼, ½ and ¾
        floor_db = 10 * math.log10(0.001**2 / 12 / (0.875 / 3 / 8))
        self.assertAlmostEqual(gain["floor_db"], floor_db, delta=0.3)
        self.assertEqual((gain["verdict"], gain["slice"]), ("zippers", 32))
        self.assertLess(staircase_db(32), floor_db - 2)  # So it adds under 2 dB, and 64 would not
        self.assertGreater(staircase_db(64), floor_db - 2)

    def test_a_delay_is_judged_in_a_narrow_sweep(self):
        gain = self.gain("delay")
        self.assertEqual((gain["verdict"], gain["depth"]), ("zippers", 0.01))
        self.assertLess(gain["after_db"], gain["before_db"] - 30)

    def test_a_click_at_each_change_is_worse_when_smoothed(self):
        gain = self.gain("clicking")
        self.assertEqual(gain["verdict"], "worse")
        for key, period in (("before_db", 1024), ("after_db", 32)):  # One sample in each is lost
            self.assertAlmostEqual(gain[key], -10 * math.log10(period), delta=0.5)

    def test_harm_that_only_noise_shows_is_found(self):
        gain = self.gain("restarting")
        self.assertEqual((gain["verdict"], gain["reason"]),
                         ("worse", "smoothing a tiny move changes the sound"))

    def test_an_instrument_is_played(self):
        gain = self.gain("synth")
        self.assertEqual((gain["verdict"], gain["slice"]), ("zippers", 1))
        self.assertAlmostEqual(gain["before_db"], staircase_db(1024), delta=0.3)

    def test_a_control_that_sets_the_latency_is_skipped(self):
        gain = self.gain("latent")
        self.assertEqual((gain["verdict"], gain["reason"]), ("skipped", "it sets the latency"))

    def test_slices_keep_to_the_budget(self):
        gain = self.gain("costly")  # Slices of 16 would take 6% of a core
        self.assertGreaterEqual(gain["slice"], 32)
        self.assertLessEqual(gain["load"], 0.05)
        self.assertEqual(gain["reason"], "shorter slices cost too much")


class Runs(QuirkTest):
    def test_each_rule_is_found(self):
        for quirk, rule in (("needs-32", (32, 1)), ("needs-sixteens", (16, 16)),
                            ("needs-block", (None, None)), ("needs-8-if-band", (8, 1)),
                            ("crashes-under-4", (4, 1))):
            plugin = self.check(quirk, "--only", "on")
            self.assertEqual((plugin["shortest_run"], plugin["run_multiple"]), rule, quirk)

    def test_harm_at_one_rare_cut_is_not_missed_by_luck(self):
        # The frame is odd, so even runs miss it, until a host plays an odd block.
        plugin = self.check("stumbles", "--only", "on")
        self.assertGreaterEqual(plugin["shortest_run"] or 1024, 32)

    def test_slices_keep_to_the_rule(self):
        gain = self.gain("needs-32")
        self.assertEqual((gain["slice"], gain["reason"]), (32, "shorter slices change the sound"))
        self.assertAlmostEqual(gain["after_db"], staircase_db(32), delta=1)

    def test_a_declared_length_stands(self):
        more = "<http://lv2plug.in/ns/ext/buf-size#minBlockLength> 64 ; "
        self.assertEqual(self.check("plain", "--only", "on", more=more)["shortest_run"], 64)


class Faults(QuirkTest):
    def test_each_gets_a_line_and_the_rest_go_on(self):
        faults = {"crashes": "crashed (Aborted)", "quits": "exited", "nan": "gives NaN",
                  "absent": "failed to start"}
        self.bundle(*faults, "plain")
        done = self.home.dezip("check", *map(uri, faults), uri("plain"), "--json", *PATIENT,
                               status=1)
        *failed, plain = map(json.loads, done.stdout.splitlines())
        self.assertEqual(plain["controls"][0]["verdict"], "zippers")
        self.assertEqual(len(done.stderr.splitlines()), len(faults))
        for plugin, (quirk, words) in zip(failed, faults.items(), strict=True):
            self.assertIn(words, plugin["error"])
            self.assertIn(f"{uri(quirk)} {words}", done.stderr)
            self.assertEqual(plugin["controls"][0]["verdict"], "skipped")

    def test_a_hang_is_ended(self):
        plugin = self.check("hangs", "--timeout", "0.2", status=1)
        self.assertEqual(plugin["error"], "hung for 0.2 s")

    def test_a_crash_on_one_control_is_that_controls(self):
        for quirk, verdict, words in (("crashes-if-moved", "skipped", "when it moved"),
                                      ("crashes-if-smoothed", "worse", "when it was smoothed")):
            gain = self.gain(quirk, status=1)
            self.assertEqual(gain["verdict"], verdict)
            self.assertIn(f"crashed (Aborted) {words}", gain["reason"])
            self.assertIn(gain["reason"], self.errors)

    def test_a_missing_feature_or_binary_is_named(self):
        plugin = self.check("plain", more="lv2:requiredFeature <urn:rare> ; ", status=1)
        self.assertIn("urn:rare", plugin["error"])

        (self.bundle("plain") / "quirks.so").unlink()
        self.assertRegex(self.home.dezip("check", uri("plain"), status=1).stdout,
                         "Not measured: it does not load: .*quirks.so")
