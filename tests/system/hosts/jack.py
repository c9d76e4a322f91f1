"""A dummy JACK server of the test's own, with jalv and probes as its clients."""
from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Sequence
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_ulong, c_void_p

import sound
from processes import Processes, wait_for

PERIOD = 1024
AUDIO, MIDI = b"32 bit float mono audio", b"8 bit raw midi"
PORT_IS_INPUT, PORT_IS_OUTPUT = 1, 2
NO_START_SERVER, SERVER_NAME = 1, 4

Event = tuple[int, bytes]  # Frame and message
ProcessCallback = ctypes.CFUNCTYPE(c_int, c_uint32, c_void_p)


class MidiEvent(ctypes.Structure):
    _fields_ = [("time", c_uint32), ("size", c_size_t), ("buffer", c_void_p)]


lib = ctypes.CDLL("libjack.so.0")
for function, result, *arguments in (
        (lib.jack_client_open, c_void_p, c_char_p, c_int, c_void_p),
        (lib.jack_client_close, c_int, c_void_p),
        (lib.jack_activate, c_int, c_void_p),
        (lib.jack_set_process_callback, c_int, c_void_p, ProcessCallback, c_void_p),
        (lib.jack_port_register, c_void_p, c_void_p, c_char_p, c_char_p, c_ulong, c_ulong),
        (lib.jack_port_by_name, c_void_p, c_void_p, c_char_p),
        (lib.jack_port_connected, c_int, c_void_p),
        (lib.jack_port_get_buffer, c_void_p, c_void_p, c_uint32),
        (lib.jack_connect, c_int, c_void_p, c_char_p, c_char_p),
        (lib.jack_midi_clear_buffer, None, c_void_p),
        (lib.jack_midi_event_write, c_int, c_void_p, c_uint32, c_char_p, c_size_t),
        (lib.jack_midi_get_event_count, c_uint32, c_void_p),
        (lib.jack_midi_event_get, c_int, ctypes.POINTER(MidiEvent), c_void_p, c_uint32)):
    function.restype, function.argtypes = result, arguments


def control_options(controls: dict[str, float]) -> list[str]:
    return [word for symbol in controls for word in ("-c", f"{symbol}={controls[symbol]}")]


class Graph(Processes):
    """Runs one plugin in jalv, as the client "plugin"."""

    # The server then waits for its clients, so that a busy machine loses no period. It also waits
    # 40 s for one that has crashed.
    is_synchronous = True

    def start_server(self) -> None:
        self._server = f"dezip-test-{os.getpid()}"
        self.environment.update(JACK_DEFAULT_SERVER=self._server, JACK_NO_START_SERVER="1",
                                JACK_NO_AUDIO_RESERVATION="1")
        self._callbacks: list[object] = []
        self.n_frames = 0  # Since the recorder was connected

        waiting = ["--sync", "--timeout", 4000] if self.is_synchronous else []
        self.spawn("jackd", "--name", self._server, "--no-realtime", *waiting,
                   "-d", "dummy", "--rate", sound.RATE, "--period", PERIOD)
        self.run("jack_wait", "--wait", "--timeout", 120)

    def start(self, uri: str, **controls: float) -> None:
        """Starts the server, and the jalv that has a prompt and no window."""
        self.start_server()
        self._jalv = self.spawn("jalv", "-x", "-n", "plugin", *control_options(controls), uri)

    def _probe(self, peer: str, kind: bytes, flags: int, visit: Callable[[int], object]) -> None:
        """Connects a new client to a port of the plugin, to visit its buffer in each period."""
        client = lib.jack_client_open(f"probe-{peer}".encode(), NO_START_SERVER | SERVER_NAME, None,
                                      self._server.encode())
        if not client:
            raise ConnectionError(f"cannot join the JACK server {self._server}")
        self.callback(lib.jack_client_close, client)
        port = lib.jack_port_register(client, b"port", kind, flags, 0)

        def process(n_frames: int, _: None) -> int:
            if lib.jack_port_connected(port):
                visit(lib.jack_port_get_buffer(port, n_frames))
            return 0

        self._callbacks.append(ProcessCallback(process))
        lib.jack_set_process_callback(client, self._callbacks[-1], None)
        lib.jack_activate(client)

        ends = [f"probe-{peer}:port".encode(), f"plugin:{peer}".encode()]
        wait_for(f"jalv's port {peer}", lambda: lib.jack_port_by_name(client, ends[1]))
        ends = ends if flags == PORT_IS_OUTPUT else ends[::-1]
        wait_for("jalv to activate", lambda: lib.jack_connect(client, *ends) == 0)

    def record_signal(self, symbol: str) -> list[float]:
        """Returns a list that grows with a port's samples."""
        samples: list[float] = []

        def visit(buffer: int) -> None:
            samples.extend((ctypes.c_float * PERIOD).from_address(buffer))
            self.n_frames += PERIOD

        self._probe(symbol, AUDIO, PORT_IS_INPUT, visit)
        return samples

    def play_signal(self, symbol: str, period: Sequence[float]) -> None:
        """Feeds a port the same PERIOD samples over and over."""
        samples = (ctypes.c_float * PERIOD)(*period)
        self._probe(symbol, AUDIO, PORT_IS_OUTPUT,
                    lambda buffer: ctypes.memmove(buffer, samples, ctypes.sizeof(samples)))

    def record_midi(self, symbol: str) -> list[Event]:
        """Returns a list that grows with a port's events."""
        events: list[Event] = []

        def visit(buffer: int) -> None:
            event = MidiEvent()
            for i in range(lib.jack_midi_get_event_count(buffer)):
                lib.jack_midi_event_get(event, buffer, i)
                message = ctypes.string_at(event.buffer, event.size)
                events.append((self.n_frames + event.time, message))
            self.n_frames += PERIOD

        self._probe(symbol, MIDI, PORT_IS_INPUT, visit)
        return events

    def play_midi(self, symbol: str, events: Sequence[Event]) -> int:
        """Sends events to a port, and returns the recorder's frame from which theirs count."""
        origins: list[int] = []

        def visit(buffer: int) -> None:
            if not origins:
                origins.append(self.n_frames + 4 * PERIOD)
            lib.jack_midi_clear_buffer(buffer)
            for frame, message in events:
                if 0 <= (offset := origins[0] + frame - self.n_frames) < PERIOD:
                    lib.jack_midi_event_write(buffer, offset, message, len(message))

        self._probe(symbol, MIDI, PORT_IS_OUTPUT, visit)
        return int(wait_for("the first period", lambda: origins)[0])

    def command(self, line: str) -> None:
        """Types a line at jalv's prompt."""
        print(line, file=self._jalv.stdin, flush=True)

    def run_for(self, n_frames: int) -> None:
        end = self.n_frames + n_frames
        wait_for("the recorder", lambda: self.n_frames >= end)
