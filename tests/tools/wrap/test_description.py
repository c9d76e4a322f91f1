"""What hosts read about a twin, and about its presets."""
import json
import re
import shutil

from project import BUILD, SOURCE
from home import AMP, IDLE, PREFIX, PROBE, FixtureTest, edit

LV2 = "http://lv2plug.in/ns/lv2core#"
PREFIXES = f"""@prefix lv2: <{LV2}> .
@prefix pset: <http://lv2plug.in/ns/ext/presets#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix state: <http://lv2plug.in/ns/ext/state#> .
"""

ODD_NAMES = ['say "when"', '"""', 'ends in a quote"', "back\\slash\\", "tab\there", "Größe 音量",
             "%s %n", '" . <urn:x> a <urn:y> . # ', "<b> & ] ; ,", "\x1b[31m", "x" * 5000,
             "two\nlines\r\n"]


def without_extra_ports(facts):
    return {fact for fact in facts if not fact.startswith("plugin port=dezip_")}


class Description(FixtureTest):
    def differences(self, uri, **options):
        """Returns the facts that wrapping drops, and those that it adds but for its own ports."""
        self.wrap(uri)
        before = self.home.describe(uri, **options)
        after = without_extra_ports(self.home.describe(PREFIX + uri, **options))
        return before - after, after - before

    def test_all_is_carried_over_but_what_would_be_untrue(self):
        dropped, added = self.differences(PROBE)
        self.assertEqual(added, {"plugin name=DZ Probe (dezip)"})
        self.assertEqual(dropped, {
            "plugin name=Probe",
            "plugin extensionData=urn:dezip:test:unknown-interface"})
        self.assertLessEqual({
            "plugin port=level index=0", "plugin port=pitch maximum=20480.0",
            "plugin port=level group=tone name=Tone", "plugin port=level scalePoint=Half value=0.5",
            "plugin port=pitch unit=http://lv2plug.in/ns/extensions/units#hz",
            "plugin requiredFeature=http://lv2plug.in/ns/ext/urid#map",
            f"plugin optionalFeature={LV2}hardRTCapable",
            "preset=Loud port=level value=0.875"}, self.home.describe(PREFIX + PROBE))

    def test_it_claims_and_requires_nothing_of_its_own(self):
        self.assertEqual(self.differences(IDLE),
                         ({"plugin name=Idle"}, {"plugin name=DZ Idle (dezip)"}))

    def test_the_original_reads_as_before(self):
        before = self.home.describe(PROBE)
        self.wrap(PROBE)
        self.assertEqual(self.home.describe(PROBE), before)

    def test_the_extra_ports_follow_the_originals(self):
        self.wrap(AMP)
        facts = self.home.describe(PREFIX + AMP)
        for symbol, numbers in {"mode": (4, 10, 0, 10), "time": (5, 50.0, 0.1, 60000.0),
                                "range": (6, 1.0, 0.0, 1.0), "slice": (7, 0, 0, 1024),
                                "enabled": (8, 1, 0, 1), "freewheel": (9, 0, 0, 1)}.items():
            for key, number in zip(("index", "default", "minimum", "maximum"), numbers):
                self.assertIn(f"plugin port=dezip_{symbol} {key}={number}", facts)
            self.assertIn(f"plugin port=dezip_{symbol} group=dezip_smoothing name=Smoothing", facts)

    def test_the_turtle_is_valid(self):
        files = sorted(path.relative_to(self.home.root) for path in self.wrap(AMP).glob("*.ttl"))
        self.assertIn("Found 0 errors", self.home.run("lv2_validate", *files).stdout)

    def test_a_translated_name_stays_translated(self):
        self.assertEqual(self.differences(PROBE, env={"LANG": "de_DE.UTF-8"})[1],
                         {"plugin name=DZ Sonde (dezip)"})

    def test_odd_names_stay_text(self):
        turtle = self.fixture / "amp.ttl"
        text = turtle.read_text()
        for name in ODD_NAMES:
            with self.subTest(name[:30]):
                turtle.write_text(text)
                for old in ('"Amp"', '"Gain"', '"Quiet"'):
                    edit(turtle, old, json.dumps(name, ensure_ascii=False))
                self.wrap(AMP)
                printed = self.home.trial("describe", PREFIX + AMP).stdout
                shown = name.replace("\r\n", "\n")  # As Python reads it
                if len(name) < 50:  # A longer one is shortened
                    self.assertIn(f"plugin name=DZ {shown} (dezip)\n", printed)
                self.assertIn(f"plugin port=gain name={shown}\n", printed)
                self.assertIn(f"preset={shown} port=gain value=0.125\n", printed)

                [row] = self.home.listed(AMP)
                self.assertEqual(row[2], "".join("?" if c < " " else c for c in name))

    def test_a_prototype_in_another_bundle_is_folded_in(self):
        base = self.home.originals / "base.lv2"
        base.mkdir()
        (base / "manifest.ttl").write_text(
            PREFIXES + "<urn:base> a lv2:PluginBase ; rdfs:seeAlso <base.ttl> .")
        (base / "base.ttl").write_text(
            PREFIXES + "<urn:base> lv2:optionalFeature lv2:hardRTCapable .")
        edit(self.fixture / "manifest.ttl", "a lv2:Plugin ;",
             "a lv2:Plugin ; lv2:prototype <urn:base> ;")
        self.wrap(AMP)
        self.assert_smooths(AMP)
        shutil.rmtree(base)
        self.assertIn(f"plugin optionalFeature={LV2}hardRTCapable",
                      self.home.describe(PREFIX + AMP))

    def test_a_bundle_holds_none_of_the_originals_binary(self):
        for path in self.wrap(PROBE).iterdir():
            self.assertNotIn(b"chatter", path.read_bytes())
        self.assertIn(b"chatter", (self.fixture / "fixture.so").read_bytes())


class Parameters(FixtureTest):
    """The original has a parameter, a port group and a maintainer, each with a URI."""

    def setUp(self):
        super().setUp()
        self.turtle = self.fixture / "amp.ttl"
        with open(self.turtle, "a") as turtle:
            turtle.write(f"""{PREFIXES}
                <{AMP}> <http://lv2plug.in/ns/ext/patch#writable> <{AMP}#drive> ;
                  <http://lv2plug.in/ns/ext/port-groups#mainInput> <{AMP}#input> ;
                  lv2:project <urn:maker> .
                <{AMP}#drive> a lv2:Parameter ; rdfs:label "Drive" ; lv2:maximum 12 .
                <{AMP}#input> lv2:symbol "input" .
                <urn:maker> <http://usefulinc.com/ns/doap#maintainer> <urn:maker#me> .
                <urn:maker#me> <http://xmlns.com/foaf/0.1/name> "A. Maker" .""")
        self.bundle = self.wrap(AMP)

    def maxima(self):
        """Returns what a host reads of the parameter when it loads the twin alone."""
        return {fact for fact in self.home.describe(PREFIX + AMP) if "Drive maximum" in fact}

    def test_the_twin_says_nothing_of_the_originals_uris(self):
        for path in self.bundle.glob("*.ttl"):
            subjects = re.findall(r"^<(.*?)>", path.read_text(), re.MULTILINE)
            self.assertTrue(subjects)
            self.assertEqual([uri for uri in subjects
                              if not re.match("urn:dezip:(wrap|twin)", uri)], [])
        self.assertIn("A. Maker", self.home.run("lv2info", PREFIX + AMP).stdout)

    def test_hosts_read_the_parameter_as_it_is_now_and_the_twin_is_stale(self):
        self.assertEqual(self.maxima(), {"plugin writable=Drive maximum=12"})
        edit(self.turtle, "lv2:maximum 12", "lv2:maximum 24")
        self.assertEqual(self.maxima(), {"plugin writable=Drive maximum=24"})
        self.assertEqual(self.home.listed(AMP)[0][::3],
                         ["stale", "the original has a new description; wrap it again"])
        self.wrap(AMP)
        self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")

    def test_a_comment_or_another_order_is_no_change(self):
        edit(self.turtle, 'rdfs:label "Drive" ; lv2:maximum 12',
             'lv2:maximum 12 ; # In dB\n rdfs:label "Drive"')
        edit(self.fixture / "idle.ttl", '"Idle"', '"Lazy"')
        self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")

    def test_the_twin_of_an_original_that_has_moved_plays_on_and_is_stale(self):
        self.fixture.rename(self.home.output / "moved.lv2")
        self.assert_smooths(AMP)
        self.assertEqual(self.home.listed(AMP)[0][::3],
                         ["stale", "the original has moved; wrap it again"])

    def test_a_twin_with_its_own_copy_of_the_parameter_is_stale_when_that_differs(self):
        shutil.rmtree(self.bundle)
        shutil.copytree(SOURCE / "tests/plugin/wrap/formats/2" / self.bundle.name, self.bundle)
        shutil.copy(BUILD / "lv2/dezip.lv2/dezip-wrap.so", self.bundle)
        with open(self.bundle / "plugin.ttl", "a") as turtle:
            turtle.write(f"""
                <{PREFIX}{AMP}> <http://lv2plug.in/ns/ext/patch#writable> <{AMP}#drive> .
                <{AMP}#drive> a lv2:Parameter ; rdfs:label "Drive" ; lv2:maximum 12 .""")
        self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")
        edit(self.turtle, "lv2:maximum 12", "lv2:maximum 24")
        self.assertEqual(self.home.listed(AMP)[0][0], "stale")


class Presets(FixtureTest):
    def add_preset(self, body):
        bundle = self.home.originals / "mine.lv2"
        bundle.mkdir()
        (bundle / "manifest.ttl").write_text(
            f"{PREFIXES}<mine.ttl> a pset:Preset ; lv2:appliesTo <{AMP}> , <{PROBE}> ;"
            "rdfs:seeAlso <mine.ttl> .")
        (bundle / "mine.ttl").write_text(f'{PREFIXES}<> rdfs:label "Mine" ; {body} .')
        return bundle

    def presets(self, uri):
        return {fact for fact in self.home.describe(uri) if fact.startswith("preset=")}

    def test_a_users_preset_for_two_plugins_is_carried_to_both(self):
        self.add_preset('lv2:port [ lv2:symbol "gain" ; pset:value 1.5 ]')
        self.home.dezip("wrap", AMP, PROBE)
        for uri in (AMP, PROBE):
            self.assertIn("preset=Mine port=gain value=1.5", self.presets(PREFIX + uri))
            self.assertEqual(self.presets(PREFIX + uri), self.presets(uri))

    def test_a_preset_that_is_all_in_another_bundles_manifest(self):
        mine = self.add_preset("")
        (mine / "manifest.ttl").write_text(
            f'{PREFIXES}<urn:mine> a pset:Preset ; lv2:appliesTo <{AMP}> ; rdfs:label "Mine" ;'
            'lv2:port [ lv2:symbol "gain" ; pset:value 1.5 ] ;'
            "state:state [ <urn:sample> <kick.wav> ] .")
        self.assertIn(f"<{mine.as_uri()}/kick.wav>", (self.wrap(AMP) / "presets.ttl").read_text())
        self.assertIn("preset=Mine port=gain value=1.5", self.presets(PREFIX + AMP))
        self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")

    def test_a_later_preset_makes_the_twin_stale_unless_it_is_empty(self):
        self.wrap(AMP)
        mine = self.add_preset('rdfs:comment "Empty"')
        self.assertEqual(self.home.listed(AMP)[0][0], "wrapped")
        edit(mine / "mine.ttl", "rdfs:comment", 'lv2:port [ lv2:symbol "gain" ; pset:value 1 ] ; a')
        edit(mine / "mine.ttl", '"Empty"', "pset:Preset")
        self.assertEqual(self.home.listed(AMP)[0][::3],
                         ["stale", "the original has new presets; wrap it again"])

    def test_a_file_in_a_preset_stays_where_it_is(self):
        mine = self.add_preset("state:state [ <urn:sample> <kick.wav> ]")
        self.assertIn(f"<{mine.as_uri()}/kick.wav>", (self.wrap(AMP) / "presets.ttl").read_text())

    def test_a_broken_preset_is_left_out_with_a_warning(self):
        self.add_preset("lv2:port [")
        self.assertIn("leaving out the preset", self.home.dezip("wrap", AMP).stderr)
        self.assertEqual({fact.split()[0] for fact in self.presets(PREFIX + AMP)}, {"preset=Quiet"})
