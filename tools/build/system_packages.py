"""`waf setup`: installs the packages.txt of each folder that the following commands use."""
from __future__ import annotations

import os
import shlex
import shutil
import subprocess

from layout import COMMAND_FOLDERS, PRODUCT, find_files
from waflib import Context, Logs, Options


def wanted_packages(commands: list[str]) -> list[str]:
    folders = PRODUCT + [each for command in commands for each in COMMAND_FOLDERS.get(command, [])]
    return sorted({name for path in find_files(folders, "packages.txt")
                   for line in path.read_text(encoding="utf-8").splitlines()
                   for name in line.partition("#")[0].split()})


def installed_packages() -> set[str]:
    """Returns the names of Debian's installed packages, and the names that they provide."""
    table = subprocess.run(["dpkg-query", "--show", "--showformat",
                            r"${db:Status-Status} ${Package},${Provides}\n"],
                           stdout=subprocess.PIPE, text=True, check=True).stdout
    rows = [line.partition(" ") for line in table.splitlines()]
    return {name.split()[0] for status, _, names in rows if status == "installed"
            for name in names.split(",") if name.strip()}


def apt_get(*arguments: str) -> list[str]:
    sudo = ["sudo"] if os.geteuid() else []
    return sudo + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", "-o",
                   "DPkg::Lock::Timeout=600", *arguments]


def run(command: list[str]) -> bool:
    Logs.info(f"Running: {shlex.join(command)}")
    return subprocess.call(command) == 0


class SetupContext(Context.Context):
    """installs the system packages that the commands after it lack, and configures"""
    cmd = "setup"

    def execute(self) -> None:
        wanted = wanted_packages(Options.commands)
        if shutil.which("apt-get") and shutil.which("dpkg-query"):
            self.install(sorted(set(wanted) - installed_packages()))
        else:
            Logs.warn("There is no apt here, so nothing is installed for you. You need your "
                      f"system's equivalents of these Debian packages: {' '.join(wanted)}")
        if Options.commands[:1] != ["configure"]:
            Options.commands.insert(0, "configure")
            Options.options.after_setup = True

    def install(self, missing: list[str]) -> None:
        if not missing:
            Logs.info("No system package is missing")
            return
        if os.geteuid() and not shutil.which("sudo"):
            self.fatal(f"There is no sudo here. As root, run: apt-get install {' '.join(missing)}")

        run(apt_get("update"))  # One broken source need not stop us: the install will tell
        if not run(apt_get("install", "--yes", "--no-install-recommends", *missing)):
            self.fatal(f"apt-get could not install: {' '.join(missing)}")
