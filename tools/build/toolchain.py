"""The C compiler and its flags. `use` names: MODULE for a loadable binary, and LTO."""
from __future__ import annotations

from waflib import Logs, Options
from waflib.Build import BuildContext
from waflib.Configure import ConfigurationContext, conf
from waflib.Options import OptionsContext
from waflib.TaskGen import before_method, feature, task_gen

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wstrict-prototypes",
            "-Wmissing-prototypes"]

# These come after the user's flags. Output is bit-identical across block sizes only if vector and
# scalar code round alike, so nothing may be fused.
EXACT_MATHS = ["-ffp-contract=off", "-fno-math-errno"]

# These would remove the checks for NaN, or reorder sums; at link time they would also make the
# plugin change its host's floating-point mode.
FAST_MATHS = {"-Ofast", "-ffast-math", "-funsafe-math-optimizations", "-ffinite-math-only",
              "-fassociative-math", "-freciprocal-math", "-fno-signed-zeros", "-fno-honor-nans",
              "-fno-honor-infinities", "-fapprox-func", "-ffp-model=fast",
              "-fsingle-precision-constant"}

SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


def options(opt: OptionsContext) -> None:
    opt.load("compiler_c")
    group = opt.get_option_group("Configuration options")
    group.add_option("--sanitize", action="store_true", help="build with ASan and UBSan")
    group.add_option("--werror", action="store_true", help="treat warnings as errors")


def drop_fast_maths(cnf: ConfigurationContext) -> None:
    dropped: set[str] = set()
    for name in ("CPPFLAGS", "CFLAGS", "LINKFLAGS", "LDFLAGS"):
        dropped |= FAST_MATHS.intersection(cnf.env[name])
        cnf.env[name] = [flag for flag in cnf.env[name] if flag not in FAST_MATHS]
    if dropped:
        Logs.warn(f"Ignoring {' '.join(sorted(dropped))}: dezip needs IEEE arithmetic")


def supports(cnf: ConfigurationContext, flag: str) -> bool:
    return bool(cnf.check_cc(msg=f"Checking for {flag}", cflags=["-Werror", flag],
                             linkflags=[flag], mandatory=False))


def configure_windows(cnf: ConfigurationContext) -> None:
    cnf.env.append_value("LINKFLAGS_MODULE", "-static-libgcc")
    # MinGW's isfinite() and its kin hand every argument to their float branch as well.
    cnf.env.append_value("CFLAGS", "-Wno-float-conversion")
    if cnf.env.DEST_CPU in ("x86", "x86_64") and cnf.env.CC_NAME == "gcc":
        # GCC spills AVX registers as if the stack were aligned for them (its bug 54412).
        unaligned = "-Wa,-muse-unaligned-vector-move"
        cnf.env.append_value("CFLAGS",
                             unaligned if supports(cnf, unaligned) else "-DDEZIP_PORTABLE")


def configure(cnf: ConfigurationContext) -> None:
    cnf.load("compiler_c")
    drop_fast_maths(cnf)
    env = cnf.env
    env.prepend_value("CFLAGS", ["-std=c11", "-O2", "-g", "-fvisibility=hidden"] + WARNINGS)
    env.append_value("CFLAGS", EXACT_MATHS)
    if env.CC_NAME == "clang":  # serd's header is full of _Nonnull
        env.append_value("CFLAGS", "-Wno-nullability-extension")

    if env.DEST_BINFMT == "pe":
        configure_windows(cnf)
    else:
        env.append_value("CFLAGS", "-fPIC")
    env.MODULE_SUFFIX = {"pe": ".dll", "mac-o": ".dylib"}.get(env.DEST_BINFMT, ".so")
    # Packing neighbouring doubles into vectors lengthens the smoothers' chains of dependent steps.
    if supports(cnf, "-fno-tree-slp-vectorize"):
        env.append_value("CFLAGS", "-fno-tree-slp-vectorize")
    if supports(cnf, "-flto"):
        env.CFLAGS_LTO = ["-flto"]
        env.LINKFLAGS_LTO = ["-flto", "-O2"] + EXACT_MATHS

    env.SANITIZE = Options.options.sanitize
    if env.SANITIZE:
        env.append_value("CFLAGS", SANITIZERS + ["-fno-omit-frame-pointer"])
        env.append_value("LINKFLAGS", SANITIZERS)
    elif env.DEST_BINFMT == "elf":  # Clang leaves the sanitizers' symbols for the program to define
        env.append_value("LINKFLAGS_MODULE", ["-Wl,--as-needed", "-Wl,--no-undefined"])
    if Options.options.werror:
        env.append_value("CFLAGS", "-Werror")


@feature("c")
@before_method("process_source")
def number_objects(generator: task_gen) -> None:
    """waf counts within each wscript, so two that compile one source would share its object."""
    generator.idx = generator.tg_idx_count


@conf
def module(bld: BuildContext, path: str, use: str = "", **more: object) -> task_gen:
    """Builds a binary for hosts to load, at `path` under build/ with the platform's suffix."""
    binary = bld.shlib(target=bld.bldnode.find_or_declare(path + bld.env.MODULE_SUFFIX),
                       use=f"{use} MODULE", **more)
    binary.env.cshlib_PATTERN = "%s"
    binary.env.DEST_BINFMT = ""  # Or waf would put a Windows import library in the bundle
    return binary
