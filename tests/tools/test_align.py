"""--align: where a move lies against its row, in both commands."""
import math

from command import RATE, CommandTest, smoothstep

STEP = "0,0\n0.5,1\n"

# When a step from rest is half done, as a share of its time, from the curves' formulas
MIDDLES = {"smoothstep": 0.5, "exponential": math.log(2) / math.log(100), "linear": 0.5,
           "slew": 0.5, "accelerate": 2 / 3, "decelerate": 1 / 3, "gravity": math.log2(512.5) / 10,
           "bow": (1 + 5**0.5) / 4, "elastic": 1 / 6, "bounce": math.log2(512.5) / 20}


class Align(CommandTest):
    def curve(self, lanes, *options):
        """Returns the value at each millisecond from 0."""
        _, (_, values) = self.smooth(lanes, "--rate", 1000, "--block", 1, "--time", 200, *options)
        return [None] + values

    def assert_moved(self, lanes, where, lead_ms, *options):
        """The curve is the one that is not aligned, that much earlier."""
        expected = self.curve(lanes, *options)[1 + lead_ms:]
        self.assert_close(self.curve(lanes, "--align", where, *options)[1:1 + len(expected)],
                          expected)

    def test_every_mode(self):
        for mode, middle in MIDDLES.items():
            with self.subTest(mode):
                self.assert_moved(STEP, "centre", math.ceil(200 * middle), "--mode", mode)
                self.assert_moved(STEP, "end", 200, "--mode", mode)

    def test_start_is_the_default_and_bypass_has_no_move(self):
        self.assert_moved(STEP, "start", 0)
        self.assert_moved(STEP, "end", 0, "--enabled", "off")

    def test_each_move_has_its_own_length(self):
        values = self.curve("0,0\n1,1\n2,0\n3,4\n", "--align=center", "--fall-time=40", "--range=2")
        self.assert_close([values[1000], values[2000], values[3000]], [0.5, 0.5, 2])
        self.assert_close([values[1980], values[2020], values[2800], values[3200]], [1, 0, 0, 4])

    def test_the_middle_is_on_the_scale(self):
        for scale, lanes, middle in (("logarithmic", "0,100\n0.5,1600\n", 400),
                                     ("circular", "0,160\n0.5,-170\n", 175)):
            values = self.curve(lanes, "--align=centre", "--scale", scale)
            self.assert_close([values[500]], [middle])

    def test_rows_that_repeat_a_value_hold_nothing_up(self):
        self.assert_moved("".join(f"{i / 100},{int(i >= 50)}\n" for i in range(51)), "end", 200)

    def test_a_ramp_goes_forward_whole(self):
        self.assert_moved("0,0\n0.5,0\n0.7,1\n", "centre", 100, "--interpolate")

    def test_a_move_may_set_off_before_time_0(self):
        lanes = self.write("early.csv", "0,0\n0.01,1\n")
        self.dezip("smooth", lanes, "--align", "centre", "-o", "cv.wav")
        self.assert_close(self.read("cv.wav").channels[0][:1680],
                          (smoothstep((i + 1 + 720) / 2400) for i in range(1680)))
        self.assert_close(self.curve("0,0\n0.01,1\n", "--align=centre", "--reset=20")[10:22],
                          [smoothstep(i / 200) for i in range(100, 111)] + [1])

    def test_apply_aligns_what_it_smooths_and_nothing_else(self):
        out, = self.apply([[1] * 9600], "--plugin=urn:fixture:probe", "--align=centre",
                          "--mode=smoothstep", "--slice=1", "--no-measure",
                          lanes="time,level,show\n0,0,3\n0.1,1,\n0.15,,5\n")
        self.assert_close(out, [smoothstep((i + 1 - 0.075 * RATE) / 2400) for i in range(7200)]
                          + [0] * 2400)
