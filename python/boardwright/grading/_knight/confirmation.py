"""Keeps the readings that predict something which they were not fitted to.

A reading is confirmed when it follows the letters that chance picks for player 2, or when it shows
several different games that are right from end to end.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .paths import retreats
from .readings import ALIKE, Reading
from .referee import CORNER, LETTERS, has_choice
from .routes import Meanings, Route, Stop, routes, winning_route
from .runs import Run

AS_WRITTEN = {letter: letter for letter in LETTERS}
MIRRORED = {"d": "d", "r": "b", "b": "r"}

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
    """A reading, turned so that 'r' goes right, and how the submission's letters move it."""

    reading: Reading
    meanings: Meanings
    """Empty if the letters cannot be followed. Then right games are known, and no others."""
    prompt: bool = False
    """Whether a letter is played as soon as it is picked."""

    def winning_route(self, run: Run) -> Route | None:
        """The game, if it is right."""
        return winning_route(self.reading.track(run), self.meanings)

    def routes(self, run: Run) -> list[Route]:
        """The ways to read the game."""
        return routes(self.reading.track(run), self.meanings, prompt=self.prompt)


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

    @property
    def variables(self) -> str:
        """Its variables, named for a person."""
        return self.readings[0].reading.source

    def winning_route(self, run: Run) -> Route | None:
        """The game, if any reading shows that it is right."""
        return next(filter(None, (each.winning_route(run) for each in self.readings)), None)


def find_knight(readings: Sequence[Reading], sample: Sequence[Run]) -> Knight | None:
    """The confirmed readings, if there are any."""
    runs = [run for run in sample if run.traced]
    ranked = sorted(readings, key=lambda r: _first_look(r, runs[:_GLANCED_AT]), reverse=True)
    confirmed = list(filter(None, (_confirm(reading, runs) for reading in ranked[:_SHORT_LIST])))
    if not confirmed:
        return None
    trust = {each.reading: _trust(each, runs) for each in confirmed if _can_tell(each, runs)}
    witnesses = [
        each
        for each in confirmed
        if each.reading in trust and trust[each.reading] == max(trust.values())
    ]
    confirmed.sort(key=lambda each: (-len(_right_lines(each, runs)), each not in witnesses))
    reserves = [
        each
        for each in confirmed
        if each.reading in trust and each not in witnesses and each.prompt
        if each.reading.likelihood >= ALIKE and not _retreats(each.reading, runs)
    ]
    return Knight(
        confirmed, witnesses, reserves, len(_right_lines(confirmed[0], runs)) >= _ENOUGH_LINES
    )


def _first_look(reading: Reading, runs: Sequence[Run]) -> tuple[int, int]:
    right = sum(winning_route(reading.track(run), {}) is not None for run in runs)
    seen = _moves_after_letters(reading, runs)
    balance = max(
        sum(1 if meanings[letter] in moves else -1 for letter, moves, _ in seen)
        for meanings in (AS_WRITTEN, MIRRORED)
    )
    return 4 * right + balance, reading.likelihood  # A game has about four letters.


def _confirm(reading: Reading, runs: Sequence[Run]) -> Confirmed | None:
    seen = _moves_after_letters(reading, runs)
    meanings, share = _learn_meanings(seen)
    if meanings.get("r") == "b" or (meanings.get("b") == "r" and meanings.get("r") != "r"):
        turned = {letter: MIRRORED[move] for letter, move in meanings.items()}
        prompt = Confirmed(reading.transposed(), turned, prompt=True)
    else:
        prompt = Confirmed(reading, meanings, prompt=True)
    # Without moves of player 1 between the letters, it may be a piece of player 2's own.
    shared = sum(goes_on for _, _, goes_on in seen) >= _SOMETIMES * len(seen)
    # One piece's row beside another's column can follow the letters, but does not come home.
    if reading.likelihood < ALIKE and _arrivals(reading, runs) < _SOMETIMES * len(runs):
        return None
    if meanings and shared and share == 1:
        return prompt
    for late in (Confirmed(reading, AS_WRITTEN), Confirmed(reading.transposed(), AS_WRITTEN)):
        if _takes_turns(late, runs) and (shared or not meanings or _names_the_winner(late, runs)):
            return late
    if meanings and shared:
        return prompt
    bare = Confirmed(reading, {})
    lines = _right_lines(bare, runs)
    return (
        bare if len(lines) >= _ENOUGH_LINES or (len(lines) > 1 and _all_right(bare, runs)) else None
    )


def _moves_after_letters(reading: Reading, runs: Sequence[Run]) -> list[tuple[str, set[str], bool]]:
    """For each letter played where there is a choice: what the next move could be, and whether
    the knight then goes further before another letter is picked."""
    seen = []
    for track in map(reading.track, runs):
        prompted = [index for index in range(len(track.path)) if track.letter(index)]
        for index, following in itertools.pairwise([*prompted, len(track.path)]):
            if has_choice(track.before(index)[1]) and (letter := track.letter(index)):
                changes = 2 if letter == "d" and track.may_be_half(index) else 1
                seen.append((letter, set(track.next_moves(index)), following - index > changes))
    return seen


def _learn_meanings(seen: Sequence[tuple[str, set[str], bool]]) -> tuple[Meanings, float]:
    """The move that each letter makes, and the share of the letters that it explains."""
    totals = Counter(letter for letter, _, _ in seen)
    hits: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for letter, moves, _ in seen:
        hits[letter].update(moves)
    shares = [[hits[letter][move] / total for letter, total in totals.items()] for move in LETTERS]
    # The letters must make a difference: some move follows one of them and not another.
    if len(seen) < _ENOUGH_LETTERS or not any(max(s) >= _MOSTLY > 2 * min(s) for s in shares):
        return {}, 0

    def fit(meanings: Meanings) -> tuple[int, int, bool]:
        usual = any(meanings.items() <= each.items() for each in (AS_WRITTEN, MIRRORED))
        explained = sum(hits[letter][move] for letter, move in meanings.items())
        return explained, len(set(meanings.values())), usual

    choices = itertools.product(LETTERS, repeat=len(totals))
    best = max((dict(zip(totals, moves, strict=True)) for moves in choices), key=fit)
    share = fit(best)[0] / len(seen)
    return (best, share) if share >= _MOSTLY else ({}, 0)


def _takes_turns(guess: Confirmed, runs: Sequence[Run]) -> bool:
    """Whether, for as long as there is a choice, every second move is the letter last picked."""
    choices = 0
    for run in runs:
        route = guess.routes(run)[0]
        if route.stop is not Stop.END and has_choice(route.squares[-1]):
            return False
        choices += sum(map(has_choice, route.squares[1:-1:2]))
    return choices >= max(_ENOUGH_LETTERS, len(runs))


def _names_the_winner(guess: Confirmed, runs: Sequence[Run]) -> bool:
    """Whether play() mostly returns the player who, taking turns, lands on the corner."""
    return _MOSTLY * len(runs) <= sum(
        any(
            r.squares[-1] == CORNER and run.answer.value == 2 - len(r.visits) % 2
            for r in guess.routes(run)
        )
        for run in runs
    )


def _right_lines(guess: Confirmed, runs: Sequence[Run]) -> set[str]:
    return {route.moves for route in map(guess.winning_route, runs) if route}


def _all_right(guess: Confirmed, runs: Sequence[Run]) -> bool:
    return all(map(guess.winning_route, runs))


def _can_tell(guess: Confirmed, runs: Sequence[Run]) -> bool:
    """Whether the letters account for its moves. A counter of turns can pass for a coordinate
    just after a letter, but then makes moves that nobody has chosen."""
    found = [guess.routes(run)[0] for run in runs] if guess.meanings else []
    lost = sum(route.stop is Stop.UNCLEAR and has_choice(route.squares[-1]) for route in found)
    return bool(found) and lost <= (1 - _MOSTLY) * len(runs)


def _trust(guess: Confirmed, runs: Sequence[Run]) -> tuple[int, ...]:
    """The knight itself makes legal moves to the corner, and never tries a square and goes back."""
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
    return sum(retreats(reading.sightings(run)) for run in runs)


def _arrivals(reading: Reading, runs: Sequence[Run]) -> int:
    return sum(square == CORNER for run in runs for _, square in reading.track(run).path[-1:])
