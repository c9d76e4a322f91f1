"""dezip apply as a host: channels, latency, runs, features and crashes."""
from applying import SMOOTHSTEP, plugin
import wav
from command import ENVIRONMENT, CommandTest, smoothstep
from project import BUILD

A = [(i % 101) / 128 for i in range(10000)]
B = [-(i % 37) / 64 for i in range(10000)]
C = [(i % 7) / 8 for i in range(10000)]


def times(factor, samples):
    return [factor * sample for sample in samples]


class Channels(CommandTest):
    def test_a_mono_effect_has_an_instance_for_each_channel(self):
        out = self.apply([A, B, C], plugin("delay"), "--set", "reports=off")
        self.assertEqual(out, [[0] * 100 + channel[:-100] for channel in (A, B, C)])

    def test_lanes_and_presets_reach_every_instance(self):
        self.assertEqual(self.apply([A, B], plugin("probe"), lanes="time,level\n0,0.5\n"),
                         [times(0.5, A), times(0.5, B)])
        self.assertEqual(self.apply([A, B], plugin("probe"), "--preset", "Very Quiet"),
                         [times(0.125, A), times(0.125, B)])

    def test_a_stereo_effect_takes_pairs_and_its_side_chain_is_silent(self):
        self.assertEqual(self.apply([A, B], plugin("swap")), [B, times(0.5, A)])
        self.assertEqual(self.apply([A, B, C, A], plugin("swap")),
                         [B, times(0.5, A), A, times(0.5, C)])

    def test_two_outputs_are_averaged_for_a_mono_file(self):
        for name in ("swap", "spread"):
            self.assertEqual(self.apply([A], plugin(name)), [times(0.75, A)])

    def test_a_mono_to_stereo_effect_keeps_the_sides(self):
        self.assertEqual(self.apply([A, B], plugin("spread")), [A, times(0.5, B)])

    def test_effects_that_do_not_fit(self):
        apply = ["apply", self.write("in.wav", wav.encode([A, B, C])), "out.wav"]
        self.refuses(apply + [plugin("swap")], "takes 2 channels at a time, but the audio has 3")
        self.refuses(apply + ["-p", "urn:dezip:control"], "is not an audio effect")


class SideChain(CommandTest):
    def chain(self, name, main, side, *options):
        self.write("key.wav", wav.encode(side))
        return self.apply(main, plugin(name), "--side-chain=key.wav", *options)

    def test_it_reaches_a_declared_port_and_ends_in_silence(self):
        silence = [0] * len(A)
        self.assertEqual(self.chain("swap", [silence, B], [C[:5000]]), [B, C[:5000] + [0] * 5000])

    def test_channels_are_shared_out_or_mixed(self):
        silence = [0] * len(A)
        mean = [(a + c) / 2 for a, c in zip(A, C)]
        self.assertEqual(self.chain("swap", [silence] * 2, [A, C])[1], mean)
        self.assertEqual(self.chain("swap", [silence] * 4, [A, C])[1::2], [A, C])
        self.assertEqual(self.chain("swap", [silence] * 4, [C])[1::2], [C, C])

    def test_a_spare_input_stands_for_one_and_keeps_time_through_slices(self):
        self.assertEqual(self.apply([A], plugin("spare")), [times(0.5, A)])
        self.assertEqual(self.chain("spare", [A, A], [C, A], "--block=100"),
                         [[a - c / 2 for a, c in zip(A, C)], times(0.5, A)])

    def test_one_that_does_not_fit(self):
        apply = ["apply", self.write("in.wav", wav.encode([A, B])), "out.wav", "--side-chain"]
        self.refuses(apply + ["in.wav", plugin("probe")], "has no side chain")
        self.refuses(apply + [self.write("key.wav", wav.encode([A], 44100)), plugin("swap")],
                     "key.wav is at 44100 Hz, not 48000 Hz")


class Settling(CommandTest):
    def test_a_setting_or_a_lane_holds_from_the_first_frame(self):
        for options, lanes in ((["--set=level=0.5"], None), ([], "0,0.5"), (["--raw"], "0,0.5")):
            out, = self.apply([A], plugin("fade"), *options, lanes=lanes)
            self.assertEqual(out, times(0.5, A))

    def test_it_can_be_turned_off(self):
        self.assertEqual(self.apply([[1] * 3000], plugin("fade"), "--set=level=0.5", "--settle=0"),
                         [[max(1 - (i + 1) / 4096, 0.5) for i in range(3000)]])


class Runs(CommandTest):
    LANES = "0,1\n0.1001,0.5\n"

    def assert_glides(self, name, size, *options, start=None, **expected):
        """The move sets off at `start`, or else at the end of the run that its row falls in."""
        out, = self.apply([[1] * 9600], plugin(name), SMOOTHSTEP, *options, lanes=self.LANES,
                          **expected)
        start = start or -(-4805 // size) * size
        self.assertEqual(out[:start], [1] * start)
        end = min(start + 2400, 5120 - 2 * size) if start % size else 9600
        self.assert_close(out[start:end], (1 - smoothstep((i // size + 1) * size / 2400) / 2
                                           for i in range(end - start)))
        self.assertEqual((min(out), out[-1], out), (0.5, 0.5, sorted(out, reverse=True)))

    def test_declared_lengths_are_kept_to(self):
        self.assert_glides("long", 64, "--no-measure", start=4805)
        self.assert_glides("long", 64, "--no-measure", "--block=8192", start=4805)
        self.assert_glides("long", 64, "--no-measure", "--block=5", "--slice=1",
                           warning="move every 64 frames")

    def test_so_are_those_that_only_the_sound_shows(self):
        self.assert_glides("chunky", 16)
        self.assert_glides("whole", 1024, warning="move every 1024 frames")
        self.assertEqual(self.apply([A], plugin("chunky"), "--block=100"), [A])

    def test_a_plugin_that_needs_whole_blocks_gets_those_that_were_measured(self):
        for block in (100, 1500):
            self.assertEqual(self.apply([A], plugin("whole"), f"--block={block}",
                                        warning="gets blocks of 1024"), [A])

    def test_coarse_blocks_are_offered_and_kept_to(self):
        self.assert_glides("coarse", 1024, warning="move every 1024 frames")
        self.assert_glides("coarse", 128, "--block=100", warning="move every 128 frames")

    def test_a_raw_step_waits_for_the_end_of_a_run(self):
        self.assertEqual(self.apply([[1] * 9600], plugin("chunky"), "--raw", lanes=self.LANES),
                         [[1] * 4816 + [0.5] * 4784])


class Bundles(CommandTest):
    FIXTURE = BUILD / "tests/tools/lv2/fixture.lv2"

    def test_one_that_is_not_installed(self):
        (self.folder / "one.lv2").mkdir()
        (self.folder / "one.lv2/fixture.so").symlink_to(self.FIXTURE / "fixture.so")
        blocks = (self.FIXTURE / "manifest.ttl").read_text().split("\n\n")
        self.write("one.lv2/manifest.ttl",
                   blocks[0] + "\n" + next(text for text in blocks if ":spread>" in text))
        for options in (["-p", "one.lv2"], ["-p", "./one.lv2/"], ["--bundle", "one.lv2"],
                        ["--bundle", self.FIXTURE, plugin("spread")]):
            self.assertEqual(self.apply([A], *options, env=ENVIRONMENT | {"LV2_PATH": "none"}),
                             [times(0.75, A)])

    def test_one_that_leaves_doubt(self):
        apply = ["apply", self.write("in.wav", wav.encode([A])), "out.wav"]
        self.refuses(apply + ["-p", self.FIXTURE], "name one of these", "urn:fixture:probe")
        self.refuses(apply + ["-p", "none.lv2"], "none.lv2 is not an LV2 bundle")


class Failures(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("out.wav", "older work")
        self.command = ["apply", self.write("in.wav", wav.encode([A])), "out.wav"]

    def test_a_plugin_that_crashes_is_named(self):
        for how, words in enumerate(("crashed (aborted)", "crashed (segmentation fault)",
                                     "ended the process")):
            self.refuses(self.command + [plugin("crash"), f"--set=how={how}"],
                         f"dezip: urn:fixture:crash {words}; no output was written")

    def test_so_is_one_that_crashes_while_it_is_measured(self):
        self.refuses(self.command + [plugin("crash"), "--block=100"], "urn:fixture:crash crashed")

    def test_a_crash_after_the_work_is_a_warning(self):
        command = self.command + [plugin("crash"), "--set=how=3"]
        self.refuses(command + ["--strict"], "crashed (aborted); no output")
        self.dezip(*command, warning="while closing; the output is whole")
        self.assertEqual(len(self.read("out.wav").channels[0]), len(A))

    def test_strict_makes_a_warning_a_failure_whenever_it_comes(self):
        for options in (["--set=gain=12"], ["--set=gain=0", "--bpm=90"],
                        ["-a", self.write("far.csv", "0,0\n99,-6\n")]):
            self.refuses(self.command + options + ["--strict"], "warning: ", "--strict makes")
        self.dezip(*self.command, "--set=gain=0", "--strict")


class Latency(CommandTest):
    def test_it_is_taken_out_and_the_end_is_kept(self):
        for frames in (1, 100, 4096, 15000):
            self.assertEqual(self.apply([A, B], plugin("delay"), f"--set=frames={frames}"), [A, B])

    def test_a_change_gets_a_warning(self):
        self.apply([A], plugin("delay"), lanes="time,frames\n0,10\n0.15,20\n",
                   warning="the latency changed from 10 to 20 frames")

    def test_a_tail_lets_the_effect_ring_on(self):
        out = self.apply([A], plugin("delay"), "--set", "reports=0", "--tail", "10ms")
        self.assertEqual(out, [[0] * 100 + A + [0] * 380])


class Features(CommandTest):
    def test_map_options_worker_and_default_state(self):
        self.assertEqual(self.apply([A, B], plugin("needy"), "--block", 300, rate=44100),
                         [times(0.5, A), times(0.5, B)])

    def test_a_preset_with_state(self):
        self.assertEqual(self.apply([A], plugin("needy"), "--preset", "Quarter"), [times(0.25, A)])

    def test_fixed_blocks_of_a_power_of_two(self):
        lanes = "time,level\n0,0\n0.1001,1\n"
        for options, length in ((["--slice", 12], 16), (["--raw", "--block", 1000], 1024)):
            out = self.apply([A], plugin("fixed"), *options, lanes=lanes, warning="full scale")
            self.assertEqual(out, [[length] * len(A)])

    def test_each_missing_feature_is_named(self):
        self.refuses(["apply", self.write("in.wav", wav.encode([A])), "out.wav", plugin("greedy")],
                     "lacks: urn:fixture:telepathy", "lacks: urn:fixture:time-travel")
        self.assertNotIn("urid", self.errors)

    def test_an_effect_that_will_not_start(self):
        self.write("in.wav", wav.encode([A], 192000))
        self.refuses(["apply", "in.wav", "out.wav", plugin("probe")], "failed to start at 192000")

    def test_what_an_effect_prints_stays_out_of_piped_audio(self):
        output = self.dezip("apply", "-", "-", plugin("probe"), stdin=wav.encode([A], 11025),
                            warning="Hello from the fixture")
        self.assertEqual(wav.decode(output).channels, [A])
