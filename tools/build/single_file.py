"""Joins the core into one dezip.c, with a dezip.h beside it, for a plugin's author to copy.

Each header is written out where it is first included. The kernels and the formulas that they share
are written once for any width of vector, so each instruction set gets a copy of those under names
of its own. Finding the names relies on the format that .clang-format enforces.
"""
from __future__ import annotations

import re
from pathlib import Path

LICENSE_TAG = "// SPDX-License-Identifier: ISC\n"
PER_WIDTH = re.compile(r"\b(Doubles|Floats|KERNELS)\b")
VECTOR_SOURCES = ("avx2.c", "neon.c")

# What a file defines outside any function
DEFINITIONS = re.compile(r"""
    ^(?!_Static_assert)(\w+)\(                      # A function
  | ^}\ (\w+); | ^typedef\ \w+\ (\w+)               # A type
  | ^\ \ ([A-Z][A-Z_0-9]*)(?:\ =[^;\n]*)?,          # An enumerator
  | ^static\ const\ [^=(\n]*?(\w+)(?:\[.*\])?\ =    # A table
  | ^\#\ *define\ (\w+)
""", re.M | re.X)

# Comments, strings and fields are taken whole, so that no name is found in them.
TOKENS = re.compile(r'//[^\n]*|/\*.*?\*/|"[^"\n]*"|(?:\.|->)?\w+', re.S)

HAS_VISIBILITY = "#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)"

PLAIN_API = """\
// Building the shared library defines this to export the API.
#ifndef DEZIP_API
#  define DEZIP_API
#endif
"""

HIDDEN_API = f"""\
// Hidden, so that plugins with different versions of dezip can share a host.
#ifndef DEZIP_API
{HAS_VISIBILITY.replace("#", "#  ")}
#    define DEZIP_API __attribute__((visibility("hidden")))
#  else
#    define DEZIP_API
#  endif
#endif
"""

PROLOGUE = f"""
// Fusing a product and a sum would round differently from one path through the code to another.
#if defined(__clang__)
#  pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#  pragma GCC optimize("fp-contract=off")
#endif

#include "dezip.h"

// The C library must be declared before all else is hidden.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

{HAS_VISIBILITY}
#  pragma GCC visibility push(hidden)
#endif

// Each copy of a header has all of its functions, needed or not.
#ifdef __GNUC__
#  pragma GCC diagnostic ignored "-Wunused-function"
#endif
"""

EPILOGUE = f"""
{HAS_VISIBILITY}
#  pragma GCC visibility pop
#endif
"""


def body_of(path: Path) -> str:
    return path.read_text(encoding="utf-8").removeprefix(LICENSE_TAG)


def expand(core: Path, name: str, written: set[str]) -> str:
    """Returns a file with its includes written out, but for those in `written`, which grows."""
    if name in written:
        return ""
    written.add(name)
    text = re.sub(r'^# *include "(.+)"\n', lambda include: expand(core, include[1], written),
                  body_of(core / name), flags=re.M)
    return f"\n// ---- core/{name}\n{text}"


def rename(text: str, names: set[str], suffix: str) -> str:
    return TOKENS.sub(lambda token: f"{token[0]}_{suffix}" if token[0] in names else token[0], text)


def join_sources(core: Path) -> str:
    written = {"dezip.h"}
    defined: set[str] = set()
    parts = []
    for source in sorted(core.rglob("*.c"),
                         key=lambda path: (path.name in VECTOR_SOURCES, path.as_posix())):
        if source.name in VECTOR_SOURCES:
            written = {name for name in written if not PER_WIDTH.search(body_of(core / name))}
        text = expand(core, source.relative_to(core).as_posix(), written)

        names = {match[match.lastindex or 0] for match in DEFINITIONS.finditer(text)}
        private = {name for name in names if not name.startswith(("dz_", "dezip_"))}
        parts.append(rename(text, private & defined, source.stem))
        defined |= private
    return "".join(parts)


def single_files(top: Path, version: str) -> dict[str, str]:
    """Returns the text of each of the two files, by its name."""
    core = top / "core"
    notice = (top / "LICENSE").read_text(encoding="utf-8")
    head = (f"{LICENSE_TAG}\n/* dezip {version}. This file is generated from core/ in its source."
            f"\n\n{notice}*/\n")
    header = body_of(core / "dezip.h")
    if PLAIN_API not in header:
        raise ValueError("core/dezip.h no longer defines DEZIP_API as single_file.py expects")
    return {"dezip.h": head + header.replace(PLAIN_API, HIDDEN_API),
            "dezip.c": head + PROLOGUE + join_sources(core) + EPILOGUE}
