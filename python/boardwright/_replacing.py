"""Writes a file so that a failure leaves the one that was there."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def replacing(path: Path, *, even_read_only: bool = False) -> Iterator[IO[bytes]]:
    """A file that takes the place of the one at `path` if all goes well."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    if not even_read_only and path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    real = path.resolve()
    draft = real.with_name(f".boardwright-{os.urandom(8).hex()}.tmp")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            if real.exists():
                shutil.copymode(real, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)
