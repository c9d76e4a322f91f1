"""Projects that headless Ardour saved, moved to twins and back."""
import re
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
CONVOLVER = "http://gareus.org/oss/lv2/zeroconvolv#Mono"
EQUALISER = "http://gareus.org/oss/lv2/fil4#mono"
DB_SCALE = r'(dbscale> )"[^"]*"'

# Straight ramps between 0 and -24 dB, twice a second
RAMPS = [(frame, -24.0 * (frame // 12000 % 2)) for frame in range(0, 96001, 12000)]

PRESET = f"""
<urn:preset:knock> a <http://lv2plug.in/ns/ext/presets#Preset> ;
  <http://lv2plug.in/ns/lv2core#appliesTo> <{CONVOLVER}> ;
  <http://www.w3.org/2000/01/rdf-schema#label> "Knock" ;
  <http://www.w3.org/2000/01/rdf-schema#seeAlso> <knock.ttl> .
"""
STATE = """
<urn:preset:knock>
  <http://lv2plug.in/ns/ext/state#state>
    [ <http://gareus.org/oss/lv2/zeroconvolv#ir> <knock.wav> ] .
"""


def plugins_of(snapshot):
    return {processor.get("unique-id"): processor
            for processor in ElementTree.parse(snapshot).iterfind(".//Processor[@type='lv2']")}


def state_of(snapshot, uri):
    plugin = plugins_of(snapshot)[uri]
    folder = snapshot.parent / "plugins" / plugin.get("id") / plugin.find("lv2").get("state-dir")
    return folder / "state.ttl"


def notes(samples):
    """The note that sounds in the middle of each beat."""
    return [round(sample * 128) for sample in samples[12000::24000]]


class Migrate(unittest.TestCase):
    def setUp(self):
        self.home = Home(scratch(self.addCleanup))
        for name in ("eg-amp.lv2", "zeroconvo.lv2", "fil4.lv2", "core.lv2", "units.lv2"):
            (self.home.originals / name).symlink_to(Path("/usr/lib/lv2", name))
        self.place = (self.home.output.parent, self.home.environment["LV2_PATH"])

    def migrate(self, snapshot, name, *options):
        self.home.dezip("migrate", snapshot, "-o", snapshot.with_stem(name), *options)
        return snapshot.with_stem(name)

    def export(self, snapshot):
        return ardour.export(*self.place, snapshot, 2 * sound.RATE)

    def create_song(self):
        """An equaliser with a state and then an automated gain, and a MIDI region."""
        song = ardour.create(*self.place, AMP, "Gain", RAMPS, sound.tone())
        ardour.add_keys(*self.place, song)
        ardour.save_again(*self.place, song, EQUALISER)
        state = state_of(song, EQUALISER)
        state.write_text(re.sub(DB_SCALE, r'\1"13.5"', state.read_text()))
        return song

    def assert_state_stays(self, *snapshots):
        """Saves each snapshot in turn. What Ardour writes is what it has read."""
        for snapshot in snapshots:
            ardour.save_again(*self.place, snapshot)
        for snapshot in snapshots:
            [uri] = (uri for uri in plugins_of(snapshot) if uri.endswith(EQUALISER))
            self.assertIn('dbscale> "13.5"', state_of(snapshot, uri).read_text())

    def test_the_new_snapshot_is_clean_and_the_old_stays_as_it_was(self):
        old = self.create_song()
        before = self.export(old)
        self.assertEqual(notes(before[1]), [60, 0, 0, 0])

        new = self.migrate(old, "new", "--all")
        ardour.add_note(*self.place, new, 2, 72)
        self.assert_state_stays(new, old)
        self.assertTrue(self.export(old) == before)

        left, right = self.export(new)
        print(f"zipper: {sound.zipper(before[0]):.1f} dB, migrated {sound.zipper(left):.1f} dB")
        self.assertLess(sound.zipper(left), -95)
        peaks = [max(left[i:i + 48]) for i in range(24000, len(left), 48)]
        self.assertGreater(max(peaks) / min(peaks), 10**(18 / 20))  # The lane still plays
        self.assertEqual(notes(right), [60, 0, 72, 0])

        self.assertIn("dezip_time", new.read_text())
        self.home.dezip("unwrap", "--force", AMP, EQUALISER)
        back = self.migrate(new, "back", "--back")
        self.assertNotIn("dezip", back.read_text().replace(str(self.home.root), ""))
        ardour.add_note(*self.place, old, 1, 48)
        self.assert_state_stays(back, old)
        self.assertTrue(self.export(back) == [before[0], right])

    def test_snapshots_that_share_their_files_are_parted(self):
        old = self.create_song()
        new = old.with_stem("test-dezip")  # As release 0.4.0 wrote it
        new.write_text(old.read_text().replace(EQUALISER, PREFIX + EQUALISER))
        self.home.dezip("wrap", EQUALISER, "--no-measure")
        ardour.save_again(*self.place, new)

        self.assertIn("Gave", self.home.dezip("migrate", old).stdout)
        self.assert_state_stays(old, new)
        ardour.add_note(*self.place, new, 2, 72)
        self.assertEqual([notes(self.export(each)[1]) for each in (old, new)],
                         [[60, 0, 0, 0], [60, 0, 72, 0]])

    def test_ardour_takes_up_a_new_mode_and_no_scene_undoes_it(self):
        def mode_of(snapshot):
            port = plugins_of(snapshot)[PREFIX + AMP].find("lv2/Port[@symbol='dezip_mode']")
            return float(port.get("value"))

        song = ardour.create(*self.place, AMP, "Gain", RAMPS, [0.0])
        linear = self.migrate(song, "linear", "--mode", "linear", "--no-measure")
        ardour.use_scene(*self.place, linear, "store")
        gravity = self.migrate(linear, "gravity", "--mode", "gravity", "--no-measure")
        ardour.use_scene(*self.place, gravity, "recall")
        self.assertEqual((mode_of(linear), mode_of(gravity)), (2, 6))

    @unittest.skipIf(ardour.ARDOUR == "ardour7", "regions have effects from Ardour 8 on")
    def test_a_regions_effect_is_swapped_and_plays_cleaner(self):
        old = ardour.create(*self.place, AMP, "Gain", [(0, 0.0)], sound.tone())
        ardour.add_region_effect(*self.place, old, AMP, RAMPS)
        new = self.migrate(old, "new")
        self.assertEqual(plugins_of(new).keys(), {AMP})  # The track's lane is flat
        before, after = (sound.zipper(self.export(each)[0]) for each in (old, new))
        print(f"zipper on a region: {before:.1f} dB, migrated {after:.1f} dB")
        self.assertLess(after, before - 30)

    def assert_whole(self, snapshot, prefix):
        """What Ardour writes after opening a snapshot is what it has taken from it."""
        ardour.save_again(*self.place, snapshot)
        plugins = plugins_of(snapshot)
        convolver = plugins[prefix + CONVOLVER]
        self.assertEqual(convolver.find("lv2").get("last-preset-label"), "Knock")
        state = state_of(snapshot, prefix + CONVOLVER).read_text()
        self.assertIn(f"<{prefix}{CONVOLVER}>", state)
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
        ardour.save_again(*self.place, first, CONVOLVER, "Knock")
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
