"""Checks that includes run one way, as docs/architecture.md draws it."""
from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator

# The core's own numbers and formulas, which include nothing of the layers above them
CORE_BASE = [f"core/{name}.h"
             for name in ("dezip", "doubles", "elementary", "numbers", "shapes", "vec3")]
PLUGIN_BASE = ["core/dezip.h", "plugin/common/"]
TOOLS = [f"tools/{layer}/"
         for layer in ("commands", "wrap", "measure", "render", "formats", "host", "support")]
TOOLS_BASE = ["core/dezip.h", "plugin/model/", "plugin/engine/"]

# What each part may include beside itself. A file belongs to the longest name that fits it.
MAY_INCLUDE: dict[str, list[str]] = {
    **dict.fromkeys(CORE_BASE, CORE_BASE),
    "core/motion/": CORE_BASE,
    "core/render/": CORE_BASE + ["core/motion/"],
    "core/": CORE_BASE + ["core/motion/", "core/render/"],
    "plugin/common/": ["core/dezip.h"],
    "plugin/engine/": PLUGIN_BASE,
    "plugin/model/": ["core/dezip.h", "plugin/engine/"],
    **dict.fromkeys(["plugin/gain/", "plugin/midi/", "plugin/midi_cv/"],
                    PLUGIN_BASE + ["plugin/plugins.h"]),
    "plugin/ui/": PLUGIN_BASE + ["plugin/model/"],
    "plugin/wrap/": PLUGIN_BASE + ["plugin/model/", "plugin/engine/"],
    "plugin/plugins.h": [],
    "plugin/": PLUGIN_BASE + ["plugin/plugins.h"],
    **{layer: TOOLS[i:] + TOOLS_BASE for i, layer in enumerate(TOOLS[:-1])},
    "tools/support/": [],
}

# Libraries that a part must do without
FORBIDDEN = {"core/": r"lv2/|lilv/|glib|gio/", "plugin/": r"glib|gio/",
             "plugin/engine/": r"lilv/|stdio|time\.h"}


def part_of(path: str) -> str:
    return max((part for part in MAY_INCLUDE if path.startswith(part)), key=len, default="")


def faults(root: Path, file: Path) -> Iterator[str]:
    name = file.relative_to(root).as_posix()
    if not (part := part_of(name)):
        return

    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        if not (include := re.match(r'\s*#\s*include [<"](.+)[>"]', line)):
            continue
        if any(name.startswith(top) and re.match(libraries, include[1])
               for top, libraries in FORBIDDEN.items()):
            yield f"{name}:{number}: {part} must do without {include[1]}"

        # Both the core and the tools have a render/, so the file's own tree comes first.
        folders = [file.parent, root / name.split("/")[0], root / "core", root / "plugin"]
        paths = [folder / include.group(1) for folder in folders]
        found = [path.resolve() for path in paths if path.is_file()]
        if found:
            target = found[0].relative_to(root).as_posix()
            if part_of(target) not in [part] + MAY_INCLUDE[part]:
                yield f"{name}:{number}: {part} may not include {target}"
