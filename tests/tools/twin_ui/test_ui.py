"""A twin's GUIs, inline display and note names."""
import os
import re
import shutil

from panel import PANEL, PLAIN, PanelTest

from home import PREFIX, edit

UI = "http://lv2plug.in/ns/extensions/ui#"
TWIN, PLAIN_TWIN = f"plugin={PREFIX}{PANEL}", f"plugin={PREFIX}{PLAIN}"


def fnv1a(text):
    value = 0x811C9DC5
    for byte in text.encode():
        value = (value ^ byte) * 0x01000193 % 2**32
    return value


class Uis(PanelTest):
    def session(self, toolkit, bundle=None, reached=PANEL):
        """Returns what a GUI must print if it is opened, left idle once and closed."""
        return [f"loaded {toolkit}",
                f"opened {PANEL}#{toolkit} for {PANEL} from {bundle or self.fixture}/ in a window",
                "port 0 is 1", *(["port 1 is 1"] if reached == PANEL else []),
                f"idle {toolkit} reaches {reached}", "closed", f"still there: {toolkit} widget"]

    def test_every_gui_is_offered_in_the_originals_order(self):
        self.wrap()
        self.assertEqual(self.errors, "")
        originals = self.host(f"plugin={PANEL}", "uis")
        self.assertEqual(len(originals), 3)
        self.assertEqual(self.host(TWIN, "uis"), [
            line.replace(" ", f" urn:dezip:wrap-ui:{fnv1a(PANEL):08x}:") for line in originals])

    def test_each_sees_only_the_original_and_loads_no_other(self):
        self.wrap()
        for toolkit in ("x11", "gtk", "external"):
            self.assertEqual(self.host(TWIN, "start", f"open={toolkit}", "idle"),
                             self.session(toolkit))
            self.assertEqual(self.errors, "")

    def test_one_opens_in_a_process_without_the_plugin(self):
        self.wrap()
        self.assertEqual(self.host(TWIN, "open=x11", "idle"),
                         self.session("x11", reached="nothing"))

    def assert_a_turn_is_traced(self):
        [gains] = (line for line in self.host(TWIN, "start", "open=x11", "idle", "play")
                   if line.startswith("gains"))
        # A trace takes a step in 12 ms. These are just after it, and 6, 10 and 13 ms on.
        start, middle, late, end = map(float, gains.split()[1:])
        self.assertGreater(start, 0.99)
        self.assertAlmostEqual(middle, 0.5, delta=0.05)
        self.assertTrue(0 < late < 0.05, late)
        self.assertEqual(end, 0)

    def test_turning_a_knob_is_smoothed(self):
        self.wrap()
        self.assert_a_turn_is_traced()

    def test_a_port_that_an_upgrade_appends_is_not_taken_for_the_smoothing_mode(self):
        self.wrap()
        edit(self.fixture / "panel.ttl", "_:out .", """_:out , [
            a lv2:InputPort , lv2:ControlPort ; lv2:index 4 ; lv2:symbol "later" ;
            lv2:name "Later" ; lv2:portProperty lv2:connectionOptional ] .""")
        self.home.environment["PANEL_IS_UPGRADED"] = "1"
        self.assertEqual(self.host(TWIN, "start", "open=x11", "idle"), self.session("x11"))
        self.assert_a_turn_is_traced()

    def test_open_guis_keep_to_their_own_plugins(self):
        panel, plain = self.wrap(), self.wrap(PLAIN)
        for is_linked in (False, True):
            if is_linked:
                (plain / "dezip-wrap.so").unlink()
                os.link(panel / "dezip-wrap.so", plain / "dezip-wrap.so")
            lines = self.host(TWIN, "start", "open=gtk", "open=x11", PLAIN_TWIN, "start",
                              "open=x11", "idle")
            self.assertEqual([line for line in lines if line.startswith(("idle", "closed"))],
                             [f"idle gtk reaches {PANEL}", f"idle x11 reaches {PANEL}",
                              f"idle x11 reaches {PLAIN}", "closed", "closed", "closed"])

    def test_one_from_another_bundle_is_given_that_bundle(self):
        other = self.home.originals / "other.lv2"
        other.mkdir()
        (self.fixture / "gtk.so").rename(other / "gtk.so")
        declaration = f"<{PANEL}#gtk> a ui:GtkUI ; ui:binary <gtk.so> ."
        edit(self.fixture / "manifest.ttl", declaration, "")
        edit(self.fixture / "panel.ttl", f"<{PANEL}#gtk> ,", "")
        (other / "manifest.ttl").write_text(
            f"@prefix ui: <{UI}> . <{PANEL}> ui:ui <{PANEL}#gtk> . {declaration}")
        self.wrap()
        self.assertEqual(self.host(TWIN, "start", "open=gtk", "idle"), self.session("gtk", other))

    def test_one_is_found_after_an_upgrade_moves_and_renames_its_binary(self):
        self.wrap()
        (self.fixture / "x11.so").rename(self.fixture / "x11-2.so")
        edit(self.fixture / "manifest.ttl", "x11.so", "x11-2.so")
        moved = self.fixture.rename(self.home.originals / "moved.lv2")
        self.assertEqual(self.host(TWIN, "start", "open=x11", "idle"), self.session("x11", moved))

    def test_its_description_is_the_originals_with_this_plugins_notifications(self):
        triples = self.home.run("sordi", "-o", "ntriples", self.wrap(PLAIN) / "plugin.ttl").stdout
        uri = f"<urn:dezip:wrap-ui:{fnv1a(PLAIN):08x}:{PANEL}#x11>"

        def about(subject):
            return sorted(re.findall(rf"^{re.escape(subject)} <\S*#(\w+)> (.*) \.$", triples, re.M))

        [notification] = (value for key, value in about(uri) if key == "portNotification")
        self.assertEqual(about(uri), [
            ("extensionData", f"<{UI}idleInterface>"), ("optionalFeature", f"<{UI}noUserResize>"),
            ("portNotification", notification), ("requiredFeature", f"<{UI}idleInterface>"),
            ("supportedOption", f"<{UI}scaleFactor>"), ("type", f"<{UI}X11UI>")])
        self.assertEqual(about(notification), [
            ("plugin", f"<{PREFIX}{PLAIN}>"),
            ("portIndex", '"3"^^<http://www.w3.org/2001/XMLSchema#integer>')])

    def test_a_generic_view_has_the_originals_units_and_files(self):
        self.wrap()
        self.assertLessEqual({
            "plugin port=gain unit=gain render=%.2f G",
            "plugin writable=Impulse range=http://lv2plug.in/ns/ext/atom#Path",
            "plugin extensionData=http://harrisonconsoles.com/lv2/inlinedisplay#interface",
            "plugin extensionData=http://ardour.org/lv2/midnam#interface",
        }, self.home.describe(PREFIX + PANEL))


class FallBack(PanelTest):
    def assert_plays_without_gui(self, cause, step="open=x11"):
        self.assertEqual(self.host(TWIN, "start", step, "play")[-2:], ["no GUI", "gains 1 1 1 1"])
        self.assertIn(f"the original GUI {cause}", self.errors)

    def remark(self):
        [(state, _, _, remark)] = self.home.listed(PANEL)
        self.assertEqual(state, "wrapped")
        return remark

    def test_it_is_deleted(self):
        self.wrap()
        (self.fixture / "x11.so").unlink()
        self.assert_plays_without_gui("is no longer installed")
        self.assertIn("a GUI of the original is no longer installed", self.remark())
        self.assertIn("idle gtk reaches " + PANEL, self.host(TWIN, "start", "open=gtk", "idle"))

        self.wrap()
        self.assertIn(f"leaving out the GUI {PANEL}#x11", self.errors)
        self.assertEqual([line.rpartition("#")[2] for line in self.host(TWIN, "uis")],
                         ["external", "gtk"])
        self.assertNotIn("GUI", self.remark())

        shutil.copy(self.fixture / "gtk.so", self.fixture / "x11.so")
        self.assertIn("a GUI of the original is missing from the twin", self.remark())

    def test_it_is_withdrawn(self):
        self.wrap()
        edit(self.fixture / "panel.ttl", f"<{PANEL}#x11> ,", "")
        self.assert_plays_without_gui("is no longer installed")

    def test_its_binary_is_broken(self):
        self.wrap()
        (self.fixture / "x11.so").write_text("no library")
        self.assert_plays_without_gui("does not load: ")

    def test_its_binary_holds_something_else(self):
        self.wrap()
        for other in ("gtk.so", "panel.so"):
            shutil.copy(self.fixture / other, self.fixture / "x11.so")
            self.assert_plays_without_gui("is not in its binary")

    def test_it_is_ported_to_another_toolkit(self):
        self.wrap()
        edit(self.fixture / "manifest.ttl", "ui:X11UI", "ui:Qt5UI")
        self.assert_plays_without_gui("has changed its toolkit")

    def test_it_needs_a_feature_that_the_twin_does_not_declare(self):
        self.wrap()
        edit(self.fixture / "ui.ttl", "lv2:optionalFeature", "lv2:requiredFeature")
        self.assert_plays_without_gui("requires more of its host")

    def test_it_is_upgraded_while_the_plugin_runs(self):
        self.wrap()
        upgrade = shutil.copytree(self.fixture, self.home.root / "upgrade/panel.lv2")
        self.assertEqual(self.host(TWIN, "start", f"path={upgrade.parent}", "open=x11", "play"),
                         ["loaded x11", "no GUI", "gains 1 1 1 1"])
        self.assertIn("has been replaced since the host started", self.errors)

    def test_it_refuses(self):
        self.wrap()
        self.assert_plays_without_gui("refuses to start", "orphan=x11")


class Displays(PanelTest):
    def test_they_are_the_originals(self):
        self.wrap()
        self.assertCountEqual(self.host(TWIN, "start", "displays"), [
            f"image: {PANEL} in 80 by 60", f"midnam: notes of {PANEL}", f"freed notes of {PANEL}",
            f"model: {PANEL}", f"freed {PANEL}"])

    def test_none_is_offered_where_the_original_has_none(self):
        self.wrap(PLAIN)
        self.assertEqual(self.host(PLAIN_TWIN, "start", "displays"), ["image: not offered"])

    def test_they_are_empty_where_only_a_twin_with_the_same_binary_has_them(self):
        panel, plain = self.wrap(), self.wrap(PLAIN)
        (plain / "dezip-wrap.so").unlink()
        os.link(panel / "dezip-wrap.so", plain / "dezip-wrap.so")
        self.assertEqual(self.host(TWIN, "start", PLAIN_TWIN, "start", "displays"),
                         ["image: none", "midnam: none", "model: none"])
