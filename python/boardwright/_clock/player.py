"""A player that stands for another, which thinks in a worker and against the clock."""

import pickle
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from boardwright._by_value import pickled
from boardwright._children import Child, Fork, PerThread
from boardwright._clock import worker
from boardwright._clock.messages import Answer, receive, send
from boardwright._clock.watchdog import TimeBudget, Watchdog
from boardwright._fouls import ForfeitError, name_of
from boardwright._generators import set_state, state_of
from boardwright._playable import Playable, Player, overrides_play
from boardwright.errors import BoardwrightError

_LOADING_SECONDS = 60
_LONGEST_ANSWER = 1 << 20


class Clocked:
    """Its players raise `ForfeitError` where the real one raises, overruns or ends its process."""

    _out_of_process_ = True

    def __init__(self, player: Player, seconds: float, setups: Sequence[Playable]) -> None:
        self.__name__, self._seconds, self._setups = name_of(player), seconds, setups
        self._player: Player | bytes = player
        """It is a pickle once it has been sent to an executor."""
        self._workers = PerThread[_Worker]()

    def _for_(self, setup: Playable) -> Player:
        number = next(number for number, each in enumerate(self._setups) if each is setup)
        is_plain = not overrides_play(setup)

        def player(game: Playable, rng: Any) -> str:
            # Moves are not enough for a subclass that does something of its own as they are made.
            if not is_plain:
                self._workers.release()
            main = partial(worker.main, self._load, self._setups, game, rng)
            own = self._workers.get(lambda: _Worker(main, game, self._seconds))
            return own.move(game, rng, number, setup)

        player.__name__ = self.__name__
        return player

    def _load(self) -> Player:
        player: Player = (
            pickle.loads(self._player) if isinstance(self._player, bytes) else self._player
        )
        return player

    def _release_(self) -> None:
        self._workers.release()

    def close(self) -> None:
        self._workers.close()

    def __getstate__(self) -> object:
        try:
            player = self._player if isinstance(self._player, bytes) else pickled(self._player)
        except Exception as error:
            raise BoardwrightError(
                f"the player {self.__name__} cannot be sent to an executor ({error}): "
                "leave the executor out, since a clock uses every core by itself"
            ) from error
        return {**vars(self), "_player": player}


class _Worker(Child):
    def __init__(self, main: Callable[..., Any], game: Playable, seconds: float) -> None:
        super().__init__(partial(Fork, main))
        self._game, self._moves_sent = game, game._moves_made_
        self._seconds = seconds
        self._overran = f"TimeoutError: it took more than {seconds:g} s for a move"
        self._is_ready = False
        self._watchdog = Watchdog(self.process.pid, self.kill, seconds)
        self.on_close.callback(self._watchdog.stop)
        self.on_close.enter_context(self.stdin)
        self.on_close.enter_context(self.stdout)

    def move(self, game: Playable, rng: Any, number: int, setup: Playable) -> str:
        if not self._is_ready:
            slow = f"TimeoutError: it took more than {_LOADING_SECONDS} s to start"
            self._ask(None, TimeBudget(_LOADING_SECONDS, slow))
            self._is_ready = True
        is_new = game is not self._game
        numbers = game._transcript_(setup._moves_made_ if is_new else self._moves_sent)
        self._game, self._moves_sent = game, game._moves_made_
        request = number if is_new else None, numbers, state_of(rng)
        answer = self._ask(request, TimeBudget(self._seconds, self._overran))
        set_state(rng, answer.state)
        return str(answer.move)

    def _ask(self, request: object, budget: TimeBudget) -> Answer:
        self._watchdog.budget = budget
        try:
            if request:
                send(self.stdin, request)
            answer = Answer._make(receive(self.stdout, _LONGEST_ANSWER))
        except (EOFError, OSError, TypeError, ValueError):
            ended = f"its process ended ({self.cause_of_death()})"
            raise ForfeitError(self._watchdog.verdict or ended) from None
        except BaseException:
            self.close()
            raise
        finally:
            self._watchdog.budget = None
        if self._watchdog.verdict:
            self.close()
            raise ForfeitError(self._watchdog.verdict)
        if answer.error is not None:
            if answer.is_ending:
                self.close()
            raise ForfeitError(str(answer.error))
        return answer
