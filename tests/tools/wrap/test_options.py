"""dezip wrap: how plugins are named, the states that it measures, and --refresh."""
import shutil

from project import BUILD, SOURCE
from home import AMP, IDLE, PREFIX, PROBE, FixtureTest, edit, snapshot

FORMATS = SOURCE / "tests/plugin/wrap/formats"
NEW_PORT_NAME = ('"Gain"', '"Volume"')


class Names(FixtureTest):
    def wrapped(self):
        return [row[1] for row in self.home.listed() if row[0] == "wrapped"]

    def test_a_name_in_any_case_or_a_twins_name(self):
        for name in ("aMP", "dz amp (dezip)"):
            self.home.dezip("wrap", name, "--no-measure")
            self.assertEqual(self.wrapped(), [AMP])

    def test_an_ambiguous_name_lists_the_candidates(self):
        edit(self.fixture / "idle.ttl", '"Idle"', '"AMP"')
        for uri in (AMP, IDLE):
            self.assert_fails(uri, "wrap", "amp")

    def test_a_bundle_that_is_not_installed_stands_for_its_plugins(self):
        self.fixture.rename(self.home.root / "built.lv2")
        self.home.dezip("wrap", "built.lv2", "--no-measure")
        self.assertEqual(self.wrapped(), [AMP, IDLE, PROBE])
        self.assertEqual(self.home.play(PREFIX + AMP, "move").status, 0)

    def test_an_installed_bundles_path_brings_the_presets_of_other_bundles(self):
        mine = self.home.originals / "mine.lv2"
        mine.mkdir()
        (mine / "manifest.ttl").write_text(f"""
            @prefix lv2: <http://lv2plug.in/ns/lv2core#> .
            @prefix pset: <http://lv2plug.in/ns/ext/presets#> .
            <urn:mine> a pset:Preset ; lv2:appliesTo <{AMP}> ;
                lv2:port [ lv2:symbol "gain" ; pset:value 1.5 ] .""")
        self.home.dezip("wrap", self.fixture, "--no-measure")
        self.assertTrue(any("urn:mine port=gain value=1.5" in fact
                            for fact in self.home.describe(PREFIX + AMP)))


class States(FixtureTest):
    def test_a_setting_or_a_preset_that_does_not_fit_changes_nothing(self):
        self.wrap(AMP)
        self.assert_fails("'gian' is not a control", "wrap", AMP, "--set", "gian=1")
        self.assert_fails("Quiet", "wrap", AMP, "--preset", "Silent")
        self.assert_fails("exclude --no-measure", "wrap", AMP, "--no-measure", "-s", "gain=1",
                          status=2)

    def test_a_preset_is_measured_beside_the_default(self):
        self.assertIn("smoothing 2 controls",
                      self.home.dezip("wrap", AMP, "--preset", "quiet").stdout)
        self.assert_smooths(AMP)


class Refresh(FixtureTest):
    def state(self):
        return self.home.listed(AMP)[0][::3]

    def test_twins_that_are_up_to_date_stay_as_they_are(self):
        self.wrap(AMP)
        before = snapshot(self.home.output)
        self.assertIn("No twin needs", self.home.dezip("wrap", "--refresh").stdout)
        self.assertEqual(snapshot(self.home.output), before)

    def test_a_stale_twin_keeps_its_folder_its_choice_and_that_it_was_not_measured(self):
        other = self.wrap(PROBE)
        before = snapshot(other)
        self.home.dezip("wrap", AMP, "--no-measure", "--except=trim", "-o", self.home.originals)
        edit(self.fixture / "amp.ttl", *NEW_PORT_NAME)
        self.assertEqual(self.state()[0], "stale")

        self.home.dezip("wrap", "--refresh")
        self.assertEqual(self.state(), ["wrapped", "1 control smoothed"])
        self.assertIn("plugin port=gain name=Volume", self.home.describe(PREFIX + AMP))
        [bundle] = self.home.originals.glob("dezip-*")
        self.assertNotIn("dezip:measured", (bundle / "manifest.ttl").read_text())
        self.assertEqual((list(self.home.output.iterdir()), snapshot(other)), ([other], before))

    def test_each_older_format_is_measured_and_keeps_its_choice(self):
        for number in ("1", "2"):
            with self.subTest(number):
                shutil.rmtree(self.home.output, ignore_errors=True)
                shutil.copytree(FORMATS / number, self.home.output)
                [bundle] = self.home.output.iterdir()
                shutil.copy(BUILD / "lv2/dezip.lv2/dezip-wrap.so", bundle)
                self.assertIn("gain: ", self.home.dezip("wrap", "--refresh").stdout)
                self.assertIn("dezip:format 3", (bundle / "manifest.ttl").read_text())
                self.assertEqual([row[3] for row in self.home.listed("-c", AMP)[1:3]],
                                 ["smoothed", "left alone: excluded"])

    def test_a_renamed_bundle_is_replaced_and_not_doubled(self):
        bundle = self.wrap(AMP, "--except=trim")
        bundle.rename(bundle.with_name("my-amp.lv2"))
        edit(self.fixture / "amp.ttl", *NEW_PORT_NAME)
        self.home.dezip("wrap", "--refresh")
        self.assertEqual(list(self.home.output.iterdir()), [bundle])
        self.assertEqual(self.state(), ["wrapped", "1 control smoothed"])

    def test_an_original_that_is_not_installed_is_taken_from_where_it_was(self):
        self.wrap(AMP)
        edit(self.fixture / "amp.ttl", *NEW_PORT_NAME)
        self.home.environment["LV2_PATH"] = str(self.home.output)
        self.assertEqual(self.state()[0], "stale")
        self.home.dezip("wrap", "--refresh")
        self.assertEqual(self.state()[0], "wrapped")

    def test_a_twin_whose_original_is_gone_stays_with_a_warning(self):
        self.wrap(AMP)
        shutil.rmtree(self.fixture)
        self.assert_fails("its original is gone", "wrap", "--refresh", status=0)

    def test_it_takes_no_plugin_and_no_choice(self):
        for argument in (AMP, "--only=gain", "--preset=Quiet"):
            self.assert_fails("--refresh keeps", "wrap", "--refresh", argument, status=2)
