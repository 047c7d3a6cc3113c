"""Plays a submission's game with a seeded or scripted generator, and keeps what changed."""

import bisect
import copy
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from boardwright._assignments import DRIVER_SEEDS

from .._classes import Class, Member
from .._errors import UnverifiableError
from .._findings import Fault, General
from .._mishaps import Place
from .._program import Program
from .._protocol import RESTART, Answer, Command, Watch, call, slot
from .faults import Faults
from .referee import Referee

USUAL_SEEDS = range(11, 31)
_SHORTEST_SCRIPT = 48
MAX_CHANGES = 100
"""The probes stop reporting a variable after this many changes."""
# Neighbouring seeds give nearly the same first fraction, so the sample has scripted games too.
_SAMPLED_SCRIPTS = 24
_MAX_DRAWS = 2_000
_DRAWS_TOLD = 20
# A game that has to be stopped is slow, but a few are needed to learn how to read the others.
_MAX_STOPPED = 3

Series = list[tuple[int, Any]]
T = TypeVar("T")


def random_script(referee: Referee, seed: int) -> list[int]:
    """Outcomes for a scripted generator, which takes each modulo a draw's number of outcomes.

    There are enough for a game with many redraws. After them, a generator goes on by its seed.
    """
    length = max(_SHORTEST_SCRIPT, referee.longest * len(referee.moves))
    return random.Random(seed).choices(range(2520), k=length)  # 1 to 9 all divide it.


class Run:
    """One call of ``play`` on a new game, as it was observed. Time is counted in events."""

    def __init__(
        self,
        referee: Referee,
        seed: int,
        script: Sequence[int] | None,
        answer: Answer,
        draws: Sequence[Any],
    ) -> None:
        self.seed = seed
        self.script = script
        self.is_scripted = script is not None
        self.inherits = False
        """Whether static fields were as the game before had left them."""
        self.constructed = True
        self.answer = answer._replace(events=())
        self.outcomes: list[int] = [outcomes for outcomes, _ in draws]
        """How many outcomes each draw had, the constructor's draws too."""
        self.drawn: list[Any] = [value for _, value in draws]
        self.series: dict[str, Series] = {}
        """Each variable's values, with the time at which it took them."""
        events = iter(answer.events)
        for time, (name, value) in enumerate(zip(events, events, strict=True)):
            self.series.setdefault(name, []).append((time, value))
        self.traced = "#start" in self.series
        self.start = self.series.pop("#start", [(0, None)])[0][0]
        self.draw_times = [time for time, _ in self.series.pop("#draw", [])]
        self.sites = self.series.pop("#site", [])
        """Where in the code the changes were made: the outermost calls, set apart by spaces."""
        self.last_site: str = self.series.pop("#end", [(0, "")])[-1][1]
        self.returns = self.series.pop("#return", [])
        """What player 2's method gave."""
        self._read_under(referee)

    def under(self, referee: Referee) -> "Run":
        """The same observations, to be read by other rules."""
        run = copy.copy(self)
        run._read_under(referee)
        return run

    def _read_under(self, referee: Referee) -> None:
        self.referee = referee
        self._made: dict[object, Any] = {}
        self.picks = self._picks()
        """The letters that player 2's method gave."""
        self.letters = self.picks or self._drawn_letters()
        """The moves that chance picked, as far as that can be seen."""
        self._letter_times = [time for time, _ in self.letters]

    def keep(self, key: object, make: Callable[[], T]) -> T:
        """Something that is read from this game, made once and freed with it."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def _picks(self) -> Series:
        picks: Series = []
        for time, value in self.returns:
            if letter := self.referee.letter(value):
                # The method may make the move before it returns, so a pick dates from its draw.
                draws = bisect.bisect(self.draw_times, time)
                drawn = self.draw_times[draws - 1] if draws else -1
                picks.append((drawn if drawn > (picks[-1][0] if picks else -1) else time, letter))
        return picks

    def _drawn_letters(self) -> Series:
        """For a game that indexes the array of moves itself."""
        values = self.drawn[len(self.drawn) - len(self.draw_times) :]
        letters = list(self.referee.moves)
        plain = set(self.outcomes) == {len(letters)} and set(values) <= {*range(len(letters))}
        known = plain and len(self.drawn) < _MAX_DRAWS
        return [(t, letters[v]) for t, v in zip(self.draw_times, values, strict=False) if known]

    @property
    def picked(self) -> str:
        """The letters, as text."""
        return "".join(letter for _, letter in self.letters)

    @property
    def claims_a_win(self) -> bool:
        """Whether ``play`` returned 1."""
        return self.answer.value == 1 and self.answer.value is not True and not self.answer.error

    @property
    def seen_whole(self) -> bool:
        """Whether the trace has all of the game."""
        return self.traced and not self.answer.overflowed

    @property
    def choices(self) -> list[int]:
        """The outcome of each scripted draw."""
        return [pick % count for pick, count in zip(self.script or (), self.outcomes, strict=False)]

    @property
    def when(self) -> str:
        """How to play this game again."""
        if self.script is None or not self.drawn:
            return f"With seed {self.seed}"
        told = self.drawn[: max(_DRAWS_TOLD, self.referee.longest)]
        more = " and so on" if len(told) < len(self.drawn) else ""
        return f"When the generator gives {', '.join(map(str, told))}{more}"

    def draws_before(self, time: int) -> int:
        """How many draws had been made by then, the constructor's too."""
        later = len(self.draw_times) - bisect.bisect(self.draw_times, time)
        return max(len(self.outcomes) - later, 0)

    def chance_between(self, earlier: int, later: int) -> bool:
        """Whether anything was drawn or picked between those times."""
        draws = bisect.bisect(self.draw_times, later) - bisect.bisect(self.draw_times, earlier)
        return draws > 0 or self.letter_between(earlier, later) is not None

    def letter_between(self, earlier: int, later: int) -> str | None:
        """The last letter that was picked between those times."""
        count = bisect.bisect(self._letter_times, later)
        time, letter = self.letters[count - 1] if count else (earlier, None)
        return letter if time > earlier else None

    def site_at(self, time: int) -> str:
        """Where in the code the change at that time was made."""
        return latest(self.sites, time) or ""


def latest(series: Series, time: int) -> Any:
    """A variable's value at that time."""
    count = bisect.bisect(series, time, key=lambda change: change[0])
    return series[count - 1][1] if count else None


def places(program: Program, site: str) -> list[Place]:
    """The outermost and the innermost line of a site."""
    calls = [program.place(*map(int, call.split(":")[:2])) for call in site.split()]
    return list(dict.fromkeys(calls[:1] + calls[-1:]))


class Runner:
    """Makes games of the submission's class and plays them."""

    def __init__(self, program: Program, names: Mapping[str, str], referee: Referee) -> None:
        self.program = program
        self.referee = referee
        self.names = names
        self.game = _game_class(program, names)
        self.select = self.game.named(names["select_player_two_move"])
        self.play = _callable(self.game.named(names["play"]))
        self._constructor = _callable(self.game.constructors)
        self.obstacle = None
        """Why the course's driver could not even call it, if so."""
        if not self._constructor:
            self.obstacle = self._obstacle(f"{self.game.name}(Random)", self.game.constructors)
        elif not self.play:
            self.obstacle = self._obstacle(f"{names['play']}()", self.game.named(names["play"]))

    def _obstacle(self, wanted: str, members: Sequence[Member]) -> Fault:
        found = f"only {' and '.join(map(str, members))}" if members else "nothing of that name"
        return Fault(Faults.CANNOT_BE_CALLED, call=wanted, owner=self.game.name, found=found)

    def new_game(self, seed: int, script: Sequence[int] | None = None) -> list[Command]:
        """Commands that put a generator in slot "rng" and a game made with it in slot "game"."""
        assert self._constructor is not None
        arguments = [slot("rng")] if self._constructor.takes(1) else []
        return [
            RESTART,
            ("generator", "rng", seed, script, False),
            ("reseed", seed, False),
            call(self._constructor, None, arguments, keep="game"),
        ]

    def run(
        self,
        seed: int,
        script: Sequence[int] | None = None,
        *,
        inherit: bool = False,
        sites: bool = False,
    ) -> Run:
        """Play one game, with static fields as on loading, or else as the last game left them."""
        assert self.play is not None
        watch = Watch(sites=sites, returns=self.select[0].name if self.select else None)
        play = call(self.play, "game", [slot("rng")] * len(self.play.required), observe=watch)
        setup = self.new_game(seed, script)[inherit:]
        *_, made, played, draws = self.program.run(*setup, play, ("draws", "rng", _MAX_DRAWS))
        if draws.error:  # After a fatal mishap, the probe may still be there to ask.
            [draws] = self.program.run(("draws", "rng", _MAX_DRAWS))
        run = Run(self.referee, seed, script, made if made.error else played, draws.value or [])
        run.inherits, run.constructed = inherit, not made.error
        return run

    def seeded(self, seeds: Iterable[int]) -> list[Run]:
        """A game for each seed."""
        return self._until_stopped(self.run(seed, sites=True) for seed in seeds)

    def drive(self) -> list[Run]:
        """The driver cases. As under the course's driver, static fields live on between them."""
        games = (self.run(s, inherit=s != DRIVER_SEEDS[0], sites=True) for s in DRIVER_SEEDS)
        return self._until_stopped(games)

    def sample(self, seeded: Sequence[Run]) -> list[Run]:
        """Games to learn from: some of those already played, and scripted ones."""
        seeded = seeded[: len(USUAL_SEEDS)]
        more = [] if any(run.answer.fatal for run in seeded) else USUAL_SEEDS[len(seeded) :]
        scripted = (self.run(n, random_script(self.referee, n)) for n in range(_SAMPLED_SCRIPTS))
        return [*self._until_stopped(scripted), *seeded, *self.seeded(more)]

    def _until_stopped(self, runs: Iterable[Run]) -> list[Run]:
        played: list[Run] = []
        for run in runs:
            played.append(run)
            stopped = sum(game.answer.fatal for game in played) if run.answer.fatal else 0
            if stopped == _MAX_STOPPED or (stopped and not run.traced):
                break
        return played


def _game_class(program: Program, names: Mapping[str, str]) -> Class:
    found = program.find(names["Game"])
    playable = (c for c in program.classes if c.named(names["play"]) and not c.abstract)
    if found := found or next(playable, None):
        return found
    raise UnverifiableError(Fault(General.CLASS_NOT_FOUND, name=names["Game"]))


def _callable(members: Sequence[Member]) -> Member | None:
    """The member that needs at most the generator; for choice, one that takes it."""
    fitting = [
        member
        for member in members
        if len(member.required) <= 1 and all(p.is_generator or not p.type for p in member.required)
    ]
    constructs = bool(fitting) and not fitting[0].returns
    return max(fitting, key=lambda member: member.takes(int(constructs)), default=None)


def seeded_first(runs: Iterable[Run]) -> list[Run]:
    """The games, with those in front that a student can repeat from a seed."""
    return sorted(runs, key=lambda run: run.is_scripted)
