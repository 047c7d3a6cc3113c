"""What the package asks of a player that thinks in another process."""

from typing import ClassVar, Protocol, TypeGuard

from boardwright._playable import Playable, Player


class OutOfProcess(Protocol):
    """It has a process for each thread that calls it."""

    _out_of_process_: ClassVar[bool]

    def _for_(self, setup: Playable, /) -> Player:
        """The player for one game from this set-up."""

    def _release_(self) -> None:
        """End this thread's process."""

    def close(self) -> None:
        """End them all."""


def is_out_of_process(player: object) -> TypeGuard[OutOfProcess]:
    """A subclass is not: its own code runs in this process, and may not be safe in threads."""
    return "_out_of_process_" in vars(type(player))
