"""Grades the funky game by playing a set-up with a submission's own classes."""

from .._findings import Fault, Finding, Findings, failed, passed, unverified
from .._options import Options
from .._program import Program
from . import structure
from .driver import FunkyDriver
from .faults import Faults
from .games import Games
from .movement import squares_of
from .parts import MissingClassError, Parts, is_usual
from .plans import demo_plans, further_plans, other_plans
from .rules import Rules
from .trials import best_driver

_SIGNS_OF_NO_CAPTURE = (
    Faults.CAPTURED_TOKEN_ACTIVE,
    Faults.CAPTURED_TOKEN_SHOWN,
    Faults.TOKEN_VANISHES,
)


def judge(rules: Rules, program: Program, options: Options) -> Findings:
    """Find how to call the submission, then play many games and check each step."""
    try:
        parts = Parts.find(program, rules, options.names)
    except MissingClassError as error:
        yield "token_classes", failed(Fault(Faults.MISSING_CLASS, name=error.args[0]))
        return
    yield "token_classes", structure.classes(parts, options.names, java=program.is_java)
    driver = best_driver(program, rules, parts, options.names)
    if finding := structure.fields(driver):
        yield "token_fields", finding

    demos = Games(driver)
    demos.play_all(demo_plans(rules, options.seeds, demos.tally))
    if not demos.broken:
        demos.play_all(further_plans(rules, demos.tally, demos.seen))
    yield from _passes(demos)
    yield from ((check, _weighed(check, fault, demos)) for check, fault in demos.faults.items())
    # Games that break off leave out moves of some kinds, so they are no fair count.
    if counted := None if demos.broken else demos.tally.finding():
        yield "frequencies", _of_its_class(counted, driver)
    if not demos.seen["moves"]:
        return

    others = Games(driver, demos.tally)
    others.play_all(other_plans(rules, others.tally))
    # A fault that the demo has shown is not one of size.
    new = [
        (c, f)
        for c, f in others.faults.items()
        if f.kind is not getattr(demos.faults.get(c), "kind", None)
    ]
    if new and (not demos.broken or new[0][0] == "placement"):
        yield "other_sizes", _weighed(*new[0], others)
    elif not others.broken:
        small, large = rules.other_sizes
        yield (
            "other_sizes",
            passed(f"Boards of {small} and {large} go as a board of {rules.size} does."),
        )
    if counted and counted.status != "failed" and not others.broken:
        yield "frequencies", _of_its_class(others.tally.finding(), driver)


def _passes(games: Games) -> Findings:
    """What each check comes to if it has no fault. One that tried nothing is left out."""
    seen = games.seen
    if seen["games"]:
        yield "placement", passed("The tokens are displayed where they were placed.")
    if seen["moves"] and not (
        games.broken and "captures" not in games.faults and "winner" not in games.faults
    ):
        yield "moves", passed(f"All {seen['moves']} moves that were followed were possible.")
    if seen["captures"]:
        gone = "gone and inactive" if seen["flags"] else "gone"
        yield (
            "captures",
            passed(f"After each of {seen['captures']} captures, the token was {gone}."),
        )
    rules = games.driver.rules
    squares = squares_of(rules.size)
    frozen = not any(k.can_leave(rules.size, square) for k in rules.classes for square in squares)
    if frozen and not games.broken:
        yield "captures", Finding("passed", note="No token can move on this board.", void=True)
    if seen["wins"]:
        yield "winner", passed(f"The winner was named in {seen['wins']} games, and never too soon.")
    elif (frozen or seen["captures"]) and not games.broken:
        yield "winner", passed("None of the games came to an end, and no winner was named.")


def _weighed(check: str, fault: Fault, games: Games) -> Finding:
    """A failure, unless one of the grader's guesses could be the cause."""
    driver, parts = games.driver, games.driver.parts
    if fault.kind is Faults.WINNER_NOT_READ:
        return unverified(fault)
    # A move that cannot reach the other tokens leaves two on one square, and no winner.
    sign = games.faults.get("captures", fault) if check == "winner" else fault
    if (
        sign.kind in _SIGNS_OF_NO_CAPTURE
        and driver.leaves_work_to_caller
        and not driver.helper_moves
    ):
        return unverified(Fault(Faults.CAPTURE_LEFT_TO_CALLER))
    endings = [
        m
        for m in parts.board.matching("over|finish|ended|won|win")
        if m.returns == "boolean" and m != driver.winner
    ]
    if endings and fault.evidence.get("at_once"):
        return unverified(Fault(Faults.END_LEFT_TO_CALLER, call=driver.winner, other=endings[0]))
    return _of_its_class(failed(fault), driver)


def _of_its_class(finding: Finding, driver: FunkyDriver) -> Finding:
    """The finding, with what it owes to a guess that one class was meant for another."""
    fault, parts = next(iter(finding.faults), None), driver.parts
    if not fault or (role := fault.evidence.get("role")) not in parts.guessed:
        return finding
    name, sketch = parts.tokens[role].name, fault.sketch
    if is_usual(name) and not is_usual(role):  # It is what its name says, and not the new token.
        wanted = driver.names[role]
        return failed(
            Fault(Faults.OTHER_TOKEN, sketch=sketch, wanted=wanted, name=name, fault=fault)
        )
    if is_usual(role) and fault.kind not in (Faults.NOT_ONE_STEP, Faults.IMPOSSIBLE_MOVE):
        return finding
    return unverified(Fault(Faults.ROLE_NOT_CONFIRMED, name=name, role=role, fault=fault))
