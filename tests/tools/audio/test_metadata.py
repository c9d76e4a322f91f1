"""Timecode, cue points, tags and pictures come through, or a warning names them."""
import struct

from audio import UNITY, AudioTest
import wav
from command import RATE

SILENCE = wav.encode([[0] * 9600], RATE, wav.PCM, 16)
TIMECODE = 25 * 3600 * RATE  # Over 32 bits
TAGS = {b"INAM": "Höhe", b"IART": "Ärzte", b"IPRD": "音", b"ICRD": "2026", b"IGNR": "Field",
        b"ITRK": "7", b"ICMT": "a=b", b"ICOP": "Nobody"}
CUES = [(48 * i, f"Take é{i}") for i in range(101)]
COVER = bytes(range(256)) * 300  # More than a page of Ogg
LOSSY = {"ogg": ["--quality=1"], "opus": ["--quality=1"], "mp3": ["--quality=1"]}


def broadcast(version=1, loudness=0):
    return struct.pack("<256s32s32s10s8sQH64sh188x", b"sSCENE=12\r\n", b"Recorder", b"R1",
                       b"2026-01-05", b"10:00:00", TIMECODE, version, bytes(range(64)),
                       loudness) + b"A=PCM,F=48000\r\n" * 40


def info(tags):
    return wav.chunk(b"LIST", b"INFO" + b"".join(wav.chunk(name, text.encode() + b"\0")
                                                 for name, text in tags.items()))


def cue_chunks(cues, more=b""):
    points = b"".join(struct.pack("<II4s8xI", 900 - i, frame, b"data", frame)
                      for i, (frame, _) in enumerate(cues))
    labels = b"".join(wav.chunk(b"labl", struct.pack("<I", 900 - i) + label.encode() + b"\0")
                      for i, (_, label) in enumerate(cues))
    return (wav.chunk(b"cue ", struct.pack("<I", len(cues)) + points) +
            wav.chunk(b"LIST", b"adtl" + labels + more))


def cues_of(chunks):
    labels = {body[:4]: body[4:-1].decode() for name, body in wav.items(chunks[b"adtl"][4:])
              if name == b"labl"}
    return [(frame, labels[number])
            for number, frame in struct.iter_unpack("<4s16xI", chunks[b"cue "][4:])]


def tags_of(chunks):
    return {name: body[:-1].decode() for name, body in wav.items(chunks[b"INFO"][4:])}


def counted(order, *fields):
    return b"".join(struct.pack(order + "I", len(field)) + field for field in fields)


def flac_blocks(file):
    blocks, at, is_last = {}, 4, False
    while not is_last:
        is_last, size = file[at] > 127, int.from_bytes(file[at + 1:at + 4], "big")
        blocks[file[at] & 127] = file[at + 4:at + 4 + size]
        at += 4 + size
    return blocks, file[at:]


def id3(version, frames, flags=0):
    size = bytes(len(frames) >> shift & 127 for shift in (21, 14, 7, 0))
    return b"ID3" + bytes([version, 0, flags]) + size + frames


PICTURE = (struct.pack(">I", 3) + counted(">", b"image/png", b"Front") + bytes(16) +
           counted(">", COVER))


class Metadata(AudioTest):
    def write_wav(self, before=b"", after=b""):
        return self.write("in.wav", wav.with_chunks(SILENCE, before, after))

    def write_flac(self, *comments):
        blocks, audio = flac_blocks(self.content(self.convert(self.write_wav(), "in.flac")))
        body = counted("<", b"") + struct.pack("<I", len(comments)) + counted("<", *comments)
        return self.write("in.flac", b"fLaC" + b"".join(
            bytes([kind]) + len(block).to_bytes(3, "big") + block
            for kind, block in ((0, blocks[0]), (4, body), (0x86, PICTURE))) + audio)

    def through(self, name, extension, back, **expected):
        self.convert(name, f"a.{extension}", *LOSSY.get(extension, []), **expected)
        return self.content(self.convert(f"a.{extension}", back, "--sample-format=16"))

    def test_a_wav_file_keeps_every_chunk(self):
        self.write_wav(wav.chunk(b"bext", broadcast()) + wav.chunk(b"iXML", b"<BWFXML/>"),
                       cue_chunks(CUES) + info(TAGS) + wav.chunk(b"smpl", bytes(60)))
        expected = wav.chunks(self.content("in.wav"))
        piped = self.dezip("apply", "-", "-", UNITY, stdin=self.content("in.wav"))
        for file in (self.content(self.convert("in.wav", "out.wav")), piped):
            self.assertEqual(wav.chunks(file), expected)
            self.assertEqual(struct.unpack_from("<I", file, 4), (len(file) - 8,))

    def test_timecode_cue_points_and_tags_come_through_each_format(self):
        self.write_wav(wav.chunk(b"bext", broadcast()), cue_chunks(CUES) + info(TAGS))
        for extension in ("rf64", "aiff", "caf", "flac", "ogg", "opus", "mp3"):
            with self.subTest(extension):
                chunks = wav.chunks(self.through("in.wav", extension, "back.wav"))
                self.assertEqual(chunks[b"bext"], broadcast())
                self.assertEqual(cues_of(chunks), CUES)
                self.assertEqual(tags_of(chunks), TAGS)
                self.assertEqual(len(chunks[b"data"]), 2 * 9600)

    def test_an_album_artist_and_a_cover_come_through(self):
        self.write_flac(b"AlbumArtist=Various", b"CATALOG=X1")
        for extension in ("flac", "wav", "aiff", "ogg", "opus", "mp3"):
            with self.subTest(extension):
                blocks, _ = flac_blocks(self.through("in.flac", extension, "back.flac"))
                self.assertIn(counted("<", b"ALBUMARTIST=VARIOUS", b"CATALOG=X1"),
                              blocks[4].upper())
                self.assertEqual(blocks[6], PICTURE)

    def test_the_versions_of_id3(self):
        mp3 = self.content(self.convert(self.write_wav(), "in.mp3", "--quality=1"))
        title = b"\1" + "Höÿ".encode("utf-16")
        frame = b"TIT2" + struct.pack(">IH", len(title), 0) + title
        for file in (id3(2, b"TT2\0\0\4\0H\xf6\xff") + mp3, id3(3, frame + bytes(99)) + mp3,
                     id3(3, frame.replace(b"\xff", b"\xff\0"), 0x80) + mp3, id3(4, frame) + mp3,
                     mp3 + b"TAGH\xf6\xff".ljust(127, b"\0") + b"\xff"):
            self.convert(self.write("in.mp3", file), "out.wav", "--sample-format=16")
            self.assertEqual(tags_of(wav.chunks(self.content("out.wav"))), {b"INAM": "Höÿ"})

    def test_a_warning_names_what_is_left_out(self):
        region = wav.chunk(b"ltxt", struct.pack("<II4s8x", 900, 480, b"rgn "))
        self.write_wav(wav.chunk(b"bext", broadcast()) + wav.chunk(b"iXML", b"<BWFXML/>"),
                       cue_chunks([(7, "a" * 300)], region + wav.chunk(b"note", b"\x84\3\0\0x\0")) +
                       info(TAGS) + wav.chunk(b"smpl", bytes(60)))
        for name, *left_out in (
                ("a.flac", "'iXML' chunk", "loops", "fractions of a millisecond", "regions",
                 "notes"),
                ("a.aiff", "labels over 255 bytes"), ("a.w64", "1 cue point", "the tag TITLE"),
                ("a.au", "the timecode")):
            self.convert("in.wav", name, warning=f"{name} leaves out ")
            for words in left_out:
                self.assertIn(words, self.errors)
        self.convert(self.write_flac(), "a.caf", warning="the cover")
        self.refuses(["apply", "in.flac", "b.caf", UNITY, "--strict"], "the cover")

    def test_measures_of_the_input_are_left_out(self):
        self.write_flac(b"TITLE=Loud", b"replaygain_track_gain=-9 dB")
        self.convert("in.flac", "out.flac", warning="REPLAYGAIN_TRACK_GAIN")
        blocks, _ = flac_blocks(self.content("out.flac"))
        self.assertTrue(blocks[4].endswith(b"\1\0\0\0" + counted("<", b"TITLE=Loud")))

        self.write_wav(wav.chunk(b"bext", broadcast(2, -2300)))
        self.convert("in.wav", "out.wav", warning="the loudness figures")
        self.assertEqual(wav.chunks(self.content("out.wav"))[b"bext"], broadcast(2, 0x7FFF))
