"""Recognises a solution of the usual assignment that is handed in under changed rules."""

from collections.abc import Iterator, Sequence

from .._findings import Fault
from .confirmation import Knight, find_knight
from .faults import Faults
from .readings import candidates
from .referee import USUAL, Referee
from .runs import Run
from .wording import direction, moves_told


def fault(sample: Sequence[Run], knight: Knight | None, driver: Sequence[Run]) -> Fault | None:
    """A fault if every game is a right one under the usual rules, and they are not this game."""
    referee = sample[0].referee
    differences = list(_differences(referee))
    if not differences or not all(run.claims_a_win for run in sample):
        return None
    given = {value for run in sample for _, value in run.returns if value}
    if any(referee.letter(value) and value not in USUAL.moves for value in given):
        return None
    runs = [run.under(USUAL) for run in sample]
    usual = find_knight(list(candidates(runs)), runs)
    if not (usual and usual.plays_well):
        return None
    routes = [route for run in runs if (route := usual.winning_route(run))]
    if len(routes) < len(runs):
        return None
    ours = [knight and knight.winning_route(run) for run in sample]
    same_games = (knight and knight.consistent >= usual.consistent) and all(
        our and sorted(our.squares[-1]) == sorted(route.squares[-1])
        for our, route in zip(ours, routes, strict=True)
    )
    if same_games and not _has_other_letters(referee, usual, given):
        return None
    # It is told under the check of the driver's games, so one of those shows it best.
    first = [run.under(USUAL) for run in driver[:1] if run.claims_a_win]
    games = [(run, route) for run in first if (route := usual.winning_route(run))]
    run, route = min([*games, *zip(runs, routes, strict=True)], key=lambda g: g[0].is_scripted)
    return Fault(
        Faults.OTHER_RULES,
        games=len(runs),
        theirs="; ".join(theirs for theirs, _ in differences),
        ours="; ".join(ours for _, ours in differences),
        when=run.when,
        moves=moves_told(USUAL, route.moves),
    )


def _has_other_letters(referee: Referee, usual: Knight, given: set[object]) -> bool:
    """Whether player 2's method gives the usual letters for the usual steps, and ours differ."""
    if not any(each.meanings == USUAL.as_written for each in usual.witnesses):
        return False
    letters = [letter for letter in USUAL.moves if letter in given]
    return not any(
        all(referee.moves.get(letter) == USUAL.moves[meanings[letter]] for letter in letters)
        for meanings in (USUAL.as_written, USUAL.mirrored)
    )


def _differences(referee: Referee) -> Iterator[tuple[str, str]]:
    """Each rule that differs: as it usually is, and as it is here."""
    return (
        (theirs, ours)
        for theirs, ours in zip(_rules(USUAL), _rules(referee), strict=True)
        if theirs != ours
    )


def _rules(referee: Referee) -> tuple[str, ...]:
    moves = ", ".join(f"{letter} ({direction(step)})" for letter, step in referee.moves.items())
    return (
        f"the board is {referee.rows} by {referee.columns}",
        f"the moves are {moves}",
        f"whoever moves last {'wins' if referee.last_mover_wins else 'loses'}",
    )
