"""Plays (frame, message) pairs through urn:dezip:midi, in blocks and buffers of a usual size."""
import ctypes as c
import itertools
import struct

from project import BUILD

RATE = 48000
BLOCK = 1024
CAPACITY = 8192
PORT_MODE, PORT_IN, PORT_OUT = 0, 13, 14
URIDS = {b"http://lv2plug.in/ns/ext/atom#Sequence": 1,
         b"http://lv2plug.in/ns/ext/midi#MidiEvent": 2}

Map = c.CFUNCTYPE(c.c_uint32, c.c_void_p, c.c_char_p)


class UridMap(c.Structure):
    _fields_ = [("handle", c.c_void_p), ("map", Map)]


class Feature(c.Structure):
    _fields_ = [("uri", c.c_char_p), ("data", c.POINTER(UridMap))]


class Descriptor(c.Structure):
    _fields_ = [("uri", c.c_char_p),
                ("instantiate", c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_double, c.c_char_p,
                                            c.c_void_p)),
                ("connect_port", c.CFUNCTYPE(None, c.c_void_p, c.c_uint32, c.c_void_p)),
                ("activate", c.CFUNCTYPE(None, c.c_void_p)),
                ("run", c.CFUNCTYPE(None, c.c_void_p, c.c_uint32)),
                ("deactivate", c.c_void_p),
                ("cleanup", c.CFUNCTYPE(None, c.c_void_p))]


def find_plugin():
    entry = c.CDLL(str(BUILD / "lv2/dezip.lv2/dezip.so")).lv2_descriptor
    entry.restype = c.POINTER(Descriptor)
    return next(entry(i)[0] for i in itertools.count() if entry(i)[0].uri == b"urn:dezip:midi")


def encode(events, start):
    body = b"".join(struct.pack("=qII", frame - start, len(message), 2) + message
                    + bytes(-len(message) % 8) for frame, message in events)
    return struct.pack("=4I", 8 + len(body), 1, 0, 0) + body


def decode(sequence, start):
    at, end = 16, 8 + struct.unpack_from("=I", sequence)[0]
    while at < end:
        offset, size = struct.unpack_from("=qI", sequence, at)
        yield start + offset, sequence[at + 16:at + 16 + size]
        at += 16 + size + -size % 8


def play(events, mode):
    plugin = find_plugin()
    urid_map = UridMap(None, Map(lambda _, uri: URIDS.get(uri, 3)))
    feature = Feature(b"http://lv2plug.in/ns/ext/urid#map", c.pointer(urid_map))
    handle = plugin.instantiate(c.byref(plugin), RATE, b"",
                                (c.POINTER(Feature) * 2)(c.pointer(feature)))
    control, out = c.c_float(mode), c.create_string_buffer(8 + CAPACITY)
    plugin.connect_port(handle, PORT_MODE, c.byref(control))
    plugin.connect_port(handle, PORT_OUT, out)
    plugin.activate(handle)

    blocks = {block: list(group)
              for block, group in itertools.groupby(events, lambda event: event[0] // BLOCK)}
    result = []
    for block in range(max(blocks) + RATE // BLOCK):
        sequence = encode(blocks.get(block, []), block * BLOCK)
        struct.pack_into("=II", out, 0, CAPACITY, 3)
        plugin.connect_port(handle, PORT_IN, sequence)
        plugin.run(handle, BLOCK)
        result += decode(out, block * BLOCK)
    plugin.cleanup(handle)
    return result
