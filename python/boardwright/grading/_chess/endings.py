"""Asks a submission's board whether it is checkmate, and who has won."""

from collections.abc import Mapping, Sequence
from typing import Any

from boardwright._native import ChessBoard
from boardwright.constants import WHITE

from .._classes import Member
from .._program import Answer, Command, call, constant
from .._selection import simplified
from . import lines
from .adapter import Adapter
from .notation import accepts

_COLOUR_PAIRS = (
    ("white", "black"),
    ("WHITE", "BLACK"),
    ("w", "b"),
    ("W", "B"),
    (True, False),
    (0, 1),
)


class Endings:
    """The submission's checkmate test and winner, where they could be found."""

    def __init__(self, adapter: Adapter, names: Mapping[str, str]) -> None:
        self._adapter = adapter
        self._constants = {
            name: value
            for kind in adapter.program.classes
            for name, value in kind.constants.items()
        }
        self._fields = adapter.program.run(*adapter.new_game, ("fields", "board"))[-1].value or []
        self.mate = self._question(names["is_checkmate"], r"checkmate|(?<!stale)mated?$")
        self._includes_draws = not self.mate
        self.mate = self.mate or self._game_over()
        self.winner = self._question(names["winner"], "winner|whowon|whowins", colours=False)
        self._winners = self._learn_winners() if self.winner else {}

    @property
    def questions(self) -> list[Command]:
        """The commands whose answers `disagreement` reads."""
        return [*self.mate, *self.winner]

    def disagreement(self, board: ChessBoard, answers: Sequence[Answer]) -> tuple[str, str] | None:
        """The check that these answers fail, and why."""
        mate, winner = answers[: len(self.mate)], answers[len(self.mate) :]
        if error := next((answer.error for answer in mate if answer.error), None):
            return "checkmate", f"its checkmate test {error}"
        may_be_drawn = self._includes_draws and board.winner is None
        excused = may_be_drawn and board.outcome(claim_draw=True) is not None
        if mate and not excused and any(answer.value for answer in mate) != board.is_checkmate():
            truth = (
                "checkmate"
                if board.is_checkmate()
                else "stalemate"
                if board.is_stalemate()
                else None
            )
            said = "is not" if board.is_checkmate() else "is"
            return "checkmate", f"it says that this {said} checkmate; it is {truth or 'not'}"
        if not winner:
            return None
        [answer] = winner
        truth = None if board.winner is None else "White" if board.winner == WHITE else "Black"
        if answer.error and (truth or answer.fatal):
            return "winner", f"asked for the winner, it {answer.error}"
        named = [who for who, value in self._winners.items() if value == answer.value]
        if (truth and truth not in named) or (not truth and named and None not in named):
            return (
                "winner",
                f"{truth or 'nobody'} has won, but it gives the winner as {answer.value!r}",
            )
        return None

    def _question(self, name: str, pattern: str, *, colours: bool = True) -> list[Command]:
        board = self._adapter.board
        found = [
            *board.named(name),
            *sorted(board.matching(pattern), key=lambda m: m.access != "public"),
        ]
        for method in found:
            if method.returns == "void":
                continue
            if not method.required:
                return [call(method, "board")]
            if colours and len(method.required) == 1 and (pair := self._colours(method)):
                return [call(method, "board", [colour]) for colour in pair]
        wanted = {simplified(name), simplified(name).removeprefix("is")}
        return [
            ("get", "board", f["name"]) for f in self._fields if simplified(f["name"]) in wanted
        ][:1]

    def _game_over(self) -> list[Command]:
        """A test of whether the game has ended, if it is seen to know a checkmate."""
        adapter = self._adapter
        for method in adapter.board.matching("(game|is)(over|ended|finished)$"):
            if not method.required:
                adapter.attempt(lines.uci(lines.WHITE_MATES, "exam") or ())
                if adapter.program.run(question := call(method, "board"))[0].value is True:
                    return [question]
        return []

    def _colours(self, method: Member) -> Sequence[Any]:
        [parameter] = method.required
        own = [
            name
            for colour in ("WHITE", "BLACK")
            for name in self._constants
            if name.upper() == colour
        ]
        if len(own) == 2 and (
            accepts(parameter, None) or accepts(parameter, self._constants[own[0]])
        ):
            return [constant(name) for name in own]
        return next((pair for pair in _COLOUR_PAIRS if accepts(parameter, pair[0])), ())

    def _learn_winners(self) -> dict[str | None, Any]:
        """What it answers for nobody and for each colour, less the answers that are wrong."""
        adapter, said = self._adapter, {}
        for who, line in ((None, "e4"), ("White", lines.WHITE_MATES), ("Black", lines.BLACK_MATES)):
            adapter.attempt(lines.uci(line, "exam") or ())
            said[who] = adapter.program.run(*self.questions)[-1].value
        for who, other in (("White", "Black"), ("Black", "White")):
            text = str(said[who]).lower()
            theirs = [
                value for name, value in self._constants.items() if name.upper() == other.upper()
            ]
            names_other = text == other[0].lower() or (
                other.lower() in text and who.lower() not in text
            )
            # A boolean has no third value for nobody, so there it may share one with a colour.
            same_as_nobody = said[who] == said[None] and not isinstance(said[who], bool)
            if names_other or same_as_nobody or said[who] in theirs:
                return {key: value for key, value in said.items() if key != who}
        if said["White"] == said["Black"]:
            del said["Black"]
        return said
