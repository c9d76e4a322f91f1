"""The plot, and that a lane's name stays plain text wherever it is written."""
import csv
import io
from xml.etree import ElementTree

from command import CommandTest, smoothstep

SVG = "{http://www.w3.org/2000/svg}"


def lanes_named(*names):
    text = io.StringIO()
    csv.writer(text).writerows([["time", *names], [0] * (len(names) + 1)])
    return text.getvalue()


def texts(root):
    return [element.text for element in root.iter(f"{SVG}text")]


def lines(root, kind):
    return [[tuple(map(float, point.split(","))) for point in line.get("points").split()]
            for line in root.iter(f"{SVG}polyline") if line.get("class") == kind]


class Plot(CommandTest):
    def plot(self, lanes, *options):
        self.dezip("smooth", self.write("in.csv", lanes), "-o", "plot.svg", *options)
        return ElementTree.parse(self.folder / "plot.svg").getroot()

    def test_the_curve_lies_where_the_axes_say(self):
        root = self.plot("time,Level\n0,0\n0.2,10\n1,10\n", "--time", 500)
        for text in ("Level", "input", "output: smoothstep, 500 ms", "time (s)"):
            self.assertIn(text, texts(root))

        times, values = ({float(label.text): label for label in group}
                         for group in root.iter(f"{SVG}g") if group.get("text-anchor"))
        second = float(times[1].get("x"))
        zero, ten = (float(values[value].get("y")) - 4 for value in (0, 10))  # Less the baseline
        (steps,), (curve,) = lines(root, "input"), lines(root, "output")
        self.assert_close(steps[1] + steps[2], (0.2 * second, zero, 0.2 * second, ten), 1e-3)
        self.assertGreater(len(curve), 20)
        for x, y in curve:
            self.assertAlmostEqual(y, zero + (ten - zero) * smoothstep(2 * x / second - 0.4),
                                   delta=0.3)

    def test_a_panel_for_each_lane_and_mode(self):
        root = self.plot("time,a,b\n0,0,1\n0.1,1,0\n", "--mode", "linear,bow,slew")
        self.assertEqual((len(lines(root, "input")), len(lines(root, "output"))), (6, 6))

    def test_a_long_lane_gives_a_small_plot_that_keeps_its_one_spike(self):
        root = self.plot("".join(f"{i / 100},{100 if i == 54321 else i % 2}\n"
                                 for i in range(100000)), "--time", 0)
        self.assertLess(len(self.files()["plot.svg"]), 300000)
        for kind in ("input", "output"):
            heights = [y for _, y in lines(root, kind)[0]]
            self.assertGreater(max(heights) - min(heights), 190)

    def test_extreme_lanes_stay_inside_the_picture(self):
        for lanes in ("0,0\n", "0,-3e38\n1,3e38\n", "0,1e-40\n1,2e-40\n", "0,1e30\n",
                      "0,1000\n1,1000.0001\n", "0,0\n99:00:00,1\n"):
            with self.subTest(lanes):
                root = self.plot(lanes)
                for x, y in lines(root, "input")[0] + lines(root, "output")[0]:
                    self.assertTrue(0 <= x <= 800 and 0 <= y <= 220, (x, y))

    def test_markup_in_a_name_is_text(self):
        names = ["<script>x</script>", "R&D &amp; \"more\" 'too'", "]]><!--", "Höhe 音量 🎚"]
        root = self.plot(lanes_named(*names))
        self.assertLessEqual(set(names), set(texts(root)))
        self.assertEqual({element.tag.removeprefix(SVG) for element in root.iter()},
                         {"svg", "title", "g", "text", "path", "polyline"})

    def test_bytes_that_xml_forbids_are_replaced(self):
        self.write("in.csv", b"time,a\x01\x1b\xef\xbf\xbfz\n0,0\n")
        self.dezip("smooth", "in.csv", "-o", "plot.svg", warning="bytes that are no text")
        root = ElementTree.parse(self.folder / "plot.svg").getroot()
        self.assertIn("a" + "\ufffd" * 3 + "z", texts(root))

    def test_a_long_name_is_cut_between_characters(self):
        title, = (text for text in texts(self.plot(lanes_named("é" * 5000))) if "é" in text)
        self.assertRegex(title, "^é{50,120}…$")


class Spreadsheet(CommandTest):
    def test_no_name_is_a_formula(self):
        names = ["=1+1", "+SUM(A1)", "-2+3", "@NOW()"]
        header, _ = self.smooth(lanes_named(*names, "\t=2+2", "＝3+3"))
        self.assertEqual(header[1:], ["'" + name for name in names + ["=2+2", "=3+3"]])

    def test_nor_where_semicolons_separate_cells(self):
        output = self.dezip("smooth", "-", stdin=lanes_named("a;=1+1").encode())
        self.assertEqual(output.splitlines()[0], b'time,"a;\'=1+1"')

    def test_a_name_stays_one_cell(self):
        header, _ = self.smooth(lanes_named("a, b", 'the "top"', "two\nlines", "Band #2"))
        self.assertEqual(header[1:], ["a, b", 'the "top"', "two lines", "Band #2"])

    def test_a_message_cannot_steer_the_terminal(self):
        self.refuses(["smooth", self.write("\x1b[2J.csv", "time,a\n0,\x1b[2J\n")], "?[2J.csv:2: ")
        self.assertNotIn("\x1b", self.errors)
