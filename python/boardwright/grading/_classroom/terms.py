"""Compares a run with the saved grades, and warns of those that were given on other terms."""

import warnings
from collections.abc import Collection, Mapping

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

    def needs_a_copy(self, name: str, row: Row) -> bool:
        """Whether this row takes the place of a mended grade, or of one on other terms."""
        is_special = name in self._others or name in self._displaced
        return is_special and row.graded != self._saved[name].graded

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

    def warn(self, store: Store) -> None:
        """Say what has come of it, once the run's grades are in the store."""
        lines = []
        difference = self._difference([self._saved[name] for name in self._others])
        if difference:
            lines.append(f"{str(store.folder)!r} was graded with {difference} than this run.")
        if names := ", ".join(n for n in self._displaced if self.needs_a_copy(n, store.rows[n])):
            lines.append(f"The download's files are graded in place of a mended copy for {names}.")
        if self._staying:
            names = listed(self._staying)
            lines.append(f"The class is not graded alike: earlier grades stay for {names}.")
        lines += store.losses()
        if "options" in difference:
            lines.append("Options are not remembered: give all that are meant in every run.")
        if lines:
            warnings.warn("\n".join(lines), stacklevel=4)

    def _difference(self, rows: Collection[Row]) -> str:
        """In words. Digests of options can be compared only within one release."""
        ours = self._terms
        comparable = [row.terms for row in rows if row.terms.get("release") == ours["release"]]
        names = {name for terms in comparable for name, _ in terms.items() ^ ours.items()}
        # A harness holds options of its own, so which of them differ says nothing then.
        options = "" if "harness" in names else ", ".join(sorted(names))
        parts = {
            "another release of boardwright": len(comparable) < len(rows),
            "another harness": "harness" in names,
            f"other options ({options})": bool(options),
        }
        return " or ".join(words for words, holds in parts.items() if holds)
