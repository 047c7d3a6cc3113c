"""One seat is the agent, and the other is any player."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from boardwright._arguments import check_player
from boardwright._native import ChaCha, ChessBoard, Game, check_integer
from boardwright._playable import Player
from boardwright.envs import _rendering
from boardwright.envs._episode import Episode, Observation
from boardwright.errors import BoardwrightError


class GymnasiumEnv(gymnasium.Env[Observation, Any]):
    """An environment in which the agent plays a copy of `setup` against `opponent`.

    `setup` is a `ChessBoard` or a `Game`, and `opponent` is any player; None is the one that `play`
    would use. `seat` is the agent's: 1 (White) or 2. Observations, actions, rewards and `max_moves`
    are those of `PettingZooEnv`. The seed given to `reset` decides the opponent's draws.
    """

    __module__ = "boardwright.envs"

    metadata = {  # noqa: RUF012 (the base class declares it for instances)
        "render_modes": list(_rendering.MODES),
        "render_fps": 2,
    }

    def __init__(
        self,
        setup: ChessBoard | Game,
        opponent: Player | None = None,
        *,
        seat: SupportsIndex = 1,
        max_moves: SupportsIndex | None = None,
        render_mode: str | None = None,
    ) -> None:
        if opponent is not None:
            check_player("opponent", opponent)
        self._episode = Episode(setup, max_moves)
        self._opponent = opponent
        self._seat = check_integer("seat", seat, 1, 2)
        # The opponent's generator, which is there only while an episode is under way.
        self._rng: ChaCha | None = None
        self.render_mode = _rendering.checked_mode(render_mode)
        self.observation_space = self._episode.observation_space()
        self.action_space = self._episode.action_space()

    @property
    def game(self) -> ChessBoard | Game:
        """A copy of the game as it stands."""
        return self._episode.game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start again from the set-up, and let the opponent move if it is first."""
        super().reset(seed=None if seed is None else check_integer("seed", seed, 0, 2**64 - 1))
        self._episode.reset()
        self._reply(ChaCha(self.np_random.integers(2**63)))
        _rendering.show(self._episode.game, self.render_mode)
        return self._episode.observe(self._seat), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the action and the opponent's reply."""
        episode, seat = self._episode, self._seat
        if self._rng is None:
            raise BoardwrightError("no episode is under way: call reset() to start one")
        # The opponent's first move may have ended the game, which `reset` had no way to say.
        if not episode.termination:
            episode.act(action)
            self._reply(self._rng)
        if episode.termination:
            self._rng = None
        _rendering.show(episode.game, self.render_mode)
        flags = episode.is_terminated, episode.is_truncated
        return episode.observe(seat), episode.reward(seat), *flags, episode.info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that the agent may take now, as sb3-contrib's `MaskablePPO` asks."""
        return self._episode.mask(self._seat).astype(np.bool_)

    def render(self) -> Any:
        """The board, by `render_mode`: text for "ansi", pixels for "rgb_array"; "human" prints."""
        return _rendering.render(self._episode.game, self.render_mode)

    def _reply(self, rng: ChaCha) -> None:
        # If the opponent raises, the episode is over: the agent must not move in its place.
        self._rng = None
        if not self._episode.termination and self._episode.game.turn != self._seat:
            self._episode.let_move(self._opponent, rng)
        self._rng = rng
