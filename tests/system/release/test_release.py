"""A program, project or script that was written against a release still works.

Each folder here is a release, and is never edited. tests/tools/wrap plays each bundle format.
"""
import re
import unittest
from decimal import Decimal
from pathlib import Path

from project import BUILD, SOURCE, run, scratch
from promises import promises, read_bundle

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/promises.tsv"))

# What a later release changed on purpose. CHANGELOG.md has the upgrade step of each.
CHANGED = {("port", uri, "00", symbol, "ControlPort", "InputPort", "default=0", "minimum=0")
           for uri, symbol in (("urn:dezip:gain", "mode"), ("urn:dezip:gain-stereo", "mode"),
                               ("urn:dezip:twin", "dezip_mode"))}


def promised(release):
    return (release / "promises.tsv").read_text().splitlines()


def parts(line):
    """Splits a promise so that a new mode breaks none: each number keeps its name."""
    kind, uri, *rest = line.split("\t")
    if kind == "modes":
        return [(kind, uri, mode) for mode in rest]
    is_mode = kind == "port" and rest[1] in ("mode", "dezip_mode")
    return [(kind, uri, *(word for word in rest if not (is_mode and word.startswith("maximum="))))]


class Releases(unittest.TestCase):
    def setUp(self):
        self.assertTrue(RELEASES)
        self.folder = scratch(self.addCleanup)

    def test_ports_modes_presets_and_options_stand(self):
        now = {part for line in promises(BUILD) for part in parts(line)}
        for release in RELEASES:
            then = {part for line in promised(release) for part in parts(line)}
            self.assertEqual(sorted(then - now - CHANGED), [])

    def test_later_ports_are_optional_and_raise_the_minor_version(self):
        graph = read_bundle(BUILD / "lv2/dezip.lv2")
        for release in RELEASES:
            ports = [line.split("\t") for line in promised(release) if line.startswith("port")]
            for uri in {port[1] for port in ports}:
                symbols = {port[3] for port in ports if port[1] == uri}
                for port in (graph[node] for node in graph[uri]["port"]):
                    if port["symbol"][0] not in symbols:
                        with self.subTest(uri=uri, port=port["symbol"]):
                            self.assertIn("connectionOptional", " ".join(port["portProperty"]))
                            self.assertGreater(int(graph[uri]["minorVersion"][0]),
                                               int(release.name.split(".")[1]))

    def test_each_function_keeps_its_type(self):
        """C refuses a second declaration that differs from the first."""
        for release in RELEASES:
            header = (release / "dezip.h").read_text()
            declarations = re.findall(r"^DEZIP_API [^;]*;", header, re.M)
            self.assertEqual(len(declarations), len(re.findall(r"^dezip_\w+\(", header, re.M)))
            source = self.folder / "both.c"
            source.write_text("\n".join(["#include <dezip.h>", *declarations, ""]))
            run("cc", "-std=c11", "-Werror", "-fsyntax-only", f"-I{SOURCE / 'core'}", source)

    def test_programs_print_the_same_with_their_own_header_and_with_this_one(self):
        (self.folder / "libdezip.so.0").symlink_to(BUILD / "core/libdezip.so")
        for source in (source for release in RELEASES for source in release.glob("*.c")):
            for headers in (source.parent, SOURCE / "core"):
                with self.subTest(source=source, headers=headers):
                    program = self.folder / source.name
                    program.write_text(source.read_text())  # Away from the header beside it
                    run("cc", "-std=c11", "-Werror", f"-I{headers}", program, "libdezip.so.0",
                        "-lm", "-o", "program", cwd=self.folder)
                    output = run(self.folder / "program", env={"LD_LIBRARY_PATH": self.folder})
                    self.assert_prints(output, source.with_suffix(".out").read_text())

    def assert_prints(self, output, expected):
        """Curves keep within 1e-6 of a release's, which can tip the rounding of a sixth digit."""
        number = re.compile(r"-?\d+\.\d+")
        self.assertEqual(number.sub("#", output), number.sub("#", expected))
        for now, then in zip(number.findall(output), number.findall(expected)):
            self.assertLessEqual(abs(Decimal(now) - Decimal(then)), Decimal("1e-6"))
