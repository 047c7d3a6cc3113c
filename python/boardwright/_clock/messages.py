"""Plain values through a pipe. They are not pickles, so reading one runs no code."""

import marshal
from typing import IO, Any, NamedTuple

_HEADER = 4


class Answer(NamedTuple):
    """What a worker says. It is sent as a plain tuple."""

    move: str | None = None
    state: Any = None
    """The generator's, after the move."""
    error: str | None = None
    is_ending: bool = False


def send(pipe: IO[bytes], message: Any) -> None:
    data = marshal.dumps(message)
    pipe.write(len(data).to_bytes(_HEADER) + data)
    pipe.flush()


def receive(pipe: IO[bytes], longest: int = 2**32) -> Any:
    """The next message. `EOFError` says that there is none."""
    return marshal.loads(pipe.read(min(int.from_bytes(pipe.read(_HEADER)), longest)))
