"""dezip apply with events: instruments, MIDI for effects, the transport and parameters."""
from applying import SMOOTHSTEP
import wav
from command import ENVIRONMENT, CommandTest, smoothstep
from project import BUILD
from smf import END, smf, tempo

SYNTH = "--plugin=urn:fixture:synth"
GATE = "--plugin=urn:fixture:gate"
SHOWN = ["speed", "bpm", "bar", "bar_beat", "frame", "beats_per_bar", "beat_unit", "bpm_port"]


def note(velocity):
    return bytes([0x90, 60, velocity])


def sounds(samples):
    return [(frame, sample) for frame, sample in enumerate(samples) if sample]


def changes(samples):
    return [(frame, sample * 2**20) for frame, sample in enumerate(samples)
            if not frame or sample != samples[frame - 1]]


# A quarter at 600 BPM takes 0.1 s, and one at 300 BPM 0.2 s.
SONG = smf([[(0, tempo(600)), (480, tempo(300))],
            [(0, note(64)), (1, note(32)), (480, note(16)), (601, note(8)), (960, END)]])


class Instruments(CommandTest):
    def play(self, song, *options, **expected):
        self.dezip("apply", self.write("song.mid", song), "out.wav", SYNTH, *options, **expected)
        return self.read("out.wav")

    def test_notes_land_on_their_frames_through_a_change_of_tempo(self):
        for rate, options in ((48000, []), (44100, ["--rate=44100", "--block=100"])):
            sound = self.play(SONG, "--tail=0", *options)
            times = (0, 0.1 / 480, 0.1, 0.1 + 0.2 * 121 / 480)
            self.assertEqual(sounds(sound.channels[0]),
                             [(round(time * rate), 0.5 / 2**i) for i, time in enumerate(times)])
            self.assertEqual((sound.rate, list(map(len, sound.channels))),
                             (rate, [round(0.3 * rate)] * 2))

    def test_automation_moves_its_controls_and_no_note(self):
        lanes = self.write("lanes.csv", "time,level\n0,1\n0.075,0\n")
        out = self.play(SONG, "-a", lanes, SMOOTHSTEP, "--slice=8").channels[0]
        self.assertEqual([frame for frame, _ in sounds(out)], [0, 10, 4800])
        self.assert_close([out[4800]], [0.125 * (1 - smoothstep(1208 / 2400))])

    def test_a_note_gets_the_value_that_comes_with_it_or_just_before(self):
        for time in (0.1, 0.099):
            lanes = self.write("lanes.csv", f"time,level\n0,1\n{time},0.5\n")
            for options in ([], ["--no-measure"]):
                out = self.play(SONG, "-a", lanes, "-srelease=9000", *options).channels[0]
                self.assertEqual(out[4800], 0.5 * (0.125 + 0.25))

    def test_the_last_note_rings_out_unless_told(self):
        song = smf([[(0, tempo(600)), (480, note(64))]])
        for options, length in ((["-srelease=9000"], 4801 + 9000 + 4800),
                                (["-srelease=9000", "--tail=10"], 4800 + 480),
                                (["-srelease=1e6", "--rate=8000"], 800 + 80000)):
            self.assertEqual(len(self.play(song, *options).channels[0]), length)

    def test_no_event_is_lost_however_many_share_a_run(self):
        song = smf([[(0, note(1))] * 3000 + [(0, b"\xf0" + bytes(70000) + b"\xf7"), (0, note(72))]])
        self.assertEqual(self.play(song, "--set=level=0.03125").channels[0][0], 0.75)

    def test_a_song_from_a_pipe(self):
        for name in ("-", "/dev/stdin"):
            output = self.dezip("apply", name, "-", SYNTH, stdin=SONG)
            self.assertEqual(wav.decode(output).channels[0][4800], 0.125)

    def test_silence_gets_a_warning(self):
        self.play(smf([[(48, END)]]), warning="the output is silent")

    def test_the_transport_follows_the_song(self):
        six_eight = b"\xff\x58\x06\x03\x18\x08"
        song = smf([[(0, tempo(600)), (1920, six_eight), (2400, tempo(300)), (2640, END)]])
        for field, expected in (("speed", [(0, 1)]), ("bar", [(0, 0), (19200, 1)]),
                                ("bpm", [(0, 600), (19200, 1200), (24000, 600)]),
                                ("bar_beat", [(0, 0), (24000, 2)]),
                                ("frame", [(0, 0), (19200, 19200), (24000, 24000)]),
                                ("beats_per_bar", [(0, 4), (19200, 6)]),
                                ("beat_unit", [(0, 4), (19200, 8)]),
                                ("bpm_port", [(0, 600), (19456, 1000), (24576, 600)])):
            with self.subTest(field):
                sound = self.play(song, f"--set=show={SHOWN.index(field)}", "--tail=0")
                self.assertEqual(changes(sound.channels[1]), expected)

    def test_a_tempo_control_that_the_user_sets_is_left_alone(self):
        sound = self.play(SONG, "--set=show=7", "--set=bpm=77", "--tail=0")
        self.assertEqual(changes(sound.channels[1]), [(0, 77)])

    def test_what_does_not_fit(self):
        song, audio = self.write("song.mid", SONG), self.write("in.wav", wav.encode([[1]]))
        long_song = self.write("long.mid", smf([[(0, tempo(4)), (200000000, END)]], 1))
        for arguments, message in (([song, "-p", "urn:fixture:probe"], "is no instrument"),
                                   ([audio, SYNTH], "no audio input; give it a MIDI file"),
                                   ([song, SYNTH, "--bpm=90"], "has a tempo of its own"),
                                   ([song, SYNTH, "--midi", song], "is MIDI too"),
                                   ([long_song, SYNTH], "over the limit of 100 hours"),
                                   ([audio, GATE, "--rate=44100"], "does not resample"),
                                   ([audio, "-s", "gain=0", "--midi", song], "no MIDI input")):
            with self.subTest(message):
                self.refuses(["apply", arguments[0], "out.wav", *arguments[1:]], message)
        self.refuses(["apply", audio, song, GATE, "--midi", song], "is the same file as the input")


class Messages(CommandTest):
    """What a plugin is sent. At 500 ticks to the quarter, a tick is 48 frames."""

    def show(self, track):
        self.dezip("apply", self.write("song.mid", smf([track], 500)), "out.wav", "--tail=10",
                   "--plugin=urn:fixture:monitor",
                   env=ENVIRONMENT | {"LV2_PATH": str(BUILD / "tests/tools/midi/lv2")})
        return self.read("out.wav").channels

    def messages(self, track):
        starts, sizes, _ = self.show(track)
        return [(frame // 48, f"{int(start * 2**24):06x}"[:int(2 * sizes[frame] * 2**24)])
                for frame, start in sounds(starts)]

    def test_a_note_on_with_velocity_0_becomes_a_note_off(self):
        self.assertEqual(self.messages([(0, note(64)), (5, note(0)), (9, END)]),
                         [(0, "903c40"), (5, "803c40")])

    def test_escapes_give_whole_messages(self):
        track = [(1, b"\xf7\xb0\x01\x02\xc0\x05"), (2, b"\xf7\x90\x4a"), (3, b"\xf7\0"), (9, END)]
        self.assertEqual(self.messages(track), [(1, "b00102"), (1, "c005"), (3, "804a40")])

    def test_notes_and_pedals_are_released_at_the_end(self):
        track = [(0, note(1)), (1, note(2)), (2, b"\xb0\x40\x7f"), (3, b"\xb3\x42\x7f"),
                 (4, b"\xb4\x40\x7f"), (5, b"\xb4\x40\0"), (10, END)]
        self.assertEqual(self.messages(track)[6:],
                         [(10, "803c40"), (10, "803c40"), (10, "b04000"), (10, "b34200")])

    def test_the_beat_only_rises_through_changes_of_metre(self):
        track = [(0, tempo(6000)), (0, b"\xff\x58\x06\x03\x18\x08"),
                 (3000, b"\xff\x58\x04\x02\x18\x08"), (5000, b"\xff\x58\x02\x01\x18\x08"),
                 (7000, tempo(3000)), (7500, END)]
        beats = [beat / 2**10 for _, beat in changes(self.show(track)[2])]
        self.assertEqual(beats, [0, 12, 16, 18])


class Effects(CommandTest):
    def test_midi_reaches_every_instance(self):
        out = self.apply([[1] * 6000] * 2, GATE, "--midi", self.write("song.mid", SONG))
        self.assertEqual(out, [[0.5] * 10 + [0.25] * 4790 + [0.125] * 1200] * 2)

    def test_bpm_drives_a_tempo_control(self):
        self.assertEqual(self.apply([[1 / 128]], "-p", "urn:fixture:tempo", "--bpm=96"), [[0.75]])
        self.apply([[0]], "-p", "urn:fixture:probe", "--bpm=96", warning="follows no tempo")

    def test_a_file_parameter_is_there_from_the_first_frame(self):
        self.write("a=b é.bin", b"\x20")
        for name in ("response", "Impulse File", "urn:fixture:gate#response"):
            self.assertEqual(self.apply([[1], [2]], GATE, f"-s{name}=a=b é.bin"), [[0.25], [0.5]])

    def test_parameters_of_other_types(self):
        for setting, value in (("factor=0.5", 0.5), ("steps=3", 3), ("open=on", 1)):
            self.assertEqual(self.apply([[0.25]], GATE, "-s", setting), [[value / 4]])

    def test_a_file_that_leaves_it_silent_gets_a_warning(self):
        self.apply([[1]], GATE, "-s", "response=" + self.write("zero", b"\0"), warning="is silent")

    def test_parameters_that_do_not_fit(self):
        apply = ["apply", self.write("in.wav", wav.encode([[1]])), self.write("ir.wav", "ir"), GATE]
        for setting, message in (("response=none.wav", "'none.wav' for response: No such file"),
                                 ("response=.", "Is a directory"),
                                 ("response=ir.wav", "is the same file as the input"),
                                 ("factor=3", "3 is outside 0 to 2"),
                                 ("steps=1.5", "a whole number"), ("open=ajar", "on or off"),
                                 ("steps=3e9", "of 32 bits"), ("open=2", "on or off"),
                                 ("impulse=x", "Impulse File")):
            with self.subTest(setting):
                self.refuses(apply + ["--set", setting], message)
