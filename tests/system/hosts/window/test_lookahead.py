"""Where the middle of a step lies in Ardour's export, against its automation point."""
import copy
import math
import os
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).parents[1]))

import ardour  # noqa: E402
import sound  # noqa: E402

LV2_PATH = sound.ENVIRONMENT["LV2_PATH"]
FALL, RISE, MARK = 48000, 72000, 24000

# Each step is a ramp of 25 frames that ends on its point.
LANE = [(0, 0), (FALL - 25, 0), (FALL, -20), (RISE - 25, -20), (RISE, 0)]

# The notch shows whether the audio itself is in place.
LEVEL = [0.0 if frame == MARK else 0.5 for frame in range(2 * sound.RATE)]

only_in_full = unittest.skipUnless(os.environ.get("DEZIP_FULL") == "1", "needs DEZIP_FULL=1")


def set_controls(fader, controls):
    """Ardour saves a control twice: as the plugin's port, and as its own controllable."""
    for element in [*fader.iter("Port"), *fader.iter("Controllable")]:
        if element.get("symbol") in controls:
            element.set("value", str(controls[element.get("symbol")]))


def follow_recipe(session, fader, latency):
    """As docs/gain.md says: sets the fader's latency to 0, and gives it to an idle one after it."""
    idle = copy.deepcopy(fader)
    idle.remove(idle.find("Automation"))
    set_controls(idle, {"lookahead": 0})
    for element in idle.iter():
        if "id" in element.attrib:
            element.set("id", session.get("id-counter"))
            session.set("id-counter", str(int(element.get("id")) + 1))

    route = session.find(".//Processor[@type='lv2']/..")
    route.insert(list(route).index(fader) + 1, idle)
    for processor, n_frames in ((fader, 0), (idle, latency)):
        processor.attrib.update({"use-user-latency": "1", "user-latency": str(n_frames)})


class LookAhead(unittest.TestCase):
    def lateness(self, plugin, latency=None, **controls):
        """Returns by how many ms the fall and the rise are half way after their points."""
        with tempfile.TemporaryDirectory() as name:
            snapshot = ardour.create(Path(name), LV2_PATH, f"urn:dezip:{plugin}", "Gain", LANE,
                                     LEVEL)
            document = ElementTree.parse(snapshot)
            fader = document.find(".//Processor[@type='lv2']")
            set_controls(fader, controls)
            if latency:
                follow_recipe(document.getroot(), fader, latency)
            document.write(snapshot)
            left = ardour.export(Path(name), LV2_PATH, snapshot, len(LEVEL))[0]

        self.assertEqual([i for i in range(4800, 36000) if left[i] != left[4800]], [MARK])
        middle = 0.55 * left[4800]
        fall = next(i for i in range(MARK + 1, len(left)) if left[i] < middle)
        rise = next(i for i in range(fall, len(left)) if left[i] > middle)
        result = (fall - FALL) / 48, (rise - RISE) / 48
        print("%s %s in Ardour: late by %.2f and %.2f ms" % (plugin, controls, *result))
        return result

    def test_by_default_a_step_is_within_7_ms_of_its_point(self):
        for late in self.lateness("gain"):
            self.assertLess(abs(late), 7.0)

    @only_in_full
    def test_ardour_delays_the_automation_by_the_latency_as_the_manual_says(self):
        for late in self.lateness("gain", lookahead=1, mode=0):
            self.assertAlmostEqual(late, 25.0, delta=1.0)

    @only_in_full
    def test_with_the_manuals_recipe_a_glide_is_on_time(self):
        for late in self.lateness("gain", 1200, lookahead=1, mode=0):
            self.assertLess(abs(late), 1.0)

    @only_in_full
    def test_so_are_steps_of_two_speeds_in_stereo(self):
        latency = round(9600 * math.log(2, 100))
        for late in self.lateness("gain-stereo", latency, lookahead=1, mode=1, split=1,
                                  fall_time=200):
            self.assertLess(abs(late), 1.0)
