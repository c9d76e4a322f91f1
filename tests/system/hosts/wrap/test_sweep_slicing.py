"""Wraps the plugins of five Debian packages unmeasured, and compares each with its original.

This tests how a twin slices, whatever that does to the sound. By default it takes a sample, and
with DEZIP_FULL=1 every plugin.

Each step runs in a process of its own. A difference is excused only if the original, run again by
itself, differs too; that run finds other garbage in any memory that it reads before writing.
"""
import os
import re
import unittest
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from installed_plugins import FILTER, IS_FULL, home_for, plugins_in
from meter import CLEAN_HEAP, DIRTY_HEAP

from project import scratch
from home import NO_KNOB, PREFIX

PACKAGES = ("calf-plugins", "lv2-examples", "mda-lv2", "swh-lv2", "x42-plugins")

# How the original and the wrapped plugin are played, for the same output
COMPARISONS = {
    "at rest": ([], []),
    "in slices": (["chop"], ["creep"]),
    "with a time of 0": (["move"], ["move", "jump"]),
}

# A twin does not describe features or port properties, and one with parameters has a prototype.
NOT_CARRIED = re.compile(r"plugin (name=|ui=|port=dezip_|type=\S*#PluginBase|\w+Feature=\S* "
                         r"|port=\S* portProperty=\S* "
                         r"|extensionData=(\S* |(?!\S*/ns/ext/(options|state|worker)#)))")

FAULT = "FAULT"
MAX_NAMED = 8  # A larger group is only counted


def compare_descriptions(home, uri):
    copied = {re.sub(r"urn:dezip:wrap-part:\w+:", "", fact) for fact in home.describe(PREFIX + uri)}
    facts = home.describe(uri) ^ copied
    changed = sorted(fact for fact in facts if not NOT_CARRIED.match(fact))
    return f"{FAULT}: {changed[:3]}" if changed else "the same"


def compare_output(home, uri, bare_manner, wrapped_manner):
    # A plugin that is seeded by the clock differs from itself if the wrapped run is in between.
    bare = home.play(uri, *bare_manner, env=CLEAN_HEAP)
    wrapped = home.play(PREFIX + uri, *wrapped_manner, env=CLEAN_HEAP)
    if wrapped.status == NO_KNOB:
        return "not tried: no smoothed control is away from 0"
    if wrapped == bare:
        return "the original fails too" if bare.status else "bit-identical"

    again = home.play(uri, *bare_manner, "soil", env=DIRTY_HEAP)
    if again != bare and wrapped.status in (bare.status, again.status):
        return "the original differs from itself"
    return f"{FAULT}: {wrapped}, not {bare}"


def move_controls(home, uri):
    wrapped = home.play(PREFIX + uri, "move", env=CLEAN_HEAP)
    if wrapped.is_finite:
        return "finite"

    bare = home.play(uri, "move", "chop", "soil", env=CLEAN_HEAP)
    if bare.is_finite or bare.status != wrapped.status:
        return f"{FAULT}: {wrapped}, not {bare}"
    return "the original fails too" if bare.status else "not finite, like the original in slices"


def examine(folder, bundle, uri):
    """Returns the outcome of each step."""
    home = home_for(folder, bundle)
    home.dezip("wrap", uri, "--no-measure")
    return {"description": compare_descriptions(home, uri),
            **{step: compare_output(home, uri, *ways) for step, ways in COMPARISONS.items()},
            "moving": move_controls(home, uri)}


class SweepTest(unittest.TestCase):
    def test_every_plugin(self):
        root = scratch(self.addCleanup)
        plugins = plugins_in(PACKAGES)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(lambda i: examine(root / str(i), *plugins[i]),
                                    range(len(plugins))))

        steps = defaultdict(lambda: defaultdict(list))
        for (_, uri), result in zip(plugins, results):
            for step, outcome in result.items():
                steps[step][outcome].append(uri)
        for step, outcomes in steps.items():
            for outcome, uris in sorted(outcomes.items(), key=lambda item: -len(item[1])):
                named = uris if len(uris) <= MAX_NAMED else []
                print(f"{step}: {len(uris)} {outcome}", *named, sep="\n    ")

        self.assertEqual([(step, outcome, uris) for step, outcomes in steps.items()
                          for outcome, uris in outcomes.items() if outcome.startswith(FAULT)], [])
        self.assertGreater(len(plugins), 0 if FILTER else 300 if IS_FULL else 5)

        # Excuses must stay rare, or a broken trial would pass.
        self.assertGreaterEqual(len(steps["at rest"]["bit-identical"]), 0.95 * len(plugins))
        self.assertGreaterEqual(len(steps["in slices"]["bit-identical"]), 0.5 * len(plugins))
