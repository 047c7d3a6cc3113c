"""What a fault in a game leads to. `read` and `table` treat them alike."""

import inspect
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias, get_args

from boardwright._native import kind_of
from boardwright.errors import BoardwrightError, PgnError

OnError: TypeAlias = Literal["raise", "keep", "skip"]


class PgnWarning(UserWarning):
    """Text or games were passed over, a side line could not be read, or moves may be missing."""


class Reader(Protocol):
    """What `PgnStream` and `TableBuilder` tell of the file that they are reading."""

    @property
    def slips(self) -> list[tuple[str, int, int, str]]: ...
    @property
    def ends_abruptly(self) -> bool: ...
    @property
    def games(self) -> int: ...


def warn(message: str) -> None:
    """Warn in the name of the nearest caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PgnWarning, stacklevel=level)


class Faults:
    """Applies the argument `on_error` to one source, and warns of what was read past in it.

    It warns a few times at most, since Python remembers every different warning.
    """

    def __init__(self, on_error: OnError) -> None:
        if not isinstance(on_error, str):
            raise TypeError(f"on_error must be a str, not {kind_of(on_error)}")
        if on_error not in get_args(OnError):
            raise BoardwrightError(f"on_error must be 'raise', 'keep' or 'skip', not {on_error!r}")
        self._on_error = on_error
        self._skipped = self._with_faulty_side_lines = self._abrupt_ends = 0
        self._first_skipped: PgnError | None = None
        self._slips: Counter[str] = Counter()
        self._slips_in_file: dict[str, int] = {}
        self._reader: Reader | None = None
        self._before_any_game: list[PgnError] = []

    def admit(self, errors: Sequence[PgnError]) -> bool:
        """Whether the game with these errors is kept."""
        last = errors[-1]
        if not last.in_side_line and self._on_error == "raise":
            raise last
        if not last.in_side_line and self._on_error == "skip":
            self._skipped += 1
            self._first_skipped = self._first_skipped or last
            return False
        if errors[0].in_side_line:
            self._with_faulty_side_lines += 1
            if self._with_faulty_side_lines == 1:
                warn(f"a side line could not be read: {errors[0]}")
        return True

    def note_slips(self, reader: Reader, file: str | None) -> None:
        """Take note of what has been read past so far, and warn of the first of each kind."""
        for kind, count, line, token in reader.slips:
            is_first = kind not in self._slips
            self._slips[kind] += count - self._slips_in_file.get(kind, 0)
            self._slips_in_file[kind] = count
            if not is_first:
                continue
            slip = PgnError(f"{kind}: {token!r}", file, line=line)
            if reader.games or self._on_error != "raise":
                warn(str(slip))
            else:
                # Another member of an archive may yet have games.
                self._reader = reader
                self._before_any_game.append(slip)

    def end_file(self, reader: Reader, file: str | None) -> None:
        """Take note of a file that has been read to its end."""
        self.note_slips(reader, file)
        self._slips_in_file.clear()
        if reader.ends_abruptly:
            self._abrupt_ends += 1
            if self._abrupt_ends == 1:
                sign = "its last game's moves do not end with its result"
                warn(f"{file or 'the text'} may be cut short: {sign}")

    def sum_up(self) -> None:
        """Warn of what has been counted, or refuse a source that had text but no game."""
        for slip in self._before_any_game:
            if self._reader and not self._reader.games:
                reason = f"this is not PGN: found no game, and {slip.reason}"
                raise PgnError(reason, slip.file, line=slip.line)
            warn(str(slip))
        if self._skipped:
            games = "1 game" if self._skipped == 1 else f"{self._skipped:,} games, the first"
            warn(f"skipped {games} for this fault: {self._first_skipped}")
        if (count := self._with_faulty_side_lines) > 1:
            warn(f"{count:,} games have a side line that could not be read: see their errors")
        for kind, count in self._slips.items():
            if count > 1:
                warn(f"in {count:,} places in all, {kind}")
        if self._abrupt_ends > 1:
            warn(f"{self._abrupt_ends:,} files of the archive may be cut short")
