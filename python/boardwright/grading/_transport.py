"""Pickles for another process, which cannot import a class from a notebook or from a harness."""

import io
import pickle
from typing import Any

from boardwright._by_value import is_installed, module_of, pickled
from boardwright.errors import BoardwrightError

from ._check import Check


def packed_setup(game: object) -> bytes:
    """The set-up, with the code of the instructor's own classes and functions."""
    try:
        return pickled(game)
    except Exception as error:
        raise BoardwrightError(
            f"this {type(game).__name__} cannot be sent to the harness's process ({error}): "
            "put it in the harness's marker, or in a Python file and give that path as setup"
        ) from error


def packed_check(check: Check | None) -> bytes:
    """A game with classes of the instructor's own stays behind, but for its picture and text."""
    try:
        _ByName(io.BytesIO()).dump(check and check.game)
    except Exception:
        assert check is not None
        told, board = check.message.removesuffix(check._advice), str(check.game).rstrip()
        picture = check._picture or check.game.picture()
        check = check._with(game=None, picture=picture, message=f"{told}\n\n{board}{check._advice}")
    return pickle.dumps(check)


class _ByName(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if (name := module_of(value)) and not is_installed(name):
            raise pickle.PicklingError(f"{name} is the instructor's own")
        return NotImplemented
