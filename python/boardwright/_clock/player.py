"""A player that stands for another, which thinks in a worker and against the clock."""

import os
import subprocess
import sys
from importlib.machinery import PathFinder
from typing import Any

from boardwright._by_value import pickled
from boardwright._children import Child, PerThread
from boardwright._clock.messages import receive, send
from boardwright._clock.watchdog import Allowance, Watchdog
from boardwright._fouls import ForfeitError, name_of, reason_for
from boardwright._playable import Player, TwoPlayer, overrides_play

LOADING_SECONDS = 60
_LONGEST_ANSWER = 1 << 20


class Clocked:
    """Raises `ForfeitError` where the player raises, overruns, or ends its process."""

    _runs_apart_ = True

    def __init__(self, player: Player, seconds: float) -> None:
        self.__name__, self._seconds = name_of(player), seconds
        self._workers = PerThread[_Worker]()
        self._pickled, self._unfit = b"", None
        try:
            self._pickled = pickled(player, _can_import)
        except Exception as error:
            self._unfit = f"it cannot be sent to a process of its own: {reason_for(error)}"

    def __call__(self, game: TwoPlayer, rng: Any) -> str:
        if self._unfit:
            raise ForfeitError(self._unfit)
        worker = self._workers.get(lambda: _Worker(self._seconds))
        if not worker.is_loaded:
            try:
                worker.load(self._pickled)
            except ForfeitError as error:
                # It would fail again, perhaps after as long a wait.
                self._unfit = f"it could not be loaded: {error}"
                raise ForfeitError(self._unfit) from None
        return worker.move(game, rng)

    def _release_(self) -> None:
        """End this thread's worker."""
        self._workers.release()

    def close(self) -> None:
        """End every worker."""
        self._workers.close()

    def __getstate__(self) -> object:
        return {**vars(self), "_workers": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _workers=PerThread())


class _Worker(Child):
    def __init__(self, seconds: float) -> None:
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        command = [sys.executable, "-P", "-m", "boardwright._clock.worker"]
        super().__init__(command, stderr=subprocess.DEVNULL, env=os.environ | {"PYTHONPATH": path})
        self.is_loaded = False
        self._seconds = seconds
        self._overran = f"TimeoutError: it took more than {seconds:g} s for a move"
        self._game: TwoPlayer | None = None
        self._moves_sent = 0
        self._is_plain = False
        self._watchdog = Watchdog(self.process.pid, self.kill, seconds)
        self.on_close.callback(self._watchdog.stop)
        self.on_close.enter_context(self.stdin)
        self.on_close.enter_context(self.stdout)

    def load(self, player: bytes) -> None:
        self._ask(player, Allowance(LOADING_SECONDS, f"it took more than {LOADING_SECONDS} s"))
        self.is_loaded = True

    def move(self, game: TwoPlayer, rng: Any) -> str:
        request: tuple[bytes | None, list[int], object]
        # The new moves are enough, unless a subclass does something of its own as they are made.
        if game is self._game and self._is_plain:
            request = None, game._transcript_(self._moves_sent), rng.__getstate__()
        else:
            request = pickled((game, rng), _can_import), [], rng.__getstate__()
            self._game, self._is_plain = game, not overrides_play(game)
        self._moves_sent = game._moves_made_
        move, state = self._ask(request, Allowance(self._seconds, self._overran))
        rng.__setstate__((*state, None))
        return str(move)

    def _ask(self, request: object, allowance: Allowance) -> tuple[Any, Any]:
        self._watchdog.allowance = allowance
        try:
            send(self.stdin, request)
            error, move, state = receive(self.stdout, _LONGEST_ANSWER)
        except (EOFError, OSError, TypeError, ValueError):
            ended = f"its process ended ({self.cause_of_death()})"
            raise ForfeitError(self._watchdog.verdict or ended) from None
        except BaseException:
            self.close()
            raise
        finally:
            self._watchdog.allowance = None
        if self._watchdog.verdict:
            self.close()
            raise ForfeitError(self._watchdog.verdict)
        if error is not None:
            if state:
                self.close()
            raise ForfeitError(str(error))
        return move, state


def _can_import(name: str) -> bool:
    """A worker has our `sys.path`, so it lacks only what was loaded by its own path."""
    top = name.partition(".")[0]
    file = str(getattr(sys.modules.get(top), "__file__", ""))
    if top == "boardwright" or top in sys.stdlib_module_names or not file.endswith(".py"):
        return True
    # Another file of that name, such as the template of a student's, would play in its place.
    found = PathFinder.find_spec(top)
    return found is not None and os.path.realpath(found.origin or "") == os.path.realpath(file)
