"""build/single/dezip.c and dezip.h, as a plugin's author would use them."""
import os
import re
import shutil
import unittest

from project import BUILD, SOURCE, exported_symbols, run, scratch

COMPILERS = [name for name in ("gcc", "clang") if shutil.which(name)]
IS_FULL = os.environ.get("DEZIP_FULL") == "1"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
EXAMPLES = SOURCE / "docs/examples"
TESTS = SOURCE / "tests"


class SingleFiles(unittest.TestCase):
    def setUp(self):
        self.assertTrue(COMPILERS)
        self.folder = scratch(self.addCleanup)
        for name in ("dezip.c", "dezip.h"):
            shutil.copy(BUILD / "single" / name, self.folder)

    def run_here(self, *command, **options):
        return run(*command, cwd=self.folder, **options)

    def check_with(self, objects, sources):
        """Builds and runs a Check program against each object."""
        check = run("pkg-config", "--cflags", "--libs", "check").split()
        sources = [*sources, TESTS / "support/main.c"]
        self.run_here("cc", "-c", "-I.", f"-I{TESTS / 'support'}", f"-I{TESTS / 'core'}", *sources)
        for core in objects:
            self.run_here("cc", *(f"{source.stem}.o" for source in sources), core, *check, "-lm")
            sample = {} if IS_FULL else {"DEZIP_SAMPLE": 1}
            self.assertRegex(self.run_here("./a.out", env=sample), r"100%: Checks: [1-9]")

    def test_they_compile_with_no_flags_and_pass_the_laws(self):
        for compiler in COMPILERS:
            self.assertEqual(self.run_here(compiler, "-c", "dezip.c", "-o", f"{compiler}.o"), "")
            self.run_here(compiler, *STRICT, "-std=c11", "-fsyntax-only", "dezip.c")
        self.check_with([f"{compiler}.o" for compiler in COMPILERS],
                        [TESTS / "core/subjects.c", *(TESTS / "core/laws").glob("*.c")])

    def test_an_optimiser_fuses_nothing(self):
        """A bank gives the same bits in vectors as one value at a time only if nothing is fused."""
        compilers = COMPILERS if IS_FULL else COMPILERS[:1]
        for compiler in compilers:
            self.run_here(compiler, "-O2", "-c", "dezip.c", "-o", f"{compiler}.o")
        self.check_with([f"{compiler}.o" for compiler in compilers], [TESTS / "core/test_bank.c"])

    @unittest.skipUnless((BUILD / "dezip").exists(), "needs the dezip command")
    def test_the_manuals_plugin_exports_only_its_descriptor_and_is_smooth(self):
        shutil.copy(EXAMPLES / "filter.c", self.folder)
        shutil.copytree(EXAMPLES / "lv2", self.folder / "lv2")
        manual = (SOURCE / "docs/library.md").read_text()
        self.run_here(*re.search(r"^    (cc .*filter\.so)$", manual, re.M)[1].split())
        self.assertEqual(exported_symbols(self.folder / "lv2/filter.lv2/filter.so"),
                         {"lv2_descriptor"})

        report = self.run_here(BUILD / "dezip", "check", "urn:example:filter",
                               env={"LV2_PATH": self.folder / "lv2", "HOME": self.folder})
        for control in ("cutoff", "gain"):
            self.assertRegex(report, rf"(?m)^ *{control} +smooth\b")

    def test_the_manuals_plugin_is_cpp_too(self):
        self.run_here("c++", "-std=c++20", *STRICT, "-Wno-missing-field-initializers", "-I.",
                      "-fsyntax-only", "-x", "c++", EXAMPLES / "filter.c")
