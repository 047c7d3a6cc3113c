"""Our own sample submissions, and faulty ones made from them."""

from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "grading" / "samples"
FILE_NAMES = {"knight": "Game", "funky": "FunkyBoard", "chess": "ChessBoard"}


def source(sample, edits=None):
    """A sample's text, with each key of the edits replaced by its value."""
    text = (SAMPLES / sample).read_text(encoding="utf-8")
    for old, new in (edits or {}).items():
        assert old in text, f"{sample} has no {old!r}"
        text = text.replace(old, new)
    return text


def hand_in(folder, sample, edits=None):
    """Save an edited sample in the folder, under the name that a student would give it."""
    name = Path(sample)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (FILE_NAMES[name.parent.name] + name.suffix)
    path.write_text(source(sample, edits), encoding="utf-8")
    return path


def not_passed(report):
    return [check.name for check in report.checks if check.status != "passed"]
