"""A home with the fixture in it, and a host for its GUIs."""
import shutil
import unittest

from home import Home, expect
from project import BUILD, scratch

PANEL, PLAIN = "urn:dezip:test:panel", "urn:dezip:test:plain"


class PanelTest(unittest.TestCase):
    def setUp(self):
        self.home = Home(scratch(self.addCleanup))
        self.fixture = self.home.originals / "panel.lv2"
        shutil.copytree(BUILD / "tests/twin_ui/panel.lv2", self.fixture)

    def wrap(self, uri=PANEL):
        """Returns the twin's bundle, and keeps the command's warnings in `self.errors`."""
        self.errors = self.home.dezip("wrap", "--no-measure", uri).stderr
        [bundle] = self.home.output.glob(f"dezip-{uri.rpartition(':')[2]}-*.lv2")
        return bundle

    def host(self, *steps):
        """Returns the lines that host.c and the fixture print, and keeps the log in `errors`."""
        done = expect(self.home.run(BUILD / "tests/ui-host", *steps), 0)
        self.errors = done.stderr
        return done.stdout.splitlines()
