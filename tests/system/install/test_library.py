"""A packager's build, with no library but LV2's headers, and programs built against its install."""
import math
import re
import shlex
import unittest

from project import SOURCE, VERSION, dynamic_entries, exported_symbols, run, scratch, waf

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
EXAMPLES = SOURCE / "docs/examples"

CPP_PROGRAM = """
#include <dezip.h>

int main()
{
  DezipSettings settings{};
  settings.time = 1.0;
  DezipSmoother smoother;
  dezip_init(&smoother, settings);
  dezip_reset(&smoother, 0.0);
  dezip_set_goal(&smoother, 8.0);
  const double error = dezip_advance(&smoother, 0.25) - 1.25;
  return error * error > 1e-12;
}
"""


def smoothstep(u):
    u = min(max(u, 0), 1)
    return 3 * u**2 - 2 * u**3


def fader_rows():
    """The knob falls by 1/8 at 5 ms, as a step, and then as a line from 10 to 25 ms."""
    def line(ms):
        return 1 if ms < 5 else 0.875 - 0.375 * min(max(ms - 10, 0) / 15, 1)

    def cell_mean(start):
        return sum(line(start + 1.2 * (i + 0.5) / 1200) for i in range(1200)) / 1200

    def b_spline(x):
        return sum((-1)**k * math.comb(4, k) * max(x - k, 0)**3 for k in range(5)) / 6

    # The cells start with the move, and each acts from its end on.
    means = {cell: cell_mean(5 + 1.2 * cell) for cell in range(-15, 40)}
    return [[ms, sum(mean * weight / 64 * b_spline((ms - 5) / 1.2 - cell - 1 - k)
                     for cell, mean in means.items()
                     for k, weight in enumerate((5, 11, 16, 16, 11, 5)))]
            for ms in range(5, 55, 5)]


def camera_rows():
    rows = []
    for frame in range(15, 135, 15):
        slow_frames = min(max(frame - 15, 0), 60)
        share = smoothstep((frame - 0.75 * slow_frames) / 60)
        rows.append([frame, 8 * share, 2, -6 * share, math.remainder(170 + 40 * share, 360)])
    return rows


def title_rows():
    def height(seconds):
        if seconds < 0.4:
            return 40 - 40 * (2**(10 * seconds / 0.4) - 1) / 1023
        u = min((seconds - 0.4) / 1.2, 1)
        return 20 * (1 - u) * abs(math.sin(3 * math.pi * u))
    return [[frame / 10, height(frame / 10)] for frame in range(18)]


def bars_rows():
    return [[frame, 50 + 40 * smoothstep(frame / 15), 50 - 40 * smoothstep(frame / 60),
             5000 * ((0 < frame < 15) + (0 < frame < 60))] for frame in range(0, 70, 10)]


class Library(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = scratch(cls.addClassCleanup)
        cls.prefix = cls.home / "a prefix"
        cls.log = waf(cls.home / "build", "configure", "build", "install", f"--prefix={cls.prefix}",
                      env={"PKG_CONFIG_LIBDIR": cls.home, "PKG_CONFIG_PATH": "",
                           "CPPFLAGS": run("pkg-config", "--cflags", "lv2").strip(),
                           "CFLAGS": "-O3 -ffast-math", "LDFLAGS": "-Ofast"})

    def pkg_config(self, *options):
        return shlex.split(run("pkg-config", *options, "dezip",
                               env={"PKG_CONFIG_PATH": self.prefix / "lib/pkgconfig"}))

    def build(self, compiler, source, static=False):
        program = scratch(self.addCleanup) / "program"
        linkage = ["--static"] if static else []
        run(*compiler, *STRICT, source, "-o", program,
            *self.pkg_config("--cflags", "--libs", *linkage), *(["-static"] if static else []))
        self.assertEqual("libdezip.so.0" in dynamic_entries(program, "NEEDED"), not static)
        return program

    def execute(self, program):
        return run(program, env={"LD_LIBRARY_PATH": self.prefix / "lib"})

    def check_example(self, name, rows, tolerance):
        manual = (SOURCE / "docs/library.md").read_text()
        code = (EXAMPLES / name).read_text()
        self.assertIn(code[code.index("#include"):], manual)
        for static in (False, True):
            output = self.execute(self.build(["cc", "-std=c11"], EXAMPLES / name, static))
            self.assertIn(output, manual)
            self.assertEqual(len(output.splitlines()), len(rows))
            for line, row in zip(output.splitlines(), rows):
                numbers = [float(number) for number in re.findall(r"-?[\d.]+", line)]
                self.assertEqual(len(numbers), len(row))
                for number, exact in zip(numbers, row):
                    self.assertAlmostEqual(number, exact, delta=tolerance, msg=line)

    def test_fader(self):
        self.check_example("fader.c", fader_rows(), 1e-6)

    def test_camera(self):
        self.check_example("camera.c", camera_rows(), 1e-4)

    def test_bars(self):
        self.check_example("bars.c", bars_rows(), 1e-4)

    def test_title(self):
        self.check_example("title.c", title_rows(), 1e-4)

    def test_header_stands_alone(self):
        for language, standard in (("c", "c11"), ("c++", "c++17")):
            run("cc", "-x", language, f"-std={standard}", *STRICT, "-fsyntax-only",
                self.prefix / "include/dezip.h")

    def test_each_example_prints_the_same_as_cpp(self):
        for name in ("fader", "camera", "bars", "title"):
            # C++ warns of the fields that an initialiser leaves at 0, where C does not.
            compiler = ["c++", "-std=c++20", "-Wno-missing-field-initializers", "-x", "c++"]
            self.assertIn(self.execute(self.build(compiler, EXAMPLES / f"{name}.c")),
                          (SOURCE / "docs/library.md").read_text())

    def test_cpp_links_and_runs(self):
        (self.home / "program.cpp").write_text(CPP_PROGRAM)
        self.execute(self.build(["c++", "-std=c++17"], self.home / "program.cpp"))

    def test_pkg_config_has_the_version(self):
        self.assertEqual(self.pkg_config("--modversion"), [VERSION])

    def test_plugin_that_links_the_static_library_exports_none_of_it(self):
        plugin = self.home / "plugin.so"
        run("cc", "-shared", "-fPIC", EXAMPLES / "fader.c", *self.pkg_config("--cflags"),
            self.prefix / "lib/libdezip.a", "-lm", "-o", plugin)
        self.assertEqual(exported_symbols(plugin), {"main"})

    def test_bundle_is_built_and_the_rest_is_said_to_be_left_out(self):
        self.assertEqual(exported_symbols(self.prefix / "lib/lv2/dezip.lv2/dezip.so"),
                         {"lv2_descriptor"})
        self.assertFalse((self.prefix / "bin").exists())
        self.assertRegex(self.log, "Leaving out the dezip command, for want of lilv")
        self.assertRegex(self.log, "Leaving out the plugins' window, for want of cairo, X11")
        self.assertNotIn("X11UI", (self.prefix / "lib/lv2/dezip.lv2/manifest.ttl").read_text())
        self.assertRegex(self.log, "Leaving out the tests, for want of .*Check")
        for command in ("demo", "test"):
            self.assertIn(f"./waf setup {command}",
                          waf(self.home / "build", command, succeeds=False))

    def test_fast_maths_is_dropped(self):
        self.assertIn("Ignoring -Ofast -ffast-math", self.log)
        producers = re.findall(r"DW_AT_producer.*", run(
            "objdump", "--dwarf=info", "--dwarf-depth=1", self.prefix / "lib/libdezip.so"))
        self.assertTrue(producers)
        self.assertNotRegex("\n".join(producers), "fast")
