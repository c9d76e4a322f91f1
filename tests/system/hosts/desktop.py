"""An X server of the test's own, with a window manager, a JACK server, and hosts' windows."""
from __future__ import annotations

import re
import time
from pathlib import Path
from typing import NamedTuple

import jack
from processes import Process, wait_for


class Picture(NamedTuple):
    width: int
    height: int
    rgb: bytes  # Three bytes for each pixel, row by row

    def pixels(self) -> list[bytes]:
        return [self.rgb[i:i + 3] for i in range(0, len(self.rgb), 3)]

    def crop(self, x: int, y: int, width: int, height: int) -> Picture:
        starts = (3 * (row * self.width + x) for row in range(y, y + height))
        return Picture(width, height, b"".join(self.rgb[i:i + 3 * width] for i in starts))

    def difference(self, other: Picture, tolerance: int = 0) -> float:
        """Returns the share of pixels that differ by over `tolerance`, or 1 if the sizes do."""
        if self[:2] != other[:2]:
            return 1.0
        return sum(a != b and any(abs(x - y) > tolerance for x, y in zip(a, b))
                   for a, b in zip(self.pixels(), other.pixels())) / (len(self.rgb) / 3)


class Window(NamedTuple):
    """Positions are in pixels from its top left corner, inside the window manager's frame."""
    desktop: Desktop
    host: Process
    id: str

    def xdotool(self, *words: object) -> str:
        return self.desktop.run("xdotool", *words).decode()

    def title(self) -> str:
        return self.xdotool("getwindowname", self.id).rstrip("\n")

    def point(self, x: int, y: int) -> None:
        self.xdotool("windowraise", self.id, "mousemove", "--window", self.id, x, y)

    def click(self, x: int, y: int, button: int = 1, count: int = 1) -> None:
        """Buttons 4 and 5 are the wheel."""
        self.point(x, y)
        self.xdotool("click", "--repeat", count, button)

    def drag(self, x: int, y: int, right: int, down: int, n_steps: int = 10) -> None:
        self.point(x, y)
        self.xdotool("mousedown", 1)
        for step in range(1, n_steps + 1):
            self.point(x + right * step // n_steps, y + down * step // n_steps)
        self.xdotool("mouseup", 1)

    def press(self, *keys: str) -> None:
        self.xdotool("windowactivate", "--sync", self.id, "key", *keys)

    def save(self, path: Path | str) -> None:
        """Writes a picture in the format that the name ends in."""
        self.desktop.run("import", "-silent", "-window", self.id, path)

    def picture(self) -> Picture:
        ppm = self.desktop.run("import", "-silent", "-window", self.id, "-depth", 8, "ppm:-")
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", ppm)
        return Picture(int(header[1]), int(header[2]), ppm[header.end():])

    def n_colours(self) -> int:
        return int(self.desktop.run("import", "-silent", "-window", self.id, "-format", "%k",
                                    "info:"))

    def is_idle(self) -> bool:
        """Whether every thread of the host sleeps, so that none is drawing or waiting its turn."""
        try:
            return all(path.read_text().rpartition(")")[2].split()[0] == "S"
                       for path in Path(f"/proc/{self.host.pid}/task").glob("*/stat"))
        except OSError:  # A thread has just ended
            return False

    def idle_picture(self) -> Picture:
        """On a busy machine, a window that is half drawn can hold still for long."""
        self.host.wait_for("an idle moment", self.is_idle)
        return self.picture()

    def settled_picture(self, n_colours: int = 16) -> Picture:
        """Waits until the window shows so many colours, and holds still for half a second."""
        def look() -> Picture | None:
            before = self.idle_picture()
            time.sleep(0.5)
            is_settled = self.n_colours() >= n_colours and self.idle_picture() == before
            return before if is_settled else None

        return self.host.wait_for("a settled window", look)

    def close(self) -> int:
        """Closes the host's main window as a user would, and returns the host's status."""
        self.press("alt+F4")
        return self.host.wait(timeout=120)


class Desktop(jack.Graph):
    def open(self, width: int = 1600, height: int = 1200) -> None:
        """Starts the servers. Hosts can then come and go."""
        xvfb = self.spawn("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset",
                          "-screen", 0, f"{width}x{height}x24")
        number = xvfb.wait_for("a display", lambda: re.search(r"^(\d+)\n", xvfb.output(), re.M))[1]
        # Without the last two, GTK starts a session bus that outlives the test.
        self.environment.update(DISPLAY=f":{number}", NO_AT_BRIDGE="1",
                                DBUS_SESSION_BUS_ADDRESS="disabled:")
        self.spawn("openbox", "--sm-disable")
        wait_for("the window manager", lambda: self.run("xdotool", "get_desktop", check=False))
        self.start_server()

    def windows(self, pattern: str = ".", by: str = "name") -> list[str]:
        """Returns the ids of the managed windows on show whose name or class matches."""
        found = self.run("xdotool", "search", "--onlyvisible", f"--{by}", pattern, check=False)
        managed = found and re.findall(rb"0x\w+", self.run("xprop", "-root", "_NET_CLIENT_LIST"))
        return [word for word in found.decode().split() if hex(int(word)).encode() in managed]

    def find(self, host: Process, pattern: str = ".", by: str = "name") -> Window:
        """Waits for a window."""
        return Window(self, host, host.wait_for("its window", lambda: self.windows(pattern, by))[0])

    def jalv(self, uri: str, *options: str, program: str = "jalv.gtk3",
             **controls: float) -> Window:
        """Shows a plugin, as the JACK client "plugin". jalv.qt5 takes no options or controls."""
        named = ["-x", "--jack-name", "plugin"] if program == "jalv.gtk3" else []
        host = self.spawn("stdbuf", "-oL", program, *named, *options,
                          *jack.control_options(controls), uri)
        return self.find(host, "jalv", by="class")

    def ardour(self, project: Path) -> Window:
        """Opens a project's file, such as ardour.create() saves, and returns the main window."""
        config = self.home / ".config/ardour7"
        config.mkdir(parents=True, exist_ok=True)
        (config / ".a7").touch()  # Skips the questions for a new user
        (config / "config").write_text(ARDOUR_CONFIG)
        host = self.spawn("ardour", "--no-announcements", "--no-splash", project)
        return self.find(host, f"{project.stem} - Ardour")


# With this, Ardour starts its dummy engine without asking.
ARDOUR_CONFIG = """<?xml version="1.0" encoding="UTF-8"?>
<Ardour>
  <Config>
    <Option name="try-autostart-engine" value="1"/>
    <Option name="hide-dummy-backend" value="0"/>
    <Option name="discover-plugins-on-start" value="0"/>
  </Config>
  <Extra><AudioMIDISetup><EngineStates>
    <State backend="None (Dummy)" driver="Normal Speed" device="Silence" input-device=""
           output-device="" sample-rate="48000" buffer-size="1024" n-periods="0" input-latency="0"
           output-latency="0" input-channels="2" output-channels="2" active="1"
           use-buffered-io="0" midi-option="1 in, 1 out, Silence" lru="1"><MIDIDevices/></State>
  </EngineStates></AudioMIDISetup></Extra>
</Ardour>
"""
