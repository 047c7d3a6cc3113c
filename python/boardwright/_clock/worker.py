"""The process in which a player thinks, on its own copy of the game.

The first request is the pickled player. Each later one is a pickled game or None, the moves to
make in it, and the generator's state. An answer is an error's text or None, the move, and that
state again. After an error, True in place of the state says that the worker is ending.
"""

import ctypes
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from boardwright._children import Child
from boardwright._clock.messages import receive, send
from boardwright._fouls import reason_for
from boardwright._native import ChaCha, Move, kind_of
from boardwright._playable import runs_apart
from boardwright.errors import IllegalMoveError

_LONGEST_MOVE = 10_000
_PR_SET_PDEATHSIG = 1


def main() -> NoReturn:
    # The player's own reading and printing must not reach the pipes, nor any process that it forks.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=answers.close)
    Child.own_group = False
    with suppress(OSError):
        # If the machine runs out of memory, the system is to end this process first.
        Path("/proc/self/oom_score_adj").write_text("1000")
    if sys.platform == "linux":
        # The thread below cannot run while the player sits in a C call.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()

    try:
        player = _load(receive(requests))
        send(answers, (None, None, None))
        rng, game = ChaCha(0), None
        while True:
            pickled, numbers, state = receive(requests)
            if pickled is not None:
                game, rng = pickle.loads(pickled)
            send(answers, _answer(player, game, numbers, rng, state))
    except BaseException as error:
        with suppress(Exception):
            send(answers, (reason_for(error), None, True))
    _end()


def _load(pickled: bytes) -> Any:
    # Whatever the first move would otherwise spend its time on.
    import numpy  # noqa: F401

    player = pickle.loads(pickled)
    if runs_apart(player):
        player._start_()
    return player


def _answer(player: Any, game: Any, numbers: list[int], rng: Any, state: object) -> object:
    game._follow_(numbers)
    rng.__setstate__(state)
    before = game._moves_made_
    try:
        move = player(game, rng)
        if game._moves_made_ != before:
            raise IllegalMoveError("a player must return its move, and not change the game itself")
        if not isinstance(move, str | Move):
            raise IllegalMoveError(f"a move must be a Move or a str, not {kind_of(move)}")
    except MemoryError:
        raise
    except BaseException as error:
        return reason_for(error), None, False
    text = move.uci() if isinstance(move, Move) else str.__str__(move)
    return None, text[:_LONGEST_MOVE], rng.__getstate__()[:2]


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    _end()


def _end() -> NoReturn:
    """At once, and with all that the player has started."""
    if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    main()
