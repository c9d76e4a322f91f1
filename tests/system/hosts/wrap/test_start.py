"""What it costs a host to start a twin, with all of Debian's plugins installed."""
import resource
import statistics
import unittest

from installed_plugins import IS_FULL, TwinTest
from meter import Meter, tone

from home import PREFIX

SWH = "http://plugin.org.uk/swh-plugins/"
FIRST = "http://lv2plug.in/plugins/eg-amp"
FURTHER = (FIRST, SWH + "amp", SWH + "lowpass_iir", SWH + "dj_eq_mono", SWH + "foverdrive")


@unittest.skipUnless(IS_FULL, "it goes by the clock, so it needs DEZIP_FULL=1")
class Start(TwinTest):
    def scan_seconds(self):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.home.run("lv2ls")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    def start_seconds(self, uri):
        with Meter(self.home, memory={}) as meter:
            meter.play(PREFIX + FIRST, tone(), 1024)
            return meter.play(PREFIX + uri, tone(), 1024).start_seconds

    def test_a_further_twin_takes_under_a_twentieth_of_a_scan(self):
        self.install("eg-amp.lv2")
        self.home.environment["LV2_PATH"] = f"{self.home.output}:/usr/lib/lv2"
        self.home.dezip("wrap", "--no-measure", *FURTHER)
        scan = statistics.median(self.scan_seconds() for _ in range(9))
        for uri in FURTHER:
            with self.subTest(uri):
                start = statistics.median(self.start_seconds(uri) for _ in range(9))
                self.assert_under(uri, 1e6 * start, 1e6 * scan / 20, "microseconds")
