"""A sampler's tuning and loops mean the same in the new container, or a warning names them."""
import struct

from audio import AudioTest
import aiff
import wav

FORWARD, BACK_AND_FORTH = 1, 2
NO_LOOP = (0, 0, 0)

# Neither the ids nor the frames are in order.
MARKERS = {7: 90, 300: 10, 2: 50, 9: 101}


class Loops(AudioTest):
    def write_aiff(self, note=60, detune=0, sustain=NO_LOOP, release=NO_LOOP):
        markers = b"".join(struct.pack(">HIH", *marker, 0) for marker in MARKERS.items())
        instrument = struct.pack(">6b7h", note, detune, 48, 72, 20, 100, -6, *sustain, *release)
        return self.write("in.aiff", aiff.encode(
            bytes(100), aiff.chunk(b"INST", instrument) +
            aiff.chunk(b"MARK", struct.pack(">H", len(MARKERS)) + markers)))

    def sampler(self, warning=None, **instrument):
        """Returns the WAV file's pitch in semitones, and each loop's type, first and last frame."""
        self.convert(self.write_aiff(**instrument), "out.wav", warning=warning)
        chunk = wav.chunks(self.content("out.wav"))[b"smpl"]
        period_ns, note, fraction, n_loops = struct.unpack_from("<8xIII8xI", chunk)
        self.assertEqual((period_ns, len(chunk)), (20833, 36 + 24 * n_loops))
        return note + fraction / 2**32, list(struct.iter_unpack("<4xIII8x", chunk[36:]))

    def test_the_pitch_stays(self):
        for detune in (-50, -20, -1, 0, 1, 20, 50):
            self.assertAlmostEqual(self.sampler(detune=detune)[0], 60 + detune / 100, places=6)

    def test_the_ranges_and_the_gain_stay(self):
        self.sampler(detune=-20)
        self.assertEqual(struct.unpack("7b", wav.chunks(self.content("out.wav"))[b"inst"]),
                         (60, -20, -6, 48, 72, 20, 100))

    def test_a_sustain_loop_keeps_its_direction_and_its_frames(self):
        self.assertEqual(self.sampler()[1], [])
        self.assertEqual(self.sampler(sustain=(FORWARD, 300, 7))[1], [(0, 10, 89)])
        self.assertEqual(self.sampler(sustain=(BACK_AND_FORTH, 2, 7))[1], [(1, 50, 89)])
        self.assertIn(b"smpl", self.content(self.convert("in.aiff", "out.rf64")))

    def test_a_release_loop_is_left_out_with_a_warning(self):
        release = {"release": (FORWARD, 2, 7), "warning": "leaves out the release loop"}
        self.assertEqual(self.sampler(**release)[1], [])
        self.assertEqual(self.sampler(sustain=(FORWARD, 300, 2), **release)[1], [(0, 10, 49)])

    def test_what_is_not_valid_is_left_out_with_a_warning(self):
        for loop in ((FORWARD, 7, 300), (FORWARD, 7, 7), (FORWARD, 1, 7), (FORWARD, 7, 1),
                     (FORWARD, 7, 9), (3, 300, 7)):
            self.assertEqual(self.sampler(sustain=loop, warning="the sustain loop")[1], [])
        self.convert(self.write_aiff(note=0, detune=-1), "out.wav", warning="root note")
        self.assertNotIn(b"smpl", wav.chunks(self.content("out.wav")))

    def test_aiff_keeps_them_and_the_other_formats_warn(self):
        self.write_aiff(detune=-20, sustain=(BACK_AND_FORTH, 300, 2), release=(FORWARD, 2, 7))
        self.assertEqual(aiff.chunks(self.content(self.convert("in.aiff", "out.aiff"))),
                         aiff.chunks(self.content("in.aiff")))
        for extension in ("caf", "w64", "flac", "au"):
            self.convert("in.aiff", f"out.{extension}", warning="the loops and root note")
        self.sampler()
        self.convert("out.wav", "back.aiff", warning="the loops and root note")
