"""The ids for `gymnasium.make`."""

from typing import Any

import gymnasium

from boardwright._native import ChessBoard, Game
from boardwright.envs._gymnasium import GymnasiumEnv


def chess(setup: ChessBoard | None = None, **options: Any) -> GymnasiumEnv:
    return GymnasiumEnv(ChessBoard() if setup is None else setup, **options)


def knight(setup: Game | None = None, **options: Any) -> GymnasiumEnv:
    return GymnasiumEnv(Game() if setup is None else setup, **options)


gymnasium.register("boardwright/Chess-v0", f"{__name__}:chess")
gymnasium.register("boardwright/Knight-v0", f"{__name__}:knight")
