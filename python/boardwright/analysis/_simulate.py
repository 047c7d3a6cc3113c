"""`simulate`."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from typing import SupportsIndex

from boardwright._machine import thread_count
from boardwright._native import check_integer
from boardwright._playable import Playable, Player
from boardwright._progress import Progress
from boardwright.analysis._columns import Columns
from boardwright.analysis._executor import checked_executor, fill_on
from boardwright.analysis._recipe import Recipe
from boardwright.analysis._results import Results
from boardwright.analysis._threads import Job, fill_in_threads

MAX_GAMES = 2**63 - 1


def simulate(
    setup: Playable,
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    players: Iterable[Player | None] | None = None,
    max_moves: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Results:
    """Play many games from a `Game`, `FunkyBoard`, `ChessBoard` or `TurnGame`, left unchanged.

    Game i is a copy of `setup` played with `ChaCha(seed, stream=i)`, whatever the `threads` or
    the `executor`. With no `seed` a fresh one is taken. `players` and `max_moves` are as for
    `play`. Built-in players and tokens, and an `Engine`, play on every core; one's own run in
    Python, on one core unless an executor has more. A long run shows a progress bar unless
    `progress` is False.

    >>> import boardwright as bw
    >>> bw.simulate(bw.Game(), 1000).summary().win_rate["Player 1"].value
    1.0
    """
    recipe = Recipe.checked([setup], players, max_moves, seed)
    columns = Columns.empty(0, check_integer("games", games, 1, MAX_GAMES))
    with Progress(len(columns), " games", progress) as bar:
        run([(recipe, columns)], threads, executor, bar.report)
    return Results._of(recipe, columns)


def run(
    jobs: Sequence[Job],
    threads: SupportsIndex | None,
    executor: Executor | None,
    report: Callable[[int], object],
) -> None:
    """Fill each recipe's columns, here or on the executor."""
    # The executor's workers are already spread over the cores.
    count = thread_count(1 if threads is None and executor is not None else threads)
    executor = None if executor is None else checked_executor(executor)
    threaded: list[Job] = []
    done = 0

    def report_more(more: int) -> None:
        report(done + more)

    for recipe, columns in jobs:
        if executor is None and recipe.suits_threads:
            threaded.append((recipe, columns))
            continue
        try:
            if executor is None:
                recipe.fill(columns, count, report_more)
            else:
                fill_on(executor, recipe, columns, count, report_more)
        finally:
            for player in recipe.out_of_process:
                player.close()
        done += len(columns)
        report(done)
    if threaded:
        fill_in_threads(threaded, count, report_more)
