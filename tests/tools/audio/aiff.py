"""Writes and reads mono AIFF files of 8 bits at 48 kHz, without libsndfile."""
import struct


def chunk(name, body):
    return name + struct.pack(">I", len(body)) + body + bytes(len(body) % 2)


def encode(samples, more=b"", padding=b"", block_size=0):
    """`samples` are bytes, and `more` is chunks. `padding` counts as data, but not as frames."""
    common = struct.pack(">HIH", 1, len(samples), 8) + bytes.fromhex("400e bb80 0000 0000 0000")
    sound = struct.pack(">II", 0, block_size) + samples + padding
    return chunk(b"FORM", b"AIFF" + chunk(b"COMM", common) + more + chunk(b"SSND", sound))


def chunks(file):
    assert struct.unpack_from(">4sI", file) == (b"FORM", len(file) - 8)
    found, at = {}, 12
    while at < len(file):
        name, size = struct.unpack_from(">4sI", file, at)
        found[name] = file[at + 8:at + 8 + size]
        at += 8 + size + size % 2
    return found
