"""Plays an automation lane through an LV2 plugin in headless Ardour 7 or 8."""
from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from array import array
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import sound

Lane = Sequence[tuple[int, float]]

ARDOUR = "ardour8" if shutil.which("ardour8-lua") else "ardour7"
TICKS_PER_FRAME = 282240000 // sound.RATE  # Ardour's "superclock"
TICKS_PER_BEAT = 1920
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


def _run(home: Path, lv2_path: str, *arguments: object) -> str:
    script = Path(__file__).with_suffix(".lua")
    done = subprocess.run([f"{ARDOUR}-lua", "--", str(script), *map(str, arguments)],
                          env={"PATH": os.environ["PATH"], "HOME": str(home), "LV2_PATH": lv2_path},
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", timeout=600)
    return done.stdout


def _step(home: Path, lv2_path: str, *arguments: object) -> None:
    """The exit status tells nothing: a Lua error gives 0, and Ardour 7 may crash as it closes."""
    printed = _run(home, lv2_path, *arguments)
    if "step finished" not in printed:
        raise ArdourError(printed)


def _add_region(snapshot: Path, file: Path, kind: str, start: str, length: str) -> None:
    """Puts a file on the track of its kind by editing the project: only Ardour's GUI can import."""
    document = ElementTree.parse(snapshot)
    session = document.getroot()
    source_id, region_id, next_id = (str(int(session.attrib["id-counter"]) + i) for i in range(3))
    session.set("id-counter", next_id)
    flags = "Writable,CanRename" if kind == "midi" else ""
    next(session.iter("Sources")).append(ElementTree.fromstring(
        f'<Source id="{source_id}" name="{file.name}" type="{kind}" channel="0" flags="{flags}"'
        ' origin=""/>'))
    next(session.iterfind(f".//Playlist[@type='{kind}']")).append(ElementTree.fromstring(
        f'<Region id="{region_id}" name="{file.stem}" type="{kind}" channels="1" start="{start}"'
        f' length="{length}@{start}" source-0="{source_id}" master-source-0="{source_id}"'
        ' fade-in-active="0" fade-out-active="0"/>'))
    document.write(snapshot)


def _media_folder(snapshot: Path, name: str) -> Path:
    folder = snapshot.parent / "interchange" / snapshot.parent.name / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def create(home: Path, lv2_path: str, uri: str, control: str, lane: Lane,
           samples: Sequence[float], track: str = "audio") -> Path:
    """Saves a project with one track, whose plugin plays `lane`, and returns its file."""
    config = home / ".config" / ARDOUR
    shutil.copytree(Path(__file__).with_name("ardour_scripts"), config / "scripts")
    (config / "export").mkdir()
    (config / "export/float.format").write_text(FORMAT)
    (config / "export/float.preset").write_text(PRESET)

    project = home / "project"
    points = (number for point in lane for number in point)
    _step(home, lv2_path, track, project, sound.RATE, uri, control, *points)
    snapshot = project / "test.ardour"
    if track == "audio":
        audio = sound.write(_media_folder(snapshot, "audiofiles") / "input.wav", samples)
        _add_region(snapshot, audio, "audio", "a0", f"a{len(samples) * TICKS_PER_FRAME}")
    return snapshot


def add_keys(home: Path, lv2_path: str, snapshot: Path) -> None:
    """Adds a track with a MIDI region of four beats, whose first is note 60.

    The master's right side is then the number of the note that sounds, over 128.
    """
    _step(home, lv2_path, "add_keys", snapshot.parent, snapshot.stem)
    song = _media_folder(snapshot, "midifiles") / "keys.mid"
    song.write_bytes(bytes.fromhex("4d546864 00000006 0000 0001 0060"
                                   "4d54726b 0000000c 00903c64 60803c40 00ff2f00"))
    _add_region(snapshot, song, "midi", "b0", f"b{4 * TICKS_PER_BEAT}")


def add_note(home: Path, lv2_path: str, snapshot: Path, beat: int, note: int) -> None:
    """Adds a note to the region from add_keys(), and saves the snapshot."""
    _step(home, lv2_path, "add_note", snapshot.parent, snapshot.stem, beat, note)


def add_region_effect(home: Path, lv2_path: str, snapshot: Path, uri: str, lane: Lane) -> None:
    """Adds an effect to the audio region, whose port 0 plays `lane`. It needs Ardour 8."""
    document = ElementTree.parse(snapshot)
    session = document.getroot()
    effect_id = session.attrib["id-counter"]
    session.set("id-counter", str(int(effect_id) + 1))
    events = "".join(f"a{frame * TICKS_PER_FRAME} {value}\n" for frame, value in lane)
    next(session.iterfind("Playlists//Region")).append(ElementTree.fromstring(
        f'<RegionFXPlugin type="lv2" unique-id="{uri}" id="{effect_id}" name="Effect"><lv2/>'
        '<AutomationList automation-id="parameter-0" state="Play" time-domain="AudioTime">'
        f"<events>{events}</events></AutomationList></RegionFXPlugin>"))
    document.write(snapshot)
    save_again(home, lv2_path, snapshot)


def use_scene(home: Path, lv2_path: str, snapshot: Path, action: str) -> None:
    """Does "store" or "recall" with a mixer scene, and saves the snapshot."""
    _step(home, lv2_path, "scene", snapshot.parent, snapshot.stem, action)


def export(home: Path, lv2_path: str, snapshot: Path, n_frames: int) -> list[Sequence[float]]:
    """Returns both sides of the master bus, for a snapshot of a project from create()."""
    folder = snapshot.parent / "export"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    printed = _run(home, lv2_path, "export", snapshot.parent, snapshot.stem, PRESET_ID, n_frames)

    # Ardour 7 can crash after the last sample, with the WAV's sizes still 0, so they are not read.
    data = b"".join(path.read_bytes().partition(b"data")[2][4:] for path in folder.glob("*.wav"))
    if len(data) != n_frames * 2 * 4:
        raise ArdourError(f"{printed}exported {len(data)} bytes")
    frames = array("f", data)
    return [frames[0::2], frames[1::2]]


def save_again(home: Path, lv2_path: str, snapshot: Path, *uri_and_preset: str) -> None:
    """Opens a snapshot and saves it, with one more plugin if its URI, and a preset, are named."""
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
