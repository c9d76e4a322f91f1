"""Debian's plugins, each in a workshop that holds its bundle alone, so that it loads quickly."""
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path += [str(HERE.parent), str(HERE.parents[1] / "wrap")]

from workshop import Workshop  # noqa: E402

PACKAGES = (HERE / "packages.txt").read_text().split()


def bundles_of(package):
    files = subprocess.check_output(["dpkg", "--listfiles", package], text=True).splitlines()
    return sorted(Path(file).parent for file in files if file.endswith(".lv2/manifest.ttl"))


def workshop_for(folder, bundle):
    folder.mkdir()
    shop = Workshop(folder)
    (shop.originals / bundle.name).symlink_to(bundle)
    return shop
