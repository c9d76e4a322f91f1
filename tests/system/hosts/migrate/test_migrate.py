"""Projects that headless Ardour saved, moved to twins and back."""
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from home import PREFIX, Home
from project import scratch

sys.path.append(str(Path(__file__).parents[1]))

import ardour  # noqa: E402
import sound  # noqa: E402

AMP = "http://lv2plug.in/plugins/eg-amp"
SAMPLER = "http://lv2plug.in/plugins/eg-sampler"

# Straight ramps between 0 and -24 dB, twice a second
RAMPS = [(frame, -24.0 * (frame // 12000 % 2)) for frame in range(0, 96001, 12000)]

PRESET = f"""
<urn:preset:knock> a <http://lv2plug.in/ns/ext/presets#Preset> ;
  <http://lv2plug.in/ns/lv2core#appliesTo> <{SAMPLER}> ;
  <http://www.w3.org/2000/01/rdf-schema#label> "Knock" ;
  <http://www.w3.org/2000/01/rdf-schema#seeAlso> <knock.ttl> .
"""
STATE = f"""
<urn:preset:knock>
  <http://lv2plug.in/ns/ext/state#state> [ <{SAMPLER}#sample> <knock.wav> ] .
"""


def plugins_of(snapshot):
    return {processor.get("unique-id"): processor
            for processor in ElementTree.parse(snapshot).iterfind(".//Processor[@type='lv2']")}


class Migrate(unittest.TestCase):
    def setUp(self):
        self.home = Home(scratch(self.addCleanup))
        for name in ("eg-amp.lv2", "eg-sampler.lv2", "core.lv2", "units.lv2"):
            (self.home.originals / name).symlink_to(Path("/usr/lib/lv2", name))
        self.place = (self.home.output.parent, self.home.environment["LV2_PATH"])

    def migrate(self, snapshot, name, *options):
        self.home.dezip("migrate", snapshot, "-o", snapshot.with_stem(name), *options)
        return snapshot.with_stem(name)

    def test_it_exports_30_db_cleaner_and_as_before_after_going_back(self):
        tone = sound.tone()
        first = ardour.create(*self.place, AMP, "Gain", RAMPS, tone)
        before = ardour.export(*self.place, first, len(tone))[0]

        smooth = self.migrate(first, "smooth")
        after = ardour.export(*self.place, smooth, len(tone))[0]
        print(f"zipper: {sound.zipper(before):.1f} dB, migrated {sound.zipper(after):.1f} dB")
        self.assertLessEqual(sound.zipper(after), sound.zipper(before) - 30)
        peaks = [abs(sample) for sample in after[24012::48]]
        self.assertGreater(max(peaks) / min(peaks), 10**(18 / 20))  # The lane still plays

        ardour.save_again(*self.place, smooth)
        self.assertIn("dezip_time", smooth.read_text())
        self.home.dezip("unwrap", AMP)
        back = self.migrate(smooth, "back", "--back")
        self.assertNotIn("dezip", back.read_text().replace(str(self.home.root), ""))
        self.assertEqual(ardour.export(*self.place, back, len(tone))[0], before)

    def assert_whole(self, snapshot, prefix):
        """What Ardour writes after opening a snapshot is what it has taken from it."""
        ardour.save_again(*self.place, snapshot)
        plugins = plugins_of(snapshot)
        sampler = plugins[prefix + SAMPLER]
        self.assertEqual(sampler.find("lv2").get("last-preset-label"), "Knock")
        folder = snapshot.parent / "plugins" / sampler.get("id")
        state = (folder / sampler.find("lv2").get("state-dir") / "state.ttl").read_text()
        self.assertIn(f"<{prefix}{SAMPLER}>", state)
        self.assertRegex(state, r"knock[^>]*\.wav>")

        gain = plugins[prefix + AMP].find("Controllable[@symbol='gain']").get("id")
        self.assertEqual([each.get("id") for each in
                          ElementTree.parse(snapshot).iter("MIDIControllable")], [gain])

    def test_state_files_presets_and_bindings_survive_both_ways(self):
        bundle = self.home.originals / "knock.lv2"
        bundle.mkdir()
        (bundle / "manifest.ttl").write_text(PRESET)
        (bundle / "knock.ttl").write_text(STATE)
        sound.write(bundle / "knock.wav", [0.5] * 480)

        first = ardour.create(*self.place, AMP, "Gain", RAMPS, [0.0])
        ardour.save_again(*self.place, first, SAMPLER, "Knock")
        gain = plugins_of(first)[AMP].find("Controllable").get("id")
        document = ElementTree.parse(first)
        surface = document.find(".//Protocol[@name='Generic MIDI']")
        surface.set("config", "")
        surface.append(ElementTree.fromstring(
            f'<Controls><MIDIControllable id="{gain}" event="0xb0" channel="0" additional="0x7"/>'
            "</Controls>"))
        document.write(first)

        smooth = self.migrate(first, "smooth", "--all", "--no-measure")
        self.assert_whole(smooth, PREFIX)
        self.assert_whole(self.migrate(smooth, "back", "--back"), "")
