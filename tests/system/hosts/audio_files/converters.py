"""Runs dezip, ffmpeg and sox in a scratch folder."""
import subprocess
import unittest

from project import BUILD, scratch


class ConverterTest(unittest.TestCase):
    def setUp(self):
        self.folder = scratch(self.addCleanup)

    def run_here(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def ffmpeg(self, *arguments):
        result = self.run_here("ffmpeg", "-v", "error", "-y", *arguments)
        self.assertEqual(result.stderr, b"")
        return result.stdout

    def convert(self, source, target, *options):
        self.run_here(BUILD / "dezip", "apply", source, target, "--set=gain=0", *options)
        return target

    def sox(self, *arguments):
        return self.run_here("sox", "--no-dither", "-R", *arguments).stdout
