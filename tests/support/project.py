"""Runs programs, and builds of the project apart from the one under test."""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
WAF = [sys.executable, os.environ["WAF_SCRIPT"]]
VERSION = re.search(r'^VERSION = "(.+)"', (SOURCE / "wscript").read_text(), re.MULTILINE)[1]

# These would send a test's files, or its search for them, outside its own folder.
UNSET = ("DESTDIR", "PREFIX", "LV2_PATH", "LD_LIBRARY_PATH", "WAFLOCK", "PYTHONPATH")


def run(*command, cwd=None, env=None, succeeds=True):
    """Returns both output streams as one text. Fails the test if the outcome is the other one."""
    inherited = {name: value for name, value in os.environ.items() if name not in UNSET}
    added = {name: str(value) for name, value in (env or {}).items()}
    result = subprocess.run([str(word) for word in command], cwd=cwd, env=inherited | added,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    if (result.returncode == 0) != succeeds:
        raise AssertionError(f"{result.args} returned {result.returncode}:\n{result.stdout}")
    return result.stdout


def waf(out, *arguments, **options):
    """Runs waf with `out` as its build folder, leaving the checkout's configuration alone."""
    out.mkdir(parents=True, exist_ok=True)
    if arguments[0] in ("configure", "setup"):  # Other commands would take up the top's lock file
        arguments += (f"--top={SOURCE}", f"--out={out}", "--no-lock-in-top", "--no-lock-in-run")
    return run(*WAF, *arguments, cwd=out, **options)


def scratch(add_cleanup):
    """Returns a new folder, and has `add_cleanup` see to its removal."""
    folder = tempfile.TemporaryDirectory(prefix="dezip-")
    add_cleanup(folder.cleanup)
    return Path(folder.name).resolve()


def write_program(path, body):
    """Writes a Python script that runs whatever PATH is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!{sys.executable}\nimport os, sys\n{body}\n")
    path.chmod(0o755)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def exported_symbols(binary):
    return {line.split()[-1] for line in run("nm", "-D", "--defined-only", binary).splitlines()}


def dynamic_entries(binary, tag):
    return set(re.findall(rf"^\s*{tag}\s+(\S+)", run("objdump", "-p", binary), re.MULTILINE))
