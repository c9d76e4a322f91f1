"""Builds dezip. Each folder has a wscript of its own."""
from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

from waflib import Options
from waflib.Build import BuildContext
from waflib.Configure import ConfigurationContext, conf
from waflib.Options import OptionsContext

APPNAME = "dezip"
VERSION = "0.2.0"

sys.path.insert(0, os.path.abspath("tools/build"))


def options(opt: OptionsContext) -> None:
    opt.load("compiler_c")
    opt.add_option("--sanitize", action="store_true", help="build with ASan and UBSan")
    opt.add_option("--werror", action="store_true", help="treat warnings as errors")
    opt.add_option("--only", default="", help="run only the tests whose names contain this")


def configure(cnf: ConfigurationContext) -> None:
    cnf.load("compiler_c")
    cnf.env.VERSION = VERSION
    cnf.env.LV2DIR = cnf.env.PREFIX + "/lib/lv2"
    cnf.env.BINDIR = cnf.env.PREFIX + "/bin"
    cnf.env.MANDIR = cnf.env.PREFIX + "/share/man"
    cnf.env.prepend_value("CFLAGS", [
        "-std=c11", "-O2", "-g", "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden",
        "-fPIC", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion",
        "-Wstrict-prototypes", "-Wmissing-prototypes"])
    if Options.options.werror:
        cnf.env.append_value("CFLAGS", "-Werror")
    if Options.options.sanitize:
        for flags in ("CFLAGS", "LINKFLAGS"):
            cnf.env.append_value(flags, ["-fsanitize=address,undefined,float-cast-overflow",
                                         "-fno-sanitize-recover=all"])
    cnf.env.LIB_M = ["m"]
    cnf.env.LIB_DL = ["dl"]
    cnf.env.LIB_CSV = ["csv"]
    cnf.env.LIB_PTHREAD = ["pthread"]
    for store, package in (("LV2", "lv2"), ("LILV", "lilv-0"), ("SERD", "serd-0"),
                           ("SNDFILE", "sndfile"), ("CHECK", "check")):
        cnf.check_cfg(package=package, uselib_store=store, args="--cflags --libs")


@conf
def check_program(bld: BuildContext, name: str, source: list[str], use: list[str],
                  **more: object) -> None:
    """Builds a Check program as build/tests/NAME, for `waf test` to run."""
    bld.program(target=bld.bldnode.find_or_declare(f"tests/{name}"), name=name, source=source,
                use=use + ["test-support", "CHECK", "M"], install_path=None, **more)
    bld.test_programs.append(name)


def build(bld: BuildContext) -> None:
    bld.test_programs = []
    for script in bld.path.ant_glob(["core/wscript", "plugin/**/wscript", "ttl/wscript",
                                     "tools/**/wscript", "tests/**/wscript"]):
        bld.recurse(script.parent.abspath())


def run_tests(bld: BuildContext) -> None:
    folder = Path(bld.bldnode.abspath())
    failed = [name for name in bld.test_programs if Options.options.only in name
              and subprocess.call([str(folder / "tests" / name)])]
    if failed:
        bld.fatal("failed: " + ", ".join(failed))


class TestContext(BuildContext):
    """builds and runs the tests"""
    cmd = "test"
    fun = "test"


def test(bld: BuildContext) -> None:
    build(bld)
    bld.add_post_fun(run_tests)
