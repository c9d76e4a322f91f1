"""Debian's plugins, each in a home that holds its bundle alone, so that it loads quickly."""
import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from array import array
from pathlib import Path

from meter import RATE, Meter

from home import Home
from project import BUILD, scratch

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))

IS_FULL = os.environ.get("DEZIP_FULL") == "1"
FILTER = os.environ.get("DEZIP_SWEEP", "")
SAMPLE_STEP = 50
ALWAYS_SAMPLED = ("urn:ardour:a-delay",)  # Smoothing makes one of its controls worse

PATIENT = ("--timeout", "300")  # A busy machine must not make a plugin look hung


def bundles_of(package):
    files = subprocess.check_output(["dpkg", "--listfiles", package], text=True).splitlines()
    return sorted(Path(file).parent for file in files if file.endswith(".lv2/manifest.ttl"))


def home_for(folder, bundle):
    folder.mkdir()
    home = Home(folder)
    (home.originals / bundle.name).symlink_to(bundle)
    return home


def plugins_of(package):
    """Yields each plugin's bundle and URI."""
    for bundle in bundles_of(package):
        with tempfile.TemporaryDirectory() as folder:
            home = home_for(Path(folder, "home"), bundle)
            yield from ((bundle, uri) for uri in home.run("lv2ls").stdout.split())


def plugins_in(packages, step=1 if IS_FULL else SAMPLE_STEP):
    """Returns every plugin whose URI has one of the texts in DEZIP_SWEEP, which commas part.

    Without that, it returns every plugin with DEZIP_FULL=1, and otherwise a sample."""
    plugins = []
    for package in packages:
        found = list(plugins_of(package))
        assert found, f"{package} has no plugins"
        plugins += [plugin for i, plugin in enumerate(found)
                    if FILTER or i % step == 0 or plugin[1] in ALWAYS_SAMPLED]
    return [(bundle, uri) for bundle, uri in plugins
            if any(text in uri for text in FILTER.split(","))]


def check(home, uri, *arguments):
    """Returns what `dezip check` finds of each control, by symbol."""
    printed = home.run(BUILD / "dezip", "check", uri, "--json", *PATIENT, *arguments).stdout
    return {control["symbol"]: control for control in json.loads(printed).get("controls") or []}


def write_wav(path, samples):
    """Writes one channel of floats."""
    path.write_bytes(struct.pack("<4sI4s4sIHHIIHH4sI", b"RIFF", 36 + 4 * len(samples), b"WAVE",
                                 b"fmt ", 16, 3, 1, RATE, 4 * RATE, 4, 32, b"data",
                                 4 * len(samples)) + bytes(samples))
    return path


def apply(home, uri, samples, events, *arguments):
    """Returns the output of `dezip apply` for the events of one control, and what it said."""
    rows = "".join(f"{frame / RATE:.9f},{value}\n" for frame, _, _, value in events)
    (home.root / "lane.csv").write_text(rows)
    done = home.dezip("apply", write_wav(home.root / "in.wav", samples), "out.wav", "--plugin", uri,
                      "--automation", "lane.csv", "--columns", events[0][2], *arguments)
    written = (home.root / "out.wav").read_bytes()
    start = written.index(b"data") + 8
    return array("f", written[start:start + 4 * len(samples)]), done.stdout + done.stderr


class TwinTest(unittest.TestCase):
    def install(self, bundle):
        """Takes a bundle's path, or its name among Debian's."""
        self.home = home_for(scratch(self.addCleanup) / "home", Path("/usr/lib/lv2", bundle))
        self.start_meter()

    def wrap(self, bundle, uri, *arguments):
        self.install(bundle)
        done = self.home.dezip("wrap", uri, *PATIENT, *arguments)
        self.printed = done.stdout + done.stderr
        self.start_meter()

    def start_meter(self):
        self.meter = Meter(self.home)
        self.addCleanup(self.meter.close)

    def assert_under(self, what, figure, limit, unit="dB"):
        """Prints the figure whether or not it passes."""
        print(f"{what}: {figure:.1f} {unit} (limit {limit:.1f})")
        self.assertLessEqual(figure, limit, f"{what} misses by {figure - limit:.1f} {unit}")
