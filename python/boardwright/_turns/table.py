"""Runs a game's rules on every state that can be reached, to make the table that Rust works on."""

import gc
import random
import sys
from array import array
from typing import Any, NamedTuple

from boardwright._native import TurnTable
from boardwright._turns import rules
from boardwright.errors import BoardwrightError, RulesError

MOST_STATES = 1_000_000
MOST_MOVES = 20_000_000
MOST_MEGABYTES = 500
_WEIGHED_EVERY = 256
_DEPTH_WEIGHED = 4


class TooLargeError(BoardwrightError):
    """The game has no table. The message says which limit it passes."""


class StateGraph(NamedTuple):
    """A game's table: the states, numbered, and the moves between them."""

    native: TurnTable
    nodes: dict[int, dict[Any, int]]
    """For each player, the node of each state in which that player is to move."""

    def node(self, game: rules.Rules, state: Any, player: int) -> int:
        if state not in self.nodes[player]:
            raise RulesError(
                f"{type(game).__name__}'s rules no longer lead to {rules.shown(state)}: they must "
                "depend on nothing that changes, and equal states must have equal hashes"
            )
        return self.nodes[player][state]


def tabulate(game: rules.Rules) -> StateGraph:
    """The table, whose node 0 is the start."""
    start = rules.start(game)
    nodes: dict[int, dict[Any, int]] = {1: {start: 0}, 2: {}}
    # As `TurnTable` takes them: four numbers for each node.
    fields, targets = array("I", [0, 0, 1, 0]), array("I")
    pending, states, size = [start], 1, 0
    pending_nodes = array("I", [0])
    # In a random order most moves lead somewhere new, so too large a game is soon found out.
    draw, after = random.Random(0).random, game.after
    while pending:
        index = int(draw() * len(pending))
        state, node = pending[index], pending_nodes[index]
        pending[index], pending_nodes[index] = pending[-1], pending_nodes[-1]
        del pending[-1], pending_nodes[-1]

        player = fields[4 * node + 2]
        moves = rules.moves_from(game, state, player)
        fields[4 * node], fields[4 * node + 1] = len(targets), len(moves)
        if not moves:
            fields[4 * node + 3] = rules.winner_at(game, state, player) or 0
        own, others = nodes[player], nodes[3 - player]
        for move in moves:
            # `rules.after` would double the time of this loop, so it only words what went wrong.
            try:
                reached = after(state, player, move)
                target = others.get(reached)
            except Exception as error:
                rules.after(game, state, player, move)
                raise rules.failure(error, game, "after", state, player, move) from error
            if target is None:
                if reached is None:
                    rules.after(game, state, player, move)
                target = others[reached] = len(own) + len(others)
                fields.extend((0, 0, 3 - player, 0))
                pending.append(reached)
                pending_nodes.append(target)
                states += reached not in own
                if not target % _WEIGHED_EVERY:
                    size += _WEIGHED_EVERY * _bytes_added(reached, state)
                    _check_size(states, len(targets), size)
            targets.append(target)
        if len(targets) > MOST_MOVES:
            break
    _check_size(states, len(targets), size)
    return StateGraph(TurnTable(fields.tobytes(), targets.tobytes()), nodes)


def _check_size(states: int, moves: int, size: int) -> None:
    if states > MOST_STATES:
        raise TooLargeError(f"more than {MOST_STATES} states")
    if moves > MOST_MOVES:
        raise TooLargeError(f"more than {MOST_MOVES} moves between its states")
    if size > MOST_MEGABYTES * 10**6:
        raise TooLargeError(f"states that take more than {MOST_MEGABYTES} MB")


def _bytes_added(state: object, earlier: object) -> int:
    """About the size of those parts of a state that it does not share with the one before."""
    shared = _parts(earlier)
    return sum(sys.getsizeof(part) for key, part in _parts(state).items() if key not in shared)


def _parts(state: object) -> dict[int, object]:
    parts, level = {id(state): state}, [state]
    for _ in range(_DEPTH_WEIGHED):
        found = {id(part): part for part in gc.get_referents(*level) if not callable(part)}
        level = [part for key, part in found.items() if key not in parts]
        parts |= found
    return parts
