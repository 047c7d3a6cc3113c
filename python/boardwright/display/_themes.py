"""The colours of each theme."""

from typing import Literal, NamedTuple

Theme = Literal["auto", "light", "dark"]


class Palette(NamedTuple):
    """The colours that differ between themes."""

    paper: str | None
    ink: str
    light_square: str
    dark_square: str
    # In place of `dark_square` where the pattern means nothing and must not hide what is on it.
    quiet_square: str


# An image cannot ask a notebook for its theme, which need not be the system's. So "auto" has no
# paper of its own, and an ink that stands out as much from white as from near-black.
PALETTES: dict[Theme, Palette] = {
    "auto": Palette(None, "#777c82", "#e9e6d8", "#7b9c9a", "#d5d8cb"),
    "light": Palette("#ffffff", "#3d4349", "#f1eee1", "#83a5a3", "#dee1d4"),
    "dark": Palette("#16191d", "#c3c9cf", "#b4bab2", "#5b7a7a", "#a1aba5"),
}

HIGHLIGHT = "#f2c230"
DANGER = "#e0301e"
# A user's own arrows and highlights.
MARK = "#7b1c8f"
# One a seat or token, in order; white text reads on all of them.
SEATS = ("#2468c4", "#cf5215", "#1f8050", "#8a47b8", "#bf2f63", "#0e7c8c", "#80621a", "#4d5866")
