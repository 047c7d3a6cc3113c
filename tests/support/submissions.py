"""Our own sample submissions, and faulty ones made from them."""

import io
import zipfile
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


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def not_passed(report):
    return [check.name for check in report.checks if check.status != "passed"]
