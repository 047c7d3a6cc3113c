"""Writes a file so that, whatever happens, it is either as it was or complete."""

from pathlib import Path

from boardwright._replacing import replacing


def write_whole(path: Path, text: str) -> None:
    """Write the text as UTF-8, with its line ends as they are. Its folder is made if need be."""
    try:
        if not path.exists():
            path.resolve().parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, even_read_only=True) as file:
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
