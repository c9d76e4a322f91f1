"""dezip apply and audio files: formats, clipping, damage and streaming."""
import os
import pty
import random
import re
import select
import struct
import unittest
from pathlib import Path

import wav
from command import RATE, CommandTest

UNITY = "--set=gain=0"
UNKNOWN_SIZE = 0xFFFFFFFF


def noise(bits, n_frames=20000):
    """Returns two channels that reach both ends of the range."""
    low, high = -2**(bits - 1), 2**(bits - 1) - 1
    generator = random.Random(bits)
    return [[end] + [generator.randint(low, high) for _ in range(n_frames - 1)]
            for end in (low, high)]


def scaled(channels, factor, offset=0):
    return [[sample * factor + offset for sample in channel] for channel in channels]


class Formats(CommandTest):
    def convert(self, source, target, *options, **expected):
        self.dezip("apply", source, target, *options or [UNITY], **expected)
        return target

    def test_rate_channels_and_samples_are_kept_exactly(self):
        for sound in (wav.Sound(scaled(noise(8), 1, 128), 8000, wav.PCM, 8),
                      wav.Sound(noise(16), 44100, wav.PCM, 16),
                      wav.Sound(noise(24) * 3, 96000, wav.PCM, 24),
                      wav.Sound(scaled(noise(24), 256), 48000, wav.PCM, 32),
                      wav.Sound(scaled(noise(24), 2**-23), 192000, wav.FLOAT, 32),
                      wav.Sound(scaled(noise(24), 2**-23)[:1], 22050, wav.FLOAT, 64),
                      wav.Sound([[]], 48000, wav.PCM, 16)):
            with self.subTest(sound[1:]):
                self.convert(self.write("in.wav", wav.encode(*sound)), "out.wav")
                self.assertTrue(self.read("out.wav") == sound)

    def test_the_extension_picks_the_container(self):
        sound = wav.Sound(noise(24), 44100, wav.PCM, 24)
        self.write("in.wav", wav.encode(*sound))
        for name, magic in (("a.flac", b"fLaC"), ("a.AIFF", b"FORM"), ("a.caf", b"caff"),
                            ("a.w64", b"riff"), ("a.au", b".snd")):
            with self.subTest(name):
                self.convert(self.convert("in.wav", name), "back.wav")
                self.assertEqual(self.files()[name][:4], magic)
                self.assertTrue(self.read("back.wav") == sound)
        self.refuses(["apply", "in.wav", "out.xyz", UNITY], "cannot write audio as .xyz")

    def test_a_change_of_sample_format_gets_a_warning(self):
        self.write("in.wav", wav.encode([[0.5, -0.25]]))
        self.convert(self.convert("in.wav", "a.flac", warning="24 bit"), "back.wav")
        self.assertEqual(self.read("back.wav").channels, [[2**22, -2**21]])

    def test_tags_are_kept(self):
        file = wav.encode([[0.5]]) + b"LIST" + struct.pack("<I8sI", 18, b"INFOINAM", 6) + b"Title\0"
        self.write("in.wav", file[:4] + struct.pack("<I", len(file) - 8) + file[8:])
        self.convert("in.wav", "out.wav")
        self.assertIn(b"INAM\6\0\0\0Title", self.files()["out.wav"])

    def test_integers_clip_with_a_warning_and_do_not_wrap(self):
        self.write("in.wav", wav.encode([[100] * 480 + [16384, -16384]], RATE, wav.PCM, 16))
        self.convert("in.wav", "out.wav", "--set=gain=20",
                     warning="2 samples clipped, the first at 0.010 s; the peak is +14.0 dBFS")
        self.assertEqual(self.read("out.wav").channels, [[1000] * 480 + [32767, -32768]])

    def test_floats_keep_what_is_over_full_scale(self):
        out, = self.apply([[0.5, -0.5]], "--set=gain=20", warning="2 samples are over full scale")
        self.assert_close(out, [5, -5])

    def test_a_pipe_of_unknown_length(self):
        output = self.dezip("apply", "-", "-", UNITY,
                            stdin=wav.header(UNKNOWN_SIZE) + struct.pack("<2f", 0.5, -0.25))
        self.assertEqual(wav.decode(output).channels, [[0.5, -0.25]])

    def test_automation_from_a_pipe(self):
        out, = self.apply([[1, 1]], "--automation", "-", stdin=b"0,-20\n")
        self.assert_close(out, [0.1, 0.1])

    def test_a_cut_off_file_is_refused(self):
        self.write("in.wav", wav.encode(noise(14, RATE), RATE, wav.PCM, 16))
        self.write("out.wav", "older work")
        for extension in ("wav", "aiff", "flac", "w64", "rf64", "au", "caf", "ogg", "mp3"):
            lossy = "cannot hold" if extension in ("ogg", "mp3") else None
            self.convert("in.wav", f"whole.{extension}", warning=lossy)
            whole = self.files()[f"whole.{extension}"]
            for share in (0.5, 0.99):
                with self.subTest(extension, share=share):
                    name = self.write(f"cut.{extension}", whole[:int(len(whole) * share)])
                    self.refuses(["apply", name, "out.wav", UNITY], f"{name}: the file is cut off")

    def test_a_whole_lossy_file_keeps_its_length(self):
        self.write("in.wav", wav.encode(noise(14), RATE, wav.PCM, 16))
        for name in ("a.ogg", "a.opus", "a.mp3"):
            self.convert("in.wav", name, warning="cannot hold")
            self.convert(name, "back.wav", warning="cannot hold")
            self.assertEqual(len(self.read("back.wav").channels[1]), 20000)

    def test_a_cut_off_pipe_is_refused(self):
        self.refuses(["apply", "-", "out.wav", UNITY], "<stdin>: the file is cut off at 0.500 s",
                     stdin=wav.header(4 * RATE) + bytes(2 * RATE))

    def test_what_is_not_audio(self):
        for name, cause in (("none.wav", "No such file"), (".", "Is a directory"),
                            (self.write("text.wav", "0,1\n" * 99), "cannot read it as audio"),
                            (self.write("empty.wav", ""), "cannot read it as audio"),
                            (self.write("head.wav", wav.header(400)[:30]), "cannot read it")):
            self.refuses(["apply", name, "out.wav", UNITY], f"{name}: {cause}")

    def test_limit_on_length(self):
        self.write("in.wav", wav.encode([[0] * 360001], 1, wav.PCM, 16))
        self.refuses(["apply", "in.wav", "out.wav", UNITY], "over the limit of 100 hours")


class Streaming(CommandTest):
    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs Linux's /proc")
    def test_memory_does_not_grow_with_the_audio(self):
        lanes = self.write("lanes.csv", "".join(f"{i},{-(i % 2)}\n" for i in range(400)))
        process = self.start("apply", "-", "out.wav", "-a", lanes)
        process.stdin.write(wav.header(UNKNOWN_SIZE, kind=wav.PCM, bits=16))

        def peak_after(seconds):
            for _ in range(seconds):
                process.stdin.write(bytes(2 * RATE))
            return int(re.search(r"VmHWM:\s*(\d+) kB",
                                 Path(f"/proc/{process.pid}/status").read_text())[1])

        early, late = peak_after(36), peak_after(324)
        self.assertEqual(process.communicate(), (b"", b""))
        self.assertEqual((self.folder / "out.wav").stat().st_size, 44 + 360 * 2 * RATE)
        self.assertLess(late - early, 1024)  # The later audio is 30,000 kB

    def test_a_terminal_gets_a_progress_bar_when_the_work_is_long(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        n_left, piece = 1000, bytes(16384)
        process = self.start("apply", "-", "out.wav", UNITY, stderr=terminal, bufsize=0)
        process.stdin.write(wav.header(n_left * len(piece)))

        # The work lasts as long as the audio takes to come.
        while n_left and not select.select([screen], [], [], 0.1)[0]:
            process.stdin.write(piece)
            n_left -= 1
        self.assertTrue(n_left)
        shown = b""
        while b"\r" not in shown:
            shown += os.read(screen, 100)
        self.assertRegex(shown, rb"^\[#* *\] +\d+% +\d+:\d\d left\r")
