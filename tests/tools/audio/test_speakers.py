"""Each speaker keeps its sound between formats."""
import ctypes
import ctypes.util
import math
import struct

from audio import UNITY, AudioTest
import wav
from command import RATE

N_FRAMES = 4800

# The speakers in the order of WAV's mask
NAMES = "L R C LFE BL BR LC RC BC SL SR".split()


def frequency(name):
    """Each speaker has a tone of its own. Lossy encoders keep only low ones for LFE."""
    return 50 if name == "LFE" else 400 + 200 * NAMES.index(name)


def tones(speakers):
    return [[round(8000 * math.sin(2 * math.pi * frequency(name) * i / RATE))
             for i in range(N_FRAMES)] for name in speakers.split()]


def speaker_of(samples):
    """Tells by the crossings of zero in the middle half, which lasts 1/20 s."""
    middle = samples[N_FRAMES // 4:N_FRAMES * 3 // 4]
    if max(middle) < 800:
        return "-"
    hertz = 10 * sum((a < 0) != (b < 0) for a, b in zip(middle, middle[1:]))
    return min(NAMES, key=lambda name: abs(frequency(name) - hertz))


def mask_of(speakers):
    return sum(1 << NAMES.index(name) for name in speakers.split())


class Speakers(AudioTest):
    def write_wav(self, speakers, *mask):
        file = wav.encode(tones(speakers), RATE, wav.PCM, 16)
        return self.write("in.wav", wav.with_mask(file, *mask or [mask_of(speakers)]))

    def stored(self, name):
        """Returns the speakers in the file's own order, which is how libsndfile gives them."""
        library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
        library.sf_open.restype = ctypes.c_void_p
        info = ctypes.create_string_buffer(32)
        file = ctypes.c_void_p(library.sf_open(bytes(self.folder / name), 0x10, info))
        n_channels, = struct.unpack_from("i", info, 12)
        samples = (ctypes.c_float * (n_channels * N_FRAMES))()
        library.sf_readf_float(file, samples, ctypes.c_int64(N_FRAMES))
        library.sf_close(file)
        return " ".join(speaker_of([32768 * each for each in samples[i::n_channels]])
                        for i in range(n_channels))

    def test_ogg_has_an_order_of_its_own(self):
        for name, speakers, in_ogg in (("a.ogg", "L R C", "L C R"),
                                       ("a.ogg", "L R C LFE BL BR", "L C R BL BR LFE"),
                                       ("a.opus", "L R C LFE SL SR", "L C R SL SR LFE"),
                                       ("a.opus", "L R C LFE BC SL SR", "L C R SL SR BC LFE"),
                                       ("a.ogg", "L R C LFE BL BR SL SR", "L C R SL SR BL BR LFE")):
            with self.subTest(speakers):
                self.convert(self.write_wav(speakers), name, "--quality=4")
                self.assertEqual(self.stored(name), in_ogg)
                self.convert(name, "back.wav", "--sample-format=16")
                self.assertEqual(self.stored("back.wav"), speakers)

    def test_a_layout_that_ogg_lacks_gets_silent_speakers_or_is_refused(self):
        self.convert(self.write_wav("L R LFE"), "a.ogg", "--quality=4", warning="3 more that are")
        self.assertEqual(self.stored("a.ogg"), "L - R - - LFE")
        self.refuses(["apply", self.write_wav("L R C LC RC"), "b.ogg", UNITY], "has no place for")

    def test_a_mask_comes_through(self):
        for speakers in ("L R LFE", "L R C LFE BL BR", "L R C LFE SL SR", "C LFE"):
            name = self.write_wav(speakers)
            for extension in ("flac", "aiff", "caf", "w64", "rf64", "flac", "wav"):
                name = self.convert(name, f"from-{name[-4:]}.{extension}")
            self.assertEqual(wav.mask(self.content(name)), mask_of(speakers))
            self.assertEqual(self.stored(name), speakers)

    def test_the_layouts_of_core_audio(self):
        labels = b"".join(struct.pack(">I16x", label) for label in (33, 34, 5, 6, 2, 1))
        for stored, layout, speakers in (
                ("C L R SL SR LFE", struct.pack(">HH8x", 124, 6), "L R C LFE SL SR"),
                ("L R C LFE SL SR BL BR", struct.pack(">HH8x", 128, 8), "L R C LFE BL BR SL SR"),
                ("BL BR SL SR R L", struct.pack(">8xI", 6) + labels, "L R BL BR SL SR")):
            self.write("in.wav", wav.encode(tones(stored), RATE, wav.PCM, 16))
            file = self.content(self.convert("in.wav", "a.caf"))
            self.write("a.caf", file[:52] + b"chan" + struct.pack(">Q", len(layout)) + layout +
                       file[52:])
            self.assertEqual(self.stored(self.convert("a.caf", "out.wav")), speakers)
            self.assertEqual(wav.mask(self.content("out.wav")), mask_of(speakers))

    def test_channels_for_no_speaker_stay_so(self):
        self.convert(self.convert(self.write_wav("L R C BL", 0), "a.flac"), "out.wav")
        self.assertEqual(wav.mask(self.content("out.wav")), 0)
        self.convert("in.wav", "a.ogg", "--quality=1", warning="are for no speakers")

    def test_ambisonics_are_kept_or_named(self):
        self.convert(self.convert(self.write_wav("L R C BL", 0, True), "a.caf"), "out.amb")
        self.assertEqual(self.content("out.amb"), self.content("in.wav"))
        self.convert("in.wav", "a.flac", warning="ambisonic")

    def test_a_format_with_no_layout_gets_a_warning(self):
        self.convert(self.write_wav("L R LFE"), "a.au", warning="which speaker each channel is for")
