"""Writes a file so that, whatever happens, it is either as it was or complete."""

import os
import secrets
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    """Write the text as UTF-8, with its line ends as they are."""
    data = text.encode(errors="replace")
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout, which must stay.
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.draft")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # Or a power cut could leave the new name on an empty file.
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
