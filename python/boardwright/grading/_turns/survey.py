"""Explores a `TurnGame` before any student is graded, and prepares the lines to try.

The work is counted and never timed, so that every process comes to the same lines.
"""

import hashlib
import itertools
import random
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from boardwright._turns import TurnGame, rules
from boardwright.errors import RulesError

from .board import MOST_TRIED, SAMPLED, TurnBoard
from .near_misses import near_misses

LONGEST_LINE = 1_000
LONGEST_GAME = 200
_STEPS = 30_000
"""Moves made in the search, and again in random games. A long list of moves counts for more."""
_MOVES_A_STEP = 16
_CALLS = 50_000
"""About how many calls of a submission the prepared lines may take."""
_CALLS_A_LINE = 30
_FIRST_POSITIONS = 50


@dataclass(eq=False, slots=True)
class _Node:
    """A position, and one way to it."""

    parent: "_Node | None"
    move: str
    depth: int
    state: Any
    moves: list[str]
    result: int | None

    @property
    def player(self) -> int:
        return self.depth % 2 + 1

    @property
    def position(self) -> Hashable:
        return self.state, self.player

    @property
    def line(self) -> list[str]:
        node, moves = self, []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]


class Survey:
    """What is known of a game. Making one raises RulesError if its rules fail on the way."""

    def __init__(self, game: TurnGame) -> None:
        self.game = game
        self._steps = 0
        self._digest = hashlib.sha256()
        nodes, self.is_whole = self._search(self._node(None, "", rules.start(game)))
        """Whether every position that can be reached was seen."""
        nodes += [] if self.is_whole else self._playouts(nodes[0])
        legal = {move for node in nodes for move in node.moves}
        self.moves = sorted(legal | near_misses(legal))
        """Every move that is legal somewhere, and some that look as if they might be."""
        self.has_illegal_moves = any(len(node.moves) < len(self.moves) for node in nodes)
        self.has_endings = any(node.result is not None for node in nodes)
        chosen = sorted(self._affordable(_best_first(nodes)), key=lambda node: node.depth)
        self.lines = list(map(self._checked, chosen))
        """Shortest first."""
        self.endings = [node.line for node in chosen if node.result is not None]
        """The lines that end the game."""
        reached, known = ({node.position for node in some} for some in (chosen, nodes))
        self.tries_every_position = self.is_whole and reached == known

    def random_game(self, seed: int) -> list[str]:
        """The moves of a seeded game, which is cut off if it is long."""
        chance, board = random.Random(seed), TurnBoard(self.game)
        while len(board.line.moves) < LONGEST_GAME and (moves := board.moves):
            board.make_move(chance.choice(moves))
        return board.line.moves

    def fingerprint(self, seeds: Iterable[int]) -> str:
        """Of all that the rules say where a submission is tried, however they are written."""
        digest = self._digest.copy()
        for seed in () if self.is_whole else seeds:
            board = TurnBoard(self.game)
            for move in self.random_game(seed):
                digest.update(_outlook(board, SAMPLED))
                board.make_move(move)
            digest.update(ascii(board.result).encode())
        return digest.hexdigest()

    def _node(self, parent: _Node | None, move: str, state: Any) -> _Node:
        depth = parent.depth + 1 if parent else 0
        moves = sorted(set(rules.moves_from(self.game, state, depth % 2 + 1)))
        result = None if moves else rules.winner_at(self.game, state, depth % 2 + 1) or 0
        self._steps += 1 + len(moves) // _MOVES_A_STEP
        self._digest.update(ascii((moves, result)).encode())
        return _Node(parent, move, depth, state, moves, result)

    def _child(self, node: _Node, move: str) -> _Node:
        return self._node(node, move, rules.after(self.game, node.state, node.player, move))

    def _search(self, start: _Node) -> tuple[list[_Node], bool]:
        """Breadth first: a node for each move from each position, and whether that is all."""
        nodes, pending, numbers = [start], deque([start]), {start.position: 0}
        while pending:
            node = pending.popleft()
            for move in node.moves:
                if self._steps > _STEPS or node.depth == LONGEST_LINE:
                    return nodes, False
                nodes.append(child := self._child(node, move))
                if child.position not in numbers:
                    numbers[child.position] = len(numbers)
                    pending.append(child)
                self._digest.update(b"%d" % numbers[child.position])
        return nodes, True

    def _playouts(self, start: _Node) -> Iterator[_Node]:
        """Random games, which reach the endings of a game that is too large to search."""
        chance, self._steps = random.Random(0), 0
        while self._steps < _STEPS:
            node = start
            while node.moves and node.depth < LONGEST_LINE:
                yield (node := self._child(node, chance.choice(node.moves)))

    def _affordable(self, nodes: Iterable[_Node]) -> Iterator[_Node]:
        calls, lines = 0, set()
        for node in nodes:
            if (line := tuple(node.line)) in lines:
                continue
            lines.add(line)
            yield node
            legal, illegal = len(node.moves), len(self.moves) - len(node.moves)
            calls += _CALLS_A_LINE + 2 * node.depth
            calls += 3 * min(legal, MOST_TRIED) + min(illegal, MOST_TRIED)
            if calls > _CALLS:
                return

    def _checked(self, node: _Node) -> list[str]:
        """The node's line. What grading will ask of the rules there is asked now."""
        line = node.line
        board = TurnBoard(self.game).after(line)
        if (board.line.moves, board.moves, board.result) != (line, node.moves, node.result):
            raise RulesError(
                f"{type(self.game).__name__}'s rules gave different answers when the moves "
                f"{rules.shown(line)} were played again: they must depend on nothing but their "
                "arguments"
            )
        self._digest.update(_outlook(board, MOST_TRIED))
        self._digest.update(ascii(rules.grid(self.game, node.state)).encode())
        return line


def _outlook(board: TurnBoard, most: int) -> bytes:
    """The legal moves, and what comes of those that are tried."""
    results = [board.after([move]).result for move in board.some(board.moves, most)]
    return ascii((board.moves, results)).encode()


def _best_first(nodes: Sequence[_Node]) -> Iterator[_Node]:
    """The positions that are likeliest to show a fault, and then other ways to the same ones."""
    nearest = sorted(nodes, key=lambda node: node.depth)
    distinct = _first_of_each(nearest, [node.position for node in nearest])
    ended = [node for node in distinct if node.result is not None]
    chance = random.Random(0)

    def shuffled(some: Sequence[_Node]) -> list[_Node]:
        return chance.sample(some, len(some))

    yield distinct[0]
    yield from _first_of_each(ended, [(node.result, node.player) for node in ended])
    # These take turns, so that no one sort uses up all the calls.
    sorts = (
        distinct[:_FIRST_POSITIONS],
        _first_of_each(nearest, [(node.move, node.player) for node in nearest]),
        _first_of_each(distinct, [(len(node.moves), node.player) for node in distinct]),
        _first_of_each(distinct, [tuple(node.moves) for node in distinct]),
        _first_of_each(ended, [(node.move, node.player, node.result) for node in ended]),
        shuffled(ended),
        shuffled(distinct),
    )
    yield from filter(None, itertools.chain.from_iterable(itertools.zip_longest(*sorts)))
    yield from shuffled(nodes)


def _first_of_each(nodes: Sequence[_Node], keys: Sequence[Hashable]) -> list[_Node]:
    found: dict[Hashable, _Node] = {}
    for node, key in zip(nodes, keys, strict=True):
        found.setdefault(key, node)
    return list(found.values())
