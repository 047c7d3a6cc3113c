"""Finds the files that a harness needs, for a regrade to notice and an autograder to pack."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from boardwright.grading._files import is_clutter

_OURS = ("boardwright", "pytest_boardwright", "__main__")
_QUOTED = re.compile(r"""["']([^"'\n]{1,200})["']""")


def files_of(harness: Path, root: Path, given: Iterable[Path]) -> list[Path]:
    """The harness, its modules under `root`, the files whose names they quote, and `given`."""
    modules = [harness]
    for name, module in sorted(sys.modules.copy().items()):
        path = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        is_near = path.is_relative_to(root) and not path.is_relative_to(sys.base_prefix + "/lib")
        if is_near and name.partition(".")[0] not in _OURS and path.suffix == ".py":
            modules += [] if any(map(is_clutter, path.relative_to(root).parts)) else [path]
    quoted = (
        path
        for module in modules
        for name in _QUOTED.findall(module.read_text("utf-8", "replace"))
        if not name.startswith(("/", ".")) and (path := module.parent / name).is_file()
    )
    return list(dict.fromkeys([*modules, *quoted, *given]))
