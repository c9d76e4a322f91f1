"""Converts audio files with dezip apply, which leaves their sound as it is."""
from command import CommandTest

UNITY = "--set=gain=0"


class AudioTest(CommandTest):
    def convert(self, source, target, *options, **expected):
        self.dezip("apply", source, target, UNITY, *options, **expected)
        return target

    def content(self, name):
        return (self.folder / name).read_bytes()
