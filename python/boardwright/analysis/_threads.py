"""Plays several games at once in threads, for players that think outside Python's lock."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import TypeAlias

from boardwright._out_of_process import OutOfProcess
from boardwright.analysis._columns import Columns
from boardwright.analysis._recipe import Recipe

Job: TypeAlias = tuple[Recipe, Columns]

# A task's players may have to be started, so tasks are no shorter than an even finish needs.
_TASKS_A_THREAD = 4
_GRACE_SECONDS = 0.5


class _Stopped(BaseException):
    """Ends a game that is no longer wanted. It is no `Exception`, so it is no forfeit."""


def fill_in_threads(jobs: Sequence[Job], threads: int, report: Callable[[int], object]) -> None:
    """Fill each job's columns, telling `report` how many games are done."""
    total = sum(len(columns) for _, columns in jobs)
    size = -(-total // (threads * _TASKS_A_THREAD))
    tasks = [
        (recipe, columns, range(start, min(start + size, len(columns))))
        for recipe, columns in jobs
        for start in range(0, len(columns), size)
    ]
    shared, stop = iter(tasks), threading.Event()
    finished: SimpleQueue[tuple[Columns, Columns] | BaseException] = SimpleQueue()
    workers = [
        threading.Thread(target=_work, args=(shared, stop, finished.put), daemon=True)
        for _ in range(min(threads, len(tasks)))
    ]
    try:
        for worker in workers:
            worker.start()
        done = 0
        while done < total:
            try:
                # The time-out lets Ctrl-C through on Windows.
                result = finished.get(timeout=0.1)
            except Empty:
                continue
            if isinstance(result, BaseException):
                raise result
            columns, part = result
            columns.paste(part)
            done += 1
            report(done)
    except BaseException:
        stop.set()
        players = {id(each): each for recipe, _ in jobs for each in recipe.out_of_process}
        for player in players.values():
            player.close()
        raise
    finally:
        for worker in filter(threading.Thread.is_alive, workers):
            worker.join(_GRACE_SECONDS / len(workers) if stop.is_set() else None)


def _work(
    tasks: Iterator[tuple[Recipe, Columns, range]],
    stop: threading.Event,
    hand_in: Callable[..., None],
) -> None:
    def check(*_: object) -> None:
        if stop.is_set():
            raise _Stopped

    started: list[OutOfProcess] = []
    try:
        for recipe, columns, rows in tasks:
            _release([player for player in started if player not in recipe.out_of_process])
            started = recipe.out_of_process
            stoppable = replace(recipe, check=check)
            for row in rows:
                part = Columns.empty(columns.first + row, 1)
                stoppable.fill(part, 1, check)
                check()
                hand_in((columns, part))
    except BaseException as error:
        hand_in(error)
    finally:
        _release(started)


def _release(players: Sequence[OutOfProcess]) -> None:
    """Let go of this thread's processes, or a class's tournament would have one for each player."""
    for player in players:
        player._release_()
