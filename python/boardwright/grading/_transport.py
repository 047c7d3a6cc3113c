"""Pickles for another process, which cannot import a class from a notebook or from a harness."""

import io
import pickle
import sys
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from boardwright.errors import BoardwrightError

from ._needs import is_installed
from ._report import Check


def packed_setup(game: object) -> bytes:
    """The set-up, with the code of the instructor's own classes and functions."""
    pickler = _ByValue(file := io.BytesIO())
    try:
        pickler.dump(game)
    except Exception as error:
        raise BoardwrightError(
            f"this {type(game).__name__} cannot be sent to the harness's process ({error}): "
            "put it in the harness's marker, or in a Python file and give that path as setup"
        ) from error
    finally:
        for module in pickler.registered:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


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


def _own_module(value: object) -> str | None:
    """Where a class, a function or a module is from, unless any process could import that."""
    if not isinstance(value, type | FunctionType | ModuleType):
        return None
    name = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return None if name is None or is_installed(name) else name


class _ByValue(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.registered: list[ModuleType] = []

    def reducer_override(self, value: object) -> Any:
        name = _own_module(value)
        if name in sys.modules and name not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self.registered.append(sys.modules[name])
        return super().reducer_override(value)


class _ByName(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if name := _own_module(value):
            raise pickle.PicklingError(f"{name} is the instructor's own")
        return NotImplemented
