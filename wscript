"""Builds dezip. Each folder has a wscript of its own, and tools/build has what they share."""
import sys
from pathlib import Path

from waflib.Build import BuildContext
from waflib.Configure import ConfigurationContext
from waflib.Context import Context
from waflib.Options import OptionsContext

APPNAME = "dezip"
VERSION = "0.5.0"

if sys.version_info < (3, 9):
    sys.exit("Building dezip needs Python 3.9 or later")

sys.path.insert(0, str(Path("tools/build").resolve()))

import install_folders  # noqa: E402
from layout import COMMAND_FOLDERS  # noqa: E402


def options(opt: OptionsContext) -> None:
    opt.load("install_folders toolchain libraries testing system_packages compile_commands "
             "source_archive")


def init(ctx: Context) -> None:
    install_folders.refuse_late_options(ctx)


def configure(cnf: ConfigurationContext) -> None:
    cnf.env.VERSION = VERSION
    cnf.load("install_folders toolchain libraries")
    for script in cnf.path.ant_glob(["plugin/**/wscript", "tests/**/wscript"]):
        cnf.recurse([script.parent.abspath()], mandatory=False)
    cnf.report_parts()


def build(bld: BuildContext) -> None:
    bld.build_folders(["core", "ttl"])
    bld.recurse("plugin", name="build")
    bld.build_folders(["plugin/common", "plugin/ui"])
    if not bld.env.COMMAND_LACKS:  # The wrapper's binary is of use only to the command
        bld.build_folders(["plugin", "tools", "docs"])


def test(bld: BuildContext) -> None:
    bld.require_part("TESTS")
    build(bld)
    bld.build_folders(COMMAND_FOLDERS[bld.cmd])


def test_core(bld: BuildContext) -> None:
    bld.require_part("CORE_TESTS")
    bld.build_folders(["core"] + COMMAND_FOLDERS[bld.cmd])


def demo(bld: BuildContext) -> None:
    bld.require_part("COMMAND")
    build(bld)
    bld.add_post_fun(lambda _: bld.recurse("docs/demo", name="demo"))


def bench(bld: BuildContext) -> None:
    bld.require_part("TESTS")
    build(bld)
    bld.build_folders(COMMAND_FOLDERS[bld.cmd])
    bld.add_run(lambda _: bld.recurse("tests/bench", name="bench"))


def lint(ctx: Context) -> None:
    """checks the format and style of all C and Python"""
    if ctx.exec_command([sys.executable, ".ci/lint"], stdout=None, stderr=None):
        ctx.fatal("Lint found faults")


def fuzz(ctx: Context) -> None:
    """fuzzes the automation reader for a minute"""
    if ctx.exec_command(["tests/tools/fuzz/run"], stdout=None, stderr=None):
        ctx.fatal("Fuzzing failed")


class DemoContext(BuildContext):
    """builds, smooths a sample lane through the plugin, and plots it"""
    cmd = fun = "demo"


class BenchContext(BuildContext):
    """builds, and measures the plugins beside their peers"""
    cmd = fun = "bench"
