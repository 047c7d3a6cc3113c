"""Keeps the readings that predict something which they were not fitted to.

A reading is confirmed when it follows the letters that chance picks for player 2, or when it shows
several different games that are right from end to end. Where the rules allow only a few games, it
must show a right one every time.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .paths import retreats
from .referee import Referee, Square
from .routes import Meanings, Route, Stop, routes, winning_route
from .runs import Run
from .variables import ALIKE, Reading

# To save time, every candidate is tried on a few games, and only the best go on to the rest.
_GLANCED_AT, _SHORT_LIST = 4, 24
# A variable that moves by single steps follows so many letters by chance once in half a million.
_ENOUGH_LETTERS = 12
# Unrelated steps match one letter in three, or two where half of a diagonal can pass for a move.
# The slack is for a program that overrules player 2 on some squares.
_MOSTLY = 0.8
# No unrelated variables show this many different right games.
_ENOUGH_LINES = 5
# Player 1 moves after nearly every move of player 2, and after some even if it often passes.
_SOMETIMES = 0.25


class Confirmed(NamedTuple):
    """A reading, turned so that its rows are ours, and how the submission's letters move it."""

    reading: Reading
    meanings: Meanings
    """Empty if the letters cannot be followed. Then right games are known, and no others."""
    prompt: bool = False
    """Whether a letter is played as soon as it is picked."""
    swapped: bool = False
    """Whether its games are right only with letters that make each other's moves."""

    def winning_route(self, run: Run) -> Route | None:
        """The game, if it is right."""
        key = self.reading, *self.meanings.values()
        return run.keep(key, lambda: winning_route(self.reading.track(run), self.meanings))

    def routes(self, run: Run) -> list[Route]:
        """The ways to read the game."""
        reading, meanings, prompt = self.reading, self.meanings, self.prompt
        key = reading, prompt, *meanings.values()
        return run.keep(key, lambda: routes(reading.track(run), meanings, prompt=prompt))

    def refutes(self, run: Run) -> bool:
        """Whether it shows a whole game, which cannot be a right one."""
        return not self.winning_route(run) and all(
            route.stop is Stop.END and run.referee.is_end(route.squares[-1])
            for route in self.routes(run)
        )


class Knight(NamedTuple):
    """Where the submission keeps its knight."""

    readings: Sequence[Confirmed]
    """Those that show the most right games come first."""
    witnesses: Sequence[Confirmed]
    """The most trustworthy of those that follow the letters. They tell a wrong game."""
    reserves: Sequence[Confirmed]
    """Others that never go back. They may go on off the board, where a grid cannot follow."""
    plays_well: bool
    """Whether it shows so many right games that it is beyond doubt the knight."""
    consistent: bool
    """Whether one reading shows every sampled game to be right."""

    @property
    def variables(self) -> str:
        """Its variables, named for a person."""
        return self.readings[0].reading.source

    def winning_route(self, run: Run) -> Route | None:
        """The game, if any reading shows that it is right.

        Copies of the coordinates change in different orders, so for each wrong game some pair of
        them may be cut into a right one. Unless one reading fits all games, a witness is believed.
        """
        if not self.consistent and any(each.refutes(run) for each in self.witnesses):
            return None
        return next(filter(None, (each.winning_route(run) for each in self.readings)), None)


def find_knight(readings: Sequence[Reading], sample: Sequence[Run]) -> Knight | None:
    """The confirmed readings, if there are any."""
    runs = [run for run in sample if run.traced]
    glanced = runs[:_GLANCED_AT]
    looks = {reading: _first_look(reading, glanced) for reading in readings}
    best = sorted(readings, key=lambda r: (looks[r].marks, r.likelihood), reverse=True)[
        :_SHORT_LIST
    ]
    # A badly played knight shows no right game, while a search that looks ahead may show many.
    obedient = sorted(readings, key=lambda r: (looks[r].obedience, r.likelihood), reverse=True)
    best = list(dict.fromkeys([*best, *obedient[: _SHORT_LIST // 3]]))
    if sample[0].referee.fewest_choices == 0:  # Then the knight may have no letters to follow.
        forced = sorted(readings, key=lambda r: _is_forced(r, glanced), reverse=True)
        best = list(dict.fromkeys([*forced[: _SHORT_LIST // 4], *best]))
    confirmed = list(filter(None, (_confirm(reading, runs) for reading in best)))
    confirmed = [each for each in confirmed if not _is_misnumbered(each, readings, runs)]
    if any(all(map(each.winning_route, runs)) for each in confirmed if not each.swapped):
        confirmed = [each for each in confirmed if not each.swapped]
    if not confirmed:
        return None
    trust = {each.reading: _trust(each, runs) for each in confirmed if _can_tell(each, runs)}
    witnesses = [
        each
        for each in confirmed
        if each.reading in trust and trust[each.reading] == max(trust.values())
    ]
    if witnesses:  # They show player 2 choosing, so a game with no choice is not this program's.
        confirmed = [each for each in confirmed if each.meanings or _first_replies(each, runs)]
    confirmed.sort(key=lambda each: (-len(_right_lines(each, runs)), each not in witnesses))
    reserves = [
        each
        for each in confirmed
        if each.reading in trust and each not in witnesses and each.prompt
        if each.reading.likelihood >= ALIKE and not _retreats(each.reading, runs)
    ]
    if reserves and all(_retreats(each.reading, runs) for each in witnesses):
        # What goes back may only be looking ahead, so it is believed as far as the others agree.
        rivals = [each for each in reserves if _arrivals(each.reading, runs)]
        witnesses = [*rivals, *witnesses]
    plays_well = _shows_enough(confirmed[0], runs, _ENOUGH_LINES)
    consistent = any(all(map(each.winning_route, runs)) for each in confirmed)
    return Knight(confirmed, witnesses, reserves, plays_well, consistent)


class _Look(NamedTuple):
    marks: int
    """For right games, and for each letter that is followed."""
    obedience: float
    """1 if it follows every letter, however few."""


def _first_look(reading: Reading, runs: Sequence[Run]) -> _Look:
    right = sum(Confirmed(reading, {}).winning_route(run) is not None for run in runs)
    seen = _moves_after_letters(reading, runs)
    balance = max(
        sum(1 if meanings[letter] in moves else -1 for letter, moves, _ in seen)
        for meanings in _plain_meanings(runs[0].referee)
    )
    letters = max(4, round(runs[0].referee.mean_choices))  # About as many as a game has.
    return _Look(letters * right + balance, balance / max(len(seen), 1))


def _is_misnumbered(guess: Confirmed, readings: Sequence[Reading], runs: Sequence[Run]) -> bool:
    """Whether its variables, read another way, come home more often and take turns for longer.

    Steps look the same from any origin, so following the letters does not confirm a numbering.
    """

    def length(each: Confirmed) -> int:
        return sum(len(each.routes(run)[0].visits) for run in runs)

    arrivals = _arrivals(guess.reading, runs)
    if arrivals >= _MOSTLY * len(runs):
        return False
    referee = runs[0].referee
    return any(
        length(Confirmed(rival, meanings, guess.prompt)) > length(guess)
        for rival in readings
        if rival.variables == guess.reading.variables and rival.likelihood >= ALIKE
        if _arrivals(rival, runs) >= _MOSTLY * len(runs)
        for meanings in (referee.as_written, referee.as_written | referee.mirrored)
    )


def _is_forced(reading: Reading, runs: Sequence[Run]) -> tuple[int, int]:
    found = filter(None, (Confirmed(reading, {}).winning_route(run) for run in runs))
    return sum(not r.referee.has_choice(r.squares[1]) for r in found), reading.likelihood


def _plain_meanings(referee: Referee) -> list[Meanings]:
    return [referee.as_written, *([referee.mirrored] if referee.symmetric else [])]


def _confirm(reading: Reading, runs: Sequence[Run]) -> Confirmed | None:
    seen = _moves_after_letters(reading, runs)
    referee = runs[0].referee
    meanings, share = _learn_meanings(referee, seen)
    prompt = Confirmed(reading, meanings, prompt=True)
    if _is_mirrored(referee, meanings):
        if not referee.symmetric:
            # The same variables are a candidate the other way round too.
            is_right = share == 1 and all(map(prompt.winning_route, runs))
            return prompt._replace(swapped=True) if is_right else None
        turned = {letter: referee.mirrored[move] for letter, move in meanings.items()}
        prompt = Confirmed(reading.transposed(), turned, prompt=True)
    # Without moves of player 1 between the letters, it may be a piece of player 2's own.
    shared = sum(goes_on for _, _, goes_on in seen) >= _SOMETIMES * len(seen)
    # One piece's row beside another's column can follow the letters, but does not come home.
    if reading.likelihood < ALIKE and _arrivals(reading, runs) < _SOMETIMES * len(runs):
        return None
    if meanings and shared and share == 1:
        return prompt
    for way in (reading, reading.transposed()) if referee.symmetric else (reading,):
        late = Confirmed(way, referee.as_written)
        if _takes_turns(late, runs) and (shared or not meanings or _names_the_winner(late, runs)):
            return late
    if meanings and shared:
        return prompt
    bare = Confirmed(reading, {})
    # A coordinate beside a copy of itself walks down the diagonal, which may be a right game.
    one_reply = len(_first_replies(bare, runs)) == 1
    return bare if _shows_enough(bare, runs, 2) and not one_reply else None


def _shows_enough(guess: Confirmed, runs: Sequence[Run], fewest: int) -> bool:
    """Whether it shows many right games, or nothing else and as many as can be asked for."""
    found = list(filter(None, map(guess.winning_route, runs)))
    lines = {route.moves for route in found}
    if len(lines) >= _ENOUGH_LINES or len(found) < len(runs):
        return len(lines) >= _ENOUGH_LINES
    # After the opening move, any strategy allows at least so many.
    allowed = max(route.referee.fewest_lines[route.squares[1]] for route in found)
    return len(lines) >= (fewest if allowed > 2 * _ENOUGH_LINES else min(allowed, 2))


def _first_replies(guess: Confirmed, runs: Sequence[Run]) -> set[tuple[Square, str]]:
    """Player 2's first move in each right game in which it has a choice."""
    found = filter(None, map(guess.winning_route, runs))
    return {route.replies[0] for route in found if route.referee.has_choice(route.squares[1])}


def _is_mirrored(referee: Referee, meanings: Meanings) -> bool:
    """Whether the first lopsided letter to make its own move or the mirror image makes that."""
    for letter, image in referee.mirrored.items():
        if image != letter and meanings.get(letter) in (letter, image):
            return meanings[letter] == image
    return False


def _moves_after_letters(reading: Reading, runs: Sequence[Run]) -> list[tuple[str, set[str], bool]]:
    """For each letter played where there is a choice: what the next move could be, and whether
    the knight then goes further before another letter is picked.

    A letter that always makes the same step, which is no move, is left out: that is a fault of the
    program, and says nothing against the reading.
    """
    seen = []
    steps: defaultdict[str, list[Square | None]] = defaultdict(list)
    for track in map(reading.track, runs):
        prompted = [index for index, letter in enumerate(track.letters) if letter]
        for index, following in itertools.pairwise([*prompted, len(track.path)]):
            referee, at = track.run.referee, track.before(index)[1]
            letter = track.letters[index]
            if letter and referee.has_choice(at) and referee.after(at, letter):
                moves = track.next_moves(index)
                halves = all(referee.moves[letter]) and track.may_be_half(index)
                last = max(moves.get(letter, index), index + halves)
                seen.append((letter, set(moves), following > last + 1))
                row, column = track.path[index][1]
                steps[letter].append(None if moves else (row - at[0], column - at[1]))
    miscoded = {letter for letter, made in steps.items() if made[0] and len(set(made)) == 1}
    return [each for each in seen if each[0] not in miscoded]


def _learn_meanings(
    referee: Referee, seen: Sequence[tuple[str, set[str], bool]]
) -> tuple[Meanings, float]:
    """The move that each letter makes, and the share of the letters that it explains."""
    totals = Counter(letter for letter, _, _ in seen)
    hits: dict[str, Counter[str]] = {letter: Counter() for letter in referee.moves}
    for letter, moves, _ in seen:
        hits[letter].update(moves)
    shares = [[hits[letter][move] / n for letter, n in totals.items()] for move in referee.moves]
    # The letters must make a difference: some move follows one of them and not another.
    if len(seen) < _ENOUGH_LETTERS or not any(max(s) >= _MOSTLY > 2 * min(s) for s in shares):
        return {}, 0

    def nearest(plain: Meanings) -> Meanings:
        """Each letter's commonest move; for choice its plain one, and else one of its own."""
        return {
            letter: max(
                referee.moves,
                key=lambda move: (
                    hits[letter][move],
                    move == plain[letter],
                    -sum(each[move] for each in hits.values()),
                ),
            )
            for letter in referee.moves
        }

    def fit(meanings: Meanings) -> tuple[int, int, bool]:
        explained = sum(hits[letter][move] for letter, move in meanings.items())
        return explained, len(set(meanings.values())), meanings in _plain_meanings(referee)

    best = max(map(nearest, _plain_meanings(referee)), key=fit)
    share = fit(best)[0] / len(seen)
    return (best, share) if share >= _MOSTLY else ({}, 0)


def _takes_turns(guess: Confirmed, runs: Sequence[Run]) -> bool:
    """Whether, for as long as there is a choice, every second move is the letter last picked."""
    referee = runs[0].referee
    choices: list[str] = []
    for run in runs:
        route = guess.routes(run)[0]
        if route.stop is not Stop.END and referee.has_choice(route.squares[-1]):
            return False
        choices += (move for square, move in route.replies if referee.has_choice(square))
    # If player 2 need have no choice, the same letters every time may be its forced moves.
    telling = referee.fewest_choices > 0 or len(set(choices)) > 1
    return telling and len(choices) >= max(_ENOUGH_LETTERS, len(runs))


def _names_the_winner(guess: Confirmed, runs: Sequence[Run]) -> bool:
    """Whether play() mostly returns the player who, taking turns, wins that game."""
    return _MOSTLY * len(runs) <= sum(
        any(
            run.referee.is_end(r.squares[-1])
            and run.answer.value == run.referee.replay(r.moves).winner
            for r in guess.routes(run)
        )
        for run in runs
    )


def _right_lines(guess: Confirmed, runs: Sequence[Run]) -> set[str]:
    return {route.moves for route in map(guess.winning_route, runs) if route}


def _can_tell(guess: Confirmed, runs: Sequence[Run]) -> bool:
    """Whether the letters account for its moves. A counter of turns can pass for a coordinate
    just after a letter, but then makes moves that nobody has chosen."""
    if len(set(guess.meanings.values())) < len(guess.meanings) and _retreats(guess.reading, runs):
        return False  # A search that lags behind the knight confuses one move with another.
    found = [guess.routes(run)[0] for run in runs] if guess.meanings else []
    has_choice = runs[0].referee.has_choice
    lost = sum(route.stop is Stop.UNCLEAR and has_choice(route.squares[-1]) for route in found)
    return bool(found) and lost <= (1 - _MOSTLY) * len(runs)


def _trust(guess: Confirmed, runs: Sequence[Run]) -> tuple[int, ...]:
    """The knight itself makes legal moves to the end, and never tries a square and goes back."""
    reading = guess.reading
    return (
        len(set(guess.meanings.values())),
        guess.prompt,  # Else player 1's copy of a move can pass for the move.
        reading.likelihood >= ALIKE,
        sum(guess.routes(run)[0].stop is Stop.END for run in runs),
        _arrivals(reading, runs),
        -_retreats(reading, runs),
        reading.likelihood,
    )


def _retreats(reading: Reading, runs: Sequence[Run]) -> int:
    return sum(retreats(run.referee, reading.sightings(run)) for run in runs)


def _arrivals(reading: Reading, runs: Sequence[Run]) -> int:
    return sum(run.referee.is_end(at) for run in runs for _, at in reading.track(run).path[-1:])
