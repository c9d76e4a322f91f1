"""What hosts call a twin."""
from panel import PANEL, PanelTest

from home import PREFIX, edit

NAMES = {
    "Panel": "DZ Panel (dezip)",
    "a" * 52: f"DZ {'a' * 52} (dezip)",
    "LSP Sidechain Multiband Dynamic Processor LeftRight x8":
        "DZ LSP Sidechain Multiband ...ic Processor LeftRight x8 (dezip)",
    # No character is cut, wherever its bytes fall.
    "音" * 30: f"DZ {'音' * 8}...{'音' * 8} (dezip)",
    "a" + "音" * 30 + "zz": f"DZ a{'音' * 7}...{'音' * 8}zz (dezip)",
    "ab" + "🎚" * 30: f"DZ ab{'🎚' * 5}...{'🎚' * 6} (dezip)",
}


class Name(PanelTest):
    def test_it_is_marked_and_under_64_bytes(self):
        old = "Panel"
        for name, expected in NAMES.items():
            edit(self.fixture / "panel.ttl", f'"{old}"', f'"{name}"')
            old = name
            self.wrap()
            self.assertIn(f"plugin name={expected}", self.home.describe(PREFIX + PANEL))
            self.assertLess(len(expected.encode()), 64)
