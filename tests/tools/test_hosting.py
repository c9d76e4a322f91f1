"""dezip apply as a host: channels, latency and features."""
import wav
from command import CommandTest

A = [(i % 101) / 128 for i in range(10000)]
B = [-(i % 37) / 64 for i in range(10000)]
C = [(i % 7) / 8 for i in range(10000)]


def plugin(name):
    return f"--plugin=urn:fixture:{name}"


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
