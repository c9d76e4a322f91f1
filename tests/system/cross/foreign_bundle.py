"""Tests of a bundle that is built for another machine, and run there by tiny_host."""
import math
import re
import shutil
from pathlib import Path

from project import SOURCE, files_under, run, scratch, waf
from targets import CROSS

LV2 = "http://lv2plug.in/ns/lv2core#"

N_FRAMES = 960  # 20 ms
CURVES = {
    0: lambda u: 3 * u**2 - 2 * u**3,
    1: lambda u: 1 - 100**-u,
    2: lambda u: u,
    3: lambda u: u,
    4: lambda u: 1 - math.cos(math.pi * u / 2),
    5: lambda u: math.sin(math.pi * u / 2),
    6: lambda u: (2**(10 * u) - 1) / 1023,
}


def read_turtle(path):
    """Returns each subject's properties, with one value for each."""
    subjects = {}
    for line in run("serdi", "-o", "ntriples", path).splitlines():
        subject, predicate, value = re.match(r'<?([^> ]+)>? <(\S+)> [<"]?([^>"]*)', line).groups()
        subjects.setdefault(subject, {})[predicate.removeprefix(LV2)] = value
    return subjects


class ForeignBundle:
    """A test case adds `triplet`, and `run_host`, which returns the words that tiny_host prints."""
    flags = ""
    binary_name = "dezip.so"

    @classmethod
    def setUpClass(cls):
        cls.home = home = scratch(cls.addClassCleanup)
        headers = home / "include"  # LV2's alone: the rest of /usr/include is for this machine
        system_headers = Path(run("pkg-config", "--variable=includedir", "lv2").strip())
        shutil.copytree(system_headers / "lv2", headers / "lv2")

        compiler = f"{cls.triplet}-gcc"
        waf(CROSS / f"bundle-{cls.triplet}", "configure", "install", "--werror", f"--prefix={home}",
            env={"CC": compiler, "CFLAGS": cls.flags, "CPPFLAGS": f"-I{headers}",
                 "PKG_CONFIG_LIBDIR": home, "PKG_CONFIG_PATH": ""})
        cls.bundle = home / "lib/lv2/dezip.lv2"
        cls.binary = cls.bundle / cls.binary_name
        cls.host = home / "tiny_host.exe"
        run(compiler, "-std=c11", f"-I{headers}", SOURCE / "tests/system/cross/tiny_host.c",
            "-o", cls.host)

    def play(self, name, before, after, blocks):
        """Returns the samples of `out` from the change of controls on."""
        ports = {port["symbol"]: port for port in read_turtle(self.bundle / f"{name}.ttl").values()
                 if "index" in port}
        defaults = {symbol: port.get("default", 0) for symbol, port in ports.items()}

        def set_ports(values):
            return [f"{ports[symbol]['index']}={value}" for symbol, value in values.items()]

        out = ports["out"]["index"]
        samples = self.run_host(f"urn:dezip:{name}", *set_ports(defaults | before), f"{out}:1",
                                *set_ports(after), *(f"{out}:{block}" for block in blocks))
        self.assertEqual(len(samples), 1 + sum(blocks))
        return [float(sample) for sample in samples[1:]]

    def assert_follows(self, samples, curve):
        for frame, sample in enumerate(samples[:N_FRAMES], start=1):
            self.assertAlmostEqual(sample, curve(frame / N_FRAMES), delta=1.1e-6, msg=frame)

    def test_manifest_names_the_binary_for_each_plugin_in_it(self):
        binaries = {uri: about["binary"] for uri, about
                    in read_turtle(self.bundle / "manifest.ttl").items() if "binary" in about}
        self.assertEqual(set(binaries.values()), {self.binary.as_uri()})
        self.assertCountEqual(self.run_host(), binaries)
        self.assertEqual({name for name in files_under(self.bundle) if not name.endswith(".ttl")},
                         {self.binary.name})

    def test_every_mode_arrives_the_same_way_at_any_block_size(self):
        for name in ("control-cv", "cv"):
            for mode in range(11):
                with self.subTest(name=name, mode=mode):
                    step = (name, {"mode": mode, "time": 20, "in": 0}, {"in": 1})
                    samples = self.play(*step, [4096])
                    self.assertTrue(samples == self.play(*step, [1, 0, 7, 64, 333, 3691]))
                    self.assertEqual(samples[4 * N_FRAMES - 1], 1)
                    if mode in CURVES:
                        self.assert_follows(samples, CURVES[mode])

    def test_gain_fades(self):
        samples = self.play("gain", {"mode": 0, "time": 20, "in": 1, "gain": 0}, {"gain": -20},
                            [480, 480])
        self.assert_follows(samples, lambda u: 1 - 0.9 * CURVES[0](u))
