"""All that decides a run's games, and how to play any of them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self, SupportsIndex, cast

from boardwright._fouls import name_of, reason_for
from boardwright._generators import set_state, state_of
from boardwright._native import ChaCha, Scripted, Search, perfect, random
from boardwright._out_of_process import OutOfProcess, is_out_of_process
from boardwright._playable import (
    Playable,
    Player,
    Players,
    check_offers,
    copy_with,
    overrides_play,
)
from boardwright._turns import attributes, rules
from boardwright.analysis._columns import Columns
from boardwright.analysis._referee import Referee
from boardwright.constants import Termination
from boardwright.errors import IllegalMoveError

# A transcript starts with how far the game's generator got, in parts of 15 bits.
_SHIFTS = (0, 15, 30)


class Played(NamedTuple):
    """A game as it ended, with its row of the results."""

    game: Playable
    winner: int
    length: int
    termination: Termination
    rng: ChaCha
    forfeit: str | None = None


@dataclass(frozen=True)
class Recipe:
    """Game i is a copy of a set-up, played with `ChaCha(seed, stream=i)`."""

    setups: tuple[Playable, ...]
    """They are used in turn, from game `first` on."""
    players: Players
    max_moves: int | None
    seed: int
    forfeits: bool = False
    """Whether a player that raises or moves illegally loses that game, rather than end the run."""
    first: int = 0
    has_players: bool = True
    """False once they have been left out, and only transcripts can show the games."""
    check: Callable[[], object] | None = None
    """Called before a player in another process is asked. It may raise to end the run."""

    @classmethod
    def checked(
        cls,
        setups: Sequence[Playable],
        players: Iterable[Player | None] | None,
        max_moves: SupportsIndex | None,
        seed: SupportsIndex | None,
        *,
        forfeits: bool = False,
    ) -> Self:
        """A recipe from the user's arguments, which later changes to the set-ups cannot reach."""
        for setup in setups:
            players = pair = checked_players(setup, players, max_moves)
        rng = ChaCha(seed)
        limit = None if max_moves is None else max_moves.__index__()
        return cls(
            tuple(copy_with(setup, rng) for setup in setups), pair, limit, rng.seed, forfeits
        )

    @property
    def out_of_process(self) -> list[OutOfProcess]:
        """The players that think in other processes."""
        return [player for player in self.players or () if is_out_of_process(player)]

    @property
    def suits_threads(self) -> bool:
        """Whether threads can play its games at once, where one call of Rust cannot."""
        players = self.players or ()
        is_safe = all(is_built_in(player) or is_out_of_process(player) for player in players)
        is_slow = self.out_of_process or (len(self.setups) > 1 and Search in map(type, players))
        return bool(is_safe and is_slow)

    def without_players(self) -> Self:
        return replace(self, players=None, has_players=False)

    def fill(self, columns: Columns, threads: int, report: Callable[[int], object]) -> None:
        """Play the games that the columns are for, telling `report` how many are done."""
        is_single = len(self.setups) == 1
        if is_single and self._fill_natively(columns, threads, report):
            return
        for row in range(len(columns)):
            if is_single or not self._fill_natively(
                columns.part(row, 1), 1, lambda _, n=row: report(n)
            ):
                self._fill_row(columns, row)
            report(row + 1)

    def _fill_natively(self, columns: Columns, threads: int, report: Callable[..., object]) -> bool:
        try:
            setup = self.setup(columns.first)
            return not self.out_of_process and setup._fill_(self, columns, threads, report)
        except IllegalMoveError:
            if not self.forfeits:
                raise
        return False

    def _fill_row(self, columns: Columns, row: int) -> None:
        number = columns.first + row
        played, setup, kept = self.play(number), self.setup(number), columns.kept()
        kept.add(row, self._transcript(number, played))
        if not kept.are_partial:
            # A copy shares what cannot change, so anything else may have.
            before, after = attributes.of(setup), attributes.of(played.game)
            has_more = any(before.get(name, before) is not after[name] for name in after)
            kept.are_partial = self.players is None or has_more or overrides_play(setup)
        columns.winner[row], columns.length[row] = played.winner, played.length
        if played.forfeit is not None:
            columns.forfeits[number] = played.forfeit
        columns.termination[row] = played.termination

    def setup(self, number: int) -> Playable:
        """Where a game starts."""
        return self.setups[(number - self.first) % len(self.setups)]

    def moves_before(self, number: int) -> int:
        """How long the history of that set-up is."""
        return self._history_lengths[(number - self.first) % len(self.setups)]

    @cached_property
    def _history_lengths(self) -> list[int]:
        return [len(setup.history) for setup in self.setups]

    def _transcript(self, number: int, played: Played) -> list[int]:
        _seed, _stream, drawn = state_of(played.rng)
        parts = [drawn >> shift & 0x7FFF for shift in _SHIFTS]
        return parts + played.game._transcript_(self.moves_before(number))

    def play(self, number: int) -> Played:
        """Play one game through its own `play`."""
        rng, setup = ChaCha(self.seed, stream=number), self.setup(number)
        game = copy_with(setup, rng)
        # Only what was asked for is passed, since a subclass's `play` may take nothing else.
        given = {
            "players": self.players and tuple(self._seated(each, setup) for each in self.players),
            "max_moves": self.max_moves,
        }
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
            if referee is None or referee.seat is None or rules.is_fault_of(game, error):
                error.add_note(f"in game {number} of seed {self.seed}")
                raise
            length = referee.moves_made - setup._moves_made_
            if game._moves_made_ != referee.moves_made:
                game = _after(copy_with(setup, rng), referee.moves[:length])
            return Played(
                game, 3 - referee.seat, length, Termination.FORFEIT, rng, reason_for(error)
            )
        return Played(game, winner, game._moves_made_ - setup._moves_made_, termination, rng)

    def _seated(self, player: Any, setup: Playable) -> Player | None:
        if not is_out_of_process(player):
            return cast(Player | None, player)
        own = player._for_(setup)

        def seated(game: Any, rng: Any) -> Any:
            if self.check:
                self.check()
            return own(game, rng)

        seated.__name__ = name_of(own)
        return seated

    def show(self, number: int, transcript: list[int]) -> Playable:
        """The game that has this transcript."""
        if self.has_players:
            # Only playing it again can bring back what it had beside its moves.
            with suppress(Exception):
                played = self.play(number)
                if self._transcript(number, played) == transcript:
                    return played.game
        drawn = sum(part << shift for part, shift in zip(transcript, _SHIFTS, strict=False))
        rng = ChaCha(self.seed, stream=number)
        game = copy_with(self.setup(number), rng)
        if game.rng is None and not overrides_play(game):
            game._play_(rng, {"max_moves": 0})
        game._follow_(transcript[len(_SHIFTS) :])
        set_state(rng, (self.seed, number, drawn))
        return game


def is_built_in(player: object) -> bool:
    """Whether Rust can play it."""
    return type(player) in (Scripted, Search) or any(
        player is ours for ours in (None, perfect, random)
    )


def _after(game: Any, moves: Iterable[Any]) -> Playable:
    for move in moves:
        game.make_move(move)
    played: Playable = game
    return played


def checked_players(
    setup: Playable, players: Iterable[Player | None] | None, max_moves: SupportsIndex | None = None
) -> Players:
    """The players as a tuple, if games can be played with them from this set-up."""
    check_offers(setup, "a Game, a FunkyBoard, a ChessBoard or a TurnGame")
    # One too many is enough to refuse an endless iterator.
    pair = tuple(islice(players, 3)) if isinstance(players, Iterable) else players
    setup._check_(pair, max_moves)
    return pair
