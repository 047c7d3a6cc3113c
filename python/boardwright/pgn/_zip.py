"""The PGN files in a zip archive."""

import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from boardwright.errors import PgnError
from boardwright.pgn._compression import CHUNK_BYTES
from boardwright.pgn._faults import warn

_ENCRYPTED = 1


@contextmanager
def spooled(chunks: Iterable[bytes]) -> Iterator[IO[bytes]]:
    """A copy in which to seek, since an archive lists its members at its end."""
    with tempfile.TemporaryFile() as copy:
        copy.writelines(chunks)
        yield copy


def members(
    file: IO[bytes], name: str | None, suffix: str
) -> Iterator[tuple[str, Iterator[bytes]]]:
    """The name and the contents of each member with this suffix, in the archive's order."""
    with _refusing(name):
        archive = zipfile.ZipFile(file)
    with archive:
        files = [member for member in archive.infolist() if not _is_clutter(member.filename)]
        wanted = [member for member in files if member.filename.lower().endswith(suffix)]
        others = [m.filename for m in files if not m.filename.lower().endswith(suffix)]
        listed = ", ".join(map(repr, others[:3]))
        listed += f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        if not wanted:
            only = f", only {listed}" if others else ""
            raise PgnError(f"the zip archive holds no {suffix} file{only}", name)
        if any(member.flag_bits & _ENCRYPTED for member in wanted):
            raise PgnError("the zip archive is encrypted: unpack it first", name)
        if others:
            warn(f"{name or 'the zip archive'}: passed over what is not a {suffix} file: {listed}")
        for member in wanted:
            path = f"{name}/{member.filename}" if name else member.filename
            yield path, _contents(archive, member, path)


def _is_clutter(path: str) -> bool:
    """Whether it is a folder, or something that macOS adds."""
    *folders, name = path.replace("\\", "/").split("/")
    return "__MACOSX" in folders or name in ("", ".DS_Store") or name.startswith("._")


def _contents(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> Iterator[bytes]:
    with _refusing(path), archive.open(member) as file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


@contextmanager
def _refusing(name: str | None) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except NotImplementedError as error:
        raise PgnError(f"unpack the zip archive first ({error})", name) from error
    except Exception as error:  # Each method of compression has a class of its own.
        raise PgnError(f"the zip archive is damaged or cut short ({error})", name) from error
