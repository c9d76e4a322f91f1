"""A bundle is put in place only when whole, and no other bundle is ever replaced or removed."""
import os
import resource
import shutil
import signal
import subprocess

from project import BUILD
from home import AMP, IDLE, PREFIX, PROBE, TIMEOUT, FixtureTest, edit, snapshot


class Whole(FixtureTest):
    def copy_dezip(self):
        """Returns a copy of the command, and the twins' binary that goes with it."""
        folder = self.home.root / "dezip"
        shutil.copytree(BUILD / "lv2", folder / "lv2")
        return shutil.copy(BUILD / "dezip", folder), folder / "lv2/dezip.lv2/dezip-wrap.so"

    def interrupt(self, number):
        """Signals a wrap that is half way through copying the binary, which it gets by a pipe."""
        program, binary = self.copy_dezip()
        data = binary.read_bytes()
        binary.unlink()
        os.mkfifo(binary)
        with subprocess.Popen([program, "wrap", AMP, "--only=gain"], env=self.home.environment,
                              preexec_fn=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL),
                              stdout=subprocess.DEVNULL) as process:
            with open(binary, "wb") as pipe:
                pipe.write(data[:len(data) // 2])
                pipe.flush()
                process.send_signal(number)
                if number != signal.SIGKILL:
                    pipe.write(data[len(data) // 2:])
            self.assertEqual(process.wait(TIMEOUT), -number)

    def test_a_failed_write_changes_nothing(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.wrap(AMP)
        self.assert_fails("cannot write", "wrap", AMP, PROBE, preexec_fn=limit_files)

    def test_a_missing_twin_binary_changes_nothing(self):
        self.wrap(AMP)
        program, binary = self.copy_dezip()
        binary.unlink()
        self.assert_fails("install dezip again", "wrap", AMP, PROBE, program=program)

    def test_a_file_in_place_of_the_folder(self):
        self.home.output.write_text("mine")
        self.assert_fails("Not a directory", "wrap", AMP)
        self.assertEqual(self.home.output.read_text(), "mine")

    def test_a_killed_wrap_shows_hosts_nothing(self):
        self.interrupt(signal.SIGKILL)
        self.assertEqual(self.home.listed(AMP)[0][0], "ready")
        self.assertEqual(self.home.dezip("list").stderr, "")

    def test_the_next_run_clears_up_after_a_killed_one(self):
        bundle = self.wrap(AMP)
        self.wrap(IDLE)
        for command in (["unwrap", IDLE], ["wrap", AMP]):
            self.interrupt(signal.SIGKILL)
            self.assertEqual(len(list(self.home.output.glob(".*"))), 1)
            self.assertEqual(self.home.dezip(*command).stderr, "")
            self.assertEqual(list(self.home.output.iterdir()), [bundle])
            shutil.rmtree(self.home.root / "dezip")

    def test_a_twin_that_a_killed_run_had_moved_aside_comes_back(self):
        bundle = self.wrap(AMP, "--only=gain")
        scratch = self.home.output / ".dezip-a1b2c3"
        shutil.copytree(bundle, scratch / "new")
        bundle.rename(scratch / "old")
        self.wrap(AMP)
        self.assertEqual(list(self.home.output.iterdir()), [bundle])
        self.assertEqual(self.home.listed(AMP)[0][3], "1 control smoothed")

    def test_wraps_at_the_same_time_leave_each_other_alone(self):
        processes = [subprocess.Popen([BUILD / "dezip", "wrap", uri, "--no-measure"],
                                      env=self.home.environment, stdout=subprocess.DEVNULL,
                                      stderr=subprocess.DEVNULL)
                     for uri in (AMP, IDLE, PROBE) * 2]
        self.assertEqual([process.wait(TIMEOUT) for process in processes], [0] * 6)
        self.assertEqual(len(list(self.home.output.iterdir())), 3)

    def test_a_killed_wrap_leaves_the_earlier_bundle(self):
        bundle = self.wrap(AMP)
        before = snapshot(bundle)
        self.interrupt(signal.SIGKILL)
        self.assertEqual(snapshot(bundle), before)

    def test_an_interrupted_wrap_finishes_its_bundle(self):
        bundle = self.wrap(AMP)
        self.interrupt(signal.SIGTERM)
        self.assertEqual(list(self.home.output.iterdir()), [bundle])
        self.assertEqual(self.home.listed(AMP)[0][3], "1 control smoothed")
        self.assert_smooths(AMP)


class Unwrap(FixtureTest):
    def assert_left_alone(self, words):
        for command in ("unwrap", "wrap"):
            self.assert_fails(words, command, AMP)

    def test_it_removes_that_bundle_alone_by_either_uri(self):
        self.wrap(PROBE)
        before = snapshot(self.home.root)
        for uri in (AMP, PREFIX + AMP):
            bundle = self.wrap(AMP)
            self.assertEqual(self.home.dezip("unwrap", uri).stdout, f"Removed {bundle}\n")
            self.assertEqual(snapshot(self.home.root), before)

    def test_it_looks_where_it_is_told_or_where_hosts_do(self):
        before = snapshot(self.home.originals)
        self.home.dezip("wrap", AMP, PROBE, "-o", "originals")
        self.assert_fails("is not wrapped in", "unwrap", AMP, "-o", "elsewhere")
        self.home.dezip("unwrap", AMP, "-o", "originals")
        self.home.dezip("unwrap", PROBE)
        self.assertEqual(snapshot(self.home.originals), before)

    def test_it_works_when_the_original_is_gone(self):
        self.wrap(AMP)
        shutil.rmtree(self.fixture)
        self.home.dezip("unwrap", AMP)
        self.assertEqual(snapshot(self.home.output), {})

    def test_an_original_is_never_removed(self):
        self.home.originals.rename(self.home.output)
        self.assert_fails("is not wrapped", "unwrap", AMP, "fixture.lv2", "..", "")
        self.assert_fails("name a twin", "unwrap", status=2)

    def test_a_foreign_bundle_of_the_same_name(self):
        bundle = self.wrap(AMP)
        shutil.rmtree(bundle)
        self.fixture.rename(bundle)
        self.assert_left_alone("not a bundle that dezip made")

    def test_a_foreign_bundle_with_the_wrapped_uri(self):
        edit(self.wrap(AMP) / "manifest.ttl", "dezip:format 3 ;", "")
        self.assert_left_alone("not a bundle that dezip made")

    def test_another_plugins_bundle_under_that_name(self):
        bundle = self.wrap(AMP)
        shutil.rmtree(bundle)
        self.wrap(IDLE).rename(bundle)
        self.assert_left_alone("not a bundle that dezip made")

    def test_a_bundle_that_the_user_added_to(self):
        (self.wrap(AMP) / "notes.txt").write_text("mine")
        self.assert_left_alone("it holds 'notes.txt'")

    def test_a_link_to_a_bundle(self):
        bundle = self.wrap(AMP)
        bundle.symlink_to(bundle.rename(self.home.root / "kept.lv2"))
        self.assert_left_alone("it is a link")
        self.assert_smooths(AMP)
