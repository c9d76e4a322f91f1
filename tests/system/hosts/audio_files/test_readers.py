"""sox and ffmpeg find exactly the frames that went in, in every file that dezip writes."""
import array
import math
import random
import struct

from converters import ConverterTest
from project import BUILD

N_FRAMES = 4801  # Odd, so that 8 and 24 bits need padding
SAMPLE_FORMATS = ["8", "16", "24", "32", "float", "double"]
LOSSLESS = {**dict.fromkeys(["wav", "rf64", "w64", "aiff", "caf", "au"], SAMPLE_FORMATS),
            "flac": SAMPLE_FORMATS[:3]}
RAW = ["-t", "s16", "-r", "48000"]


class Readers(ConverterTest):
    def write_noise(self, n_channels):
        """Writes in.flac, whose tags are of odd sizes, and returns its samples. They fit 8 bits."""
        generator = random.Random(n_channels)
        samples = array.array("h", (256 * generator.randint(-64, 64)
                                    for _ in range(n_channels * N_FRAMES))).tobytes()
        (self.folder / "in.raw").write_bytes(samples)
        self.sox(*RAW, "-c", str(n_channels), "in.raw", "--comment", "ALBUM=Ab", "in.flac")
        return samples

    def assert_both_read(self, name, samples, is_float=False):
        kind = ["-t", "wav"] if name.endswith("rf64") else []
        by_sox = self.sox(*kind, name, *RAW, "-")
        self.assertEqual(len(by_sox), len(samples))
        if not (is_float and name.endswith(("w64", "caf"))):  # sox raises these to full scale
            self.assertTrue(by_sox == samples, "sox")
        self.assertTrue(self.ffmpeg("-i", name, "-f", "s16le", "-") == samples, "ffmpeg")

    def test_each_lossless_format(self):
        for n_channels, n_formats in ((1, 6), (2, 2), (3, 1)):
            samples = self.write_noise(n_channels)
            for extension, formats in LOSSLESS.items():
                for sample_format in formats[:n_formats]:
                    with self.subTest(extension, channels=n_channels, samples=sample_format):
                        name = self.convert("in.flac", f"out.{extension}",
                                            f"--sample-format={sample_format}")
                        self.assert_both_read(name, samples, not sample_format.isdigit())

    def test_each_lossy_format(self):
        """ffmpeg gets the end of a Vorbis stream wrong, in sox's files too."""
        size = len(self.write_noise(2))
        self.assertEqual(len(self.sox(self.convert("in.flac", "out.ogg"), *RAW, "-")), size)
        for name in ("out.opus", "out.mp3"):
            self.assertEqual(len(self.ffmpeg("-i", self.convert("in.flac", name), "-f", "s16le",
                                             "-")), size)

    def test_sox_has_no_complaint_about_floats(self):
        self.write_noise(2)
        self.convert("in.flac", "out.wav", "--sample-format=float")
        self.assertEqual(self.run_here("sox", "out.wav", "-n").stderr, b"")

    def test_aiff_with_chunks_of_either_parity(self):
        samples = self.write_noise(1)
        self.sox("in.flac", "plain.aiff")
        plain = (self.folder / "plain.aiff").read_bytes()
        for text in ("A", "Ab", "Abc"):
            self.sox("in.flac", "--comment", f"ALBUM={text}", "--add-comment", f"TITLE={text}",
                     "tagged.flac")
            body = plain[8:] + b"xyz " + struct.pack(">I", len(text)) + text.encode()
            body += bytes(len(text) % 2)
            (self.folder / "odd.aiff").write_bytes(b"FORM" + struct.pack(">I", len(body)) + body)
            for source in ("odd.aiff", "tagged.flac"):
                for bits in ("8", "16"):
                    with self.subTest(source, text=text, bits=bits):
                        self.convert(source, "out.aiff", f"--sample-format={bits}")
                        self.assert_both_read("out.aiff", samples)
                        tags = self.ffmpeg("-i", "out.aiff", "-f", "ffmetadata", "-").decode()
                        self.assertEqual(f"album={text}\n" in tags, source == "tagged.flac")

    def test_the_block_codecs_of_wav_keep_their_length(self):
        size = len(self.write_noise(1))
        for encoding in ("ima-adpcm", "ms-adpcm", "gsm-full-rate", "u-law"):
            with self.subTest(encoding):
                self.sox("in.flac", "-e", encoding, "a.wav")
                self.convert(self.convert("a.wav", "b.wav"), "c.wav", "--sample-format=16")
                self.assertEqual(len(self.sox("c.wav", *RAW, "-")), size)

    def test_a_filter_plays_on_after_a_bad_sample(self):
        tone = array.array("f", (0.25 * math.sin(2 * math.pi * i / 48) for i in range(48000)))
        tone[4800] = math.nan
        (self.folder / "in.raw").write_bytes(tone.tobytes())
        self.ffmpeg("-f", "f32le", "-ar", "48000", "-i", "in.raw", "-c", "copy", "take.wav")
        result = self.run_here(BUILD / "dezip", "apply", "take.wav", "out.wav", "--set=mid=0",
                               "--plugin=http://plugin.org.uk/swh-plugins/dj_eq_mono")
        self.assertIn(b"take.wav: at 0.100 s", result.stderr)
        end = array.array("f", self.sox("out.wav", "-t", "f32", "-"))[-4800:]
        self.assertAlmostEqual(math.sqrt(2 * sum(x * x for x in end) / len(end)), 0.25, delta=0.01)
