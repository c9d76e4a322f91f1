"""Where `waf install` puts things: PREFIX, and each of DEFAULTS in upper case."""
from __future__ import annotations

import os
import sys

from waflib import Context, Options
from waflib.Configure import ConfigurationContext
from waflib.Options import OptionsContext

DEFAULTS = {
    "bindir": "PREFIX/bin",
    "libdir": "PREFIX/lib",
    "includedir": "PREFIX/include",
    "mandir": "PREFIX/share/man",
    "bashdir": "PREFIX/share/bash-completion/completions",
    "lv2dir": "LIBDIR/lv2",
}


def options(opt: OptionsContext) -> None:
    group = opt.get_option_group("Configuration options")
    group.add_option("--prefix", default=os.environ.get("PREFIX"),
                     help="installation prefix [default: /usr/local]")
    for name, default in DEFAULTS.items():
        group.add_option(f"--{name}", metavar="DIR", help=f"[default: {default}]")
    group.add_option("--lv2-user", action="store_true",
                     help="install the bundle in your own LV2 folder; the prefix defaults to "
                          "~/.local")


def user_lv2_folder() -> str:
    if sys.platform == "darwin":
        return "~/Library/Audio/Plug-Ins/LV2"
    if sys.platform in ("win32", "cygwin", "msys") and "APPDATA" in os.environ:
        return os.path.join(os.environ["APPDATA"], "LV2")
    return "~/.lv2"


def absolute(path: str) -> str:
    return os.path.normpath(os.path.join(Context.launch_dir, os.path.expanduser(path)))


def given_folders(cnf: ConfigurationContext) -> dict[str, str]:
    given = {name: vars(Options.options)[name] for name in ("prefix", *DEFAULTS)}
    if Options.options.lv2_user:
        if given["lv2dir"]:
            cnf.fatal("--lv2dir and --lv2-user both say where the bundle goes: give one")
        given["lv2dir"] = user_lv2_folder()
        given["prefix"] = given["prefix"] or "~/.local"  # So that installing needs no root
    return {name: absolute(folder) for name, folder in given.items() if folder}


def configure(cnf: ConfigurationContext) -> None:
    # `setup` is also run for its packages alone, and `uninstall` must still find the files then.
    # waf empties its own cache before this runs, so the choice has a file of its own.
    chosen = given_folders(cnf)
    stored = cnf.bldnode.make_node("install-folders.json")
    if not chosen and getattr(Options.options, "after_setup", False) and stored.exists():
        chosen = stored.read_json()
    stored.write_json(chosen)

    cnf.env.PREFIX = absolute(chosen.get("prefix", "/usr/local"))
    for name, default in DEFAULTS.items():
        parent, rest = default.split("/", 1)
        cnf.env[name.upper()] = absolute(chosen.get(name) or os.path.join(cnf.env[parent], rest))
    cnf.msg("Install prefix", cnf.env.PREFIX)
    cnf.msg("LV2 folder", cnf.env.LV2DIR)


def refuse_late_options(ctx: Context.Context) -> None:
    """Stops `waf install --prefix=DIR`, which would otherwise install somewhere else."""
    if not {"configure", "setup", "distcheck"} & {*Options.commands}:
        late = {f"--{name}" for name in ("prefix", "lv2-user", "sanitize", "werror", *DEFAULTS)}
        for option in late & {argument.split("=")[0] for argument in sys.argv}:
            ctx.fatal(f"{option} is an option of configure: "
                      f"run ./waf configure {' '.join(sys.argv[1:])}")
