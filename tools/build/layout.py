"""Which folders each command uses, for their wscripts and their lists of system packages."""
from __future__ import annotations

import os
from pathlib import Path
from typing import Iterable

from waflib.Build import BuildContext
from waflib.Configure import conf

ROOT = Path(__file__).resolve().parents[2]

PRODUCT = ["core", "plugin", "ttl", "tools"]

# These need large packages, so a command gets one only by naming it, not by naming its parent.
SET_APART = ["tests/bench", "tests/system/cross", "tests/system/hosts", "tests/system/hosts/juce",
             "tests/tools/fuzz"]

FULL_ONLY = ["tests/system/hosts/juce"] if os.environ.get("DEZIP_FULL") else []

# Beyond the product
COMMAND_FOLDERS = {
    "test": ["tests"],
    "test-core": ["tests/support", "tests/core"],
    "test-hosts": ["tests", "tests/system/hosts", *FULL_ONLY],
    "test-cross": ["tests/support", "tests/system/cross"],
    "test-dist": ["tests"],
    "bench": ["tests/support", "tests/bench"],
    "fuzz": ["tests/tools/fuzz"],
    "lint": [".ci", "tests", "tests/bench"],
}


def find_files(folders: Iterable[str], name: str) -> list[Path]:
    """Returns the files called `name` in and under the folders, parents first."""
    apart = {ROOT / folder for folder in SET_APART}
    found: list[Path] = []
    for top in (ROOT / folder for folder in folders):
        found += sorted((path for path in top.rglob(name) if not (apart - {top}) & {*path.parents}),
                        key=lambda path: path.parent.parts)
    return found


@conf
def build_folders(bld: BuildContext, folders: Iterable[str]) -> None:
    """Calls `build` in each wscript in and under the folders, unless it has been called."""
    for script in find_files(folders, "wscript"):
        bld.recurse([str(script.parent)], name="build")
