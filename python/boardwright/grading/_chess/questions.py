"""The ways in which a board might be asked how the game stands, and what it answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._classes import INTEGER_TYPES, Member
from .._protocol import Answer, Command, call, constant
from .._selection import simplified
from .driver import ChessDriver
from .notation import accepts

ABOUT_MATE = r"(?<!stale)mate"
ABOUT_WINNER = r"winn|won|wins|victor"
_ABOUT_ENDING = rf"{ABOUT_MATE}|{ABOUT_WINNER}|result|outcome|status|over$|ended|finished"
_TELLING_LINE = re.compile(r"mate|\bwin|\bwon|\blos[et]", re.IGNORECASE)
_COLOUR_PAIRS = (("white", "black"), ("WHITE", "BLACK"), ("w", "b"), (True, False), (0, 1), (1, 2))


class Opaque(NamedTuple):
    """An object in a reply, of which only the class is seen."""

    kind: str

    def __repr__(self) -> str:
        return f"a {self.kind}"


class Question(NamedTuple):
    """A method, a field, or with no commands what a move prints."""

    label: str
    name: str
    """Simplified. Empty if it does not suggest that it is about the ending."""
    commands: Sequence[Command] = ()
    """One, or one for White and one for Black."""
    declared: bool = False
    """Whether it is a method that is called as its signature asks, with nothing guessed."""
    printed: bool = False
    """Whether what the method prints counts, and not what it returns."""

    def about(self, pattern: str) -> bool:
        """Whether its name has the pattern."""
        return re.search(pattern, self.name) is not None

    def reply(self, move: Answer, answers: Sequence[Answer]) -> tuple[Any, ...]:
        """What it said after a move, in a form that can be compared."""
        if self.printed:
            return tuple(_telling_lines(answer.output) for answer in answers or [move])
        return tuple(map(_gist, answers))


def questions(driver: ChessDriver, names: Mapping[str, str]) -> list[Question]:
    """Every question that might tell a checkmate or a winner, the likeliest first."""
    given = {
        simplified(names[ours]): word
        for ours, word in (("is_checkmate", "mate"), ("winner", "winner"))
    }

    def name_of(member: str) -> str:
        name = simplified(member)
        return given.get(name) or (name if re.search(_ABOUT_ENDING, name) else "")

    methods = [q for m in driver.board.methods for q in _of_method(driver, m, name_of(m.name))]
    if driver.adapted:
        return [question for _, question in methods if question.name in given.values()]
    fields = driver.program.run(*driver.new_game, ("fields", "board"))[-1].value or []
    kept = [
        Question(f"the field {name}", name_of(name), [("get", "board", name)])
        for name in (field["name"] for field in fields)
        if name_of(name) and not name.isupper()
    ]
    offered = [question for public, question in methods if public and question.name]
    offered.sort(
        key=lambda q: (q.name not in given.values(), not q.about(ABOUT_MATE), len(q.commands))
    )
    printed = [
        q._replace(label=f"what {q.label} prints", name="printed", declared=False, printed=True)
        for q in [*offered, Question("the move", "")]
    ]
    private = [question for public, question in methods if not public and question.name]
    unnamed = [question for public, question in methods if public and not question.name]
    return [*offered, *kept, *printed, *private, *unnamed]


def constants(driver: ChessDriver) -> dict[str, Any]:
    """The values of the submission's ``WHITE`` and ``BLACK``, by their names."""
    return {
        name: value
        for kind in driver.program.classes
        for name, value in kind.constants.items()
        if name.upper() in ("WHITE", "BLACK")
    }


def _of_method(driver: ChessDriver, method: Member, name: str) -> Iterator[tuple[bool, Question]]:
    """The questions that a method allows, each with whether it is open to callers."""
    public = method.access != "private"
    # A method with no telling name is called only if it looks like a getter.
    getter = method.returns in ("boolean", "String", *INTEGER_TYPES) and not method.required
    if not (name or getter) or len(method.required) > 1:
        return
    if not method.required:
        yield public, Question(str(method), name, [call(method, "board", observe="output")], public)
        return
    [parameter] = method.required
    own = sorted(constants(driver).items(), key=lambda item: item[0].upper(), reverse=True)
    fits = len(own) == 2 and (accepts(parameter, None) or accepts(parameter, own[0][1]))
    pairs: list[Sequence[Any]] = [[constant(name) for name, _ in own]] if fits else []
    for pair in [*pairs, *(pair for pair in _COLOUR_PAIRS if accepts(parameter, pair[0]))]:
        commands = [call(method, "board", [colour], observe="output") for colour in pair]
        certain = pair in pairs or parameter.type == "boolean"
        yield public, Question(str(method), name, commands, public and certain)


def _gist(answer: Answer) -> Any:
    if isinstance(answer.value, bool | int | str):
        return answer.value
    if answer.error:
        return f"an exception ({answer.error.name})"
    return _telling_lines(answer.output) or (None if answer.value is None else _plain(answer.value))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return Opaque(value["class"])
    return tuple(map(_plain, value)) if isinstance(value, list) else value


def _telling_lines(output: str) -> str:
    return " ".join(line.strip() for line in output.splitlines() if _TELLING_LINE.search(line))
