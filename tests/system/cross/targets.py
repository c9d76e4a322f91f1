"""Builds for other machines. They stay under build/cross, so a second run is quick."""
import re

from project import BUILD, run, waf

CROSS = BUILD / "cross"


def run_core_tests(name, env, runner=""):
    """Returns the build folder."""
    output = waf(CROSS / name, "configure", "test-core", "--werror", f"--runner={runner}", env=env)
    n_checks = sum(int(count) for count in re.findall(r"^100%: Checks: (\d+)", output, re.M))
    assert n_checks, output
    print(f"\n{name}: {n_checks} checks of the core passed", flush=True)
    return CROSS / name


def disassemble_core(out, objdump="objdump"):
    return run(objdump, "--disassemble", *out.glob("core/**/*.o"))


def unpack_check(architecture):
    """Returns a root that holds Debian's Check for another architecture.

    apt gets lists of its own, so this needs no root and adds no architecture to the system.
    """
    root = CROSS / f"check-{architecture}"
    if not root.exists():
        work = CROSS / f"apt-{architecture}"
        (work / "lists/partial").mkdir(parents=True, exist_ok=True)
        settings = {"Dir::State::Lists": work / "lists", "Dir::State::status": "/dev/null",
                    "Dir::Cache": work, "APT::Architecture": architecture,
                    "APT::Architectures": architecture, "Acquire::Languages": "none"}
        apt = ["apt-get", *(f"-o{name}={value}" for name, value in settings.items())]
        run(*apt, "update")
        run(*apt, "download", "check", "libsubunit-dev", cwd=work)
        for package in work.glob("*.deb"):
            run("dpkg-deb", "--extract", package, work / "root")
        (work / "root").rename(root)
    return root
