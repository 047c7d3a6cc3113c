"""Puts a student's files and the course's together, and lays them out in a scratch folder."""

import errno
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ._errors import LoadError
from ._findings import Fault, General
from ._options import Given
from ._selection import Source

_BAD_NAME = (errno.ENAMETOOLONG, errno.EINVAL, errno.EISDIR, errno.ENOTDIR, errno.EEXIST)


@dataclass(frozen=True)
class Project:
    """All that one program is made of."""

    sources: Sequence[Source]
    """Of one language, the course's first. A file's place here is its number."""
    main_file: Source
    """The student's file that the others are put beside."""
    given: Given

    @classmethod
    def of(cls, own: Sequence[Source], given: Given) -> "Project":
        """The student's files, of which the first leads, with the given ones in their place."""
        main_file = own[0]
        supplied = [s for s in given.sources if s.path.suffix == main_file.path.suffix]
        return cls(own, main_file, given).with_supplied(supplied)

    @property
    def is_java(self) -> bool:
        """Whether it is in Java, and not in Python."""
        return self.main_file.path.suffix == ".java"

    def with_supplied(self, supplied: Sequence[Source]) -> "Project":
        """The project with these files added, each in place of any file of its name."""
        replaced = {source.path.name for source in supplied}
        kept = [
            s for s in self.sources if s.path.name not in replaced or self._has_more(s, supplied)
        ]
        return replace(self, sources=[*map(self._beside_main_file, supplied), *kept])

    def _has_more(self, source: Source, supplied: Sequence[Source]) -> bool:
        """Whether a Java file has further classes. The probe takes the given ones out of it."""
        return self.is_java and any(
            not any(name in other.classes for other in supplied) for name in source.classes
        )

    def _beside_main_file(self, source: Source) -> Source:
        source = Source(self.main_file.path.parent / source.path, source.text, given=True)
        if self.is_java and self.main_file.package and not source.package:
            return source.with_header(f"package {self.main_file.package};")
        return source

    def write(self, scratch: Path) -> list[str]:
        """Save the sources as UTF-8. Gives their paths from the working folder."""
        paths = []
        (scratch / "classes").mkdir()
        for number, source in enumerate(self.sources):
            # In Java a file's name does not matter, and a number is one that any JVM can open.
            path = f"source/{number}.java" if self.is_java else f"source/{source.path}"
            text = re.sub(r"\A((?:.*\n)?#.*coding[:=]\s*)[\w.-]+", r"\1utf-8", source.text)
            try:
                (scratch / path).parent.mkdir(parents=True, exist_ok=True)
                (scratch / path).write_text(text, encoding="utf-8")
            except OSError as error:
                _check_name(source, error, needed=source is self.main_file)
            paths.append(f"../{path}")
        return paths

    def working_folder(self, scratch: Path) -> Path:
        """The submission's working folder, with the given data files in it and nothing else."""
        folder = scratch / "work"
        folder.mkdir(exist_ok=True)
        for entry in folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink()
        for name, path in self.given.data.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        return folder


def _check_name(source: Source, error: OSError, *, needed: bool) -> None:
    """A name that no file can have matters only for the main file. A full disk is our trouble."""
    if error.errno not in _BAD_NAME:
        raise error
    if needed:
        cause = f"{source.path.name} cannot be unpacked: {error.strerror}"
        raise LoadError(Fault(General.UNREADABLE_FILES, cause=cause))
