"""The files that dezip migrate reads and writes: snapshots share nothing, and nothing is lost."""
import os
import resource
import signal
import subprocess
from xml.etree import ElementTree

from home import AMP, IDLE, PREFIX, snapshot
from project import BUILD
from songs import MigrateTest, plugin, project

SOURCES = """<Sources><Source name="Keys-1.mid" type="midi"/><Source name="Empty.mid" type="midi"/>
    <Source name="Bass.wav" type="audio"/></Sources>"""


class Files(MigrateTest):
    def test_nothing_is_replaced_unasked_and_the_input_never(self):
        self.song.write_text(project(plugin(AMP)), encoding="utf-8")
        (self.folder / "Song-dezip.ardour").write_text("A day's work")
        (self.folder / "link.ardour").symlink_to(self.song)
        (self.folder / "hard.ardour").hardlink_to(self.song)
        self.assert_refused("exists; --force", self.song)
        for name in ("Song.ardour", "link.ardour", "hard.ardour"):
            self.assert_refused("same file", self.song, "--force", "-o", self.folder / name)
        self.assert_refused("no plain file", self.song, "--force", "-o", self.folder)
        self.assert_refused("No such file", self.song, "-o", self.folder / "no/such.ardour")

    def test_a_named_output_is_written_even_with_no_change(self):
        done = self.migrate(project(), "-o", "elsewhere.ardour")
        self.assertEqual((self.home.root / "elsewhere.ardour").read_text("utf-8"), project())
        self.assertIn("only for a snapshot in", done.stderr)

    def test_a_file_as_an_editor_saves_it_gives_the_same(self):
        text = project(plugin(AMP))
        for data in (text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode(),
                     text.replace("UTF-8", "UTF-16").encode("utf-16"),
                     text.replace("UTF-8", "ISO-8859-1").encode("latin-1")):
            self.song.write_bytes(data)
            self.home.dezip("migrate", self.song, "--no-measure", "--force")
            self.assertEqual(self.written(), project(plugin(PREFIX + AMP)))

    def test_a_state_of_many_megabytes_is_kept(self):
        state = f"<chunk>{'QUJD' * 3000000}</chunk>"
        self.migrate(project(plugin(AMP), elsewhere=state))
        self.assertTrue(self.written() == project(plugin(PREFIX + AMP), elsewhere=state))

    def test_other_files_get_an_error_that_names_the_cause(self):
        whole = project(plugin(AMP))
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        for words, text in (
                ("Song.ardour:6: this is damaged", whole[:whole.index("unique-id")]),
                ("Song.ardour:1: this is damaged", ""),
                ("no Ardour project", "<REAPER_PROJECT 0.1\n>"),
                ("no <Session>", '<session name="Qtractor" version="1"/>'),
                ("no Ardour project", f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a b="&e12;"/>')):
            self.song.write_text(text, encoding="utf-8")
            self.assert_refused(words, self.song)
        self.assert_refused("name the .ardour file in it", self.folder)
        self.assert_refused("No such file", self.folder / "Other.ardour")
        self.assert_refused("name a project", status=2)
        self.assert_refused("one project at a time", self.song, self.song, status=2)


class SongWithFiles(MigrateTest):
    """The song has an automated plugin and another, each with a state, and a MIDI file."""

    def text(self, prefix="", more=""):
        return project(plugin(prefix + AMP, attributes='id="50" '),
                       plugin(IDLE, "", attributes='id="60" '), elsewhere=SOURCES + more)

    def setUp(self):
        super().setUp()
        self.midi = self.folder / "interchange/Renamed/midifiles"
        for path, text in (("plugins/50/state1/state.ttl", "amp"),
                           ("plugins/60/state1/state.ttl", "idle"),
                           ("plugins/60/state1/made/table", "table"),
                           ("plugins/60/scratch/take.wav", "take"),
                           ("externals/sample.wav", "sample"),
                           (self.midi / "Keys-1.mid", "notes")):
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_text(text)
        (self.folder / "plugins/60/state1/sample.wav").symlink_to("../../../externals/sample.wav")
        (self.folder / "plugins/60/state1/take.wav").symlink_to("../scratch/take.wav")
        self.song.write_text(self.text(), encoding="utf-8")

    def files_of(self, name, extension="ardour"):
        """Returns the folder of each plugin's state, and each MIDI file."""
        root = ElementTree.parse(self.folder / f"{name}.{extension}")
        return ([self.folder / "plugins" / each.get("id") / each.find("lv2").get("state-dir")
                 for each in root.iter("Processor")],
                [self.midi / each.get("name") for each in root.iterfind(".//Source[@type='midi']")])

    def assert_whole_and_apart(self, *names):
        states, midi_files = zip(*map(self.files_of, names))
        for (amp, idle), (keys, _) in zip(states, midi_files):
            self.assertEqual(snapshot(amp), {"state.ttl": b"amp"})
            self.assertEqual(snapshot(idle), {"state.ttl": b"idle", "made": False,
                                              "made/table": b"table", "sample.wav": b"sample",
                                              "take.wav": b"take"})
            self.assertEqual(keys.read_text(), "notes")
        for folders in zip(*states):
            numbers = sorted(int(folder.name.removeprefix("state")) for folder in folders)
            self.assertGreater(min(b - a for a, b in zip(numbers, numbers[1:])), 10000)
        self.assertEqual(len({path for paths in midi_files for path in paths}), 2 * len(names))


class Independence(SongWithFiles):
    def test_each_snapshot_has_its_own_state_and_notes(self):
        before = snapshot(self.folder)
        self.migrate(self.text())
        self.home.dezip("migrate", self.folder / "Song-dezip.ardour", "--back")
        self.migrate(self.text(), "-o", self.folder / "Again.ardour")
        self.assert_whole_and_apart("Song", "Song-dezip", "Song-dezip-originals", "Again")
        self.assertLessEqual(before.items(), snapshot(self.folder).items())
        self.assertIn('"Bass.wav"', self.written())

    def test_a_sample_stays_a_link_but_a_file_that_the_plugin_writes_is_copied(self):
        self.migrate(self.text())
        (self.folder / "plugins/60/scratch/take.wav").write_text("another take")
        _, idle = self.files_of("Song-dezip")[0]
        self.assertEqual(os.readlink(idle / "sample.wav"), "../../../externals/sample.wav")
        self.assertEqual((idle / "take.wav").read_text(), "take")

    def test_a_midi_file_on_the_search_path_is_copied_too(self):
        (self.midi / "Keys-1.mid").rename(self.home.root / "Keys-1.mid")
        self.migrate(self.text(more=f"""<Config>
            <Option name="midi-search-path" value="/nowhere:{self.home.root}"/></Config>"""))
        self.assertEqual(self.files_of("Song-dezip")[1][0].read_text(), "notes")

    def test_a_replaced_snapshot_takes_its_history_and_its_unsaved_changes(self):
        for extension in ("ardour", "history", "pending"):
            (self.folder / f"Song-dezip.{extension}").write_text("A discarded mix")
        self.migrate(self.text(), "--force")
        self.assertEqual([path.suffix for path in self.folder.glob("Song-dezip.*")], [".ardour"])

    def test_the_undo_history_is_copied_unless_it_holds_a_plugin(self):
        (self.folder / "Song.history").write_text("<UndoHistory/>")
        self.migrate(self.text())
        self.assertEqual((self.folder / "Song-dezip.history").read_text(), "<UndoHistory/>")
        (self.folder / "Song.history").write_text(f"<UndoHistory>{plugin(AMP)}</UndoHistory>")
        self.migrate(self.text(), "--force")
        self.assertFalse((self.folder / "Song-dezip.history").exists())

    def test_unsaved_changes_get_a_warning(self):
        (self.folder / "Song.pending").write_text(self.text(), encoding="utf-8")
        self.assertIn("Ardour has not saved", self.migrate(self.text()).stderr)


class Parting(SongWithFiles):
    """Release 0.4.0 changed only the plugins' URIs."""

    def add(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def test_the_same_command_parts_them_and_keeps_the_mix(self):
        self.add("Song-dezip.ardour", self.text(PREFIX, "<Mixed/>"))
        self.add("Song-dezip.pending", self.text(PREFIX, "<Unsaved/>"))
        self.add("Shared.ardour", self.text())
        before = snapshot(self.folder)
        self.assertIn("Would give", self.migrate(self.text(), "--dry-run").stdout)
        self.assertEqual(snapshot(self.folder), before)

        self.assertRegex(self.migrate(self.text()).stdout, "Gave .*Song-dezip.ardour its own")
        self.assert_whole_and_apart("Song", "Song-dezip", "Shared")
        self.assertIn("<Mixed/>", self.written())
        self.assertEqual(self.files_of("Song-dezip", "pending"), self.files_of("Song-dezip"))
        self.assert_refused("exists; --force", self.song)

    def test_naming_the_new_snapshot_leaves_the_old_as_it_is(self):
        self.add("Smooth.ardour", self.text(PREFIX))
        self.home.dezip("migrate", self.folder / "Smooth.ardour", "--no-measure")
        self.assert_whole_and_apart("Song", "Smooth")
        self.assertEqual(self.song.read_text(encoding="utf-8"), self.text())

    def test_a_state_one_save_ahead_is_parted_and_a_deleted_one_replaced(self):
        self.song.write_text(self.text().replace(SOURCES, ""), encoding="utf-8")
        self.add("Song-dezip.ardour", self.text(PREFIX).replace("state1", "state2"))
        (self.folder / "plugins/50/state2").mkdir()
        (self.folder / "plugins/50/state2/state.ttl").write_text("saved")
        self.assertRegex(self.home.dezip("migrate", self.song).stderr,
                         "60/state2, is gone; it gets the last one, .*60/state1")
        self.assertEqual([(folder.name, (folder / "state.ttl").read_text())
                          for folder in self.files_of("Song-dezip")[0]],
                         [("state100000", "saved"), ("state100000", "idle")])

    def test_ardours_own_snapshots_and_other_files_are_left_alone(self):
        own = self.text().replace(".mid", "-2.mid")
        self.add("Take 2.ardour", own)
        self.add("Damaged.ardour", "<Session")
        self.migrate(self.text())
        self.assertEqual(self.report(self.text())["parted"], [])
        self.assertEqual((self.folder / "Take 2.ardour").read_text(encoding="utf-8"), own)


class Failure(SongWithFiles):
    def setUp(self):
        super().setUp()
        self.wrap(AMP)
        for extension in ("ardour", "history", "pending"):
            (self.folder / f"Song-dezip.{extension}").write_text("A day's work")
        (self.folder / "Old.ardour").write_text(self.text(PREFIX, f"<a>{'x' * 9000}</a>"), "utf-8")

    def test_a_disk_that_fills_at_any_point(self):
        for room in (0, 4, 500, 9000):  # In each state, in the new snapshot, and in the parted one
            self.assert_refused("File too large", self.song, "--force", preexec_fn=lambda: (
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))))

    def test_a_state_that_cannot_be_copied(self):
        os.mkfifo(self.folder / "plugins/60/state1/pipe")
        self.assert_refused("pipe: it is no plain file", self.song, "--force")

    def test_ctrl_c_while_writing(self):
        # Opening this pipe stops the command at its last step, with all else written.
        os.mkfifo(self.folder / "Old.pending")
        before = snapshot(self.folder)
        for number in (signal.SIGINT, signal.SIGTERM):
            process = subprocess.Popen(
                [BUILD / "dezip", "migrate", self.song, "--force", "--no-measure"],
                env=self.home.environment, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            with open(self.folder / "Old.pending", "wb"):
                self.assertEqual(len(list(self.folder.glob(".dezip-*"))), 2)
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
            self.assertEqual(snapshot(self.folder), before)

    def test_too_little_memory_is_called_that(self):
        if b"__asan_init" in (BUILD / "dezip").read_bytes():
            self.skipTest("ASan reserves terabytes of addresses")
        self.song.write_text(self.text(more='<a b="c"/>' * 5000000), encoding="utf-8")
        self.assert_refused("out of memory", self.song, "--force", preexec_fn=lambda: (
            resource.setrlimit(resource.RLIMIT_AS, (100000 * 1024,) * 2)))
