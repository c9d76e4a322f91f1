"""Runs clang-tidy, which takes minutes over the whole tree, on the files that it has not passed.

A pass is remembered in the user's cache folder, under a hash of all that it depends on: the tool,
its settings, the compiler's arguments, and the text of the file and of every header that it reads.
"""
from __future__ import annotations

import hashlib
import json
import os
import re
import subprocess
from functools import lru_cache, partial
from pathlib import Path
from typing import Callable

PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "dezip/clang-tidy")
ARM_HEADERS = Path("/usr/aarch64-linux-gnu/include")

Run = Callable[[list[str]], bool]


@lru_cache(maxsize=None)
def text_hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@lru_cache(maxsize=None)
def version() -> str:
    return subprocess.check_output(["clang-tidy", "--version"], text=True)


def fingerprint(root: Path, command: list[str], compiler: list[str]) -> str | None:
    """Returns the same for the same sources in any checkout, or None if they do not compile."""
    build = root / "build"
    rule = subprocess.run([*compiler, "-M"], cwd=build, capture_output=True, text=True, check=False)
    if rule.returncode:
        return None

    names = re.findall(r"(?:\\ |[^\s\\])+", rule.stdout)[1:]  # A make rule, after its target
    files = [build / name.replace("\\ ", " ") for name in names]
    hashes = [text_hash(file) for file in [root / ".clang-tidy", *files]]
    words = "\0".join([version(), *command, *compiler[1:], *hashes])
    for spelling in (re.escape(str(root)), str(root)):
        words = words.replace(spelling, "")
    return hashlib.sha256(words.encode()).hexdigest()


def check(run: Run, root: Path, command: list[str], compiler: list[str] | None) -> bool:
    name = compiler and fingerprint(root, command, compiler)
    if name and (PASSES / name).exists():
        return True

    passed = run(command)
    if name and passed:
        PASSES.mkdir(parents=True, exist_ok=True)
        (PASSES / name).touch()
    return passed


def checks(run: Run, root: Path, files: list[Path]) -> list[Callable[[], bool]]:
    """Headers are checked where they are included; generated ones are not checked."""
    entries = json.loads((root / "build/compile_commands.json").read_text(encoding="utf-8"))
    compilers = {entry["file"]: entry["arguments"] for entry in entries}
    tidy = ["clang-tidy", "--quiet", "-p", "build",
            f"--header-filter=^{re.escape(str(root))}/(core|docs|plugin|tests|tools)/"]

    found: list[Callable[[], bool]] = [
        partial(check, run, root, tidy + [str(file)], compilers.get(str(file))) for file in files]
    if ARM_HEADERS.is_dir():  # On other targets the NEON kernel is empty
        found += [partial(run, tidy + ["--extra-arg=--target=aarch64-linux-gnu", str(file)])
                  for file in files if "neon" in file.name]
    return found
