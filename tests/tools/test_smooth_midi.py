"""dezip smooth on standard MIDI files. At 500 ticks to the quarter, a tick is a millisecond."""
import math
import os
import random
import re
import struct
import unittest
import xml.etree.ElementTree as xml

from command import DEZIP, CommandTest, smoothstep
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
    def song(self, tracks, *options, division=500, length=20000, **expected):
        """Returns the smoothed tracks. One more, which is not returned, gives the glides time."""
        self.write("in.mid", smf(tracks + [[(length, END)]], division))
        self.dezip("smooth", "in.mid", "-o", "out.mid", *options, **expected)
        return parse((self.folder / "out.mid").read_bytes())[:-1]

    def smooths(self, low, high, *options):
        track = [(0, NOTE), (0, b"\x91\x3c\x40"), (1, low), (100, high)]
        return len(self.song([track], *options)[0]) > len(track) + 1


class Timing(MidiTest):
    def test_a_step_is_the_curve_and_a_short_track_grows_to_hold_it(self):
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
        for mode in range(11):
            track = self.song([step(7)], "--mode", mode, "--range", "0.05", "--interval", "20")[0]
            self.assertEqual(track[-2][1], cc(7, 127))

    def test_a_song_keeps_its_length(self):
        for tick in (1920, 1919, 1900):
            bar = [(0, cc(7, 0)), (tick, cc(7, 127)), (1920, END)]
            track = self.song([bar], division=480, length=0)[0]
            self.assertEqual(track[-2:], [(1920, cc(7, 127)), (1920, END)])

    def test_trace_joins_the_steps_of_a_fade(self):
        fade = [(20 * i, cc(7, 5 * i)) for i in range(25)]
        result = values(self.song([fade], "--mode", "trace", "--interval", "1")[0], b"\xb0")
        self.assertEqual([value for tick, value in result if tick > 80], list(range(15, 121)))

        # The line is one gap and 6 ms late, and a value is rounded up from half a step below.
        for tick, value in result[20:-5]:
            self.assertAlmostEqual(tick, 4 * (value - 0.5) + 26, delta=1)


class Notes(MidiTest):
    def test_a_note_starts_on_its_bend_whichever_track_holds_it(self):
        centre = b"\xe0\0\x40"
        for lead in (0, 1, 10):
            tracks = [[(0, b"\xe0\x7f\x7f"), (200 - lead, centre)], [(200, NOTE)]]
            self.assertEqual(played(self.song(tracks))[-4:], [centre, END, NOTE, END])
            result = self.song(tracks[::-1])
            self.assertEqual(result[1][-2], (200 - bool(lead), centre))

    def test_a_song_that_declares_mpe_needs_no_option(self):
        track = [(0, cc(101, 0)), (0, cc(100, 6)), (0, cc(6, 15)), (0, b"\xe1\0\x40"),
                 (0, b"\x91\x3c\x40"), (100, b"\xe1\0\x60"), (300, b"\x81\x3c\x40"),
                 (400, b"\xe1\0\x40"), (401, b"\x91\x3e\x40")]
        result = self.song([track])[0]
        self.assertEqual(result[-4:-1], track[-3:])
        self.assertGreater(len(result), 30)
        self.assertEqual(result, self.song([track], "--mpe")[0])


class Controllers(MidiTest):
    def test_a_fade_in_pairs_needs_no_option(self):
        for lag in (0, 1, 5):
            fade = [event for i, value in enumerate(range(0, 16384, 74)) for event in
                    ((10 * i, cc(7, value >> 7)), (10 * i + lag, cc(39, value & 127)))]
            result = self.song([fade])
            self.assertEqual(result, self.song([fade], "--fine"))

            held, by_tick = 0, {}
            for tick, message in result[0][:-1]:
                held = message[2] << 7 if message[1] == 7 else held & ~127 | message[2]
                by_tick[tick] = held
            self.assertEqual(list(by_tick.values()), sorted(by_tick.values()))
            self.assertEqual(held, 16354)
            self.assertGreater(len(by_tick), 1000)

    def test_those_of_emidi_pass_unless_one_is_named(self):
        for number in range(109, 120):
            self.assertEqual(self.smooths(cc(number, 0), cc(number, 127)), number == 109)
        self.assertTrue(self.smooths(cc(112, 0), cc(112, 127), "--controller", 112))

    def test_a_value_in_an_escape_is_not_overwritten_by_a_glide(self):
        escape = (110, b"\xf7" + cc(7, 5))
        self.assertEqual(self.song([step(7) + [escape]])[0][-3:],
                         [(110, cc(7, 127)), escape, (110, END)])


class Files(MidiTest):
    def test_a_riff_file_gives_the_song_inside_it(self):
        self.song([step(7)])
        data, expected = self.files()["in.mid"], self.files()["out.mid"]
        body = b"RMIDdata" + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
        for extra, warning in ((b"", None), (b"LIST\4\0\0\0INFO", "other chunks")):
            self.write("song", b"RIFF" + struct.pack("<I", len(body + extra)) + body + extra)
            self.assertEqual(self.dezip("smooth", "song", warning=warning), expected)

    def test_damage_gets_a_warning_with_its_place(self):
        track = self.song([[(0, b"\x90\x3c\x80")]], warning="in.mid: track 1, byte 25: a data")[0]
        self.assertEqual(track[0], (0, b"\x90\x3c\x7f"))

    @unittest.skipIf(b"__asan_init" in DEZIP.read_bytes(), "ASan takes memory of its own")
    def test_a_song_of_6_mb_takes_under_200_mb(self):
        # With running status and one data byte, no song of this size has more events.
        body = b"\0\xd0\0" + b"\1\5\1\6" * 750000 + b"\0\xff\x2f\0"
        track = b"MTrk" + struct.pack(">I", len(body)) + body
        self.write("in.mid", b"MThd" + struct.pack(">IHHH", 6, 1, 2, 480) + 2 * track)
        process = self.start("smooth", "in.mid", "-o", "out.mid")
        _, status, usage = os.wait4(process.pid, 0)
        process.communicate()
        self.assertEqual(status, 0)
        self.assertLess(usage.ru_maxrss, 200000)


class Tracks(MidiTest):
    def test_all_that_is_not_smoothed_stays(self):
        tracks = [[(0, b"\xff\x02" + bytes(200)), (0, tempo(97)), (0, GM_ON), (900, END)],
                  [(0, b"\xff\x03\xe9"), (3, b"\xc1\x05"), (110, b"\x91\x3c\x40"),
                   (110, cc(64, 127)),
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

    def test_tracks_share_nothing_if_they_name_other_devices(self):
        def named(name, event):
            return [(0, b"\xff\x09" + name), event]

        low, high = (0, cc(7, 0)), (100, cc(7, 127))
        self.assertEqual(self.song([named(b"A", low), named(b"B", high)])[1][1:-1], [high])
        self.assertEqual(self.song([[low], named(b"B", high)])[1][1:-1], [high])
        self.assertGreater(len(self.song([named(b"A", low), named(b"A", high)])[1]), 20)

    def test_a_track_that_changes_port_is_left_alone_with_its_channels(self):
        track = step(7) + [(200, port(1)[1]), (200, NOTE), (200, END)]
        result = self.song([track, step(10), step(10, 1)], warning="track 1 is not smoothed")
        self.assertEqual(result[:2], [track, step(10) + [(100, END)]])
        self.assertGreater(len(result[2]), 20)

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
            result = self.song(tracks, "--mode", seed % 11, *["--fine"] * (seed % 2), division=48)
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
            self.assertRegex(text, rf"--{symbol.replace('_', '-')}[ \[]")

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
        self.dezip("smooth", self.write("in.mid", smf(tracks + [[(500, END)]])), "-o", "out.svg",
                   *options)
        root = xml.parse(self.folder / "out.svg").getroot()
        titles = [text.text for text in root.iterfind(".//{*}text[@font-weight]")]
        return titles, [len(line.get("points").split()) for line in root.iterfind(".//{*}polyline")]

    def test_it_shows_what_was_smoothed_before_and_after(self):
        titles, lengths = self.plot([step(7), step(64), [(0, b"\xe3\0\0"), (50, b"\xe3\0\x70")]])
        self.assertEqual(titles, ["channel 1, controller 7", "channel 4, pitch bend"])
        self.assertEqual(lengths[::2], [4, 4])
        self.assertGreater(min(lengths[1::2]), 20)

    def test_a_pair_has_one_panel(self):
        pair = [(0, cc(7, 0)), (0, cc(39, 5)), (100, cc(7, 90)), (101, cc(39, 9))]
        self.assertEqual(self.plot([pair])[0], ["channel 1, controller 7"])

    def test_with_nothing_smoothed_it_shows_all(self):
        self.assertEqual(self.plot([step(64), step(80)], "--separate-tracks"), (
            ["track 1, channel 1, controller 64", "track 2, channel 1, controller 80"], [4] * 4))
        self.refuses(["smooth", self.write("in.mid", smf([[(0, NOTE)]])), "-o", "a.svg"],
                     "no controller")
