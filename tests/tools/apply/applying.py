"""What the tests of dezip apply share.

Import this first: it puts the helpers of tests/tools on the path.
"""
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

N_FRAMES = 9600
ONES = [[1] * N_FRAMES]
SMOOTHSTEP = "--mode=smoothstep"


def plugin(name):
    return f"--plugin=urn:fixture:{name}"


def sliced(curve, size):
    """Returns for each frame the curve's value at the end of the frame's slice."""
    return [curve((i // size + 1) * size) for i in range(N_FRAMES)]
