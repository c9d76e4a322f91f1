"""dezip wrap: where it writes, what it refuses, and which controls it smooths."""
from home import AMP, IDLE, PREFIX, PROBE, FixtureTest, edit

BUF_SIZE = "http://lv2plug.in/ns/ext/buf-size#"
ATOM = "http://lv2plug.in/ns/ext/atom#"
NAME = 'doap:name "Amp" ;'
INPUT = "a lv2:InputPort , lv2:AudioPort"


def requiring(feature):
    return NAME, f"{NAME} lv2:requiredFeature <{feature}> ;"


REFUSALS = {
    "it needs port buffers that grow while it runs":
        requiring("http://lv2plug.in/ns/ext/resize-port#resize"),
    "its port 'in' is of a type that cannot be sliced":
        (INPUT, "a lv2:InputPort , <http://lv2plug.in/ns/ext/event#EventPort>"),
    "its port 'in' holds atoms that are not a sequence":
        (INPUT, f"a lv2:InputPort , <{ATOM}AtomPort> ; <{ATOM}bufferType> <{ATOM}Double>"),
    "its port 'dezip_time' has a symbol that the twin needs": ('"trim"', '"dezip_time"'),
    "its description lacks a name or valid ports": (NAME, ""),
}


class Places(FixtureTest):
    def test_the_default_is_the_users_folder(self):
        done = self.home.dezip("wrap", AMP, PROBE, "--timeout", "300")
        self.assertNotIn(AMP, done.stderr)
        self.assertRegex(done.stdout, f"Wrapped {AMP} in .*, smoothing 2 controls\n(  .*\n)+"
                                      f"Wrapped {PROBE} in ")
        self.assertEqual(len(list(self.home.output.iterdir())), 2)
        self.assert_smooths(AMP)

    def test_a_relative_folder_with_an_odd_name_is_made(self):
        folder = "my \"plugins\" #1/é <100%>"
        self.home.dezip("wrap", AMP, "-o", folder + "/")
        self.assertFalse(self.home.output.exists())
        self.assert_smooths(AMP, env={"LV2_PATH": f"{folder}:{self.home.originals}"})

    def test_the_original_may_be_in_a_folder_with_an_odd_name(self):
        folder = self.home.originals.rename(self.home.root / "a \"b\" #1 <é> 100%")
        self.wrap(AMP, env={"LV2_PATH": str(folder)})
        self.assertEqual(self.home.play(PREFIX + AMP).status, 0)

    def test_it_warns_if_hosts_will_not_look_there(self):
        done = self.home.dezip("wrap", AMP, env={"LV2_PATH": str(self.home.originals)})
        self.assertIn(f"until {self.home.output} is in LV2_PATH", done.stderr)

    def test_it_warns_of_another_copy(self):
        bundle = self.wrap(AMP)
        done = self.home.dezip("wrap", AMP, "-o", "other")
        self.assertIn(f"also wrapped in {bundle}", done.stderr)

    def test_a_wrapped_plugin_is_not_wrapped_twice(self):
        bundle = self.wrap(AMP)
        self.home.dezip("wrap", PREFIX + AMP)
        self.assertEqual(list(self.home.output.iterdir()), [bundle])

    def test_uris_that_end_alike_get_a_bundle_each(self):
        for name in ("manifest.ttl", "idle.ttl"):
            edit(self.fixture / name, IDLE, "http://example.org/../amp")
        self.home.dezip("wrap", AMP, "http://example.org/../amp")
        self.assertEqual(len(list(self.home.output.glob("dezip-amp-*.lv2"))), 2)

    def test_without_a_home_it_asks_for_a_folder(self):
        self.assert_fails("give one with -o", "wrap", AMP, env={"HOME": ""})


class Refusals(FixtureTest):
    def test_wrap_and_list_give_each_reason(self):
        turtle = self.fixture / "amp.ttl"
        text = turtle.read_text()
        for reason, change in REFUSALS.items():
            with self.subTest(reason):
                turtle.write_text(text)
                edit(turtle, *change)
                self.assert_fails(f"cannot wrap {AMP}: {reason}\n", "wrap", AMP)
                [[state, _, _, remark]] = self.home.listed(AMP)
                self.assertEqual((state, remark), ("refused", reason))

    def test_a_dynamic_manifest(self):
        with open(self.fixture / "manifest.ttl", "a") as manifest:
            manifest.write("<urn:dezip:test:manifest> lv2:binary <fixture.so> ;"
                           "a <http://lv2plug.in/ns/ext/dynmanifest#DynManifest> .")
        if "urn:dezip:test:dynamic" not in self.home.run("lv2ls").stdout:
            self.skipTest("this lilv was built without dynamic manifests")
        self.assert_fails("a dynamic manifest", "wrap", "urn:dezip:test:dynamic")
        self.assertEqual([row[0] for row in self.home.listed()],
                         ["ready", "refused", "ready", "ready"])

    def test_block_lengths_are_no_reason(self):
        turtle = self.fixture / "amp.ttl"
        text = turtle.read_text()
        needs = [requiring(f"{BUF_SIZE}{kind}BlockLength")
                 for kind in ("fixed", "powerOf2", "coarse")]
        for change in needs + [(NAME, f"{NAME} <{BUF_SIZE}minBlockLength> 64 ;")]:
            turtle.write_text(text)
            edit(turtle, *change)
            self.assertIn("BlockLength", (self.wrap(AMP) / "plugin.ttl").read_text())
            self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")

    def test_a_missing_binary(self):
        (self.fixture / "fixture.so").unlink()
        self.assert_fails("fixture.so is missing", "wrap", AMP)

    def test_a_broken_description(self):
        edit(self.fixture / "amp.ttl", "lv2:index 1", "lv2:index ] 1")
        self.assert_fails(f"cannot wrap {AMP}", "wrap", AMP)

    def test_a_failure_does_not_stop_the_others(self):
        done = self.home.dezip("wrap", "urn:dezip:test:prob", AMP, status=1)
        self.assertIn(f"the nearest is {PROBE}", done.stderr)
        self.assert_smooths(AMP)

    def test_bad_command_lines(self):
        for words, arguments in {"name a plugin": [],
                                 "exclude each other": [AMP, "--only=gain", "--except=trim"],
                                 "need a symbol": [AMP, "--only", ","],
                                 "--output needs": [AMP, "-o", ""],
                                 "--onyl": [AMP, "--onyl=gain"]}.items():
            with self.subTest(words):
                self.assert_fails(words, "wrap", *arguments, status=2)


class Choice(FixtureTest):
    def smoothed(self, *arguments):
        self.wrap(PROBE, *arguments)
        return {row[1] for row in self.home.listed("-c", PROBE) if row[3] == "smoothed"}

    def test_only_and_except(self):
        self.assertEqual(self.smoothed(), {"level", "pitch", "cutoff"})
        self.assertEqual(self.smoothed("--only", "level,cutoff"), {"level", "cutoff"})
        self.assertEqual(self.smoothed("--only=pitch", "--only=level"), {"level", "pitch"})
        self.assertEqual(self.smoothed("--except", "level,chatty"), {"pitch", "cutoff"})

    def test_wrapping_again_keeps_the_choice_until_all(self):
        self.smoothed("--only", "pitch")
        self.assertEqual(self.smoothed(), {"pitch"})
        self.assertEqual(self.smoothed("--all"), {"level", "pitch", "cutoff"})

    def test_the_choice_is_heard(self):
        for arguments in (["--only", "gain"], ["--except", "trim"]):
            self.wrap(AMP, *arguments)
            gain, trim = ([self.home.zipper(uri, symbol, 0.1, 1) for uri in (AMP, PREFIX + AMP)]
                          for symbol in ("gain", "trim"))
            self.assertLess(gain[1][0], gain[0][0] - 30)
            self.assertEqual(trim[1], trim[0])

    def test_a_symbol_that_does_not_fit_changes_nothing(self):
        self.wrap(PROBE)
        self.assert_fails("'levle' is not a control", "wrap", PROBE, "--except", "levle")
        self.assert_fails("Level", "wrap", PROBE, "--only", "levle")
        self.assert_fails("it is a trigger", "wrap", PROBE, "--only", "level,fire")
        self.assert_fails("'latency' is", "wrap", PROBE, "--only", "latency")

    def test_it_warns_if_nothing_is_smoothed(self):
        done = self.home.dezip("wrap", AMP, "--except", "gain,trim")
        self.assertIn("no control to smooth", done.stderr)


class Listing(FixtureTest):
    def test_each_plugin_has_one_line(self):
        self.wrap(PROBE, "--only", "level")
        self.assertEqual(self.home.listed(), [["ready", AMP, "Amp", "2 controls to smooth"],
                                              ["ready", IDLE, "Idle", "16 controls to smooth"],
                                              ["wrapped", PROBE, "Probe", "1 control smoothed"]])

    def test_words_choose_plugins(self):
        self.assertEqual([row[1] for row in self.home.listed("TEST", "idl")], [IDLE])
        self.assert_fails("no installed plugin matches", "list", "idle", "amp")
        self.assert_fails("no plugin is installed", "list", env={"LV2_PATH": str(self.home.output)})

    def test_it_says_why_a_control_is_left_alone(self):
        self.wrap(PROBE, "--except", "pitch")
        remarks = {row[1]: row[3].removeprefix("left alone: ")
                   for row in self.home.listed("--controls", PROBE) if not row[0]}
        self.assertEqual(remarks, {
            "level": "smoothed", "pitch": "excluded", "cutoff": "smoothed", "chatty": "a toggle",
            "watch": "an integer", "shape": "an enumeration", "fire": "a trigger",
            "tempo": "set by the host", "size": "expensive to change",
            "delay": "marked as causing artifacts"})

    def test_controls_show_their_range_unit_and_default(self):
        rows = {row[1]: row[4:] for row in self.home.listed("-c", PROBE) if not row[0]}
        self.assertEqual(rows["pitch"], ["20 to 20480", "Hz", "default 640", ""])
        self.assertEqual(rows["shape"], ["0 to 1", "", "default 0", "0 = Round; 1 = Square"])
        self.assertEqual(rows["cutoff"],
                         ["0 to 24000", "Hz", "default 12000", "at a sample rate of 48000"])
        self.assertEqual(self.home.listed("-c", IDLE)[1][4:], ["", "", "default 0", ""])

    def test_presets_follow_the_controls(self):
        self.assertEqual(self.home.listed("-c", AMP)[-1], ["preset", AMP + "#quiet", "Quiet", ""])
        self.assertEqual(len(self.home.listed(AMP)), 1)

    def test_it_shows_what_was_measured(self):
        edit(self.wrap(PROBE) / "manifest.ttl", "dezip:format 3", """dezip:format 3 ;
             dezip:measured true ; dezip:shortestRun 4 ; dezip:worse "pitch" ;
             dezip:slice [ dezip:frames 1 ; dezip:control "level" ] ,
                 [ dezip:frames 0 ; dezip:control "cutoff" ]""")
        rows = {row[1]: row for row in self.home.listed("-c", PROBE)}
        self.assertEqual(rows["pitch"][3], "left alone: smoothing makes it worse")
        self.assertEqual(rows["level"][7], "0.5 = Half; slices of 4")
        self.assertIn("one value for each block", rows["cutoff"][7])
