"""What the bundle and the shared library show to the programs that load them."""
import re
import shutil
import unittest

from project import BUILD, SOURCE, dynamic_entries, exported_symbols, run, scratch

BUNDLE = BUILD / "lv2/dezip.lv2"
LIBRARY = BUILD / "core/libdezip.so"

# LV2 1.18's script lists a file that the release does not have.
NO_FAULT = re.compile(r"Found 0 errors|Skipping file /.*/core\.lv2/lv2core\.doap\.ttl$")


def turtle_faults(bundle):
    """lv2_validate can print an error and still exit with 0, so anything it says is a fault."""
    names = sorted(path.name for path in bundle.glob("*.ttl"))
    output = run("sh", "-c", 'lv2_validate "$@" || echo failed', "sh", *names, cwd=bundle)
    return [line for line in output.splitlines() if not NO_FAULT.match(line)]


def libraries(binary):
    return {name.split(".")[0] for name in dynamic_entries(binary, "NEEDED")}


class Bundle(unittest.TestCase):
    def test_turtle_is_valid(self):
        faults = turtle_faults(BUNDLE)
        self.assertEqual(len(faults), 0, "\n".join(faults))

    def test_validation_sees_faults(self):
        n_faults = len(turtle_faults(BUNDLE))
        for fault in ('<urn:dezip:cv> lv2:minorVersion "two" .', "<urn:dezip:cv> lv2:nam 1 .", "]"):
            with self.subTest(fault):
                bundle = shutil.copytree(BUNDLE, scratch(self.addCleanup) / "dezip.lv2")
                with open(bundle / "cv.ttl", "a") as turtle:
                    print(fault, file=turtle)
                self.assertGreater(len(turtle_faults(bundle)), n_faults)

    def test_exports_only_the_descriptor(self):
        self.assertEqual(exported_symbols(BUNDLE / "dezip.so"), {"lv2_descriptor"})

    def test_links_only_libc_and_libm(self):
        self.assertEqual(libraries(BUNDLE / "dezip.so"), {"libc", "libm"})

    @unittest.skipUnless("X11UI" in (BUNDLE / "manifest.ttl").read_text(), "built with no window")
    def test_the_window_exports_only_its_descriptor(self):
        markers = {"_edata", "_end", "__bss_start"}  # The linker repeats them if libX11 has them
        self.assertEqual(exported_symbols(BUNDLE / "dezip-ui.so") - markers, {"lv2ui_descriptor"})


class SharedLibrary(unittest.TestCase):
    def test_exports_exactly_the_promised_functions(self):
        """A release may add to symbols.txt. Removing from it needs a new major version."""
        promised = set((SOURCE / "tests/system/build/symbols.txt").read_text().split())
        declared = re.findall(r"^(dezip_\w+)\(", (SOURCE / "core/dezip.h").read_text(), re.M)
        self.assertEqual(exported_symbols(LIBRARY), promised)
        self.assertEqual(set(declared), promised)

    def test_is_versioned(self):
        self.assertEqual(dynamic_entries(LIBRARY, "SONAME"), {"libdezip.so.0"})

    def test_links_only_libc_and_libm(self):
        self.assertLessEqual(libraries(LIBRARY), {"libc", "libm"})
