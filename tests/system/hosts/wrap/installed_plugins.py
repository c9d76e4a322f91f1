"""Debian's plugins, each in a home that holds its bundle alone, so that it loads quickly."""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from home import Home
from project import BUILD

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))

PACKAGES = (HERE / "packages.txt").read_text().split()
IS_FULL = os.environ.get("DEZIP_FULL") == "1"
SAMPLE_STEP = 50

# glibc then fills each new block with the complement of the last number.
CLEAN_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=255"}
DIRTY_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=191"}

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


def plugins_in(packages):
    """Returns every plugin with DEZIP_FULL=1, and otherwise a sample from each package."""
    plugins = []
    for package in packages:
        found = list(plugins_of(package))
        assert found, f"{package} has no plugins"
        plugins += found if IS_FULL else found[::SAMPLE_STEP]
    return plugins


def compare_twin(home, uri, *symbols):
    """Returns twin-meter's status, and its findings by symbol. Pairs are (original, twin)."""
    done = home.run(BUILD / "tests/twin-meter", uri, *symbols)
    lines = [json.loads(line[1:]) for line in done.stdout.splitlines() if line.startswith("@{")]
    return done.returncode, {line["symbol"]: line for line in lines}


def is_harmed(finding):
    """Whether a 0.01% move changes the twin's sound by over -40 dB more than the original's.

    Noise through a delay changes much even so, and then a few dB either way are chance."""
    return any(twin > bare * (4 if bare > 0.01 else 2) + 1e-4
               for bare, twin in pairs(finding, "nudge_changes"))


def is_too_dear(finding):
    return any(twin > max(4 * bare, 0.08) for bare, twin in pairs(finding, "_loads"))


def pairs(finding, ending):
    return [pair for key, pair in finding.items() if key.endswith(ending)]
