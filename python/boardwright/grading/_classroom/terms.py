"""Compares a run with the saved grades, and warns of those that were given on other terms."""

import warnings
from collections.abc import Collection, Mapping
from pathlib import Path

from .._lists import listed
from .rows import Row
from .store import Store


class Comparison:
    """What a run on these `terms`, over the students `filed`, does to the saved grades.

    Of those who were graded apart from the download, it leaves the `standing` as they are, and
    goes back to the download for the `displaced`.
    """

    def __init__(
        self,
        saved: Mapping[str, Row],
        terms: Mapping[str, str],
        filed: Collection[str],
        standing: Collection[str],
        displaced: Collection[str],
    ) -> None:
        others = {name for name, row in saved.items() if row.terms and row.terms != terms}
        known = {*filed, *(name for name, row in saved.items() if row.terms)}
        self._saved = saved
        self._terms = terms
        self._others = others.difference(standing)
        self._staying = sorted(others.difference(filed))
        self._displaced = sorted(displaced)
        self._is_unlike_the_rest = 2 * len(self._staying) >= len(known)
        self.replaced = sorted(self._others.difference(self._staying).union(displaced))
        """Those whose earlier grades are worth a copy."""

    def mismatch(self, row: Row) -> str:
        """Why a row that comes out of this run may not be on the class's terms."""
        if row.terms != self._terms:
            return row.superseded and (
                f"This grade is of a mended copy, which was graded with {self._difference([row])} "
                "than the class. Grade that copy again."
            )
        if not (self._staying and self._is_unlike_the_rest):
            return ""
        difference = self._difference([self._saved[name] for name in self._staying])
        return (
            f"Other students had been graded with {difference}. Grade this one again as they "
            "were, or grade the whole class again, or set the score with override."
        )

    def warn(self, store: Store, kept: Path | None) -> None:
        """Say what has come of it, once the run's grades are in the store."""
        lines = []
        difference = self._difference([self._saved[name] for name in self._others])
        if difference:
            lines.append(f"{str(store.folder)!r} was graded with {difference} than this run.")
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
        if difference:
            lines.append("Options are not remembered. If you forgot one, run this again with it.")
        if lines:
            warnings.warn("\n".join(lines), stacklevel=4)

    def _difference(self, rows: Collection[Row]) -> str:
        """In words. Digests of options can be compared only within one release."""
        ours = self._terms
        comparable = [row.terms for row in rows if row.terms.get("release") == ours["release"]]
        names = {name for terms in comparable for name, _ in terms.items() ^ ours.items()}
        if "assignment" in names and "harness" in names:  # The options have other forms then.
            names = {"harness"}
        options = ", ".join(sorted(names - {"harness"}))
        parts = {
            "another release of boardwright": len(comparable) < len(rows),
            "another harness": "harness" in names,
            f"other options ({options})": bool(options),
        }
        return " or ".join(words for words, holds in parts.items() if holds)
