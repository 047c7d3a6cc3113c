"""Grades the funky game by playing the demo with a submission's own classes."""

from .._findings import Fault, Finding, Findings, failed, passed, unverified
from .._options import Options
from .._program import Program
from .._rubric import LOADS, Assignment, Item
from . import structure
from .faults import Faults
from .games import LARGE, SMALL, Games, demo_plans, other_plans
from .parts import Parts
from .trials import best_adapter

_SIGNS_OF_NO_CAPTURE = (
    Faults.CAPTURED_TOKEN_ACTIVE,
    Faults.CAPTURED_TOKEN_SHOWN,
    Faults.TOKEN_VANISHES,
)


def judge(program: Program, options: Options) -> Findings:
    """Find how to call the submission, then play many games and check each step."""
    parts = Parts.find(program, options.names)
    yield "token_classes", structure.classes(parts, options.names, java=program.is_java)
    adapter = best_adapter(program, parts, options.names)
    if finding := structure.fields(adapter):
        yield "token_fields", finding

    demos = Games(adapter)
    demos.play_all(demo_plans(options.seeds, demos.tally))
    yield from _passes(demos)
    yield from ((check, _weighed(check, fault, demos)) for check, fault in demos.faults.items())
    # Games that break off leave out moves of some kinds, so they are no fair count.
    if counted := None if demos.broken else demos.tally.finding():
        yield "frequencies", counted
    if not demos.seen["moves"]:
        return

    others = Games(adapter, demos.tally)
    others.play_all(other_plans())
    # A fault that the demo has shown is not one of size.
    new = [
        (c, f)
        for c, f in others.faults.items()
        if f.kind is not getattr(demos.faults.get(c), "kind", None)
    ]
    if new and (not demos.broken or new[0][0] == "placement"):
        yield "other_sizes", _weighed(*new[0], others)
    elif not others.broken:
        yield "other_sizes", passed(f"Boards of {SMALL} and {LARGE} go as a board of 7 does.")
    if counted and counted.status != "failed" and not others.broken:
        yield "frequencies", others.tally.finding()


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
    if seen["wins"]:
        yield "winner", passed(f"The winner was named in {seen['wins']} games, and never too soon.")


def _weighed(check: str, fault: Fault, games: Games) -> Finding:
    """A failure, unless one of the grader's guesses could be the cause."""
    adapter, parts = games.adapter, games.adapter.parts
    if fault.kind is Faults.WINNER_NOT_READ:
        return unverified(fault)
    if fault.kind is Faults.NOT_ONE_STEP and parts.guessed:
        return unverified(
            Fault(
                Faults.ROLE_NOT_CONFIRMED, name=parts.stepper.name, role="MoveOneToken", fault=fault
            )
        )
    # A move that cannot reach the other tokens leaves two on one square, and no winner.
    sign = games.faults.get("captures", fault) if check == "winner" else fault
    if (
        sign.kind in _SIGNS_OF_NO_CAPTURE
        and adapter.leaves_work_to_caller
        and not adapter.helper_moves
    ):
        return unverified(Fault(Faults.CAPTURE_LEFT_TO_CALLER))
    endings = [
        m
        for m in parts.board.matching("over|finish|ended|won|win")
        if m.returns == "boolean" and m != adapter.winner
    ]
    if endings and fault.evidence.get("at_once"):
        return unverified(Fault(Faults.END_LEFT_TO_CALLER, call=adapter.winner, other=endings[0]))
    return failed(fault)


ASSIGNMENT = Assignment(
    "funky",
    {
        **LOADS,
        "token_classes": Item(10, "The tokens extend an abstract class"),
        "token_fields": Item(5, "A token has the fields token and active"),
        "placement": Item(10, "Tokens are placed and displayed"),
        "moves": Item(20, "Tokens move as they should"),
        "captures": Item(15, "A captured token leaves the game"),
        "winner": Item(10, "The last token is named as the winner"),
        "other_sizes": Item(10, "Boards of other sizes work"),
        "frequencies": Item(15, "Tokens go everywhere that they should"),
    },
    judge,
    classes=("FunkyBoard", "FunkyToken", "MoveOneToken", "RandomToken"),
    methods=("place_token", "display_board", "get_winner", "move"),
)
