"""Wraps Debian's plugins as a user would, and holds the real twins to their targets.

    DEZIP_FULL=1                  every plugin; by default a sample
    DEZIP_SWEEP=TEXT,...          only the plugins whose URIs have one of these
    DEZIP_SWEEP_PARTS=PART,...    only some of PARTS, each over all of the chosen plugins

Everything is played once. Each finding is a line of build/tests/sweep.tsv.
"""
import os
import resource
import statistics
import unittest
from concurrent.futures import ProcessPoolExecutor

from findings import CLICK_FLOOR_DB, Examination, is_click
from installed_plugins import FILTER, IS_FULL, PATIENT, SAMPLE_STEP, home_for, plugins_in
from meter import DIRTY_MEMORY, Meter, PluginFailed

from project import BUILD, scratch

PACKAGES = ("ardour-lv2-plugins", "calf-plugins", "dragonfly-reverb-lv2", "eq10q", "fomp",
            "guitarix-lv2", "invada-studio-plugins-lv2", "lsp-plugins-lv2", "lv2-examples",
            "mda-lv2", "swh-lv2", "x42-plugins", "zam-plugins")

TWIN_PARTS = ("rest", "harm", "stray", "zipper", "cost", "switch")
COMMAND_PARTS = ("apply", "check")  # Each measures the plugin again, so they keep to the sample
NAMED_PARTS = [part for part in os.environ.get("DEZIP_SWEEP_PARTS", "").split(",") if part]
PARTS = NAMED_PARTS or [part for part in TWIN_PARTS + COMMAND_PARTS if IS_FULL or part != "cost"]


def why_left_out(home, uri):
    """An original must play, and the same each time, whatever the memory that it is given holds."""
    try:
        with Meter(home) as clean, Meter(home, DIRTY_MEMORY) as dirty:
            first, second = (Examination(home, meter, uri) for meter in (clean, dirty))
            if not first.n_outputs:
                return "it has no audio output"
            if not first.fingerprint() == first.fingerprint() == second.fingerprint():
                return "it differs from itself"
    except PluginFailed:
        return "it fails by itself"
    return None


def reads_stray_memory(home, uri):
    """What a plugin never set, or what lies past its buffers, is another in a twin."""
    runner = ("valgrind", "--quiet", "--error-exitcode=9")
    with Meter(home, {}, runner) as meter:
        Examination(home, meter, uri).heard_knobs()
    return meter.process.returncode == 9


def examine(folder, bundle, uri, parts):
    """Returns rows, each of which names its part, plugin and control."""
    def row(part, symbol="", **figures):
        return {"part": part, "uri": uri, "symbol": symbol, **figures}

    def children_seconds():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    home = home_for(folder, bundle)
    if reason := why_left_out(home, uri):
        return [row("left out", reason=reason)]

    rows = []
    if set(parts) & set(TWIN_PARTS):
        start = children_seconds()
        done = home.run(BUILD / "dezip", "wrap", uri, *PATIENT)
        if done.returncode:
            return [row("failure", said=done.stderr.strip())]
        rows.append(row("wrap", seconds=children_seconds() - start))

    takes = {}
    for part in parts:
        with Meter(home) as meter:
            examination = Examination(home, meter, uri, takes)
            try:
                for symbol, figures in getattr(examination, part)():
                    rows.append(row(part, symbol, **figures))
            except AssertionError as failure:
                is_own = isinstance(failure, PluginFailed) and failure.uri == uri
                rows.append(row("left out", reason=f"it fails by itself in '{part}'") if is_own
                            else row("failure", said=f"in '{part}': {failure}"))

    differs = any(each["part"] == "rest" and not each["is_same"] for each in rows)
    if differs and reads_stray_memory(home, uri):
        return [row("left out", reason="it reads memory that it never set")]
    return rows


def line_of(row):
    part, uri, symbol, *_ = row.values()
    figures = (f"{key}={value:.1f}" if isinstance(value, float) else f"{key}={value}"
               for key, value in list(row.items())[3:])
    return "\t".join([part, uri, symbol, *figures]).replace("\n", " ")


def examine_all(root):
    plugins = plugins_in(PACKAGES)
    sample = plugins if NAMED_PARTS or not IS_FULL else plugins_in(PACKAGES, SAMPLE_STEP)
    with (ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool,
          open(BUILD / "tests/sweep.tsv", "w", encoding="utf-8") as table):
        jobs = [pool.submit(examine, root / str(i), *plugin,
                            [part for part in PARTS if part in TWIN_PARTS or plugin in sample])
                for i, plugin in enumerate(plugins)]
        for row in (row for job in jobs for row in job.result()):
            print(line_of(row), file=table, flush=True)
            yield row


class Targets(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.rows = list(examine_all(scratch(cls.addClassCleanup)))

    def rows_of(self, part, choose=lambda row: True):
        if part in TWIN_PARTS + COMMAND_PARTS and part not in PARTS:
            self.skipTest(f"'{part}' is not among the parts")
        return [row for row in self.rows if row["part"] == part and choose(row)]

    def some_of(self, part, choose=lambda row: True):
        rows = self.rows_of(part, choose)
        if FILTER and not rows:
            self.skipTest("the chosen plugins have nothing of the kind")
        self.assertTrue(rows)
        return rows

    def assert_rare(self, what, rows, is_faulty, share=0.0):
        """Lists each faulty row. Their share must be under `share`, or they must be none."""
        faulty = [row for row in rows if is_faulty(row)]
        summary = f"{what}: {len(faulty)} of {len(rows)} ({len(faulty) / len(rows):.1%})"
        print(f"\n{summary}", *map(line_of, faulty), sep="\n    ")
        self.assertTrue(not faulty or len(faulty) < share * len(rows), summary)

    def test_few_originals_are_left_out(self):
        left_out = self.rows_of("left out", lambda row: "audio" not in row["reason"])
        print("\noriginals that are left out:", *map(line_of, left_out), sep="\n    ")
        if not FILTER:
            self.assertLess(len(left_out), 0.2 * len({row["uri"] for row in self.rows}))

    def test_no_twin_or_command_fails_on_an_original_that_plays(self):
        if seconds := [row["seconds"] for row in self.rows_of("wrap")]:
            print(f"\nseconds of CPU to wrap: median {statistics.median(seconds):.2f},"
                  f" most {max(seconds):.1f}, in all {sum(seconds):.0f}")
        self.assert_rare("failures", self.rows, lambda row: row["part"] == "failure")

    def test_twins_at_rest_are_bit_identical(self):
        self.assert_rare("twins that differ at rest", self.some_of("rest"),
                         lambda row: not row["is_same"])

    def test_no_tiny_move_changes_the_sound_by_40_db_more_than_the_originals(self):
        self.assert_rare("moves of 0.01% that harm", self.some_of("harm"),
                         lambda row: row["excess_db"] > -40)

    def test_no_latency_takes_more_values(self):
        self.assert_rare("moves that give the host more latencies", self.some_of("harm"),
                         lambda row: row["more_latencies"] > 0)

    def test_no_live_twin_costs_both_4_times_as_much_and_8_percent_of_a_core(self):
        self.assert_rare("controls that cost too much", self.some_of("cost"),
                         lambda row: row["twin_percent"] > max(4 * row["bare_percent"], 8))

    def test_under_2_percent_of_steps_and_ramps_stray_by_over_3_db(self):
        self.assert_rare("steps and ramps that stray", self.some_of("stray"),
                         lambda row: row["stray_db"] > 3, 0.02)

    def test_the_median_control_that_zippers_is_under_95_db(self):
        rows = self.some_of("zipper")
        bare, twin, live = (statistics.median(row[key] for row in rows)
                            for key in ("bare_db", "twin_db", "live_db"))
        print(f"\n{len(rows)} controls zipper over a clean floor: median {bare:.1f} dB,"
              f" freewheeling twin {twin:.1f} dB, live twin {live:.1f} dB")
        self.assertLess(twin, -95)

    def test_the_median_click_on_a_tone_is_60_db_quieter(self):
        rows = self.some_of("switch", lambda row: is_click(row) and row["signal"] == "tone")
        bare, twin = (statistics.median(row[key] for row in rows) for key in ("bare_db", "twin_db"))
        print(f"\n{len(rows)} switches click: median {bare:.1f} dB, twin {twin:.1f} dB")
        self.assertLessEqual(twin, bare - 60)

    def test_80_percent_of_clicks_are_30_db_quieter(self):
        for signal in ("tone", "chord"):
            with self.subTest(signal):
                rows = self.some_of("switch", lambda row: is_click(row) and row["signal"] == signal)
                self.assert_rare(f"clicks on a {signal} that gain under 30 dB", rows,
                                 lambda row: row["twin_db"] > row["bare_db"] - 30, 0.2001)

    def test_no_click_is_louder(self):
        self.assert_rare("switches that are over 1 dB louder", self.some_of("switch"),
                         lambda row: row["twin_db"] > max(row["bare_db"] + 1, CLICK_FLOOR_DB))

    def test_twins_are_bit_identical_before_a_switch_and_from_25_ms_after_it(self):
        self.assert_rare("switches that change other times", self.some_of("switch"),
                         lambda row: not row["is_same"])

    def test_apply_makes_no_control_over_3_db_noisier_than_raw(self):
        # The meter's own floor is at about -135 dB.
        self.assert_rare("controls that apply makes noisier", self.some_of("apply"),
                         lambda row: row["smoothed_db"] > max(row["raw_db"] + 3, -120))

    def test_check_hears_controls(self):
        rows = self.some_of("check")
        unheard, judged = (sum(row[key] for row in rows) for key in ("unheard", "judged"))
        mean = statistics.mean(row["unheard"] / row["judged"] for row in rows if row["judged"])
        print(f"\nunheard by check: {unheard} of {judged} controls ({unheard / judged:.1%}),"
              f" and {mean:.1%} in the mean plugin")
        if not FILTER and not NAMED_PARTS:  # Half of the shares that are unheard without waking
            self.assertLess(unheard / judged, 0.44)
            self.assertLess(mean, 0.285)
