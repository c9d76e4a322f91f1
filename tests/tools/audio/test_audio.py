"""dezip apply and audio files: formats, clipping, damage and streaming."""
import math
import os
import pty
import random
import re
import select
import struct
import unittest
from pathlib import Path

from audio import UNITY, AudioTest
import aiff
import wav
from command import ENVIRONMENT, RATE, CommandTest

UNKNOWN_SIZE = 0xFFFFFFFF


def noise(bits, n_frames=20000):
    """Returns two channels that reach both ends of the range."""
    low, high = -2**(bits - 1), 2**(bits - 1) - 1
    generator = random.Random(bits)
    return [[end] + [generator.randint(low, high) for _ in range(n_frames - 1)]
            for end in (low, high)]


def scaled(channels, factor, offset=0):
    return [[sample * factor + offset for sample in channel] for channel in channels]


class Formats(AudioTest):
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

    def test_a_choice_of_sample_format(self):
        self.write("in.wav", wav.encode([[0.5, -0.25, 5 * 2**-17]]))
        for name, kind, bits, samples in (("8", wav.PCM, 8, [192, 96, 128]),
                                          ("16", wav.PCM, 16, [2**14, -2**13, 1]),
                                          ("24", wav.PCM, 24, [2**22, -2**21, 320]),
                                          ("32", wav.PCM, 32, [2**30, -2**29, 81920]),
                                          ("double", wav.FLOAT, 64, [0.5, -0.25, 5 * 2**-17])):
            self.convert("in.wav", "out.wav", "--sample-format", name)
            self.assertEqual(self.read("out.wav"), wav.Sound([samples], RATE, kind, bits))

    def test_what_the_output_cannot_be(self):
        self.write("in.wav", wav.encode([[0.5]], 44100))
        for status, *arguments, message in (
                (1, "a.flac", "--sample-format=float", "a.flac cannot hold 32 bit float"),
                (1, "a.mp3", "--sample-format=16", "a.mp3 cannot hold"),
                (1, "a.flac", "--bitrate=128", "--bitrate is for MP3, Vorbis and Opus"),
                (1, "a.mp3", "--bitrate=500", "outside the 32 to 320 kb/s"),
                (1, "a.opus", "--quality=5", "cannot hold audio at 44100 Hz"),
                (2, "a.wav", "--sample-format=12", "is not one of"),
                (2, "a.mp3", "--bitrate=128000", "not a rate in kb/s"),
                (2, "a.mp3", "--bitrate=128", "--quality=1", "not both")):
            self.refuses(["apply", "in.wav", UNITY, *arguments], message, status=status)

    def test_a_lossy_file_keeps_its_bit_rate(self):
        self.write("in.wav", wav.encode(noise(14, RATE // 2), RATE, wav.PCM, 16))
        for kbps, index in ((320, 14), (64, 5)):  # The index in an MPEG-1 frame's header
            self.convert(self.convert("in.wav", "a.mp3", f"--bitrate={kbps}k"), "b.mp3")
            self.assertEqual(self.content("b.mp3")[2] >> 4, index)

        self.convert(self.convert("in.wav", "a.ogg", "--quality=8"), "b.ogg")
        self.assertEqual(struct.unpack_from("<I", self.content("b.ogg"), 48)[0] // 1000, 256)

        self.convert(self.convert("in.wav", "a.opus", "--bitrate=300"), "b.opus")
        self.assertAlmostEqual(len(self.content("b.opus")) * 16 / 300e3, 1, delta=0.3)

    def test_opus_is_not_vorbis(self):
        self.convert(self.write("in.wav", wav.encode([[0.5] * 999])), "a.ogg", "--quality=1")
        self.assertIn(b"OpusHead", self.content(self.convert("a.ogg", "a.opus", "--quality=1")))

    def test_integers_clip_with_a_warning_and_do_not_wrap(self):
        self.write("in.wav", wav.encode([[100] * 480 + [16384, -16384]], RATE, wav.PCM, 16))
        self.dezip("apply", "in.wav", "out.wav", "--set=gain=20",
                   warning="2 samples clipped, the first at 0.010 s; the peak is +14.0 dBFS")
        self.assertEqual(self.read("out.wav").channels, [[1000] * 480 + [32767, -32768]])

    def test_floats_keep_what_is_over_full_scale(self):
        out, = self.apply([[0.5, -0.5]], "--set=gain=20", warning="2 samples are over full scale")
        self.assert_close(out, [5, -5])

    def test_a_bad_sample_is_read_as_zero(self):
        for bits, bad in ((32, math.nan), (32, -math.inf), (32, 3e38), (64, 1e300)):
            self.write("take.wav", wav.encode([[0.5] * 9600, [0.25] * 4800 + [bad] + [0.25] * 4799],
                                              bits=bits))
            self.convert("take.wav", "out.wav", warning="take.wav: at 0.100 s, 1 sample was NaN")
            self.assertEqual(self.read("out.wav").channels[1], [0.25] * 4800 + [0] + [0.25] * 4799)
        self.refuses(["apply", "take.wav", "out.wav", UNITY, "--strict"], "NaN")

    def test_automation_from_a_pipe(self):
        out, = self.apply([[1, 1]], "--automation", "-", stdin=b"0,-20\n")
        self.assert_close(out, [0.1, 0.1])


class Wholeness(AudioTest):
    SOUND = wav.Sound(noise(14, 3000), RATE, wav.PCM, 16)

    def whole(self, extension, *options):
        self.write("in.wav", wav.encode(*self.SOUND))
        return self.content(self.convert("in.wav", f"whole.{extension}", *options))

    def results(self, file, *options, **expected):
        """Returns what comes of it as a file and through a pipe."""
        self.convert(self.write("in", file), "out.wav", *options, **expected)
        piped = self.dezip("apply", "-", "piped.wav", UNITY, *options, stdin=file, **expected)
        self.assertFalse(piped)
        return self.read("out.wav").channels, self.read("piped.wav").channels

    def test_a_header_that_does_not_know_the_length(self):
        def patched(extension, marker, offset, new):
            file = self.whole(extension)
            at = file.index(marker) + offset
            return file[:at] + new + file[at + len(new):]

        caf = patched("caf", b"data", 4, struct.pack(">Q", 4))
        caf_header = caf[:caf.index(b"data") + 16]
        unfinished = wav.header(0, 2, RATE, wav.PCM, 16) + self.whole("wav")[44:]
        for name, file in {
                "WAV, 0": patched("wav", b"data", 4, bytes(4)),
                "WAV, -1": patched("wav", b"data", 4, b"\xff" * 4),
                "WAV of a recorder that lost power": unfinished,
                "RF64": patched("rf64", b"ds64", 8, bytes(24)),
                "Wave64": patched("w64", b"data", 16, b"\xff" * 7 + b"\x7f"),
                "AIFF": patched("aiff", b"SSND", 4, bytes(4)),
                "CAF": patched("caf", b"data", 4, b"\xff" * 8),
                "CAF from sox": caf_header + caf + caf_header,
                "AU": patched("au", b".snd", 8, bytes(4)),
                "FLAC, 0": patched("flac", b"fLaC", 22, bytes(4)),
                "FLAC, too few": patched("flac", b"fLaC", 22, b"\0\0\0\1")}.items():
            with self.subTest(name):
                self.assertTrue(self.results(file) == (self.SOUND.channels,) * 2)

    def test_chunks_after_audio_of_no_stated_size_are_not_played(self):
        title = wav.chunk(b"LIST", b"INFO" + wav.chunk(b"INAM", b"Late\0"))
        for n_repeats in (1, 200):  # A pipe's second MiB is read while its first is played
            data = self.whole("wav")[44:] * n_repeats
            for size in (0, UNKNOWN_SIZE):
                with self.subTest(n_repeats=n_repeats, size=size):
                    self.results(wav.header(size, 2, RATE, wav.PCM, 16) + data +
                                 wav.chunk(b"iXML", b"x" * 9999) + title)
                    for name in ("out.wav", "piped.wav"):
                        chunks = wav.chunks(self.content(name))
                        self.assertTrue(chunks[b"data"] == data)
                        self.assertEqual(chunks[b"INFO"], title[8:])

        odd = wav.header(0, 1, RATE, wav.PCM, 8) + b"\x80\x81\x82\0" + title
        self.assertEqual(self.results(odd), ([[128, 129, 130]],) * 2)
        named = aiff.encode(b"\1\2").replace(b"SSND\0\0\0\x0a", b"SSND\0\0\0\0")
        self.assertEqual(self.results(named + aiff.chunk(b"NAME", b"Odd")), ([[129, 130]],) * 2)

    def test_samples_that_spell_an_empty_chunk_are_played(self):
        file = wav.header(0, 1, RATE, wav.PCM, 16) + b"\1\0aaaa" + bytes(4)
        self.assertEqual(self.results(file), ([[1, 0x6161, 0x6161, 0, 0]],) * 2)

    def test_padding_is_no_frame(self):
        samples = bytes(i % 100 for i in range(4801))
        for file in (aiff.encode(samples), aiff.encode(samples, padding=b"\0"),
                     aiff.encode(samples, padding=bytes(319), block_size=512)):
            self.assertTrue(self.results(file) == ([[128 + each for each in samples]],) * 2)
            chunks = aiff.chunks(self.content(self.convert("in", "out.aiff")))
            self.assertEqual(struct.unpack_from(">2xI", chunks[b"COMM"]), (4801,))
            self.assertEqual(chunks[b"SSND"][8:], samples)

    def test_the_rest_of_an_adpcm_block_is_no_frame(self):
        form = struct.pack("<HHIIHHHH", 0x11, 1, RATE, 24333, 256, 4, 2, 505)
        file = b"RIFF" + wav.chunk(b"", b"WAVE" + wav.chunk(b"fmt ", form) +
                                   wav.chunk(b"fact", struct.pack("<I", 600)) +
                                   wav.chunk(b"data", bytes(512)))
        for channels in self.results(file, "--sample-format=16"):
            self.assertEqual(channels, [[0] * 600])
        self.assertEqual(wav.chunks(self.content(self.convert("in", "out.wav")))[b"fact"],
                         struct.pack("<I", 600))

    def test_whole_files_that_could_be_taken_for_cut_off(self):
        title = wav.chunk(b"INAM", b"It ended unexpectedly\ndata : 99 (should be 1)\0")
        titled = wav.with_chunks(self.whole("wav"), wav.chunk(b"LIST", b"INFO" + title))
        unpadded = wav.with_chunks(self.whole("wav"), after=b"JUNK\1\0\0\0x" * 2)
        for file in (titled, unpadded, self.whole("rf64"), self.whole("wav") + bytes(999)):
            self.assertTrue(self.results(file) == (self.SOUND.channels,) * 2)

    def test_every_stream_of_an_ogg_chain_is_read(self):
        short = self.whole("ogg", "--quality=1")
        for file, n_frames in ((short, 3000), (short + self.whole("ogg", "--quality=2"), 6000)):
            for channels in self.results(file, "--sample-format=float"):
                self.assertEqual(len(channels[0]), n_frames)

    def test_an_mp3_file_with_no_stated_length_is_read_to_its_end(self):
        # Its first frames are large, so an estimate from them falls short. Each has 1152 samples.
        loud, quiet = (bytes([0xFF, 0xFB, index << 4 | 4, 0]).ljust(3 * kbps, b"\0")
                       for index, kbps in ((14, 320), (1, 32)))
        for channels in self.results(loud * 3 + quiet * 40, "--sample-format=16"):
            self.assertEqual(len(channels[0]), 43 * 1152)
        self.results(loud * 3 + loud[:99], "--sample-format=16", warning="may be cut off")

    def test_audio_past_the_stated_length_gets_a_warning(self):
        file = wav.header(400, 2, RATE, wav.PCM, 16) + self.whole("wav")[44:]
        for channels in self.results(file, warning="has 11600 bytes after the 0.002 s"):
            self.assertEqual(channels[0], self.SOUND.channels[0][:100])

    def test_audio_never_gives_an_empty_file(self):
        self.write("in.wav", wav.header(1, 2, RATE, wav.PCM, 16) + self.whole("wav")[44:])
        self.refuses(["apply", "in.wav", "out.wav", UNITY], "bytes of audio can be decoded")

    def test_damage_in_the_middle(self):
        self.write("in.wav", wav.encode(noise(14), RATE, wav.PCM, 16))
        for name, *options in (("a.flac",), ("a.ogg", "--quality=9")):
            file = bytearray(self.content(self.convert("in.wav", name, *options)))
            file[len(file) // 2] ^= 0xFF
            self.refuses(["apply", self.write(name, bytes(file)), "out.wav", UNITY], "damaged")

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
        env = ENVIRONMENT | {"ASAN_OPTIONS": "quarantine_size_mb=0"}  # Or freed memory is kept
        process = self.start("apply", "-", "out.wav", "-a", lanes, env=env)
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
