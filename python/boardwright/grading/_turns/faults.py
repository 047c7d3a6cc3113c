"""All that is said of a submission that plays a game wrongly."""

from .._findings import Kind, Words


class InPlay(Kind):
    """A fault in play is told with `when`, the moves before it, and `note`; see `shrink`."""

    LEGAL_MOVE_REFUSED = Words("{when}, it refuses the legal move {move}{how}.{note}")
    ILLEGAL_MOVE_PLAYED = Words("{when}, it accepts {move}, though {reason}.{note}")
    MOVE_AFTER_THE_END = Words("{when}, the game is over, but it accepts {move}.{note}")
    CRASH_ON_A_MOVE = Words("{when}, given the {legality} move {move}, it {mishap}.{note}")
    CRASH_ON_A_NEW_BOARD = Words("While a board was being made, it {mishap}.")
    CRASH_ON_A_QUESTION = Words("{when}, {question} {mishap}.{note}")
    WRONG_WINNER = Words("{when}, {truth} has won, but {question} gives {answer}{meaning}.{note}")

    NOT_REPEATED = Words(
        "It was wrong once, but not when the same moves were played on a new board.",
        advice="Look for state that outlives a game, or for chance.",
    )
    ANSWER_NOT_UNDERSTOOD = Words(
        "The grader cannot tell whether a move was played, as {method} gives {answer}.",
        advice="Have the adapter answer true for a move that is played, and false for any other.",
    )
