"""Hands a run's games to a `concurrent.futures` executor, a batch at a time."""

import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from boardwright._native import kind_of
from boardwright.analysis._columns import Columns
from boardwright.analysis._recipe import Recipe

# A batch cannot be stopped once it runs, so it is sized to be short.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 1 << 20
_FEWEST_BATCHES = 16

# An executor does not say how many workers it has, so the queue follows how many are seen to be
# busy. It is no longer than that needs, since on Ctrl-C a cluster cancels its batches one by one.
_BATCHES_A_WORKER = 4
_SHORTEST_QUEUE = 8
_LONGEST_QUEUE = 1024

# A worker keeps a run's recipe from one batch to the next, and with it what is slow to make, such
# as a game's table or an engine's process. It cannot know which batch is its last.
_kept: dict[str, tuple[Recipe, float]] = {}
_KEPT_SECONDS = 1.0


def checked_executor(executor: Executor) -> Executor:
    """The executor, or the one that a Dask client offers."""
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        kind = kind_of(executor)
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {kind}")
    return executor


def fill_on(
    executor: Executor,
    recipe: Recipe,
    columns: Columns,
    threads: int,
    report: Callable[[int], object],
) -> None:
    """Do what `recipe.fill` does, on the executor's workers."""
    games, run = len(columns), uuid.uuid4().hex
    largest = min(_LARGEST_BATCH, -(-games // _FEWEST_BATCHES))
    size, queue, sent, done = 1, _SHORTEST_QUEUE, 0, 0
    start, seconds_played = time.perf_counter(), 0.0
    pending: set[Future[tuple[Columns, float]]] = set()
    try:
        while done < games:
            while sent < games and len(pending) < queue:
                count = min(size, games - sent)
                pending.add(
                    executor.submit(_play, run, recipe, columns.first + sent, count, threads)
                )
                sent += count
            # The time-out lets Ctrl-C through on Windows.
            for future in wait(pending, timeout=0.1, return_when=FIRST_COMPLETED).done:
                pending.remove(future)
                part, seconds = future.result()
                columns.paste(part)
                done += len(part)
                affordable = int(len(part) * _BATCH_SECONDS / max(seconds, 1e-6))
                size = max(1, min(largest, affordable, 8 * size))
                seconds_played += seconds
            busy = seconds_played / (time.perf_counter() - start)
            queue = max(_SHORTEST_QUEUE, min(int(_BATCHES_A_WORKER * busy), _LONGEST_QUEUE))
            report(done)
    finally:
        for future in pending:
            future.cancel()
        _kept.pop(run, None)


def _play(run: str, recipe: Recipe, first: int, games: int, threads: int) -> tuple[Columns, float]:
    recipe, _ = _kept.pop(run, (recipe, 0))
    start = time.perf_counter()
    columns = Columns.empty(first, games)
    recipe.fill(columns, threads, lambda done: None)
    end = time.perf_counter()
    _kept[run] = recipe, end
    timer = threading.Timer(_KEPT_SECONDS, _forget, (run, end))
    timer.daemon = True
    timer.start()
    return columns, end - start


def _forget(run: str, last_used: float) -> None:
    if _kept.get(run, (None, None))[1] == last_used:
        _kept.pop(run, None)
