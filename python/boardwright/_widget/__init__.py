"""What the games' method `widget` calls.

`controls` and `turns` say what a click means in each game, `session` plays, and `view` with
`board.js` shows it. Only `view` needs anywidget.
"""

from typing import TYPE_CHECKING

from boardwright._extras import require
from boardwright._playable import Playable, Player
from boardwright._widget.session import Session

if TYPE_CHECKING:
    from anywidget import AnyWidget


def widget(game: Playable, opponent: Player | None) -> "AnyWidget":
    """A board that moves in `game`."""
    session = Session(game, opponent)
    require("anywidget", "widget()")
    from boardwright._widget.view import GameWidget

    return GameWidget(session)
