"""All that decides a run's games, and how to play any of them."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Self, SupportsIndex, TypeAlias

from boardwright import _native
from boardwright._native import ChaCha, ChessBoard, FunkyBoard, Game
from boardwright.analysis._columns import Columns
from boardwright.analysis._forfeits import Referee, reason_for
from boardwright.constants import Termination
from boardwright.errors import IllegalMoveError

Setup: TypeAlias = Game | FunkyBoard | ChessBoard
Player: TypeAlias = Callable[[Any, Any], Any]

_COLOURS = ("White", "Black")


class Played(NamedTuple):
    """A game as it ended, with its row of the results."""

    game: Setup
    winner: int
    length: int
    termination: Termination
    forfeit: str | None = None


@dataclass(frozen=True)
class Recipe:
    """Game i is a copy of `setup`, played with `ChaCha(seed, stream=i)`."""

    setup: Setup
    players: tuple[Player | None, ...] | None
    max_moves: int | None
    seed: int
    forfeits: bool = False
    """Whether a player that raises or moves illegally loses that game, rather than end the run."""

    @classmethod
    def checked(
        cls,
        setup: Setup,
        players: Iterable[Player | None] | None,
        max_moves: SupportsIndex | None,
        seed: SupportsIndex | None,
        *,
        forfeits: bool = False,
    ) -> Self:
        """A recipe from the user's arguments, which later changes to the set-up cannot reach."""
        pair = checked_players(setup, players, max_moves)
        rng = ChaCha(seed)
        limit = None if max_moves is None else max_moves.__index__()
        return cls(_copy_with(setup, rng), pair, limit, rng.seed, forfeits)

    def fill(self, columns: Columns, threads: int, report: Callable[[int], object]) -> None:
        """Play the games that the columns are for, telling `report` how many are done."""
        try:
            if _native.play_natively(self, columns, threads, report):
                return
        except IllegalMoveError:
            if not self.forfeits:
                raise
        for row, number in enumerate(range(columns.first, columns.first + len(columns))):
            played = self.play(number)
            columns.winner[row] = played.winner
            columns.length[row] = played.length
            columns.termination[row] = played.termination
            if played.forfeit is not None:
                columns.forfeits[number] = played.forfeit
            report(row + 1)

    def play(self, number: int) -> Played:
        """Play one game through its own `play`."""
        rng = ChaCha(self.seed, stream=number)
        game = _copy_with(self.setup, rng)
        # Only what was asked for is passed, since a subclass's `play` may take nothing else.
        given = {"players": self.players, "max_moves": self.max_moves}
        options: dict[str, Any] = {
            name: value for name, value in given.items() if value is not None
        }
        if isinstance(game, ChessBoard):
            options["rng"] = rng
        referee = Referee() if self.forfeits else None
        if referee:
            options["players"] = referee.watch(options["players"])
        try:
            game.play(**options)
            winner, termination = _ending(game)
        except (Exception, SystemExit) as error:
            if referee is None or referee.seat is None:
                error.add_note(f"in game {number} of seed {self.seed}")
                raise
            length = referee.moves_made - _native.moves_made(self.setup)
            return Played(game, 3 - referee.seat, length, Termination.FORFEIT, reason_for(error))
        length = _native.moves_made(game) - _native.moves_made(self.setup)
        return Played(game, winner, length, termination)


def checked_players(
    setup: Setup, players: Iterable[Player | None] | None, max_moves: SupportsIndex | None = None
) -> tuple[Player | None, ...] | None:
    """The players as a tuple, if games can be played with them from this set-up."""
    # One too many is enough to refuse an endless iterator.
    pair = tuple(islice(players, 3)) if isinstance(players, Iterable) else players
    _native.check_setup(setup, pair, max_moves)
    return pair


def seat_names(setup: Setup) -> tuple[str, ...]:
    """What each seat is called in tables and plots."""
    if isinstance(setup, FunkyBoard):
        return tuple(token.token for token in setup.tokens)
    return _COLOURS if isinstance(setup, ChessBoard) else ("Player 1", "Player 2")


def length_unit(seats: Iterable[str]) -> str:
    """What a length counts. To a chess player, a move is one of White's and one of Black's."""
    return "half-moves" if tuple(seats) == _COLOURS else "moves"


def _copy_with(setup: Setup, rng: ChaCha) -> Setup:
    """A copy in which `rng` stands wherever the set-up's generator did, even inside a token."""
    return setup.copy() if setup.rng is None else copy.deepcopy(setup, {id(setup.rng): rng})


def _ending(game: Setup) -> tuple[int, Termination]:
    if isinstance(game, ChessBoard):
        if outcome := game.outcome():
            return outcome.winner or 0, outcome.termination
    elif isinstance(game, Game):
        if game.winner:
            return game.winner, Termination.CORNER
    else:
        for seat, token in enumerate(game.tokens, 1):
            if token is game.winner:
                return seat, Termination.LAST_TOKEN
    return 0, Termination.MOVE_LIMIT
