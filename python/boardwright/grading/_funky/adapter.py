"""Calls a funky submission's classes, whose signatures the assignment leaves open."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .._classes import INTEGER_TYPES, TEXT_TYPES, Class, Member, Parameter
from .._program import Answer, Command, Program, UnverifiableError, call, inside, is_in_slot, slot
from .._selection import simplified
from . import display
from .display import Picture, Square
from .referee import DEMO, STEPPER

MAX_ADAPTERS = 64
_SYMBOL_GRIDS = [f"{text}[][]" for text in TEXT_TYPES]
_ROLE_BY_NAME = (
    ("size", r"size|dim|length|width|^n$"),
    ("tokens", r"^tokens$"),
    ("board", r"board|game|grid|^b$"),
    ("flag", r"active|alive"),
    ("number", r"row|col|^[xyrcij]$|^(start|pos|init)_?[xy]$|^[xy]_?pos"),
    ("square", r"pos|loc|square|coord"),
)


class Sight(NamedTuple):
    """What a submission shows after a step."""

    error: str | None
    picture: Picture
    winner: Answer
    active: dict[str, object]


@dataclass(frozen=True)
class Parts:
    """The submission's four classes."""

    board: Class
    base: Class | None
    stepper: Class
    jumper: Class

    @classmethod
    def find(cls, program: Program, names: Mapping[str, str]) -> "Parts":
        """Find them by name. Only the base class can be done without."""
        needed = [names[name] for name in ("FunkyBoard", "MoveOneToken", "RandomToken")]
        board, stepper, jumper = found = [program.find(name) for name in needed]
        if not (board and stepper and jumper):
            missing = ", ".join(name for name, has in zip(needed, found, strict=True) if not has)
            raise UnverifiableError(f"no class {missing} was found; names= can give other names")
        return cls(board, program.find(names["FunkyToken"]), stepper, jumper)

    def role(self, parameter: Parameter) -> str | None:
        """What a parameter asks for, by its type or else its name."""
        kind, name = parameter.type, parameter.name.lower()
        if parameter.is_generator:
            return "rng"
        if not kind:
            return next((role for role, words in _ROLE_BY_NAME if re.search(words, name)), "any")
        if kind.endswith("[][]"):
            return "grid"
        if kind in INTEGER_TYPES:
            return "size" if re.search(_ROLE_BY_NAME[0][1], name) else "number"
        roles = {self.board.name: "board", "boolean": "flag", "int[]": "square"}
        roles |= dict.fromkeys(TEXT_TYPES, "symbol")
        roles |= dict.fromkeys(
            ["List", "ArrayList", *(f"{b}[]" for b in self.stepper.bases)], "tokens"
        )
        return (roles | dict.fromkeys([*self.stepper.bases, "Object"], "token")).get(kind)


@dataclass
class Adapter:
    """One way to play the demo with a submission."""

    program: Program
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

    def __post_init__(self) -> None:
        board, names = self.parts.board, self.names
        self._display = self._method(
            board, names["display_board"], "display|print|show|draw|tostring"
        )
        self._winner = self._method(board, names["get_winner"], "winner")
        self._moves = {
            s: self._method(_class_of(self.parts, s), names["move"], "^move") for s in DEMO
        }
        self._active: dict[str, Command] = {}
        self._size = 0

    @property
    def leaves_work_to_caller(self) -> bool:
        """Whether a token's move is given no way to reach other tokens, or returns a square."""
        method = self._moves[STEPPER]
        roles = {self.parts.role(p) for p in method.required if p.type not in _SYMBOL_GRIDS}
        kept = map(self.parts.role, self.new_tokens[STEPPER].required)
        reaches = {*roles, *kept} & {"board", "grid", "tokens", "token", "any"}
        return not reaches or method.returns in ("int[]", "Point")

    @property
    def tells_token_its_square(self) -> bool:
        """Whether the token is given its square, or the board is given the token."""
        made = [self.parts.role(p) for p in self.new_tokens[STEPPER].parameters]
        placed = {self.parts.role(p) for p in self.place.parameters}
        return made.count("number") >= 2 or "square" in made or bool(placed & {"token", "any"})

    def with_helpers(self) -> Iterator["Adapter"]:
        """The ways to take a turn in which a method of the board has a part."""
        for method in self.parts.board.matching("move|turn|update|refresh|place"):
            roles = [self.parts.role(parameter) for parameter in method.required]
            if roles == ["token"]:
                yield replace(self, helper=method, helper_moves=True)
            if roles in ([], ["token"], ["tokens"]):
                yield replace(self, helper=method)

    def start(self, size: int, squares: Mapping[str, Square], seed: int) -> Sight:
        """Set up a new game, with static fields as they were when the classes were loaded."""
        self._size = size
        commands: list[Command] = [("rewind", "loaded"), ("generator", "rng", seed, None)]
        commands.append(call(self.new_board, None, self._fill(self.new_board), keep="board"))
        for symbol, (row, column) in squares.items():
            square = (row + self.first, column + self.first)[:: -1 if self.transposed else 1]
            constructor = self.new_tokens[symbol]
            arguments = self._fill(constructor, symbol, square[::-1] if self.swapped else square)
            commands.append(call(constructor, None, arguments, keep=symbol))
            if {"symbol", "any"}.isdisjoint(map(self.parts.role, constructor.parameters)):
                commands += [("set", symbol, "token", symbol), ("set", symbol, "active", True)]
            commands.append(call(self.place, "board", self._fill(self.place, symbol, square)))
        answers = zip(commands, self.program.run(*commands), strict=True)
        error = next((a.error for c, a in answers if a.fatal or (a.error and c[0] == "call")), None)
        if error:
            return Sight(
                f"setting up a board of {size}, it {error}", Picture(0, 0, ()), Answer(), {}
            )
        self._active = self._active or self._ways_to_read_active()
        return self._look([])

    def move(self, symbol: str) -> Sight:
        """Move a token, as the demo does."""
        method, helper = self._moves[symbol], self.helper
        steps = [(f"{symbol}.{method.name}()", call(method, symbol, self._fill(method, symbol)))]
        if helper:
            steps.append((f"{helper.name}()", call(helper, "board", self._fill(helper, symbol))))
        return self._look(steps[self.helper_moves :])

    def _look(self, steps: list[tuple[str, Command]]) -> Sight:
        for method in (self._display, self._winner):
            command = call(method, "board", self._fill(method), observe="output")
            steps.append((f"{method.name}()", command))
        answers = self.program.run(*(command for _, command in steps), *self._active.values())
        *_, shown, winner = answers[: len(steps)]
        errors = (
            f"{what} {a.error}" for (what, _), a in zip(steps, answers, strict=False) if a.error
        )
        text = shown.output or (shown.value if isinstance(shown.value, str) else "")
        picture = display.read_board(text)
        flags = zip(self._active, answers[len(steps) :], strict=True)
        return Sight(
            next(errors, None), picture, winner, {s: a.value for s, a in flags if not a.error}
        )

    def _ways_to_read_active(self) -> dict[str, Command]:
        ways: dict[str, Command] = {}
        for symbol in DEMO:
            getters = _class_of(self.parts, symbol).matching(r"^(is|get)?(active|alive)$")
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
            roles = [self.parts.role(parameter) for parameter in method.required]
            if None not in roles and roles.count("number") < 2:
                return method
        raise UnverifiableError(f"{owner.name} has no method {name} that the grader can call")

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
            "tokens": [slot(each) for each in DEMO],
        }
        tokens = itertools.cycle(
            [symbol, *(each for each in DEMO if each != symbol)] if symbol else DEMO
        )
        arguments: list[Any] = []
        for parameter, role in zip(member.parameters, roles, strict=True):
            if role == "any" and unnamed:
                arguments.append(unnamed.pop())
            elif parameter.optional and role in ("any", "flag"):
                break
            elif role == "token":
                arguments.append(slot(next(tokens)))
            elif role in ("number", "any"):
                arguments.append(numbers.pop(0) if numbers else self._size)
            else:
                arguments.append(known[role])
        return arguments


def adapters(program: Program, parts: Parts, names: Mapping[str, str]) -> Iterator[Adapter]:
    """The ways in which the submission might be meant to be called, the likeliest first."""

    def usable(members: Sequence[Member], what: str, *wanted: str) -> list[Member]:
        roles = {member: [parts.role(p) for p in member.required] for member in members}
        fitting = [member for member in members if None not in roles[member]]
        if not fitting:
            offered = ", ".join(map(str, members)) or "there is none"
            raise UnverifiableError(f"the grader cannot call {what}: {offered}")
        return sorted(fitting, key=lambda m: [-min(roles[m].count(role), 2) for role in wanted])

    board = parts.board
    placers = board.named(names["place_token"])
    if not any({"token", "any"} & set(map(parts.role, m.required)) for m in placers):
        placers = list(dict.fromkeys([*placers, *board.matching("^(place|add|put)")]))
    places = usable(placers, names["place_token"], "token", "number")
    sized = [m for m in board.constructors if "grid" not in map(parts.role, m.required)]
    boards = usable(sized, f"the constructor of {board.name}", "size", "number", "rng")
    steppers, jumpers = (
        usable(kind.constructors, f"the constructor of {kind.name}", "symbol", "rng")
        for kind in (parts.stepper, parts.jumper)
    )
    tokens = [
        {symbol: stepper if symbol == STEPPER else jumper for symbol in DEMO}
        for stepper, jumper in itertools.product(steppers, jumpers)
    ]
    ways = itertools.product(boards, places, tokens, (0, 1), (False, True), (False, True))
    for new_board, place, new_tokens, first, transposed, swapped in itertools.islice(
        ways, MAX_ADAPTERS
    ):
        numbered = [parts.role(p) for p in new_tokens[STEPPER].required].count("number") >= 2
        if numbered or not swapped:
            yield Adapter(
                program, parts, names, new_board, new_tokens, place, first, transposed, swapped
            )


def named_winner(answer: Answer) -> str | None:
    """The token that ``getWinner`` names: as an object, a symbol, in a sentence or in print.

    A bare True is given as "?".
    """
    for symbol in DEMO:
        if is_in_slot(answer.value, symbol):
            return symbol
    if answer.value is True or isinstance(answer.value, dict):
        return "?"
    if type(answer.value) is int:
        return next((symbol for symbol in DEMO if ord(symbol) == answer.value), None)
    said = f"{answer.value} {answer.output}"
    return next((symbol for symbol in DEMO if symbol in said), None)


def _class_of(parts: Parts, symbol: str) -> Class:
    return parts.stepper if symbol == STEPPER else parts.jumper
