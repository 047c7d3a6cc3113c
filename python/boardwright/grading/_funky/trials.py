"""Finds out by experiment how a funky submission is meant to be called.

A way of calling is confirmed when the tokens are displayed where it meant to place them.
"""

from collections.abc import Iterable, Mapping

from .._errors import UnverifiableError
from .._findings import Fault
from .._program import Program
from .adapter import Adapter, adapters
from .faults import Faults
from .games import Games
from .parts import Parts
from .plans import Plan, trial_plan
from .rules import Rules


def best_adapter(program: Program, rules: Rules, parts: Parts, names: Mapping[str, str]) -> Adapter:
    """The first way of calling under which a game goes well, or else goes furthest."""
    plan = trial_plan(rules)
    best = _best_trial(adapters(program, rules, parts, names), plan)
    adapter = best.adapter
    sight = None if _hangs(best) else adapter.start(plan.size, plan.squares, plan.seed)
    if not sight or sight.mishap:
        return adapter
    if not (sight.picture[:2] == (plan.size, plan.size) and sight.picture.tokens):
        raise UnverifiableError(
            Fault(Faults.DISPLAY_NOT_READ, size=plan.size, call=adapter.display)
        )
    misplaced = best.faults.get("placement")
    lost = "moves" in best.faults and not best.seen["moves"] and not adapter.tells_token_its_square
    if lost or (misplaced and misplaced.evidence.get("all_there")):
        raise UnverifiableError(
            Fault(Faults.SQUARES_NOT_MATCHED, fault=misplaced or best.faults["moves"])
        )
    can_move = any(
        rules.kinds[s].can_leave(plan.size, square) for s, square in plan.squares.items()
    )
    if best.broken or not can_move or not _stands_still(adapter, plan):
        return adapter
    helped = [way for way in adapter.with_helpers() if not _stands_still(way, plan)]
    if helped and not (trial := _best_trial(helped, plan)).broken:
        return trial.adapter
    if helped or adapter.leaves_work_to_caller:
        raise UnverifiableError(Fault(Faults.TURN_NOT_COMPLETED))
    return adapter


def _best_trial(ways: Iterable[Adapter], plan: Plan) -> Games:
    trials = []
    for adapter in ways:
        trials.append(trial := Games(adapter))
        trial.play(plan)
        if not trial.faults or _hangs(trial):
            break
    return max(
        trials, key=lambda t: (not t.faults, t.seen["games"], t.seen["moves"], _shown(t, plan))
    )


def _shown(trial: Games, plan: Plan) -> int:
    """How many tokens it displays where they were placed."""
    tokens = (
        ()
        if _hangs(trial)
        else trial.adapter.start(plan.size, plan.squares, plan.seed).picture.tokens
    )
    return len(set(tokens) & plan.squares.items())


def _hangs(trial: Games) -> bool:
    return any(fault.mishap and fault.mishap.fatal for fault in trial.faults.values())


def _stands_still(adapter: Adapter, plan: Plan) -> bool:
    """Whether the display is the same after each move of the trial game."""
    opening = adapter.start(plan.size, plan.squares, plan.seed).picture
    return all(adapter.move(symbol).picture == opening for symbol in plan.order)
