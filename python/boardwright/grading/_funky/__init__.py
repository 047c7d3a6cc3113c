"""Grades the funky game by playing the demo with a submission's own classes."""

from boardwright._assignments import DEMO_SIZE

from .._program import Program
from .._rubric import Assignment, Findings, Rubric, Settings, expect, passed, unverified
from .._selection import simplified
from .adapter import Parts
from .games import Games, demo_plans, other_plans
from .referee import DEMO, STEPPER
from .trials import best_adapter


def judge(program: Program, settings: Settings) -> Findings:
    """Find how to call the submission, then play many games and check each step."""
    parts = Parts.find(program, settings.names)
    base = parts.base
    related = base and all(base.name in kind.bases for kind in (parts.stepper, parts.jumper))
    abstract = (
        base and (base.abstract or not program.is_java) and base.named(settings.names["move"])
    )
    wanted = "an abstract FunkyToken with move(), which MoveOneToken and RandomToken extend"
    yield "token_classes", expect(related and abstract, wanted)

    games = Games(best_adapter(program, parts, settings.names))
    games.adapter.start(DEMO_SIZE, DEMO, 0)
    fields = {
        simplified(field["name"]).removeprefix("is")
        for field in program.run(("fields", STEPPER))[0].value or []
    }
    yield "token_fields", expect({"token", "active"} <= fields, "the fields token and active")

    demos = all(map(games.play, demo_plans(settings.seeds, games.tally)))
    others = demos and all(map(games.play, other_plans()))
    frequencies = games.tally.finding()
    if "placement" not in games.faults:
        yield "placement", passed("the tokens are displayed where they were placed")
    if demos:
        inactive = "is gone and inactive" if games.reads_active else "is gone"
        yield "moves", passed(f"all {games.moves} moves were possible, and changed nothing else")
        yield "captures", passed(f"after each of {games.captures} captures, the token {inactive}")
        yield "winner", passed(f"the winner was named in {games.wins} games, and never too soon")
    if others:
        yield "other_sizes", passed("boards of 4 and 10 work too")
    if others or frequencies.status == "failed":
        yield "frequencies", frequencies
    elif demos:
        yield "frequencies", unverified("too few moves could be counted")
    yield from games.faults.items()
    if _capture_may_be_the_callers(games):
        doubt = unverified("a captured token stays active, but move() may leave that to its caller")
        yield from ((check, doubt) for check in ("captures", "winner") if check in games.faults)
    ending = [
        m for m in parts.board.matching("over|finish|ended|won|win") if m.returns == "boolean"
    ]
    if ending and "before any move" in games.faults.get("winner", frequencies).message:
        yield (
            "winner",
            unverified(f"it names a winner at any time, and leaves the end to {ending[0]}"),
        )


def _capture_may_be_the_callers(games: Games) -> bool:
    adapter, fault = games.adapter, games.faults.get("captures")
    stays_active = fault is not None and "stays active" in fault.message
    return stays_active and adapter.leaves_work_to_caller and not adapter.helper_moves


ASSIGNMENT = Assignment(
    Rubric(
        "funky",
        {
            "loads": 5,
            "token_classes": 10,
            "token_fields": 5,
            "placement": 10,
            "moves": 20,
            "captures": 15,
            "winner": 10,
            "other_sizes": 10,
            "frequencies": 15,
        },
    ),
    classes=("FunkyBoard", "FunkyToken", "MoveOneToken", "RandomToken"),
    methods=("place_token", "display_board", "get_winner", "move"),
    judge=judge,
)
