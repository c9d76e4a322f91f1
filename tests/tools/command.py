"""Runs the built command in a scratch folder, as a user would."""
import csv
import io
import math
import os
import subprocess
import unittest

import wav
from project import BUILD, scratch

DEZIP = BUILD / "dezip"
RATE = 48000

# dezip's own bundle is not on this path.
ENVIRONMENT = dict(os.environ, LV2_PATH=str(BUILD / "tests/tools/lv2"))


def clamp(u):
    return min(max(u, 0.0), 1.0)


def smoothstep(u):
    return 3 * clamp(u)**2 - 2 * clamp(u)**3


def parse_csv(text):
    """Returns the header, and the columns as numbers."""
    header, *rows = csv.reader(io.StringIO(text))
    return header, [[float(cell) for cell in column] for column in zip(*rows)]


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = scratch(self.addCleanup)
        self.addTypeEqualityFunc(list, self.assert_same)

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def start(self, *arguments, **options):
        defaults = {"cwd": self.folder, "env": ENVIRONMENT, "stdin": subprocess.PIPE,
                    "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([DEZIP, *map(str, arguments)], **defaults | options)
        self.addCleanup(lambda: process.poll() is None and (process.kill(), process.wait()))
        return process

    def dezip(self, *arguments, stdin=b"", status=0, warning=None, **options):
        """Returns standard output. A success must be silent, or else give `warning`."""
        process = self.start(*arguments, **options)
        output, errors = process.communicate(stdin)
        self.errors = errors.decode()
        self.assertEqual(process.returncode, status, self.errors)
        if warning:
            self.assertIn(warning, self.errors)
        elif not status:
            self.assertEqual(self.errors, "")
        return output

    def refuses(self, arguments, *messages, status=1, **options):
        """Checks that the command fails with these words, and leaves every file as it was."""
        before = self.files()
        self.assertFalse(self.dezip(*arguments, status=status, **options))
        for message in messages:
            self.assertIn(message, self.errors)
        self.assertNotIn("Sanitizer", self.errors)
        self.assertNotIn("runtime error", self.errors)
        self.assertEqual(self.files(), before)

    def smooth(self, lanes, *options, **expected):
        """Returns the header and the columns."""
        name = self.write("lanes.csv", lanes)
        return parse_csv(self.dezip("smooth", name, *options, **expected).decode())

    def apply(self, channels, *options, lanes=None, rate=RATE, **expected):
        """Plays channels of floats, and returns those that come out."""
        self.write("in.wav", wav.encode(channels, rate))
        if lanes:
            options += ("--automation", self.write("lanes.csv", lanes))
        self.dezip("apply", "in.wav", "out.wav", *options, **expected)
        return self.read("out.wav").channels

    def read(self, name):
        return wav.decode((self.folder / name).read_bytes())

    def assert_same(self, actual, expected, msg=None):
        """Names the first difference. unittest's own report takes minutes for a list of samples."""
        for index, (a, b) in enumerate(zip(actual, expected)):
            if a != b:
                self.assertEqual(a, b, f"at item {index}")
        self.assertEqual(len(actual), len(expected), msg)

    def assert_close(self, actual, expected, tolerance=1e-6):
        expected = list(expected)
        self.assertEqual(len(actual), len(expected))
        for index, (a, b) in enumerate(zip(actual, expected)):
            if not math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance):
                self.fail(f"item {index} is {a}, not {b}")
