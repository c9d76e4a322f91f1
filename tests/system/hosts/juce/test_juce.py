"""A real JUCE plugin, whose parameters are atoms. It is built on first use, with DEZIP_FULL=1."""
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from home import PREFIX
from project import BUILD, run

HERE = Path(__file__).parent
sys.path += [str(HERE.parent / "wrap"), str(HERE.parent / "twin_ui")]

from findings import Examination  # noqa: E402
from installed_plugins import IS_FULL, TwinTest, apply, check  # noqa: E402
from meter import RATE, Control, chord, lane, noise, setting, sine, steady, tone  # noqa: E402
from twin_desktop import TwinDesktop  # noqa: E402

import ardour  # noqa: E402

URI = "urn:dezip:test:juce-gain"
GAIN = URI + ":gain"
BUNDLE = BUILD / "tests/juce/JuceGain_artefacts/LV2/JuceGain.lv2"

N_FRAMES = 2 * RATE
BLOCK = 1024
STEP = 8 * BLOCK
LANE = lane(GAIN, sine(-24, 0), N_FRAMES, BLOCK)


def setUpModule():
    if not IS_FULL:
        raise unittest.SkipTest("building JUCE takes minutes, so it needs DEZIP_FULL=1")
    run("cmake", "-S", HERE / "gain", "-B", BUILD / "tests/juce")
    run("cmake", "--build", BUILD / "tests/juce", "--parallel", 2)


def stamped_last(events):
    """Ardour reads a lane at the start of a block, and stamps the value on its last frame."""
    return [(frame + BLOCK - 1, *rest) for frame, *rest in events]


class Twin(TwinTest):
    def setUp(self):
        self.wrap(BUNDLE, URI)

    def test_a_lane_is_clean_wherever_in_the_block_it_is_stamped(self):
        for name, events in (("first", LANE), ("last", stamped_last(LANE))):
            with self.subTest(name):
                bare, twin = (self.meter.zipper(take.outputs[0])
                              for take in self.meter.pair(URI, tone(), N_FRAMES, events))
                self.assertGreater(bare, -40)
                self.assert_under(f"stamped on the {name} frame", twin, -95)

    def test_a_step_is_half_done_after_1_to_7_ms(self):
        step = [setting(GAIN, -24, STEP)]
        for name, events in (("first", step), ("last", stamped_last(step))):
            with self.subTest(name):
                [gains] = self.meter.play(PREFIX + URI, steady(1.0), 2 * STEP, events).outputs
                half_ms = sum(gain > 10**(-12 / 20) for gain in gains[STEP:]) * 1000 / RATE
                self.assert_under(f"stamped on the {name} frame", half_ms, 7, "ms")
                self.assertGreaterEqual(half_ms, 1)
                self.assertAlmostEqual(gains[-1], 10**(-24 / 20), places=6)

    def test_at_rest_it_is_bit_identical(self):
        bare, twin = self.meter.pair(URI, noise(), RATE, [setting(GAIN, -6)])
        self.assertTrue(bare.bits(BLOCK) == twin.bits(BLOCK))

    def test_a_switch_is_30_db_quieter(self):
        invert = Control(URI + ":invert", "switch", 0, 1, 0, False)
        for label, signal in (("tone", tone()), ("chord", chord())):
            with self.subTest(label):
                found = Examination(self.home, self.meter, URI).click_of(invert, signal)
                self.assert_under(f"click on a {label}", found["twin_db"], found["bare_db"] - 30)
                self.assertTrue(found["is_same"], "it differs before, or after 25 ms")

    def test_check_hears_the_parameter(self):
        self.assertEqual(check(self.home, URI)["gain"]["verdict"], "zippers")

    def test_apply_takes_a_lane_by_the_label(self):
        events = lane("Gain", sine(-24, 0), N_FRAMES, BLOCK)
        raw, smoothed = (self.meter.zipper(apply(self.home, URI, tone()[:N_FRAMES], events,
                                                 *options)[0]) for options in (["--raw"], []))
        self.assertGreater(raw, -40)
        self.assert_under("apply", smoothed, -95)

    def test_its_gui_opens_and_is_the_originals(self):
        with TwinDesktop() as desktop:
            desktop.open()
            desktop.install(BUNDLE)
            desktop.wrap(URI)
            desktop.assert_same_window(URI, "X11UI")


class Ardour(TwinTest):
    def automate(self, snapshot):
        """Gives the gain ramps between 0 and -24 dB. Ardour's Lua cannot reach such a lane."""
        document = ElementTree.parse(snapshot)
        found = document.find(f".//AutomationList[@automation-id='property-{GAIN}']")
        found.set("state", "Play")
        found.set("time-domain", "AudioTime")
        ElementTree.SubElement(found, "events").text = "".join(
            f"a{frame * ardour.TICKS_PER_FRAME} {-24 * (frame // 12000 % 2)}\n"
            for frame in range(0, N_FRAMES + 1, 12000))
        document.write(snapshot)

    def test_an_automated_parameter_is_clean_when_migrated_and_as_before_when_back(self):
        self.install(BUNDLE)
        for name in ("core.lv2", "units.lv2", "eg-amp.lv2"):
            (self.home.originals / name).symlink_to(Path("/usr/lib/lv2", name))
        place = (self.home.output.parent, self.home.environment["LV2_PATH"])
        first = ardour.create(*place, "http://lv2plug.in/plugins/eg-amp", "Gain", [],
                              tone()[:N_FRAMES])
        ardour.save_again(*place, first, URI)
        self.automate(first)
        before = ardour.export(*place, first, N_FRAMES)[0]
        self.assertGreater(self.meter.zipper(before), -45)

        smooth, back = first.with_stem("smooth"), first.with_stem("back")
        self.home.dezip("migrate", first, "-o", smooth)
        self.assertTrue(PREFIX + URI in smooth.read_text(), "the plugin is not swapped")
        after = ardour.export(*place, smooth, N_FRAMES)[0]
        peaks = [abs(sample) for sample in after[24012::48]]
        self.assertGreater(max(peaks) / min(peaks), 10**(18 / 20))  # The lane still plays
        self.assert_under("migrated", self.meter.zipper(after), -90)

        ardour.save_again(*place, smooth)
        self.home.dezip("migrate", smooth, "--back", "-o", back)
        self.assertEqual(ardour.export(*place, back, N_FRAMES)[0][BLOCK:], before[BLOCK:])
