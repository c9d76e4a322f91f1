"""A clone of the last commit, and the archive made from it, as somebody else would use them."""
import os
import shutil
import time
import unittest

from installed import assert_command_smooths
from project import SOURCE, VERSION, WAF, files_under, run, scratch, write_program


@unittest.skipUnless((SOURCE / ".git").exists(), "this is not a git checkout")
class Dist(unittest.TestCase):
    def setUp(self):
        self.home = scratch(self.addCleanup)
        self.clone = self.home / "a clone"
        run("git", "clone", "--quiet", SOURCE.as_uri(), self.clone)

        # The launchers find this waf on PATH, and so need no network.
        write_program(self.home / "bin/waf", f"os.execv(sys.executable, {WAF!r} + sys.argv[1:])")
        self.env = {"PATH": f"{self.home / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def check_tree(self, tree):
        prefix = self.home / "prefix"
        output = run("./waf", "configure", "build", "test", "install", f"--prefix={prefix}",
                     cwd=tree, env=self.env)
        self.assertRegex(output, r"\n[1-9]\d* passed, 0 failed\n")
        if (tree / ".git").exists():
            self.assertEqual(run("git", "status", "--porcelain", cwd=tree), "")
        shutil.rmtree(tree)
        assert_command_smooths(self, prefix / "bin/dezip")

    def unpack_archive(self, tree, folder):
        run("./waf", "dist", cwd=tree, env=self.env)
        shutil.unpack_archive(tree / f"dezip-{VERSION}.tar.gz", self.home / folder)
        return self.home / folder / f"dezip-{VERSION}"

    def test_clone(self):
        self.check_tree(self.clone)

    def test_archive(self):
        tree = self.unpack_archive(self.clone, "unpacked")
        shutil.rmtree(self.clone)
        self.check_tree(tree)

    def test_archive_holds_the_tracked_and_single_files_and_can_make_itself(self):
        tracked = set(run("git", "ls-files", "-z", cwd=self.clone).split("\0")[:-1])
        tracked |= {"single/dezip.c", "single/dezip.h"}
        (self.clone / "private-notes.txt").touch()
        first = self.unpack_archive(self.clone, "first")
        self.assertEqual(files_under(first), tracked)

        run("./waf", "configure", cwd=first, env=self.env)
        self.assertEqual(files_under(self.unpack_archive(first, "second")), tracked)

    def test_archive_has_the_same_bytes_whenever_and_from_wherever_it_is_made(self):
        name = f"dezip-{VERSION}.tar.gz"
        unpacked = self.unpack_archive(self.clone, "unpacked")
        first = (self.clone / name).read_bytes()

        (self.clone / "README.md").chmod(0o664)
        os.utime(self.clone / "wscript", (1, 1))
        time.sleep(1.1)  # gzip would note the time, in whole seconds
        for tree in (self.clone, unpacked):
            run("./waf", "dist", cwd=tree, env=self.env)
            self.assertTrue((tree / name).read_bytes() == first, tree)
