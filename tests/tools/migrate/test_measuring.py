"""dezip migrate measures each plugin in the state that the project has it in."""
import json
import os
import sys
from pathlib import Path

from home import snapshot
from songs import lane, plugin, project, route

sys.path.append(str(Path(__file__).parents[1] / "check"))

from quirks import QuirkTest, uri  # noqa: E402

# The ports of "bands", whose output is its input times BAND while ON is set
ON, BAND = 1, 6


def bands(on, lanes=lane(BAND)):
    return plugin(uri("bands"), lanes, ports=f'<Port symbol="on" value="{on}"/>')


class Measuring(QuirkTest):
    def setUp(self):
        super().setUp()
        self.home.environment["XDG_CACHE_HOME"] = str(self.home.root / "cache")
        self.cache = self.home.root / "cache/dezip/measurements"

        # lilv gives a description's files in an order that changes from run to run.
        files = [f"{i}.ttl" for i in range(6)]
        self.installed = self.bundle("bands", "crashes-if-moved",
                                     more="".join(f"rdfs:seeAlso <{name}> ; " for name in files))
        for i, name in enumerate(files):
            (self.installed / name).write_text(f"<urn:x> <urn:y> {10**i} .\n")

    def migrate(self, *plugins, options=()):
        song = self.home.root / "Song.ardour"
        song.write_text(project(routes=route("Track", *plugins)), encoding="utf-8")
        return json.loads(self.home.dezip("migrate", song, "--json", "--force", *options).stdout)

    def entries(self):
        return {path: path.stat().st_mtime_ns for path in self.cache.iterdir()}

    def test_only_the_instance_whose_band_is_on_gains(self):
        off, on = self.migrate(bands(0), bands(1))["plugins"]
        self.assertEqual((off["changed"], on["changed"]), (False, True))
        self.assertIn("not heard with the project's settings", off["controls"][0]["reason"])
        self.assertGreater(on["controls"][0]["before_db"], -60)
        self.assertLess(on["controls"][0]["after_db"], -95)

    def test_a_switch_that_moves_wakes_the_band(self):
        [found] = self.migrate(bands(0, lane(BAND) + lane(ON, events="b0 0\nb9 1")))["plugins"]
        self.assertTrue(found["controls"][0]["gains"])

    def test_a_switch_is_a_reason_only_if_it_clicks(self):
        def with_band_at(value):
            return plugin(uri("bands"), lane(ON, events="b0 0\nb9 1"),
                          ports=f'<Port symbol="band_1" value="{value}"/>')
        [clicking] = self.migrate(with_band_at(0.1))["plugins"]
        [control] = clicking["controls"]
        self.assertTrue(clicking["changed"])
        self.assertLess(control["after_db"], control["before_db"] - 30)

        [harmless] = self.migrate(plugin(uri("crashes-if-moved"), lane(ON)))["plugins"]
        self.assertFalse(harmless["changed"])

    def test_a_state_is_measured_once_and_a_second_run_measures_and_writes_nothing(self):
        first = self.migrate(bands(1), bands(1), bands(0))
        entries, twins = self.entries(), snapshot(self.home.output)
        self.assertEqual(len(entries), 3)  # With the default state
        self.assertEqual(self.migrate(bands(1), bands(1), bands(0)), first | {"wrapped": []})
        self.assertEqual((self.entries(), snapshot(self.home.output)), (entries, twins))

    def test_a_damaged_entry_or_a_changed_plugin_is_measured_again(self):
        first = self.migrate(bands(1))["plugins"]
        for path in self.entries():
            path.write_bytes(bytes(path.stat().st_size))
        self.assertEqual(self.migrate(bands(1))["plugins"], first)

        count = len(self.entries())
        os.utime(self.installed / "manifest.ttl", (1, 1))
        self.migrate(bands(1))
        self.assertGreater(len(self.entries()), count)

    def test_a_crash_is_the_reason_and_is_not_cached(self):
        [found] = self.migrate(plugin(uri("crashes-if-moved")))["plugins"]
        self.assertFalse(found["changed"])
        self.assertIn("crashed", found["controls"][0]["reason"])
        self.assertFalse(self.cache.exists())

    def test_a_dry_run_has_the_figures_and_writes_no_twin(self):
        planned = self.migrate(bands(1), options=["--dry-run"])
        self.assertFalse(self.home.output.exists())
        self.assertEqual(self.migrate(bands(1)), planned | {"dry_run": False})
