"""Which plugins dezip migrate changes, what it keeps of them, and what it says."""
import resource
import shutil
from xml.etree import ElementTree

from home import AMP, IDLE, PREFIX, PROBE, edit
from project import SOURCE
from songs import FLAT, QUIET, MigrateTest, lane, plugin, project, route

TWIN = PREFIX + AMP


class ToTwins(MigrateTest):
    def test_only_the_uri_of_an_automated_plugin_changes(self):
        still = plugin(IDLE, lane(0, "Off", ""), "Idle")
        printed = self.migrate(project(plugin(AMP), still, plugin(AMP))).stdout
        self.assertEqual(self.written(), project(plugin(TWIN), still, plugin(TWIN)))
        self.assertEqual(printed.count("changed  Bass & Böse: Amp"), 2)
        self.assertIn("Idle - it is not automated", printed)
        self.assertEqual(len(list(self.home.output.iterdir())), 1)
        self.assert_smooths(AMP)

    def test_each_mode_that_plays_counts_as_automated(self):
        for state in ("Play", "Touch", "Latch", "Write"):
            self.migrate(project(plugin(AMP, lane(1, state))), "--force")
            self.assertEqual(self.written(), project(plugin(TWIN, lane(1, state))))

    def test_all_takes_the_rest_and_those_outside_tracks(self):
        def text(prefix):
            return project(plugin(prefix + IDLE, ""), elsewhere=(
                f'<IOPlugins><IOPlug type="lv2" unique-id="{prefix}{AMP}"/></IOPlugins>'))
        self.migrate(text(""), "--all")
        self.assertEqual(self.written(), text(PREFIX))

    def test_each_skip_has_its_reason(self):
        edit(self.fixture / "idle.ttl", "lv2:ControlPort", "<urn:x:OddPort>")
        for reason, each in (("gain: no gain; its lane is set to Manual",
                              plugin(AMP, lane(0, "Off"))),
                             ("gain: no gain; its lane is flat", plugin(AMP, lane(0, events=FLAT))),
                             ("its lane is flat", plugin(AMP, lane(0, events="b0 0.5"))),
                             ("it is bypassed", plugin(AMP, attributes='active="0" ')),
                             ("not automated", plugin(AMP, lane(0, "Play", "\n"))),
                             ("no LV2 plugin", plugin("1781", kind="ladspa")),
                             ("urn:gone is not installed", plugin("urn:gone")),
                             ("dezip's own", plugin("urn:dezip:gain")),
                             ("port", plugin(IDLE))):
            printed = self.migrate(project(each)).stdout
            self.assertRegex(printed, f"(?s)^skipped .* - .*{reason}.*no snapshot was written")
            self.assertEqual(list(self.folder.iterdir()), [self.song])

    def test_all_is_not_advised_where_it_would_not_help(self):
        for reason, each in (("it is no LV2 plugin", plugin("1781", "", kind="ladspa")),
                             ("urn:gone is not installed", plugin("urn:gone", ""))):
            self.assertEqual(self.report(project(each))["plugins"][0]["reason"], reason)

    def test_a_plugin_on_an_inactive_track_or_bypassed_by_its_own_port_stays(self):
        off = route("Off", plugin(AMP), attributes='active="0" ')
        self.assertEqual(self.changed(project(routes=off)), [])

        edit(self.fixture / "amp.ttl", 'lv2:name "Trim"',
             'lv2:name "Trim" ; lv2:designation lv2:enabled')
        at_0 = '<Port symbol="trim" value="0"/>'
        self.assertEqual(self.changed(project(routes=(
            route("Bypassed", plugin(AMP, ports=at_0))
            + route("On", plugin(AMP, ports='<Port symbol="trim" value="1"/>'))
            + route("Comes on", plugin(AMP, lane(0) + lane(1, events="b0 0\nb9 1"), ports=at_0))))),
            ["On: Amp", "Comes on: Amp"])

    def test_a_regions_effect_is_automated_if_its_lane_plays(self):
        def text(uri, state):
            return project(elsewhere=f"""<Playlists><Playlist orig-track-id="7"><Region name="Take">
                <RegionFXPlugin type="lv2" unique-id="{uri}" name="Amp">
                {lane(0, state)}{lane(1, "Off", FLAT)}</RegionFXPlugin></Region></Playlist>
                </Playlists>""")
        self.assertRegex(self.migrate(text(AMP, "Play"), "--track", "Bass & Böse").stdout,
                         "changed  Bass & Böse, Take: Amp - to its twin\n +gain: smoothed.*\nWrote")
        self.assertEqual(self.written(), text(TWIN, "Play"))
        self.assertEqual(self.changed(text(AMP, "Off")), [])

    def test_a_parameters_lane_is_seen_and_carried_both_ways(self):
        text = project(plugin(AMP, lane(0) + lane("urn:x#depth", events="b0 3\nb9 -2\nb12 1")))
        [report] = self.report(text)["plugins"]
        self.assertEqual([(each["control"], each["lowest"], each["highest"])
                          for each in report["controls"]],
                         [("gain", 0.5, 1), ("urn:x#depth", -2, 3)])
        self.migrate(self.written(), "--back")
        self.assertEqual(self.written("originals"), text)

    def test_a_frozen_plugin_counts_once_and_its_copy_changes_with_it(self):
        def text(uri):
            copy = plugin(uri, attributes='id="9" active="1" ')
            return project(plugin(uri, attributes='id="9" active="0" '),
                           f'<freeze-info><processor id="9">{copy}</processor></freeze-info>')
        printed = self.migrate(text(AMP)).stdout
        self.assertEqual(printed.count("Amp - "), 1)
        self.assertRegex(printed, "(?s)unfreeze.*with 1 plugin changed")
        self.assertEqual(self.written(), text(TWIN))
        self.assertIn("with 1 plugin changed", self.migrate(text(TWIN), "--back").stdout)
        self.assertEqual(self.written("originals"), text(AMP))

    def test_ardours_own_plugins_are_found_where_it_keeps_them(self):
        (self.home.root / "app/bin").mkdir(parents=True)
        for place in ("app/lib/ardour8/LV2", "app/lib/LV2", "home/Ardour-8.12.0/lib/LV2"):
            (self.home.root / place).mkdir(parents=True)
            self.fixture = self.fixture.rename(self.home.root / place / "fixture.lv2")
            self.assertEqual(self.changed(project(plugin(AMP)),
                                          env={"PATH": str(self.home.root / "app/bin")}),
                             ["Bass & Böse: Amp"])
            self.assertEqual(self.home.play(TWIN).status, 0)

    def test_a_control_that_the_twin_leaves_alone_is_no_reason_and_the_cure_is_named(self):
        self.migrate(project(plugin(AMP)))
        self.wrap(AMP, "--only", "trim")
        for uri in (AMP, TWIN):
            [report] = self.report(project(plugin(uri)))["plugins"]
            [control] = report["controls"]
            self.assertEqual((report["changed"], control["gains"]), (False, False))
        self.home.dezip(*control["reason"].partition("dezip ")[2].split(), "--no-measure")
        self.assertEqual(len(self.changed(project(plugin(AMP)))), 1)

    def test_json_has_it_all(self):
        self.assertEqual(self.report(project(plugin(AMP, lane(0) + lane(1, events=FLAT)))), {
            "input": str(self.song), "output": str(self.folder / "Song-dezip.ardour"),
            "dry_run": False, "wrapped": [AMP], "parted": [], "plugins": [{
                "track": "Bass & Böse", "region": None, "name": "Amp", "uri": AMP, "changed": True,
                "reason": "to its twin", "controls": [
                    {"control": "gain", "lowest": 0.5, "highest": 1, "gains": True,
                     "before_db": None, "after_db": None, "reason": None},
                    {"control": "trim", "lowest": 0.5, "highest": 0.5, "gains": False,
                     "before_db": None, "after_db": None, "reason": "its lane is flat"}]}]})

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

    def test_the_installed_plugins_are_scanned_once_however_many_instances_there_are(self):
        self.wrap(AMP)
        (self.home.originals / "broken.lv2").mkdir()  # Each scan complains of it
        one, many = (self.migrate(project(plugin(AMP) * count), "--force").stderr
                     for count in (1, 200))
        self.assertIn("broken.lv2", one)
        self.assertEqual(many, one)
        self.assertEqual(one, self.home.dezip("list").stderr)

    def test_a_dry_run_changes_nothing(self):
        printed = self.migrate(project(plugin(AMP)), "--dry-run").stdout
        self.assertRegex(printed, f"Would wrap {AMP}\nchanged .*\n.*\nWould write .*Song-dezip")
        self.assertEqual(list(self.folder.iterdir()), [self.song])
        self.assertFalse(self.home.output.exists())

    def test_no_snapshot_is_written_if_wrapping_fails(self):
        self.home.output.write_text("A file is in the way")
        self.assertIn("no snapshot", self.migrate(project(plugin(AMP)), status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.song])

    def test_a_name_cannot_drive_the_terminal(self):
        self.assertIn("A?B", self.migrate(project(plugin(AMP, name="A&#13;B")), "-n").stdout)


class Choosing(MigrateTest):
    def text(self, uri):
        return project(plugin(uri), plugin(uri, name="Boost"), routes=route("Keys", plugin(uri)))

    def test_tracks_and_plugins_are_chosen_or_left_out_both_ways(self):
        amp, boost, keys = "Bass & Böse: Amp", "Bass & Böse: Boost", "Keys: Amp"
        for options, expected in (
                (["--track", "BASS & BÖSE"], [amp, boost]),
                (["--track", "keys", "--track", "Bass & Böse"], [amp, boost, keys]),
                (["--except-track", "Keys"], [amp, boost]),
                (["--plugin", "boost"], [boost]),
                (["--plugin", AMP, "--except-plugin", "Boost"], [amp, keys]),
                (["--plugin", "Amp", "--track", "Keys"], [keys])):
            self.assertEqual(self.changed(self.text(AMP), *options), expected)
            self.assertEqual(self.written().count(TWIN), len(expected))
            self.assertEqual(self.changed(self.text(TWIN), "--back", *options), expected)
            self.assertEqual(self.written("originals").count(TWIN), 3 - len(expected))

    def test_a_slip_in_a_name_changes_nothing(self):
        self.song.write_text(self.text(AMP), encoding="utf-8")
        self.assert_refused("'Kyes'; the nearest is 'Keys'", self.song, "--except-track", "Kyes")
        self.assert_refused("the nearest is 'Boost'", self.song, "--plugin", "Bost")
        self.assert_refused("must be UTF-8", self.song, "--track", b"\xff", status=2)


class Modes(MigrateTest):
    def text(self, mode):
        return project(plugin(TWIN, ports=f'<Port symbol="dezip_mode" value="{mode}"/>',
                              more=f'<Controllable id="192" value="{mode}" symbol="dezip_mode"/>'),
                       scene=f'<ControlValue id="192" value="{mode}"/>')

    def test_a_stored_mode_stays_unless_another_is_named(self):
        self.assertEqual(self.changed(self.text(0)), [])
        self.assertIn("to mode trace", self.migrate(self.text(0), "--mode", "Trace").stdout)
        self.assertEqual(self.written("trace"), self.text(10))
        self.assertEqual(self.changed(self.text(10), "--mode", "10"), [])

    def test_a_new_twin_gets_the_mode_too(self):
        self.migrate(project(plugin(AMP)), "--mode", "linear")
        port = ElementTree.fromstring(self.written("linear")).find(".//Port[@symbol='dezip_mode']")
        self.assertEqual(port.get("value"), "2")

    def test_a_lane_that_overrides_the_mode_is_named(self):
        self.assertIn("but a lane sets its mode",
                      self.migrate(project(plugin(TWIN, lane(4))), "--mode", "trace").stdout)

    def test_a_wrong_mode_is_refused(self):
        self.song.write_text(self.text(0), encoding="utf-8")
        self.assert_refused("not one of: smoothstep", self.song, "--mode", "fast", status=2)
        self.assert_refused("exclude each other", self.song, "--mode", "0", "--back", status=2)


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
            plugin(TWIN, lane(0) + lane(4, "Off", "") + lane(5), "Amp (smoothed)",
                   ports='\n <Port symbol="dezip_mode" value="0"/><Port symbol="dezip_time"/>',
                   more='\n <Controllable id="192" parameter="4" symbol="dezip_mode"/>'
                        '\n <Controllable id="194" parameter="5" symbol="dezip_time"/>'),
            bindings='\n <MIDIControllable id="194"/>', scene='<ControlValue id="192"/>')
        self.assertIn("automation and bindings are left out", self.migrate(text, "--back").stdout)
        self.assertEqual(self.written("originals"), project(plugin(AMP)))

    def test_thousands_of_twins_in_a_mixer_scene(self):
        controls = ["".join(f'<Controllable id="{1000 + 6 * i + n}" symbol="dezip_{n}"/>'
                            for n in range(6)) for i in range(4000)]
        text = project(*(plugin(TWIN, more=more) for more in controls),
                       scene="".join(f'<ControlValue id="{1000 + i}"/>' for i in range(24000)))
        # Searching the scene for each control would take many minutes; the limit ends such a hang.
        self.migrate(text, "--back",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (60, 60)))
        self.assertTrue(self.written("originals") == project(plugin(AMP) * 4000))

    def test_a_label_stays_if_it_is_the_users_or_names_a_side_chain(self):
        for name, more in (("My amp", ""), ("Amp (smoothed)", '<Processor type="sidechain"/>')):
            self.migrate(project(plugin(TWIN, name=name, more=more)), "--back", "-f")
            self.assertEqual(self.written("originals"), project(plugin(AMP, name=name, more=more)))
