"""The core's tests and the bundle on ARM, under qemu."""
import re
import unittest

from foreign_bundle import ForeignBundle
from project import run
from targets import disassemble_core, run_core_tests, unpack_check


class Arm(ForeignBundle):
    @property
    def qemu(self):
        return f"{self.emulator} -L /usr/{self.triplet}"

    def run_host(self, *arguments):
        return run(*self.qemu.split(), self.host, self.binary, *arguments).split()

    def test_core_on_the_neon_kernel(self):
        root = unpack_check(self.architecture)
        out = run_core_tests(self.architecture, runner=self.qemu, env={
            "CC": f"{self.triplet}-gcc", "CFLAGS": self.flags,
            "PKG_CONFIG_SYSROOT_DIR": root, "PKG_CONFIG_PATH": "",
            "PKG_CONFIG_LIBDIR": root / "usr/lib" / self.triplet / "pkgconfig"})
        code = disassemble_core(out, f"{self.triplet}-objdump")
        self.assertTrue(re.search(self.vector_multiply, code), "the core has no NEON code")


class Aarch64(Arm, unittest.TestCase):
    architecture = "arm64"
    triplet = "aarch64-linux-gnu"
    emulator = "qemu-aarch64 -cpu cortex-a53"
    vector_multiply = r"(fmul|fmla)\s+v\d+\.(4s|2d)"


class Armv7(Arm, unittest.TestCase):
    architecture = "armhf"
    triplet = "arm-linux-gnueabihf"
    flags = "-mfpu=neon"
    emulator = "qemu-arm -cpu cortex-a7"
    vector_multiply = r"(vmul|vmla|vfma)\.f32\s+q\d+"
