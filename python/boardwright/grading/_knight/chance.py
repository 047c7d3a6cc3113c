"""Checks that the given generator, and nothing else, picks player 2's moves and no others."""

import random
from collections.abc import Sequence

from .._findings import Fault, Sketch
from .._protocol import call
from .confirmation import Knight
from .faults import Faults
from .referee import LETTERS, has_choice, replay
from .runs import Run, Runner

# Two games of a program with a generator of its own are alike about once in 40.
_REPEATED_SCRIPTS = 6
# A letter with one chance in three is missed this often less than once in 10^35.
_SELECTIONS = 200
# Picks that are thrown away match so many of player 1's moves less than once in 10^9.
_ENOUGH_MATCHES = 20


def fault(runner: Runner, sample: Sequence[Run], knight: Knight | None) -> Fault | None:
    """What shows that the given generator does not decide the game."""

    def course(run: Run) -> object:
        return run.picked if run.picks or not knight else _squares(knight, run)

    finished = [run for run in sample if not run.answer.error]
    if not any(run.outcomes for run in sample):
        evident = finished or any(run.picks for run in sample)
        return Fault(Faults.GENERATOR_IGNORED, games=len(sample)) if evident else None
    for run in [run for run in finished if run.script][:_REPEATED_SCRIPTS]:
        # The seed changes the submission's own generators, and the script keeps ours as it was.
        again = runner.run(-1 - run.seed, run.script)
        if _alike(run, again) and course(again) != course(run) and not again.answer.error:
            return Fault(Faults.OTHER_GENERATOR)
    courses = set(map(course, finished))
    if len(finished) > _REPEATED_SCRIPTS and len(courses) == 1 and all(courses):
        return Fault(Faults.SAME_GAME, games=len(finished))
    return None


def _alike(first: Run, second: Run) -> bool:
    """Whether one game was given the same numbers as the other, for as long as both drew."""
    return all(a == b for a, b in zip(first.drawn, second.drawn, strict=False))


def _squares(knight: Knight, run: Run) -> tuple[object, ...]:
    return tuple(square for _, square in knight.readings[0].reading.track(run).path)


def picks_for_player_one(sample: Sequence[Run], knight: Knight) -> Fault | None:
    """A fault if, wherever there is a choice, player 1 plays what player 2's method just gave."""
    matches = []
    for run in sorted(sample, key=lambda run: run.script is not None):
        found = [each.routes(run)[0] for each in knight.witnesses if not each.prompt]
        route = knight.winning_route(run) or next(iter(found), None)
        if route is None or not run.picks:
            continue
        times = [run.start, *(time for time, _ in route.visits)]
        for number in range(0, len(route.visits), 2):
            letter = run.letter_between(times[number], times[number + 1])
            if letter and has_choice(route.squares[number]):
                if letter != route.moves[number]:
                    return None
                matches.append((run, route, number))
    if len(matches) < _ENOUGH_MATCHES:
        return None
    run, route, number = matches[0]
    return Fault(
        Faults.PLAYER_ONE_PICKS_AT_RANDOM,
        sketch=Sketch(
            replay(route.moves[:number]), route.squares[number : number + 2], "Player 1's move"
        ),
        when=run.when,
        move=route.moves[number],
        square=route.squares[number],
    )


def missing_pick(runner: Runner) -> Fault | None:
    """A fault if player 2's method never picks some move, whether or not ``play`` uses it."""
    if not runner.select or runner.select[0].required:
        return None
    picked = set()
    for seed in random.Random(0).sample(range(2**31), _SELECTIONS):
        commands = *runner.new_game(seed), call(runner.select[0], "game"), ("draws", "rng", 1)
        *_, answer, draws = runner.program.run(*commands)
        if str(answer.value).lower() not in LETTERS or not draws.value:
            return None  # It needs a game under way, or its own generator: other checks will tell.
        picked.add(answer.value.lower())
        if len(picked) == len(LETTERS):
            return None
    missing = " or ".join(repr(move) for move in LETTERS if move not in picked)
    return Fault(
        Faults.MOVE_NEVER_PICKED, games=_SELECTIONS, method=runner.select[0], missing=missing
    )
