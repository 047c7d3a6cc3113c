"""The assignment that an instructor's `TurnGame` and an adapter make."""

import functools
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from boardwright._turns import TurnGame
from boardwright.errors import BoardwrightError

from .._errors import UnverifiableError
from .._findings import Fault, Finding, Findings, General, failed, passed
from .._options import Options
from .._program import Program
from .._rubric import LOADS, Assignment, Item
from .._selection import Source
from . import shrink
from .board import TurnBoard
from .driver import Adapter
from .match import Match
from .own_referee import TurnReferee
from .referee import OF_MOVES, Disagreement
from .survey import Survey

USUAL_SEEDS = range(1, 11)
_ENDINGS_DISTURBED = 20
_CHECKS = {
    **LOADS,
    "accepts": Item(30, "Legal moves are played"),
    "refuses": Item(30, "Illegal moves are refused, and all moves after the end"),
    "refusal_changes_nothing": Item(15, "A refused move changes nothing"),
    "winner": Item(20, "The winner is told"),
}
_NO_ADAPTER = """\
the assignment {name!r} needs an adapter: the set-up has the rules, but not how a student's code \
is called. Fill in one of these, and give its path as adapter.

Adapter.java:

public class Adapter {{
    private final {game} game = new {game}();

    // The move is like {move}. Say whether it was played.
    public boolean makeMove(String move) {{ return ...; }}

    // 0 for nobody, else 1 or 2. Player 1 starts.
    public int winner() {{ return ...; }}
}}

adapter.py:

from {module} import {game}


class Adapter:
    def __init__(self):
        self.game = {game}()

    def make_move(self, move):  # Like {move}. Say whether it was played.
        return ...

    def winner(self):  # 0 for nobody, else 1 or 2. Player 1 starts.
        return ..."""


def assignment(name: str, game: TurnGame) -> Assignment:
    """The checks that the game allows. Raises if it cannot be set."""
    kind = type(game).__name__
    if game.history:
        raise BoardwrightError(
            f"setup must be a new game, as an adapter starts one, and this {kind} has had moves: "
            "call reset(), or give it another start"
        )
    if TurnBoard(game).result is not None:
        raise BoardwrightError(f"setup must be a game with a first move, and {kind} has none")
    survey = Survey(game.copy())
    if not (survey.is_whole or survey.has_endings):
        warnings.warn(f"no game of {kind} was seen to end, so no ending is tested", stacklevel=2)
    needless = () if survey.has_illegal_moves else ("refuses", "refusal_changes_nothing")
    return Assignment(
        name,
        {check: item for check, item in _CHECKS.items() if check not in needless},
        functools.partial(_judge, survey),
        adapted_checks=_adapted_checks,
        complete=functools.partial(_completed, name, survey),
    )


def _adapted_checks(adapter: Source) -> Collection[str]:
    return [*OF_MOVES, "winner"] if adapter.defines("winner") else OF_MOVES


def _completed(name: str, survey: Survey, options: Options) -> Options:
    if options.adapter is None:
        game, move = type(survey.game).__name__, TurnBoard(survey.game).moves[0]
        form = _NO_ADAPTER.format(name=name, game=game, module=game.lower(), move=ascii(move))
        raise BoardwrightError(form)
    # Only a guide to which file leads, and to whether a folder holds a whole class.
    made = re.search(r"=\s*(?:new\s+)?(?:\w+\.)*([A-Z]\w*)\s*\(", options.adapter.uncommented)
    main_class = made[1] if made else None
    return replace(options, setup=survey.fingerprint(_seeds(options)), main_class=main_class)


def _seeds(options: Options) -> Sequence[int]:
    return USUAL_SEEDS if options.seeds is None else options.seeds


def _judge(survey: Survey, program: Program, options: Options) -> Findings:
    referee = TurnReferee(Adapter.of(program), survey)
    if options.adapter and options.adapter.defines("winner") and not referee.questions:
        problem = "Adapter's winner must be a method that takes nothing"
        raise UnverifiableError(Fault(General.GIVEN_DOES_NOT_FIT, problem=problem))
    referee.check_answers()
    games = [(seed, survey.random_game(seed)) for seed in _seeds(options)]
    match = Match.played(referee, survey.lines, games)
    findings = match.findings(dict(_without_faults(match, survey)))
    is_flawless = findings and all(finding.status == "passed" for finding in findings.values())
    if is_flawless and (fault := next(_disturbed_endings(referee, survey), None)):
        findings["refusal_changes_nothing"] = failed(fault)
    yield from findings.items()


def _disturbed_endings(referee: TurnReferee, survey: Survey) -> Iterator[Fault]:
    """After the end no move is left to show that a refusal did harm, but the winner may."""
    driver = referee.driver
    for line in survey.endings[:_ENDINGS_DISTURBED] if referee.questions else ():
        groups = [driver.new_game, *map(driver.commands, line), *referee.commands(line[-1])]
        *_, refusal, winner = driver.program.run_each(groups)
        for check, fault in referee.ending_faults(referee.board_after(line), refusal, [winner]):
            if driver.accepted(refusal) is False and not referee.replay(line, asking=False):
                yield shrink.told(referee, Disagreement(check, [*line, line[-1]], fault))


def _without_faults(match: Match[TurnBoard], survey: Survey) -> Iterator[tuple[str, Finding]]:
    """What each check comes to if no fault was found for it. One that tried nothing is left out."""
    tried = match.tried
    whole = survey.tries_every_position and tried["positions"] == len(survey.lines)
    where = "every position" if whole else "a sample of the positions"
    yield "accepts", passed(f"It played {tried['legal']} legal moves, in {where} of the game.")
    yield from match.of_refusals()
    if tried["endings"]:
        yield "winner", passed(f"It told the result of {tried['endings']} games, none too soon.")
    elif not survey.has_endings:
        yield "winner", passed("It named no winner, and no game that was tried came to an end.")
