"""Finds the libraries, and leaves out the parts whose libraries are missing.

`use` names: M, DL, PTHREAD, LV2, LILV, SERD, SNDFILE, CSV and CHECK.
"""
from __future__ import annotations

from waflib import Logs
from waflib.Build import BuildContext
from waflib.Configure import ConfigurationContext, conf

# Each part has env.PART_LACKS, the names of the libraries that it needs and that were not found.
PARTS = {"COMMAND": "the dezip command", "TESTS": "the tests", "CORE_TESTS": "the core's tests"}


def find_package(cnf: ConfigurationContext, store: str, package: str) -> bool:
    return bool(cnf.env.PKGCONFIG) and cnf.check_cfg(
        package=package, uselib_store=store, args="--cflags --libs", global_define=False,
        mandatory=False) is not None


def configure(cnf: ConfigurationContext) -> None:
    env = cnf.env
    env.LIB_M = ["m"]
    env.LIB_PTHREAD = ["pthread"]
    cnf.check_cc(lib="dl", uselib_store="DL", mandatory=False)
    cnf.find_program(["pkg-config", "pkgconf"], var="PKGCONFIG", mandatory=False)

    find_package(cnf, "LV2", "lv2")  # The headers are enough where the compiler sees them
    if not cnf.check_cc(header_name="lv2/core/lv2.h", use="LV2", define_name="", mandatory=False):
        cnf.fatal("The LV2 headers are missing. `./waf setup` installs them (Debian: lv2-dev).")

    found = {
        "lilv": find_package(cnf, "LILV", "lilv-0"),
        "serd": find_package(cnf, "SERD", "serd-0"),
        "libsndfile": find_package(cnf, "SNDFILE", "sndfile"),
        "libcsv": cnf.check_cc(header_name="csv.h", lib="csv", uselib_store="CSV", define_name="",
                               mandatory=False),
    }
    env.COMMAND_LACKS = [name for name, is_found in found.items() if not is_found]
    env.CORE_TESTS_LACKS = [] if find_package(cnf, "CHECK", "check") else ["Check"]
    env.TESTS_LACKS = env.COMMAND_LACKS + env.CORE_TESTS_LACKS


@conf
def report_parts(cnf: ConfigurationContext) -> None:
    for part in ("COMMAND", "TESTS"):
        if lacks := cnf.env[f"{part}_LACKS"]:
            Logs.warn(f"Leaving out {PARTS[part]}, for want of {', '.join(lacks)}. "
                      "The plugins and the library are not affected.")


@conf
def require_part(bld: BuildContext, part: str) -> None:
    if lacks := bld.env[f"{part}_LACKS"]:
        bld.fatal(f"`{bld.cmd}` needs {', '.join(lacks)}, which configure did not find. "
                  f"Run ./waf setup {bld.cmd}")
