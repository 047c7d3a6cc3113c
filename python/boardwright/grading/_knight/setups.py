"""Which set-ups can be set as an assignment."""

from boardwright._native import Game
from boardwright.errors import BoardwrightError

from .referee import START, USUAL, Referee

MAX_SQUARES = 1_024
"""Time grows as the square of this: there are more games to play, and more to watch in each."""
# The probes show so many items of an array, follow a variable through 100 changes, and try every
# outcome of a draw that has so many.
MAX_SIDE, MAX_ROUND, MAX_MOVES = 100, 90, 9
_LAST_CHAR = "\uffff"
_RULES = ("legal_moves", "make_move", "play", "select_player_two_move", "winning_squares")


def referee_of(setup: object) -> Referee:
    """The referee for a set-up, which is refused if it cannot be graded."""
    if not isinstance(setup, Game):
        raise BoardwrightError(
            f"the setup of the assignment 'knight' must be a Game, not a {type(setup).__name__}"
        )
    for name in _RULES:
        if getattr(type(setup), name) is not getattr(Game, name):
            raise BoardwrightError(
                f"the setup overrides {name}, which the grader cannot follow; "
                "change the rules with rows, columns, moves and last_mover_wins"
            )
    if setup.history:
        raise BoardwrightError(
            f"the setup is already under way: its knight has moved to {setup.position}"
        )
    _at_most(MAX_SIDE, setup.rows, "rows")
    _at_most(MAX_SIDE, setup.columns, "columns")
    _at_most(MAX_SQUARES, setup.rows * setup.columns, "squares")
    _at_most(MAX_MOVES, len(setup.moves), "kinds of move")
    if max(setup.moves) > _LAST_CHAR:
        raise BoardwrightError(f"the setup's letter {max(setup.moves)!r} does not fit a Java char")
    referee = Referee(setup)
    if not referee.is_winning(START):
        raise BoardwrightError(
            f"player 1 cannot force a win in this setup ({setup.rows} by {setup.columns}), so no "
            "submission could pass; change the size, the moves or last_mover_wins"
        )
    _at_most(MAX_ROUND, referee.longest, "moves in its longest round")
    return referee


def fingerprint(referee: Referee) -> str:
    """The rules as text, or nothing for the usual ones."""
    ours, usual = (
        ascii((each.rows, each.columns, each.moves, each.last_mover_wins))
        for each in (referee, USUAL)
    )
    return "" if ours == usual else ours


def _at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise BoardwrightError(
            f"the setup is too large to grade: it has {count:,} {what}, and the limit is {most:,}"
        )
