"""What the engine says of the knight race under one set of rules."""

import copy
import statistics
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from boardwright._native import Game

Square = tuple[int, int]
Visit = tuple[int, Square]
"""When the knight was seen where."""

START = (0, 0)
_Choose = Callable[[Iterable[float]], float]


class Referee:
    """The squares and moves of a set-up. A game is right if player 1 never lets the win go."""

    def __init__(self, setup: Game) -> None:
        self.rows, self.columns = setup.rows, setup.columns
        self.corner = (self.rows - 1, self.columns - 1)
        self.moves = setup.steps
        """Each letter's step, in the order of the move array."""
        self.last_mover_wins = setup.last_mover_wins
        self.as_written = {letter: letter for letter in self.moves}
        letters = {step: letter for letter, step in self.moves.items()}
        self.mirrored = {
            letter: letters[right, down]
            for letter, (down, right) in self.moves.items()
            if (right, down) in letters
        }
        """The move that each becomes with rows for columns, where there is one."""
        self.symmetric = self.rows == self.columns and len(self.mirrored) == len(self.moves)
        """Whether it is the same game with rows for columns."""
        self._steps = _reachable(self.replay(""))

    def replay(self, moves: str) -> Game:
        """The engine's game after those moves."""
        game = Game(
            0,
            rows=self.rows,
            columns=self.columns,
            moves=self.moves,
            last_mover_wins=self.last_mover_wins,
        )
        for move in moves:
            game.make_move(move)
        return game

    def letter(self, value: object) -> str | None:
        """The move that a submission's value names: in either case, unless both are moves."""
        text = str(value)
        return next((each for each in (text, text.swapcase()) if each in self.moves), None)

    def on_board(self, square: Square) -> bool:
        """Whether the square exists."""
        return 0 <= square[0] < self.rows and 0 <= square[1] < self.columns

    def steps(self, square: Square) -> Mapping[Square, str]:
        """Where the knight may go from this square, and by which move, if it can come here."""
        return self._steps.get(square, {})

    def after(self, square: Square, move: str) -> Square | None:
        """Where a move leads, if it is legal."""
        return next((target for target, each in self.steps(square).items() if each == move), None)

    def has_choice(self, square: Square) -> bool:
        """Whether more than one move is legal there. If not, it never is again in that game."""
        return len(self.steps(square)) > 1

    def is_end(self, square: Square) -> bool:
        """Whether a round ends there."""
        return self._steps.get(square) == {}

    def is_winning(self, square: Square) -> bool:
        """Whether the player to move can force a win. In a right game, that is player 1."""
        return bool(self._winning[square[0]][square[1]])

    def winning_steps(self, square: Square) -> list[Square]:
        """Where the player to move may go and still win by force."""
        return [target for target in self.steps(square) if not self.is_winning(target)]

    def may_lead_on(self, origin: Square, square: Square) -> bool:
        """Whether a legal move could pass over or land on that square."""
        return any(between(origin, square, target) for target in self.steps(origin))

    @cached_property
    def _winning(self) -> list[list[bool]]:
        # Not before it is needed, as it imports numpy.
        winning: list[list[bool]] = self.replay("").winning_squares().tolist()
        return winning

    @cached_property
    def openings(self) -> list[Square]:
        """The squares on which a right game's first move may land."""
        return self.winning_steps(START)

    @cached_property
    def right_steps(self) -> dict[Square, list[Square]]:
        """Each square of a right game, in order, with those that may follow it."""
        found: dict[Square, list[Square]] = {}
        reached = {START}
        for square in sorted(self._steps):  # No move goes back.
            if square in reached:
                mine = self.is_winning(square)
                found[square] = self.winning_steps(square) if mine else list(self.steps(square))
                reached.update(found[square])
        return found

    @cached_property
    def ends(self) -> list[Square]:
        """The squares on which a round can end."""
        return list(filter(self.is_end, self._steps))

    @cached_property
    def one_strategy(self) -> bool:
        """Whether player 1 never has two moves that win."""
        return all(len(self.winning_steps(square)) < 2 for square in self.right_steps)

    @cached_property
    def fewest_lines(self) -> dict[Square, float]:
        """How many ways a right game can go on from each square, whichever strategy is played."""
        return self._measure(min, sum, lambda *_: 0, at_end=1)

    @cached_property
    def most_lines(self) -> float:
        """How many ways a game can go under the winning strategy that allows most."""
        return self._measure(max, sum, lambda *_: 0, at_end=1)[START]

    @cached_property
    def shortest(self) -> int:
        """The fewest moves in a right game."""
        return int(self._measure(min, min, lambda *_: 1)[START])

    @cached_property
    def longest(self) -> int:
        """The most moves in a right game."""
        return int(self._measure(max, max, lambda *_: 1)[START])

    @cached_property
    def fewest_choices(self) -> int:
        """How often player 2 has a choice in every right game."""
        return int(self._measure(min, min, self._is_chosen)[START])

    @cached_property
    def mean_choices(self) -> float:
        """How often player 2 has a choice on average, whichever strategy is played."""
        return self._measure(min, statistics.fmean, self._is_chosen)[START]

    @cached_property
    def changes(self) -> tuple[int, int]:
        """How often the row, and the column, changes in some game of every winning strategy."""
        rows = self._measure(min, max, lambda origin, target: origin[0] != target[0])
        columns = self._measure(min, max, lambda origin, target: origin[1] != target[1])
        return int(rows[START]), int(columns[START])

    @cached_property
    def fewest_changes(self) -> int:
        """How often a coordinate that must change does so in every right game."""
        rows = self._measure(min, min, lambda origin, target: origin[0] != target[0])
        columns = self._measure(min, min, lambda origin, target: origin[1] != target[1])
        counts = zip((rows[START], columns[START]), self.changes, strict=True)
        return int(min((count for count, changes in counts if changes), default=0))

    def _is_chosen(self, origin: Square, target: Square) -> bool:
        return self.has_choice(origin) and not self.is_winning(origin)

    def _measure(
        self, one: _Choose, two: _Choose, gain: Callable[[Square, Square], float], at_end: int = 0
    ) -> dict[Square, float]:
        """Add up a gain for each move of the right games, with each player's moves combined so."""
        totals: dict[Square, float] = {}
        for square, targets in reversed(self.right_steps.items()):
            options = [gain(square, target) + totals[target] for target in targets]
            combine = one if self.is_winning(square) else two
            totals[square] = combine(options) if options else at_end
        return totals


def between(origin: Square, square: Square, target: Square) -> bool:
    """Whether a piece that never goes back can pass that square on its way."""
    return origin[0] <= square[0] <= target[0] and origin[1] <= square[1] <= target[1]


def _reachable(start: Game) -> dict[Square, dict[Square, str]]:
    found: dict[Square, dict[Square, str]] = {START: {}}
    games = [start]
    while games:
        game = games.pop()
        for move in game.legal_moves():
            moved = copy.copy(game)
            moved.make_move(move)
            found[game.position][moved.position] = move
            if moved.position not in found:
                found[moved.position] = {}
                games.append(moved)
    return found


USUAL = Referee(Game(0))
