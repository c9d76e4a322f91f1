"""Curves from their formulas, which share no code with the core."""
import math


def traced(n_frames):
    """Returns the share of a step that trace has covered at 48 kHz, as docs/laws.md defines it."""
    def spline(x):
        x = min(max(x, 0), 3)
        return sum((-1)**k * math.comb(3, k) * max(x - k, 0)**3 for k in range(3)) / 6

    return sum(weight * spline(n_frames / 57.6 - 1 - k)
               for k, weight in enumerate((5, 11, 16, 16, 11, 5))) / 64
