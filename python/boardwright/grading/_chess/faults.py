"""What the chess judge says of a submission that does not pass."""

from .._findings import Kind, Words

_ADAPTER = "Fill in this adapter, save it as {file}, and give adapter={file!r}:\n\n{adapter}"


class Faults(Kind):
    """Those that only chess has. `when` and `note` are as in `InPlay`."""

    CHECKMATE_MISSED = Words("{when}, it is checkmate, but {question} gives {answer}.{note}")
    FALSE_CHECKMATE = Words("{when}, it is {truth}, but {question} gives {answer}{meaning}.{note}")
    EVERY_MOVE_ACCEPTED = Words(
        "{method} answers true to every move that was tried, even to the same move twice in a row."
    )
    GAME_NOT_FORGOTTEN = Words("The game {line} is played, and then {setup}. {fault}")

    NO_PIECE_CLASS = Words("There should be a class {name}, and there is none.")
    NOT_PRIVATE = Words("{method} is {access}. The {what} should be private.")
    NO_PRIVATE_METHOD = Words(
        "There should be a private {what}, but {owner} has no private {lack}."
    )

    METHOD_NOT_FOUND = Words(
        "The grader could not tell which method is the {what}.",
        advice="Name it with names={{{name!r}: ...}}, or give these points yourself.",
    )
    BOARD_NOT_DRIVEN = Words(
        "The grader could not play on this board: {cause}.",
        advice="If only a name differs, give names={{...}}. Or: " + _ADAPTER,
    )
    ENDING_NOT_FOUND = Words(
        "The grader could not confirm how this board tells {what}.",
        advice="Name the method with names={{{name!r}: ...}}. Or: " + _ADAPTER,
    )
    PROMOTION_NOT_FOUND = Words(
        "Every other legal move was played, but the grader could not confirm how this board is "
        "told to promote a pawn.",
        advice='If the course has no promotion, give without=["promotion"]. Or: ' + _ADAPTER,
    )
    TURNS_LEFT_TO_CALLER = Words(
        "Either side can move at any time, so the grader took it that the caller keeps the turn. "
        "Every other illegal move was refused.",
        advice="If that is allowed, give these points yourself.",
    )
    PIECES_NOT_FOUND = Words(
        "The grader could not play on this board: a move {mishap}.",
        advice="Supply a ChessPiece that fits this board, with given=[...].",
    )
    CONSTANT_NOT_READ = Words(
        "It declares {name} itself, and the grader's ChessPiece cannot tell with what value.",
        advice="Supply a ChessPiece that agrees with it, with given=[...].",
    )
    PIECE_NOT_SUPPLIED = Words(
        "It uses a class ChessPiece, which the grader supplies only in Java.",
        advice="Supply one with given=[...].",
    )
