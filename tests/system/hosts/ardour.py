"""Plays an automation lane through an LV2 plugin in headless Ardour 7."""
from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import sound

Lane = Sequence[tuple[int, float]]

TICKS_PER_FRAME = 282240000 // sound.RATE  # Ardour's "superclock"
FORMAT_ID = "de21f000-0000-4000-8000-000000000001"
PRESET_ID = "de21f000-0000-4000-8000-000000000002"

# Ardour's own WAV presets dither, which would bury the noise under test.
FORMAT = f"""<?xml version="1.0" encoding="UTF-8"?>
<ExportFormatSpecification name="Float" id="{FORMAT_ID}">
  <Encoding id="F_WAV" type="T_Sndfile" extension="wav" name="WAV" has-sample-format="true"
            channel-limit="2"/>
  <SampleRate rate="SR_Session"/>
  <SRCQuality quality="SRC_SincBest"/>
  <EncodingOptions>
    <Option name="sample-format" value="SF_Float"/>
    <Option name="dithering" value="D_None"/>
  </EncodingOptions>
  <Processing><Normalize enabled="false"/><Silence><Start/><End/></Silence></Processing>
</ExportFormatSpecification>
"""
PRESET = f"""<?xml version="1.0" encoding="UTF-8"?>
<ExportPreset id="{PRESET_ID}" name="Float">
  <ExportFormat id="{FORMAT_ID}"/>
  <ExportFilename><Field name="timespan" enabled="1"/></ExportFilename>
</ExportPreset>
"""


class ArdourError(Exception):
    """Holds what Ardour printed."""


class ArdourCrash(ArdourError):
    """A signal ended Ardour."""


def _step(home: Path, lv2_path: str, *arguments: object) -> None:
    script = Path(__file__).with_suffix(".lua")
    done = subprocess.run(["ardour7-lua", "--", str(script), *map(str, arguments)],
                          env={"PATH": os.environ["PATH"], "HOME": str(home), "LV2_PATH": lv2_path},
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, timeout=600)
    # A Lua error does not show in the exit status.
    if done.returncode or "step finished" not in done.stdout:
        raise (ArdourCrash if done.returncode < 0 else ArdourError)(done.stdout)


def _add_region(project: Path, samples: Sequence[float]) -> None:
    """Puts audio on the track by editing the project: only Ardour's GUI can import."""
    folder = project / "interchange" / project.name / "audiofiles"
    folder.mkdir(parents=True, exist_ok=True)
    audio = sound.write(folder / "input.wav", samples)

    document = ElementTree.parse(project / "test.ardour")
    session = document.getroot()
    source_id, region_id, next_id = (str(int(session.attrib["id-counter"]) + i) for i in range(3))
    session.set("id-counter", next_id)
    next(session.iter("Sources")).append(ElementTree.fromstring(
        f'<Source id="{source_id}" name="{audio.name}" type="audio" channel="0" flags=""'
        ' origin=""/>'))
    next(session.iter("Playlist")).append(ElementTree.fromstring(
        f'<Region id="{region_id}" name="input" type="audio" channels="1" source-0="{source_id}"'
        f' master-source-0="{source_id}" start="a0" length="a{len(samples) * TICKS_PER_FRAME}@a0"'
        ' fade-in-active="0" fade-out-active="0"/>'))
    document.write(project / "test.ardour")


def create(home: Path, lv2_path: str, uri: str, control: str, lane: Lane,
           samples: Sequence[float], track: str = "audio") -> Path:
    """Saves a project with one track, whose plugin plays `lane`, and returns its file."""
    config = home / ".config/ardour7"
    shutil.copytree(Path(__file__).with_name("ardour_scripts"), config / "scripts")
    (config / "export").mkdir()
    (config / "export/float.format").write_text(FORMAT)
    (config / "export/float.preset").write_text(PRESET)

    project = home / "project"
    points = (number for point in lane for number in point)
    _step(home, lv2_path, track, project, sound.RATE, uri, control, *points)
    if track == "audio":
        _add_region(project, samples)
    return project / "test.ardour"


def export(home: Path, lv2_path: str, snapshot: Path, n_frames: int) -> list[Sequence[float]]:
    """Returns both sides of the master bus, for a snapshot of a project from create()."""
    # On a busy machine Ardour 7.3 corrupts its heap in about one export in six, with no plugin of
    # dezip's loaded. A crash that a plugin causes every time still fails.
    for n_left in reversed(range(8)):
        shutil.rmtree(snapshot.parent / "export", ignore_errors=True)
        (snapshot.parent / "export").mkdir()
        try:
            _step(home, lv2_path, "export", snapshot.parent, snapshot.stem, PRESET_ID, n_frames)
            break
        except ArdourCrash:
            print("Ardour crashed while exporting", file=sys.stderr)
            if not n_left:
                raise
    [exported] = (snapshot.parent / "export").glob("*.wav")
    return sound.read(exported, 2)


def save_again(home: Path, lv2_path: str, snapshot: Path, *uri_and_preset: str) -> None:
    """Opens a snapshot and saves it, with one more plugin if its URI and a preset are named."""
    _step(home, lv2_path, "save", snapshot.parent, snapshot.stem, *uri_and_preset)


def _render(track: str, uri: str, control: str, lane: Lane, samples: Sequence[float],
            bundles: Sequence[Path]) -> list[Sequence[float]]:
    # Ardour takes seconds to read all that is installed, so it is shown only what it needs.
    lv2_path = os.pathsep.join(map(str, [*bundles, sound.BUILD_DIR / "lv2"]))
    with tempfile.TemporaryDirectory() as name:
        snapshot = create(Path(name), lv2_path, uri, control, lane, samples, track)
        return export(Path(name), lv2_path, snapshot, len(samples))


def render(uri: str, control: str, lane: Lane, samples: Sequence[float],
           bundles: Sequence[Path] = ()) -> Sequence[float]:
    """Returns the left side of the master bus, for `samples` on a mono track with the plugin.

    `control` is a port's name, not its symbol. `lane` holds (frame, value) points, which Ardour
    joins with ramps and rounds to beat ticks of 12.5 frames. The plugin may be in the built
    bundle, or in one of the `bundles` folders.
    """
    return _render("audio", uri, control, lane, samples, bundles)[0]


def render_midi(uri: str, control: str, lane: Lane) -> list[Sequence[float]]:
    """Returns a second of both sides of ardour_scripts/instrument.lua, after the plugin."""
    return _render("midi", uri, control, lane, [0.0] * sound.RATE, ())
