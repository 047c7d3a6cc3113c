"""How fast a table finds a position, and the memory of turning a large file into Parquet.

    python benches/pgn_questions.py [MEGABYTES]

Needs Linux and pyarrow. The file, 1,000 MB by default, is as in pgn.py.
Exits 1 when a target is missed.
"""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pyarrow.parquet as pq
from pgn import fill, game_text, measured
from timing import best_seconds, check

import boardwright as bw

GAMES = 2000
MOST_MEGABYTES = 500


def to_parquet(path):
    """The recipe of docs/pgn-tables.md."""
    folder = path.with_suffix("")
    folder.mkdir()
    for number, piece in enumerate(bw.pgn.tables(path, progress=False)):
        pq.write_table(piece.to_arrow(), folder / f"{number:04}.parquet")
    return sum(pq.read_metadata(part).num_rows for part in folder.iterdir())


def reaching(path):
    """On one core. Bare kings are the worst case: no game is left early."""
    table, opening = bw.pgn.table(path), bw.Position().after("e4").after("c5")
    jobs = {
        "table": lambda: bw.pgn.table(path, threads=1, progress=False),
        "an opening": lambda: table.reaching(opening),
        "bare kings": lambda: table.reaching("k7/8/8/8/8/8/8/K7 w - -"),
    }
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    seconds = best_seconds(jobs, rounds=5)
    os.sched_setaffinity(0, cores)
    for name, each in seconds.items():
        print(f"{name}: {table.plies.sum() / each / 1e6:,.1f} million half-moves a CPU second")
    return check(
        "reaching at its worst, against table", seconds["table"] / seconds["bare kings"], 5
    )


def main(megabytes=1000):
    texts = list(map(game_text, range(GAMES)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        # Without clocks, reading is at its fastest.
        bw.pgn.write([game.board() for game in bw.pgn.parse("".join(texts))] * 20, path)
        met = [reaching(path)]

        expected = GAMES * fill(path, "".join(texts).encode(), megabytes)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            found, seconds, peak = fresh.submit(measured, to_parquet, path).result()
        assert found == expected
        print(f"{megabytes:,} MB, {found:,} games, to Parquet: {peak:.0f} MB, {seconds:.0f} CPU s")
        met.append(check(f"  {MOST_MEGABYTES} MB against that", MOST_MEGABYTES / peak, 1))
    sys.exit(not all(met))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
