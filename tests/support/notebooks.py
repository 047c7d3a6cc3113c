"""The libraries for notebooks, without a part that takes seconds to import."""

import sys

# jsonschema can do without this grammar of IRIs, and no schema of a notebook has one.
SLOW_IMPORT = "rfc3987_syntax"
sys.modules.setdefault(SLOW_IMPORT, None)

import nbformat  # noqa: E402
from nbclient import NotebookClient  # noqa: E402

__all__ = ["SLOW_IMPORT", "NotebookClient", "nbformat"]
