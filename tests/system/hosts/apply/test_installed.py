"""dezip apply with Debian's plugins."""
import math
import os
import random
import subprocess
import sys
import unittest

from curves import traced
from project import SOURCE

sys.path.append(str(SOURCE / "tests/tools"))

import wav  # noqa: E402
from command import RATE, CommandTest  # noqa: E402
from smf import smf, tempo  # noqa: E402

LSP = "--plugin=http://lsp-plug.in/plugins/lv2/"
MDA = "--plugin=http://drobilla.net/plugins/mda/"
SWH = "--plugin=http://plugin.org.uk/swh-plugins/"
X42 = "--plugin=http://gareus.org/oss/lv2/"
INSTALLED = {name: value for name, value in os.environ.items() if name != "LV2_PATH"}

TONE = [0.1 * math.sin(2 * math.pi * i / 48) for i in range(24000)]
NOISE = [random.Random(i).uniform(-0.1, 0.1) for i in range(24000)]
CLICK = [0.5] + [0] * 35999


def level(samples):
    return 10 * math.log10(sum(sample**2 for sample in samples) / len(samples) + 1e-30)


def onset(samples, threshold=1e-3):
    return next(frame for frame, sample in enumerate(samples) if abs(sample) > threshold)


class Installed(CommandTest):
    def start(self, *arguments, **options):
        return super().start(*arguments, env=INSTALLED, **options)

    def play(self, channels, *options):
        """Returns the first channel. Unlike apply(), it lets the plugin print what it likes."""
        self.write("in.wav", wav.encode(channels))
        process = self.start("apply", "in.wav", "out.wav", *options)
        errors = process.communicate()[1]
        self.assertEqual(process.returncode, 0, errors)
        return self.read("out.wav").channels[0]

    def assert_gain(self, samples, decibels):
        """From the first millisecond to the last."""
        for part in (slice(0, 48), slice(960, 1008), slice(-48, None)):
            self.assertAlmostEqual(level(samples[part]) - level(TONE), decibels, delta=0.05)

    def test_decibels_on_a_gain_coefficient(self):
        for decibels in (0, 6):
            out, = self.apply([TONE], LSP + "compressor_mono", f"--set=g_out={decibels}dB")
            self.assert_gain(out, decibels)
        self.refuses(["apply", "in.wav", "out.wav", LSP + "compressor_mono", "--set=g_out=6Hz"],
                     "not Hz")

    def test_units_that_are_not_declared(self):
        self.assert_gain(self.apply([TONE], SWH + "amp", "--set=gain=-6dB")[0], -6)
        self.assertEqual(self.apply([NOISE], SWH + "lowpass_iir", "--set=cutoff=2kHz"),
                         self.apply([NOISE], SWH + "lowpass_iir", "--set=cutoff=2000"))
        self.refuses(["apply", "in.wav", "out.wav", "--set=level_in=6dB",
                      "--plugin=http://calf.sourceforge.net/plugins/Compressor"], "a coefficient")

    def test_a_setting_does_not_fade_in(self):
        self.assert_gain(self.apply([TONE], X42 + "fil4#mono", "--set=gain=-18")[0], -18)

    def test_a_lane_keeps_the_sound_of_a_plugin_that_needs_long_runs(self):
        for plugin, symbol, value in (
                ("--plugin=http://guitarix.sourceforge.net/plugins/gx_redeye#chump", "Volume", 0.5),
                ("--plugin=urn:zamaudio:ZamVerb", "wetdry", 50), (MDA + "Degrade", "output", 0.5)):
            with self.subTest(plugin):
                lanes = self.write("lanes.csv", f"time,{symbol}\n0,{value}\n0.5,{value * 1.0001}\n")
                still = self.play([TONE] * 2, plugin, f"--set={symbol}={value}")
                moved = self.play([TONE] * 2, plugin, "-a", lanes, "--interpolate")
                self.assertAlmostEqual(level(moved), level(still), delta=0.1)
                if symbol != "output":  # Degrade restarts its own clock at any change of a control
                    self.assertLess(level([a - b for a, b in zip(moved, still)]), level(still) - 40)

    def test_a_filter_that_thumps_at_a_step_is_smoothed(self):
        lanes = "time,cutoff\n0,2600\n0.25,40\n"
        raw, = self.apply([NOISE], SWH + "lowpass_iir", "--raw", lanes=lanes)
        smoothed, = self.apply([NOISE], SWH + "lowpass_iir", lanes=lanes)
        self.assertGreater(level(raw[12000:13000]), level(raw[:12000]) + 10)
        self.assertLess(level(smoothed[12000:13000]), level(raw[:12000]))

    def test_a_lane_for_a_parameter_beside_a_file(self):
        song = self.write("song.mid", smf([[(0, b"\x90\x3c\x64"), (400, b"\x80\x3c\x00")]]))
        self.dezip("apply", song, "out.wav", "--plugin=http://lv2plug.in/plugins/eg-sampler",
                   "--set=sample=" + self.write("sample.wav", wav.encode([TONE * 6])),
                   "-a", self.write("lanes.csv", "time,gain (dB)\n0,-10\n0.1,-20\n"))
        out, = self.read("out.wav").channels
        self.assert_close(out[:9600], (TONE[i] * 10**(-(1 + traced(i + 1 - 4800)) / 2)
                                       for i in range(9600)), 1e-5)

    def test_a_side_chain_hears_its_file_or_nothing(self):
        compressor = [LSP + "sc_compressor_stereo", "--set=sct=External", "--set=al=-40dB"]
        self.assert_gain(self.apply([TONE] * 2, *compressor)[1], 0)

        key = self.write("key.wav", wav.encode([[0] * 12000 + [9 * each for each in TONE[:12000]]]))
        _, out = self.apply([TONE] * 2, *compressor, "--side-chain", key)
        self.assert_gain(out[:12000], 0)
        self.assertLess(level(out[-4800:]), level(TONE) - 20)

    def test_a_live_plugin(self):
        out, _ = self.apply([CLICK] * 2, "--plugin=http://drobilla.net/plugins/fomp/reverb")
        self.assertGreater(level(out[9600:]), -100)

    def test_an_impulse_response_by_setting_and_by_preset(self):
        response = self.write("response.wav", wav.encode([[0] * 100 + [0.5] + [0] * 200]))
        self.write("hall.ttl", """<> a <http://lv2plug.in/ns/ext/presets#Preset> ;
            <http://lv2plug.in/ns/lv2core#appliesTo> <http://gareus.org/oss/lv2/zeroconvolv#Mono> ;
            <http://lv2plug.in/ns/ext/state#state> [
                <http://gareus.org/oss/lv2/zeroconvolv#ir> <response.wav> ] .""")
        for options in ([LSP + "impulse_responses_mono", "-scs=1", "-sdry=0", f"-sifn={response}"],
                        [X42 + "zeroconvolv#Mono", "--preset=hall.ttl"]):
            with self.subTest(options[0]):
                self.assertEqual(onset(self.play([CLICK], *options)), 100)

    def test_a_delay_follows_the_tempo(self):
        for plugin in ("--plugin=urn:ardour:a-delay", "--plugin=urn:zamaudio:ZamDelay"):
            for bpm in (100, 150):
                out, = self.apply([CLICK], plugin, "--set=sync=1", f"--bpm={bpm}")
                self.assertEqual(1000 + onset(out[1000:]), RATE * 60 // bpm)

    def test_an_instrument(self):
        song = self.write("song.mid", smf([[(0, tempo(120)), (480, tempo(60))],
                                           [(600, b"\x90\x3c\x64"), (900, b"\x80\x3c\x00")]]))
        for name in ("EPiano", "DX10"):
            self.dezip("apply", song, "out.wav", MDA + name, "--rate=44100")
            out, _ = self.read("out.wav").channels
            self.assertEqual(onset(out, 1e-6), 0.75 * 44100)
            self.assertLess(level(out[-441:]), -96)

    def test_memory_is_flat_in_the_length(self):
        def peak_kilobytes(seconds):
            with open(self.folder / "in.wav", "wb") as file:
                file.write(wav.header(seconds * RATE * 4))
                file.truncate(44 + seconds * RATE * 4)
            process = self.start("apply", "in.wav", "/dev/null", SWH + "sc2", "--side-chain=in.wav")
            _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual((status, process.communicate()), (0, (b"", b"")))
            return usage.ru_maxrss

        self.assertLess(peak_kilobytes(600), peak_kilobytes(1) + 2000)

    @unittest.skipUnless(os.environ.get("DEZIP_FULL"), "it takes minutes")
    def test_every_plugin_is_played_or_gets_a_message_that_names_it(self):
        self.write("in.wav", wav.encode([NOISE] * 2))
        for uri in subprocess.check_output(["lv2ls"], text=True, env=INSTALLED).split():
            with self.subTest(uri):
                process = self.start("apply", "in.wav", "out.wav", "--plugin", uri)
                errors = process.communicate()[1].decode(errors="replace")
                if process.returncode:
                    self.assertEqual(process.returncode, 1)
                    self.assertIn(f"dezip: {uri} ", errors)
                else:
                    self.assertEqual(len(self.read("out.wav").channels[0]), len(NOISE))
