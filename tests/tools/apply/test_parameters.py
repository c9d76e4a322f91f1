"""dezip apply with controls that are atoms, as those of JUCE's plugins are."""
from applying import N_FRAMES, ONES, plugin, sliced
from command import CommandTest
from curves import traced

ATOMS = plugin("atoms")


class Parameters(CommandTest):
    def test_a_lane_is_named_by_label_or_uri_and_glides(self):
        for name in ("level", "output level", "urn:fixture:atoms:level"):
            out, = self.apply(ONES, ATOMS, lanes=f"time,{name}\n0,0.25\n0.1001,1\n")
            self.assert_close(out, sliced(lambda n: 0.25 + 0.75 * traced(n - 4805), 1))

    def test_a_raw_step_lands_on_its_frame(self):
        out = self.apply(ONES * 2, ATOMS, "--raw", lanes="time,level\n0,0.25\n0.1001,1\n")
        self.assertEqual(out, [[0.25] * 4805 + [1] * 4795] * 2)

    def test_a_cold_start_loses_no_goal(self):
        for start in (0, 5):  # The first value holds for a frame at least
            out, = self.apply(ONES, ATOMS, "--settle=0",
                              lanes=f"time,level\n0,0.25\n{start / 48000:.8f},0.5\n")
            self.assert_close(out, sliced(lambda n, at=start or 1: 0.25 + 0.25 * traced(n - at), 1))

    def test_set_takes_labels_and_units(self):
        out, = self.apply([[1]], ATOMS, "--set=Output Level=-20dB", "--set=invert=on")
        self.assert_close(out, [-0.1])

    def test_a_whole_number_keeps_more_digits_than_a_float(self):
        self.assertEqual(self.apply([[0]], ATOMS, f"--set=show={2**40 + 1}"), [[-1]])

    def test_a_switch_is_faded_over(self):
        out, = self.apply([[0.5] * N_FRAMES], ATOMS, lanes="time,invert\n0,0\n0.1,1\n")
        self.assertEqual(out[:4800] + out[6000:], [0.5] * 4800 + [-0.5] * 3600)
        self.assertLess(max(abs(a - b) for a, b in zip(out, out[1:])), 0.01)

    def test_every_run_has_the_transport(self):
        out, = self.apply(ONES, ATOMS, "--set=show=1", "--bpm=120", "--no-measure",
                          lanes="time,level\n0,0\n0.1001,1\n")
        self.assertEqual(out, [frame * 2**-20 for frame in range(N_FRAMES)])
