"""Opens and closes the GUI of every installed plugin's twin, with DEZIP_FULL=1.

The original's is opened only if the twin's fails, to see whether it fails too.
"""
import os
import re
import subprocess
import unittest
from collections import defaultdict

from twin_desktop import INSTALLED, TwinDesktop

from home import PREFIX

OPENS, FAULT = "opens and closes", "FAULT"
MAX_NAMED = 20  # A larger group is only counted


def try_gui(desktop, uri, toolkit):
    """Returns how far the GUI got."""
    stage = "fails to open"
    try:
        window = desktop.show(uri, toolkit)
        window.host.wait_for("a picture", lambda: window.n_colours() >= 16)
        if re.search("suil error|dezip: no GUI", window.host.output()):
            return stage  # That window is the generic one
        stage = "opens, but fails to close"
        return stage if desktop.close_host(window) else OPENS
    except (ChildProcessError, TimeoutError, subprocess.TimeoutExpired):
        return stage
    finally:
        desktop.spawned[-1].end()


def examine(desktop, uri, toolkits):
    try:
        desktop.wrap(uri)
    except ChildProcessError:
        return "is not wrapped"
    if desktop.toolkits(PREFIX + uri) != toolkits:
        return f"{FAULT}: has other GUIs"

    outcome = try_gui(desktop, PREFIX + uri, toolkits[0])
    if outcome == OPENS:
        return outcome
    said = desktop.spawned[-1].output()[-400:]
    if try_gui(desktop, uri, toolkits[0]) == outcome:
        return f"{outcome}, like the original"
    print(f"{uri}: {said}")
    return f"{FAULT}: {outcome}"


@unittest.skipUnless(os.environ.get("DEZIP_FULL") == "1", "it needs DEZIP_FULL=1")
class SweepTest(unittest.TestCase):
    def test_every_gui(self):
        desktop = TwinDesktop()
        self.addCleanup(desktop.close)
        desktop.is_synchronous = False
        desktop.open()

        outcomes = defaultdict(list)
        for bundle in sorted(INSTALLED.glob("*.lv2")):
            for uri in desktop.install(bundle):
                if toolkits := desktop.toolkits(uri):
                    outcomes[examine(desktop, uri, toolkits), toolkits[0]].append(uri)
                    desktop.install(bundle)

        for (outcome, toolkit), uris in sorted(outcomes.items()):
            named = uris if len(uris) <= MAX_NAMED else []
            print(f"{toolkit}: {len(uris)} {outcome}", *named, sep="\n    ")
        self.assertEqual({key: uris for key, uris in outcomes.items() if FAULT in key[0]}, {})

        # Excuses must stay rare, or a broken desktop would pass.
        n_opened = sum(len(uris) for key, uris in outcomes.items() if key[0] == OPENS)
        self.assertGreater(n_opened, max(200, 0.9 * sum(map(len, outcomes.values()))))
