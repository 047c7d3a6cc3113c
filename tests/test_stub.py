"""The stub and the signatures that `help` shows both tell the truth about the native module."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

from boardwright import _native

STUB = Path(_native.__file__).with_name("_native.pyi")

# Reading these libraries would take most of the time, and the stub names none of them.
UNREAD = ["pandas", "pyarrow", "matplotlib", "PIL", "gymnasium", "pettingzoo", "pytest", "tqdm"]
UNREAD += ["IPython", "ipykernel", "comm", "traitlets", "psygnal", "watchfiles", "anyio", "attr"]
UNREAD += ["boardwright.grading", "boardwright.envs"]
CONFIG = f"""
[mypy]
[mypy-{",".join(f"{library}.*" for library in UNREAD)}]
follow_imports = skip
follow_imports_for_stubs = True
"""

SCRIPT = """
import boardwright as bw

class Stayer(bw.FunkyToken):
    def move(self, board: bw.FunkyBoard) -> None: ...

def anything(board: bw.ChessBoard, rng: bw.ChaCha) -> bw.Move:
    return rng.choice(board.legal_moves())

bw.FunkyBoard(5, rng=1).place_token(Stayer("@"), 0, 0)
board, search = bw.ChessBoard(), bw.players.Search(1)
board.play(players=[anything, search])
results = bw.simulate(board, 10, players=(search, bw.players.random))
results.game(results.length.argmax()).replay().save("longest.html")
bw.round_robin(board, {"a": anything, "b": search, "c": bw.players.random}, 10)
bw.round_robin(board, [anything, search, bw.players.random], 10)

# Strict mypy reports a comment like these if the line is not at fault.
board.push(1.5)  # type: ignore[arg-type]
bw.simulated  # type: ignore[attr-defined]
"""


def stubbed_constructors():
    for node in ast.parse(STUB.read_text("utf-8")).body:
        for member in node.body if isinstance(node, ast.ClassDef) else []:
            if getattr(member, "name", None) in ("__init__", "__new__"):
                yield pytest.param(node.name, member.args, id=node.name)


def test_stubtest_finds_no_difference(tmp_path):
    (tmp_path / "mypy.ini").write_text(CONFIG)
    command = [
        sys.executable,
        "-m",
        "mypy.stubtest",
        "--mypy-config-file=mypy.ini",
        _native.__name__,
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


# stubtest sees a constructor as `__init__(*args, **kwargs)`, which fits any stub.
@pytest.mark.parametrize(("name", "arguments"), list(stubbed_constructors()))
def test_a_class_shows_the_arguments_that_the_stub_gives(name, arguments):
    del arguments.args[0]
    for argument in [*arguments.args, *arguments.kwonlyargs]:
        argument.annotation = None
    assert str(inspect.signature(getattr(_native, name))) == f"({ast.unparse(arguments)})"


def test_the_package_is_marked_as_typed():
    assert STUB.with_name("py.typed").is_file()


def test_strict_mypy_accepts_a_script_and_finds_its_faults(tmp_path, pytestconfig):
    (tmp_path / "mypy.ini").write_text(CONFIG)
    (tmp_path / "script.py").write_text(SCRIPT)
    # What mypy has learnt of numpy is kept from run to run. It reads again whatever has changed.
    cache = pytestconfig.rootpath / ".mypy_cache" / "script"
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={cache}", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
