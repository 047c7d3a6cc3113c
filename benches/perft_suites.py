"""Checks the move generator against files of published perft counts.

    python benches/perft_suites.py FOLDER/*.epd --most 2e9

A line reads `FEN ;D1 20 ;D2 400`. Every count up to `--most` is checked. A position whose castling
rights are file letters is Chess960.
"""

import argparse
import re
import sys
import time
from pathlib import Path

import boardwright as bw


def published_counts(path):
    """Each position, depth and count in a file."""
    for line in path.read_text("utf-8-sig").replace("\0", "").splitlines():
        if line.strip() and not line.startswith("#"):
            fen, _, counts = line.partition(";")
            rules = "standard" if set(fen.split()[2]) <= set("KQkq-") else "chess960"
            position = bw.Position(fen, rules=rules)
            for depth, count in re.findall(r"D(\d+)\s+(\d+)", counts):
                yield position, int(depth), int(count)


def check(path, most, threads):
    """Print each wrong count and a summary, and return how many were wrong."""
    cases = list(published_counts(path))
    chosen = [case for case in cases if case[2] <= most]
    wrong, started = 0, time.process_time()
    for position, depth, count in chosen:
        if (found := position.perft(depth, threads=threads)) != count:
            print(f"{position!r}, depth {depth}: {found}, published as {count}")
            wrong += 1
    print(
        f"{path.name}: {len(chosen)} of {len(cases)} counts checked, {wrong} wrong, "
        f"{sum(case[2] for case in chosen):,} nodes in {time.process_time() - started:.1f} CPU s",
        flush=True,
    )
    return wrong


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--most", type=float, default=float("inf"), help="skip greater counts")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    wrong = sum(check(path, arguments.most, arguments.threads) for path in arguments.files)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
