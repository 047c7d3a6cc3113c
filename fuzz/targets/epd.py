"""Reads the bytes as EPD. That reader is Python, so libFuzzer drives it through atheris."""

import io
import sys
import warnings
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["boardwright"]):
    import boardwright as bw
    from boardwright.pgn import read_epd


def check(data):
    """A line is refused, or else its position is sound and the moves that it names are legal."""
    with suppress(bw.PgnError):
        for position, operations in read_epd(io.BytesIO(data)):
            assert bw.Position(position.fen(), rules=position.rules) == position
            assert all(map(position.is_legal, operations.get("bm", []) + operations.get("am", [])))


if __name__ == "__main__":
    warnings.simplefilter("ignore", bw.pgn.PgnWarning)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
