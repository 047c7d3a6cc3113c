"""All that the funky judge says of a submission or a transcript that does not pass."""

from .._findings import Kind, Words

_READ_IT = "Run the student's own demo, and give these points yourself."
_CHANCE = "A correct submission fails this by chance less than once in a million."


class Faults(Kind):
    """A fault in play is told with `when`: the position before it, or a transcript's line."""

    CRASH_IN_SETTING_UP = Words("{when}, {call} {mishap}.")
    CRASH_IN_PLAY = Words("{when}, {mover} takes its turn, and {call} {mishap}.")
    WRONG_SIZE = Words("{when}, the board is displayed as {rows} rows of {columns}.")
    TOKEN_MISPLACED = Words("{when}, the board shows {shown}.")
    TOKEN_VANISHES = Words("{when}, {mover} moves, and the board then shows it nowhere.")
    GHOST_LEFT_BEHIND = Words("{when}, {mover} moves, and is then shown on {squares_shown}.")
    NOT_ONE_STEP = Words("{when}, {mover} goes from {origin} to {target}, which is not one step.")
    IMPOSSIBLE_MOVE = Words(
        "{when}, {mover} goes from {origin} to {target}, which {article} {role} cannot do."
    )
    CAPTURED_TOKEN_SHOWN = Words(
        "{when}, {mover} ends its turn on {target}. "
        "Then {token}, which has been captured, is shown on {square}."
    )
    TOKEN_TURNS_UP = Words(
        "{when}, {mover} ends its turn on {target}. Then {token} is shown on {square}."
    )
    OTHER_TOKEN_VANISHES = Words(
        "{when}, {mover} ends its turn on {target}. Then {token} is gone from {square}."
    )
    CAPTURED_TOKEN_ACTIVE = Words("{when} {token} has been captured but stays active.")
    TOKEN_NOT_ACTIVE = Words("{when} {token} is on the board but is not active.")
    WINNER_TOO_SOON = Words("{when} {count} tokens are left, but {call} gives {answer}.")
    WINNER_NOT_NAMED = Words("{when} only {winner} is left, but {call} gives {answer}.")
    GAME_NEVER_ENDS = Words("{when}, nobody has won after {rounds} rounds.")
    MOVE_NEVER_MADE = Words(
        "In {moves} moves, {article} {role} never {action}, "
        "where at least {expected:.0f} times were expected. " + _CHANCE
    )

    TURN_LOST = Words(
        "In {stays} of {moves} moves, {article} {role} stayed where it was though it had to move, "
        "as on {square} of a board of {size}."
    )

    MISSING_CLASS = Words("There is no class {name}.")
    OTHER_TOKEN = Words(
        "There is no class {wanted}, so the grader tried {name} in its place. {fault}"
    )
    WRONG_CLASSES = Words("{how}.")
    MISSING_FIELD = Words(
        "A token should have the fields token and active, but {owner} has no {missing}."
    )

    NOT_CALLED = Words("The grader could not call {what}. It found {found}.", advice=_READ_IT)
    DISPLAY_NOT_READ = Words(
        "The grader could not read a board of {size} with tokens on it in what {call} shows.",
        advice=_READ_IT,
    )
    SQUARES_NOT_MATCHED = Words(
        "The grader guessed how squares are numbered, and could not confirm it. {fault}",
        advice=_READ_IT,
    )
    TURN_NOT_COMPLETED = Words(
        "move() alone changes nothing on display, and the grader found no way to complete a turn.",
        advice=_READ_IT,
    )
    ROLE_NOT_CONFIRMED = Words(
        "The grader took {name} for the {role}, and could not confirm it. {fault}",
        advice="If it is, give names={{{role!r}: {name!r}}}.",
    )
    CAPTURE_LEFT_TO_CALLER = Words(
        (
            "After move() alone, two tokens seem to share a square. "
            "It may leave captures to its caller."
        ),
        advice=_READ_IT,
    )
    END_LEFT_TO_CALLER = Words(
        "{call} names a token at any time, and may leave the end of the game to {other}.",
        advice=_READ_IT,
    )
    WINNER_NOT_READ = Words(
        "The grader cannot tell whom {call} means by {answer}.", advice=_READ_IT
    )
    TOKEN_STAYS = Words(
        "A {role} should move one square, but in {stays} of {moves} moves "
        "it stayed where it was, as on {square}.",
        advice="If it may lose its turn so, give these points yourself.",
    )
    MOVE_TOO_RARE = Words(
        "In {moves} moves, {article} {role} {action} {times} times, "
        "where at least {expected:.0f} were expected.",
        advice="If the assignment allows that bias, give these points yourself.",
    )


class TranscriptFaults(Kind):
    """What only a transcript can show."""

    FILE_TOO_LARGE = Words("The file is larger than the limit of {mebibytes} MiB.")
    TOKEN_SHOWN_TWICE = Words("Line {line}: a token is on the first board twice.")
    CAPTURED_TOKEN_MOVES = Words("Line {line}: {mover} moves, though it is not on the board.")
    TURN_SKIPPED = Words("Line {line}: {mover} moves again, though it is {due}'s turn.")
    WRONG_WINNER = Words("Line {line}: {named} is said to win, with {left} left.")
    WINNER_TOO_SOON = Words("Line {line}: {named} is said to win before the game is over.")
    GAME_NOT_FINISHED = Words("The output stops with {left} still on the board.")
    WINNER_NOT_NAMED = Words(
        "Only {left} is left, but no line was found that names it as the winner."
    )
    NOT_READ = Words("The grader could not follow the file: {cause}.", advice="Read it yourself.")
