"""A desktop on which a plugin and its twin are shown by the host that suits their GUI."""
from __future__ import annotations

import re
import shutil
import sys
from pathlib import Path

from home import PREFIX
from project import BUILD

sys.path.append(str(Path(__file__).parents[1]))

from desktop import Desktop, Window  # noqa: E402

INSTALLED = Path("/usr/lib/lv2")


class TwinDesktop(Desktop):
    def open(self) -> None:
        super().open()
        # LSP greets whoever has not seen its version, in a window over the plugin's.
        version = self.run("dpkg-query", "--show", "--showformat=${source:Upstream-Version}",
                           "lsp-plugins-lv2").decode()
        config = self.home / ".config/lsp-plugins/lsp-plugins.cfg"
        config.parent.mkdir(parents=True)
        config.write_text(f'lsp_plugins_version = "{version}"\n')

    def install(self, bundle: Path) -> list[str]:
        """Leaves hosts this bundle alone to read, so that they start quickly. Returns its URIs."""
        self.plugins = self.home / "plugins"
        shutil.rmtree(self.plugins, ignore_errors=True)
        self.plugins.mkdir()
        (self.plugins / bundle.name).symlink_to(bundle)
        self.environment["LV2_PATH"] = str(self.plugins)
        return self.run("lv2ls").decode().split()

    def wrap(self, uri: str) -> None:
        self.run(BUILD / "dezip", "wrap", "--no-measure", uri, "-o", self.plugins)

    def toolkits(self, uri: str) -> list[str]:
        """Returns the end of the class of each GUI, such as X11UI."""
        return re.findall(r"^\t\t\tClass: +\S*#(\w+)$", self.run("lv2info", uri).decode(), re.M)

    def show(self, uri: str, toolkit: str = "X11UI", **controls: float) -> Window:
        if toolkit == "Widget":
            return self.find(self.spawn(BUILD / "tests/external-ui-host", uri))
        if toolkit == "GtkUI":
            return self.jalv(uri, program="jalv.qt5")
        return self.jalv(uri, "--no-menu", **controls)

    def close_host(self, window: Window) -> int:
        """Returns its status. If jalv.gtk3 loses its window first, many GUIs draw on, and abort."""
        return window.host.end() if "jalv.gtk3" in window.host.args else window.close()

    def assert_same_window(self, uri: str, toolkit: str) -> None:
        pictures = []
        for each in (uri, PREFIX + uri):
            window = self.show(each, toolkit)
            pictures.append(window.settled_picture())
            self.close_host(window)

        # x42 paints its smoothed edges over themselves, so they darken with each redraw.
        share = pictures[0].difference(pictures[1], tolerance=48)
        assert share < 1e-4, f"{share:.2%} of the twin's window differs from that of {uri}"
