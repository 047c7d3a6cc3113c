"""Checks that the given generator, and nothing else, picks player 2's moves and no others."""

import random
from collections.abc import Sequence

from .._findings import Fault, Sketch
from .._protocol import call
from .confirmation import Knight
from .faults import Faults
from .pieces import varies
from .referee import START
from .runs import Run, Runner, seeded_first
from .wording import direction, either

# Two games of a program with a generator of its own are alike about once in 40, and in a game with
# few choices as often as not.
_REPEATED_SCRIPTS, _REPEATED_IF_FEW = 6, 24
# A letter with one chance in nine is missed this often less than once in 10^10.
_SELECTIONS = 200
# Picks that are thrown away match so many of player 1's moves less than once in 10^9.
_ENOUGH_MATCHES = 20


def is_needed(sample: Sequence[Run], knight: Knight | None) -> bool:
    """Whether player 2 has a choice: after any winning opening, or in the games that were seen."""
    referee = sample[0].referee
    routes = filter(None, map(knight.winning_route, sample)) if knight else ()
    return referee.fewest_choices > 0 or any(referee.has_choice(r.squares[1]) for r in routes)


def fault(runner: Runner, sample: Sequence[Run], knight: Knight | None) -> Fault | None:
    """What shows that the given generator does not decide the game."""

    def course(run: Run) -> object:
        return run.picked if run.picks or not knight else _squares(knight, run)

    def differ(run: Run, again: Run) -> bool:
        if referee.one_strategy:
            return course(again) != course(run)
        # Player 1 is free to choose among its winning moves by other means.
        routes = [knight and knight.winning_route(each) for each in (run, again)]
        if not (routes[0] and routes[1]):
            return run.picked[:1] != again.picked[:1]
        pairs = enumerate(zip(routes[0].moves, routes[1].moves, strict=False))
        return next((number % 2 == 1 for number, (a, b) in pairs if a != b), False)

    if not is_needed(sample, knight):
        return None
    referee = runner.referee
    finished = [run for run in sample if not run.answer.error]
    if not any(run.outcomes for run in sample):
        evident = finished or any(run.picks for run in sample)
        return Fault(Faults.GENERATOR_IGNORED, games=len(sample)) if evident else None
    repeats = _REPEATED_SCRIPTS if varies(referee) else _REPEATED_IF_FEW
    for run in [run for run in finished if run.script][:repeats]:
        # The seed changes the submission's own generators, and the script keeps ours as it was.
        again = runner.run(-1 - run.seed, run.script)
        if _alike(run, again) and differ(run, again) and not again.answer.error:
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
    for run in seeded_first(sample):
        found = [each.routes(run)[0] for each in knight.witnesses if not each.prompt]
        route = knight.winning_route(run) or next(iter(found), None)
        if route is None or not run.picks:
            continue
        times = [run.start, *(time for time, _ in route.visits)]
        for number in range(0, len(route.visits), 2):
            letter = run.letter_between(times[number], times[number + 1])
            if letter and run.referee.has_choice(route.squares[number]):
                if letter != route.moves[number]:
                    return None
                matches.append((run, route, number))
    if len(matches) < _ENOUGH_MATCHES:
        return None
    run, route, number = matches[0]
    return Fault(
        Faults.PLAYER_ONE_PICKS_AT_RANDOM,
        sketch=Sketch(
            run.referee.replay(route.moves[:number]),
            route.squares[number : number + 2],
            "Player 1's move",
        ),
        when=run.when,
        move=route.moves[number],
        square=route.squares[number],
    )


def swapped_letters(sample: Sequence[Run], knight: Knight) -> Fault | None:
    """A fault if the games are right only because letters make each other's moves."""
    if not (swapped := next((each for each in knight.readings if each.swapped), None)):
        return None
    for run in seeded_first(sample):
        referee, route = run.referee, swapped.winning_route(run)
        visits = route.visits if route else ()
        for (since, square), (time, target) in zip(visits[::2], visits[1::2], strict=False):
            letter, move = run.letter_between(since, time), referee.steps(square)[target]
            if (
                letter
                and referee.has_choice(square)
                and letter != move == referee.mirrored.get(letter)
            ):
                return Fault(
                    Faults.LETTERS_SWAPPED,
                    when=run.when,
                    letter=letter,
                    variables=swapped.reading.source,
                    square=square,
                    target=target,
                    rows=referee.rows,
                    columns=referee.columns,
                    made=direction(referee.moves[move]),
                    meant=direction(referee.moves[letter]),
                )
    return None


def missing_pick(runner: Runner) -> Fault | None:
    """A fault if player 2's method never picks some move, whether or not ``play`` uses it."""
    if not runner.select or runner.select[0].required:
        return None
    referee, picked = runner.referee, set()
    # It may give only moves that fit, and a new game may have had its opening move made.
    squares = (START, *referee.openings)
    wanted = [move for move in referee.moves if all(referee.after(at, move) for at in squares)]
    for seed in random.Random(0).sample(range(2**31), _SELECTIONS):
        commands = *runner.new_game(seed), call(runner.select[0], "game"), ("draws", "rng", 1)
        *_, answer, draws = runner.program.run(*commands)
        if not (letter := referee.letter(answer.value)) or not draws.value:
            return None  # It needs a game under way, or its own generator: other checks will tell.
        picked.add(letter)
        if picked.issuperset(wanted):
            return None
    missing = either(move for move in wanted if move not in picked)
    return Fault(
        Faults.MOVE_NEVER_PICKED, games=_SELECTIONS, method=runner.select[0], missing=missing
    )
