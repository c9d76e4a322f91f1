"""Neither command loses a file: not by an error, a full disk, a signal or a slip."""
import os
import resource
import signal
import time

import wav
from command import ENVIRONMENT, CommandTest
from project import SOURCE

SMOOTH = ["smooth", "in.csv", "-o"]
APPLY = ["apply", "-a", "in.csv", "in.wav"]


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


class Output(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("in.csv", "0,0\n0.1,-6\n0.5,0\n")
        self.write("in.wav", wav.encode([[i * i % 9973 for i in range(48000)]], 48000, wav.PCM, 16))

    def test_a_disk_that_fills_at_any_point(self):
        env = ENVIRONMENT | {"LSAN_OPTIONS": f"suppressions='{SOURCE}/tests/tools/leaks.txt'"}
        for *command, name in (SMOOTH + ["o.csv"], SMOOTH + ["o.svg"], SMOOTH + ["o.wav"],
                               APPLY + ["o.wav"], APPLY + ["o.flac"], APPLY + ["o.ogg"],
                               APPLY + ["o.mp3"]):
            self.start(*command, name).communicate()
            size = len(self.files()[name])
            self.write(name, "older work")
            for room in (0, size // 2, size - 200):
                with self.subTest(name, command=command[0], room=room):
                    self.refuses([*command, name], f"cannot write {name}", "File too large",
                                 preexec_fn=limit(resource.RLIMIT_FSIZE, room), env=env)

    def test_a_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            for command in (SMOOTH + ["-"], APPLY + ["-"], ["--help"]):
                self.refuses(command, "standard output: No space left", stdout=full)

    def interrupt(self, number, *command, stdin=b""):
        before = self.files()
        process = self.start(*command, bufsize=0,
                             preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
        process.stdin.write(stdin)
        while not any(path.stat().st_size for path in self.folder.glob(".dezip-*")):
            self.assertIsNone(process.poll())
            time.sleep(0.005)
        process.send_signal(number)
        process.wait()
        process.communicate()
        self.assertEqual(process.returncode, -number)
        self.assertEqual(self.files(), before)

    def test_ctrl_c_and_its_kin(self):
        self.write("long.csv", "0,0\n99:00:00,1\n")
        self.write("out.csv", "older work")
        self.write("out.wav", "older work")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self.interrupt(number, "smooth", "long.csv", "-o", "out.csv")
            self.interrupt(number, "apply", "-", "out.wav", "-a", "in.csv",
                           stdin=wav.header(1000000) + bytes(50000))

    def test_the_output_is_never_an_input(self):
        (self.folder / "soft.wav").symlink_to("in.wav")
        os.link(self.folder / "in.wav", self.folder / "hard.wav")
        for name in ("in.wav", "./in.wav", "soft.wav", "hard.wav", "in.csv"):
            self.refuses(APPLY + [name], "is the same file as the input")
        self.refuses(SMOOTH + ["in.csv"], "is the same file as the input")

    def test_nor_through_a_redirection(self):
        with open(self.folder / "in.csv", "ab") as file:
            self.refuses(SMOOTH + ["-"], "is the same file as the input", stdout=file)
        with open(self.folder / "in.csv", "rb") as file:
            process = self.start("smooth", "-", "-o", "in.csv", stdin=file)
        self.assertIn(b"is the same file as the input", process.communicate()[1])

    def test_places_that_cannot_be_written(self):
        for command in (SMOOTH, APPLY):
            self.refuses(command + ["none/out"], "cannot write none/out: No such file")
            self.refuses(command + ["."], "cannot write .: Is a directory")

    def test_a_replaced_file_keeps_its_mode_and_its_links(self):
        real, link = self.folder / self.write("real.csv", "older work"), self.folder / "link.csv"
        real.chmod(0o640)
        link.symlink_to(real)
        self.dezip(*SMOOTH, "link.csv")
        self.assertTrue(link.is_symlink())
        self.assertEqual((real.read_text()[:11], real.stat().st_mode & 0o777),
                         ("time,value\n", 0o640))

    def test_a_new_file_follows_the_umask_and_is_all_that_is_left(self):
        self.dezip(*APPLY, "out.wav", umask=0o027)
        self.assertEqual((self.folder / "out.wav").stat().st_mode & 0o777, 0o640)
        self.assertEqual(set(self.files()), {"in.csv", "in.wav", "out.wav"})
