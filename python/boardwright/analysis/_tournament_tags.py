"""The PGN tags of a tournament's games."""

from boardwright.analysis._results import Results


def tags(played: Results, row: int, pairing: int, first: str, second: str) -> dict[str, str]:
    """Those of one game of the pairing with this number."""
    found = {
        "Event": "Round robin",
        "Round": f"{pairing}.{row + 1}",
        "White": first,
        "Black": second,
    }
    if reason := played._columns.forfeits.get(played._columns.number(row)):
        found |= {"Result": "1-0" if played.winner[row] == 1 else "0-1", "Forfeit": reason}
    return {name: _one_line(value) for name, value in found.items()}


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
