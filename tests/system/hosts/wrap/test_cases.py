"""Real plugins on which a twin or `apply` could play other music than the original."""
import cmath
import math

from findings import Examination
from installed_plugins import PATIENT, TwinTest, apply, check, write_wav
from meter import (HOP, RATE, chord, decibels, lane, levels, noise, power, setting, settings, sine,
                   strays, tone)

from home import PREFIX
from project import BUILD

CALF = "http://calf.sourceforge.net/plugins/"
LSP = "http://lsp-plug.in/plugins/lv2/"
SWH = "http://plugin.org.uk/swh-plugins/"
X42 = "http://gareus.org/oss/lv2/"
CONVO = X42 + "convoLV2#Mono"

BLOCK = 256
STEP = 24 * 1024  # Where a control steps
N_FRAMES = 2 * STEP
MS = RATE // 1000


def level_change(bare, twin, start, end):
    return decibels(power(twin.outputs, start, end), power(bare.outputs, start, end))


def phase_at(samples, frame):
    """Returns the tone's phase as a unit vector, over one cycle."""
    return sum(samples[i] * cmath.rect(1, -math.tau * i / 48) for i in range(frame, frame + 48))


def pitch_of(samples):
    """Returns whichever of the As from 220 to 1760 Hz is the strongest."""
    return max((220, 440, 880, 1760), key=lambda hz: abs(sum(
        sample * cmath.rect(1, math.tau * hz * i / RATE) for i, sample in enumerate(samples))))


def n_holes(outputs):
    """Counts the stretches after the first 0.25 s that are 20 dB under the mean level."""
    powers = levels(outputs)[RATE // 4 // HOP:]
    quiet = [each < sum(powers) / len(powers) / 100 for each in powers]
    return sum(now and not before for before, now in zip([False, *quiet], quiet))


class SameMusic(TwinTest):
    def test_a_crossfade_has_no_hole(self):
        self.wrap("lsp-plugins.lv2", LSP + "compressor_mono")
        events = settings(cr=1, cdr=1, cwt=0) + settings(STEP, cdr=0, cwt=1)
        bare, twin = self.meter.pair(LSP + "compressor_mono", tone(), N_FRAMES, events, BLOCK)
        self.assert_under("stray", max(strays(bare.outputs, twin.outputs)), 1)

    def test_a_downbeat_is_not_lost(self):
        self.wrap("lsp-plugins.lv2", LSP + "compressor_mono")
        events = settings(g_out=0) + settings(STEP, g_out=1)
        takes = self.meter.pair(LSP + "compressor_mono", tone(), N_FRAMES, events, BLOCK)
        self.assert_under("loss in the first 20 ms", -level_change(*takes, STEP, STEP + 20 * MS), 3)

    def test_a_note_gets_the_value_that_comes_with_it_or_before_it(self):
        uri = "http://drobilla.net/plugins/mda/DX10"
        self.wrap("mda.lv2", uri)
        for delay in (0, 100, BLOCK):
            with self.subTest(delay=delay):
                events = [*settings(octave=0.5), *settings(STEP, octave=0.65),
                          (STEP + delay, "note", 69, 100)]
                self.assertEqual([pitch_of(take.outputs[0][-RATE // 10:]) for take in
                                  self.meter.pair(uri, tone(), N_FRAMES, events, BLOCK)], [880] * 2)

    def test_silence_is_not_taken_for_a_cure(self):
        self.wrap("DragonflyEarlyReflections.lv2", "urn:dragonfly:early")
        events = settings(dry_level=0) + lane("size", lambda t: 20 + 5 * t, 2 * RATE, 1024)
        takes = self.meter.pair("urn:dragonfly:early", noise(), 2 * RATE, events)
        self.assert_under("change of the reverb", abs(level_change(*takes, RATE // 2, None)), 1)

    def test_a_convolver_that_was_measured_in_silence_has_no_holes(self):
        self.wrap("convo.lv2", CONVO)
        impulse = write_wav(self.home.root / "impulse.wav", noise()[:64])
        events = [setting(X42 + "convoLV2#impulse", impulse), *settings(STEP, gain=-6)]
        bare, twin = self.meter.pair(CONVO, noise(), N_FRAMES, events)
        self.assertGreater(power(bare.outputs, STEP), 1e-4)
        self.assertEqual((n_holes(bare.outputs), n_holes(twin.outputs)), (0, 0))

    def test_a_click_that_smoothing_cannot_cure_is_no_louder(self):
        uri = "http://guitarix.sourceforge.net/plugins/gx_cabinet#CABINET"
        self.wrap("gx_cabinet.lv2", uri)
        for block in (64, 256, 1024):
            with self.subTest(block=block):
                bare, twin = (self.meter.click(take.outputs, *range(STEP, STEP + 4096, 512))
                              for take in self.meter.pair(uri, tone(), N_FRAMES,
                                                          settings(STEP, CBass=3), block))
                self.assert_under(f"click in blocks of {block}", twin, bare + 1)

    def assert_second_adds_no_noise(self, uri, first, second):
        alone, both = (self.meter.zipper(self.meter.play(PREFIX + uri, tone(), 2 * RATE, events)
                                         .outputs[0]) for events in (first, first + second))
        self.assert_under("zipper with both moving", both, alone + 3)

    def test_a_rising_gain_adds_no_noise_to_a_sweep_of_the_filter(self):
        uri = "http://invadarecords.com/plugins/lv2/filter/lpf/mono"
        self.wrap("invada.lv2", uri)
        self.assert_second_adds_no_noise(uri, lane("freq", sine(500, 4000), 2 * RATE, 1024),
                                         lane("gain", lambda t: t / 4, 2 * RATE, 1024))

    def test_a_creeping_limit_adds_no_noise_to_a_moving_delay(self):
        self.wrap("delay-swh.lv2", SWH + "delay_l")
        self.assert_second_adds_no_noise(
            SWH + "delay_l", lane("delay_time", sine(0.09, 0.11), 2 * RATE, 1024),
            lane("max_delay", lambda t: 1 + t / 100, 2 * RATE, 1024))

    def test_an_angle_takes_the_short_way(self):
        self.wrap("phaserotate.lv2", X42 + "phaserotate")
        events = settings(angle=179) + settings(STEP, angle=-179)
        [samples] = self.meter.play(PREFIX + X42 + "phaserotate", tone(), N_FRAMES, events,
                                    BLOCK).outputs
        phases = [phase_at(samples, frame) for frame in range(STEP, N_FRAMES - 48, 48)]
        turned = sum(abs(cmath.phase(b / a)) for a, b in zip(phases, phases[1:]))
        self.assert_under("turn", math.degrees(turned), 3, "degrees")

    def test_a_limiter_in_another_state_stays_level(self):
        self.wrap("lsp-plugins.lv2", LSP + "limiter_mono")
        events = settings(alr=0, th=0.125, g_out=1) + settings(STEP, g_out=0.99)
        bare, twin = self.meter.pair(LSP + "limiter_mono", noise(1.0), N_FRAMES, events)
        self.assert_under("stray", max(strays(bare.outputs, twin.outputs)), 1)

    def test_what_cannot_be_cured_passes_through_and_is_reported(self):
        self.wrap("calf.lv2", CALF + "Filter")
        bare, twin = self.meter.pair(CALF + "Filter", tone(), RATE,
                                     lane("freq", sine(500, 4000), RATE, 1024))
        self.assertTrue(bare.bits() == twin.bits(), "freq does not pass through")
        self.assertRegex(self.printed, "freq.*(cure|not help)")
        self.assertRegex(check(self.home, CALF + "Filter", "--only", "freq")["freq"]["reason"],
                         "cure|not help")

    def test_a_switch_is_30_db_quieter(self):
        for name, symbol, low, high in (("Filter", "mode", 0, 3), ("XOver2Band", "active1", 0, 1)):
            self.wrap("calf.lv2", CALF + name)
            switch = self.meter.describe(CALF + name)[0][symbol]._replace(low=low, high=high)
            for label, signal in (("tone", tone()), ("chord", chord())):
                with self.subTest(symbol=symbol, signal=label):
                    found = Examination(self.home, self.meter, CALF + name).click_of(switch, signal)
                    self.assert_under(f"click of {symbol} on a {label}", found["twin_db"],
                                      found["bare_db"] - 30)
                    self.assertTrue(found["is_same"], "it differs before, or after 25 ms")


class Guest(TwinTest):
    def test_a_hint_of_coarse_blocks_is_kept(self):
        self.wrap("convo.lv2", CONVO)
        hint = "plugin optionalFeature=http://lv2plug.in/ns/ext/buf-size#coarseBlockLength"
        self.assertTrue(hint in self.home.describe(PREFIX + CONVO), "the twin lacks the hint")

    def test_a_program_lands_at_once(self):
        uri = "http://distrho.sf.net/plugins/MVerb"
        self.wrap("MVerb.lv2", uri)
        still = self.meter.play(uri, noise(), N_FRAMES)
        bare, twin = self.meter.pair(uri, noise(), N_FRAMES, [(STEP, "program", 0, 2)])
        self.assertTrue(bare.bits() != still.bits(), "the program changes nothing")
        self.assertTrue(bare.bits() == twin.bits(), "the twin differs from the original")
        self.assertIn("plugin extensionData=http://kxstudio.sf.net/ns/lv2ext/programs#Interface",
                      self.home.describe(PREFIX + uri))

    def test_an_original_that_does_not_load_is_an_error(self):
        self.install("pitch_scale-swh.lv2")
        done = self.home.dezip("wrap", SWH + "pitchScaleHQ", *PATIENT, status=1)
        self.assertNotIn("Wrapped", done.stdout)
        self.assertEqual(list(self.home.output.glob("*.lv2")), [])


class Apply(TwinTest):
    def test_a_delay_time_is_no_worse_than_raw(self):
        self.install("a-delay.lv2")
        events = lane("time", sine(160, 240), 2 * RATE, 1024)
        (raw, _), (smoothed, said) = (
            apply(self.home, "urn:ardour:a-delay", tone()[:2 * RATE], events, *options)
            for options in (["--raw"], []))
        self.assert_under("zipper", self.meter.zipper(smoothed), self.meter.zipper(raw) + 1)
        self.assertIn("time", said)

    def test_a_convolver_that_hints_at_coarse_blocks_has_no_holes(self):
        self.install("convo.lv2")
        impulse = write_wav(self.home.root / "impulse.wav", noise()[:64])
        events = [setting("gain", -(i % 2), 9001 * i) for i in range(5)]
        for options in ([], ["--no-measure"], ["--raw"]):
            with self.subTest(options):
                samples, _ = apply(self.home, CONVO, noise()[:N_FRAMES], events, "--set",
                                   f"impulse={impulse}", *options)
                self.assertGreater(power([samples]), 1e-4)
                self.assertEqual(n_holes([samples]), 0)

    def test_look_ahead_with_a_lane_is_aligned_or_explained(self):
        self.install("eg-amp.lv2")
        events = settings(gain=-24) + settings(STEP, gain=0)
        late, _ = apply(self.home, "urn:dezip:gain", tone()[:N_FRAMES], events)
        done = self.home.run(BUILD / "dezip", "apply", "in.wav", "out.wav", "--automation",
                             "lane.csv", "-s", "lookahead=on")
        if "--align" not in done.stderr:
            early, _ = apply(self.home, "urn:dezip:gain", tone()[:N_FRAMES], events, "-s",
                             "lookahead=on")
            self.assertGreater(*(power([each], STEP, STEP + MS) for each in (early, late)))
