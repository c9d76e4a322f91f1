"""The options of dezip check, and what it prints and writes."""
import array
import json
import re
from xml.etree import ElementTree

from quirks import PATIENT, QuirkTest, uri

PLAIN = uri("plain")
SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = 'a <b> & "c" \\ é\x1b[2J'


def gains_in(path):
    """Returns the peak of each cycle of the tone, over the tone's own."""
    data = path.read_bytes()
    samples = array.array("f", data[data.index(b"data") + 8:])
    return [2 * sample for sample in samples[24012::48]]


class Outputs(QuirkTest):
    def test_the_table_has_the_figures_of_the_json(self):
        gain = self.gain("plain", name=AWKWARD)
        done = self.home.dezip("check", PLAIN, *PATIENT)
        self.assertEqual(done.stderr, "")
        self.assertIn(f'a <b> & "c" \\ é?[2J <{PLAIN}>\n  Its shortest run is 1 frame.',
                      done.stdout)
        self.assertRegex(done.stdout, f"gain +zippers +{gain['before_db']} +{gain['after_db']} +"
                                      rf"{gain['floor_db']} +1 +\d+\.\d%\n")
        self.assertRegex(done.stdout, r"on +skipped[ -]+it is a toggle.*\n\n  1 of 2 controls zip")

    def test_the_plot_shows_less_noise_after(self):
        self.check("plain", "-o", "plot.svg", name=AWKWARD)
        root = ElementTree.parse(self.home.root / "plot.svg").getroot()
        self.assertIn('gain (zippers), a <b> & "c" \\ é?[2J',
                      [text.text for text in root.iter(SVG + "text")])

        # Depths under the top, from 2 kHz up. 20 dB are 22 pixels.
        before, after = ([float(y) for x, y in re.findall(r"(\S+),(\S+)", line.get("points"))
                          if float(x) > 430] for line in root.iter(SVG + "polyline"))
        self.assertGreater(min(after), min(before) + 66)

    def test_the_sounds_are_a_staircase_and_a_curve(self):
        self.check("plain", "--sounds", "new/sounds")
        folder = self.home.root / "new/sounds"
        self.assertEqual(sorted(path.name for path in folder.iterdir()),
                         ["gain-after.wav", "gain-before.wav"])

        # The steepest slope is π each second, in steps of 1024 frames or of one cycle of 48.
        for name, step in (("before", 1024), ("after", 48)):
            gains = gains_in(folder / f"gain-{name}.wav")
            self.assertEqual(len(gains), 1500)
            self.assertAlmostEqual(max(b - a for a, b in zip(gains, gains[1:])) * 48000 / step,
                                   3.14, delta=0.2)

    def test_nothing_to_draw_is_a_warning(self):
        self.check("plain", "--only", "on", "-o", "plot.svg")
        self.assertIn("no control was heard", self.errors)
        ElementTree.parse(self.home.root / "plot.svg")

    def test_the_status_fails_above_a_noise(self):
        self.check("plain", "--fail-above", "-30dB")
        self.check("plain", "--fail-above", "-60", status=1)
        self.assertRegex(self.errors,
                         r"'gain' of .* makes noise at -\d+\.\d dB, which is above -60")
        self.check("hissing", "--fail-above=-60", "--block", "16")  # It is at its floor

    def test_a_bundle_need_not_be_installed(self):
        self.bundle("plain", "gliding", folder=self.home.root)
        for arguments, uris in ((["quirks.lv2"], [uri("gliding"), PLAIN]),
                                (["--bundle", "./quirks.lv2/", PLAIN], [PLAIN])):
            done = self.home.dezip("check", *arguments, "--json", "--only", "on", *PATIENT)
            self.assertEqual([json.loads(line)["uri"] for line in done.stdout.splitlines()], uris)

    def test_bad_input_is_refused_before_any_measuring(self):
        self.bundle("hangs")
        hangs = uri("hangs")
        for arguments, status, words in (
                ([], 2, "name a plugin"), ([hangs + "s"], 1, "the nearest is"),
                (["./absent.lv2"], 1, "absent.lv2"), ([hangs, "--only", "gian"], 1, "gian"),
                ([hangs, "--only", ","], 2, "need a symbol"), ([hangs, "--set", "gain=7"], 1, "7"),
                ([hangs, "--preset", "Off"], 1, "Off"), ([hangs, "-o", "a.png"], 2, ".svg"),
                ([hangs, "-o", "absent/a.svg"], 1, "absent/a.svg"),
                ([hangs, "--sounds", "/dev/null/a"], 1, "/dev/null/a"),
                ([hangs, "--fail-above", "60"], 2, "--fail-above"),
                ([hangs, "--switches"], 2, "needs --fail-above"),
                ([hangs, "--block", "0"], 2, "--block"), ([hangs, "--rate", "1"], 2, "--rate"),
                ([hangs, "--only", "on", "--except", "gain"], 2, "exclude each other"),
                ([hangs, "--timeout", "0"], 2, "--timeout")):
            done = self.home.dezip("check", *arguments, status=status)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")
