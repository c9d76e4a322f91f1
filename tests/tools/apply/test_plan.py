"""dezip apply: what is smoothed and what is left alone, and that no option is lost in silence."""
from applying import N_FRAMES, ONES, SMOOTHSTEP, plugin, sliced
from command import CommandTest, clamp, smoothstep
from curves import traced

STEP = "time,level\n0,1\n0.1,0.5\n"
PROBE = plugin("probe")


class Choices(CommandTest):
    def test_what_smoothing_harms_is_left_alone(self):
        raw = [[1] * 4800 + [0] * 300 + [0.5] * 4500]
        self.assertEqual(self.apply(ONES, plugin("restart"), lanes=STEP,
                                    warning="level: left alone, since smoothing"), raw)
        for option in (SMOOTHSTEP, "--align=centre", "--no-lag", "--slice=8"):
            self.assertEqual(self.apply(ONES, plugin("restart"), option, lanes=STEP,
                                        warning="warning: level is left alone"), raw)

    def test_unless_an_option_names_its_lane(self):
        out, = self.apply(ONES, plugin("restart"), "--mode=level=linear", "--slice=8", lanes=STEP)
        self.assertEqual(out, [1] * 4800 + [0] * (2400 - 8 + 300) + [0.5] * 2108)

    def test_what_is_smooth_already_glides_only_if_asked(self):
        gain = ["--preset=Follow automation", "--set=decibels=on"]
        lanes = "0,0\n0.05,-20\n"
        self.assertEqual(self.apply(ONES, *gain, lanes=lanes, warning="it is smooth already"),
                         self.apply(ONES, *gain, "--raw", lanes=lanes))

        # The plugin's own trace makes the ramp 6 ms later.
        out, = self.apply(ONES, *gain, "--mode=linear", "--time=100", lanes=lanes)
        expected = (10**((2400 + 288 - i) / 4800) for i in range(3600, 6000))
        self.assert_close(out[3600:6000], expected, 2e-3)

    def test_a_knob_is_measured_where_a_switch_makes_it_heard(self):
        out, = self.apply(ONES, PROBE, lanes="time,show,level\n0,5,1\n0.02,3,\n0.1,,0.5\n",
                          warning="show: left alone")
        self.assert_close(out[4000:], sliced(lambda n: 1 - traced(n - 4800) / 2, 1)[4000:])

    def test_and_at_an_end_of_its_lane_if_the_middle_is_silent(self):
        out, = self.apply(ONES, PROBE, lanes="time,level\n0,-1\n0.1,1\n")
        self.assert_close(out, sliced(lambda n: 2 * traced(n - 4800) - 1, 1))

    def test_a_plugin_that_is_silent_when_measured_is_sliced_only_if_asked(self):
        # It sounds only while its trigger is on.
        gate = [PROBE, "--set=show=8"]
        lanes = "time,kick,level\n0,0,0\n0.1,1,\n0.1,,1\n"
        out, = self.apply(ONES, *gate, lanes=lanes, warning="was silent when it was measured")
        self.assertEqual(out, [0] * 4800 + [1] * 320 + [0] * 4480)
        out, = self.apply(ONES, *gate, "--slice=8", lanes=lanes)
        self.assertEqual(out, [0] * 4800 + [1] * 8 + [0] * 4792)

    def test_a_long_block_makes_no_ramp_coarser(self):
        lanes = "time,mix_r\n0,0\n0.2,1\n"
        out, = self.apply(ONES, PROBE, "--set=show=11", "-i", "--block=8192", lanes=lanes)
        self.assert_close(out, (i // 1024 * 1024 / N_FRAMES for i in range(N_FRAMES)))


def turned(angle):
    return (1 + (angle / 180)**2) / 2


class Angles(CommandTest):
    def test_a_step_takes_the_short_way_unless_told(self):
        lanes = "time,angle\n0,170\n0.1,-170\n"
        out, = self.apply(ONES, plugin("turn"), "--slice=1", lanes=lanes)
        self.assert_close(out, sliced(lambda n: turned(180 - abs(10 - 20 * traced(n - 4800))), 1))
        out, = self.apply(ONES, plugin("turn"), "--scale=linear", lanes=lanes)
        self.assertAlmostEqual(min(out), turned(0), delta=1e-3)

    def test_a_wide_ramp_goes_as_it_was_drawn(self):
        out, = self.apply(ONES, plugin("turn"), "-i", "--time=0", "--slice=8",
                          lanes="time,angle\n0,-180\n0.2,180\n")
        self.assert_close(out, sliced(lambda n: turned(360 * n / N_FRAMES - 180), 8))

    def test_a_ramp_across_the_wrap_of_a_recorded_angle_does_not(self):
        out, = self.apply(ONES, plugin("turn"), "-i", lanes="time,angle\n0.1,170\n0.12,-170\n")
        self.assertAlmostEqual(min(out), turned(170), delta=1e-6)


class Options(CommandTest):
    LANES = "time,level,factor\n0,0,0\n0.1,1,1\n"

    def shown(self, index, *options, **expected):
        return self.apply(ONES, PROBE, f"--set=show={index}", "--no-measure", *options,
                          lanes=self.LANES, **expected)[0]

    def test_each_lane_has_its_own(self):
        options = [SMOOTHSTEP, "--mode=factor=linear", "--time=Factor=20ms"]
        self.assert_close(self.shown(3, *options),
                          sliced(lambda n: smoothstep((n - 4800) / 2400), 8))
        self.assert_close(self.shown(9, *options), sliced(lambda n: clamp((n - 4800) / 960), 8))
        self.refuses(["apply", "in.wav", "out.wav", PROBE, "-a", "lanes.csv", "--time=mix=1"],
                     "there is no lane 'mix', only level, factor")

    def test_a_smoothing_preset(self):
        self.assert_close(self.shown(3, "--smoothing-preset=De-zipper"),
                          sliced(lambda n: smoothstep((n - 4800) / 2400), 8))

    def test_no_lag_centres_a_step(self):
        lanes = "time,level\n0,0\n0.1,1\n0.2,1\n"
        for options, curve in (([], lambda n: traced(n - 4800 + 288)),
                               ([SMOOTHSTEP], lambda n: smoothstep((n - 3600) / 2400))):
            out, = self.apply(ONES, PROBE, "--no-lag", *options, lanes=lanes)
            self.assert_close(out, sliced(curve, 1), 2e-3)

    def test_no_lag_follows_a_step_on_the_last_row_to_its_end(self):
        out, = self.apply(ONES, PROBE, "--no-lag", SMOOTHSTEP, lanes="time,level\n0,0\n0.1,1\n")
        self.assert_close(out, sliced(lambda n: smoothstep((n - 3600) / 2400), 1), 2e-3)

    def test_one_that_does_nothing_gets_a_warning(self):
        for options, lanes, words in (
                (["--raw", "--no-lag"], STEP, "--no-lag does nothing with --raw"),
                (["--raw", "--slice=4"], STEP, "--slice does nothing with --raw"),
                ([SMOOTHSTEP], None, "--mode does nothing without --automation"),
                (["--align=end"], "time,count\n0,1\n", "nothing to count, since it is an integer"),
                (["--time=count=5"], "time,level,count\n0,0,1\n", "--time does nothing to count"),
                (["--time=2s"], STEP, "add --mode smoothstep")):
            with self.subTest(words):
                self.apply(ONES, PROBE, "--no-measure", *options, lanes=lanes, warning=words)

    def test_a_time_joins_the_steps_of_a_slow_knob(self):
        lanes = "time,level\n0,0\n0.01,0.25\n0.09,0.5\n0.17,0.75\n"
        out, = self.apply(ONES, PROBE, "--time=100", lanes=lanes)
        self.assertAlmostEqual(out[round(0.136 * 48000)], 0.375, delta=1e-3)

    def test_a_circular_scale_that_wraps_a_lane_gets_a_warning(self):
        self.apply(ONES, PROBE, "--scale=circular", "--no-measure", "--set=show=10",
                   lanes="time,level,factor\n0,-3,0\n0.1,3,0.5\n", warning="takes level round")
