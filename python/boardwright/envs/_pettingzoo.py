"""Both seats are agents."""

from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from boardwright._native import ChessBoard, Game, kind_of
from boardwright.envs import _rendering
from boardwright.envs._episode import Episode, Observation
from boardwright.errors import BoardwrightError

_SEATS = {"player_0": 1, "player_1": 2}


class PettingZooEnv(AECEnv[str, Observation, Any]):
    """A turn-taking environment in which every episode is a copy of `setup`.

    `setup` is a `ChessBoard` or a `Game`. "player_0" is White or player 1. A win gives 1 and a
    loss -1. An action that the mask rules out ends the game with -1 for the agent that took it.
    An episode is truncated after `max_moves` moves, 20,000 by default.
    """

    __module__ = "boardwright.envs"

    metadata = {  # noqa: RUF012 (the base class declares it for instances)
        "name": "boardwright_v0",
        "render_modes": list(_rendering.MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        setup: ChessBoard | Game,
        *,
        max_moves: SupportsIndex | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._episode = Episode(setup, max_moves)
        self.render_mode = _rendering.checked_mode(render_mode)
        self.possible_agents = list(_SEATS)
        self.observation_spaces = {agent: self._episode.observation_space() for agent in _SEATS}
        self.action_spaces = {agent: self._episode.action_space() for agent in _SEATS}
        self._start()

    @property
    def game(self) -> ChessBoard | Game:
        """A copy of the game as it stands."""
        return self._episode.game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Two `int8` arrays: "observation", the board from the agent's side, and "action_mask"."""
        return self.observation_spaces[_known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """4,672 actions for chess; for the knight game, one for each of its `moves`."""
        return self.action_spaces[_known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again from the set-up. Nothing here is random, so the seed goes unused."""
        self._start()
        _rendering.show(self._episode.game, self.render_mode)

    def observe(self, agent: str) -> Observation:
        """What an agent sees. Its mask is all 0 unless it is to move."""
        return self._episode.observe(_SEATS[_known(agent)])

    def step(self, action: SupportsIndex | None) -> None:
        """Move for `agent_selection`. Once the game is over, each agent leaves with None."""
        if not self.agents:
            raise BoardwrightError("the episode is over: call reset() to start another")
        if self._episode.termination:
            if action is not None:
                raise BoardwrightError("the game is over, so an agent's only action is None")
            self._was_dead_step(None)
        elif action is None:
            raise TypeError("an action must be an integer while the game goes on, not None")
        else:
            self._episode.act(action)
            self._publish()
            self._accumulate_rewards()
            _rendering.show(self._episode.game, self.render_mode)

    def render(self) -> Any:
        """The board, by `render_mode`: text for "ansi", pixels for "rgb_array"; "human" prints."""
        return _rendering.render(self._episode.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _start(self) -> None:
        self._episode.reset()
        self.agents = list(_SEATS)
        self._cumulative_rewards = dict.fromkeys(_SEATS, 0.0)
        self._publish()

    def _publish(self) -> None:
        episode = self._episode
        self.agent_selection = self.possible_agents[episode.game.turn - 1]
        self.rewards = {agent: episode.reward(seat) for agent, seat in _SEATS.items()}
        self.terminations = dict.fromkeys(_SEATS, episode.is_terminated)
        self.truncations = dict.fromkeys(_SEATS, episode.is_truncated)
        self.infos = {agent: episode.info() for agent in _SEATS}


def _known(agent: str) -> str:
    if not isinstance(agent, str):
        raise TypeError(f"agent must be a str, not {kind_of(agent)}")
    if agent not in _SEATS:
        raise BoardwrightError(f"agent must be 'player_0' or 'player_1', not {agent!r}")
    return agent
