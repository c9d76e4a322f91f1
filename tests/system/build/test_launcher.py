"""Each place that ./waf takes waf from. Every program and URL here is the test's own."""
import hashlib
import shutil
import sys
import tarfile
import unittest

from project import SOURCE, run, scratch, write_program

PINNED_SHA256 = "4a47a431b86d5c42fa23b8474aaf752384dcaed65fe9e6aa1f518c103d38a7d1"

FAKE_WAF = """
if sys.argv[1:] == ["--version"]:
    print("waf {version} (0000)")
else:
    print("ran {name} with", sys.argv[1:])
    sys.exit("fail" in sys.argv)
"""

FAKE_CONDA = """
import shutil
print(*sys.argv[1:], file=open({log!r}, "a"))
shutil.copytree({package!r}, sys.argv[sys.argv.index("--prefix") + 1])
"""


class Launcher(unittest.TestCase):
    def setUp(self):
        self.home = scratch(self.addCleanup)
        self.bin = self.home / "bin"
        self.archive = self.home / "waf.tar.bz2"
        self.conda_log = self.home / "conda.log"
        self.launcher = self.home / "a checkout/waf"
        self.cache = self.launcher.parent / ".waf-cache"
        self.launcher.parent.mkdir()
        shutil.copy(SOURCE / "waf", self.launcher)

    def launch(self, *arguments, succeeds=True):
        return run(sys.executable, self.launcher, *arguments, cwd=self.home, succeeds=succeeds,
                   env={"PATH": self.bin, "DEZIP_WAF_URL": self.archive.as_uri()})

    def add_waf(self, path, name, version="2.1.9"):
        write_program(path, FAKE_WAF.format(name=name, version=version))

    def add_conda(self, name, version="2.1.9"):
        package = self.home / f"{name}-package"
        self.add_waf(package / "bin/waf", name, version)
        write_program(self.bin / name,
                      FAKE_CONDA.format(log=str(self.conda_log), package=str(package)))

    def add_archive(self, pinned=True):
        self.add_waf(self.home / "waf-light", "the archive")
        with tarfile.open(self.archive, "w:bz2") as archive:
            archive.add(self.home / "waf-light", "waf-2.1.9/waf-light")
        if pinned:
            text = self.launcher.read_text()
            self.assertIn(PINNED_SHA256, text)
            digest = hashlib.sha256(self.archive.read_bytes()).hexdigest()
            self.launcher.write_text(text.replace(PINNED_SHA256, digest))

    def test_cache_comes_first(self):
        self.add_waf(self.cache / "waf-2.1.9/waf", "the cache")
        self.add_waf(self.bin / "waf", "PATH")
        self.assertEqual(self.launch("a b", "--c"), "ran the cache with ['a b', '--c']\n")

    def test_path_comes_before_conda(self):
        self.add_waf(self.bin / "waf", "PATH")
        self.add_conda("conda")
        self.assertEqual(self.launch("build"), "ran PATH with ['build']\n")
        self.assertFalse(self.conda_log.exists())

    def test_failure_of_waf_is_passed_on(self):
        self.add_waf(self.bin / "waf", "PATH")
        self.assertIn("ran PATH", self.launch("fail", succeeds=False))

    def test_other_version_on_path_is_passed_over(self):
        self.add_waf(self.bin / "waf", "PATH", "2.0.26")
        self.add_archive()
        self.assertIn("ran the archive", self.launch())

    def test_launcher_on_path_does_not_call_itself(self):
        write_program(self.bin / "waf", f"os.execv(sys.executable, [sys.executable, "
                                        f"{str(self.launcher)!r}] + sys.argv[1:])")
        self.add_archive()
        self.assertIn("ran the archive", self.launch())

    def test_each_conda_comes_before_the_archive_and_is_asked_once(self):
        for name in ("micromamba", "mamba", "conda"):
            with self.subTest(name):
                self.setUp()
                self.add_conda(name)
                self.add_archive()
                self.assertIn(f"ran {name} with", self.launch())
                self.assertEqual(self.launch(), f"ran {name} with []\n")
                self.assertRegex(self.conda_log.read_text(),
                                 r"\Acreate .*--no-deps .*--channel conda-forge waf=2\.1\.9\n\Z")

    def test_failing_condas_give_way_to_the_archive(self):
        write_program(self.bin / "micromamba", "sys.exit('no such package')")
        self.add_conda("conda", "2.0.26")
        self.add_archive()
        output = self.launch()
        self.assertIn("no such package", output)
        self.assertIn("not a working waf 2.1.9", output)
        self.assertIn("ran the archive", output)

    def test_archive_is_fetched_once(self):
        self.add_archive()
        self.assertIn("ran the archive", self.launch())
        self.archive.unlink()
        self.assertEqual(self.launch(), "ran the archive with []\n")

    def test_emptied_cache_is_filled_again(self):
        (self.cache / "waf-2.1.9/leftover").mkdir(parents=True)
        self.add_archive()
        self.assertIn("ran the archive", self.launch())

    def test_archive_with_another_checksum_is_refused(self):
        self.add_archive(pinned=False)
        output = self.launch(succeeds=False)
        self.assertIn(f"not {PINNED_SHA256}", output)
        self.assertNotIn("ran the archive", output)
        self.assertEqual(list(self.cache.iterdir()), [])

    def test_with_no_source_it_says_what_to_do(self):
        output = self.launch(succeeds=False)
        self.assertIn("Put one on PATH", output)
        self.assertNotIn("Traceback", output)
