"""Finds out by experiment how a funky submission is meant to be called."""

from collections.abc import Iterable, Mapping

from boardwright._assignments import DEMO_SIZE

from .._program import Program, UnverifiableError
from .adapter import Adapter, Parts, adapters
from .games import Games, Plan
from .referee import DEMO

_TRIAL = Plan(DEMO_SIZE, DEMO, 0, [*DEMO] * 5)


def best_adapter(program: Program, parts: Parts, names: Mapping[str, str]) -> Adapter:
    """The first way of calling under which a game goes well, or else goes furthest."""
    best = _best_trial(adapters(program, parts, names))
    adapter = best.adapter
    sight = None if program.stopped else adapter.start(DEMO_SIZE, DEMO, 0)
    if not sight or sight.error:
        return adapter
    if not (sight.picture[:2] == (DEMO_SIZE, DEMO_SIZE) and sight.picture.tokens):
        raise UnverifiableError(
            f"no board of {DEMO_SIZE} with tokens on it could be read from what it displays"
        )
    if "moves" in best.faults and not best.moves and not adapter.tells_token_its_square:
        raise UnverifiableError("no way was found to tell a token where it has been placed")
    if best.faults or not _stands_still(adapter):
        return adapter
    helped = [way for way in adapter.with_helpers() if not _stands_still(way)]
    if helped and not (trial := _best_trial(helped)).faults:
        return trial.adapter
    if helped or adapter.leaves_work_to_caller:
        raise UnverifiableError(
            "move() alone changes nothing on display, and no way was found to complete a turn"
        )
    return adapter


def _best_trial(ways: Iterable[Adapter]) -> Games:
    trials = []
    for adapter in ways:
        trials.append(trial := Games(adapter))
        trial.play(_TRIAL)
        if not trial.faults or adapter.program.stopped:
            break
    return max(trials, key=lambda t: (not t.faults, "placement" not in t.faults, t.moves))


def _stands_still(adapter: Adapter) -> bool:
    """Whether the display is the same after each move of the trial game."""
    opening = adapter.start(_TRIAL.size, _TRIAL.squares, _TRIAL.seed).picture
    return all(adapter.move(symbol).picture == opening for symbol in _TRIAL.order)
