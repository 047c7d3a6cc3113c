"""A session as a Jupyter widget. The page is told what to show, and tells what was clicked."""

import contextlib
import threading
from collections.abc import Iterator
from importlib import resources
from typing import Any

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython

from boardwright._fouls import reason_for
from boardwright._widget.session import PALETTE, Session
from boardwright.display import _render
from boardwright.display._grid import Square


def _source(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


class GameWidget(AnyWidget):
    """A board to play on by clicking, made by a game's `widget()`."""

    _shell: Any = None
    _esm = _source("board.js")
    _css = _source("board.css")

    _board = traitlets.Dict().tag(sync=True)
    _play = traitlets.Dict().tag(sync=True)

    def __init__(self, session: Session) -> None:
        self._session = session
        # JupyterLab may deliver a click on another thread than the one that runs cells.
        self._lock = threading.Lock()
        self._shell = get_ipython()
        super().__init__(_board=self._board_state(), _play=self._play_state())
        self.on_msg(self._receive)
        if self._shell:
            self._shell.events.register("post_run_cell", self._catch_up)

    def close(self) -> None:
        """Takes the board off the page. The game stays as it is."""
        if self._shell:
            with contextlib.suppress(ValueError):
                self._shell.events.unregister("post_run_cell", self._catch_up)
        super().close()

    def _repr_svg_(self) -> str:
        # For a saved notebook that is read where widgets do not run.
        return str(self._board["svg"])

    def __repr__(self) -> str:
        return f"<GameWidget: {_render.describe(self._session.scene)}>"

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        session = self._session
        with self._lock, self._showing():
            if "button" in message:
                session.choose(message["button"])
            else:
                square = message["square"]
                session.click(square and (square[0], square[1]))
            if session.awaits_reply:
                self._show(is_busy=True)
                session.reply()

    def _catch_up(self, _result: object) -> None:
        if not self._lock.locked():
            with self._lock, contextlib.suppress(Exception), self._showing():
                self._session.catch_up()

    @contextlib.contextmanager
    def _showing(self) -> Iterator[None]:
        """Shows what comes of a block. An error goes on to Jupyter's log, with its traceback."""
        try:
            yield
        except BaseException as error:
            with contextlib.suppress(Exception):
                self._session.catch_up()
            self._session.refusal = reason_for(error)
            raise
        finally:
            self._show()

    def _show(self, *, is_busy: bool = False) -> None:
        with self.hold_sync():
            self._board, self._play = self._board_state(), self._play_state(is_busy=is_busy)

    def _board_state(self) -> dict[str, Any]:
        """The drawing, and the part of it that takes clicks, in shares of its size."""
        scene = self._session.scene
        width, height, left, top = _render.layout(scene)
        area, columns = [0.0, 0.0, 1.0, 1.0], 1
        cells: list[tuple[Square | None, str]] = [(None, "Board")]
        if scene.squares and scene.squares.grid.detailed:
            grid = scene.squares.grid
            area = [left / width, top / height, grid.width / width, grid.height / height]
            columns = grid.columns
            squares = [(row, column) for row in range(grid.rows) for column in range(columns)]
            seen = reversed(squares) if self._session.flipped else squares
            cells = [(square, scene.squares.name(square)) for square in seen]
        svg = _render.still(scene, PALETTE)
        return {"svg": svg, "width": width, "area": area, "columns": columns, "cells": cells}

    def _play_state(self, *, is_busy: bool = False) -> dict[str, Any]:
        session = self._session
        words = "Your opponent is thinking…" if is_busy else session.refusal or session.prompt
        return {
            "selected": session.selected,
            "targets": session.targets,
            "buttons": [(option.label, option.icon) for option in session.buttons],
            "words": words,
            "refused": bool(session.refusal) and not is_busy,
            "busy": is_busy,
        }
