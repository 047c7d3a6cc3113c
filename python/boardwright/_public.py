"""Where a public name says that it lives."""

from typing import Any


def publish(namespace: dict[str, Any]) -> None:
    """Make a public module the home of what it exports from private ones.

    Pickles and `help` name a class or a function by its module, and only public ones are kept.
    """
    for name in namespace["__all__"]:
        if "._" in namespace[name].__module__:
            namespace[name].__module__ = namespace["__name__"]
