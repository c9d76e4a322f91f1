"""dezip apply: how lanes, settings and presets reach an effect's controls."""
import math

from applying import N_FRAMES, ONES, SMOOTHSTEP, plugin, sliced
from command import RATE, CommandTest, clamp, smoothstep
from curves import traced

PROBE = [plugin("probe")]
SHOWN = ["lengths", "level", "cutoff", "switch", "shape", "count", "kick", "factor", "mix_l",
         "mix_r", "edge", "offline", "hold_ms", "g_out", "boost", "trim", "tone", "length"]
STEP = "time,level\n0,0\n0.1,1\n"


class Controls(CommandTest):
    def probe(self, control, *options, **more):
        """Returns the value that the control had on each frame."""
        scale = 2**-16  # Keeps a frequency from clipping
        out, = self.apply([[scale] * N_FRAMES], *PROBE, f"--set=show={SHOWN.index(control) + 2}",
                          *options, **more)
        return out if control == "lengths" else [sample / scale for sample in out]

    def test_a_lane_is_smoothed_in_slices(self):
        for options, size in (([], 1), (["--no-measure"], 8), (["--slice=4"], 4)):
            self.assert_close(self.probe("level", *options, lanes=STEP),
                              sliced(lambda n: traced(n - 4800), size))
            self.assert_close(self.probe("level", SMOOTHSTEP, *options, lanes=STEP),
                              sliced(lambda n: smoothstep((n - 4800) / 2400), size))

    def test_mode_time_range_and_slice(self):
        out = self.probe("level", "--mode", "linear", "--time", "10ms", "--range", 0.25,
                         "--slice", 32, lanes=STEP)
        self.assert_close(out, sliced(lambda n: clamp((n - 4800) / 1920), 32))

    def test_blocks_do_not_change_the_result(self):
        lanes = "time,level\n0,0\n0.0503,1\n0.07,-2\n"
        first = self.probe("level", lanes=lanes)
        for block in (1, 5, 100, 65536):
            self.assertEqual(self.probe("level", "--block", block, lanes=lanes), first)

    def test_runs_are_short_only_while_a_lane_moves(self):
        lengths = self.probe("lengths", "--no-measure", SMOOTHSTEP, lanes=STEP,
                             warning="over full scale")
        self.assertEqual(lengths, [1024] * 4096 + [704] * 704 + [8] * 2392 + [1000] * 1000
                         + [1024] * 1408)

    def test_raw_sends_a_step_on_its_frame_and_a_ramp_by_blocks(self):
        self.assertEqual(self.probe("level", "--raw", lanes=STEP), [0] * 4800 + [1] * 4800)
        self.assert_close(self.probe("level", "--raw", "-i", lanes=STEP),
                          (i // 1024 * 1024 / 4800 if i < 4800 else 1 for i in range(N_FRAMES)))

    def test_interpolation(self):
        self.assert_close(self.probe("level", "-i", "--time", 0, lanes=STEP),
                          sliced(lambda n: clamp(n / 4800), 1))

    def test_switches_and_their_kin_are_not_smoothed(self):
        for control, top in (("switch", 1), ("shape", 2), ("count", 7)):
            with self.subTest(control):
                lanes = f"time,{control},level\n0,0,0\n0.09,,1\n0.1001,{top},\n"
                stepped = [0] * 4805 + [top] * 4795
                self.assertEqual(self.probe(control, "-i", "--no-measure", lanes=lanes), stepped)

                # Measured, only the output's click is faded over, for 25 ms.
                out = self.probe(control, "-i", lanes=lanes)
                self.assertEqual(out[:4805] + out[6005:], stepped[:4805] + stepped[6005:])

    def test_nor_is_an_expensive_control_or_one_that_hosts_drive(self):
        for control in ("mix_r", "offline"):
            self.assertEqual(self.probe(control, lanes=f"time,{control}\n0,0\n0.1,1\n"),
                             [0] * 4800 + [1] * 4800)

    def test_a_trigger_fires_for_one_run(self):
        self.assertEqual(self.probe("kick", lanes="time,kick\n0.1,1\n"),
                         [0] * 4800 + [1] * 320 + [0] * 4480)

    def test_a_logarithmic_control_moves_in_octaves_unless_told(self):
        lanes = "time,cutoff\n0,100\n0.1,1600\n"
        self.assert_close(self.probe("cutoff", "--slice=8", lanes=lanes),
                          sliced(lambda n: 100 * 16**traced(n - 4800), 8), 1e-5)
        self.assert_close(self.probe("cutoff", "--slice=8", "--scale=linear", lanes=lanes),
                          sliced(lambda n: 100 + 1500 * traced(n - 4800), 8), 1e-5)

    def test_a_logarithmic_gain_ramps_in_decibels_but_traces_straight(self):
        self.assert_close(self.probe("g_out", "-i", "--time=0", "--slice=8",
                                     lanes="time,g_out (dB)\n0,-60\n0.2,0\n"),
                          sliced(lambda n: 10**(3 * n / N_FRAMES - 3), 8))
        lanes = "time,g_out\n0,0.01\n0.1,1\n"
        self.assert_close(self.probe("g_out", "--slice=8", lanes=lanes),
                          sliced(lambda n: 0.01 + 0.99 * traced(n - 4800), 8))
        self.assert_close(self.probe("g_out", "--slice=8", SMOOTHSTEP, lanes=lanes),
                          sliced(lambda n: 0.01 * 100**smoothstep((n - 4800) / 2400), 8), 1e-5)

    def test_a_control_never_leaves_its_range(self):
        out = self.probe("level", "--mode", "elastic", lanes="time,level\n0,0\n0.1,9\n",
                         warning="lanes.csv:3: 9 is outside -4 to 4")
        self.assertEqual((max(out), out[-1]), (4, 4))

    def test_columns_match_by_symbol_or_name_in_any_case(self):
        for name in ("level", "LEVEL", "Output Level", "output level (dB)"):
            self.assertEqual(set(self.probe("level", lanes=f"time,{name}\n0,3\n")), {3})

    def test_columns_named_on_the_command_line(self):
        for lanes in ("0,3,5\n", "time,a,b\n0,3,5\n"):
            self.assertEqual(set(self.probe("count", "--columns", "level,count", lanes=lanes)), {5})

    def test_units_are_converted(self):
        for control, lanes, value in (("cutoff", "time,Cutoff (kHz)\n0,2.5\n", 2500),
                                      ("factor", "time,factor\n0,-20 dB\n", 0.1),
                                      ("factor", "time,factor\n0,-inf dB\n", 0),
                                      ("hold_ms", "time,hold_ms\n0,20\n0.1,0.02 s\n", 20),
                                      ("factor", "time,factor\n0,50%\n", 0.5)):
            self.assert_close(self.probe(control, lanes=lanes), [value] * N_FRAMES)

    def test_set(self):
        for control, setting, value in (("level", "Output Level=-2", -2), ("shape", "shape=saw", 2),
                                        ("cutoff", "cutoff=2kHz", 2000), ("switch", "switch=on", 1),
                                        ("edge", "edge=20000", 20000)):
            self.assertEqual(set(self.probe(control, "--set", setting)), {value})

    def test_a_gain_coefficient_takes_decibels(self):
        for text, value in (("0dB", 1), ("6dB", 10**0.3), ("-inf dB", 0), ("50%", 0.5), ("2G", 2)):
            self.assert_close(self.probe("g_out", "--set", f"g_out={text}"), [value] * N_FRAMES)
        self.assert_close(self.probe("g_out", lanes="time,g_out (dB)\n0,-20\n"), [0.1] * N_FRAMES)

    def test_a_unit_on_a_control_that_declares_none(self):
        for control, text, value in (("trim", "6dB", 6), ("level", "-3dB", -3),
                                     ("edge", "2kHz", 2000), ("tone", "2kHz", 2000),
                                     ("tone", "50Hz", 50)):
            self.assertEqual(set(self.probe(control, "--set", f"{control}={text}")), {value})
        self.assertEqual(set(self.probe("boost", "-s", "boost=6dB", warning="a coefficient")), {6})
        self.probe("mix_l", "-s", "mix_l=0.5Hz", warning="may not be in Hz")

    def test_other_controls_have_their_defaults(self):
        for control, value in (("cutoff", 1000), ("edge", RATE / 4), ("offline", 1)):
            self.assertEqual(set(self.probe(control, lanes=STEP)), {value})

    def test_presets_by_label_or_uri(self):
        for name in ("very quiet", "urn:fixture:probe#quiet"):
            self.assertEqual(set(self.probe("level", "--preset", name)), {0.125})
        self.assertEqual(set(self.probe("count", "--preset", "Very Quiet", lanes=STEP)), {5})

    def test_settings_and_lanes_override_a_preset(self):
        self.assertEqual(set(self.probe("level", "-s", "level=2", "--preset", "Very Quiet")), {2})
        self.assertEqual(self.probe("level", "--preset", "Very Quiet", lanes=STEP)[0], 0)

    def test_a_file_far_longer_than_the_audio_gets_a_warning(self):
        self.probe("level", lanes="time,level\n0,0\n150,1\n", warning="audio ends at 0.2 s")


class Gain(CommandTest):
    def test_the_default_effect_follows_the_curve_on_every_sample(self):
        expected = sliced(lambda n: 10**(-24 * traced(n - 4800) / 20), 1)
        for lanes in ("time,Gain\n0,0\n0.1,-24\n", "0,0\n0.1,-24\n"):
            self.assert_close(self.apply(ONES, lanes=lanes)[0], expected, 5e-5)

    def test_named_or_not_it_smooths_nothing_a_second_time(self):
        expected = sliced(lambda n: 10**(-24 * smoothstep((n - 4800) / 2400) / 20), 1)
        for options in ([], ["-p", "urn:dezip:gain"], ["-p", "urn:dezip:gain-stereo"]):
            for out in self.apply(ONES * 2, SMOOTHSTEP, *options, lanes="0,0\n0.1,-24\n"):
                self.assert_close(out, expected, 5e-5)
            out, = self.apply(ONES, "--raw", *options,
                              lanes="time,gain,mute\n0,0,0\n0.05,-20,\n0.1,,1\n")
            self.assert_close(out, [1] * 2400 + [0.1] * 2400 + [0] * 4800)

    def test_its_own_smoothing_can_be_set(self):
        out, = self.apply(ONES, "--set=mode=linear", "--raw", lanes="0,0\n0.1,-20\n")
        self.assert_close(out, sliced(lambda n: 1 - 0.9 * clamp((n - 4800) / 2400), 1))

    def test_look_ahead_puts_the_middle_of_a_step_on_its_row(self):
        for options, middle in (([], 0.1**0.5), ([SMOOTHSTEP], 0.1**0.5), (["--raw"], 0.55)):
            out, = self.apply(ONES, "--set=lookahead=on", *options, lanes="0,0\n0.1,-20\n")
            self.assertAlmostEqual(out[4799], middle, delta=0.005)

    def test_mute_is_faded_over(self):
        tone = [0.5 * math.cos(i / 480 * math.pi) for i in range(N_FRAMES)]
        out, = self.apply([tone], lanes="time,mute\n0,0\n0.1,1\n")
        self.assert_close(out[:4800] + out[6000:], tone[:4800] + [0] * 3600)
        self.assertLess(max(abs(a - b) for a, b in zip(out, out[1:])), 0.005)

    def test_the_fade_of_the_readme(self):
        self.write("fade.csv", "0,-60\n4,0\n")
        out, = self.apply([[1] * 5 * 8000], "--automation", "fade.csv", "--interpolate", rate=8000)
        for second, decibels in enumerate((-60, -45, -30, -15, 0)):
            self.assertAlmostEqual(20 * math.log10(out[second * 8000]), decibels, delta=0.2)

    def test_a_preset_from_its_own_bundle(self):
        self.assert_close(self.apply(ONES, "--preset", "dim")[0], [0.1] * N_FRAMES)

    def test_broken_samples_are_silenced(self):
        out = self.apply([[0.5, math.nan, math.inf, 0.25]], *PROBE, warning="2 samples were NaN")
        self.assertEqual(out, [[0.5, 0, 0, 0.25]])
        self.apply([[3e38]], *PROBE, "--set=level=4", warning="NaN")
        self.assertEqual(self.read("out.wav").channels, [[0]])


class Faults(CommandTest):
    def refuses_job(self, options, *messages, lanes=None):
        self.apply([[0]], *PROBE)
        options = options + ["-a", self.write("lanes.csv", lanes)] if lanes else options
        self.refuses(["apply", "in.wav", "out.wav", *options], *messages)

    def test_an_unknown_column_lists_the_controls(self):
        self.refuses_job(PROBE, "lanes.csv:2: 'volume' is not a control of urn:fixture:probe",
                         "Output Level", "20 to 20000 Hz", *SHOWN[1:],
                         lanes="# Title\ntime,volume\n0,1\n")

    def test_columns_that_do_not_fit(self):
        for lanes, message in (("time,Mix\n0,1\n", ":1: 'Mix' could be mix_l or mix_r"),
                               ("time,level,Output Level\n0,1,1\n", "another column already has"),
                               ("time,cutoff (dB)\n0,1\n", ":1: cutoff takes Hz, not dB"),
                               ("time,level\n0,50%\n", "does not say that level is in %"),
                               ("time,cutoff\n0,99\n1,-inf\n", ":3: -inf is for decibels"),
                               ("time,level\n0,NaN\n", ":2: 'NaN'"),
                               ("0,1\n", ":1: no header says which controls")):
            with self.subTest(lanes):
                self.refuses_job(PROBE, message, lanes=lanes)
        self.refuses_job(PROBE + ["--columns", "level"], "the file has 2 lanes", lanes="0,1,1\n")

    def test_settings_that_do_not_fit(self):
        for setting, message in (("volume=1", "'volume' is not a control"),
                                 ("level=5", "5 is outside -4 to 4"),
                                 ("level=nan", "'nan' is not a number"),
                                 ("level=", "'' is not a number"),
                                 ("cutoff=1,000", "'1,000' is not a number"),
                                 ("g_out=6Hz", "g_out takes a coefficient, dB or %, not Hz"),
                                 ("mix_l=0dB", "mix_l declares no unit, and runs from 0 to 1"),
                                 ("length=2bars", "length takes beats, not bars"),
                                 ("switch=1Hz", "does not say that switch is in Hz"),
                                 ("shape=square", "nor a label of shape")):
            with self.subTest(setting):
                self.refuses_job(PROBE + ["--set", setting], "--set", message)
        self.refuses_job(PROBE + ["--set", "level=1"], "--set already has", lanes=STEP)

    def test_an_unknown_plugin_gets_the_nearest(self):
        for typed, nearest in (("urn:fixture:porbe", "urn:fixture:probe"),
                               ("dellay", "urn:fixture:delay"),
                               ("urn:dezip:gian", "urn:dezip:gain"),
                               ("control prbe", "urn:fixture:probe"),
                               ("fixture/probe", "urn:fixture:probe")):
            self.refuses_job(["-p", typed], f"unknown plugin '{typed}'; the nearest is {nearest}\n")

    def test_an_unknown_preset_lists_the_others(self):
        self.refuses_job(PROBE + ["--preset", "loud"], "unknown preset 'loud'", "Very Quiet")
