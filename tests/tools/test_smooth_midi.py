"""dezip smooth on standard MIDI files. At 500 ticks to the quarter, a tick is a millisecond."""
import math
import random
import re
import xml.etree.ElementTree as xml

from command import CommandTest, smoothstep
from project import BUILD
from smf import END, parse, smf, tempo

GM_ON = b"\xf0\x7e\x7f\x09\x01\xf7"
NOTE = b"\x90\x3c\x40"


def cc(number, value, channel=0):
    return bytes([0xB0 + channel, number, value])


def step(number, channel=0):
    return [(0, cc(number, 0, channel)), (100, cc(number, 127, channel))]


def port(number):
    return (0, b"\xff\x21" + bytes([number]))


def values(track, start):
    return [(tick, message[-1]) for tick, message in track if message.startswith(start)]


def played(tracks):
    """Returns the messages in the order that a player sends them."""
    return [message for _, message in sorted(sum(tracks, []), key=lambda event: event[0])]


class MidiTest(CommandTest):
    def song(self, tracks, *options, division=500, **expected):
        self.write("in.mid", smf(tracks, division))
        self.dezip("smooth", "in.mid", "-o", "out.mid", *options, **expected)
        return parse((self.folder / "out.mid").read_bytes())

    def smooths(self, low, high, *options):
        track = [(0, NOTE), (0, b"\x91\x3c\x40"), (1, low), (100, high)]
        return len(self.song([track], *options)[0]) > len(track) + 1


class Timing(MidiTest):
    def test_a_step_is_the_curve_and_the_track_grows_to_hold_it(self):
        expected = [(0, cc(7, 0))]
        for elapsed in range(0, 52, 2):
            message = cc(7, round(127 * smoothstep((48 * elapsed + 1) / 2400)))
            expected += [(100 + elapsed, message)] if message != expected[-1][1] else []
        self.assertEqual(self.song([step(7)]), [expected + [(150, END)]])

    def test_a_glide_keeps_its_time_through_a_change_of_tempo(self):
        tracks = self.song([[(120, tempo(60))], step(7)], "--mode", "linear", "--time", "127")
        for tick, value in values(tracks[1], b"\xb0")[1:]:
            self.assertEqual(value, min(tick - 100 if tick <= 120 else 2 * tick - 220, 127))
        self.assertEqual(tracks[1][-1], (174, END))

    def test_coarse_ticks_hold_one_value_each(self):
        track = self.song([step(7)], "--mode", "linear", "--time", "100", division=25)[0]
        self.assertEqual(values(track, b"\xb0"),
                         [(0, 0)] + [(100 + i, math.ceil(25.4 * i - 0.5)) for i in range(1, 6)])

    def test_the_slowest_glides_arrive(self):
        for mode in range(10):
            track = self.song([step(7)], "--mode", mode, "--range", "0.05", "--interval", "20")[0]
            self.assertEqual(track[-2][1], cc(7, 127))


class Tracks(MidiTest):
    def test_all_that_is_not_smoothed_stays(self):
        tracks = [[(0, b"\xff\x02" + bytes(200)), (0, tempo(97)), (0, GM_ON), (900, END)],
                  [(0, b"\xff\x03\xe9"), (3, b"\xc0\x05"), (110, NOTE), (110, cc(64, 127)),
                   (111, b"\xf7\xfa"), (112, b"\xf0" + bytes(50000) + b"\xf7"), (800, END)]]
        mixed = [tracks[0], sorted(step(7) + tracks[1], key=lambda event: event[0])]
        result = self.song(mixed)
        self.assertGreater(len(result[1]), 20)
        self.assertEqual([[e for e in t if e[1][:2] != b"\xb0\x07"] for t in result], tracks)

        self.song(mixed, "--enabled", "off")
        self.assertEqual(self.files()["out.mid"], self.files()["in.mid"])

    def test_a_reset_in_an_earlier_track_comes_after_the_glide_that_it_ends(self):
        tracks = self.song([[(110, GM_ON)], step(7)])
        self.assertEqual(played(tracks)[-4:], [cc(7, 127), END, GM_ON, END])

    def test_nothing_comes_between_the_parts_of_a_sysex(self):
        parts = [(110, b"\xf0\x7d\x01"), (130, b"\xf7\x02\xf7")]
        self.assertEqual(self.song([step(7) + parts])[0][-4:-1], [(110, cc(7, 127))] + parts)

    def test_tracks_share_a_channel_unless_they_are_separate_or_on_other_ports(self):
        tracks = [[(0, NOTE), (0, cc(7, 0))], [(0, NOTE), (100, cc(7, 127))]]
        self.assertGreater(len(self.song(tracks, warning="--separate-tracks")[1]), 20)
        self.assertEqual(len(self.song(tracks, "--separate-tracks")[1]), 3)
        self.assertEqual(len(self.song([tracks[0], [port(1)] + tracks[1]])[1]), 4)
        self.assertGreater(len(self.song([tracks[0][1:], tracks[1]])[1]), 20)

    def test_a_track_that_changes_port_is_left_alone(self):
        track = step(7) + [(200, port(1)[1]), (200, NOTE), (200, END)]
        self.assertEqual(self.song([track], warning="track 1 is not smoothed"), [track])

    def test_a_player_ends_with_the_same_values(self):
        def ending(tracks):
            held = {}
            for message in played(tracks):
                if message == GM_ON:
                    held.clear()
                elif message[0] >> 4 == 0xB:
                    held[message[:2]] = message[2]
                    held.pop(bytes([message[0], message[1] + 32]), None)
            return {key: value for key, value in held.items() if value}

        for seed in range(12):
            chance = random.Random(seed)
            tracks = [[(tick, cc(chance.choice([7, 39, 74]), chance.randrange(128), channel)
                        if chance.randrange(30) else GM_ON)
                       for tick in sorted(chance.choices(range(60), k=30))] for channel in range(3)]
            result = self.song(tracks, "--mode", seed % 10, *["--fine"] * (seed % 2), division=48)
            self.assertEqual(ending(result), ending(tracks), seed)


class Options(MidiTest):
    def test_each_chooses_what_is_smoothed(self):
        volume, bend = (cc(7, 0), cc(7, 99)), (b"\xe0\0\0", b"\xe0\0\x70")
        for pair, yes, no in [
                (volume, "--channel 1", "--channel 2"),
                (volume, "--controllers on", "--controllers off"),
                (volume, "--exclude 1,3,5,8-9,6", "--exclude 20 --exclude 30,5-7"),
                ((cc(80, 0), cc(80, 127)), "--controller 80", ""),
                ((cc(7, 1), cc(7, 2)), "--fine", ""),
                (bend, "", "--bend off"),
                ((b"\xd0\0", b"\xd0\x70"), "--pressure", ""),
                ((b"\xd1\0", b"\xd1\x70"), "--mpe", ""),
                ((b"\xa0\x3c\0", b"\xa0\x3c\x70"), "--key-pressure", "")]:
            with self.subTest(yes):
                self.assertTrue(self.smooths(*pair, *yes.split()))
                self.assertFalse(self.smooths(*pair, *no.split()))

    def test_a_low_half_that_comes_first(self):
        track = self.song([[(0, cc(48, 100)), (0, cc(16, 64))]], "--lsb-first")[0]
        self.assertEqual(played([track])[-3:], [cc(16, 64), cc(48, 100), END])

    def test_every_control_has_an_option(self):
        symbols = re.findall(r'lv2:ControlPort[^"]*lv2:symbol "([a-z_]+?)(?:_\d\w+)?"',
                             (BUILD / "lv2/dezip.lv2/midi.ttl").read_text())
        text = self.dezip("smooth", "--help").decode()
        self.assertIn("exclude", symbols)
        for symbol in symbols:
            self.assertIn(f"--{symbol.replace('_', '-')} ", text)

    def test_it_is_known_by_its_content_and_goes_through_pipes(self):
        self.song([step(7)])
        data, expected = self.files()["in.mid"], self.files()["out.mid"]
        self.assertEqual(self.dezip("smooth", self.write("song", data)), expected)
        self.assertEqual(self.dezip("smooth", "-", "--format", "mid", stdin=data), expected)

    def test_what_does_not_apply_is_refused(self):
        self.write("in.mid", smf([step(7)]))
        self.write("in.csv", "0,1\n")
        for line, message in {
                "in.csv --mpe": "--mpe is for MIDI files",
                "in.csv -o out.mid": "only a MIDI file can be written as one",
                "in.mid -o out.csv": "needs -o FILE.mid",
                "in.mid --align end": "--align is for automation files",
                "in.mid --encoding latin1": "--encoding is for automation files",
                "in.mid --mode all": "takes one mode",
                "in.mid --range 64": "from 0 to 1",
                "in.mid --interval 0": "under 0.1 ms",
                "in.mid --channel 17": "--channel: 17 is outside",
                "in.mid --bend no": "--bend: 'no'",
                "in.mid --exclude 9-3": "'9-3' is not a controller",
                "in.mid --exclude 120": "'120' is not a controller",
                "in.mid --exclude 1,3,5,7,9": "limit of 4"}.items():
            with self.subTest(line):
                self.refuses(["smooth", *line.split()], message, status=2)

    def test_bad_input_leaves_no_output(self):
        whole = smf([step(7)])
        for data, message in [(whole[:-3], "in.mid: the file is cut off"),
                              (b"0,1\n", "not a standard MIDI file"),
                              (smf([[(2**27, NOTE)]], 96), "limit of 100 hours")]:
            self.refuses(["smooth", self.write("in.mid", data), "-o", "out.mid"], message)
        self.refuses(["smooth", self.write("in.mid", whole), "-o", "in.mid"], "in.mid")
        self.refuses(["smooth", "in.mid", "-o", "out.mid", "--range", "1e-9"], "--range")


class Plot(MidiTest):
    def plot(self, tracks, *options):
        self.dezip("smooth", self.write("in.mid", smf(tracks)), "-o", "out.svg", *options)
        root = xml.parse(self.folder / "out.svg").getroot()
        titles = [text.text for text in root.iterfind(".//{*}text[@font-weight]")]
        return titles, [len(line.get("points").split()) for line in root.iterfind(".//{*}polyline")]

    def test_it_shows_what_was_smoothed_before_and_after(self):
        titles, lengths = self.plot([step(7), step(64), [(0, b"\xe3\0\0"), (50, b"\xe3\0\x70")]])
        self.assertEqual(titles, ["channel 1, controller 7", "channel 4, pitch bend"])
        self.assertEqual(lengths[::2], [4, 4])
        self.assertGreater(min(lengths[1::2]), 20)

    def test_with_nothing_smoothed_it_shows_all(self):
        self.assertEqual(self.plot([step(64), step(80)], "--separate-tracks"), (
            ["track 1, channel 1, controller 64", "track 2, channel 1, controller 80"], [4] * 4))
        self.refuses(["smooth", self.write("in.mid", smf([[(0, NOTE)]])), "-o", "a.svg"],
                     "no controller")
