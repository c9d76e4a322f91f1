"""How plugins are named, `unwrap --all`, and the twins that Ardour's recent projects use."""
import shutil

from home import AMP, IDLE, PREFIX, PROBE, FixtureTest, edit, snapshot


class UnwrapTest(FixtureTest):
    def setUp(self):
        super().setUp()
        self.home.environment.pop("XDG_CONFIG_HOME", None)


class Names(UnwrapTest):
    def test_a_name_in_any_case_or_a_bundle_stands_for_the_plugin(self):
        edit(self.fixture / "amp.ttl", '"Amp"', '"Größe: Amp"')
        probe = self.wrap(PROBE)
        for name in ("GRÖSSE: amp", "dz größe: amp (DEZIP)", None):
            with self.subTest(name):
                bundle = self.wrap(AMP)
                self.home.dezip("unwrap", name or f"{bundle}/")
                self.assertEqual(list(self.home.output.iterdir()), [probe])

    def test_an_originals_bundle_stands_for_the_twins_of_its_plugins(self):
        self.assert_fails("is not wrapped", "unwrap", self.fixture)
        self.wrap(AMP)
        self.wrap(PROBE)
        before = snapshot(self.fixture)
        self.home.dezip("unwrap", self.fixture)
        self.assertEqual(list(self.home.output.iterdir()), [])
        self.assertEqual(snapshot(self.fixture), before)

    def test_an_ambiguous_name_lists_the_candidates(self):
        edit(self.fixture / "idle.ttl", '"Idle"', '"AMP"')
        self.wrap(AMP)
        for words in ("2 plugins are called 'amp'", AMP, IDLE):
            self.assert_fails(words, "unwrap", "amp")

    def test_a_part_of_several_names_lists_them_and_picks_none(self):
        self.wrap(PROBE)
        for words in ("no plugin is called 'p'", f" {PROBE}  (Probe)", AMP):
            self.assert_fails(words, "unwrap", "p")


class All(UnwrapTest):
    def test_it_removes_every_twin_and_nothing_else(self):
        shutil.copytree(self.wrap(AMP), self.home.originals / "hidden-copy.lv2")
        self.wrap(PROBE)
        shutil.rmtree(self.fixture)
        foreign = self.home.output / "dezip-mine-00000000.lv2"
        foreign.mkdir()
        (foreign / "manifest.ttl").write_text(
            f"<{PREFIX}{IDLE}> a <http://lv2plug.in/ns/lv2core#Plugin> .")
        (self.home.output / "notes.txt").write_text("mine")

        self.assertEqual(self.home.dezip("unwrap", "--all").stdout.count("Removed"), 3)
        self.assertEqual(set(snapshot(self.home.output)),
                         {foreign.name, f"{foreign.name}/manifest.ttl", "notes.txt"})
        self.assertEqual(list(self.home.originals.iterdir()), [])
        self.assertIn("No plugin is wrapped", self.home.dezip("unwrap", "--all").stdout)

    def test_a_folder_limits_it(self):
        bundle = self.wrap(AMP)
        self.home.dezip("wrap", PROBE, "--no-measure", "-o", self.home.originals)
        self.home.dezip("unwrap", "--all", "-o", self.home.originals)
        self.assertEqual(list(self.home.originals.iterdir()), [self.fixture])
        self.assertTrue(bundle.exists())

    def test_a_twin_that_the_user_added_to_stays_and_the_others_go(self):
        bundle = self.wrap(AMP)
        self.wrap(PROBE)
        (bundle / "notes.txt").write_text("mine")
        self.assertIn("notes.txt", self.home.dezip("unwrap", "--all", status=1).stderr)
        self.assertEqual(list(self.home.output.iterdir()), [bundle])

    def test_it_takes_no_plugin(self):
        self.wrap(AMP)
        self.assert_fails("--all takes no plugin", "unwrap", "--all", AMP, status=2)


class Recent(UnwrapTest):
    def setUp(self):
        super().setUp()
        self.bundle = self.wrap(AMP)
        project = self.home.root / "My Söng"
        project.mkdir()
        (project / "first.ardour").write_text(f'<Session><Processor unique-id="{PROBE}"/>')
        self.snapshot = project / "smooth.ardour"
        self.snapshot.write_text(f'<Session><Processor unique-id="{PREFIX}{AMP}"/></Session>')
        config = self.home.output.parent / ".config/ardour8"
        config.mkdir(parents=True)
        (config / "recent").write_text(f"gone\n/gone\nfirst\n{project}\n")

    def test_a_twin_that_any_snapshot_uses_needs_force(self):
        for words in (str(self.snapshot), "--force"):
            self.assert_fails(words, "unwrap", AMP)
        self.home.dezip("unwrap", AMP, "--force")
        self.assertFalse(self.bundle.exists())

    def test_all_leaves_it_and_removes_the_rest(self):
        self.wrap(PROBE)
        self.home.dezip("unwrap", "--all", status=1)
        self.assertEqual(list(self.home.output.iterdir()), [self.bundle])
