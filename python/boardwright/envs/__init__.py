"""Chess and the knight game as environments for PettingZoo and Gymnasium.

Each class imports its library when it is first used, so only the one in use need be installed.
"""

from importlib import import_module as _import_module

from boardwright._extras import require as _require

__all__ = ["GymnasiumEnv", "PettingZooEnv"]

_LIBRARIES = {"GymnasiumEnv": "gymnasium", "PettingZooEnv": "pettingzoo"}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boardwright.envs._gymnasium import GymnasiumEnv
    from boardwright.envs._pettingzoo import PettingZooEnv
else:

    def __getattr__(name: str) -> object:
        if name not in _LIBRARIES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        _require(_LIBRARIES[name], name)
        return getattr(_import_module(f"{__name__}._{_LIBRARIES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
