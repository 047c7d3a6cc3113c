"""A person at a board: clicks in, and moves made in the game. It knows nothing of Jupyter."""

import pkgutil
from typing import Any

from boardwright._arguments import check_player
from boardwright._playable import Playable, Player
from boardwright._widget.controls import Controls, Option
from boardwright.display._draw import scene_of
from boardwright.display._grid import Square
from boardwright.display._scene import Scene, View
from boardwright.display._themes import PALETTES
from boardwright.errors import BoardwrightError

PALETTE = PALETTES["auto"]
# Past this, reading the history after every cell would be felt, and its length has to do.
_LONGEST_HISTORY_COMPARED = 10_000


class Session:
    """The person has the seat that is to move when it is made, or every seat if nobody replies."""

    scene: Scene
    selected: Square | None
    """The square of the piece that has been picked up."""
    refusal: str
    """Why the last click came to nothing, if it did."""
    _options: list[Option]
    _asked: list[Option]

    def __init__(self, game: Playable, opponent: Player | None) -> None:
        self._game: Any = game
        self._controls: Controls = pkgutil.resolve_name(game._controls_)(game)
        if opponent is not None:
            check_player("opponent", opponent)
            if self._controls.moves_itself:
                raise BoardwrightError("this game takes no opponent: its tokens move themselves")
            if isinstance(opponent, type):
                raise TypeError(f"opponent must be a player, not the class {opponent.__name__}")
        self._opponent, self._seat, self.flipped = opponent, None, False
        self._look()

    def catch_up(self) -> bool:
        """Takes in what Python has done to the game, and answers whether there was anything."""
        has_changed = self._seen != self._summary()
        if has_changed:
            self._look()
        return has_changed

    def click(self, square: Square | None) -> None:
        """A click on a square, or on a board that is too large to have single squares."""
        if self.catch_up() or not self._options:
            return
        self.refusal, self._asked = "", []
        if self._controls.moves_itself:
            self._make(self._options[0])
        elif square is not None:
            self._follow(square)

    def choose(self, label: str) -> None:
        """A click on one of the `buttons`."""
        chosen = [option for option in self.buttons if option.label == label]
        if not self.catch_up() and chosen:
            self._make(chosen[0])

    def reply(self) -> None:
        """Lets the opponent move, if it is its turn."""
        if self.awaits_reply:
            players = (self._opponent, self._opponent)
            self._game._play_(self._game.rng, {"players": players, "max_moves": 1})
            self._look()

    @property
    def awaits_reply(self) -> bool:
        """Whether the opponent is to move."""
        game = self._game
        return self._opponent is not None and not game._ending_ and game.turn != self._seat

    @property
    def targets(self) -> list[Square]:
        """The squares on which a click would finish a move."""
        paths = (option.clicks for option in self._asked or self._options)
        begun = () if self.selected is None else (self.selected,)
        return sorted({path[-1] for path in paths if path and path[:-1] == begun})

    @property
    def buttons(self) -> list[Option]:
        """The moves between which the clicks leave a choice, or else those that take no clicks."""
        return self._asked or [option for option in self._options if not option.clicks]

    @property
    def prompt(self) -> str:
        """What to do next."""
        if self._game._ending_:
            return "The game is over"
        mover = self._controls.mover()
        if self.awaits_reply:
            return f"{mover} is your opponent: click the board to let it move"
        if self._controls.moves_itself:
            return f"{mover} is next: click the board"
        if self._asked or len(self.buttons) == len(self._options):
            return f"{mover}: choose one"
        if self.selected is not None and not self.targets:
            return f"{mover}: this piece has no move"
        return f"{mover}: click {'a marked square' if self.targets else 'a piece'}"

    def _follow(self, square: Square) -> None:
        clicks = (square,) if self.selected is None else (self.selected, square)
        made = [option for option in self._options if option.clicks == clicks]
        if len(made) == 1:
            self._make(made[0])
        elif made:
            self._asked = made
        elif square == self.selected:
            self.selected = None
        elif any(option.clicks[:-1] == (square,) for option in self._options):
            self.selected = square
        elif self._controls.has_own_piece(square):
            # Where every move is one click, its squares are marked already.
            self.selected = None if self.selected is None and self.targets else square
        else:
            reason = self._controls.refusal(clicks)
            self.refusal, self.selected = reason[:1].upper() + reason[1:], None

    def _make(self, option: Option) -> None:
        self._controls.make(option.move)
        self._look()

    def _look(self) -> None:
        """Starts afresh from the game as it stands."""
        self.selected, self.refusal, self._asked, self._options = None, "", [], []
        if self._opponent is not None and self._seat is None and not self._game._ending_:
            self._game._check_((self._opponent, self._opponent), None)
            self._seat, self.flipped = self._game.turn, self._controls.faces_away()
        # With its solution on show, it would be no game.
        self.scene = scene_of(self._game, View(PALETTE, self.flipped, hints=False))
        if not self._game._ending_ and not self.awaits_reply:
            self._options = self._controls.options()
        if not (self.scene.squares and self.scene.squares.grid.detailed):
            self._options = [option._replace(clicks=()) for option in self._options]
        self._seen = self._summary()

    def _summary(self) -> object:
        moves = self._game._moves_made_
        return moves, repr(self._game), moves <= _LONGEST_HISTORY_COMPARED and self._game.history
