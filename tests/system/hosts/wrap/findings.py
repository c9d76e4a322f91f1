"""What the sweep finds of one plugin. Each part yields rows: a control's symbol and its figures."""
import math
import re

from installed_plugins import apply, check
from meter import (CLICK_WINDOW, HOP, RATE, chord, decibels, difference, lane, noise, power,
                   setting, sine, strays, tone)

from home import PREFIX

MAX_KNOBS = 6
MAX_SWITCHES = 4
ALL_AT_ONCE = "*"

CLEAN_FLOOR_DB = -100
ZIPPER_DB = -80
CLICK_DB = -60
CLICK_FLOOR_DB = -90

BLOCK = 1024
ODD_BLOCK = 509  # Its edges cut every grid, into runs of any length
SHORT_BLOCK = 256

N_SWEEP_FRAMES = 57600  # The figure's window then peaks at 0.75 s, where the sine is steepest
N_TIMED_FRAMES = 20 * BLOCK
N_WARM_FRAMES = 8 * BLOCK
N_NUDGE_FRAMES = 16 * BLOCK

# A step from a quarter of the travel to three quarters, and later a ramp back
STEP_FRAME, RAMP_FRAME, RAMP_END, N_MOVE_FRAMES = (n * SHORT_BLOCK for n in (32, 64, 112, 128))

# There and back, at 120 and 240 degrees of the tone
SWITCH_FRAMES = (49 * SHORT_BLOCK, 98 * SHORT_BLOCK)
N_SWITCH_FRAMES = 147 * SHORT_BLOCK
N_FADE_FRAMES = RATE * 25 // 1000


def sample_of(controls, kind, most):
    """Takes controls evenly from those whose symbols differ in more than their digits."""
    firsts = {}
    for control in controls:
        if control.kind == kind and control.low < control.high:
            firsts.setdefault(re.sub(r"\d", "", control.symbol), control)
    count = min(len(firsts), most)
    return [list(firsts.values())[i * len(firsts) // count] for i in range(count)]


def sweep(control, n_frames=N_SWEEP_FRAMES):
    """Returns the zipper figure's sine over the middle half of the travel."""
    position = sine(0.25, 0.75)
    return lane(control.symbol, lambda seconds: control.at(position(seconds)), n_frames, BLOCK)


def nudge(control, share=1e-4):
    inwards = -share if control.default > control.at(0.5) else share
    return setting(control.symbol, control.default + inwards * (control.high - control.low),
                   N_WARM_FRAMES)


def step_and_ramp(control):
    ramp = [(frame, 0.75 - 0.5 * (frame - RAMP_FRAME) / (RAMP_END - RAMP_FRAME))
            for frame in range(RAMP_FRAME, RAMP_END + 1, SHORT_BLOCK)]
    return [setting(control.symbol, control.at(position), frame)
            for frame, position in [(0, 0.25), (STEP_FRAME, 0.75), *ramp]]


def change(take, still):
    """Returns the power of the difference from a take at rest, over that take's.

    It is that of the 85 ms after the nudge or that of all from there on, whichever is greater."""
    most = max(difference(take.outputs[:2], still.outputs, N_WARM_FRAMES, end)
               for end in (N_WARM_FRAMES + 4 * BLOCK, N_NUDGE_FRAMES))
    share = most / (power(still.outputs[:2], N_WARM_FRAMES) + 1e-20)
    return share if math.isfinite(share) else 1e30


class Examination:
    def __init__(self, home, meter, uri, takes=None):
        """`takes` holds the original's, from the parts before."""
        self.home, self.meter, self.uri = home, meter, uri
        controls, self.n_inputs, self.n_outputs = meter.describe(uri)
        self.all_knobs = [each for each in controls.values() if each.kind == "knob"]
        self.knobs = sample_of(controls.values(), "knob", MAX_KNOBS)
        self.switches = sample_of(controls.values(), "switch", MAX_SWITCHES)
        self.notes = [] if self.n_inputs else [(BLOCK, "note", 64, 100)]
        self.takes = {} if takes is None else takes

    def original(self, signal, n_frames, events=(), block=BLOCK):
        """Several parts need the same take of the original, so it is played once."""
        key = (id(signal), n_frames, tuple(events), block)
        if key not in self.takes:
            self.takes[key] = self.meter.play(self.uri, signal, n_frames, [*self.notes, *events],
                                              block)
        return self.takes[key]

    def twin(self, signal, n_frames, events=(), block=BLOCK, is_live=False):
        return self.meter.play(PREFIX + self.uri, signal, n_frames, [*self.notes, *events], block,
                               is_live)

    def fingerprint(self):
        """Returns the original's output for a take in which all of the sampled controls move."""
        moves = [nudge(knob, 0.3) for knob in self.knobs]
        return self.meter.play(self.uri, noise(), N_NUDGE_FRAMES, self.notes + moves).bits()

    def heard_knobs(self):
        """Returns those of an effect's sampled knobs that a nudge shows to change its sound."""
        still = self.original(noise(), N_NUDGE_FRAMES).bits()
        return [knob for knob in self.knobs if self.n_inputs
                and self.original(noise(), N_NUDGE_FRAMES, [nudge(knob)]).bits() != still]

    def rest(self):
        take = (noise(), N_NUDGE_FRAMES)
        yield ALL_AT_ONCE, {"is_same": self.twin(*take).bits() == self.original(*take).bits()}

    def harm_of(self, knobs, block=BLOCK):
        still = self.original(noise(), N_NUDGE_FRAMES, block=block)
        take = (noise(), N_NUDGE_FRAMES, [nudge(knob) for knob in knobs], block)
        bare, twin = self.original(*take), self.twin(*take)
        excess = change(twin, still) - change(bare, still)
        return {"block": block, "bare_db": decibels(change(bare, still)),
                "twin_db": decibels(change(twin, still)), "excess_db": decibels(excess),
                "more_latencies": len(set(twin.latencies)) - len(set(bare.latencies))}

    def harm(self):
        for knob in self.heard_knobs() if self.n_inputs else self.knobs:
            yield knob.symbol, self.harm_of([knob])
        for block in (BLOCK, ODD_BLOCK) if self.knobs else ():
            yield ALL_AT_ONCE, self.harm_of(self.all_knobs, block)

    def stray(self):
        for knob in self.heard_knobs():
            take = (noise(), N_MOVE_FRAMES, step_and_ramp(knob), SHORT_BLOCK)
            bare = self.original(*take).outputs[:2]
            if math.isfinite(power(bare)):
                distances = strays(bare, self.twin(*take).outputs[:2])
                yield knob.symbol, {"move": "step", "stray_db": max(distances[:RAMP_FRAME // HOP])}
                yield knob.symbol, {"move": "ramp", "stray_db": max(distances[RAMP_FRAME // HOP:])}

    def figure(self, take):
        return self.meter.zipper(take.outputs[0])

    def zippers(self, knob):
        """Whether it is noisy as it moves, and clean when it is held in the middle."""
        held = [setting(knob.symbol, knob.at(0.5))]
        return (self.figure(self.original(tone(), N_SWEEP_FRAMES, sweep(knob))) > ZIPPER_DB
                and self.figure(self.original(tone(), N_SWEEP_FRAMES, held)) < CLEAN_FLOOR_DB)

    def zipper(self):
        for knob in filter(self.zippers, self.heard_knobs()):
            take = (tone(), N_SWEEP_FRAMES, sweep(knob))
            yield knob.symbol, {"bare_db": self.figure(self.original(*take)),
                                "twin_db": self.figure(self.twin(*take)),
                                "live_db": self.figure(self.twin(*take, is_live=True))}

    def cost(self):
        groups = {knob.symbol: [knob] for knob in self.heard_knobs()}
        for symbol, knobs in (groups | {ALL_AT_ONCE: self.all_knobs} if self.knobs else {}).items():
            events = [event for knob in knobs for event in sweep(knob, N_TIMED_FRAMES)]
            take = (tone(), N_TIMED_FRAMES, events)
            yield symbol, {"bare_percent": 100 * self.original(*take).load(N_WARM_FRAMES),
                           "twin_percent": 100 * self.twin(*take, is_live=True).load(N_WARM_FRAMES)}

    def click_of(self, switch, signal):
        """Sets the switch to the end of its range that is further from its default, and back."""
        other = switch.high if switch.default <= switch.at(0.5) else switch.low
        events = [setting(switch.symbol, value, frame)
                  for value, frame in zip((other, switch.default), SWITCH_FRAMES)]
        take = (signal, N_SWITCH_FRAMES, events, SHORT_BLOCK)
        bare, twin = self.original(*take), self.twin(*take)

        latency = max(0, *bare.latencies)
        there, back = (frame + latency for frame in SWITCH_FRAMES)
        if latency > CLICK_WINDOW or power(bare.outputs, there) == 0:
            return None
        untouched = ((0, SWITCH_FRAMES[0]), (there + N_FADE_FRAMES, SWITCH_FRAMES[1]),
                     (back + N_FADE_FRAMES, None))
        is_same = all(bare.bits(*span) == twin.bits(*span) for span in untouched)
        if not is_same and self.meter.play(self.uri, *take).bits() != bare.bits():
            return None  # It switches on something random, such as dither
        return {"bare_db": self.meter.click(bare.outputs, there, back),
                "twin_db": self.meter.click(twin.outputs, there, back),
                "floor_db": self.meter.click(bare.outputs, there - CLICK_WINDOW,
                                             back - CLICK_WINDOW),
                "is_same": is_same}

    def switch(self):
        for switch in self.switches if self.n_inputs else ():
            on_tone = self.click_of(switch, tone())
            if on_tone:
                yield switch.symbol, {"signal": "tone", **on_tone}
            if on_tone and is_click(on_tone) and (on_chord := self.click_of(switch, chord())):
                yield switch.symbol, {"signal": "chord", **on_chord}

    def apply(self):
        for knob in self.heard_knobs():
            raw, smoothed = (apply(self.home, self.uri, tone()[:N_SWEEP_FRAMES], sweep(knob),
                                   *options)[0] for options in (["--raw"], []))
            if power([raw]) > 0:
                yield knob.symbol, {"raw_db": self.meter.zipper(raw),
                                    "smoothed_db": self.meter.zipper(smoothed)}

    def check(self):
        knobs = {knob.symbol for knob in self.all_knobs}
        verdicts = [control["verdict"] for symbol, control in check(self.home, self.uri).items()
                    if symbol in knobs]
        yield ALL_AT_ONCE, {"unheard": verdicts.count("unheard"),
                            "judged": len(verdicts) - verdicts.count("skipped")}


def is_click(row):
    return row["bare_db"] > CLICK_DB and row["floor_db"] < CLICK_FLOOR_DB
