"""dezip smooth: its rows, each of its options, and CV."""
import math
import re

import wav
from command import RATE, CommandTest, clamp, parse_csv, smoothstep

from project import SOURCE

STEP = "0,0\n0.1,1\n"

CURVES = {
    "smoothstep": smoothstep,
    "exponential": lambda u: 1 - 100**-max(u, 0),
    "linear": clamp,
    "slew": clamp,
    "accelerate": lambda u: 1 - math.cos(math.pi * clamp(u) / 2),
    "decelerate": lambda u: math.sin(math.pi * clamp(u) / 2),
    "gravity": lambda u: (2**(10 * clamp(u)) - 1) / 1023,
}


class Smooth(CommandTest):
    def assert_follows(self, curve, lanes, *options, tolerance=2e-6):
        _, (times, values) = self.smooth(lanes, *options)
        self.assert_close(values, map(curve, times), tolerance)
        return times

    def test_a_row_for_the_end_of_each_block_until_rest(self):
        header, (times, values) = self.smooth(STEP)
        self.assertEqual(header, ["time", "value"])
        n_blocks = math.ceil(0.15 * RATE / 64)
        self.assert_close(times, (64 * (i + 1) / RATE for i in range(n_blocks)), 1e-9)
        self.assert_close(values, (smoothstep((t - 0.1) / 0.05) for t in times))
        self.assertEqual(values[-1], 1)

    def test_modes_by_name_or_number(self):
        for number, (name, curve) in enumerate(CURVES.items()):
            for mode in (name.upper(), number):
                with self.subTest(mode):
                    self.assert_follows(lambda t: curve((t - 0.1) / 0.05), STEP, "--mode", mode)

    def test_modes_side_by_side(self):
        header, (_, *columns) = self.smooth(STEP, "--mode", "all")
        self.assertEqual(header, ["time", *CURVES, "bow", "elastic", "bounce", "trace"])
        self.assertEqual([column[-1] for column in columns], [1] * 11)
        self.assertLess(min(columns[7]), 0)
        self.assertGreater(max(columns[8]), 1)

        header, _ = self.smooth("time,x,y\n0,0,0\n", "--mode", "linear,bow")
        self.assertEqual(header, ["time", "linear: x", "bow: x", "linear: y", "bow: y"])

    def test_a_step_inside_a_block_starts_on_its_own_frame(self):
        for rate, block in ((8000, 1), (44100, 1000), (192000, 777)):
            with self.subTest(rate):
                times = self.assert_follows(lambda t: smoothstep((t - 0.1) / 0.05), STEP,
                                            "--rate", rate, "--block", block)
                self.assertAlmostEqual(times[0], block / rate, 9)

    def test_durations(self):
        for words in (["--time", "200"], ["--time=200ms"], ["-t", "0.2s"], ["-t200 MS"]):
            with self.subTest(words):
                self.assert_follows(lambda t: smoothstep((t - 0.1) / 0.2), STEP, *words)

    def test_fall_time(self):
        for options, fall in ((["--fall-time", "0.2s"], 0.2), (["--split"], 0.05), ([], 0.01)):
            self.assert_follows(lambda t: clamp((t - 0.1) / 0.01) - clamp((t - 0.2) / fall),
                                STEP + "0.2,0\n", "-m", "linear", "-t", "10", *options)

    def test_a_step_of_four_ranges_takes_four_times(self):
        self.assert_follows(lambda t: clamp((t - 0.1) / 0.2), STEP, "-m", "linear", "--range", 0.25)

    def test_limits(self):
        self.assert_follows(lambda t: 0.25 + 0.5 * smoothstep((t - 0.1) / 0.05), STEP,
                            "--minimum", 0.25, "--maximum", 0.75)

    def test_logarithmic_scale(self):
        self.assert_follows(lambda t: 100 * 16**clamp((t - 0.1) / 0.05), "0,100\n0.1,1600\n",
                            "-m", "linear", "--scale", "logarithmic", tolerance=1e-5)

    def test_circular_scale(self):
        _, (times, values) = self.smooth("0,170\n0.1,-170\n", "-m", "linear", "--scale", "circular")
        self.assert_close([value % 360 for value in values],
                          (170 + 20 * clamp((t - 0.1) / 0.05) for t in times))

    def test_bypass(self):
        self.assert_follows(lambda t: float(t > 0.1), STEP, "--enabled", "off", "--block", 480)

    def test_reset(self):
        self.assert_follows(lambda t: 1 if t > 0.12 else clamp(t - 0.1), STEP,
                            "-m", "linear", "-t", "1s", "--reset", "5s", "--reset", "120ms")

    def test_moving(self):
        header, (times, _, moving) = self.smooth(STEP + "0.3,1\n", "--moving")
        self.assertEqual(header, ["time", "value", "value moving"])
        self.assertEqual(moving, [0.1 < t < 0.15 for t in times])

    def test_lanes_move_by_themselves_and_an_empty_cell_holds(self):
        header, (times, a, b) = self.smooth("time,a,b\n0,0,5\n0.1,1,\n0.125,,3\n")
        self.assertEqual(header, ["time", "a", "b"])
        self.assert_close(a, (smoothstep((t - 0.1) / 0.05) for t in times))
        self.assert_close(b, (5 - 2 * smoothstep((t - 0.125) / 0.05) for t in times))

    def test_the_first_value_holds_from_the_start(self):
        self.assert_follows(lambda t: 1000, "0.2,1000\n")

    def test_a_second_row_at_time_zero_is_a_step(self):
        self.assert_follows(lambda t: smoothstep(t / 0.05), "0,0\n0,1\n")

    def test_interpolation(self):
        self.assert_follows(lambda t: 2 * clamp(t / 0.2) - 3 * clamp((t - 0.2) / 0.1),
                            "0,0\n0.2,2\n0.3,-1\n", "--interpolate", "--time", 0)
        self.assert_follows(lambda t: 100 * 16**clamp(t / 0.2), "0,100\n0.2,1600\n",
                            "--interpolate", "--time", 0, "--scale", "logarithmic")

    def test_a_ramp_passes_over_an_empty_cell(self):
        _, (times, a, _) = self.smooth("time,a,b\n0,0,0\n0.05,,1\n0.2,1,1\n", "-i", "-t", 0)
        self.assert_close(a, (t / 0.2 for t in times))

    def test_cv_has_a_channel_for_each_lane(self):
        self.write("in.csv", "time,a,b\n0,0,440\n0.1,1,220\n")
        self.dezip("smooth", "in.csv", "-o", "cv.wav", "--rate", 44100, "--block", 441)
        sound = self.read("cv.wav")
        self.assertEqual((sound.rate, sound.kind, sound.bits), (44100, wav.FLOAT, 32))
        shares = [smoothstep((i + 1 - 4410) / 2205) for i in range(4410 + 2205)]
        self.assert_close(sound.channels[0], shares)
        self.assert_close(sound.channels[1], (440 - 220 * share for share in shares))

    def test_cv_ramps_on_every_sample_into_a_pipe(self):
        output = self.dezip("smooth", "-", "-i", "-t", 0, "--format", "wav", stdin=STEP.encode())
        self.assert_close(wav.decode(output).channels[0], ((i + 1) / 4800 for i in range(4800)))

    def test_files_and_pipes_give_the_same(self):
        piped = self.dezip("smooth", "-", "-o", "-", stdin=STEP.encode())
        self.dezip("smooth", "-o", "out.csv", "--", self.write("-in.csv", STEP))
        self.assertEqual(self.files()["out.csv"], piped)

    def test_its_own_output_reads_back_exactly(self):
        first = self.dezip("smooth", "-", stdin=b'time,"=a, b"\n0,0\n0.1,1e-5\n')
        header, (_, values) = parse_csv(first.decode())
        header_again, (_, again) = self.smooth(first, "--time", 0)
        self.assertEqual(header_again, header)
        self.assertEqual(again[1:], values)

    def test_a_million_rows(self):
        rows = "".join(f"{i / 1000},{i % 997}\n" for i in range(1000000))
        _, (times, values) = self.smooth(rows, "--time", 0, "--block", RATE)
        self.assertEqual(values, [(round(t * 1000) - 1) % 997 for t in times])
        self.assertEqual(len(values), 1000)


class Trace(CommandTest):
    """Mode 10's window is symmetric and 12 ms wide, so it makes a line 6 ms late."""
    STAIRS = "".join(f"{i / 50},{i}\n" for i in range(51))

    def assert_late(self, lanes, late_ms, *options):
        _, (times, values) = self.smooth(lanes, "--mode=trace", "--block=48", *options)
        expected = (50 * (t - late_ms / 1000) for t in times[200:800])
        self.assert_close(values[200:800], expected, 1e-4)

    def test_rows_are_joined_and_aligned_as_lines(self):
        self.assert_late(self.STAIRS, 26)
        self.assert_late(self.STAIRS, 10, "--align=centre")
        self.assert_late(self.STAIRS, 0, "--no-lag")

    def test_a_ramp(self):
        self.assert_late("0,0\n1,50\n", 6, "-i")
        self.assert_late("0,0\n1,50\n", 0, "-i", "--align=centre")
        self.assert_late("0,0\n1,50\n", 0, "-i", "--no-lag")

    def test_steps_are_aligned_as_steps_however_near(self):
        gate = "".join(f"{i * 0.03},{i % 2}\n" for i in range(10))
        for where, share in (("centre", 0.5), ("end", 1)):
            _, (_, values) = self.smooth(gate, "--mode=trace", "--block=48", "--align", where)
            self.assert_close(values[29:240:30], [share, 1 - share] * 4, 0.02)
            self.assert_close(values[14:240:30], [0, 1] * 4)


class OneLane(CommandTest):
    LANES = "time,x,Yaw (°)\n0,0,170\n0.1,500,-170\n0.2,100,-160\n"

    def test_each_setting_reaches_its_lane_alone(self):
        _, (_, plain, _) = self.smooth(self.LANES)
        for option in ("--mode=bow", "--time=0.5s", "--fall-time=9", "--range=2", "--align=end",
                       "--scale=circular", "--minimum=-165", "--maximum=9", "--enabled=off",
                       "--reset=110", "--preset=Spring", "--interpolate", "--no-lag"):
            with self.subTest(option):
                name, _, value = option.partition("=")
                _, (_, x, yaw) = self.smooth(self.LANES, f"{name}=yaw{'=' * bool(value)}{value}")
                _, (_, expected) = self.smooth("0,170\n0.1,-170\n0.2,-160\n", option)
                self.assertEqual(x[:len(plain)], plain)
                self.assertEqual(yaw[:len(expected)], expected)

    def test_a_scale_that_wraps_a_lanes_values_is_warned_of(self):
        _, (_, x, yaw) = self.smooth("time,x,yaw\n0,0,170\n0.1,500,-170\n", "--scale=yaw=circular")
        self.assertEqual((x[-1], yaw[-1]), (500, -170))
        self.assertGreaterEqual(min(map(abs, yaw)), 170)
        self.smooth(self.LANES, "--scale=circular", warning="lanes.csv:3: the circular scale wraps")
        self.smooth("0,10\n1,350\n", "--scale=circular", "--maximum=360")

    def test_a_lanes_setting_outranks_that_for_all_in_any_order(self):
        for options in (["-t", "x=200", "-t", 20], ["-t", 20, "-t", "x=200"]):
            _, (times, x, upper) = self.smooth("time,x,X\n0,0,0\n0.1,1,1\n", *options)
            self.assert_close(x, (smoothstep((t - 0.1) / 0.2) for t in times))
            self.assert_close(upper, (smoothstep((t - 0.1) / 0.02) for t in times))

    def test_a_setting_for_no_lane(self):
        self.refuses(["smooth", self.write("in.csv", self.LANES), "--time", "y=1s"],
                     "--time: there is no lane 'y', only x, Yaw (°)")


class Apply(CommandTest):
    def test_a_setting_for_one_lane_by_its_heading_or_symbol(self):
        for lane in ("gain", "value"):
            out, = self.apply([[1] * 24000], f"--mode={lane}=linear", f"--time={lane}=0.2s",
                              lanes="0,-20\n0.1,0\n")
            self.assertAlmostEqual(20 * math.log10(out[9600]), -10, delta=0.1)
        self.refuses(["apply", "in.wav", "x.wav", "-alanes.csv", "-tpan=1"], "no lane 'pan'")

    def test_no_lag(self):
        out, = self.apply([[1] * 24000], "--no-lag", "-msmoothstep", "-t0.2s",
                          lanes="0,-20\n0.25,0\n0.5,0\n")
        self.assert_close([20 * math.log10(out[i]) for i in range(0, 24000, 1200)],
                          (20 * smoothstep((i / 40 - 0.15) / 0.2) - 20 for i in range(20)), 0.05)

    def test_the_first_example_fades(self):
        self.write("in.wav", wav.encode([[1] * 4 * RATE], RATE))
        self.write("fade.csv", "0,-60\n4,0\n")
        for text in (self.dezip("--help").decode(), self.dezip("apply", "--help").decode(),
                     (SOURCE / "README.md").read_text(encoding="utf-8")):
            self.dezip(*re.search(r"dezip (apply .*fade\.csv[^#\n]*)", text)[1].split())
            out, = self.read("out.wav").channels
            for second in (1, 2, 3):
                self.assertAlmostEqual(20 * math.log10(out[RATE * second]), 15 * second - 60,
                                       delta=0.2)


class Presets(CommandTest):
    def test_a_preset_is_its_settings_and_options_outrank_it(self):
        lanes = "0,100\n0.1,1600\n"
        uri = "urn:dezip:preset:control:frequency-glide"
        for options, same in ((["--preset", "frequency glide"], ["-t120"]),
                              (["-t9", "--preset", uri], ["-t9"])):
            self.assertEqual(self.smooth(lanes, *options),
                             self.smooth(lanes, "-mlinear", "--scale=logarithmic", *same))
        self.refuses(["smooth", "lanes.csv", "--preset=Sprung"], "Spring")

    def test_a_midi_file_takes_the_midi_plugins(self):
        events = b"\0\xd0\0\x60\xd0\x7f\x60\xff\x2f\0"  # Channel pressure, from 0 to 127
        header = b"MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0"
        self.write("in.mid", header + bytes([len(events)]) + events)
        plain, preset, slower = (
            self.dezip("smooth", "in.mid", *options)
            for options in ([], ["--preset=Breath and pressure"],
                            ["--interval=10", "--preset=Breath and pressure"]))
        self.assertLess(len(plain), len(slower))
        self.assertLess(len(slower), len(preset))
        self.refuses(["smooth", "in.mid", "--no-lag"], "not for MIDI", status=2)
