"""The CV and MIDI plugins in jalv."""
import unittest

import jack
import sound

CC, NOTE_ON, BEND = 0xB0, 0x90, 0xE0


class JalvTest(unittest.TestCase):
    def start(self, uri, **controls):
        graph = jack.Graph()
        self.addCleanup(graph.close)
        graph.start(uri, **controls)
        return graph

    def check_cv_step(self, commands, n_frames):
        graph = self.start("urn:dezip:control-cv")
        live = graph.record_signal("out")

        def move_to(goal):
            graph.command(f"set in {goal}")
            jack.wait_for("the goal", lambda: live and live[-1] == goal)
            graph.run_for(2 * jack.PERIOD)

        # jalv may put out zeros while it loads a preset, so the move that counts is the second.
        for command in commands:
            graph.command(command)
        move_to(0.25)
        n_skipped = graph.n_frames - jack.PERIOD
        move_to(0.75)

        samples = live[n_skipped:]
        first_change = next(i for i, sample in enumerate(samples) if sample != 0.25)
        start = first_change - first_change % jack.PERIOD
        expected = [sound.smoothstep(0.25, 0.75, i + 1 - start, n_frames)
                    for i in range(len(samples))]
        self.assertGreater(start, 0)
        self.assertLess(sound.largest_error(samples, expected), 6e-7)

    def test_control_cv_draws_a_smoothstep(self):
        self.check_cv_step([], 2400)

    def test_a_preset_sets_the_time(self):
        # jalv knows a preset only once it has listed them.
        self.check_cv_step(["presets", "preset urn:dezip:preset:control:camera-follow"], 38400)

    def test_midi_fills_the_gaps_and_passes_the_rest(self):
        passing = [(10, bytes([CC, 74, 0])), (20, bytes([BEND + 1, 127, 127])),
                   (700, bytes([NOTE_ON, 60, 100])), (1500, bytes([CC, 64, 127])),
                   (2001, bytes([0xF0, 0x7D, 1, 2, 3, 0xF7]))]
        steps = [(1000, bytes([CC, 74, 127])), (1111, bytes([BEND + 1, 0, 64]))]
        expected = sorted(
            passing +
            [(frame, bytes([CC, 74, value])) for frame, value in sound.glide(0, 127, 1000)] +
            [(frame, bytes([BEND + 1, value % 128, value // 128]))
             for frame, value in sound.glide(16383, 8192, 1111)])

        graph = self.start("urn:dezip:midi")
        events = graph.record_midi("midi_out")
        origin = graph.play_midi("midi_in", sorted(passing + steps))
        graph.run_for(16 * jack.PERIOD)
        self.assertEqual([(frame - origin, message) for frame, message in events], expected)

    def test_a_knob_that_steps_every_100_ms_gives_cv_with_no_stairs(self):
        graph = self.start("urn:dezip:midi-cv", time=150, channel=2, controller=74, maximum=127)
        live = graph.record_signal("out")
        knob = [(4800 * i, bytes([CC + 1, 74, i + 1])) for i in range(8)]
        origin = graph.play_midi("midi_in", knob)
        graph.run_for(48 * jack.PERIOD)

        # The first value is a step. From the second on, it is 100 + 6 ms behind the knob.
        frames = range(4800 + 576, 8 * 4800)
        self.assertLess(sound.largest_error([live[origin + i] for i in frames],
                                            [(i + 1 - 288) / 4800 for i in frames]), 1e-5)
        self.assertEqual(live[-1], 8.0)

    def test_control_midi_sends_a_glide(self):
        graph = self.start("urn:dezip:control-midi", channel=3, controller=11)
        events = graph.record_midi("midi_out")
        graph.run_for(4 * jack.PERIOD)
        events.clear()  # The first value may or may not have come before the connection
        graph.command("set in 1")
        jack.wait_for("the goal", lambda: events and events[-1][1][2] == 127)
        graph.run_for(4 * jack.PERIOD)

        start = events[0][0] - events[0][0] % jack.PERIOD
        self.assertEqual(events, [(frame, bytes([CC + 2, 11, value]))
                                  for frame, value in sound.glide(0, 127, start)])
