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
                         ("skipped", "it is a toggle, and is not heard", None))

    def test_one_that_smooths_itself_is_not_sliced(self):
        gain = self.gain("gliding")
        self.assertEqual((gain["verdict"], gain["passes_through"]), ("smooth", True))

    def test_a_band_that_is_off_is_woken(self):
        for arguments, state in (((), "on=1"), (("--set", "on=1"), None),
                                 (("--preset", "On"), None)):
            controls = self.check("bands", "--only", "band_0,band_1", *arguments)["controls"]
            self.assertEqual([(each["verdict"], each["state"], each["slice"])
                              for each in controls.values()],
                             [("unheard", None, 8), ("zippers", state, 1)])
            self.assertAlmostEqual(controls["band_1"]["before_db"], staircase_db(1024), delta=0.3)

    def test_zipper_is_heard_over_distortion(self):
        gain = self.gain("distorting")
        self.assertEqual((gain["verdict"], gain["tone_hz"]), ("zippers", round(48000 / 37)))
        self.assertAlmostEqual(gain["before_db"], staircase_db(1024), delta=1)

    def test_the_block_and_the_rate_set_the_steps(self):
        for arguments, n_frames in ((("--block", "64"), 64), (("--rate", "192000"), 256),
                                    (("-b", "941", "-r", "44100"), 1024)):
            gain = self.gain("plain", *arguments)
            self.assertAlmostEqual(gain["before_db"], staircase_db(n_frames), delta=0.5)
            self.assertLess(gain["after_db"], -95)
        self.assertEqual(self.gain("plain", "--rate", "8000")["slice"], 1)

    def test_slices_are_no_shorter_than_the_floor_calls_for(self):
        plugin = self.check("hissing")
        gain = plugin["controls"]["gain"]
        self.assertEqual((plugin["shortest_run"], plugin["repeatable"]), (1, False))

        # Hiss of 0.001²/12, under a tone of ⅛ at gains of ¼, ½ and ¾
        floor_db = 10 * math.log10(0.001**2 / 12 / (0.875 / 3 / 8))
        self.assertAlmostEqual(gain["floor_db"], floor_db, delta=0.3)
        self.assertEqual((gain["verdict"], gain["slice"]), ("zippers", 32))
        self.assertLess(staircase_db(32), floor_db - 2)  # So it adds under 2 dB, and 64 would not
        self.assertGreater(staircase_db(64), floor_db - 2)

    def test_a_delay_is_judged_in_a_narrow_sweep(self):
        """A sweep that turns the tone by 0.7 radians either way changes a quarter of its power."""
        gain = self.gain("bending")
        self.assertAlmostEqual(gain["depth"] / 2 * 2 * math.pi * 1000, 0.7, delta=0.15)

    def test_what_smoothing_harms_passes_through(self):
        for quirk, words in (("clicking", "a tiny move"), ("forgetting", "a tiny move"),
                             ("delay", "makes its click louder")):
            gain = self.gain(quirk)
            self.assertEqual((gain["verdict"], gain["passes_through"]), ("worse", True), quirk)
            self.assertIn(words, gain["reason"])
        self.assertAlmostEqual(self.gain("clicking")["before_db"], -10 * math.log10(1024),
                               delta=0.5)  # One sample in each block is lost

    def test_a_control_that_acts_only_as_a_note_starts_passes_through(self):
        gain = self.gain("latching-synth")
        self.assertEqual((gain["verdict"], gain["passes_through"]), ("smooth", True))

    def test_a_switch_that_clicks_is_faded_over(self):
        toggle = self.check("inverting")["controls"]["on"]
        self.assertEqual((toggle["verdict"], toggle["passes_through"]), ("clicks", False))
        self.assertLess(toggle["after_db"], toggle["before_db"] - 60)

    def test_a_plugin_whose_level_is_not_repeatable_is_played_as_it_is(self):
        plugin = self.check("wandering")
        gain = plugin["controls"]["gain"]
        self.assertEqual((plugin["repeatable"], plugin["shortest_run"], gain["passes_through"]),
                         (False, None, True))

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

    def test_only_live_slices_keep_to_the_budget(self):
        gain = self.gain("costly")  # Slices of 16 would take 6% of a core
        self.assertEqual(gain["slice"], 1)
        self.assertGreaterEqual(gain["live_slice"], 32)
        self.assertLessEqual(gain["load"], 0.05)


class Runs(QuirkTest):
    def test_each_rule_is_found(self):
        for quirk, rule in (("needs-32", (32, 1)), ("needs-sixteens", (16, 16)),
                            ("needs-block", (None, None)), ("needs-8-if-band", (8, 1)),
                            ("needs-32-if-on", (32, 1)), ("crashes-under-4", (4, 1)),
                            ("silent", (None, None)), ("pole-for-run", (1, 1))):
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
        self.assertEqual(done.stderr.count("dezip: "), len(faults))
        for plugin, (quirk, words) in zip(failed, faults.items(), strict=True):
            self.assertIn(words, plugin["error"])
            self.assertIn(f"{uri(quirk)} {words}", done.stderr)
            self.assertEqual(plugin["controls"][0]["verdict"], "skipped")

    def test_a_hang_is_ended(self):
        plugin = self.check("hangs", "--timeout", "0.2", status=1)
        self.assertEqual(plugin["error"], "hung for 0.2 s")

    def test_a_crash_on_one_control_is_that_controls(self):
        for quirk, verdict, words in (("crashes-if-moved", "skipped", "moved to 0.9"),
                                      ("crashes-if-smoothed", "worse", "was smoothed to 0.")):
            gain = self.gain(quirk, status=1)
            self.assertEqual(gain["verdict"], verdict)
            self.assertIn(f"crashed (Aborted) when it {words}", gain["reason"])
            self.assertIn(gain["reason"], self.errors)

    def test_a_missing_feature_or_binary_is_named(self):
        plugin = self.check("plain", more="lv2:requiredFeature <urn:rare> ; ", status=1)
        self.assertIn("urn:rare", plugin["error"])

        (self.bundle("plain") / "quirks.so").unlink()
        self.assertRegex(self.home.dezip("check", uri("plain"), status=1).stdout,
                         "Not measured: it does not load: .*quirks.so")
