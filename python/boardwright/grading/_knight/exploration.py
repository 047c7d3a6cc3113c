"""Looks for games in which player 2 makes every reply that it can, until one goes wrong.

Which replies there are depends on player 1's moves, so they are learnt from the games: after each
list of moves if the lines are few, and else on each square.
"""

import itertools
import math
import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from .._findings import Fault, Finding, Sketch, failed, passed, unverified
from .confirmation import Knight
from .faults import Faults
from .referee import START, Square
from .routes import Route
from .runs import Run, Runner, latest, random_script

MAX_LINES = 500
"""If no winning strategy allows more, every line is played."""
_MAX_SCRIPTS = 3_000
# For a program that scripts cannot steer. Under the usual rules the rarest lines come once in 243
# games, so this many miss one about once in 5,000 gradings. A large board gets fewer.
_MAX_SEEDS, _MAX_SQUARES_WATCHED = 3_000, 600_000
_FIRST_SEEDS = 300
"""With no reading, only what play() returns can be checked, and these are all."""
_BY_CHANCE = 1e-9

Turn = Square | str
"""One of player 2's turns: the knight's square, or the moves so far."""


class Games:
    """The games played so far: the lines that were right, and the runs that were not."""

    def __init__(
        self, runner: Runner, knight: Knight | None, played: Iterable[Run], *, steered: bool
    ) -> None:
        self.knight = knight
        self.wrong: list[Run] = []
        self._runner = runner
        self._referee = referee = runner.referee
        self._by_line = referee.most_lines <= MAX_LINES
        self._lines: set[str] = set()
        self._answers: dict[str, str] = {}
        """Player 1's move after each list of moves."""
        self._turns: dict[Turn, tuple[str, Square]] = {}
        """The moves that lead to each turn, and its square."""
        self._made: defaultdict[Turn, set[str]] = defaultdict(set)
        self._open: set[Turn] = set()
        """The turns at which some legal move has not been made."""
        self._scripts: dict[Turn, Sequence[int]] = {}
        """Draws that lead to each turn, or towards it."""
        self._tried: set[object] = set()
        self._chances: Counter[Turn] = Counter()
        self._seeded = 0
        self._most_letters = 0
        # A legal move is missed so many times in a row less often than `_BY_CHANCE`.
        self._enough_chances = math.ceil(math.log(_BY_CHANCE, 1 - 1 / max(len(referee.moves), 3)))

        for run in dict.fromkeys(played):
            self._add(run)
        if knight and steered and not self.wrong:
            self._try_scripts()
        count = min(_MAX_SEEDS, _MAX_SQUARES_WATCHED // (referee.rows * referee.columns))
        # Seeds far apart: for neighbouring ones, Java's generator gives nearly the same first draw.
        seeds = random.Random(0).sample(range(10**6), _MAX_SEEDS)[:count]
        self._try_seeds(seeds[:_FIRST_SEEDS])
        if knight and steered:
            self._try_late_seeds(count)
            self._try_seeds(seeds[_FIRST_SEEDS:])

    def shortfall(self) -> Finding | None:
        """A fault or a doubt, if some reply of player 2 was not seen."""
        if not (unseen := self._unseen()):
            return None
        if missing := self._missing_choice():
            return failed(missing)
        referee = self._referee
        if not self._by_line:
            seen = self._replies()
            return unverified(Fault(Faults.REPLIES_NOT_SEEN, seen=seen, total=seen + len(unseen)))
        total = len(self._lines) + sum(int(referee.fewest_lines[square]) for square in unseen)
        told = f"the {total}" if referee.one_strategy else f"at least {total}"
        return unverified(Fault(Faults.LINES_NOT_SEEN, seen=len(self._lines), total=told))

    def success(self) -> Finding:
        """Says what was tried."""
        count = len(self._lines)
        if self._by_line:
            ways = f"all {count} ways" if count > 1 else "the one way"
            return passed(f"Player 1 wins {ways} that a game can go, and every move is legal.")
        squares = sum(not isinstance(turn, str) for turn in self._turns)
        return passed(
            "Not every way that a game can go was tried. Instead, on every square where this "
            f"player 1 gave player 2 a turn ({squares:,}), player 2 made every legal reply "
            f"({self._replies():,} in all). Player 1 wins each of those games, and every move is "
            "legal."
        )

    def _replies(self) -> int:
        return sum(len(made) for turn, made in self._made.items() if not isinstance(turn, str))

    def _wanted(self) -> list[Turn]:
        """The open turns that count."""
        return [turn for turn in self._open if isinstance(turn, str) == self._by_line]

    def _unseen(self) -> list[Square]:
        """Where each reply that has not been made would lead."""
        return [
            target
            for turn in self._wanted()
            for target, move in self._referee.steps(self._turns[turn][1]).items()
            if move not in self._made[turn]
        ]

    def _is_settled(self) -> bool:
        return bool(self.wrong or (self._lines and not self._wanted()) or self._missing_choice())

    def _missing_choice(self) -> Fault | None:
        """A move that player 2 does not make, in more seeded games than chance can explain."""
        if not self.knight or not self.knight.witnesses:
            return None  # Without the letters, a move cannot be told from its mirror image.
        often = [turn for turn in self._open if self._chances[turn] >= self._enough_chances]
        if not often:
            return None
        turn = min(often, key=lambda turn: (isinstance(turn, str), len(str(turn)), str(turn)))
        moves, square = self._turns[turn]
        steps = self._referee.steps(square)
        target = next(target for target, move in steps.items() if move not in self._made[turn])
        reused = self._most_letters == 1 and self._referee.fewest_choices > 1
        return Fault(
            Faults.MOVE_NEVER_MADE,
            sketch=Sketch(
                self._referee.replay(moves), [square, target], "A move that is never made"
            ),
            games=self._seeded,
            where=f"on {square}" if turn == square else f"after {' '.join(moves)}",
            times=self._chances[turn],
            move=steps[target],
            reused=" Each game has only one draw." if reused else "",
        )

    def _add(self, run: Run) -> Route | None:
        route = self.knight.winning_route(run) if self.knight else None
        if not run.claims_a_win or (self.knight and not route):
            self.wrong.append(run)
        elif route:
            self._note(run, route)
        return route

    def _note(self, run: Run, route: Route) -> None:
        moves, seeded = route.moves, run.script is None
        self._lines.add(moves)
        self._seeded += seeded
        self._most_letters = max(self._most_letters, len(run.outcomes))
        for count in range(0, len(moves) if self._by_line else 0, 2):
            # A player 1 that picks among its winning moves at random has no fixed set of lines.
            self._by_line &= self._answers.setdefault(moves[:count], moves[count]) == moves[count]
        for count, square in list(enumerate(route.squares[:-1]))[1::2]:
            before = moves[:count]
            for turn in self._names(before, square):
                self._turns[turn] = min(self._turns.get(turn, (before, square)), (before, square))
                self._made[turn].add(moves[count])
                self._chances[turn] += seeded
                self._open.add(turn)
                if len(self._made[turn]) == len(self._referee.steps(square)):
                    self._open.remove(turn)
                if run.script is not None:
                    script = run.script[: run.draws_before(route.visits[count - 1][0])]
                    self._scripts.setdefault(turn, script)

    def _names(self, before: str, square: Square) -> tuple[Turn, ...]:
        return (square, before) if self._by_line else (square,)

    def _try_seeds(self, seeds: Iterable[int]) -> None:
        for seed in seeds:
            if self._is_settled():
                return
            self._add(self._runner.run(seed))

    def _try_late_seeds(self, count: int) -> None:
        """Steer to an open turn, and leave the rest to chance.

        A script gives a fraction or a wide draw only three values, which may be too few.
        """
        tries: Counter[Turn] = Counter()
        replies: defaultdict[Turn, list[str]] = defaultdict(list)
        for seed in random.Random(1).sample(range(10**6), count):
            turns = [turn for turn in self._wanted() if turn in self._scripts]
            if not turns or self._is_settled():
                return
            turn = min(turns, key=lambda turn: (tries[turn] // self._enough_chances, str(turn)))
            tries[turn] += 1
            route = self._add(self._runner.run(seed, self._scripts[turn]))
            for number, (square, move) in enumerate(route.replies if route else ()):
                if route and turn in (square, route.moves[: 2 * number + 1]):
                    replies[turn].append(move)
            # Only if the reply varies is it known to be left to chance.
            if len(set(replies[turn])) > 1 and len(replies[turn]) >= self._enough_chances:
                self._chances[turn] += len(replies[turn])
                self._seeded += tries.pop(turn)
                del replies[turn]

    def _try_scripts(self) -> None:
        """From each game that shows something new, try every other outcome of each later draw."""
        referee = self._referee
        found: set[object] = set()
        waiting = deque([(random_script(referee, 0), 0, START)])
        played = 0
        while waiting and played < _MAX_SCRIPTS and not self.wrong:
            script, first_open, square = waiting.popleft()
            if not self._by_line:
                if played and not self._wanted():
                    return
                if all((square, move) in found for move in referee.steps(square).values()):
                    continue
                # A fresh ending makes several new replies in one game.
                script = script[:first_open] + random_script(referee, played)[first_open:]
            played += 1
            if not (route := self._add(run := self._runner.run(0, script))):
                continue
            # A lost turn leaves the squares as they were, but the draws fall elsewhere.
            times = itertools.pairwise(time for time, _ in route.visits)
            line = route.moves, *(run.chance_between(*span) for span in times)
            shown = {line} if self._by_line else {*route.replies}
            if not found.issuperset(shown):
                found.update(shown)
                waiting += (
                    ([*script[:index], other, *script[index + 1 :]], index + 1, square)
                    for index, other, square in self._alternatives(run, route, first_open)
                )

    def _alternatives(
        self, run: Run, route: Route, first: int
    ) -> Iterator[tuple[int, int, Square]]:
        """The draws to change, to what, and where the knight then stands."""
        referee, choices = self._referee, run.choices
        in_constructor = len(run.outcomes) - len(run.draw_times)
        arrivals = [(time, (time, square)) for time, square in route.visits]
        for index, choice in list(enumerate(choices))[first:]:
            time = run.draw_times[index - in_constructor] if index >= in_constructor else -1
            since, square = latest(arrivals, time) or (None, START)
            earlier = choices[0 if since is None else run.draws_before(since) : index]
            for other in sorted(set(range(run.outcomes[index])) - {choice}):
                # Where one move is left all lines are alike, so once is enough.
                trial = (square, other, *(earlier if referee.has_choice(square) else ()))
                if trial not in self._tried or (self._by_line and referee.has_choice(square)):
                    self._tried.add(trial)
                    yield index, other, square
