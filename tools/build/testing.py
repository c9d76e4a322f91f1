"""Registers tests in groups, and runs a group after its build."""
from __future__ import annotations

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Callable, NamedTuple

from waflib import Context, Logs, Options, Utils
from waflib.Build import BuildContext
from waflib.Configure import conf
from waflib.Node import Node
from waflib.Options import OptionsContext


class Test(NamedTuple):
    name: str
    command: list[str]


def options(opt: OptionsContext) -> None:
    group = opt.add_option_group("Test options")
    group.add_option("--only", default="", metavar="TEXT,...",
                     help="run only the test programs whose names contain one of these")
    group.add_option("--runner", default="", metavar="COMMAND",
                     help="run Check programs under this, such as qemu-aarch64 or valgrind")
    group.add_option("--no-run", action="store_true",
                     help="build the tests or the benchmark, and stop there")


def register(bld: BuildContext, test: Test, group: str) -> bool:
    """Adds a test to this run if the command line selects it, and says whether it did."""
    selected = (group == getattr(bld, "test_group", None)
                and any(text in test.name for text in Options.options.only.split(",")))
    if selected:
        bld.tests.append(test)
    return selected


@conf
def add_run(bld: BuildContext, run: Callable[[BuildContext], None]) -> None:
    """Calls `run` after the build, unless --no-run says not to."""
    if not Options.options.no_run:
        bld.add_post_fun(run)


@conf
def check_program(bld: BuildContext, name: str, source: list[str], use: list[str],
                  group: str = "main", **more: object) -> None:
    """Builds a Check program as build/tests/NAME, to run with its group."""
    target = bld.bldnode.find_or_declare(f"tests/{name}")
    program = bld.program(target=target, name=name, source=source, install_path=None,
                          use=use + ["test-support", "CHECK", "M"], **more)
    command = shlex.split(Options.options.runner) + [target.abspath()]
    # waf builds nothing for a generator that it takes to be posted already.
    program.posted = not register(bld, Test(name, command), group)


@conf
def check_script(bld: BuildContext, script: Node | str, group: str = "main") -> None:
    """Registers a Python unittest module, which can import its neighbours and tests/support."""
    node = bld.path.find_node(script) if isinstance(script, str) else script
    if not node:
        bld.fatal(f"{bld.path}: there is no test script {script}")
    command = [sys.executable, "-B", "-m", "unittest", "discover", "--start-directory",
               node.parent.abspath(), "--pattern", node.name]
    register(bld, Test(node.path_from(bld.srcnode), command), group)


def run_one(bld: BuildContext, test: Test) -> bool:
    support = bld.srcnode.make_node("tests/support").abspath()
    leaks = f"print_suppressions=0:suppressions='{support}/library_leaks.txt'"
    environment = dict(os.environ, BUILD_DIR=bld.bldnode.abspath(),
                       SOURCE_DIR=bld.srcnode.abspath(),
                       WAF_SCRIPT=os.path.join(Context.launch_dir, sys.argv[0]),
                       PYTHONPATH=support, LSAN_OPTIONS=leaks)
    timer = Utils.Timer()
    result = subprocess.run(test.command, env=environment, stdin=subprocess.DEVNULL,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    verdict = "FAILED" if result.returncode else "ok"
    print(f"{result.stdout.decode(errors='replace')}{verdict}: {test.name} ({timer})\n",
          flush=True)
    return result.returncode == 0


def run_all(bld: BuildContext) -> None:
    if not bld.tests:
        bld.fatal(f"No test of `{bld.cmd}` has '{Options.options.only}' in its name")
    # Real hosts keep real time, so they get the machine to themselves.
    with ThreadPoolExecutor(1 if bld.test_group == "hosts" else bld.jobs) as pool:
        passed = list(pool.map(lambda test: run_one(bld, test), bld.tests))
    failed = [test.name for test, ok in zip(bld.tests, passed) if not ok]
    Logs.info(f"{sum(passed)} passed, {len(failed)} failed", extra={"c1": "", "c2": ""})
    if failed:
        bld.fatal("Failed: " + ", ".join(failed))


class TestContext(BuildContext):
    """builds and runs the tests"""
    cmd = fun = "test"
    test_group = "main"

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self.tests: list[Test] = []
        self.add_run(run_all)


class TestCoreContext(TestContext):
    """runs the core's tests alone, which need no library but Check"""
    cmd = "test-core"
    fun = "test_core"


class TestHostsContext(TestContext):
    """tests the plugins in real hosts"""
    cmd = "test-hosts"
    test_group = "hosts"


class TestCrossContext(TestContext):
    """tests each kernel, ARM under qemu, and the Windows bundle under Wine"""
    cmd = "test-cross"
    test_group = "cross"


class TestDistContext(TestContext):
    """builds, tests and installs a git clone and the source archive"""
    cmd = "test-dist"
    test_group = "dist"
