"""Flattens the Turtle templates, since lilv loses ports that come by way of lv2:prototype.

A template may hold `#include "file"`, `#define NAME text`, and `@NAME@`.
"""
from __future__ import annotations

import re
from pathlib import Path


def flatten(path: Path, names: dict[str, str]) -> str:
    """Returns the template's text. Its definitions are added to `names`."""
    lines = []
    for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
        if include := re.fullmatch(r'#include "(.+)"\s*', line):
            lines.append(flatten(path.parent / include[1], names))
        elif define := re.fullmatch(r"#define ([A-Z_]+) (.*\S)\s*", line):
            names[define[1]] = define[2]
        else:
            lines.append(re.sub(r"@([A-Z_]+)@", lambda name: names[name[1]], line))
    return "".join(lines)
