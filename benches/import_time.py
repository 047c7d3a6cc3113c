"""What `import boardwright` adds to `import numpy`, each time in a fresh interpreter."""

import subprocess
import sys

ROUNDS = 15
TARGET_SECONDS = 0.020
CHILD = """
from time import perf_counter
start = perf_counter()
import numpy
between = perf_counter()
import boardwright
print(between - start, perf_counter() - between)
"""


def main():
    command = [sys.executable, "-c", CHILD]
    runs = [map(float, subprocess.check_output(command).split()) for _ in range(ROUNDS)]
    numpy, added = map(min, zip(*runs, strict=True))
    is_met = added < TARGET_SECONDS
    print(
        f"numpy takes {numpy * 1e3:.0f} ms, and boardwright adds {added * 1e3:.1f} ms, or "
        f"{added / numpy:.0%} (target under {TARGET_SECONDS * 1e3:.0f} ms)"
        + ("" if is_met else "  OVER TARGET")
    )
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
