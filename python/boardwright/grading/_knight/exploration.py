"""Looks for a game for each line of play, until one goes wrong."""

import itertools
import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator

from .._findings import Fault, Sketch
from .confirmation import Knight
from .faults import Faults
from .referee import START, Square, after, all_lines, has_choice, replay, steps
from .routes import Route
from .runs import Run, Runner, latest, random_script

_MAX_SCRIPTS = 3_000
# For a program that scripts cannot steer. The rarest lines come once in 243 games, so this many
# miss one about once in 5,000 gradings.
_MAX_SEEDS = 3_000
_BLIND_SEEDS = 300
"""With no reading, only what play() returns can be checked."""
# A move with one chance in three is missed so many times in a row less than once in 10^9.
_ENOUGH_CHANCES = 52


class Games:
    """The games played so far: the lines that were right, and the runs that were not."""

    def __init__(
        self, runner: Runner, knight: Knight | None, played: Iterable[Run], *, steered: bool
    ) -> None:
        self.knight = knight
        self.lines: set[str] = set()
        self.wrong: list[Run] = []
        self._runner = runner
        self._seeded = 0
        self._most_letters = 0
        self._made: defaultdict[object, set[str]] = defaultdict(set)
        """Player 2's moves from each square, and after each list of moves."""
        self._tried_on_edge: set[tuple[Square, int]] = set()
        self._chances: Counter[object] = Counter()
        for run in dict.fromkeys(played):
            self._add(run)
        if knight and steered and not self.wrong:
            self._try_scripts()
        # Seeds far apart: for neighbouring ones, Java's generator gives nearly the same first draw.
        seeds = random.Random(0).sample(range(10**6), _MAX_SEEDS)
        for seed in seeds if knight and steered else seeds[:_BLIND_SEEDS]:
            if self.wrong or len(self.lines) == len(all_lines()) or self.missing_choice():
                break
            self._add(runner.run(seed))

    def missing_choice(self) -> Fault | None:
        """A move that player 2 does not make, in more seeded games than chance can explain."""
        if not self.knight or not self.knight.witnesses:
            return None  # Without the letters, 'r' cannot be told from 'b'.
        often = [key for key, count in self._chances.items() if count >= _ENOUGH_CHANCES]
        for key in sorted(often, key=lambda key: (isinstance(key, str), len(str(key)), str(key))):
            if len(self._made[key]) < len(steps(START)):
                return self._never_made(key)
        return None

    def _never_made(self, key: object) -> Fault:
        prefixes = sorted(line[:count] for line in self.lines for count in range(1, len(line), 2))
        moves = next(moves for moves in prefixes if key in (moves, replay(moves).position))
        square = replay(moves).position
        move = next(move for move in steps(square).values() if move not in self._made[key])
        return Fault(
            Faults.MOVE_NEVER_MADE,
            sketch=Sketch(
                replay(moves), [square, after(square, move)], "A move that is never made"
            ),
            games=self._seeded,
            where=f"on {square}" if key == square else f"after {' '.join(moves)}",
            times=self._chances[key],
            move=move,
            reused=" Each game has only one draw." if self._most_letters == 1 else "",
        )

    def _add(self, run: Run) -> Route | None:
        route = self.knight.winning_route(run) if self.knight else None
        if not run.claims_a_win or (self.knight and not route):
            self.wrong.append(run)
        elif route:
            moves, seeded = route.moves, run.script is None
            self.lines.add(moves)
            self._seeded += seeded
            self._most_letters = max(self._most_letters, len(run.outcomes))
            for count, square in list(enumerate(route.squares[:-1]))[1::2]:
                for key in (square, moves[:count]) if has_choice(square) else ():
                    self._made[key].add(moves[count])
                    self._chances[key] += seeded
        return route

    def _try_scripts(self) -> None:
        """From each new line, try every other outcome of each later draw."""
        found: set[object] = set()
        waiting = deque([(random_script(0), 0)])
        for _ in range(_MAX_SCRIPTS):
            if not waiting or self.wrong:
                return
            script, first_open = waiting.popleft()
            route = self._add(run := self._runner.run(0, script))
            # A lost turn leaves the squares as they were, but the draws fall elsewhere.
            times = itertools.pairwise(time for time, _ in route.visits) if route else ()
            line = route and route.moves, *(run.chance_between(*span) for span in times)
            if line not in found:
                found.add(line)
                for index, other in self._alternatives(run, route, first_open) if route else ():
                    waiting.append(([*script[:index], other, *script[index + 1 :]], index + 1))

    def _alternatives(self, run: Run, route: Route, first: int) -> Iterator[tuple[int, int]]:
        """The draws to change, and to what. On the edge all lines are alike, so once is enough."""
        in_constructor = len(run.outcomes) - len(run.draw_times)
        for index, choice in list(enumerate(run.choices))[first:]:
            time = run.draw_times[index - in_constructor] if index >= in_constructor else -1
            square = latest(list(route.visits), time) or START
            for other in sorted(set(range(run.outcomes[index])) - {choice}):
                if has_choice(square) or (square, other) not in self._tried_on_edge:
                    self._tried_on_edge.add((square, other))
                    yield index, other
