// Faust's standard smoother, on one control.
import("stdfaust.lib");
process = hslider("in", 0, 0, 1, 0.001) : si.smoo;
