"""dezip smooth on an animator's files: frames, timecode, and smoothing with no lag."""
import math
import random

from command import CommandTest, parse_csv, smoothstep

SHOT = "frame,x\n0,0\n1,10\n2,20\n3,30\n"


def frames(values, first=0):
    return "frame,x\n" + "".join(f"{first + i},{value}\n" for i, value in enumerate(values))


class Frames(CommandTest):
    def text(self, lanes, *options, **expected):
        return self.dezip("smooth", self.write("in.csv", lanes), *options, **expected).decode()

    def test_unsmoothed_frames_come_out_as_they_went_in(self):
        for options in (["--enabled", "off"], ["--time", 0], ["-i", "--enabled=off"],
                        ["--no-lag", "--enabled=off"], ["--mode=trace", "--time=0"]):
            for fps, rate in ((24, 48000), (24, 44100), ("30000/1001", 48000), (1000, 1000)):
                for lanes in (SHOT, frames([5, -1, 7], 1001), "Frame No,x\n1,0\n2,1\n"):
                    self.assertEqual(self.text(lanes, "--fps", fps, "-r", rate, *options), lanes)

    def test_a_move_starts_on_its_frame(self):
        header, (numbers, values) = self.smooth("frame,x\n0,0\n12,1\n", "--fps=24", "--time=0.5s")
        self.assertEqual((header, numbers), (["frame", "x"], list(range(25))))
        self.assert_close(values, (smoothstep((n - 12) / 12) for n in numbers))

    def test_keys_are_interpolated_on_each_frame(self):
        _, (_, values) = self.smooth("frame,x\n0,0\n10,10\n", "--fps=24", "-i", "--time=0")
        self.assert_close(values, range(11))

    def test_a_reset_lands_on_its_frame(self):
        _, (_, values) = self.smooth("frame,x\n0,0\n0,1\n", "--fps=10", "-m", "linear", "-t1s",
                                     "--reset=0.3s")
        self.assert_close(values, [0, 0.1, 0.2, 1])

    def test_seconds_stay_seconds_from_frame_0_and_do_not_drift(self):
        header, (times, _) = self.smooth("0,0\n100.1,0\n", "--fps", "30000/1001")
        self.assertEqual(header[0], "time")
        self.assert_close(times, (i * 1001 / 30000 for i in range(3001)), 1e-9)

    def test_rounded_seconds_fall_on_their_frames(self):
        for digits in (2, 3, 6):
            lanes = "".join(f"{i / 24:.{digits}f},{i}\n" for i in range(48))
            self.assertEqual(self.smooth(lanes, "--fps=24", "--time=0")[1][1], list(range(48)))

    def test_a_column_of_frames_is_found(self):
        for lanes in (",frame,x\n0,7,1\n1,8,2\n", "x,frame\n1,7\n2,8\n",
                      "time,x\n7 frames,1\n8 frames,2\n"):
            self.assertEqual(self.text(lanes, "--fps=24", "--time=0"), "frame,x\n7,1\n8,2\n")
        self.text("frame_no,x\n0,1\n", warning="looks like frames, but is read as seconds")

    def test_timecode_comes_out_as_it_went_in(self):
        for fps, codes in ((24, "00:59:59:23 01:00:00:00 01:00:00:01"),
                           ("24000/1001", "00:00:00:23 00:00:01:00"),
                           ("30000/1001", "00:00:59:29 00:01:00:00"),
                           ("30000/1001", "00:00:59;29 00:01:00;02 00:01:00;03"),
                           (29.97, "01:09:59;29 01:10:00;00 01:10:00;01"),
                           (59.94, "00:01:59;59 00:02:00;04")):
            lanes = "TC,x\n" + "".join(f"{code},{i}\n" for i, code in enumerate(codes.split()))
            self.assertEqual(self.text(lanes, "--fps", fps, "--time=0"), lanes)

    def test_timecode_is_a_time(self):
        # Ten minutes of drop-frame timecode are 17982 frames.
        for code, frame in (("00:10:00;00", 17982), ("00:10:00:00", 18000), ("00:01:00;02", 1800)):
            _, (_, values) = self.smooth(f"time,x\n0,0\n{code},1\n", "--fps=30000/1001", "-t0")
            self.assertEqual(values, [0] * frame + [1])
        out, = self.apply([[1] * 4000], "--raw", "--fps=24",
                          lanes="00:00:00:00,0\n00:00:00:01,-inf dB\n")
        self.assertEqual(out, [1] * 2000 + [0] * 2000)

    def test_timecode_that_cannot_be(self):
        for code, fps, cause in (("00:00:00:24", 24, "more frames than a second has"),
                                 ("00:00:00;01", 25, "needs --fps 30000/1001"),
                                 ("00:01:00;01", 29.97, "drop-frame timecode skips")):
            name = self.write("in.csv", f"time,x\n{code},1\n")
            self.refuses(["smooth", name, "--fps", fps], "in.csv:2: ", cause)
        self.text("00:00:00;01,5\n", "--fps=29.97", warning="if it belongs to a timecode")


class NoLag(CommandTest):
    def no_lag(self, lanes, *options, **expected):
        return self.smooth(lanes, "--no-lag", "--fps=24", "--time=300ms", *options, **expected)[1]

    def test_a_shaky_track_is_on_time_and_steadier(self):
        noise = random.Random(1)
        angles = [2 * math.pi * 0.25 * i / 24 for i in range(240)]
        track = [100 + 10 * math.sin(angle) + noise.uniform(-0.1, 0.1) for angle in angles]
        for mode in ("smoothstep", "exponential", "linear", "gravity", "bounce", "trace"):
            for options in ([], ["--interpolate"], ["--align=centre"]):
                with self.subTest(mode=mode, options=options):
                    numbers, values = self.no_lag(frames(track), "--mode", mode, *options)
                    self.assertEqual(numbers, list(range(240)))

                    # The phase over two whole periods
                    turn = sum(value * complex(math.sin(angle), math.cos(angle))
                               for value, angle in list(zip(values, angles))[24:216])
                    self.assertLess(abs(math.atan2(turn.imag, turn.real)) / (math.pi / 2), 0.005)
                    for value, angle in zip(values, angles):
                        self.assertAlmostEqual(value, 100 + 10 * math.sin(angle), delta=0.25)

        def shake(x):
            return math.hypot(*(a - 2 * b + c for a, b, c in zip(x, x[1:], x[2:])))
        self.assertLess(shake(self.no_lag(frames(track))[1]), shake(track) / 3)

    def test_a_straight_line_is_kept_to_both_ends(self):
        for mode in ("smoothstep", "exponential", "elastic", "trace"):
            numbers, values = self.no_lag(frames(range(50, 100), 1001), "--mode", mode)
            self.assertEqual(numbers, list(range(1001, 1051)))
            self.assert_close(values, range(50, 100), 1e-5)

    def test_a_step_has_the_modes_curve_centred_on_its_row(self):
        _, (times, values) = self.smooth("0,0\n1,1\n2,1\n", "--no-lag", "--time=0.2s")
        self.assert_close(values, (smoothstep((t - 0.9) / 0.2) for t in times), 3e-4)
        self.dezip("smooth", "lanes.csv", "--no-lag", "--time=0.2s", "-o", "cv.wav")
        self.assert_close(self.read("cv.wav").channels[0],
                          (smoothstep((i / 48000 - 0.9) / 0.2) for i in range(1, 96001)), 3e-4)

    def test_scales_and_limits(self):
        turning = [(170 + 5 * i + 180) % 360 - 180 for i in range(200)]
        _, values = self.no_lag(frames(turning), "--scale=circular")
        self.assertLess(max(abs(math.remainder(a - b, 360)) for a, b in zip(values, turning)), 1e-2)

        rising = [100 * 2**(i / 12) for i in range(48)]
        self.assert_close(self.no_lag(frames(rising), "--scale=logarithmic")[1], rising, 1e-5)
        _, values = self.no_lag("frame,x\n0,0\n24,100\n48,100\n", "--maximum=1")
        self.assert_close([values[0], values[24], values[48]], [0, 0.5, 1], 3e-4)

    def test_one_row_and_a_long_file(self):
        self.assertEqual(self.no_lag("frame,x\n5,7\n"), [[5], [7]])
        output = self.dezip("smooth", "-", "--no-lag", "-i", "--block=1000000", "--rate=1000",
                            stdin=b"0,0\n100:00:00,360\n")
        self.assert_close(parse_csv(output.decode())[1][1], range(1, 361))

    def test_what_is_itself_a_lag_is_refused(self):
        for option in ("--range=x=1", "--mode=x=slew", "--split=x", "--align=x=end", "--reset=1s"):
            self.refuses(["smooth", self.write("in.csv", SHOT), "--fps=24", "--no-lag", option],
                         "for 'x', --no-lag does not go with")
