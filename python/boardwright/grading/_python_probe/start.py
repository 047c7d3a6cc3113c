"""A script that starts the probe without the judges, which are slow to import."""

import runpy
import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    empty = sys.modules["boardwright.grading"] = ModuleType("boardwright.grading")
    empty.__path__ = [str(Path(__file__).parent.parent)]
    runpy.run_module("boardwright.grading._python_probe", run_name="__main__", alter_sys=True)
