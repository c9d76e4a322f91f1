"""`waf setup`, against stand-ins for apt, dpkg and sudo that only record their arguments."""
import os
import shutil
import unittest

from project import SOURCE, scratch, waf, write_program

EVERYTHING = {name for top in (".ci", "core", "plugin", "tests", "tools", "ttl")
              for path in (SOURCE / top).rglob("packages.txt") for name in path.read_text().split()}


class Setup(unittest.TestCase):
    def setUp(self):
        self.home = scratch(self.addCleanup)
        self.bin = self.home / "bin"
        self.log = self.home / "log"
        self.log.touch()
        self.add_recorder("apt-get")
        self.add_recorder("sudo")
        (self.bin / "env").symlink_to(shutil.which("env"))

    def add_recorder(self, name, then=""):
        write_program(self.bin / name,
                      f"print({name!r}, *sys.argv[1:], file=open({str(self.log)!r}, 'a'))\n{then}")

    def set_missing(self, *missing, more_rows=()):
        rows = [f"installed {name}," for name in EVERYTHING - {*missing}] + [*more_rows]
        write_program(self.bin / "dpkg-query", f"print(*{rows!r}, sep='\\n')")

    def setup(self, *commands, user_id=0, configures=False):
        """Without a compiler on PATH, configure fails and the commands after it do not run."""
        (self.home / "sitecustomize.py").write_text(f"import os\nos.geteuid = lambda: {user_id}\n")
        path = f"{self.bin}{os.pathsep}{os.environ['PATH']}" if configures else self.bin
        env = {"PATH": path, "PYTHONPATH": self.home} | ({} if configures else {"CC": "no-cc"})
        return waf(self.home / "build", "setup", *commands, env=env, succeeds=configures)

    def calls(self):
        return self.log.read_text().splitlines()

    def test_with_nothing_missing_it_only_configures(self):
        self.set_missing()
        self.assertIn("'configure' finished successfully", self.setup(configures=True))
        self.assertEqual(self.calls(), [])

    def test_installs_only_what_is_missing_and_says_so(self):
        self.set_missing("check", "lv2-dev", more_rows=["config-files check,"])
        output = self.setup("test")
        update, install = self.calls()
        self.assertRegex(update, r"^apt-get .* update$")
        self.assertRegex(install, r"^apt-get .* install .*--no-install-recommends check lv2-dev$")
        self.assertIn(install, output)

    def test_provided_name_counts_as_installed(self):
        self.set_missing("pkg-config", more_rows=["installed pkgconf,other, pkg-config (= 1.8)"])
        self.setup()
        self.assertEqual(self.calls(), [])

    def test_each_command_gets_only_its_own_packages(self):
        self.set_missing("lv2-dev", "check", "qemu-user", "mypy", "clang")
        for command, packages in (("demo", "lv2-dev"), ("test", "check lv2-dev"),
                                  ("test-cross", "check lv2-dev qemu-user"),
                                  ("lint", "check lv2-dev mypy"), ("fuzz", "clang lv2-dev")):
            with self.subTest(command):
                self.setup(command)
                self.assertRegex(self.calls()[-1], f"--no-install-recommends {packages}$")

    def test_user_gets_sudo(self):
        self.set_missing("lv2-dev")
        self.setup(user_id=1000)
        self.assertRegex(self.calls()[-1], r"^sudo .*apt-get .* install .* lv2-dev$")

    def test_user_without_sudo_gets_the_command(self):
        self.set_missing("lv2-dev")
        (self.bin / "sudo").unlink()
        self.assertIn("As root, run: apt-get install lv2-dev", self.setup(user_id=1000))
        self.assertEqual(self.calls(), [])

    def test_failure_of_apt_stops_it(self):
        self.set_missing("lv2-dev")
        self.add_recorder("apt-get", "sys.exit(100)")
        output = self.setup()
        self.assertIn("could not install: lv2-dev", output)
        self.assertNotIn("Setting top", output)

    def test_without_apt_it_names_the_packages_and_configures(self):
        (self.bin / "apt-get").unlink()
        self.assertRegex(self.setup("test"), r"(?s)Debian packages: .*check .*lv2-dev.*Setting top")
