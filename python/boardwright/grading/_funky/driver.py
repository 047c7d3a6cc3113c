"""Calls a funky submission's classes, whose signatures the assignment leaves open."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .._classes import TEXT_TYPES, Class, Member
from .._errors import UnverifiableError
from .._findings import Fault
from .._mishaps import Mishap
from .._program import Program
from .._protocol import RESTART, Answer, Command, call, inside, slot
from .._selection import simplified
from .display import PrintedBoard, Square, read_board
from .faults import Faults
from .parts import Parts
from .rules import Rules

MAX_DRIVERS = 64
_SYMBOL_GRIDS = [f"{text}[][]" for text in TEXT_TYPES]
_SETTINGS = {
    "steps": "steps|moves|offsets|deltas|dir",
    "wrap": "wrap",
    "diagonals": "diag",
    "may_stay": "stay",
}
"""How a constructor's parameter may be called, if it leaves the token's moves to its caller."""
_LONG_TEXT = 1_000
"""A probe's glance at a returned text that is longer may have cut it short."""

Step = tuple[Member | None, Command]
"""A command, with the member that it calls."""


class Observation(NamedTuple):
    """What a submission shows after a step."""

    picture: PrintedBoard
    winner: Answer
    active: dict[str, object]
    mishap: Mishap | None = None
    call: Member | None = None
    """Where the mishap came from."""


@dataclass
class FunkyDriver:
    """One way to play the demo with a submission."""

    program: Program
    rules: Rules
    parts: Parts
    names: Mapping[str, str]
    new_board: Member
    new_tokens: Mapping[str, Member]
    place: Member
    first: int
    """The number of the first row and column."""
    transposed: bool
    """Whether placeToken takes the column first."""
    swapped: bool
    """Whether a token's constructor takes its coordinates in the other order from placeToken."""
    helper: Member | None = None
    """A method of the board that a turn needs, when a token's move alone displays no change."""
    helper_moves: bool = False
    """Whether the helper calls the token's move itself, rather than being called after it."""
    places_result: bool = False
    """Whether move returns a square, on which the token is then to be placed."""

    def __post_init__(self) -> None:
        board, names = self.parts.board, self.names
        self.display = self._method(
            board, names["display_board"], "display|print|show|draw|tostring"
        )
        self.winner = self._method(board, names["get_winner"], "winner")
        try:
            self._moves = {
                s: self._method(self.class_of(s), names["move"], "^move") for s in self.rules.kinds
            }
        except UnverifiableError:
            # Its move needs what only the board knows, so the board must take the turn.
            takers = [m for m in self._helpers() if self._roles(m) == ["token"] and m != self.place]
            if not takers:
                raise
            self.helper, self.helper_moves = takers[0], True
            self._moves = dict.fromkeys(self.rules.kinds, takers[0])
        self._active: dict[str, Command] = {}
        self._size = 0
        self._questions: list[Step] = []
        self._turns: dict[tuple[str, int], Step] = {}

    def class_of(self, symbol: str) -> Class:
        """The submission's class for a token."""
        return self.parts.tokens[self.rules.kinds[symbol].name]

    @property
    def leaves_work_to_caller(self) -> bool:
        """Whether a token's move is given no way to reach other tokens, or returns a square."""
        method = self._moves[self.rules.lead]
        roles = {self.parts.role(p) for p in method.required if p.type not in _SYMBOL_GRIDS}
        kept = map(self.parts.role, self.new_tokens[self.rules.lead].required)
        reaches = {*roles, *kept} & {"board", "grid", "tokens", "token", "any"}
        return not reaches or self._returns_a_square

    @property
    def _returns_a_square(self) -> bool:
        return self._moves[self.rules.lead].returns in ("int[]", "Point", *self.parts.squares)

    @property
    def tells_token_its_square(self) -> bool:
        """Whether the token is given its square, or the board is given the token."""
        made = [self.parts.role(p) for p in self.new_tokens[self.rules.lead].parameters]
        placed = {self.parts.role(p) for p in self.place.parameters}
        return made.count("number") >= 2 or "square" in made or bool(placed & {"token", "any"})

    def with_helpers(self) -> Iterator["FunkyDriver"]:
        """The ways to take a turn in which a method of the board has a part."""
        for method in self._helpers():
            roles = self._roles(method)
            if roles == ["token"]:
                yield replace(self, helper=method, helper_moves=True)
            if roles in ([], ["token"], ["tokens"]):
                yield replace(self, helper=method)
        if self._returns_a_square:
            yield replace(self, places_result=True)

    def start(self, size: int, squares: Mapping[str, Square], seed: int) -> Observation:
        """Set up a new game, with static fields as they were when the classes were loaded."""
        self._size = size
        self._questions = [
            self._step(self.display, "board", self._fill(self.display), "shown"),
            self._step(self.winner, "board", self._fill(self.winner)),
        ]
        # A seed of the student's own is varied too, or every game would be the same one.
        chance = [("generator", "rng", seed, None, False), ("reseed", seed, True)]
        steps = [self._step(self.new_board, None, self._fill(self.new_board), "board")]
        for symbol, (row, column) in squares.items():
            square = (row + self.first, column + self.first)[:: -1 if self.transposed else 1]
            constructor = self.new_tokens[symbol]
            steps += (
                self._step(maker, None, list(square), parameter.type)
                for parameter in (*constructor.required, *self.place.required)
                if (maker := self.parts.squares.get(parameter.type))
            )
            arguments = self._fill(constructor, symbol, square[::-1] if self.swapped else square)
            steps.append(self._step(constructor, None, arguments, symbol))
            if {"symbol", "any"}.isdisjoint(map(self.parts.role, constructor.parameters)):
                steps += [
                    (None, ("set", symbol, "token", symbol)),
                    (None, ("set", symbol, "active", True)),
                ]
            steps.append(self._step(self.place, "board", self._fill(self.place, symbol, square)))
        answers = self.program.run(RESTART, *chance, *(command for _, command in steps))
        if failure := _first_failure(steps, answers[1 + len(chance) :]):
            return Observation(PrintedBoard(0, 0, ()), Answer(), {}, *failure)
        self._active = self._active or self._ways_to_read_active()
        return self._look([])

    def move(self, symbol: str) -> Observation:
        """Move a token, as the demo does."""
        method, helper = self._moves[symbol], self.helper
        if (key := (symbol, self._size)) not in self._turns:
            arguments = self._fill(method, symbol)
            self._turns[key] = self._step(method, symbol, arguments, method.returns or None)
        steps = [self._turns[key]]
        if self.places_result:  # An object is found in the slot that is named for its class.
            [answer] = self.program.run(steps.pop()[1])
            if answer.error:
                return Observation(PrintedBoard(0, 0, ()), Answer(), {}, answer.error, method)
            square = answer.value if isinstance(answer.value, list) else ()
            steps.append(self._step(self.place, "board", self._fill(self.place, symbol, square)))
        if helper:
            steps.append(self._step(helper, "board", self._fill(helper, symbol)))
        return self._look(steps[self.helper_moves :])

    @staticmethod
    def _step(
        member: Member, target: str | None, arguments: list[Any], keep: str | None = None
    ) -> Step:
        return member, call(member, target, arguments, keep=keep, observe="output")

    def _look(self, steps: list[Step]) -> Observation:
        steps += self._questions
        answers = self.program.run(*(command for _, command in steps), *self._active.values())
        *_, shown, winner = answers[: len(steps)]
        returned = shown.value if isinstance(shown.value, str) else ""
        if not shown.output and len(returned) > _LONG_TEXT:
            returned = self.program.run(("read", "shown", None))[0].value or returned
        picture = read_board(shown.output or returned, tuple(self.rules.kinds))
        flags = zip(self._active, answers[len(steps) :], strict=True)
        active = {symbol: answer.value for symbol, answer in flags if not answer.error}
        return Observation(picture, winner, active, *_first_failure(steps, answers) or ())

    def _ways_to_read_active(self) -> dict[str, Command]:
        ways: dict[str, Command] = {}
        for symbol in self.rules.kinds:
            getters = self.class_of(symbol).matching(r"^(is|get)?(active|alive)$")
            getter = next((method for method in getters if not method.required), None)
            fields = self.program.run(("fields", symbol))[0].value or []
            flags = [
                f["name"] for f in fields if re.fullmatch("(is)?active", simplified(f["name"]))
            ]
            if getter or flags:
                ways[symbol] = call(getter, symbol) if getter else ("get", symbol, flags[0])
        return ways

    def _method(self, owner: Class, name: str, pattern: str) -> Member:
        for method in [*sorted(owner.named(name), key=self._wants_board), *owner.matching(pattern)]:
            roles = self._roles(method)
            if None not in roles and roles.count("number") < 2 and "square" not in roles:
                return method
        raise _not_called(f"{owner.name}'s {name}", owner.named(name))

    def _helpers(self) -> Iterator[Member]:
        return self.parts.board.matching("move|turn|update|refresh|place")

    def _roles(self, member: Member) -> list[str | None]:
        return [self.parts.role(parameter) for parameter in member.required]

    def _wants_board(self, method: Member) -> bool:
        return "board" not in map(self.parts.role, method.parameters)

    def _fill(self, member: Member, symbol: str = "", square: Sequence[int] = ()) -> list[Any]:
        """Arguments for a call. Optional ones are given only as far as they are understood."""
        roles = [self.parts.role(parameter) for parameter in member.parameters]
        numbers = list(square) if roles.count("number") >= 2 or "any" in roles else []
        constructs = member in self.new_tokens.values()
        subject = symbol if constructs else slot(symbol if member is self.place else "board")
        unnamed = [self._size] if member is self.new_board else [subject]
        known: dict[str | None, Any] = {
            "rng": slot("rng"),
            "board": slot("board"),
            "grid": inside("board"),
            "size": self._size,
            "flag": True,
            "square": square,
            "symbol": symbol,
            "tokens": [slot(each) for each in self.rules.kinds],
        }
        tokens = itertools.cycle(sorted(self.rules.kinds, key=lambda each: each != symbol))
        settings = self.rules.kinds[symbol].settings if constructs else {}
        arguments: list[Any] = []
        for parameter, role in zip(member.parameters, roles, strict=True):
            asked = [s for s in settings if re.search(_SETTINGS[s], parameter.name.lower())]
            if asked and parameter.accepts(settings[asked[0]]):
                arguments.append(settings[asked[0]])
            elif role == "any" and unnamed:
                arguments.append(unnamed.pop())
            elif parameter.optional and role in ("any", "flag"):
                break
            elif parameter.type in self.parts.squares:
                arguments.append(slot(parameter.type))
            elif role == "token":
                arguments.append(slot(next(tokens)))
            elif role in ("number", "any"):
                arguments.append(numbers.pop(0) if numbers else self._size)
            else:
                arguments.append(known[role])
        return arguments


def drivers(
    program: Program, rules: Rules, parts: Parts, names: Mapping[str, str]
) -> Iterator[FunkyDriver]:
    """The ways in which the submission might be meant to be called, the likeliest first."""

    def usable(members: Sequence[Member], what: str, *wanted: str) -> list[Member]:
        roles = {member: [parts.role(p) for p in member.required] for member in members}
        fitting = [member for member in members if None not in roles[member]]
        if not fitting:
            raise _not_called(what, members)
        return sorted(fitting, key=lambda m: [-min(roles[m].count(role), 2) for role in wanted])

    board = parts.board
    placers = board.named(names["place_token"])
    if not any({"token", "any"} & set(map(parts.role, m.required)) for m in placers):
        placers = list(dict.fromkeys([*placers, *board.matching("^(place|add|put)")]))
    places = usable(placers, names["place_token"], "token", "number")
    sized = [m for m in board.constructors if "grid" not in map(parts.role, m.required)]
    boards = usable(sized, f"the constructor of {board.name}", "size", "number", "rng")
    constructors = (
        usable(kind.constructors, f"the constructor of {kind.name}", "symbol", "rng")
        for kind in parts.tokens.values()
    )
    choices = itertools.islice(itertools.product(*constructors), MAX_DRIVERS)
    by_name = (dict(zip(parts.tokens, choice, strict=True)) for choice in choices)
    tokens = [{s: chosen[kind.name] for s, kind in rules.kinds.items()} for chosen in by_name]
    ways = itertools.product(boards, places, tokens, (0, 1), (False, True), (False, True))
    for new_board, place, new_tokens, first, transposed, swapped in itertools.islice(
        ways, MAX_DRIVERS
    ):
        roles = ([parts.role(p) for p in each.required] for each in new_tokens.values())
        numbered = any(each.count("number") >= 2 for each in roles)
        if numbered or not swapped:
            yield FunkyDriver(
                program,
                rules,
                parts,
                names,
                new_board,
                new_tokens,
                place,
                first,
                transposed,
                swapped,
            )


def _first_failure(
    steps: Sequence[Step], answers: Sequence[Answer]
) -> tuple[Mishap, Member] | None:
    pairs = zip(steps, answers, strict=False)
    return next(
        ((answer.error, member) for (member, _), answer in pairs if member and answer.error), None
    )


def _not_called(what: str, members: Sequence[Member]) -> UnverifiableError:
    found = ", ".join(map(str, members)) or "nothing of that name"
    return UnverifiableError(Fault(Faults.NOT_CALLED, what=what, found=found))
