"""Bundles of the plugins in fixture/."""
import json
import unittest

from home import Home
from project import BUILD, scratch

HEADER = """
@prefix atom: <http://lv2plug.in/ns/ext/atom#> .
@prefix doap: <http://usefulinc.com/ns/doap#> .
@prefix lv2: <http://lv2plug.in/ns/lv2core#> .
@prefix pset: <http://lv2plug.in/ns/ext/presets#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

<urn:dezip:test:bands#on> a pset:Preset ; lv2:appliesTo <urn:dezip:test:bands> ;
    rdfs:label "On" ; lv2:port [ lv2:symbol "on" ; pset:value 1.0 ] .
"""
CONTROL = "a lv2:InputPort, lv2:ControlPort ; lv2:minimum 0.0 ; lv2:maximum 1.0 ; lv2:default "
MIDI = ("a lv2:InputPort, atom:AtomPort ; atom:bufferType atom:Sequence ;"
        "atom:supports <http://lv2plug.in/ns/ext/midi#MidiEvent>")
PATIENT = ("--timeout", "300")  # A busy machine must not make a plugin look hung


def uri(quirk):
    return f"urn:dezip:test:{quirk}"


def describe(quirk, name, more):
    ports = {"gain": CONTROL + "0.5", "on": CONTROL + "0.0 ; lv2:portProperty lv2:toggled",
             "in": MIDI if "synth" in quirk else "a lv2:InputPort, lv2:AudioPort",
             "out": "a lv2:OutputPort, lv2:AudioPort",
             "latency": "a lv2:OutputPort, lv2:ControlPort ; lv2:designation lv2:latency"}
    if quirk == "angle":
        ports["gain"] = ("a lv2:InputPort, lv2:ControlPort ; lv2:minimum -180.0 ;"
                         "lv2:maximum 180.0 ; lv2:default 0.0")
    if "band" in quirk:
        ports |= {f"band_{i}": CONTROL + "0.0" for i in range(3)}
    listed = ", ".join(f'[ {facts} ; lv2:index {i} ; lv2:symbol "{symbol}" ; lv2:name "{symbol}" ]'
                       for i, (symbol, facts) in enumerate(ports.items()))
    return (f"<{uri(quirk)}> a lv2:Plugin ; lv2:binary <quirks.so> ; {more}"
            f"doap:name {json.dumps(name or quirk)} ; lv2:port {listed} .\n")


class QuirkTest(unittest.TestCase):
    def setUp(self):
        self.home = Home(scratch(self.addCleanup))

    def bundle(self, *quirks, name=None, more="", folder=None):
        """Installs these plugins, or else puts them in `folder`."""
        path = (folder or self.home.originals) / "quirks.lv2"
        path.mkdir(exist_ok=True)
        (path / "quirks.so").unlink(missing_ok=True)
        (path / "quirks.so").symlink_to(BUILD / "tests/check/quirks.so")
        (path / "manifest.ttl").write_text(
            HEADER + "".join(describe(quirk, name, more) for quirk in quirks), encoding="utf-8")
        return path

    def check(self, quirk, *arguments, status=0, **description):
        """Returns the plugin's object, with its controls by symbol."""
        self.bundle(quirk, **description)
        done = self.home.dezip("check", uri(quirk), "--json", *PATIENT, *arguments, status=status)
        self.errors = done.stderr
        plugin = json.loads(done.stdout)
        return plugin | {"controls": {each["symbol"]: each for each in plugin["controls"]}}

    def gain(self, quirk, *arguments, **options):
        return self.check(quirk, *arguments, **options)["controls"]["gain"]
