"""Compares a run with the saved grades, and warns of those that were given on other terms."""

import warnings
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from .._copies import listed
from .rows import Row
from .store import Store

_OTHER_TERMS = "another set-up or harness, other options or another release"
UNLIKE_THE_REST = (
    f"Other students had been graded with {_OTHER_TERMS}. Grade this one again with the "
    "class's options, or grade the whole class again, or set the score with override."
)


class Terms:
    """What a run over the students `filed` does to the saved grades.

    Of those who were graded apart from the download, it leaves the `standing` as they are, and
    goes back to the download for the `displaced`.
    """

    def __init__(
        self,
        saved: Mapping[str, Row],
        is_current: Callable[[Row], bool],
        filed: Collection[str],
        standing: Collection[str],
        displaced: Collection[str],
    ) -> None:
        others = {name for name, row in saved.items() if not is_current(row)}
        known = {*filed, *others, *(name for name, row in saved.items() if row.fingerprint)}
        self._saved = saved
        self._staying = sorted(others.difference(filed))
        self._differ = bool(others.difference(standing))
        self._displaced = sorted(displaced)
        self.replaced = sorted(others.difference(self._staying, standing).union(displaced))
        """Those whose earlier grades are worth a copy."""
        self.are_unlike_the_rest = 2 * len(self._staying) >= len(known)

    def warn(self, store: Store, kept: Path | None) -> None:
        """Say what has come of it, once the run's grades are in the store."""
        lines = []
        if self._differ:
            lines.append(f"{str(store.folder)!r} was graded with {_OTHER_TERMS} than this run.")
        if self._displaced:
            names = ", ".join(self._displaced)
            lines.append(f"The download's files are graded in place of a mended copy for {names}.")
        scores = (
            (n, self._saved[n].report.score, store.rows[n].report.score) for n in self.replaced
        )
        if lower := [f"{name} ({old:g} to {new:g})" for name, old, new in scores if new < old]:
            lines.append(f"The machine's score has FALLEN for {', '.join(lower)}.")
        if self._staying:
            names = listed(self._staying)
            lines.append(f"The class is not graded alike: earlier grades stay for {names}.")
        if kept:
            lines.append(f"The earlier grades are kept in {str(kept)!r}.")
        if self._differ:
            lines.append("Options are not remembered. If you forgot one, run this again with it.")
        if lines:
            warnings.warn("\n".join(lines), stacklevel=4)
