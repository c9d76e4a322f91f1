"""dezip apply with presets that are given by their path."""
from applying import plugin
import wav
from command import CommandTest

PREFIXES = """@prefix lv2: <http://lv2plug.in/ns/lv2core#> .
@prefix pset: <http://lv2plug.in/ns/ext/presets#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix state: <http://lv2plug.in/ns/ext/state#> .
"""
PROBE = plugin("probe")


def preset(subject="", effect="probe", symbol="level", more=""):
    return (f"<{subject}> a pset:Preset ; lv2:appliesTo <urn:fixture:{effect}> ; {more}\n"
            f'  lv2:port [ lv2:symbol "{symbol}" ; pset:value 0.25 ] .\n')


class Presets(CommandTest):
    def test_a_file_whatever_its_subject(self):
        for subject in ("", "my%20own.ttl", "#one", "urn:mine"):
            name = self.write("my own.ttl", PREFIXES + preset(subject) + preset("#two", "delay"))
            self.assertEqual(self.apply([[1]], PROBE, "--preset", name), [[0.25]])

    def test_a_bundle_as_hosts_save_it(self):
        (self.folder / "mine.lv2").mkdir()
        self.write("mine.lv2/state.ttl", PREFIXES + preset())
        self.write("mine.lv2/manifest.ttl", PREFIXES + "<state.ttl> a pset:Preset ; "
                   "lv2:appliesTo <urn:fixture:probe> ; rdfs:seeAlso <state.ttl> .")
        for name in ("mine.lv2", "mine.lv2/", "mine.lv2/manifest.ttl", "mine.lv2/state.ttl"):
            self.assertEqual(self.apply([[1]], PROBE, "--preset", name), [[0.25]])

    def test_what_a_preset_names_in_vain_gets_a_warning(self):
        name = self.write("p.ttl", PREFIXES + preset(symbol="gone"))
        self.apply([[1]], PROBE, "--preset", name, warning="the preset sets 'gone'")
        state = "state:state [ <urn:fixture:factor> <lost.wav> ] ;"
        self.write(name, PREFIXES + preset(effect="needy", symbol="in", more=state))
        self.apply([[1]], "-p", "urn:fixture:needy", "--preset", name, warning="lost.wav: No such")

    def test_files_that_will_not_do(self):
        apply = ["apply", self.write("in.wav", wav.encode([[1]])), "out.wav", PROBE, "--preset"]
        for text, message in ((preset(effect="delay"), "holds no preset for urn:fixture:probe"),
                              (preset("#a") + preset("#b"), "holds 2 presets"),
                              (preset()[:-20], "not valid Turtle")):
            self.refuses(apply + [self.write("p.ttl", PREFIXES + text)], message)
        self.refuses(apply + ["none.ttl"], "no such file")
        self.refuses(apply + ["."], "is not an LV2 bundle")
