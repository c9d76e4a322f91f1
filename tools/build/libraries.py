"""Finds the libraries, and leaves out the parts whose libraries are missing.

`use` names: M, DL, PTHREAD, LV2, CHECK, CSV, and the keys of COMMAND_PACKAGES.
"""
from __future__ import annotations

from waflib import Logs
from waflib.Build import BuildContext
from waflib.Configure import ConfigurationContext, conf

# Each part has env.PART_LACKS, the names of the libraries that it needs and that were not found.
PARTS = {"COMMAND": "the dezip command", "WINDOW": "the plugins' window", "TESTS": "the tests",
         "CORE_TESTS": "the core's tests"}

# Each `use` name, with the library's own name and pkg-config's
COMMAND_PACKAGES = {
    "LILV": ("lilv", "lilv-0"),
    "SERD": ("serd", "serd-0"),
    "SORD": ("sord", "sord-0"),
    "GLIB": ("GLib", "glib-2.0"),
    "SNDFILE": ("libsndfile", "sndfile"),
    "MPG123": ("libmpg123", "libmpg123"),
    "OGG": ("libogg", "ogg"),
    "VORBISENC": ("libvorbisenc", "vorbisenc vorbis"),
    "ICU": ("ICU", "icu-i18n icu-uc"),
    "XML": ("libxml2", "libxml-2.0"),
    "JANSSON": ("Jansson", "jansson"),
    "KISSFFT": ("KISS FFT", "kissfft-float"),
}


@conf
def find_package(cnf: ConfigurationContext, store: str, package: str) -> bool:
    """Asks pkg-config. The library's headers count as the system's, so they raise no warning."""
    found = bool(cnf.env.PKGCONFIG) and cnf.check_cfg(
        package=package, uselib_store=store, args="--cflags --libs", global_define=False,
        mandatory=False) is not None
    cnf.env.append_value(f"CFLAGS_{store}",
                         [f"-isystem{folder}" for folder in cnf.env[f"INCLUDES_{store}"]])
    cnf.env[f"INCLUDES_{store}"] = []
    return found


def configure(cnf: ConfigurationContext) -> None:
    env = cnf.env
    env.LIB_M = ["m"]
    env.LIB_PTHREAD = ["pthread"]
    cnf.check_cc(lib="dl", uselib_store="DL", mandatory=False)
    cnf.find_program(["pkg-config", "pkgconf"], var="PKGCONFIG", mandatory=False)

    find_package(cnf, "LV2", "lv2")  # The headers are enough where the compiler sees them
    if not cnf.check_cc(header_name="lv2/core/lv2.h", use="LV2", define_name="", mandatory=False):
        cnf.fatal("The LV2 headers are missing. `./waf setup` installs them (Debian: lv2-dev).")

    env.COMMAND_LACKS = [name for store, (name, package) in COMMAND_PACKAGES.items()
                         if not find_package(cnf, store, package)]
    if not cnf.check_cc(header_name="csv.h", lib="csv", uselib_store="CSV", define_name="",
                        mandatory=False):
        env.append_value("COMMAND_LACKS", "libcsv")
    env.CORE_TESTS_LACKS = [] if find_package(cnf, "CHECK", "check") else ["Check"]
    env.TESTS_LACKS = env.COMMAND_LACKS + env.CORE_TESTS_LACKS


@conf
def report_parts(cnf: ConfigurationContext) -> None:
    for part in ("COMMAND", "WINDOW", "TESTS"):
        if lacks := cnf.env[f"{part}_LACKS"]:
            Logs.warn(f"Leaving out {PARTS[part]}, for want of {', '.join(lacks)}. "
                      "The plugins and the library are not affected.")


@conf
def require_part(bld: BuildContext, part: str) -> None:
    if lacks := bld.env[f"{part}_LACKS"]:
        bld.fatal(f"`{bld.cmd}` needs {', '.join(lacks)}, which configure did not find. "
                  f"Run ./waf setup {bld.cmd}")
