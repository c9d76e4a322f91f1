"""Builds dezip. Each folder has a wscript of its own."""
from __future__ import annotations

import os
import sys

from waflib import Options
from waflib.Build import BuildContext
from waflib.Configure import ConfigurationContext
from waflib.Options import OptionsContext

APPNAME = "dezip"
VERSION = "0.2.0"

sys.path.insert(0, os.path.abspath("tools/build"))

import testing  # noqa: E402


def options(opt: OptionsContext) -> None:
    opt.load("compiler_c")
    opt.add_option("--sanitize", action="store_true", help="build with ASan and UBSan")
    opt.add_option("--werror", action="store_true", help="treat warnings as errors")
    testing.options(opt)


def configure(cnf: ConfigurationContext) -> None:
    cnf.load("compiler_c")
    cnf.env.VERSION = VERSION
    cnf.env.LV2DIR = cnf.env.PREFIX + "/lib/lv2"
    cnf.env.BINDIR = cnf.env.PREFIX + "/bin"
    cnf.env.LIBDIR = cnf.env.PREFIX + "/lib"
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


def recurse_into(bld: BuildContext, *patterns: str, excl: tuple[str, ...] = ()) -> None:
    for script in bld.path.ant_glob(patterns, excl=excl):
        bld.recurse(script.parent.abspath(), name="build")


def build(bld: BuildContext) -> None:
    recurse_into(bld, "core/wscript", "plugin/**/wscript", "ttl/wscript", "tools/**/wscript")


def test(bld: BuildContext) -> None:
    build(bld)
    bld.tests = []
    others = ("tests/bench",) if bld.test_group == "hosts" else ("tests/bench", "tests/hosts")
    recurse_into(bld, "tests/**/wscript", excl=others)
    bld.add_post_fun(testing.run_all)


def demo(bld: BuildContext) -> None:
    build(bld)
    bld.add_post_fun(lambda _: bld.recurse("tools", name="demo"))


def bench(bld: BuildContext) -> None:
    build(bld)
    recurse_into(bld, "tests/support/wscript", "tests/bench/**/wscript")
    bld.add_post_fun(lambda _: bld.recurse("tests/bench", name="bench"))


class TestContext(BuildContext):
    """builds and runs the tests"""
    cmd = fun = "test"
    test_group = "main"


class TestHostsContext(TestContext):
    """tests the plugins in real hosts"""
    cmd = "test-hosts"
    test_group = "hosts"


class DemoContext(BuildContext):
    """smooths a sample lane and plots it"""
    cmd = fun = "demo"


class BenchContext(BuildContext):
    """measures the plugins beside their peers"""
    cmd = fun = "bench"
