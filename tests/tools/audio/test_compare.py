"""dezip compare passes what is the same music, and names the time of what is not."""
import math
import random
import re
from xml.etree import ElementTree

from audio import AudioTest
import wav
from command import RATE, smoothstep

SVG = "{http://www.w3.org/2000/svg}"


def tone(seconds=1.0, rate=RATE):
    """Its mean square is -11 dBFS, and 10 ms hold whole periods of it."""
    return [0.4 * math.sin(2 * math.pi * 400 * i / rate) for i in range(int(seconds * rate))]


def noise(seed=1):
    generator = random.Random(seed)
    return [generator.gauss(0, 0.1) for _ in range(RATE)]


def shaped(samples, gain):
    return [sample * gain(i / RATE) for i, sample in enumerate(samples)]


def scaled(samples, start, end, gain):
    return shaped(samples, lambda t: gain if start <= t < end else 1)


def drums(seed=1):
    """Four hits, of which the first is at 0.1 s."""
    return shaped(noise(seed), lambda t: 2 * math.exp(-40 * ((t - 0.1) % 0.25)) * (t >= 0.1))


def clicked(samples, seconds, height):
    at = int(seconds * RATE)
    return samples[:at] + [samples[at] + height] + samples[at + 1:]


class Compare(AudioTest):
    def compare(self, old, new, *options, rates=(RATE, RATE), **expected):
        """Takes one channel or a tuple of them, and returns each difference's times and words."""
        for name, sound, rate in zip(("old.wav", "new.wav"), (old, new), rates):
            self.write(name, wav.encode(sound if isinstance(sound, tuple) else [sound], rate))
        self.text = self.dezip("compare", "old.wav", "new.wav", *options, **expected).decode()
        return [(float(start), float(end), words) for start, end, words
                in re.findall(r"^0:(\S+) to 0:(\S+)  (.*)", self.text, re.M)]

    def assert_same_music(self, *arguments, **options):
        self.assertEqual(self.compare(*arguments, **options), [])
        self.assertIn("The same music", self.text)

    def assert_differs(self, old, new, start, end, pattern, *arguments, **options):
        [found] = self.compare(old, new, *arguments, status=1, **options)
        self.assertAlmostEqual(found[0], start, delta=0.0151)
        self.assertAlmostEqual(found[1], end, delta=0.0151)
        self.assertRegex(found[2], pattern)
        self.assertIn("Not the same music: 1 difference.", self.text)

    def test_losing_zipper_noise_is_no_difference_and_gaining_it_is(self):
        def lane(t):
            return 10**((-12 + 12 * math.sin(4 * math.pi * t)) / 20)

        def stepped(samples):
            return shaped(samples, lambda t: lane(t - t % (256 / RATE)))

        for sound in (tone(), noise(), drums()):
            self.assert_same_music(stepped(sound), shaped(sound, lambda t: lane(t - 0.008)))
        found = self.compare(shaped(tone(), lane), stepped(tone()), status=1)
        self.assertTrue(all(re.fullmatch("a new click of .*", words) for *_, words in found))

    def test_a_step_may_become_a_short_glide_but_not_a_long_one(self):
        def glide(seconds):
            return shaped(tone(), lambda t: smoothstep((t - 0.5) / seconds))

        self.assert_same_music(glide(1e-9), glide(0.012))
        self.assert_differs(glide(1e-9), glide(0.1), 0.51, 0.565, "quieter")

    def test_the_music_may_be_15_ms_late_or_5_ms_early(self):
        for ms, status in ((15, 0), (25, 1), (-5, 0), (-15, 1)):
            moved = ([0.0] * 4800 + drums())[4800 - 48 * ms:]
            self.compare(drums(), moved, status=status)

    def test_the_level_may_stray_by_the_tolerance(self):
        self.assert_same_music(tone(), scaled(tone(), 0, 1, 10**(2.9 / 20)))
        self.assertIn("at most 2.9 dB", self.text)
        self.assert_differs(tone(), scaled(tone(), 0, 1, 2), 0, 1, "^6.0 dB louder$")
        self.assert_same_music(tone(), scaled(tone(), 0, 1, 2), "--tolerance", 6.1)

    def test_a_hole_counts_down_to_30_db_under_the_mean(self):
        self.assert_differs(tone(), scaled(tone(), 0.5, 0.52, 0), 0.5, 0.52, "^30.0 dB quieter")
        quiet = scaled(tone(), 0.5, 0.7, 0.01)
        self.assert_same_music(quiet, scaled(quiet, 0.55, 0.65, 0.5))

    def test_a_lost_downbeat(self):
        self.assert_differs(drums(), scaled(drums(), 0.35, 0.37, 0), 0.36, 0.37, "quieter")
        self.assert_differs(tone(), scaled(tone(), 0, 0.02, 0), 0.01, 0.02, "quieter")

    def test_a_new_click_that_leaves_the_level_alone(self):
        for name, old, new in (("an impulse", tone(), clicked(tone(), 0.5, 0.01)),
                               ("a small step", tone(), scaled(tone(), 0.5006, 1, 1.05)),
                               ("an inversion", tone(), scaled(tone(), 0.5006, 1, -1)),
                               ("between drums", drums(), clicked(drums(), 0.5, 0.02)),
                               ("in noise", noise(), clicked(noise(), 0.5, 1.5))):
            with self.subTest(name):
                self.assert_differs(old, new, 0.5, 0.5, r"^a new click of -?\d+ dBFS$")
                self.assert_same_music(new, old)
                self.assert_same_music(new, new)

    def test_other_noise_and_dither_are_no_clicks(self):
        self.assert_same_music(noise(1), noise(2))
        self.assert_same_music(drums(1), drums(2))
        faint = scaled(tone(), 0, 1, 0.01)
        self.assert_same_music(faint, [a + b * 2**-16 / 0.1 for a, b in zip(faint, noise())])

    def test_each_channel_is_compared(self):
        self.assert_differs((tone(), noise()), (tone(), scaled(noise(), 0.2, 0.3, 0)), 0.2, 0.3,
                            "quieter, in channel 2$")

    def test_mono_is_compared_with_a_mixdown(self):
        self.assert_same_music((scaled(tone(), 0, 1, 2), [0.0] * RATE), tone(), warning="is mono")
        self.assert_same_music(tone(), (tone(), tone()), warning="old.wav is mono")
        self.compare((tone(),) * 2, (tone(),) * 3, status=1)
        self.assertIn("old.wav has 2 channels and new.wav has 3", self.errors)

    def test_the_rates_may_differ(self):
        self.assert_same_music(tone(), tone(rate=44100), rates=(RATE, 44100))
        self.assert_same_music(tone(rate=8000), tone(), rates=(8000, RATE))
        self.assert_differs(tone(rate=96000), clicked(tone(), 0.5, 0.1), 0.5, 0.5, "click",
                            rates=(96000, RATE))

    def test_the_shorter_file_is_silent_after_its_end(self):
        self.assert_same_music(tone(), tone() + [0.0] * RATE)
        self.assertIn("old.wav ends at 0:01.000, and new.wav at 0:02.000.", self.text)
        self.assert_differs(tone(), tone(0.5), 0.5, 1, "quieter")
        self.assert_differs(tone(0.5), tone(), 0.51, 1, "louder")

    def test_a_bad_sample_is_a_difference(self):
        self.compare(tone(), clicked(tone(), 0.5, math.nan), status=1)
        self.assertIn("0:00.500  1 bad sample", self.text)

    def test_silence(self):
        self.assert_same_music([0.0] * 4800, [0.0] * 4800, warning="silent")
        self.assert_differs([0.0] * RATE, tone(), 0, 1, "louder")

    def test_the_plot_is_written_even_if_they_differ(self):
        self.compare((tone(),) * 2, (tone(), scaled(tone(), 0.5, 0.6, 0)), "-o", "a.svg", status=1)
        panels = ElementTree.parse(self.folder / "a.svg").findall(f"{SVG}g")[1:]
        self.assertEqual([panel.find(f"{SVG}text").text.split(" (")[0] for panel in panels[:3]],
                         ["level of channel 1", "level of channel 2",
                          "the deepest dip: level of channel 2"])
        old, new = (line.get("points") for line in panels[0].findall(f"{SVG}polyline"))
        self.assertEqual(old, new)
        old, new = (line.get("points") for line in panels[1].findall(f"{SVG}polyline"))
        self.assertNotEqual(old, new)
        self.assertEqual(len(panels[1].findall(f"{SVG}path[@class='mark']")), 1)

    def test_a_pipe_in_and_a_plot_out(self):
        file = wav.encode([tone(0.1)])
        plot = self.dezip("compare", self.write("<a>&.wav", file), "-", "-o", "-", stdin=file,
                          warning="The same music")
        self.assertIn("old: <a>&.wav", "".join(ElementTree.fromstring(plot).itertext()))

    def test_what_cannot_be_compared(self):
        self.write("a.wav", wav.encode([tone(0.1)]))
        self.write("a.svg", wav.encode([tone(0.1)]))
        self.write("cut.wav", wav.encode([tone(0.1)])[:-400])
        self.write("empty.wav", wav.encode([[]]))
        self.write("slow.wav", wav.encode([[0.0]], 100))
        for status, line, message in ((1, "a.wav none.wav -o b.svg", "none.wav: No such file"),
                                      (1, "a.wav cut.wav", "cut.wav: the file is cut off"),
                                      (1, "empty.wav empty.wav", "no audio"),
                                      (1, "a.wav slow.wav", "at 100 Hz"),
                                      (1, "a.wav a.svg -o a.svg", "the same file"),
                                      (2, "a.wav", "needs two audio files"),
                                      (2, "a b c", "'c' is one file too many"),
                                      (2, "- -", "cannot both come from standard input"),
                                      (2, "a b -o c.png", "must end in .svg"),
                                      (2, "a b --tolerance 0", "--tolerance: 0 is outside")):
            with self.subTest(line):
                self.refuses(["compare", *line.split()], message, status=status)
