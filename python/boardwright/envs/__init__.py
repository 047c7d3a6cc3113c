"""Chess and the knight game as environments for PettingZoo and Gymnasium.

Each class needs only its own library. Where Gymnasium is installed, importing this module registers
the ids "boardwright/Chess-v0" and "boardwright/Knight-v0" for `gymnasium.make`.
"""

from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec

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
        # `help` reads every name that is listed, and would fail on one whose library is missing.
        usable = [name for name, library in _LIBRARIES.items() if _find_spec(library)]
        return sorted({*globals(), *usable})


del TYPE_CHECKING

if _find_spec("gymnasium"):
    _import_module(f"{__name__}._registry")
