"""Puts a list of names into words."""

from collections.abc import Iterable

_MOST_NAMED = 3


def listed(names: Iterable[str]) -> str:
    """Some names in a sentence, with a count in place of many."""
    *first, last = names
    if len(first) > _MOST_NAMED:
        first, last = first[:_MOST_NAMED], f"{len(first) + 1 - _MOST_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last
