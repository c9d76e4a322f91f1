"""Converts audio files with dezip apply, which leaves their sound as it is.

Import this first: it puts the helpers of tests/tools on the path.
"""
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from command import CommandTest  # noqa: E402

UNITY = "--set=gain=0"


class AudioTest(CommandTest):
    def convert(self, source, target, *options, **expected):
        self.dezip("apply", source, target, UNITY, *options, **expected)
        return target

    def content(self, name):
        return (self.folder / name).read_bytes()
