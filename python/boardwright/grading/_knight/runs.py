"""Plays a submission's game with a seeded or scripted generator, and keeps what changed."""

import bisect
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from boardwright._assignments import DRIVER_SEEDS

from .._classes import Class, Member
from .._program import Answer, Command, Program, UnverifiableError, call, slot

SCRIPT_LENGTH = 48
MAX_CHANGES = 100
"""The probes stop reporting a variable after this many changes."""

Series = list[tuple[int, Any]]


def random_script(seed: int) -> list[int]:
    """Outcomes for a scripted generator, which takes each modulo a draw's number of outcomes."""
    return random.Random(seed).choices(range(2520), k=SCRIPT_LENGTH)


class Run:
    """One call of ``play`` on a new game. Time is counted in events."""

    def __init__(
        self, seed: int, script: Sequence[int] | None, answer: Answer, outcomes: list[int]
    ) -> None:
        self.seed = seed
        self.script = script
        self.inherits = False
        """Whether static fields were as the game before had left them."""
        self.answer = answer._replace(events=())
        self.outcomes = outcomes
        """How many outcomes each draw had, the constructor's draws too."""
        self.series: dict[str, Series] = {}
        """Each variable's values, with the time at which it took them."""
        events = iter(answer.events)
        for time, (name, value) in enumerate(zip(events, events, strict=True)):
            self.series.setdefault(name, []).append((time, value))
        self.draw_times = [time for time, _ in self.series.pop("#draw", [])]
        self.sites = self.series.pop("#site", [])
        """Where in the code the changes were made: the outermost calls, set apart by spaces."""
        self.start = self.series.pop("#start", [(0, None)])[0][0]

    @property
    def claims_a_win(self) -> bool:
        """Whether ``play`` returned 1."""
        return self.answer.value == 1 and self.answer.value is not True and not self.answer.error

    @property
    def draws(self) -> list[int]:
        """The outcome of each scripted draw."""
        assert self.script is not None
        return [self.script[i % SCRIPT_LENGTH] % count for i, count in enumerate(self.outcomes)]

    @property
    def label(self) -> str:
        """How to play this game again."""
        if self.script is None:
            return f"With seed {self.seed}"
        if not self.outcomes:
            return "Whatever the generator"
        return f"When the generator draws {', '.join(map(str, self.draws[:20]))}"

    def draws_between(self, earlier: int, later: int) -> int:
        """How many draws there were between those times."""
        return bisect.bisect(self.draw_times, later) - bisect.bisect(self.draw_times, earlier)


class Runner:
    """Makes games of the submission's class and plays them."""

    def __init__(self, program: Program, names: Mapping[str, str]) -> None:
        self.program = program
        self.game = _game_class(program, names)
        self.select = self.game.named(names["select_player_two_move"])
        self.play = _callable(self.game.named(names["play"]))
        self._constructor = _callable(self.game.constructors)
        self.obstacle = None
        """Why the course's driver could not even call it, if so."""
        if not self._constructor:
            self.obstacle = f"{self.game.name} has no constructor that takes just the generator"
        elif not self.play:
            self.obstacle = f"{self.game.name} has no method {names['play']}()"

    def new_game(self, seed: int, script: Sequence[int] | None = None) -> list[Command]:
        """Commands that put a generator in slot "rng" and a game made with it in slot "game"."""
        assert self._constructor is not None
        arguments = [slot("rng")] if self._constructor.takes(1) else []
        return [
            ("rewind", "loaded"),
            ("generator", "rng", seed, script),
            call(self._constructor, None, arguments, keep="game"),
        ]

    def run(self, seed: int, script: Sequence[int] | None = None, *, inherit: bool = False) -> Run:
        """Play one game, with static fields as on loading, or else as the last game left them."""
        assert self.play is not None
        # Sites are slow to record, so only the seeded games have them.
        observe: Final = "state and sites" if script is None else "state"
        play = call(self.play, "game", [slot("rng")] * len(self.play.required), observe=observe)
        setup = self.new_game(seed, script)[inherit:]
        *_, made, played, draws = self.program.run(*setup, play, ("draws", "rng"))
        run = Run(seed, script, made if made.error else played, draws.value or [])
        run.inherits = inherit
        return run

    def seeded(self, seeds: Iterable[int]) -> list[Run]:
        """A game for each seed."""
        return until_stopped(map(self.run, seeds))

    def drive(self) -> list[Run]:
        """The driver cases. As under the course's driver, static fields live on between them."""
        first = DRIVER_SEEDS[0]
        return until_stopped(self.run(seed, inherit=seed != first) for seed in DRIVER_SEEDS)


def until_stopped(runs: Iterable[Run]) -> list[Run]:
    """The games up to the first that had to be stopped, since each such game is slow."""
    played = []
    for run in runs:
        played.append(run)
        if run.answer.fatal:
            break
    return played


def _game_class(program: Program, names: Mapping[str, str]) -> Class:
    playable = (c for c in program.classes if c.named(names["play"]) and not c.abstract)
    found = program.find(names["Game"]) or next(playable, None)
    if found is None:
        raise UnverifiableError(f"it has no class {names['Game']}, and none with {names['play']}()")
    return found


def _callable(members: Sequence[Member]) -> Member | None:
    """The member that needs at most the generator; for choice, one that takes it."""
    fitting = [
        member
        for member in members
        if len(member.required) <= 1 and all(p.is_generator or not p.type for p in member.required)
    ]
    constructs = bool(fitting) and not fitting[0].returns
    return max(fitting, key=lambda member: member.takes(int(constructs)), default=None)
