"""The man pages and the manual have the options that --help has."""
import re
import runpy

from command import CommandTest
from project import BUILD, SOURCE, VERSION, run

PAGES = runpy.run_path(str(SOURCE / "docs/man/pages.py"))
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")


def words(text):
    return " ".join(text.split())


def shown(path):
    """Returns a page as a reader sees it. Any warning of groff's is in the text too."""
    return run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=2000n", path)


class Man(CommandTest):
    def setUp(self):
        super().setUp()
        commands = re.findall(r"^  ([a-z]+)  ", self.ask("--help"), re.M)
        self.helps = {command: self.ask(command, "--help") for command in commands}

    def ask(self, *arguments):
        return self.dezip(*arguments).decode()

    def assert_describes(self, text, command):
        self.assertNotRegex(text, "troff:|@[A-Z]+@")
        for line in self.helps[command].splitlines():
            if line not in ("Options:", "Examples:"):
                self.assertIn(words(line.removeprefix("Usage:")), words(text))

    def test_every_line_of_help_is_on_a_page(self):
        for command in self.helps:
            with self.subTest(command):
                page = BUILD / f"docs/man/dezip-{command}.1"
                text = shown(page if page.exists() else page.with_name("dezip.1"))
                self.assertIn(f"dezip {VERSION}", text)
                self.assert_describes(text, command)

    def test_a_command_with_no_page_is_described_on_the_first(self):
        template = (SOURCE / "docs/man/dezip.1.in").read_text()
        self.write("dezip.1", PAGES["fill"](template, "dezip", ["dezip"], self.ask))
        for command in self.helps:
            self.assert_describes(shown(self.folder / "dezip.1"), command)

    def test_a_cross_build_keeps_the_prose(self):
        template = (SOURCE / "docs/man/dezip-wrap.1.in").read_text()
        self.write("page.1", PAGES["fill_without_command"](template, "dezip-wrap", VERSION))
        text = shown(self.folder / "page.1")
        self.assertNotRegex(text, "troff:|@[A-Z]+@")
        self.assertRegex(text, r"(?s)dezip wrap --help.*dezip_time")

    def test_the_pages_of_each_release_are_still_there(self):
        for name in ("dezip", "dezip-check", "dezip-migrate", "dezip-wrap"):
            self.assertIn(f"{name.upper()}(1)", shown(BUILD / f"docs/man/{name}.1"))

    def test_no_page_speaks_of_an_option_that_is_gone(self):
        for command, text in self.helps.items():
            for page in SOURCE.glob(f"docs/man/dezip-{command}.1.in"):
                prose = page.read_text().replace("\\-", "-").replace("iconv --list", "")
                self.assertEqual(set(OPTION.findall(prose)) - set(OPTION.findall(text)), set())

    def test_the_manual_has_every_option_of_smooth_and_apply(self):
        manual = "".join(page.read_text() for page in SOURCE.glob("docs/*.md"))
        options = OPTION.findall(self.helps["smooth"] + self.helps["apply"])
        self.assertEqual(set(options) - set(OPTION.findall(manual)), set())
