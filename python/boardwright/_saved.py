"""The format version of what the Python classes pickle."""

from typing import Any, ClassVar

from boardwright.errors import BoardwrightError

FORMAT_VERSION = 1


def pack(**fields: object) -> tuple[int, dict[str, object]]:
    """A state for `__getstate__` to return."""
    return FORMAT_VERSION, fields


def unpack(owner: object, state: object, *names: str) -> list[Any]:
    """The named fields of a state that `pack` made."""
    kind = type(owner).__name__
    match state:
        case (int(version), *_) if version != FORMAT_VERSION:
            raise BoardwrightError(
                f"this {kind} was saved in format version {version}, and this release of "
                f"boardwright reads version {FORMAT_VERSION}"
            )
        case (int(), dict(fields)) if fields.keys() >= set(names):
            return [fields[name] for name in names]
    raise BoardwrightError(f"the saved state of this {kind} is damaged")


class Record:
    """Gives a frozen dataclass a pickled state with a format version."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __getstate__(self) -> object:
        return pack(**{name: getattr(self, name) for name in self.__dataclass_fields__})

    def __setstate__(self, state: object) -> None:
        names = self.__dataclass_fields__
        vars(self).update(zip(names, unpack(self, state, *names), strict=True))
