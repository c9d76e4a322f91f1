"""A home folder and a folder of plugins, apart from the user's, to run dezip and wrap-trial in."""
import math
import os
import shutil
import subprocess
import unittest
from typing import NamedTuple

from project import BUILD, scratch

PREFIX = "urn:dezip:wrap:"
AMP, IDLE, PROBE = (f"urn:dezip:test:{name}" for name in ("amp", "idle", "probe"))
NO_KNOB = 3  # The status of a trial that finds no control to make creep
TIMEOUT = 600  # It only ends a hang


class Played(NamedTuple):
    """With a status other than 0 there is no output; a negative one is a signal."""
    status: int
    hash: str = ""
    is_finite: bool = False


class Home:
    def __init__(self, root):
        self.root = root
        self.originals = root / "originals"
        self.output = root / "home/.lv2"
        self.originals.mkdir()
        self.output.parent.mkdir()
        self.environment = dict(os.environ, HOME=str(self.output.parent), LANG="C",
                                LV2_PATH=f"{self.output}:{self.originals}")

    def run(self, *command, env=None, **options):
        return subprocess.run(command, cwd=self.root, env=self.environment | (env or {}),
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              errors="surrogateescape", timeout=TIMEOUT, check=False, **options)

    def dezip(self, *arguments, status=0, program=BUILD / "dezip", **options):
        return expect(self.run(program, *arguments, **options), status)

    def trial(self, *arguments, **options):
        return self.run(BUILD / "tests/wrap-trial", *arguments, **options)

    def play(self, uri, *manner, **options):
        done = self.trial("play", uri, *manner, **options)
        if done.returncode:
            return Played(done.returncode)
        digest, energy = done.stdout.rpartition("\noutput ")[2].split()[:2]
        return Played(0, digest, math.isfinite(float(energy)))

    def describe(self, uri, **options):
        return set(expect(self.trial("describe", uri, **options), 0).stdout.split("\n"))

    def zipper(self, uri, symbol, low, high):
        """Returns the figure in dB, and the least and the greatest peak of a cycle."""
        done = expect(self.trial("zipper", uri, symbol, str(low), str(high)), 0)
        return [float(word) for word in done.stdout.split()]

    def listed(self, *arguments):
        return [line.split("\t") for line in self.dezip("list", *arguments).stdout.splitlines()]


def expect(done, status):
    """The sanitizers exit with 1, as a clean failure does."""
    if done.returncode != status or "Sanitizer" in done.stderr or "runtime error" in done.stderr:
        raise AssertionError(f"{done.args} returned {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def snapshot(folder):
    """Returns everything under a folder, with each file's contents."""
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes()
            for path in folder.rglob("*")}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{path} lacks {old}"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


class FixtureTest(unittest.TestCase):
    """Each test has a home with its own copy of the fixture."""

    def setUp(self):
        self.home = Home(scratch(self.addCleanup))
        self.fixture = self.home.originals / "fixture.lv2"
        shutil.copytree(BUILD / "tests/wrap/original/fixture.lv2", self.fixture)

    def wrap(self, uri, *arguments, **options):
        """Returns the new bundle."""
        self.home.dezip("wrap", uri, "--no-measure", *arguments, **options)
        [bundle] = self.home.output.glob(f"dezip-{uri.rpartition(':')[2]}-*.lv2")
        return bundle

    def assert_fails(self, words, *arguments, status=1, **options):
        """The command must say `words`, and change nothing in the output folder."""
        before = snapshot(self.home.output)
        self.assertIn(words, self.home.dezip(*arguments, status=status, **options).stderr)
        self.assertEqual(snapshot(self.home.output), before)

    def assert_smooths(self, uri, **options):
        """The twin must equal the original at rest, and only then."""
        bare, wrapped = (self.home.play(each, **options) for each in (uri, PREFIX + uri))
        self.assertEqual((wrapped.status, wrapped), (0, bare))
        bare, wrapped = (self.home.play(each, "move", **options) for each in (uri, PREFIX + uri))
        self.assertEqual((bare.status, wrapped.status), (0, 0))
        self.assertNotEqual(wrapped.hash, bare.hash)
