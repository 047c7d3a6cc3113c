"""One progress bar for every long call, in a terminal or a notebook."""

import sys
import time
from importlib.util import find_spec
from typing import Any, Self

from boardwright._arguments import checked_flag

# A call that is over sooner shows no bar unless one is asked for, and never imports tqdm.
_PATIENCE_SECONDS = 1.0


class Progress:
    """A context in which `report(done)` moves the bar.

    `show` is the user's `progress=`: None shows the bar on a long run if anybody is watching.
    """

    def __init__(self, total: int | None, unit: str, show: bool | None) -> None:
        show = None if show is None else checked_flag("progress", show)
        self._total, self._unit = total, unit
        self._bar: Any = None
        self._done = 0
        self._forced = bool(show)
        is_wanted = _is_watched() if show is None else show
        wait = 0 if show else _PATIENCE_SECONDS
        self._due = time.monotonic() + wait if is_wanted else None

    def __enter__(self) -> Self:
        self.report(0)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def report(self, done: int) -> None:
        """Say how much of the total is done."""
        if self._bar is not None:
            self._bar.update(done - self._done)
        elif self._due is not None and time.monotonic() >= self._due:
            self._bar = self._open(done)
        self._done = done

    def _open(self, done: int) -> Any:
        # `tqdm.auto` warns in a notebook that has no widgets, where the text bar works as well.
        if _in_notebook() and find_spec("ipywidgets"):
            from tqdm.auto import tqdm
        else:
            from tqdm import tqdm  # type: ignore[assignment]

        return tqdm(
            # A notebook paints standard error red, and keeps the stripe when the bar has gone.
            file=sys.stdout if _in_notebook() else sys.stderr,
            total=self._total,
            initial=done,
            unit=self._unit,
            unit_scale=self._total is None or self._total >= 10_000,
            miniters=0,
            leave=self._forced,
        )


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _is_watched() -> bool:
    return _in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
