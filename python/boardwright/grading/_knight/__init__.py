"""Grades the knight race by watching a submission play every line.

Nothing says where a submission keeps its knight. Take this trace of ``play`` under the usual rules:

    row=1 col=1   #draw #return 'r'   col=2   col=3   #draw #return 'b'   row=2   row=3 ...

`readings` guesses that ``row`` and ``col`` are the knight, among hundreds of other guesses.
`confirmation` keeps that guess, because after each 'r' and 'b' the next change is that very move.
`routes` cuts the changes into the moves d r r b b, `exploration` finds games for every line, and
`stories` tells a game that goes wrong as far as every confirmed reading agrees. With no confirmed
reading, `pieces` and `simulation` ask whether there is a game at all. All that they know of the
rules is what the `referee` has from the engine.
"""

from collections.abc import Sequence
from functools import partial

from .._findings import Fault, Finding, Findings, failed, passed, unverified
from .._options import Options
from .._program import Program
from .._rubric import LOADS, Assignment, Item
from . import (
    boards,
    chance,
    exploration,
    handout,
    pieces,
    setups,
    simulation,
    structure,
    turns,
    usual,
)
from .confirmation import Knight, find_knight
from .faults import Faults
from .readings import candidates
from .referee import USUAL, Referee
from .runs import USUAL_SEEDS, Run, Runner
from .stories import Storyteller

_SEEDS_LISTED = 10


def judge(referee: Referee, program: Program, options: Options) -> Findings:
    """Run the submission, find out how to read its game, and check it."""
    runner = Runner(program, options.names, referee)
    if runner.obstacle:
        yield "driver_cases", failed(runner.obstacle)
        return
    driver = runner.drive()
    others = runner.seeded(USUAL_SEEDS if options.seeds is None else options.seeds)
    yield from structure.judge(runner)

    sample = runner.sample(others)
    knight, no_game = _identify(program, sample)
    if other_rules := usual.fault(sample, knight, driver):
        knight, no_game = None, other_rules
    misuse = chance.fault(runner, sample, knight)
    teller = Storyteller(runner, knight, repeatable=misuse is None)
    yield "driver_cases", _always_wins(driver, teller)
    yield "other_seeds", _always_wins(others, teller)

    if no_game and no_game.kind is Faults.NOTHING_IS_SIMULATED:
        yield "simulates", failed(no_game, weight="essential")
        yield from ((check, failed(no_game)) for check in ("uses_generator", "every_line"))
    elif no_game:
        # Wins in some other game are worth no more than losses in this one.
        wins = ["driver_cases", "other_seeds"] if others else ["driver_cases"]
        yield from ((check, failed(no_game)) for check in (*wins, "simulates", "every_line"))
        moves_nothing = no_game if no_game.kind is Faults.SAME_PATH else None
        yield "uses_generator", _uses_generator(misuse or moves_nothing, sample, None)
    elif not knight and all(run.answer.error for run in sample):
        crash = _always_wins(sample if driver[0].claims_a_win else driver, teller)
        yield from ((check, crash) for check in ("simulates", "uses_generator", "every_line"))
    else:
        unseen = unverified(simulation.doubt(program))
        yield "simulates", passed("The knight is moved, square by square.") if knight else unseen
        yield "uses_generator", _uses_generator(misuse, sample, knight)
        games = exploration.Games(runner, knight, [*driver, *others, *sample], steered=not misuse)
        lines = _every_line(games, teller, sample, misuse) or unseen
        unused = None if lines.status == "failed" else chance.missing_pick(runner)
        yield "every_line", failed(unused) if unused else lines


def _identify(program: Program, sample: Sequence[Run]) -> tuple[Knight | None, Fault | None]:
    """The knight, or else what shows that the game is not played. There may be neither."""
    readings = list(candidates(sample))
    piece = pieces.own_piece(program, readings, sample)
    # Half of that piece, beside half of player 1's, could pass for a knight.
    apart = [r for r in readings if not (piece and r.shares_part_of(piece.reading))]
    knight = find_knight(apart, sample)
    if knight and all(map(simulation.is_idle, sample)):
        return None, None  # Either the constructor has played, or any variable would do.
    if knight and knight.plays_well:
        return knight, None
    # Marks of two pieces on one board can pass for a knight that is badly played.
    if fixed := pieces.fixed_path(readings, sample):
        return None, piece.fault if piece else fixed
    if knight:
        return knight, None
    return None, piece.fault if piece else simulation.no_game(program, readings, sample)


def _always_wins(runs: Sequence[Run], teller: Storyteller) -> Finding:
    if not runs:
        return passed("No other seeds were asked for.")._replace(void=True)
    lost = [run for run in runs if not run.claims_a_win]
    if not lost:
        return passed(
            f"play() returns 1 for all {len(runs)} seeds." if runs[1:] else "play() returns 1."
        )
    fault, run = teller.clearest(lost)
    seeds = [str(other.seed) for other in lost if other is not run and other.script is None]
    if seeds:
        listed = ", ".join(seeds[:_SEEDS_LISTED]) + (" and more" if seeds[_SEEDS_LISTED:] else "")
        fault.evidence["also"] = f"\n\nIt does not return 1 with these seeds either: {listed}."
    return failed(fault)


def _uses_generator(misuse: Fault | None, sample: Sequence[Run], knight: Knight | None) -> Finding:
    if fault := misuse or (knight and chance.picks_for_player_one(sample, knight)):
        return failed(fault)
    referee = sample[0].referee
    may_choose = any(map(referee.has_choice, referee.openings))
    if not (chance.is_needed(sample, knight) if knight else may_choose):
        return passed("Player 2 never has a choice of move, so nothing has to be drawn.")
    if knight or len({run.picked for run in sample}) > 1:
        return passed("Player 2's moves come from the generator that was given.")
    return unverified(Fault(Faults.KNIGHT_NOT_FOUND, because=""))


def _every_line(
    games: exploration.Games, teller: Storyteller, sample: Sequence[Run], misuse: Fault | None
) -> Finding | None:
    """Whether each line of play is the engine's game, and all can happen. None if it is unseen."""
    if games.wrong:
        fault, _ = teller.clearest(games.wrong)
        return unverified(fault) if fault.kind is Faults.GAME_NOT_FOLLOWED else failed(fault)
    if not games.knight:
        return None
    if misplayed := misuse or chance.swapped_letters(sample, games.knight):
        return failed(misplayed)
    return (
        games.shortfall()
        or turns.judge(games.knight, sample, teller.program)
        or boards.judge(games.knight, sample)
        or games.success()
    )


_CHECKS = {
    **LOADS,
    "board_array": Item(5, "The board is a 2-D int array"),
    "move_array": Item(5, "The moves are in a char array"),
    "generator_kept": Item(5, "The generator is kept in a field"),
    "public_methods": Item(5, "The two methods are declared as asked"),
    "driver_cases": Item(20, "Player 1 wins the driver's ten games"),
    "other_seeds": Item(5, "Player 1 wins with other seeds"),
    "simulates": Item(10, "The game is played out"),
    "uses_generator": Item(10, "The generator picks player 2's moves"),
    "every_line": Item(30, "Player 1 wins whatever player 2 does"),
}


def _assignment(referee: Referee) -> Assignment:
    return Assignment(
        "knight",
        _CHECKS,
        partial(judge, referee),
        classes=("Game",),
        methods=(structure.SELECT, "play"),
        changed=lambda setup: _assignment(setups.referee_of(setup)),
        fingerprint=setups.fingerprint(referee),
        handout=partial(handout.files, referee, _CHECKS),
    )


ASSIGNMENT = _assignment(USUAL)
