"""Where install puts each file, and that uninstall takes back those and no others."""
import shutil
import unittest

from installed import assert_command_smooths
from project import BUILD, SOURCE, VERSION, files_under, run, scratch, waf

BUNDLE = files_under(BUILD / "lv2/dezip.lv2")
MAN_PAGES = [page.stem for page in SOURCE.glob("docs/man/*.1.in")]
LIBRARY = ["libdezip.a", "libdezip.so", "libdezip.so.0", f"libdezip.so.{VERSION}",
           "pkgconfig/dezip.pc"]


def expected(prefix, **folders):
    folders = {"bin": f"{prefix}/bin", "lib": f"{prefix}/lib", "lv2": f"{prefix}/lib/lv2",
               "include": f"{prefix}/include", "man": f"{prefix}/share/man",
               "bash": f"{prefix}/share/bash-completion/completions"} | folders
    return {f"{folders['bin']}/dezip", f"{folders['bash']}/dezip", f"{folders['include']}/dezip.h",
            *(f"{folders['man']}/man1/{name}" for name in MAN_PAGES),
            *(f"{folders['lib']}/{name}" for name in LIBRARY),
            *(f"{folders['lv2']}/dezip.lv2/{name}" for name in BUNDLE)}


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.out = scratch(cls.addClassCleanup)

    def setUp(self):
        self.root = scratch(self.addCleanup)

    def check_wrap(self, command, home):
        """The command has to find the wrapper's binary, wherever that went."""
        folder = scratch(self.addCleanup)
        shutil.copytree(BUILD / "lv2/dezip.lv2", folder / "lv2/original.lv2",
                        ignore=shutil.ignore_patterns("dezip-wrap.so"))
        run(command, "wrap", "urn:dezip:gain", "-o", folder,
            env={"HOME": home or folder, "LV2_PATH": folder / "lv2"})
        [copy] = folder.glob("*.lv2/dezip-wrap.so")
        [installed] = self.root.rglob("dezip-wrap.so")
        self.assertTrue(copy.read_bytes() == installed.read_bytes())

    def check(self, options, files, command, home=None):
        env = {"HOME": home} if home else {}
        output = waf(self.out, "configure", "build", "install", *options, env=env)
        # Or `sudo ./waf install` would leave root's files in the build folder.
        self.assertNotRegex(output.partition("'build' finished")[2], "Compiling|Linking")
        self.assertEqual(files_under(self.root), files)
        assert_command_smooths(self, self.root / command, home)
        self.check_wrap(self.root / command, home)

        neighbour = (self.root / command).with_name("neighbour")
        neighbour.touch()
        waf(self.out, "uninstall", *(each for each in options if each.startswith("--destdir")))
        self.assertEqual(files_under(self.root), {str(neighbour.relative_to(self.root))})

    def test_prefix(self):
        self.check([f"--prefix={self.root}/my apps"], expected("my apps"), "my apps/bin/dezip")

    def test_destdir_with_the_default_prefix(self):
        self.check([f"--destdir={self.root}"], expected("usr/local"), "usr/local/bin/dezip")

    def test_each_folder_can_be_chosen(self):
        folders = {name: f"{name}-here" for name in ("bin", "lib", "lv2", "include", "man", "bash")}
        options = [f"--{name}dir={self.root}/{folder}" for name, folder in folders.items()]
        self.check([f"--prefix={self.root}/unused", *options], expected("unused", **folders),
                   "bin-here/dezip")

    def test_lv2_user_stays_in_the_home_folder(self):
        self.check(["--lv2-user"], expected(".local", lv2=".lv2"), ".local/bin/dezip", self.root)

    def test_a_plain_setup_keeps_the_folders_and_a_plain_configure_does_not(self):
        env = {"HOME": self.root}
        waf(self.out, "configure", "install", "--lv2-user", env=env)
        self.assertTrue(files_under(self.root))
        self.assertIn(str(self.root / ".lv2"), waf(self.out, "setup", env=env))
        waf(self.out, "uninstall")
        self.assertEqual(files_under(self.root), set())
        self.assertIn("/usr/local/lib/lv2", waf(self.out, "configure", env=env))

    def test_two_places_for_the_bundle_are_refused(self):
        output = waf(self.root, "configure", "--lv2-user", "--lv2dir=here", succeeds=False)
        self.assertIn("--lv2dir and --lv2-user", output)

    def test_prefix_after_configure_is_refused(self):
        waf(self.out, "configure")
        output = waf(self.out, "install", "--prefix=/opt", f"--destdir={self.root}", succeeds=False)
        self.assertIn("--prefix is an option of configure", output)
        self.assertEqual(files_under(self.root), set())
