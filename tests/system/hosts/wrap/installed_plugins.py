"""Debian's plugins, each in a home that holds its bundle alone, so that it loads quickly."""
import subprocess
import sys
from pathlib import Path

from home import Home

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))

PACKAGES = (HERE / "packages.txt").read_text().split()


def bundles_of(package):
    files = subprocess.check_output(["dpkg", "--listfiles", package], text=True).splitlines()
    return sorted(Path(file).parent for file in files if file.endswith(".lv2/manifest.ttl"))


def home_for(folder, bundle):
    folder.mkdir()
    home = Home(folder)
    (home.originals / bundle.name).symlink_to(bundle)
    return home
