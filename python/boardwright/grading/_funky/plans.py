"""Chooses the games to play: the demo, and drills for what the demo leaves untried.

Plans are made one at a time, so each can depend on what has been counted so far.
"""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .display import Square
from .events import RARE, capture_chances, chances_by_square, event_chances
from .frequencies import ENOUGH, Tally
from .movement import TokenClass, squares_of
from .rules import Rules

_DEMO_SEEDS = range(1, 101)
_DEMO_MOVES = 2_100
_MOVES_A_SQUARE = 45
"""A small board needs fewer."""
_SMALL_GAMES = 30
_SMALL_MOVES = 1_000
_DRILL_MOVES = 12_000
"""The most for one size of board, shared among the classes."""
_WEIGHED_MOVES = 2_000
"""With so many, it shows whether a step that is listed twice is taken more often."""
_WALK = 20
_WINS = 8
_HUNTS = 200
_DRAWS = 25_000
"""A probe takes four times as many in one game for an endless loop."""
_SURE_ROUNDS = 3_000
_SURE_CAPTURES = 60
"""Where so many are due, fewer than a game needs are made less than once in 10^18."""


class Plan(NamedTuple):
    """A game to play."""

    size: int
    squares: Mapping[str, Square]
    """In the order in which the tokens are placed."""
    seed: int
    order: Sequence[str]
    """The tokens to move, until one has won."""
    rounds: int = 0
    """The rounds in `order`, if a correct game is sure to be over by then."""


def trial_plan(rules: Rules) -> Plan:
    """A short game that would look different if squares were numbered in any other way."""
    size, chance = rules.size, random.Random(0)
    layouts = [rules.squares, *(_scattered(rules, size, chance) for _ in range(200))]

    def tells(squares: Mapping[str, Square], symbol: str) -> bool:
        row, column = square = squares[symbol]
        return row != column and rules.kinds[symbol].can_leave(size, square)

    squares = max(layouts, key=lambda s: (_is_lopsided(size, s), any(tells(s, t) for t in s)))
    first = max(squares, key=lambda symbol: tells(squares, symbol))
    return Plan(size, squares, 0, [first, *(symbol for symbol in squares if symbol != first)] * 5)


def demo_plans(rules: Rules, seeds: Sequence[int] | None, tally: Tally) -> Iterator[Plan]:
    """The demo with the instructor's seeds, then with ours until enough moves have been counted."""
    demo = _game(rules, rules.size, rules.squares, 0)
    moves = min(_DEMO_MOVES, _MOVES_A_SQUARE * rules.size**2)
    ours = itertools.takewhile(lambda _: tally.moves.total() < moves, _DEMO_SEEDS)
    return (demo._replace(seed=seed) for seed in itertools.chain(seeds or (), ours))


def further_plans(rules: Rules, tally: Tally, seen: Counter[str]) -> Iterator[Plan]:
    """More games on the demo's board, whose own may never come to some squares or to an end."""
    size, chance = rules.size, random.Random(1)
    # A loose step is too seldom certain to be counted at the edges of more than one board.
    kinds = [kind for kind in rules.classes if kind.jumps or not kind.loose]
    yield from _from_every_square(rules, size, chance)
    yield from _drills(rules, kinds, size, tally, chance)
    hunts = itertools.takewhile(lambda _: seen["wins"] < _WINS, _hunts(rules, chance))
    yield from _within(hunts, tally, 4 * _move_budget(size))


def other_plans(rules: Rules, tally: Tally) -> Iterator[Plan]:
    """Whole games on a small board, and drills on a large one."""
    (small, large), chance = rules.other_sizes, random.Random(0)
    seeds = [_seed(chance) for _ in range(_SMALL_GAMES)]
    games = (_game(rules, small, _scattered(rules, small, chance), seed) for seed in seeds)
    yield from _within(games, tally, _SMALL_MOVES)
    yield from _from_every_square(rules, small, chance)
    yield from _drills(rules, rules.classes, large, tally, chance)


def _game(rules: Rules, size: int, squares: Mapping[str, Square], seed: int) -> Plan:
    """The tokens take turns. Only with a jumper among any two is each round likely to capture."""
    steppers = sum(not kind.jumps for kind in rules.kinds.values())
    if steppers < 2 and _SURE_CAPTURES * size**2 <= _SURE_ROUNDS <= _most_moves(rules):
        return Plan(size, squares, seed, [*squares] * _SURE_ROUNDS, _SURE_ROUNDS)
    order = [*squares] * (_move_budget(size) // 2)
    return Plan(size, squares, seed, order[: _most_moves(rules)])


def _most_moves(rules: Rules) -> int:
    """For one game, in which a token may have to draw once for each of its steps on every move."""
    return _DRAWS // max(8, *(len(kind.steps) for kind in rules.classes))


def _move_budget(size: int) -> int:
    """How many moves two tokens are given to meet."""
    return 12 * size**2


def _from_every_square(rules: Rules, size: int, chance: random.Random) -> Iterator[Plan]:
    """Steps from each square, among them any that has no step to take."""
    for kind in rules.classes:
        for square in () if kind.jumps or kind.loose else squares_of(size):
            mover = chance.choice(rules.symbols_of(kind))
            yield Plan(
                size, _scattered(rules, size, chance, {mover: square}), _seed(chance), [mover]
            )


def _drills(
    rules: Rules, kinds: Sequence[TokenClass], size: int, tally: Tally, chance: random.Random
) -> Iterator[Plan]:
    for kind in kinds:
        drills = _drills_of(rules, kind, size, tally, chance)
        yield from _within(drills, tally, _DRILL_MOVES // len(kinds))


def _drills_of(
    rules: Rules, kind: TokenClass, size: int, tally: Tally, chance: random.Random
) -> Iterator[Plan]:
    """Moves from where each event is likeliest, until it would have been seen."""

    def drill(origin: Square, moves: int) -> Plan:
        mover = chance.choice(rules.symbols_of(kind))
        if kind.jumps:
            return Plan(size, rules.squares, _seed(chance), [mover] * _WALK)
        targets = list(capture_chances(kind, size, origin))
        chance.shuffle(targets)
        prey = zip((symbol for symbol in rules.squares if symbol != mover), targets, strict=False)
        squares = _scattered(rules, size, chance, {mover: origin, **dict(prey)})
        return Plan(size, squares, _seed(chance), [mover] * moves)

    def use(square: Square) -> float:
        chances = event_chances(kind, size, square).items()
        return sum(share for event, share in chances if tally.expected[event] < ENOUGH)

    for event, chances in sorted(chances_by_square(kind, size).items()):
        if tally.expected[event] >= ENOUGH or (event.rank == RARE and size != rules.size):
            continue
        origin = max(chances, key=lambda square: (round(chances[square], 9), use(square)))
        # A walk is cheaper than new games, if the event can happen on most of its squares.
        moves = _WALK if 2 * len(chances) > size**2 else 1
        while tally.expected[event] < ENOUGH:
            yield drill(origin, moves)
    if len(set(kind.steps)) < len(kind.steps):
        origin = max(squares_of(size), key=lambda square: len(kind.targets(size, square)))
        while tally.moves[kind.name] < _WEIGHED_MOVES and len(kind.targets(size, origin)) > 1:
            yield drill(origin, _WALK // 4)


def _hunts(rules: Rules, chance: random.Random) -> Iterator[Plan]:
    """One token moves alone, with all the others on a path that it can take."""
    size = rules.size
    for hunter in itertools.islice(itertools.cycle(rules.squares), _HUNTS):
        symbols = [hunter, *(symbol for symbol in rules.squares if symbol != hunter)]
        paths = (_path(rules.kinds[hunter], size, len(symbols), chance) for _ in range(size**2))
        if path := next(filter(None, paths), None):
            squares = _scattered(rules, size, chance, dict(zip(symbols, path, strict=True)))
            moves = min(_move_budget(size), _most_moves(rules))
            yield Plan(size, squares, _seed(chance), [hunter] * moves)


def _path(kind: TokenClass, size: int, length: int, chance: random.Random) -> list[Square] | None:
    path = [divmod(chance.randrange(size**2), size)]
    while len(path) < length:
        if not (onward := [s for s in kind.targets(size, path[-1]) if s not in path]):
            return None
        path.append(chance.choice(onward))
    return path


def _within(plans: Iterable[Plan], tally: Tally, moves: int) -> Iterator[Plan]:
    """The plans, until so many more moves have been made."""
    most = tally.moves.total() + moves
    return itertools.takewhile(lambda _: tally.moves.total() < most, plans)


def _scattered(
    rules: Rules, size: int, chance: random.Random, fixed: Mapping[str, Square] | None = None
) -> dict[str, Square]:
    """The tokens in their order, on the `fixed` squares or else at random."""
    fixed = fixed or {}
    free = [square for square in squares_of(size) if square not in fixed.values()]
    drawn = iter(chance.sample(free, len(rules.squares) - len(fixed)))
    return {symbol: fixed.get(symbol) or next(drawn) for symbol in rules.squares}


def _seed(chance: random.Random) -> int:
    # Far apart: for neighbouring seeds, Java's generator gives nearly the same first draw.
    return chance.randrange(2**31)


def _is_lopsided(size: int, squares: Mapping[str, Square]) -> bool:
    """Whether every turn and mirror image of the position differs from it."""
    views, last = set(), size - 1
    view = tuple(squares.values())
    for _ in range(4):
        view = tuple((column, last - row) for row, column in view)
        views |= {view, tuple((column, row) for row, column in view)}
    return len(views) == 8
