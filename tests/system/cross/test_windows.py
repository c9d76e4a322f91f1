"""The bundle, built with MinGW and run under Wine."""
import re
import unittest

from foreign_bundle import ForeignBundle
from project import run


class Windows(ForeignBundle, unittest.TestCase):
    triplet = "x86_64-w64-mingw32"
    binary_name = "dezip.dll"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The overrides keep Wine from offering to fetch Mono and Gecko, and from making menus.
        cls.wine = {"WINEPREFIX": cls.home / "wine", "WINEDEBUG": "-all", "DISPLAY": "",
                    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        cls.addClassCleanup(run, "wineserver", "--wait", env=cls.wine)

    def run_host(self, *arguments):
        """Wine's own services inherit the output, and a pipe would wait for them to end."""
        output = self.home / "output"
        run("sh", "-c", 'wine "$@" >"$0" 2>"$0.log" || { cat "$0.log"; false; }', output, self.host,
            self.binary, *arguments, env=self.wine)
        return output.read_text().split()

    def test_dll_needs_only_windows_and_exports_only_the_descriptor(self):
        headers = run(f"{self.triplet}-objdump", "-p", self.binary)
        self.assertCountEqual(re.findall(r"DLL Name: (\S+)", headers),
                              ["KERNEL32.dll", "msvcrt.dll"])
        self.assertEqual(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.M), ["lv2_descriptor"])
