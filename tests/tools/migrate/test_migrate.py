"""What dezip migrate changes in a project's file, and what it keeps."""
import shutil
from xml.etree import ElementTree

from home import AMP, IDLE, PREFIX, PROBE, FixtureTest, edit, snapshot
from project import SOURCE

QUIET = AMP + "#quiet"


def lane(index, state="Play", events="b0 1\nb3840 0.5\n"):
    events = events and f"<events>{events}</events>"
    return (f'<AutomationList automation-id="parameter-{index}" state="{state}"'
            + (f">{events}</AutomationList>" if events else "/>"))


def plugin(uri, lanes=lane(0), name="Amp", kind="lv2", preset="", ports="", more=""):
    return f"""<Processor name="{name}" type="{kind}" unique-id="{uri}">
        <Automation>
          {lanes}
        </Automation>
        <lv2 last-preset-uri="{preset}" last-preset-label="Quiet" state-dir="state1">
          <Port symbol="gain" value="0.12600000202655792"/>{ports}
        </lv2>
        <Controllable id="190" parameter="0" symbol="gain"/>{more}
      </Processor>"""


def project(*plugins, bindings="", scene="", elsewhere=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!-- Übergang -->
<Session version="7002" name="Song">
  <Routes>
    <Route name="Bass &amp; Böse">
      {"".join(plugins)}
    </Route>
  </Routes>
  <ControlProtocols><Protocol name="Generic MIDI"><Controls>
    <MIDIControllable id="190" event="0xb0"/>{bindings}
  </Controls></Protocol></ControlProtocols>
  <MixerScenes><MixerScene id="0">
    <ControlValue id="190" value="1"/>{scene}</MixerScene></MixerScenes>
  <Future xmlns:x="urn:x" x:note="a&#10;b &lt;" unique-id="{AMP}"><![CDATA[<odd>]]></Future>
  {elsewhere}
</Session>
"""


class MigrateTest(FixtureTest):
    def setUp(self):
        super().setUp()
        self.folder = self.home.root / "Song"
        self.folder.mkdir()
        self.song = self.folder / "Song.ardour"

    def migrate(self, text, *options, **more):
        self.song.write_text(text, encoding="utf-8")
        done = self.home.dezip("migrate", self.song, "--no-measure", *options, **more)
        self.assertEqual(self.song.read_text(encoding="utf-8"), text)
        return done

    def written(self, suffix="dezip"):
        return (self.folder / f"Song-{suffix}.ardour").read_text(encoding="utf-8")

    def assert_refused(self, words, *arguments, status=1):
        before = snapshot(self.folder)
        self.assert_fails(words, "migrate", "--no-measure", *arguments, status=status)
        self.assertEqual(snapshot(self.folder), before)


class ToTwins(MigrateTest):
    def test_only_the_uri_of_an_automated_plugin_changes(self):
        still = plugin(IDLE, lane(0, "Off", ""), "Idle")
        printed = self.migrate(project(plugin(AMP), still, plugin(AMP))).stdout
        self.assertEqual(self.written(), project(plugin(PREFIX + AMP), still, plugin(PREFIX + AMP)))
        self.assertEqual(printed.count("changed  Bass & Böse: Amp"), 2)
        self.assertIn("Idle - it is not automated", printed)
        self.assertEqual(len(list(self.home.output.iterdir())), 1)
        self.assert_smooths(AMP)

    def test_each_mode_that_plays_counts_as_automated(self):
        for state in ("Play", "Touch", "Latch", "Write"):
            self.migrate(project(plugin(AMP, lane(1, state))), "--force")
            self.assertEqual(self.written(), project(plugin(PREFIX + AMP, lane(1, state))))

    def test_all_takes_the_rest_and_those_outside_tracks(self):
        def text(prefix):
            return project(plugin(prefix + IDLE, ""), elsewhere=(
                f'<IOPlugins><IOPlug type="lv2" unique-id="{prefix}{AMP}"/></IOPlugins>'))
        self.migrate(text(""), "--all")
        self.assertEqual(self.written(), text(PREFIX))

    def test_each_skip_has_its_reason(self):
        edit(self.fixture / "idle.ttl", "lv2:ControlPort", "<urn:x:OddPort>")
        for reason, each in (("set to Manual", plugin(AMP, lane(0, "Off"))),
                             ("not automated", plugin(AMP, lane(0, "Play", "\n"))),
                             ("no LV2 plugin", plugin("1781", kind="ladspa")),
                             ("urn:gone is not installed", plugin("urn:gone")),
                             ("dezip's own", plugin("urn:dezip:gain")),
                             ("port", plugin(IDLE))):
            printed = self.migrate(project(each)).stdout
            self.assertRegex(printed, f"^skipped .* - .*{reason}.*\n.*no snapshot was written")
            self.assertEqual(list(self.folder.iterdir()), [self.song])

    def test_a_preset_becomes_one_that_the_twin_has(self):
        self.migrate(project(plugin(AMP, preset=QUIET), plugin(AMP, preset="file:///gone.ttl")))
        copy, gone = (state.get("last-preset-uri")
                      for state in ElementTree.fromstring(self.written()).iter("lv2"))
        self.assertRegex(copy, f"^urn:dezip:wrap-preset:[0-9a-f]{{8}}:{QUIET}$")
        self.assertIn(f"<{copy}>", next(self.home.output.glob("*/manifest.ttl")).read_text())
        self.assertEqual(gone, "file:///gone.ttl")

    def test_a_twin_is_wrapped_again_only_if_it_lacks_something(self):
        bundle = self.wrap(AMP, "--no-measure", "--only", "trim")
        before = bundle.stat().st_ino
        self.migrate(project(plugin(AMP, preset=QUIET)))
        self.assertEqual(bundle.stat().st_ino, before)

        edit(self.fixture / "manifest.ttl", "<urn:dezip:test:idle>",
             f"<urn:later> a pset:Preset ; lv2:appliesTo <{AMP}> ; rdfs:seeAlso <later.ttl> .\n"
             "<urn:dezip:test:idle>")
        (self.fixture / "later.ttl").write_text(
            (self.fixture / "amp.ttl").read_text().replace(QUIET, "urn:later"))
        self.migrate(project(plugin(AMP, preset="urn:later")), "--force")
        self.assertIn(":urn:later>", (bundle / "manifest.ttl").read_text())
        self.assertRegex(self.home.dezip("list", "-c", AMP).stdout, "gain\t.*excluded")

    def test_a_twin_of_format_1_gets_the_newest(self):
        [old] = (SOURCE / "tests/plugin/wrap/formats/1").iterdir()
        bundle = shutil.copytree(old, self.home.originals / old.name)
        self.migrate(project(plugin(AMP)))
        self.assertNotEqual((bundle / "manifest.ttl").read_text(),
                            (old / "manifest.ttl").read_text())
        self.assertFalse(self.home.output.exists())

    def test_a_project_from_elsewhere_gets_the_twins_that_it_has(self):
        self.assertIn("a twin already", self.migrate(project(plugin(PREFIX + PROBE, ""))).stdout)
        self.assertEqual(self.home.play(PREFIX + PROBE).status, 0)

    def test_a_dry_run_changes_nothing(self):
        printed = self.migrate(project(plugin(AMP)), "--dry-run").stdout
        self.assertRegex(printed, f"Would wrap {AMP}\nchanged .*\nWould write .*Song-dezip.ardour")
        self.assertEqual(list(self.folder.iterdir()), [self.song])
        self.assertFalse(self.home.output.exists())

    def test_no_snapshot_is_written_if_wrapping_fails(self):
        self.home.output.write_text("A file is in the way")
        self.assertIn("no snapshot", self.migrate(project(plugin(AMP)), status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.song])

    def test_a_name_cannot_drive_the_terminal(self):
        self.assertIn("A?B", self.migrate(project(plugin(AMP, name="A&#13;B")), "-n").stdout)


class Back(MigrateTest):
    def test_there_and_back_gives_the_same_bytes_where_the_twins_are_missing(self):
        text = project(plugin(AMP, preset=QUIET), plugin("1781", kind="ladspa"))
        self.migrate(text)
        shutil.rmtree(self.home.output)
        shutil.rmtree(self.fixture)
        self.assertIn("not installed here", self.migrate(self.written(), "--back").stdout)
        self.assertEqual(self.written("originals"), text)

    def test_nothing_of_the_extra_ports_stays(self):
        text = project(
            plugin(PREFIX + AMP, lane(0) + lane(4, "Off", "") + lane(5), "Amp (smoothed)",
                   ports='\n <Port symbol="dezip_mode" value="0"/><Port symbol="dezip_time"/>',
                   more='\n <Controllable id="192" parameter="4" symbol="dezip_mode"/>'
                        '\n <Controllable id="194" parameter="5" symbol="dezip_time"/>'),
            bindings='\n <MIDIControllable id="194"/>', scene='<ControlValue id="192"/>')
        self.assertIn("automation and bindings are left out", self.migrate(text, "--back").stdout)
        self.assertEqual(self.written("originals"), project(plugin(AMP)))

    def test_a_label_stays_if_it_is_the_users_or_names_a_side_chain(self):
        for name, more in (("My amp", ""), ("Amp (smoothed)", '<Processor type="sidechain"/>')):
            self.migrate(project(plugin(PREFIX + AMP, name=name, more=more)), "--back", "-f")
            self.assertEqual(self.written("originals"), project(plugin(AMP, name=name, more=more)))


class Files(MigrateTest):
    def test_nothing_is_replaced_unasked_and_the_input_never(self):
        self.song.write_text(project(plugin(AMP)), encoding="utf-8")
        (self.folder / "Song-dezip.ardour").write_text("A day's work")
        (self.folder / "link.ardour").symlink_to(self.song)
        (self.folder / "hard.ardour").hardlink_to(self.song)
        self.assert_refused("exists; --force", self.song)
        for name in ("Song.ardour", "link.ardour", "hard.ardour"):
            self.assert_refused("same file", self.song, "--force", "-o", self.folder / name)
        self.assert_refused("no plain file", self.song, "--force", "-o", self.folder)
        self.assert_refused("No such file", self.song, "-o", self.folder / "no/such.ardour")

    def test_a_named_output_is_written_even_with_no_change(self):
        done = self.migrate(project(), "-o", "elsewhere.ardour")
        self.assertEqual((self.home.root / "elsewhere.ardour").read_text("utf-8"), project())
        self.assertIn("only for a snapshot in", done.stderr)

    def test_a_file_as_an_editor_saves_it_gives_the_same(self):
        text = project(plugin(AMP))
        for data in (text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode(),
                     text.replace("UTF-8", "UTF-16").encode("utf-16"),
                     text.replace("UTF-8", "ISO-8859-1").encode("latin-1")):
            self.song.write_bytes(data)
            self.home.dezip("migrate", self.song, "--no-measure", "--force")
            self.assertEqual(self.written(), project(plugin(PREFIX + AMP)))

    def test_a_state_of_many_megabytes_is_kept(self):
        state = f"<chunk>{'QUJD' * 3000000}</chunk>"
        self.migrate(project(plugin(AMP), elsewhere=state))
        self.assertTrue(self.written() == project(plugin(PREFIX + AMP), elsewhere=state))

    def test_other_files_get_an_error_that_names_the_cause(self):
        whole = project(plugin(AMP))
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        for words, text in (
                ("Song.ardour:6: this is damaged", whole[:whole.index("unique-id")]),
                ("Song.ardour:1: this is damaged", ""),
                ("no Ardour project", "<REAPER_PROJECT 0.1\n>"),
                ("no <Session>", '<session name="Qtractor" version="1"/>'),
                ("no Ardour project", f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a b="&e12;"/>')):
            self.song.write_text(text, encoding="utf-8")
            self.assert_refused(words, self.song)
        self.assert_refused("name the .ardour file in it", self.folder)
        self.assert_refused("No such file", self.folder / "Other.ardour")
        self.assert_refused("name a project", status=2)
        self.assert_refused("one project at a time", self.song, self.song, status=2)
