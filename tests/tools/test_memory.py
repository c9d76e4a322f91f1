"""Too little memory is a message and status 1, and leaves no file behind."""
import resource
import subprocess
import unittest

import smf
import wav
from command import DEZIP, ENVIRONMENT, CommandTest

MEGABYTE = 1 << 20
PROBE = "urn:fixture:probe"


@unittest.skipIf(b"__asan_init" in DEZIP.read_bytes(), "ASan reserves terabytes of addresses")
class Memory(CommandTest):
    def limited(self, megabytes, *arguments):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * MEGABYTE,) * 2)

        return subprocess.run([DEZIP, *arguments], cwd=self.folder, preexec_fn=limit, text=True,
                              env=ENVIRONMENT | {"HOME": str(self.folder)}, capture_output=True,
                              check=False)

    def setUp(self):
        super().setUp()
        # With less, the system cannot even load the libraries.
        self.least = next(size for size in range(16, 1000, 2)
                          if self.limited(size, "--version").stderr.startswith("dezip:"))

    def assert_fails_cleanly_until_it_works(self, *arguments, step=2):
        before = set(self.folder.rglob("*"))
        for size in range(self.least, self.least + 1000, step):
            result = self.limited(size, *arguments)
            if not result.returncode:
                break
            self.assertEqual(result.returncode, 1, f"{size} MB: {result.stderr}")
            self.assertRegex(result.stderr, "dezip: .*memory", f"{size} MB")
            self.assertNotIn("damaged", result.stderr)
            self.assertEqual(set(self.folder.rglob("*")), before, f"{size} MB")
        self.assertEqual(result.returncode, 0)
        self.assertGreater(size, self.least)

    def test_a_long_lane(self):
        self.write("in.csv", "".join(f"{i}e-4,{i % 7}\n" for i in range(600000)))
        self.assert_fails_cleanly_until_it_works("smooth", "in.csv", "-b4096", "-o", "out.csv")

    def test_a_long_song(self):
        self.write("in.mid", smf.smf([[(10 * i, bytes([0xB0, 7, 37 * i % 128]))
                                       for i in range(20000)]]))
        self.assert_fails_cleanly_until_it_works("smooth", "in.mid", "-o", "out.mid", step=4)

    def test_audio_with_much_metadata_while_the_output_is_open(self):
        self.write("in.wav", wav.with_chunks(wav.encode([[0.0]]),
                                             wav.chunk(b"iXML", bytes(12 * MEGABYTE))))
        self.assert_fails_cleanly_until_it_works("apply", "in.wav", "out.wav", "-sgain=0", step=4)

    def test_a_large_project(self):
        routes = '<Route name="a"><Processor name="b"/></Route>' * 30000
        self.write("Song.ardour", f'<Session version="7002"><Routes>{routes}</Routes></Session>')
        self.assert_fails_cleanly_until_it_works("migrate", "Song.ardour", "--dry-run")

    def test_the_commands_that_read_plugins(self):
        for arguments in (["list"], ["check", PROBE], ["wrap", PROBE, "-o", "."]):
            with self.subTest(arguments[0]):
                self.assert_fails_cleanly_until_it_works(*arguments)
