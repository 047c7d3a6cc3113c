"""Finds out by experiment how a funky submission is meant to be called.

A way of calling is confirmed when the tokens are displayed where it meant to place them.
"""

from collections.abc import Iterable, Mapping

from .._errors import UnverifiableError
from .._findings import Fault
from .._program import Program
from .driver import FunkyDriver, drivers
from .faults import Faults
from .games import Games
from .parts import Parts
from .plans import Plan, trial_plan
from .rules import Rules


def best_driver(
    program: Program, rules: Rules, parts: Parts, names: Mapping[str, str]
) -> FunkyDriver:
    """The first way of calling under which a game goes well, or else goes furthest."""
    plan = trial_plan(rules)
    best = _best_trial(drivers(program, rules, parts, names), plan)
    driver = best.driver
    observed = None if _hangs(best) else driver.start(plan.size, plan.squares, plan.seed)
    if not observed or observed.mishap:
        return driver
    if not (observed.picture[:2] == (plan.size, plan.size) and observed.picture.tokens):
        raise UnverifiableError(Fault(Faults.DISPLAY_NOT_READ, size=plan.size, call=driver.display))
    misplaced = best.faults.get("placement")
    lost = "moves" in best.faults and not best.seen["moves"] and not driver.tells_token_its_square
    if lost or (misplaced and misplaced.evidence.get("all_there")):
        raise UnverifiableError(
            Fault(Faults.SQUARES_NOT_MATCHED, fault=misplaced or best.faults["moves"])
        )
    can_move = any(
        rules.kinds[s].can_leave(plan.size, square) for s, square in plan.squares.items()
    )
    if best.broken or not can_move or not _stands_still(driver, plan):
        return driver
    helped = [way for way in driver.with_helpers() if not _stands_still(way, plan)]
    if helped and not (trial := _best_trial(helped, plan)).broken:
        return trial.driver
    if helped or driver.leaves_work_to_caller:
        raise UnverifiableError(Fault(Faults.TURN_NOT_COMPLETED))
    return driver


def _best_trial(ways: Iterable[FunkyDriver], plan: Plan) -> Games:
    trials = []
    for driver in ways:
        trials.append(trial := Games(driver))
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
        else trial.driver.start(plan.size, plan.squares, plan.seed).picture.tokens
    )
    return len(set(tokens) & plan.squares.items())


def _hangs(trial: Games) -> bool:
    return any(fault.mishap and fault.mishap.fatal for fault in trial.faults.values())


def _stands_still(driver: FunkyDriver, plan: Plan) -> bool:
    """Whether the display is the same after each move of the trial game."""
    opening = driver.start(plan.size, plan.squares, plan.seed).picture
    return all(driver.move(symbol).picture == opening for symbol in plan.order)
