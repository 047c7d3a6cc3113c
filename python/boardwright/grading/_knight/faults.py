"""All that the knight judge says of a submission that does not pass."""

from .._findings import Kind, Words

_REST = "{moves}{also}"
_NO_WINS = " Wins in another game earn nothing, even where play() returns 1."
_READ_IT = "Read play(), and give these points yourself."
_ONE_MOVE_IS_LEFT = "{forced} one move is always left, and it must be made."
_OUT_OF_TURN = "{when}, the knight is on {square} and it is player {player}'s turn, but "


class Faults(Kind):
    """A game's story is told with `when`, `ending`, `moves` and `also`; see `stories`."""

    CANNOT_BE_CALLED = Words("The course's driver calls {call}, but {owner} has {found}.")
    LOSING_MOVE = Words(
        "{when}, player 1 plays {move!r} on {square}, which lets player 2 force a win. "
        "In the end, play() {ending}." + _REST,
        hint="There, only {best} wins by force.",
    )
    OFF_THE_BOARD = Words("{when}, the knight goes off the board. Then play() {ending}." + _REST)
    NOT_ONE_MOVE = Words(
        "{when}, the knight goes from {square} to {target}, which is not one move. "
        "In the end, play() {ending}." + _REST
    )
    NO_SUCH_MOVE = Words(
        "{when}, the knight is on {square}, and {variables} then {show} {path}. No legal move "
        "leads there. In the end, play() {ending}." + _REST
    )
    PLAYER_ONE_DOES_NOT_MOVE = Words(
        "{when}, the knight is on {square} and it is player 1's turn, but its next move is the "
        "{move!r} that was just picked at random, as for player 2. In the end, play() {ending}."
        + _REST
    )
    STOPS_SHORT = Words("{when}, play() {ending} with the knight on {square}, {short}." + _REST)
    WRONG_WINNER = Words(
        "{when}, play() {ending}, though along the knight's path the last move is player {last}'s "
        "if the players take turns{loses}. Is a turn lost {forced}, or the wrong player named?"
        + _REST
    )
    CRASH = Words("{when}, play() {ending}." + _REST)
    CRASH_IN_CONSTRUCTOR = Words("{when}, the constructor {ending}." + _REST)
    GAME_LOST = Words("{when}, play() {ending}, and it should return 1." + _REST)
    WRONG_RETURN_VALUE = Words("{when}, play() {ending}, but it should return 1." + _REST)
    LEFT_OVER_STATE = Words(
        "{when}, the game is right on its own. But when it follows the game before, as it does "
        "under the course's driver, play() {ending}{partly}. Static fields keep their values from "
        "one game to the next.{also}"
    )
    TURN_SKIPPED = Words(_OUT_OF_TURN + "{sign}. " + _ONE_MOVE_IS_LEFT + "{moves}")
    BOARD_DISAGREES = Words(
        "{when}, {board} is marked on {stray}, where the knight never stands, and not on "
        "{unmarked}, where it does.{moves}"
    )
    LETTERS_SWAPPED = Words(
        "{when}, {letter!r} is picked for player 2, and in {variables} the knight then goes from "
        "{square} to {target}, as (row, column) from 0 on a board of {rows} rows and {columns} "
        "columns. That is {made}, but {letter!r} is {meant}."
    )
    MOVE_NEVER_MADE = Words(
        "In {games} games, player 2 was to move {where} {times} times, and never played {move!r}. "
        "Every move that stays on the board should have its chance.{reused}"
    )
    MOVE_NEVER_PICKED = Words("In {games} new games, {method} never gave {missing}.")

    NOTHING_IS_SIMULATED = Words(
        "play() returns an answer without playing a game: none of its variables follows a knight "
        "from move to move. The assignment gives that 0, with no partial credit."
    )
    KNIGHT_NOT_SHARED = Words(
        "{when}, the first moves picked at random are {letters}, and in {variables} they lead from "
        "{origin} to {path}, each starting where the one before it ended. That is not the game: "
        "after each random move, player 1 must move the same knight on, by a choice of its own."
        + _NO_WINS
    )
    MOVE_FROM_AN_OLD_SQUARE = Words(
        "{when}, the knight has gone to {opened} in {variables}, but player 2's move {letters!r} "
        "then starts from {origin}, and goes to {path}. Each player must move the knight on from "
        "where the other left it." + _NO_WINS
    )
    OTHER_RULES = Words(
        "All {games} games that were looked at follow other rules, in which {theirs}. In this "
        "assignment, {ours}." + _NO_WINS + " {when}, it plays such a game.{moves}"
    )
    SAME_PATH = Words(
        "In all {games} games, whatever the generator gave, {variables} went along the same "
        "squares. Player 2's moves must be picked at random, and must move the knight." + _NO_WINS
    )

    GENERATOR_IGNORED = Words(
        "In {games} games, nothing was drawn from the generator that the constructor is given."
    )
    OTHER_GENERATOR = Words(
        "The generator that the constructor is given does not decide the game: with the same "
        "numbers from it, two games went differently."
    )
    SAME_GAME = Words(
        "Player 2's moves were the same in all {games} games, though the constructor was given a "
        "different generator for each."
    )
    PLAYER_ONE_PICKS_AT_RANDOM = Words(
        "{when}, player 1 plays {move!r} on {square}, straight after player 2's method has picked "
        "it, and so it goes in every game. That method is for player 2 alone."
    )

    NO_BOARD_ARRAY = Words("There should be a field that is a 2-D int array, {size} or more{how}.")
    NO_MOVE_ARRAY = Words("There should be a field that is the char array {letters}{how}.")
    GENERATOR_NOT_KEPT = Words(
        "A field should keep the generator that the constructor is given{how}."
    )
    WRONG_DECLARATION = Words("{how}.")

    KNIGHT_NOT_FOUND = Words(
        "The grader looked for the knight in the program's variables and output, and could not "
        "confirm where it is kept.{because}",
        advice=_READ_IT,
    )
    GAME_NOT_FOLLOWED = Words(
        "The grader took {variables} for the knight. {when}, play() returns 1, but the grader "
        "could not follow a whole game there.",
        advice=_READ_IT,
    )
    LINES_NOT_SEEN = Words(
        "Only {seen} of {total} ways that a game can go were seen. Player 1 won them all.",
        advice="See whether player 2 can make every move, and give these points yourself.",
    )
    REPLIES_NOT_SEEN = Words(
        "Not every way that a game can go was tried. On the squares where player 2 had a turn, "
        "only {seen} of its {total} legal replies were seen. Player 1 won all of those games.",
        advice="See whether player 2 can make every move, and give these points yourself.",
    )
    STRAY_MARK = Words(
        "The grader took {variables} for the knight, and there every game is right. But "
        "{board} is also marked on other squares, such as {stray}.",
        advice=_READ_IT,
    )
