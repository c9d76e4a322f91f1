"""ffmpeg agrees with dezip on speakers, metadata and bit rates, in files that either wrote."""
import array
import itertools
import json
import os

from converters import ConverterTest

FORMATS = ["wav", "flac", "ogg", "opus", "aiff", "caf"]
LAYOUTS = {"7.1": 8, "5.1": 6, "quad": 4, "3.0": 3}
IS_FULL = os.environ.get("DEZIP_FULL") == "1"

CHAPTERS = ";FFMETADATA1\n" + "".join(
    f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={start + 250}\ntitle={title}\n"
    for start, title in ((0, "Intro"), (250, "Höhe")))
TAGS = {"title": "Söng", "artist": "音", "album": "A", "album_artist": "Various", "genre": "Dub",
        "date": "2026", "track": "3", "comment": "Hello", "composer": "C"}


def pairs(formats):
    """Returns all pairs, or only a ring that has each format read once and written once."""
    return itertools.product(formats, repeat=2) if IS_FULL else zip(formats, formats[1:] + formats)


class Files(ConverterTest):
    def probe(self, name):
        return json.loads(self.run_here("ffprobe", "-of", "json", "-show_format", "-show_streams",
                                        "-show_chapters", name).stdout)

    def hertz(self, name, n_channels):
        """Returns each speaker's tone, to 20 Hz, by its crossings of zero in a quarter second."""
        samples = array.array("f", self.ffmpeg("-i", name, "-f", "f32le", "-"))
        channels = (samples[i::n_channels][6000:18000] for i in range(n_channels))
        return [20 * round(sum((a < 0) != (b < 0) for a, b in zip(each, each[1:])) / 10)
                for each in channels]

    def test_each_speaker_keeps_its_sound(self):
        for layout, n_channels in list(LAYOUTS.items())[:None if IS_FULL else 1]:
            tones = [400, 500, 600, 60, 700, 800, 900, 1000][:n_channels]
            sound = "|".join(f"0.3*sin(2*PI*{tone}*t)" for tone in tones)
            self.ffmpeg("-f", "lavfi", "-i", f"aevalsrc={sound}:c={layout}:s=48000:d=0.5",
                        *(f"in.{each}" for each in FORMATS))
            for source, target in pairs(FORMATS):
                with self.subTest(layout, source=source, target=target):
                    name = self.convert(f"in.{source}", f"out.{target}")
                    self.assertEqual(self.hertz(name, n_channels), tones)
                    self.assertRegex(self.probe(name)["streams"][0]["channel_layout"],
                                     rf"^{layout}(\(side\))?$")

    def test_tags_chapters_and_a_cover(self):
        (self.folder / "chapters").write_text(CHAPTERS, "utf-8")
        self.ffmpeg("-f", "lavfi", "-i", "color=s=16x16", "-frames:v", "1", "cover.png")
        self.ffmpeg("-f", "lavfi", "-i", "sine=r=48000:d=0.5", "-i", "cover.png", "-i", "chapters",
                    "-map", "0", "-map", "1", "-c:v", "copy", "-id3v2_version", "3",
                    *(word for tag in TAGS.items() for word in ("-metadata", "=".join(tag))),
                    "in.mp3")
        for source, target in pairs(["mp3", "flac", "ogg", "opus", "aiff", "wav"]):
            with self.subTest(source=source, target=target):
                name = self.convert(self.convert("in.mp3", f"a.{source}"), f"b.{target}")
                found = self.probe(name)
                tags = found["format"].get("tags", {}) | found["streams"][0].get("tags", {})
                tags = {key.lower(): value for key, value in tags.items()}

                # ffmpeg takes a WAV file's tags from INFO, which has no place for these two.
                expected = {key: value for key, value in TAGS.items()
                            if target != "wav" or key not in ("album_artist", "composer")}
                self.assertEqual({key: tags.get(key) for key in expected}, expected)
                self.assertEqual(self.ffmpeg("-i", name, "-an", "-c", "copy", "-f", "image2", "-"),
                                 (self.folder / "cover.png").read_bytes())
                if target != "aiff":  # It does not read AIFF's markers
                    self.assertEqual([(float(each["start_time"]), each["tags"]["title"])
                                      for each in found["chapters"]],
                                     [(0, "Intro"), (0.25, "Höhe")])

    def test_timecode(self):
        self.ffmpeg("-f", "lavfi", "-i", "sine=r=48000:d=0.1", "-write_bext", "1",
                    "-metadata", "time_reference=1728000000", "in.wav")
        for target in ("wav", "rf64", "flac", "mp3", "aiff", "caf"):
            tags = self.probe(self.convert("in.wav", f"out.{target}"))["format"]["tags"]
            self.assertEqual(tags.get("time_reference", tags.get("TIME_REFERENCE")), "1728000000")

    def test_a_lossy_file_stays_near_its_size(self):
        for name, *options in (("a.mp3", "-b:a", "320k"), ("b.mp3", "-q:a", "2"),
                               ("c.mp3", "-q:a", "2", "-write_xing", "0"), ("a.ogg", "-q:a", "8"),
                               ("a.opus", "-b:a", "160k")):
            with self.subTest(name):
                self.ffmpeg("-f", "lavfi", "-i", "anoisesrc=d=3:c=pink:a=0.3:seed=1",
                            "-f", "lavfi", "-i", "anoisesrc=d=3:c=pink:a=0.3:seed=2",
                            "-filter_complex", "amerge", *options, name)
                old, new = ((self.folder / each).stat().st_size
                            for each in (name, self.convert(name, f"new-{name}")))
                self.assertAlmostEqual(new / old, 1, delta=0.15)
