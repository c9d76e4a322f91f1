"""Ardour projects as text, and a test case that has one in a folder."""
import json

from home import AMP, FixtureTest, snapshot

QUIET = AMP + "#quiet"
FLAT = "b0 0.5\nb3840 0.5\n"


def lane(control, state="Play", events="b0 1\nb3840 0.5\n"):
    """`control` is a port's index, or a parameter's URI."""
    events = events and f"<events>{events}</events>"
    kind = "parameter" if isinstance(control, int) else "property"
    return (f'<AutomationList automation-id="{kind}-{control}" state="{state}"'
            + (f">{events}</AutomationList>" if events else "/>"))


def plugin(uri, lanes=lane(0), name="Amp", kind="lv2", preset="", ports="", more="",
           attributes=""):
    return f"""<Processor {attributes}name="{name}" type="{kind}" unique-id="{uri}">
        <Automation>
          {lanes}
        </Automation>
        <lv2 last-preset-uri="{preset}" last-preset-label="Quiet" state-dir="state1">
          <Port symbol="gain" value="0.12600000202655792"/>{ports}
        </lv2>
        <Controllable id="190" parameter="0" symbol="gain"/>{more}
      </Processor>"""


def route(name, *plugins, attributes=""):
    return f'<Route {attributes}name="{name}">{"".join(plugins)}</Route>'


def project(*plugins, routes="", bindings="", scene="", elsewhere=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!-- Übergang -->
<Session version="7002" name="Song">
  <Routes>
    <Route id="7" name="Bass &amp; Böse">
      {"".join(plugins)}
    </Route>{routes}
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

    def report(self, text, *options, **more):
        return json.loads(self.migrate(text, "--json", "--force", *options, **more).stdout)

    def changed(self, text, *options, **more):
        return [f"{each['track']}: {each['name']}"
                for each in self.report(text, *options, **more)["plugins"] if each["changed"]]

    def written(self, suffix="dezip"):
        return (self.folder / f"Song-{suffix}.ardour").read_text(encoding="utf-8")

    def assert_refused(self, words, *arguments, **more):
        before = snapshot(self.folder)
        self.assertIn(words, self.home.dezip("migrate", "--no-measure", *arguments,
                                             **{"status": 1} | more).stderr)
        self.assertEqual(snapshot(self.folder), before)
