"""boardwright beside the fastest chess libraries for Python: the same work, one core, one run.

    pip install --group peers        # Python 3.13 or later
    python benches/chess_peers.py [--avx2] [TASK ...]

Prints a Markdown table of rates a CPU second. Exits 1 if a ratio is under its target or a peer is
not installed. `--avx2` runs us as on a processor without AVX-512.
"""

import gc
import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import chess_bots
from chess_libraries import PEERS, boardwright
from timing import best_seconds

import boardwright as bw

TARGETS = {
    "search": 1.25,
    "count": 3,
    "evaluate": 1.5,
    "captures": 1.5,
    "bot": 1.25,
    "playout": 3,
    "simulate": 10,
    "fen_read": 1.5,
    "fen_write": 1.25,
    "san": 2.75,
    "array": 6,
    "planes": 3,
    "perft_start": 3,
    "perft_kiwipete": 3,
    "pgn_games": 10,
    "pgn_table": 2.25,
    "batch": 20,
}

# Random games differ with the order of the moves, so their lengths need not agree.
UNCOMPARED = {"playout", "simulate"}

# Quick work is repeated to fill this much of a round.
ROUND_SECONDS = 0.04


def make_material(folder):
    """Games between shallow searches, which are more like real ones than random games are."""
    setup, players = bw.ChessBoard(), [bw.players.Search(1)] * 2
    boards = [setup.copy() for _ in range(2000)]
    for seed, board in enumerate(boards):
        board.play(rng=seed, max_moves=6)
        board.play(rng=seed, players=players, max_moves=80)
    bw.pgn.write(boards, folder / "games.pgn")
    games = [[b.at(ply).san(move) for ply, move in enumerate(b.history)] for b in boards[:100]]
    return SimpleNamespace(
        start=setup.fen(),
        kiwipete="r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        fens=[b.at(index % len(b.history)).fen() for index, b in enumerate(boards[:1000])],
        games=games,
        plies=sum(map(len, games)),
        answers={},
        pgn=folder / "games.pgn",
    )


def measure(jobs):
    """The rate of each `(task, library)`, once their answers are seen to agree."""
    answers = {key: work() for key, work in jobs.items()}
    for (task, library), answer in answers.items():
        if task not in UNCOMPARED and answer != answers[task, "boardwright"]:
            sys.exit(f"{library} and boardwright disagree in {task}")
    once = best_seconds(jobs, rounds=1)
    repeats = {key: 1 + int(ROUND_SECONDS / max(once[key], 1e-4)) for key in jobs}
    gc.freeze()
    rounds = {key: lambda k=key: [jobs[k]() for _ in range(repeats[k])] for key in sorted(jobs)}
    rates = defaultdict(dict)
    for (task, library), seconds in best_seconds(rounds).items():
        rates[task][library] = answers[task, library] * repeats[task, library] / seconds
    return rates


def main(tasks):
    jobs, is_met = {}, True
    needed = {*tasks, "playout"} if "simulate" in tasks else set(tasks)
    with tempfile.TemporaryDirectory() as folder:
        material = make_material(Path(folder))
        for library in [boardwright, *PEERS, *chess_bots.LIBRARIES]:
            try:
                jobs |= {(task, library.__name__): work for task, work in library(material)}
            except ImportError as error:
                print(f"{library.__name__} is left out: {error}", file=sys.stderr)
                is_met = False
        rates = measure({key: work for key, work in jobs.items() if key[0] in needed})
    print(
        "| task | boardwright | fastest peer | its rate | ratio | target |",
        "|---" * 6 + "|",
        sep="\n",
    )
    for task in tasks:
        rivals = {**rates["playout" if task == "simulate" else task], "boardwright": 0}
        ours, peer = rates[task]["boardwright"], max(rivals, key=rivals.get)
        ratio = ours / rivals[peer] if rivals[peer] else float("nan")
        is_met &= ratio >= TARGETS[task]
        rates_shown = f"{ours:,.0f} | {peer} | {rivals[peer]:,.0f}"
        print(f"| {task} | {rates_shown} | {ratio:.2f} | {TARGETS[task]} |")
    return 0 if is_met else 1


if __name__ == "__main__":
    if "--avx2" in sys.argv:
        # The processor is looked at when the first move is generated, which is still to come.
        os.environ["BOARDWRIGHT_PORTABLE"] = "avx2"
    sys.exit(main([task for task in sys.argv[1:] if task != "--avx2"] or list(TARGETS)))
