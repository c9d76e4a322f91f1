"""Outside waf, nothing drops the flags that break the laws, so the core has to refuse them."""
import os
import shlex
import subprocess
import unittest

from project import SOURCE

CC = shlex.split(os.environ.get("CC", "cc"))
CORE = SOURCE / "core"


def compile_core(flags, sources):
    command = [*CC, "-std=c11", "-fsyntax-only", f"-I{CORE}", *flags.split(), *sources]
    return subprocess.run(command, capture_output=True, text=True)


class FastMaths(unittest.TestCase):
    def assert_refused(self, flags, source):
        result = compile_core(flags, [source])
        self.assertNotEqual(result.returncode, 0, f"{source} compiles with {flags}")
        self.assertIn("dezip needs IEEE arithmetic", result.stderr)

    def test_every_file_refuses(self):
        for source in CORE.rglob("*.c"):
            self.assert_refused("-ffast-math -E", source)

    def test_each_flag_is_refused(self):
        flags = ["-Ofast", "-ffinite-math-only"]
        macros = compile_core("-dM -E -fno-signed-zeros -xc", [os.devnull]).stdout
        if "__NO_SIGNED_ZEROS__" in macros:  # GCC reports the other parts too
            flags += ["-funsafe-math-optimizations", "-freciprocal-math", "-fno-signed-zeros",
                      "-ffast-math -fno-finite-math-only", "-fsingle-precision-constant"]
        for flag in flags:
            self.assert_refused(flag, CORE / "settings.c")

    def test_harmless_flags_are_accepted(self):
        result = compile_core("-O3 -fno-math-errno -fno-trapping-math", [CORE / "settings.c"])
        self.assertEqual(result.returncode, 0, result.stderr)
