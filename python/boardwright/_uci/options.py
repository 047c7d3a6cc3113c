"""An engine's options. It ignores one that it does not know, so they are checked for it."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral
from typing import NamedTuple, TypeAlias

from boardwright._native import kind_of
from boardwright.errors import BoardwrightError

Value: TypeAlias = str | int | bool

_MANAGED = {
    "multipv": "pass lines= to analyse",
    "uci_chess960": "it follows the board's rules",
    "ponder": "an engine never thinks on its opponent's time here",
}
_KEYWORDS = ("type", "default", "min", "max", "var")


class Option(NamedTuple):
    """What an engine has declared."""

    name: str
    details: dict[str, list[str]]
    """The values after each keyword, of which only "var" has several."""

    def command(self, value: Value) -> str:
        """The command that sets it, or the reason why it cannot have this value."""
        text = str(value).lower() if isinstance(value, bool) else str(value)
        match self.details:
            case {"type": ["check"]} if text.lower() not in ("true", "false"):
                allowed = "True or False"
            case {"type": ["spin"], "min": [low], "max": [high]} if not _is_within(text, low, high):
                allowed = f"an integer from {low} to {high}"
            case {"type": ["combo"], "var": choices} if text.lower() not in map(str.lower, choices):
                allowed = f"one of {', '.join(map(repr, choices))}"
            case _:
                text = text.lower() if self.details.get("type") == ["check"] else text
                return f"setoption name {self.name} value {text}"
        raise BoardwrightError(f"the option {self.name!r} must be {allowed}, not {value!r}")


def checked_options(options: Mapping[str, Value] | None) -> dict[str, Value]:
    """The argument `options`, as far as it can be checked without the engine."""
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict, not {kind_of(options)}")
    checked: dict[str, Value] = {}
    for name, value in (options or {}).items():
        if not isinstance(name, str):
            raise TypeError(f"an option's name must be a str, not {kind_of(name)}")
        if not isinstance(value, str | Integral):
            raise TypeError(f"an option must be a str, an int or a bool, not {kind_of(value)}")
        if name.lower() in _MANAGED:
            raise BoardwrightError(f"the option {name!r} cannot be set: {_MANAGED[name.lower()]}")
        if isinstance(value, str) and not value.isprintable():
            raise BoardwrightError(f"the option {name!r} must be one line of text")
        checked[name] = value if isinstance(value, str | bool) else int(value)
    return checked


def declared(answer: Iterable[list[str]]) -> dict[str, Option]:
    """The options in the answer to "uci", by their names in small letters."""
    options = {}
    for words in answer:
        if words[:2] == ["option", "name"] and "type" in words:
            end = words.index("type")
            details: dict[str, list[str]] = {}
            for word in words[end:]:
                if word in _KEYWORDS:
                    values = details.setdefault(word, [])
                    values.append("")
                else:
                    values[-1] = f"{values[-1]} {word}".lstrip()
            name = " ".join(words[2:end])
            options[name.lower()] = Option(name, details)
    return options


def find(name: str, options: Mapping[str, Option], engine: str) -> Option:
    if name.lower() not in options:
        close = get_close_matches(name.lower(), options, 3) or options
        known = ", ".join(repr(options[key].name) for key in close) or "none"
        raise BoardwrightError(f"the engine {engine} has no option {name!r}; it has {known}")
    return options[name.lower()]


def _is_within(text: str, low: str, high: str) -> bool:
    try:
        return float(low) <= int(text) <= float(high)
    except ValueError:
        return False
