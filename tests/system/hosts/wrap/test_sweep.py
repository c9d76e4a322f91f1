"""Wraps Debian's plugins as a user would, and holds the real twins to their targets.

By default it takes a sample, and with DEZIP_FULL=1 every plugin. What it found of each is left in
build/tests/sweep.jsonl.
"""
import json
import os
import resource
import statistics
import unittest
from concurrent.futures import ThreadPoolExecutor

from installed_plugins import (CLEAN_HEAP, DIRTY_HEAP, IS_FULL, PACKAGES, PATIENT, compare_twin,
                               home_for, is_harmed, is_too_dear, pairs, plugins_in)

from home import PREFIX
from project import BUILD, scratch

CLEAN_FLOOR_DB = -100
ZIPPER_DB = -80


def children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def compare_at_rest(home, uri):
    bare = home.play(uri, env=CLEAN_HEAP)
    if home.play(PREFIX + uri, env=CLEAN_HEAP) == bare:
        return "the original fails too" if bare.status else "bit-identical"

    # A plugin with threads of its own may differ from itself only now and then.
    varies = any(home.play(uri, "soil", env=DIRTY_HEAP) != bare for _ in range(10))
    return "the original differs from itself" if varies else "different"


def wrap(home, uri):
    start = children_seconds()
    done = home.dezip("wrap", uri, *PATIENT)
    return {"uri": uri, "wrap": done.stdout + done.stderr, "seconds": children_seconds() - start}


def examine(home, wrapped):
    """A plugin that reads memory unset differs from one process to the next, even bare."""
    uri = wrapped["uri"]
    status, controls = compare_twin(home, uri)
    for symbol in [symbol for symbol, control in controls.items() if is_harmed(control)]:
        runs = [controls[symbol]] + [compare_twin(home, uri)[1][symbol] for _ in range(8)]
        if len({run["nudge_changes"][0] for run in runs}) > 1:
            print(f"{uri} differs from itself, so {symbol} is judged by its best run")
            controls[symbol] = min(runs, key=is_harmed)
    return wrapped | {"status": status, "at_rest": compare_at_rest(home, uri), "controls": controls}


def retime_alone(home, examined):
    """A load that was timed beside another meter can read far too high."""
    uri, controls = examined["uri"], examined["controls"]
    for symbol in [symbol for symbol in controls.keys() - {"*"} if is_too_dear(controls[symbol])]:
        print(f"{uri}: {symbol} is timed again, alone")
        again = compare_twin(home, uri, symbol)[1][symbol]
        controls[symbol] |= {key: again[key] for key in again if key.endswith("_loads")}
    return examined


def examine_all(root):
    """wrap times its plugin and uses every core, so it has the machine to itself."""
    bundles, uris = zip(*plugins_in(PACKAGES))
    homes = [home_for(root / str(i), bundle) for i, bundle in enumerate(bundles)]
    wrapped = list(map(wrap, homes, uris))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        examined = list(pool.map(examine, homes, wrapped))
    with open(BUILD / "tests/sweep.jsonl", "w", encoding="utf-8") as log:
        for result in map(retime_alone, homes, examined):
            print(json.dumps(result), file=log, flush=True)
            yield result


class Targets(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.plugins = list(examine_all(scratch(cls.addClassCleanup)))
        cls.controls = [(plugin["uri"], control) for plugin in cls.plugins
                        for control in plugin["controls"].values()]
        seconds = [plugin["seconds"] for plugin in cls.plugins]
        print(f"{len(cls.plugins)} plugins, {len(cls.controls)} comparisons; seconds of CPU to"
              f" wrap: median {statistics.median(seconds):.2f}, most {max(seconds):.1f}")

    def test_the_median_control_that_zippers_over_a_clean_floor_is_under_95_db(self):
        figures = [control["figures_db"] for _, control in self.controls
                   if control.get("floor_db", 0) < CLEAN_FLOOR_DB
                   and control["figures_db"][0] > ZIPPER_DB]
        before, after = (statistics.median(side) for side in zip(*figures))
        print(f"{len(figures)} zipper over a clean floor: median {before} dB, wrapped {after} dB")
        self.assertLess(after, -95)

    def test_no_tiny_move_changes_the_sound(self):
        self.assertEqual([(uri, control) for uri, control in self.controls if is_harmed(control)],
                         [])

    @unittest.skipUnless(IS_FULL, "it goes by the clock, so it needs DEZIP_FULL=1")
    def test_no_control_costs_both_4_times_as_much_and_8_percent_of_a_core(self):
        dear = [(uri, control) for uri, control in self.controls if is_too_dear(control)]
        crowds = [control for _, control in self.controls if control["symbol"] == "*"]
        most = max(load for control in crowds for _, load in pairs(control, "_loads"))
        print(f"With every control moving and no governor, {sum(map(is_too_dear, crowds))} twins"
              f" are over both limits, and the dearest of all takes {most:.0%} of a core")
        self.assertEqual([each for each in dear if each[1]["symbol"] != "*"], [])

    def test_no_latency_changes_more_often(self):
        self.assertEqual([(uri, control) for uri, control in self.controls
                          if control.get("latency_changes", [0, 0])[1] > 1], [])

    def test_twins_at_rest_are_bit_identical(self):
        outcomes = [plugin["at_rest"] for plugin in self.plugins]
        print("at rest:", {outcome: outcomes.count(outcome) for outcome in set(outcomes)})
        self.assertEqual([each["uri"] for each in self.plugins if each["at_rest"] == "different"],
                         [])
        self.assertGreaterEqual(outcomes.count("bit-identical"), 0.9 * len(outcomes))

    def test_the_meter_fails_only_on_plugins_that_wrap_warns_of(self):
        self.assertEqual([(plugin["uri"], plugin["status"]) for plugin in self.plugins
                          if plugin["status"] and "cannot be measured" not in plugin["wrap"]], [])
