"""The window on Xvfb: in jalv, under a real pointer, and in a host with the sanitizers."""
import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import desktop  # noqa: E402
import sound  # noqa: E402

WIDTH, HEIGHT = 860, 566
DIAL = 105, 125  # The centre of the main one
ELASTIC = 660, 340


class Window(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = desktop.Desktop()
        cls.addClassCleanup(cls.desktop.close)
        cls.desktop.open()

    def open(self, name, **controls):
        """Returns jalv's window, and the plugin's inside it."""
        host = self.desktop.jalv(f"urn:dezip:{name}", "--no-menu", **controls)
        self.addCleanup(host.host.end)
        host.settled_picture()
        tree = self.desktop.run("xwininfo", "-tree", "-id", host.id).decode()
        child = re.search(rf'(0x\w+) "dezip [^"]*".* {WIDTH}x{HEIGHT}\+', tree)
        self.assertTrue(child, tree)
        return host, host._replace(id=str(int(child[1], 16)))

    def test_a_drag_the_wheel_keys_and_a_double_click_reach_the_plugin(self):
        host, window = self.open("control-cv")
        signal = self.desktop.record_signal("out")

        def wait_for_output(value):
            host.host.wait_for(f"an output of {value}", lambda: signal and
                               all(abs(sample - value) < 1e-6 for sample in signal[-256:]))

        window.drag(*DIAL, 0, -120)  # Half of the travel
        wait_for_output(0.5)
        window.click(*DIAL, button=4, count=5)
        wait_for_output(0.55)
        window.xdotool("key", "period", 2, 5, "Return")
        wait_for_output(0.25)
        window.click(*DIAL, count=2)
        wait_for_output(0.0)
        self.assertEqual(host.close(), 0)

    def test_it_shows_the_hosts_values_and_fills_a_larger_window(self):
        host, window = self.open("gain", mode=8)

        def chosen_mode_is_at(zoom):
            picture = window.settled_picture()
            pixels = picture.pixels()
            row = pixels[round(ELASTIC[1] * zoom - 9) * picture.width:][:picture.width]
            columns = [x / zoom for x, pixel in enumerate(row) if pixel[1] > 180 > pixel[0] * 2]
            return columns and all(abs(x - ELASTIC[0]) < 39 for x in columns)

        self.assertTrue(chosen_mode_is_at(1))
        host.xdotool("windowsize", "--sync", host.id, 3 * WIDTH // 2, 3 * HEIGHT // 2)
        host.host.wait_for("a larger picture", lambda: chosen_mode_is_at(1.5))

    def test_rounds_of_opening_and_closing_under_the_sanitizers(self):
        rounds = self.desktop.spawn(sound.BUILD_DIR / "tests/window-rounds",
                                    LSAN_OPTIONS=sound.ENVIRONMENT["LSAN_OPTIONS"])
        self.assertEqual(rounds.wait(), 0, rounds.output())
        self.assertIn("<urn:dezip:nothing> is not in the bundle", rounds.output())
