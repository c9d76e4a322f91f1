"""Checks on an installed copy."""
from project import run, scratch


def assert_command_smooths(test, command, home=None):
    """The home folder is a new one, so that no other copy of the bundle is to be found there."""
    folder = scratch(test.addCleanup)
    (folder / "step.csv").write_text("time,value\n0,0\n0.1,1\n")
    run(command, "smooth", "step.csv", "--block", "480", "--time", "50", "-o", "out.csv",
        cwd=folder, env={"HOME": home or folder})

    rows = [line.split(",") for line in (folder / "out.csv").read_text().splitlines()[1:]]
    test.assertGreaterEqual(len(rows), 15)
    for block, row in enumerate(rows, start=1):
        u = min(max((block - 10) / 5, 0), 1)  # Blocks of 10 ms
        test.assertAlmostEqual(float(row[0]), block / 100, delta=1e-6)
        test.assertAlmostEqual(float(row[-1]), 3 * u**2 - 2 * u**3, delta=1e-6)
