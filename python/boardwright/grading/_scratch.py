"""A scratch folder that goes, with the process that works in it, however this process ends."""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

# Its input ends when this process does, even by SIGKILL. The last line names the process group.
_JANITOR = """
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
command -p rm -rf -- "$1"
"""


class Scratch:
    """A temporary folder, for a ``with`` block. On Windows nothing tidies up after a crash."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(
            prefix="boardwright-", ignore_cleanup_errors=True
        )
        self.path = Path(self._folder.name).resolve()
        self._janitor = None
        if sys.platform != "win32":
            self._janitor = subprocess.Popen(
                ["/bin/sh", "-c", _JANITOR, "janitor", self.path],
                bufsize=0,
                env={},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def watch(self, group: int | None) -> None:
        """Say which process group works in the folder from now on."""
        if self._janitor and self._janitor.stdin:
            with contextlib.suppress(OSError, ValueError):  # Somebody has ended the janitor.
                self._janitor.stdin.write(f"{group or ''}\n".encode())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._folder.cleanup()
        if self._janitor:
            with self._janitor:
                self._janitor.kill()
