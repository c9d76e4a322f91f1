"""A stored bundle as time passes: its original changes, and dezip is upgraded or removed."""
import re
import shutil
import unittest

from project import BUILD, SOURCE, dynamic_entries, exported_symbols
from home import AMP, PREFIX, FixtureTest, edit, expect

BINARY = BUILD / "lv2/dezip.lv2/dezip-wrap.so"
LILV = {"liblilv-0", "libserd-0", "libsord-0", "libsratom-0", "libzix-0"}  # And what it needs

# One folder for each format that was ever released. Add to them, and never edit one.
FORMATS = SOURCE / "tests/plugin/wrap/formats"

PORT = 'lv2:port [ a lv2:InputPort , lv2:AudioPort ; lv2:index 4 ; lv2:symbol "x" ; lv2:name "x" ]'
PORT_CHANGES = {
    "added": ('"Amp" ;', f'"Amp" ; {PORT} ;'),
    "removed": ('] , [\n\t\ta lv2:OutputPort , lv2:AudioPort ; lv2:index 3 ;\n'
                '\t\tlv2:symbol "out" ; lv2:name "Out"', ""),
    "renamed": ('"trim"', '"pad"'),
    "retyped": ("lv2:ControlPort", "lv2:CVPort"),
    "turned round": ("lv2:InputPort", "lv2:OutputPort"),
    "made a toggle": ('"Trim" ;', '"Trim" ; lv2:portProperty lv2:toggled ;'),
    "narrowed": ("lv2:maximum 2.0", "lv2:maximum 1.5"),
    "unreadable": ("lv2:index 0", "]"),
}


class LifetimeTest(FixtureTest):
    def assert_logs(self, words):
        """The plugin must fail to start, with a message through the host's log."""
        done = expect(self.home.trial("play", PREFIX + AMP), 1)
        self.assertRegex(done.stderr, f"the plugin says: .*{re.escape(words)}.*wrap it again")


class Original(LifetimeTest):
    def setUp(self):
        super().setUp()
        self.bundle = self.wrap(AMP)

    def assert_stale(self, words):
        self.assert_logs(words)
        self.assert_listed_stale(words)

    def assert_listed_stale(self, words):
        [[state, _, _, remark]] = self.home.listed(AMP)
        self.assertEqual(state, "stale")
        self.assertIn(words, remark)

    def test_removed(self):
        shutil.rmtree(self.fixture)
        self.assert_stale("is no longer installed")

    def test_its_ports_change(self):
        turtle = self.fixture / "amp.ttl"
        text = turtle.read_text()
        for name, change in PORT_CHANGES.items():
            with self.subTest(name):
                turtle.write_text(text)
                edit(turtle, *change)
                self.assert_stale("has changed its ports")

    def test_wrapping_again_mends_it(self):
        edit(self.fixture / "amp.ttl", *PORT_CHANGES["added"])
        self.wrap(AMP)
        self.assert_smooths(AMP)

    def test_it_requires_more(self):
        edit(self.fixture / "amp.ttl", '"Amp" ;', '"Amp" ; lv2:requiredFeature lv2:isLive ;')
        self.assert_stale("now requires more of its host")

    def test_its_binary_is_broken_or_gone(self):
        binary = self.fixture / "fixture.so"
        shutil.copy(BUILD / "lv2/dezip.lv2/dezip.so", binary)
        self.assert_logs("its binary does not hold it")
        binary.write_text("text")
        self.assert_logs("does not load")
        binary.unlink()
        self.assert_logs("does not load")
        self.assert_listed_stale("fixture.so is missing")

    def test_the_twins_own_binary_is_gone(self):
        (self.bundle / "dezip-wrap.so").unlink()
        self.assert_listed_stale("dezip-wrap.so is missing; wrap it again")

    def test_it_newly_needs_long_blocks(self):
        edit(self.fixture / "amp.ttl", '"Amp" ;',
             '"Amp" ; <http://lv2plug.in/ns/ext/buf-size#minBlockLength> 64 ;')
        self.assert_listed_stale("now needs longer blocks")

    def upgrade(self):
        """Returns a later version of the fixture, in a folder that hosts search last."""
        version = "a lv2:Plugin ; lv2:microVersion 0 ; lv2:minorVersion"
        newer = shutil.copytree(self.fixture, self.home.root / "newer/fixture.lv2")
        edit(self.fixture / "amp.ttl", "a lv2:Plugin", f"{version} 2")
        edit(newer / "amp.ttl", "a lv2:Plugin", f"{version} 4")
        self.home.environment["LV2_PATH"] += f":{newer.parent}"
        return newer

    def test_an_upgrade_in_another_folder_plays(self):
        self.upgrade()
        (self.fixture / "fixture.so").write_text("no longer wanted")
        self.assert_smooths(AMP)

    def test_an_upgrade_that_does_not_fit_leaves_the_earlier_version_playing(self):
        played = self.home.play(PREFIX + AMP, "move")
        edit(self.upgrade() / "amp.ttl", *PORT_CHANGES["renamed"])
        self.assertEqual(self.home.play(PREFIX + AMP, "move"), played)
        self.assert_listed_stale("has changed its ports")

    def test_it_may_append_an_optional_port(self):
        played = self.home.play(PREFIX + AMP, "move")
        optional = PORT.replace("]", "; lv2:portProperty lv2:connectionOptional ]")
        edit(self.fixture / "amp.ttl", '"Amp" ;', f'"Amp" ; {optional} ;')
        self.assertEqual(self.home.play(PREFIX + AMP, "move"), played)
        self.assert_listed_stale("has a new description")

    def test_a_new_name_or_default_does_no_harm(self):
        edit(self.fixture / "amp.ttl", '"Gain"', '"Volume"')
        edit(self.fixture / "amp.ttl", "lv2:default 1.0", "lv2:default 0.5")
        self.assertEqual(self.home.play(PREFIX + AMP).status, 0)
        self.assert_listed_stale("has a new description")

    def test_the_twin_reads_no_other_bundle(self):
        """lilv complains of a broken manifest whenever it reads one, and the host does so once."""
        broken = self.home.originals / "broken.lv2"
        broken.mkdir()
        (broken / "manifest.ttl").write_text("]")
        bare, wrapped = (self.home.trial("play", uri).stderr for uri in (AMP, PREFIX + AMP))
        self.assertIn("broken.lv2", bare)
        self.assertEqual(wrapped, bare)

    def test_both_may_be_moved(self):
        self.fixture.rename(self.home.output / "moved.lv2")
        self.bundle.rename(self.home.originals / "renamed.lv2")
        self.assert_smooths(AMP)

    def test_it_need_not_be_where_the_host_looks(self):
        played = self.home.play(PREFIX + AMP, env={"LV2_PATH": str(self.home.output)})
        self.assertEqual(played, self.home.play(AMP))
        listed = self.home.dezip("list", env={"LV2_PATH": str(self.home.output)}).stdout
        self.assertEqual(listed, f"wrapped\t{AMP}\tAmp\t2 controls smoothed\n")


class Releases(LifetimeTest):
    def install(self, folder):
        """Returns a stored bundle, with today's binary in it."""
        shutil.copytree(folder, self.home.output)
        [bundle] = self.home.output.iterdir()
        shutil.copy(BINARY, bundle)
        return bundle

    def test_the_format_that_is_written_is_stored_here(self):
        number = re.search(r"dezip:format (\d+)", (self.wrap(AMP) / "manifest.ttl").read_text())[1]
        self.assertEqual({int(folder.name) for folder in FORMATS.iterdir()},
                         set(range(1, int(number) + 1)))

    def test_every_format_plays_lists_wraps_again_and_unwraps(self):
        for folder in FORMATS.iterdir():
            self.install(folder)
            self.home.dezip("unwrap", AMP)
            self.home.output.rmdir()

            bundle = self.install(folder)
            self.assert_smooths(AMP)
            self.assertEqual(self.home.listed(AMP), [["wrapped", AMP, "Amp", "1 control smoothed"]])
            played = self.home.play(PREFIX + AMP, "move", "slice")
            facts = self.home.describe(PREFIX + AMP)
            presets = bundle / "presets.ttl"
            [preset] = re.findall("<urn:dezip:wrap-preset:.*>", presets.read_text())

            # A project that was saved with it knows it by all of these.
            self.home.dezip("wrap", AMP)
            self.assertEqual(list(self.home.output.iterdir()), [bundle])
            if "plugin port=dezip_mode default=0" in facts:  # The project has stored that mode
                edit(bundle / "plugin.ttl", "lv2:default 10 ;", "lv2:default 0 ;")
            self.assertEqual(self.home.play(PREFIX + AMP, "move", "slice"), played)
            for fact in facts - self.home.describe(PREFIX + AMP):
                self.assertRegex(fact, "^plugin (name=|port=dezip_slice (default|minimum|port)"
                                       "|port=dezip_mode maximum)")
            self.assertIn(preset, presets.read_text())
            shutil.rmtree(self.home.output)

    def test_the_stored_format_2_keeps_its_measurement(self):
        self.install(FORMATS / "2")
        self.assertEqual(self.home.listed("-c", AMP)[1][7], "slices of 1")
        self.assertNotEqual(self.home.play(PREFIX + AMP, "move"),
                            self.home.play(PREFIX + AMP, "move", "slice"))

    def test_a_twin_may_have_extra_ports_that_this_release_does_not_know(self):
        bundle = self.wrap(AMP)
        played = self.home.play(PREFIX + AMP, "move")
        later = PORT.replace("Audio", "Control").replace("4", "10").replace('"x"', '"dezip_later"')
        with open(bundle / "plugin.ttl", "a") as turtle:
            turtle.write(f"<{PREFIX}{AMP}> {later} .")
        self.assertIn("plugin port=dezip_later index=10", self.home.describe(PREFIX + AMP))
        self.assertEqual(self.home.play(PREFIX + AMP, "move"), played)
        self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")

    def test_a_newer_format_is_left_alone(self):
        edit(self.wrap(AMP) / "manifest.ttl", "dezip:format 3", "dezip:format 1000")
        for command in ("wrap", "unwrap"):
            self.assert_fails("a newer dezip made it", command, AMP)
        self.assertEqual(self.home.listed(AMP)[0][3], "by a newer dezip")
        self.assert_logs("a newer format")

    def test_a_damaged_bundle_says_so(self):
        edit(self.wrap(AMP) / "manifest.ttl", "dezip:format 3", 'dezip:format "one"')
        self.assert_logs("its bundle is damaged")

    def test_a_bundle_outlives_the_dezip_that_made_it(self):
        folder = self.home.root / "dezip"
        shutil.copytree(BUILD / "lv2", folder / "lv2")
        bundle = self.wrap(AMP, program=shutil.copy(BUILD / "dezip", folder))
        (folder / "lv2/dezip.lv2/dezip-wrap.so").write_text("a later release")
        self.assert_smooths(AMP)
        shutil.rmtree(folder)
        self.assert_smooths(AMP)
        self.assertFalse(any(path.is_symlink() for path in bundle.iterdir()))

    @unittest.skipIf(any("asan" in name for name in dynamic_entries(BINARY, "NEEDED")),
                     "the sanitizers enlarge the binary")
    def test_a_bundle_is_under_400_kb(self):
        self.assertLess(sum(path.stat().st_size for path in self.wrap(AMP).iterdir()), 400_000)

    def test_the_binary_needs_no_library_but_lilv(self):
        libraries = {name.split(".")[0] for name in dynamic_entries(BINARY, "NEEDED")}
        self.assertLessEqual(libraries, {"libc", "libm", "libdl", "libasan", "libubsan"} | LILV)
        self.assertEqual(exported_symbols(BINARY), {"lv2_lib_descriptor", "lv2ui_descriptor"})
