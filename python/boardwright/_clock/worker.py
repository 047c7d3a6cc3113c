"""The process in which a player thinks, on its own copy of the game.

A request is the number of a set-up to start from or None, the moves to make, and the generator's
state. Each gets an `Answer`. An empty one comes first, to say that the player is ready.
"""

import ctypes
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NoReturn

from boardwright._clock.messages import Answer, receive, send
from boardwright._fouls import asked_move, reason_for
from boardwright._generators import set_state, state_of
from boardwright._native import ChaCha, Move
from boardwright._playable import Playable, Player, copy_with
from boardwright._uci import Engine

_LONGEST_MOVE = 10_000
_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def main(
    load: Callable[[], Player],
    setups: Sequence[Playable],
    game: Any,
    rng: Any,
    requests: IO[bytes],
    answers: IO[bytes],
) -> NoReturn:
    """Answer until the pipe closes. `game` is the one under way, and `rng` its generator."""
    try:
        _isolate()
        os.register_at_fork(after_in_child=answers.close)
        player = load()
        # So that its program's start is not charged to the first move.
        if type(player) is Engine:
            player._start_()
        send(answers, tuple(Answer()))
        while True:
            setup, numbers, state = receive(requests)
            if setup is not None:
                rng = ChaCha(0)
                game = copy_with(setups[setup], rng)
                game._play_(rng, {"max_moves": 0})
            game._follow_(numbers)
            set_state(rng, state)
            send(answers, tuple(_answer(player, game, rng)))
    except BaseException as error:
        with suppress(Exception):
            send(answers, tuple(Answer(error=reason_for(error), is_ending=True)))
    _end()


def _isolate() -> None:
    """Part from the parent's streams, signals and random numbers, and end when it does."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    # Collecting would run the parent's finalisers, and copy every page that it touches.
    gc.freeze()
    _parents_streams.extend((sys.stdin, sys.stdout, sys.stderr))
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = sys.stderr = os.fdopen(1, "w", errors="replace", closefd=False)
    signal.set_wakeup_fd(-1)
    # The module `random` does this by itself.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    with suppress(OSError):
        # If the machine runs out of memory, the system is to end this process first.
        Path("/proc/self/oom_score_adj").write_text("1000")
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    else:
        threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()


# Kept, since dropping one would flush what the parent has yet to write.
_parents_streams: list[object] = []


def _answer(player: Player, game: Any, rng: Any) -> Answer:
    try:
        move = asked_move(player, game, rng, (Move, str))
    except MemoryError:
        raise
    except BaseException as error:
        return Answer(error=reason_for(error))
    text = move.uci() if isinstance(move, Move) else str.__str__(move)
    return Answer(text[:_LONGEST_MOVE], state_of(rng))


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    _end()


def _end() -> NoReturn:
    """At once, and with all that the player has started."""
    if os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
