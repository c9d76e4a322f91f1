"""The lint step's check on the direction of includes."""
import sys
import unittest

from project import SOURCE, scratch

sys.path.append(str(SOURCE / ".ci"))

import includes  # noqa: E402

HEADERS = ["core/dezip.h", "core/smoother.h", "core/render/span.h", "core/motion/segment.h",
           "plugin/model/record.h", "plugin/wrap/twin.h", "plugin/common/bypass.h",
           "tools/commands/commands.h", "tools/host/host.h", "tools/render/track.h"]


class Includes(unittest.TestCase):
    def faults(self, name, header):
        root = scratch(self.addCleanup)
        for path in (root / path for path in (*HEADERS, name)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        (root / name).write_text(f"// A file\n#include {header}\n")
        return list(includes.faults(root, root / name))

    def test_downward_is_fine(self):
        for name, header in (("core/render/a.c", '"motion/segment.h"'),
                             ("tools/commands/a.c", '"render/track.h"'),
                             ("tools/host/a.c", '"model/record.h"'),
                             ("tools/host/a.c", "<glib.h>"),
                             ("plugin/wrap/a.c", '"common/bypass.h"'),
                             ("plugin/a.c", '"dezip.h"')):
            self.assertEqual(self.faults(name, header), [])

    def test_upward_and_sideways_are_named(self):
        for name, header in (("core/motion/a.c", '"render/span.h"'),
                             ("core/render/a.c", '"../smoother.h"'),
                             ("core/a.c", "<lv2/core/lv2.h>"),
                             ("tools/render/a.c", '"commands/commands.h"'),
                             ("tools/host/a.c", '"render/track.h"'),
                             ("tools/commands/a.c", '"wrap/twin.h"'),
                             ("plugin/a.c", '"smoother.h"'),
                             ("plugin/model/a.c", "<glib.h>")):
            [fault] = self.faults(name, header)
            self.assertTrue(fault.startswith(f"{name}:2: "), fault)
