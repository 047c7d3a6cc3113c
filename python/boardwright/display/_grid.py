"""The board under every game: squares, coordinates and the tray for what was captured."""

from collections.abc import Callable, Iterable

from boardwright.display._markup import number
from boardwright.display._sprites import Place, Sprite
from boardwright.display._themes import Palette

FULL_SQUARE = 44
MAX_DETAILED_SIDE = 32
_MAX_EXTENT = 512
_OVERVIEW_SPRITE = 24
_TRAY_GAP = 6
_TRAY_SLOT = FULL_SQUARE // 2

Square = tuple[int, int]


class Grid:
    """Maps squares, as (row, column) from the top left of the unflipped board, to pixels."""

    def __init__(self, rows: int, columns: int, palette: Palette, *, flipped: bool) -> None:
        self.rows = rows
        self.columns = columns
        self._palette = palette
        self._flipped = flipped
        side = max(rows, columns)
        self.detailed = side <= MAX_DETAILED_SIDE
        if self.detailed:
            self.sprite_size = min(FULL_SQUARE, _MAX_EXTENT // side // 2 * 2)
            self.width, self.height = columns * self.sprite_size, rows * self.sprite_size
        else:
            self.sprite_size = _OVERVIEW_SPRITE
            self.width = max(FULL_SQUARE, _MAX_EXTENT * columns // side)
            self.height = max(FULL_SQUARE, _MAX_EXTENT * rows // side)
        self.width_with_tray = self.width + _TRAY_GAP + 2 * _TRAY_SLOT

    def centre(self, square: Square) -> Place:
        """The middle of a square."""
        return self.corner((square[0] + 0.5, square[1] + 0.5))

    def corner(self, square: tuple[float, float]) -> Place:
        """The corner of a square that is its top left on the unflipped board."""
        x = square[1] * self.width / self.columns
        y = square[0] * self.height / self.rows
        if self._flipped:
            x, y = self.width - x, self.height - y
        return Place(round(x, 1), round(y, 1))

    def fitted(self, markup: str) -> str:
        """A drawing made for a full-size square, at this board's size."""
        if self.sprite_size == FULL_SQUARE:
            return markup
        return f'<g transform="scale({number(self.sprite_size / FULL_SQUARE)})">{markup}</g>'

    def marker(self, colour: str) -> Sprite:
        """A tint for one square."""
        size = self.sprite_size
        outline = f"M{-size // 2} {-size // 2}h{size}v{size}h{-size}z"
        markup = f'<path d="{outline}" fill="{colour}" opacity=".55"/>'
        return Sprite(markup, glides=False, is_tint=True)

    def tinted(self, squares: Iterable[Square], colour: str) -> str:
        """A lasting tint for many squares of a detailed board."""
        size = self.sprite_size
        centres = map(self.centre, squares)
        bars = "".join(f"M{number(x - size / 2)} {number(y)}h{size}" for x, y, _ in centres)
        return f'<path d="{bars}" stroke="{colour}" stroke-width="{size}" opacity=".6"/>'

    def squares(self, dark: str) -> str:
        """The board itself: chequered, or plain when its squares are too small to see."""
        light = self._palette.light_square
        board = f'<rect width="{self.width}" height="{self.height}" fill="{light}"/>'
        if not self.detailed:
            return board
        size = self.sprite_size
        shift = (self.rows + self.columns) % 2 if self._flipped else 0
        # Each row is one dashed line, as thick as a square.
        lines = "".join(
            f"M{(row + shift + 1) % 2 * size} {row * size + size // 2}H{self.width}"
            for row in range(self.rows)
        )
        return (
            f'{board}<path d="{lines}" stroke="{dark}" stroke-width="{size}" '
            f'stroke-dasharray="{size}" shape-rendering="crispEdges"/>'
        )

    def coordinates(
        self, row_name: Callable[[int], str] = str, column_name: Callable[[int], str] = str
    ) -> str:
        """Names of rows on the left and of columns below, as many as there is room for."""
        rows = "".join(
            f'<text x="-6" y="{number(self.centre((row, 0)).y + 4)}">{row_name(row)}</text>'
            for row in _labelled(self.rows, self.height)
        )
        columns = "".join(
            f'<text x="{number(self.centre((0, column)).x)}" y="{self.height + 15}">'
            f"{column_name(column)}</text>"
            for column in _labelled(self.columns, self.width)
        )
        return (
            f'<g font-size="11" text-anchor="end">{rows}</g>'
            f'<g font-size="11" text-anchor="middle">{columns}</g>'
        )

    def tray(self) -> str:
        """The panel beside the board that holds captures."""
        return (
            f'<rect x="{self.width + _TRAY_GAP}" width="{2 * _TRAY_SLOT}" height="{self.height}" '
            f'rx="4" fill="{self._palette.quiet_square}"/>'
        )

    @property
    def tray_slots(self) -> int:
        """How many captures the tray holds."""
        return self.height // _TRAY_SLOT * 2

    def tray_slot(self, index: int, *, from_bottom: bool = False) -> Place:
        """The place of a capture, counted from one end of the tray."""
        line, side = divmod(index, 2)
        x = self.width + _TRAY_GAP + (side + 0.5) * _TRAY_SLOT
        y = (line + 0.5) * _TRAY_SLOT
        return Place(x, self.height - y if from_bottom else y, _TRAY_SLOT / self.sprite_size)


def _labelled(count: int, pixels: int) -> range:
    """Every row or column if their labels fit, or else every 2nd, 5th, 10th, 20th and so on."""
    room = 8 + 8 * len(str(count - 1))
    steps = (digit * 10**power for power in range(len(str(count)) + 1) for digit in (1, 2, 5))
    return range(0, count, next(step for step in steps if step * pixels / count >= room))
