"""A PipeWire daemon of the test's own, with one filter chain, no devices and no session manager."""
from __future__ import annotations

import json
from array import array
from collections.abc import Sequence

import sound
from processes import Processes

# No module here asks a bus for anything, as the one for real-time priority would.
CLIENT = """
context.properties = { support.dbus = false }
context.spa-libs = {
  audio.convert.* = audioconvert/libspa-audioconvert
  support.* = support/libspa-support
}
context.modules = [
  { name = libpipewire-module-protocol-native }
  { name = libpipewire-module-client-node }
  { name = libpipewire-module-adapter }
  { name = libpipewire-module-metadata }
]
"""
DAEMON = f"""
context.properties = {{
  core.daemon = true
  core.name = pipewire-0
  default.clock.rate = {sound.RATE}
  default.clock.min-quantum = 1024
}}
context.modules = [
  {{ name = libpipewire-module-access }}
  {{ name = libpipewire-module-link-factory }}
  {{ name = libpipewire-module-spa-node-factory }}
]
context.objects = [
  {{ factory = spa-node-factory
     args = {{ factory.name = support.node.driver node.name = clock priority.driver = 1 }} }}
]
"""
STEREO = {"mediaType": "audio", "mediaSubtype": "raw", "format": "F32P", "rate": sound.RATE,
          "channels": 2, "position": ["FL", "FR"]}


class Daemon(Processes):
    def start(self, chain: str, level: float) -> None:
        """Feeds a steady `level` to the left side of a stereo chain, and records that side.

        `chain` is a user's configuration file. Its nodes must be called dezip-in and dezip-out.
        """
        config = self.home / "config"
        fragments = config / "pipewire.conf.d"
        fragments.mkdir(parents=True)
        for name in ("client.conf", "client-rt.conf", "pipewire.conf"):
            (config / name).write_text(CLIENT)
        (fragments / "0-daemon.conf").write_text(DAEMON)
        (fragments / "dezip.conf").write_text(chain)
        self.environment["PIPEWIRE_CONFIG_DIR"] = str(config)

        self.daemon = self.spawn("pipewire")
        self.daemon.wait_for("its socket", (self.home / "pipewire-0").exists)
        self.run("ffmpeg", "-f", "lavfi", "-i", f"aevalsrc={level}|0:s={sound.RATE}:d=1",
                 "-af", "aloop=600:48000", "-sample_fmt", "s16", "in.flac")
        self.spawn("pw-record", "--target", 0, "--channels", 2, "--format", "f32", "out.wav")
        self.spawn("pw-play", "--target", 0, "in.flac")
        for source, sink in (("dezip-out", "pw-record"), ("pw-play", "dezip-in")):
            self.run("pw-link", self._add_ports(source, "Output"), self._add_ports(sink, "Input"))

    def _add_ports(self, node: str, direction: str) -> str:
        """Gives a node its ports, as a session manager would, and returns the left one."""
        def ports() -> list[str]:
            names = self.run("pw-link", f"--{direction.lower()}").decode().split()
            return [name for name in names if name.startswith(f"{node}:") and name.endswith("FL")]

        self.daemon.wait_for(node, lambda: f'"{node}"' in self.run("pw-cli", "ls", "Node").decode())
        self.run("pw-cli", "set-param", node, "PortConfig",
                 json.dumps({"direction": direction, "mode": "dsp", "format": STEREO}))
        return self.daemon.wait_for(f"the port of {node}", ports)[0]

    def set(self, control: str, value: float) -> None:
        self.run("pw-cli", "set-param", "dezip-in", "Props",
                 json.dumps({"params": [control, value]}))

    def recording(self) -> Sequence[float]:
        """Returns the samples so far. A busy machine may have lost or repeated some blocks."""
        path = self.home / "out.wav"
        data = path.read_bytes().partition(b"data")[2][4:] if path.exists() else b""
        return array("f", data[:len(data) // 8 * 8])[::2]

    def wait_for_level(self, level: float) -> None:
        self.daemon.wait_for(f"a level of {level}", lambda: any(
            abs(sample - level) < 1e-6 for sample in self.recording()[-1:]))
