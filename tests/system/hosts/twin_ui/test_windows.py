"""Twins' GUIs in jalv, worked with the mouse. Positions are those of Debian 12's plugins."""
import shutil
import unittest

from twin_desktop import INSTALLED, TwinDesktop

import jack
import sound
from home import PREFIX

LSP = "http://lsp-plug.in/plugins/lv2/"
X42_EQ = "http://gareus.org/oss/lv2/fil4#mono"
LEVEL = 0.0625  # Under the knee of the compressor
MAKERS = [("lsp-plugins.lv2", LSP + "compressor_mono", "X11UI"),
          ("fil4.lv2", X42_EQ, "X11UI"),
          ("calf.lv2", "http://calf.sourceforge.net/plugins/Compressor", "GtkUI"),
          ("meters.lv2", "http://gareus.org/oss/lv2/meters#VUmono", "Widget")]


class WindowTest(unittest.TestCase):
    def setUp(self):
        self.desktop = TwinDesktop()
        self.addCleanup(self.desktop.close)
        self.desktop.open()

    def show_twin(self, bundle, uri, **controls):
        self.desktop.install(INSTALLED / bundle)
        self.desktop.wrap(uri)
        window = self.desktop.show(PREFIX + uri, **controls)
        window.settled_picture()
        return window

    def feed(self, window, expected):
        """Plays LEVEL into the plugin, and returns its output once that is as expected."""
        output = self.desktop.record_signal("out")
        self.desktop.play_signal("in", [LEVEL] * jack.PERIOD)
        self.wait_for_level(window, output, expected)
        return output

    def wait_for_level(self, window, output, level):
        window.host.wait_for(f"a level of {level}",
                             lambda: output and abs(output[-1] - level) < 1e-6)

    def test_each_window_is_the_originals(self):
        for bundle, uri, toolkit in MAKERS:
            with self.subTest(uri):
                self.desktop.install(INSTALLED / bundle)
                self.desktop.wrap(uri)
                self.assertEqual(self.desktop.toolkits(PREFIX + uri), [toolkit])
                self.desktop.assert_same_window(uri, toolkit)

    def test_meters_and_graphs_move_and_a_drag_is_smoothed(self):
        window = self.show_twin("lsp-plugins.lv2", LSP + "compressor_mono", dezip_mode=0,
                                dezip_slice=8)
        silent = window.picture()
        output = self.feed(window, LEVEL)
        for name, area in (("meter", (865, 90, 15, 220)), ("graph", (400, 170, 90, 100))):
            window.host.wait_for(f"the {name} to move",
                                 lambda: window.picture().crop(*area) != silent.crop(*area))

        start = len(output) - 1
        window.drag(945, 242, 0, 20, n_steps=4)  # The Output knob
        window.host.wait_for("the glide to end", lambda: LEVEL != output[-1] == output[-4800])
        samples = output[start:]
        fall = LEVEL - samples[-1]
        self.assertGreater(fall, 0.2 * LEVEL)
        # Unsmoothed, a step is about a quarter of the fall. In 300 slices, it is about 1/200.
        self.assertLess(max(abs(b - a) for a, b in zip(samples, samples[1:])), fall / 50)

    def test_the_file_chooser_loads_an_impulse(self):
        folder = self.desktop.home / "impulses"
        folder.mkdir()
        sound.write(folder / "impulse.wav", [0.25, 0.25] + [0.0] * 4798)
        window = self.show_twin("lsp-plugins.lv2", LSP + "impulse_responses_mono", cs=1)
        output = self.feed(window, LEVEL)

        window.click(300, 160)
        chooser = self.desktop.find(window.host, "Load Audio File")
        chooser.settled_picture()
        chooser.click(700, 19)  # The end of the folder's name
        chooser.xdotool("type", "/impulses")
        chooser.click(135, 19)  # Go
        chooser.settled_picture()
        chooser.click(300, 94)  # The one file
        chooser.click(665, 443)  # Open
        self.wait_for_level(window, output, 1.5 * LEVEL)  # Dry, and half as much again

    def test_without_the_gui_it_plays_under_generic_controls(self):
        bundle = shutil.copytree(INSTALLED / "fil4.lv2", self.desktop.home / "fil4.lv2")
        self.desktop.install(bundle)
        self.desktop.wrap(X42_EQ)
        generic = self.desktop.jalv(PREFIX + X42_EQ, "--no-menu", "--generic-ui")
        size = generic.settled_picture()[:2]
        self.desktop.close_host(generic)

        (bundle / "fil4UI_gl.so").unlink()
        window = self.desktop.show(PREFIX + X42_EQ)
        self.assertEqual(window.settled_picture()[:2], size)
        self.assertIn("the original GUI is no longer installed", window.host.output())
        self.feed(window, LEVEL)

    def test_jalv_takes_the_longest_name(self):
        uri = LSP + "sc_mb_dyna_processor_lr"
        self.desktop.install(INSTALLED / "lsp-plugins.lv2")
        self.desktop.wrap(uri)
        jalv = self.desktop.spawn("jalv", PREFIX + uri)
        jalv.wait_for("its ports", lambda: b"LeftRight x8 (dezip):" in self.desktop.run("jack_lsp"))
