"""Finds the reading that shows a submission's game, and drives it through every line of play."""

import itertools
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from .._rubric import Finding, failed, passed, unverified
from . import referee
from .boards import mismatch
from .fitting import Fit, best_readings, most_telling, two_knights
from .readings import Reading
from .referee import Ruling
from .runs import SCRIPT_LENGTH, Run, Runner, random_script, until_stopped
from .turns import skipped_turn

SAMPLE_SCRIPTS = 24
REPEATED_SCRIPTS = 6
MAX_SAMPLE = 60
MAX_EXPLORED = 3_000
SPARE_SEEDS = range(1_000, 1_300)


class Inquiry:
    """What a submission really played, over seeded games and every scripted line."""

    def __init__(self, runner: Runner, seeded: Sequence[Run]) -> None:
        self._runner = runner
        scripted = until_stopped(runner.run(n, random_script(n)) for n in range(SAMPLE_SCRIPTS))
        self._runs = [*scripted, *seeded]
        self._scripted = scripted
        self._sample = self._runs[:MAX_SAMPLE]
        self._rivals: list[Reading] = []
        seen = [run for run in self._sample if _fully_seen(run)]
        fits = best_readings(seen) if seen else {}
        self._reading = self._choose_reading(fits, len(seen))
        self._rulings: list[Ruling] = []
        self._review()
        self._steady = self._follows_its_draws()
        if self._steady and not self._decided:
            self._explore()
        if not self._decided and len(self._lines) < len(referee.all_lines()) and self._draws:
            self._runs += runner.seeded(SPARE_SEEDS)
            self._review()
        if self._reading and any(ruling.fault for ruling in self._rulings):
            self._retell(most_telling(fits, self._reading.likelihood))

    def simulates(self) -> Finding:
        """Whether a game is played at all."""
        if self._reading:
            return passed(f"a game is played out in {self._reading.source}")
        if self._simulates_nothing():
            return failed(
                "play() returns an answer without simulating a game: no variable follows the "
                "knight. The assignment gives this 0, with no partial credit."
            )
        return self._unseen()

    def uses_generator(self) -> Finding:
        """Whether the given generator, and nothing else, decides player 2's moves."""
        if all(run.answer.error for run in self._runs) and not self._draws:
            return self.evidence(self._runs[0])
        if not self._draws:
            return self._astray(
                "The generator that was given is ignored: nothing is drawn from it."
            )
        if not self._steady:
            return self._astray(
                "The same draws from the given generator lead to different games, so player 2 "
                "moves by another generator."
            )
        if self._reading and len(self._lines) == 1 and len(self._rulings[0].moves) > 1:
            return self._astray(
                "The generator is drawn from, but the game is the same whatever it gives."
            )
        if self._simulates_nothing():
            return failed("Numbers are drawn from the generator, but they move nothing.")
        return passed("player 2's moves come from the generator that was given")

    def every_line(self) -> Finding:
        """Whether each line of play is the engine's game, and all of them can happen."""
        pairs = zip(self._runs, self._rulings, strict=True)
        if faulty := [(run, ruling) for run, ruling in pairs if ruling.fault]:
            run, _ = min(faulty, key=lambda pair: self._weakness(*pair))
            return self._two_knights(run) or self.evidence(run)
        if not self._reading:
            return self.simulates()
        if not all(map(_fully_seen, self._runs)):
            return unverified("in some games it changes too many variables to be followed")
        if not (self._draws and self._steady):
            return failed("The lines cannot be tried, as the generator does not decide them.")
        total, seen = len(referee.all_lines()), len(self._lines)
        if seen == total:
            doubt = self._skipped_turn(self._reading) or self._other_game(self._reading)
            return doubt or passed(f"all {total} lines of play are the engine's, move for move")
        if two := self._two_knights(self._runs[0]):
            return two
        tally = f"Only {seen} of the {total} lines of play ever happen."
        if missing := referee.missing_choice(self._lines):
            moves, fault = missing
            message = f"Whatever the generator draws, {fault}. {tally}"
            if max(len(run.outcomes) for run in self._runs) == 1:
                message += " One draw is reused for the whole game."
            return failed(message, referee.replay(moves))
        return unverified(f"{tally} Those are right.")

    def evidence(self, run: Run) -> Finding:
        """The fault of a game that has one."""
        moves, fault, _ = self._rule(run)
        if run.inherits and not self._rule(self._runner.run(run.seed)).fault:
            fault = f"{fault}, because static fields keep their values from the game before"
        if not self._reading:
            return failed(f"{run.label}, {fault}.")
        played = f"The moves were {' '.join(moves)}" if moves else "No move had been made"
        return failed(
            f"{run.label}, {fault}. {played} (read from {self._reading.source}; squares are "
            "row and column, from 0).",
            referee.replay(moves),
        )

    def _astray(self, fault: str) -> Finding:
        """A fault in using the generator, with a game that is not the one its seed should give."""
        for run, ruling in zip(self._runs, self._rulings, strict=True):
            due = referee.seeded_line(run.seed)
            if run.script is None and ruling.moves and ruling.moves != due:
                played = f"it plays {' '.join(ruling.moves)}, where the seed gives {' '.join(due)}"
                return failed(f"{fault} {run.label}, {played}.", referee.replay(ruling.moves))
        return failed(fault)

    def _skipped_turn(self, reading: Reading) -> Finding | None:
        skip = skipped_turn(reading, self._sample)
        if not skip:
            return None
        move, sign = skip
        moves = self._rule(move.run).moves[: move.number]
        return failed(
            f"{move.run.label}, on {move.origin} it is player {move.player}'s turn, but {sign}: "
            "a turn was skipped. On the edge one move is always left, and must be made. "
            f"The moves were {' '.join(moves)}.",
            referee.replay(moves),
        )

    def _other_game(self, reading: Reading) -> Finding | None:
        """A doubt about right-looking variables, if the board shows something else."""
        found = mismatch(reading, [*self._sample[len(self._scripted) :], *self._scripted])
        if not found:
            return None
        moves = self._rule(found.run).moves
        message = (
            f"{found.run.label}, the moves are {' '.join(moves)} (read from {reading.source}), "
            f"but {found.board} is marked on {min(found.stray)}, where the knight never stands"
        )
        if not found.unmarked:
            return unverified(message)
        return failed(
            f"{message}, and not on {min(found.unmarked)}, where it does. Is a player moving from "
            "an old square?",
            referee.replay(moves),
        )

    def _two_knights(self, run: Run) -> Finding | None:
        """A better explanation of a fault, if each player moves a knight of its own."""
        if len(self._lines) == len(referee.all_lines()) and not self._decided:
            return None
        pair = two_knights([run, *self._sample])
        if not pair:
            return None
        paths = [referee.rule(run, reading.visits(run)).moves for reading in pair]
        told = (f"{r.source} go {' '.join(path)}" for r, path in zip(pair, paths, strict=True))
        return failed(
            f"{run.label}, each player moves a knight of its own from the first square, but they "
            f"should share one: {', while '.join(told)}.",
            referee.replay(paths[0]),
        )

    @staticmethod
    def _weakness(run: Run, ruling: Ruling) -> tuple[bool, bool, int]:
        """The best evidence is decisive, has a seed that a student can try, and comes early."""
        return not ruling.decisive, run.script is not None, referee.good_moves(ruling.moves)

    @property
    def _draws(self) -> bool:
        return any(run.outcomes for run in self._runs)

    @property
    def _decided(self) -> bool:
        return any(ruling.fault and ruling.decisive for ruling in self._rulings)

    @property
    def _lines(self) -> set[str]:
        return {ruling.moves for ruling in self._rulings}

    def _unseen(self) -> Finding:
        return unverified("the knight's path could not be found in its variables or its output")

    def _rule(self, run: Run, reading: Reading | None = None) -> Ruling:
        if (reading := reading or self._reading) and _fully_seen(run):
            return referee.rule(run, reading.visits(run))
        answer = run.answer
        outcome = answer.error or f"returns {answer.value!r}"
        return Ruling("", None if run.claims_a_win else f"play() {outcome}")

    def _review(self) -> None:
        """Rule on new games. A fault stands only if no other reading shows every game right."""
        new = [self._rule(run) for run in self._runs[len(self._rulings) :]]
        self._rulings += new
        while self._rivals and any(ruling.fault for ruling in new):
            rival = self._rivals.pop(0)
            if not any(self._rule(run, rival).fault for run in self._runs):
                self._reading, self._rulings = rival, []
                self._review()
                return

    def _retell(self, reading: Reading | None) -> None:
        """Go over to a reading that explains a fault better, if it too shows one."""
        rulings = [self._rule(run, reading) for run in self._runs] if reading else []
        if any(ruling.fault for ruling in rulings):
            self._reading, self._rulings = reading, rulings

    def _choose_reading(self, fits: Mapping[Reading, Fit], games: int) -> Reading | None:
        ranked = list(fits)
        if ranked and fits[ranked[0]].flawless:
            self._rivals = [reading for reading in ranked[1:] if fits[reading].flawless]
            return ranked[0]
        if not self._runner.program.instrumented:
            return None  # With local variables unseen, a wrong-looking path proves nothing.
        if ranked and fits[ranked[0]].varied:
            best = ranked[0]
            # A loop counter beside the latest draw can pass for a wandering knight.
            if best.likelihood > 1:
                believable = self._remembers() or max(self._draw_counts) <= 1
            else:
                believable = self._remembers() and not self._draws_by_rote()
            return best if believable or 4 * fits[best].whole_games > games else None
        # One path for all draws is believed only when nothing else in the game varies either.
        whole = (r for r in ranked if r.likelihood and fits[r].progress >= 4 * games)
        return next(whole, None) if not self._remembers() else None

    def _follows_its_draws(self) -> bool:
        """Whether a script gives the same game when the submission's own generators differ."""
        if not self._reading or any(run.answer.fatal for run in self._scripted):
            return True
        before = self._scripted[:REPEATED_SCRIPTS]
        again = until_stopped(self._runner.run(-1 - run.seed, run.script) for run in before)
        self._runs += again
        self._review()
        return all(
            self._rule(first).moves == self._rule(second).moves
            for first, second in zip(before, again, strict=False)
        )

    def _explore(self) -> None:
        """From each new line, try every other outcome of each later draw."""
        found: set[object] = set()
        waiting = deque([(random_script(0), 0)])
        for _ in range(MAX_EXPLORED):
            if not waiting:
                return
            script, first_open = waiting.popleft()
            self._runs.append(run := self._runner.run(0, script))
            self._review()
            ruling = self._rulings[-1]
            if ruling.fault and ruling.decisive:
                return
            # Two moves can be misread as one diagonal, but then the draws fall elsewhere.
            times = [time for time, _ in self._reading.visits(run)] if self._reading else []
            line = (
                ruling.moves,
                *(run.draws_between(*span) > 0 for span in itertools.pairwise(times)),
            )
            if line in found:
                continue
            found.add(line)
            for index, drawn in list(enumerate(run.draws))[first_open:SCRIPT_LENGTH]:
                for outcome in set(range(run.outcomes[index])) - {drawn}:
                    waiting.append(([*script[:index], outcome, *script[index + 1 :]], index + 1))

    def _simulates_nothing(self) -> bool:
        answers = all(_fully_seen(run) and not run.answer.error for run in self._sample)
        watched = self._runner.program.instrumented and not self._reading
        return answers and watched and (self._draws_by_rote() or not self._remembers())

    def _draws_by_rote(self) -> bool:
        """Whether it draws several times, and as often whatever it gets, as no real game does."""
        return len(self._draw_counts) == 1 and max(self._draw_counts) > 1

    @property
    def _draw_counts(self) -> set[int]:
        return {len(run.draw_times) for run in self._sample}

    def _remembers(self) -> bool:
        """Whether any variable depends on more than the last two draws, as a position must."""
        states: dict[object, dict[str, Any]] = {}
        for run in self._scripted:
            early = len(run.outcomes) - len(run.draw_times)
            if early > 2 and len(run.outcomes) < 200:
                return True  # The constructor, which is not watched, may have played.
            for count, time in enumerate([*run.draw_times[:20], float("inf")], start=early):
                state = {
                    name: values[-1]
                    for name, series in run.series.items()
                    if name != "#print"
                    and (values := [value for when, value in series if when < time])
                }
                key = time == float("inf"), count, *run.draws[max(count - 2, 0) : count]
                known = states.setdefault(key, state)
                if any(known[name] != state[name] for name in known.keys() & state.keys()):
                    return True
        return False


def _fully_seen(run: Run) -> bool:
    return bool(run.series or not run.answer.error) and not run.answer.overflowed
