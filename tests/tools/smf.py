"""Standard MIDI files for the tests. A track is a list of (tick, message)."""
import struct

END = b"\xff\x2f"


def quantity(value):
    groups = [value >> shift & 127 | 128 for shift in (21, 14, 7) if value >> shift]
    return bytes(groups + [value & 127])


def tempo(quarters_per_minute):
    return b"\xff\x51" + round(60e6 / quarters_per_minute).to_bytes(3, "big")


def stored(message):
    """A meta event or SysEx is given without its length."""
    start = 2 if message[0] == 0xFF else 1
    length = quantity(len(message) - start) if message[0] >= 0xF0 else b""
    return bytes(message[:start]) + length + bytes(message[start:])


def smf(tracks, division=480):
    """Returns the file. A track that does not end with END ends with its last message."""
    data = b"MThd" + struct.pack(">IHHH", 6, len(tracks) > 1, len(tracks), division)
    for track in tracks:
        body, last = b"", 0
        for tick, message in track:
            body += quantity(tick - last) + stored(message)
            last = tick
        body += b"" if track and track[-1][1] == END else b"\0" + stored(END)
        data += b"MTrk" + struct.pack(">I", len(body)) + body
    return data


def parse(data):
    """Returns the tracks, each with its END."""
    def read_quantity():
        nonlocal at
        value = 0
        while True:
            value = value << 7 | data[at] & 127
            at += 1
            if data[at - 1] < 128:
                return value

    tracks, at = [], 14
    while at < len(data):
        assert data[at:at + 4] == b"MTrk"
        end = at + 8 + int.from_bytes(data[at + 4:at + 8], "big")
        track, tick, at = [], 0, at + 8
        while at < end:
            tick += read_quantity()
            if data[at] >= 0x80:  # Otherwise the status runs on
                start = data[at:at + (2 if data[at] == 0xFF else 1)]
                at += len(start)
            size = read_quantity() if start[0] >= 0xF0 else 1 if 0xC0 <= start[0] < 0xE0 else 2
            track.append((tick, start + data[at:at + size]))
            at += size
        tracks.append(track)
    return tracks
