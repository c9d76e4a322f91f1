"""The gain plugins in the hosts that work on files."""
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import sound
from curves import traced

LEFT = sound.tone(0.5)
RIGHT = [0.25] * len(LEFT)
MANUAL = (Path(os.environ["SOURCE_DIR"]) / "docs/hosts.md").read_text(encoding="utf-8")


def amplitude(gain_db):
    return 10 ** (gain_db / 20)


class OfflineTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def check(self, command, channels, gain_at):
        """Runs a recipe of the manual, in.wav to out.wav, and checks the gain of every sample."""
        self.assertIn(command.replace("-stereo", ""), MANUAL)
        sound.write(self.folder / "in.wav", *channels)
        done = subprocess.run(shlex.split(command), cwd=self.folder, env=sound.ENVIRONMENT,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        for given, result in zip(channels, sound.read(self.folder / "out.wav", len(channels))):
            expected = [sample * gain_at(i) for i, sample in enumerate(given)]
            self.assertLess(sound.largest_error(result, expected), 5e-7)

    def check_ffmpeg(self, name, channels):
        filters = rf"asetnsamples=n=480:p=0,asendcmd=f=moves.txt,lv2=p='urn\:dezip\:{name}'"
        (self.folder / "moves.txt").write_text("0.05 lv2 gain -6;\n")
        self.check(f'ffmpeg -i in.wav -af "{filters}" -c:a pcm_f32le out.wav', channels,
                   lambda i: 1 + (amplitude(-6) - 1) * traced(i + 1 - 2400))

    def test_ffmpeg_changes_the_gain_at_run_time(self):
        self.check_ffmpeg("gain", [LEFT])

    def test_ffmpeg_changes_a_stereo_gain(self):
        self.check_ffmpeg("gain-stereo", [LEFT, RIGHT])

    def test_lv2apply_starts_at_the_gain(self):
        self.check("lv2apply -i in.wav -o out.wav -c gain -12 urn:dezip:gain", [LEFT],
                   lambda i: amplitude(-12))

    def test_lv2apply_keeps_the_channels_apart(self):
        self.check("lv2apply -i in.wav -o out.wav -c gain -12 urn:dezip:gain-stereo",
                   [LEFT, RIGHT], lambda i: amplitude(-12))

    def test_lv2proc_starts_at_the_gain(self):
        self.check("lv2proc -i in.wav -o out.wav -c gain:-12 urn:dezip:gain", [LEFT],
                   lambda i: amplitude(-12))

    def test_lv2file_loads_a_preset(self):
        self.check("lv2file -P Dim -i in.wav -o out.wav urn:dezip:gain", [LEFT],
                   lambda i: amplitude(-20))

    def test_lv2file_loads_a_stereo_preset(self):
        self.check("lv2file -P Dim -i in.wav -o out.wav urn:dezip:gain-stereo", [LEFT, RIGHT],
                   lambda i: amplitude(-20))
