"""All that decides a run's games, and how to play any of them."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Self, SupportsIndex

from boardwright._native import ChaCha
from boardwright._playable import Playable, Player, Players, check_offers
from boardwright.analysis._columns import Columns
from boardwright.analysis._forfeits import Referee, reason_for
from boardwright.constants import Termination
from boardwright.errors import IllegalMoveError, RulesError


class Played(NamedTuple):
    """A game as it ended, with its row of the results."""

    game: Playable
    winner: int
    length: int
    termination: Termination
    forfeit: str | None = None


@dataclass(frozen=True)
class Recipe:
    """Game i is a copy of `setup`, played with `ChaCha(seed, stream=i)`."""

    setup: Playable
    players: Players
    max_moves: int | None
    seed: int
    forfeits: bool = False
    """Whether a player that raises or moves illegally loses that game, rather than end the run."""

    @classmethod
    def checked(
        cls,
        setup: Playable,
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
            if self.setup._fill_(self, columns, threads, report):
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
        referee = Referee() if self.forfeits else None
        if referee:
            options["players"] = referee.watch(options["players"])
        try:
            game._play_(rng, options)
            winner, termination = game._ending_ or (0, Termination.MOVE_LIMIT)
        except (Exception, SystemExit) as error:
            if referee is None or referee.seat is None or isinstance(error, RulesError):
                error.add_note(f"in game {number} of seed {self.seed}")
                raise
            length = referee.moves_made - self.setup._moves_made_
            return Played(game, 3 - referee.seat, length, Termination.FORFEIT, reason_for(error))
        length = game._moves_made_ - self.setup._moves_made_
        return Played(game, winner, length, termination)


def checked_players(
    setup: Playable, players: Iterable[Player | None] | None, max_moves: SupportsIndex | None = None
) -> Players:
    """The players as a tuple, if games can be played with them from this set-up."""
    check_offers(setup, "a Game, a FunkyBoard or a ChessBoard, or a TurnGame")
    # One too many is enough to refuse an endless iterator.
    pair = tuple(islice(players, 3)) if isinstance(players, Iterable) else players
    setup._check_(pair, max_moves)
    return pair


def _copy_with(setup: Playable, rng: ChaCha) -> Playable:
    """A copy in which `rng` stands wherever the set-up's generator did, even inside a token."""
    return setup.copy() if setup.rng is None else copy.deepcopy(setup, {id(setup.rng): rng})
