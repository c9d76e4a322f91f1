"""Writes and reads WAV files without libsndfile, so that the tests do not share its faults."""
import struct
from typing import NamedTuple

PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE


class Sound(NamedTuple):
    channels: list  # Integers as they are stored, or floats
    rate: int
    kind: int
    bits: int


def header(n_bytes, n_channels=1, rate=48000, kind=FLOAT, bits=32):
    frame = n_channels * bits // 8
    return struct.pack("<4sI4s4sIHHIIHH4sI", b"RIFF", min(n_bytes + 36, 0xFFFFFFFF), b"WAVE",
                       b"fmt ", 16, kind, n_channels, rate, rate * frame, frame, bits, b"data",
                       n_bytes)


def encode(channels, rate=48000, kind=FLOAT, bits=32):
    samples = [sample for frame in zip(*channels) for sample in frame]
    if kind == FLOAT:
        data = struct.pack(f"<{len(samples)}{'f' if bits == 32 else 'd'}", *samples)
    else:
        data = b"".join(each.to_bytes(bits // 8, "little", signed=bits > 8) for each in samples)
    return header(len(data), len(channels), rate, kind, bits) + data


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def with_chunks(file, before=b"", after=b""):
    """Adds chunks around the data of a file that encode() made."""
    return b"RIFF" + chunk(b"", file[8:36] + before + file[36:] + after)


def with_mask(file, mask, is_ambisonic=False):
    """Makes the format of a file that encode() made extensible."""
    guid = ("0000 2107 d311 8644 c8c1ca000000" if is_ambisonic else
            "0000 0000 1000 8000 00aa00389b71")
    form = (struct.pack("<H", EXTENSIBLE) + file[22:36] + b"\x16\0" + file[34:36] +
            struct.pack("<I", mask) + file[20:22] + bytes.fromhex(guid))
    return b"RIFF" + chunk(b"", b"WAVE" + chunk(b"fmt ", form) + file[36:])


def mask(file):
    form = chunks(file)[b"fmt "]
    return struct.unpack_from("<I", form, 20)[0] if len(form) == 40 else None


def items(body):
    """Returns the name and the body of each chunk in a row of them."""
    found, at = [], 0
    while at < len(body):
        name, size = struct.unpack_from("<4sI", body, at)
        found.append((name, body[at + 8:at + 8 + size]))
        at += 8 + size + size % 2
    return found


def chunks(file):
    assert file[:4] == b"RIFF" and file[8:12] == b"WAVE", file[:40]
    return {body[:4] if name == b"LIST" else name: body for name, body in items(file[12:])}


def decode(file):
    form, data = (chunks(file)[name] for name in (b"fmt ", b"data"))
    kind, n_channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", form)
    kind = struct.unpack_from("<H", form, 24)[0] if kind == EXTENSIBLE else kind
    size = bits // 8
    if kind == FLOAT:
        samples = list(struct.unpack(f"<{len(data) // size}{'f' if bits == 32 else 'd'}", data))
    else:
        samples = [int.from_bytes(data[at:at + size], "little", signed=bits > 8)
                   for at in range(0, len(data), size)]
    return Sound([samples[i::n_channels] for i in range(n_channels)], rate, kind, bits)
