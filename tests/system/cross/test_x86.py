"""The core's tests on each kernel that a PC can get."""
import unittest
from pathlib import Path

from targets import disassemble_core, run_core_tests


class X86(unittest.TestCase):
    def test_portable_kernel(self):
        out = run_core_tests("portable", {"CPPFLAGS": "-DDEZIP_PORTABLE"})
        self.assertFalse("%ymm" in disassemble_core(out))

    def test_avx2_kernel(self):
        has_avx2 = "avx2" in Path("/proc/cpuinfo").read_text().split()
        out = run_core_tests("x86-64", {}, "" if has_avx2 else "qemu-x86_64 -cpu max")
        self.assertTrue("%ymm" in disassemble_core(out))

    def test_same_binary_on_a_processor_without_avx(self):
        run_core_tests("x86-64", {}, "qemu-x86_64 -cpu Nehalem")
