"""The funky grader under changed rules, against solutions that share no code with the engine."""

import math
import pickle
import random
import re

import pytest

import boardwright as bw
from boardwright.grading import Gradebook, grade_class
from boardwright.grading._assignments import find_assignment
from boardwright.grading._funky import plans
from boardwright.grading._funky.display import PrintedBoard, read_board
from boardwright.grading._funky.driver import Observation
from boardwright.grading._funky.games import Games
from boardwright.grading._funky.rules import Rules
from boardwright.grading._funky.winners import Claim
from boardwright.grading._protocol import Answer
from support.submissions import hand_in, not_passed, source

pytestmark = pytest.mark.usefixtures("fewer_funky_games")

SAMPLE, TOKENS = "funky/changed.py", "# The classes of the tokens."
BISHOP = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
ROOK = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def token(name, symbol, how, argument):
    """The instructor's token for what a student writes as `self.how(board, argument)`."""
    if how == "jump":
        return type(name, (bw.RandomToken,), {})(symbol, may_stay=argument)
    return type(name, (bw.StepToken,), {})(symbol, argument, wrap=how == "circle")


def board_of(size, *placed):
    board = bw.FunkyBoard(size)
    for each, row, column in placed:
        board.place_token(each, row, column)
    return board


def solution(moves):
    text = "class {}(FunkyToken):\n    def move(self, board):\n        self.{}(board, {})\n"
    return {TOKENS: "".join(text.format(name, *move) for name, move in moves.items())}


def duel(first, second=None, size=4):
    """A set-up of two classes, A and B, and a correct solution."""
    moves = {"A": first, "B": second or first}
    placed = (token("A", "a", *moves["A"]), 0, 0), (token("B", "b", *moves["B"]), 0, 1)
    return board_of(size, *placed), moves


def random_case(seed, largest=6):
    chance = random.Random(seed)
    size, moves = chance.randint(2, largest), {}
    for name in ("Ant", "Bee", "Cat")[: chance.randint(1, 3)]:
        how = chance.choice(["walk", "walk", "circle", "circle", "jump"])
        steps = [
            (chance.randint(-3, 3), chance.randint(-3, 3)) for _ in range(chance.randint(1, 6))
        ]
        moves[name] = how, chance.random() < 0.5 if how == "jump" else steps
    count = min(chance.randint(max(len(moves), 2), 5), size**2)
    symbols = chance.sample([*"ABCabx*+=#!?'\"\\<&♞🦆", "❤️", "🇳🇴"], count)
    names, squares = [*moves] * count, chance.sample(range(size**2), count)
    placed = (
        (token(name, symbol, *moves[name]), *divmod(square, size))
        for name, symbol, square in zip(names, symbols, squares, strict=False)
    )
    return board_of(size, *placed), moves


def ends_of(how, argument, size, row, column):
    """Where a token may end its turn, worked out without the engine."""
    squares = {(r, c) for r in range(size) for c in range(size)}
    if how == "jump":
        return squares if argument else squares - {(row, column)}
    ends = {(row + down, column + right) for down, right in argument}
    if how == "circle":
        ends = {(r % size, c % size) for r, c in ends} - {(row, column)}
    return ends & squares or {(row, column)}


def mutated(moves, size, seed):
    """The solution with one class changed, in a way that shows on the board."""
    chance = random.Random(seed)
    while True:
        name = chance.choice(sorted(moves))
        how, argument = moves[name]
        if how == "jump":
            return {**moves, name: (how, not argument)}
        other = chance.choice(
            [
                ("walk" if how == "circle" else "circle", argument),
                (how, argument[1:]),
                (how, [*argument, (chance.randint(-2, 2), chance.randint(-2, 2))]),
                (how, [step[::-1] for step in argument]),
            ]
        )
        squares = [divmod(number, size) for number in range(size**2)]
        if any(ends_of(*other, size, *s) != ends_of(how, argument, size, *s) for s in squares):
            return {**moves, name: other}


class InProcess:
    """Stands in for the driver and its child process, so that many set-ups can be tried."""

    winner = "get_winner()"

    def __init__(self, board, moves):
        self.rules, self.classes = Rules.of(board), {}
        exec(source(SAMPLE, solution(moves)), self.classes)

    def start(self, size, squares, seed):
        self.classes["random"] = random.Random(seed)
        self.board = self.classes["FunkyBoard"](size)
        self.tokens = {s: self.classes[self.rules.kinds[s].name](s) for s in squares}
        for symbol, square in squares.items():
            self.board.place_token(self.tokens[symbol], *square)
        return self.observed()

    def move(self, symbol):
        self.tokens[symbol].move(self.board)
        return self.observed()

    def observed(self):
        board, winner = self.board, self.board.get_winner()
        shown = tuple((each.token, square) for each, square in board.squares.items())
        return Observation(
            PrintedBoard(board.size, board.size, shown), Answer(winner and winner.token), {}
        )

    def status(self):
        games, rules = Games(self), self.rules
        games.play_all(plans.demo_plans(rules, None, games.tally))
        games.play_all(plans.further_plans(rules, games.tally, games.seen))
        games.play_all(plans.other_plans(rules, games.tally))
        return "failed" if games.faults else games.tally.finding().status


@pytest.mark.parametrize("seed", range(4))
def test_a_random_set_up_tells_right_from_wrong(seed):
    board, moves = random_case(seed)
    assert InProcess(board, moves).status() == "passed"
    assert InProcess(board, mutated(moves, board.size, seed)).status() == "failed"


def test_a_random_set_up_is_graded_in_full(graded):
    board, moves = random_case(0, largest=3)
    report = graded(SAMPLE, solution(moves), setup=board)
    assert (report.verdict, report.score) == ("correct", 100), str(report)


def test_the_squares_that_the_judge_allows_are_those_of_the_rules():
    for seed in range(60):
        board, moves = random_case(seed)
        for kind in Rules.of(board).classes:
            for square in (divmod(number, board.size) for number in range(board.size**2)):
                targets = kind.targets(board.size, square)
                assert set(targets) == ends_of(*moves[kind.name], board.size, *square)


def test_a_game_that_never_ends_is_no_fault_but_its_winner_is_still_tried(graded):
    board, moves = duel(("walk", BISHOP), size=3)
    assert math.isinf(bw.exact(board).mean_length)
    edits = solution(moves) | {"len(self.squares) == 1": "False"}
    report = graded(SAMPLE, edits, setup=board)
    assert (not_passed(report), report["winner"].kind) == (["winner"], "winner not named")


def test_tokens_that_can_never_move_leave_no_captures_to_grade(graded):
    board, moves = duel(("walk", [(9, 0)]), size=3)
    report = graded(SAMPLE, solution(moves), setup=board)
    assert (report.verdict, report["captures"].max_score) == ("correct", 0), str(report)


DOWN = [(1, 0), (1, 1)]
FAULTS = {
    "no wrapping": (("circle", ROOK), ("walk", ROOK), {}, "an A never wraps round the"),
    "wrapping": (("walk", ROOK), ("circle", ROOK), {}, r"a goes from .*, which an A cannot do"),
    "a step left out": (("walk", [*ROOK, (2, -1)]), ("walk", ROOK), {}, "moves 2 down and 1 left"),
    "no step to take": (("walk", DOWN), None, {"ends or [here]": "ends"}, r"a on \(2, .*IndexErr"),
    "a turn lost": (("walk", ROOK), ("walk", [*ROOK, (0, 0)]), {}, "though it had to move"),
    "never staying": (("jump", True), ("jump", False), {}, "an A never stays where it is"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_named(graded, fault):
    right, wrong, edits, words = FAULTS[fault]
    board, moves = duel(right, size=3)
    report = graded(SAMPLE, solution(moves | {"A": wrong or right}) | edits, setup=board)
    assert report.verdict == "faulty"
    assert re.search(words, report[not_passed(report)[0]].message), str(report)
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_step_listed_twice_and_taken_as_often_as_the_rest_is_for_a_person():
    board, moves = duel(("circle", [*ROOK, (0, 1)]), ("jump", False), size=3)
    assert InProcess(board, moves).status() == "passed"
    assert InProcess(board, moves | {"A": ("circle", ROOK)}).status() == "unverified"


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        (
            [token("BishopToken", "B", "walk", BISHOP), bw.RandomToken("@")],
            r"no class BishopToken, so the grader tried MoveOneToken .* a BishopToken cannot do",
        ),
        ([bw.StepToken(s, BISHOP) for s in "BC"], r"^There is no class StepToken\.$"),
        ([bw.MoveOneToken(s, diagonals=False) for s in "$@"], "which a MoveOneToken cannot do"),
        ([bw.RandomToken(s, may_stay=True) for s in "$@"], "a RandomToken never stays"),
    ],
    ids=["another class", "only another class", "four directions", "may stay"],
)
def test_last_years_solution_is_faulty(graded, tokens, words):
    report = graded("funky/funky.py", setup=board_of(3, (tokens[0], 1, 1), (tokens[1], 0, 0)))
    assert report.verdict == "faulty"
    assert re.search(words, report[not_passed(report)[0]].message), str(report)


def test_a_class_that_was_only_guessed_is_not_blamed(graded):
    board, moves = duel(("walk", ROOK), ("jump", False))
    report = graded(SAMPLE, solution({"Mine": ("walk", BISHOP), "B": moves["B"]}), setup=board)
    assert (report.verdict, report["moves"].kind) == ("unverified", "role not confirmed")


def test_the_order_of_coordinates_is_found_though_the_set_up_is_symmetrical(graded):
    board = board_of(3, *((bw.StepToken(s, DOWN, wrap=True), n, n) for n, s in enumerate("XYZ")))
    edits = {
        "token, row, column):": "token, column, row):",
        TOKENS: (
            "class StepToken(FunkyToken):\n"
            "    def __init__(self, symbol, steps, wrap=False):\n"
            "        super().__init__(symbol)\n"
            "        self.steps, self.how = steps, self.circle if wrap else self.walk\n"
            "    def move(self, board):\n"
            "        self.how(board, self.steps)\n"
        ),
    }
    report = graded(SAMPLE, edits, setup=board)
    assert (report.verdict, report.score) == ("correct", 100), str(report)


def framed(rows):
    rule = "+---" * len(rows) + "+"
    return "\n".join([rule, *(f"| {' | '.join(row)} |\n{rule}" for row in rows)]).replace(
        " - ", "   "
    )


STYLES = [
    framed,
    lambda rows: "\n".join(map("".join, rows)),
    lambda rows: "Board:\n" + "\n".join(map(" ".join, rows)).replace("-", "~"),
    lambda rows: "\n".join(f"Row {n}: {' '.join(row)}" for n, row in enumerate(rows)),
    lambda rows: "\n".join([" ".join("ABCDEF"[: len(rows)]), *map(" ".join, rows)]),
    lambda rows: "\n".join(["=" * 20, *(f"[{']['.join(row)}]" for row in rows), "*" * 20]),
]


@pytest.mark.parametrize("style", STYLES)
def test_any_symbols_are_read_in_any_style(style):
    chance = random.Random(0)
    for _ in range(100):
        size = chance.randint(3, 6)
        pool = chance.choice(["ABCD", [*"ABRow*+=!é🦆👍", "👍🏽", "🇳🇴"]])
        symbols = tuple(chance.sample(pool, chance.randint(2, min(len(pool), 6))))
        squares = [divmod(n, size) for n in chance.sample(range(size**2), len(symbols))]
        at = dict(zip(squares, symbols, strict=True))
        text = style([[at.get((r, c), "-") for c in range(size)] for r in range(size)])
        seen = read_board(text, symbols)
        assert (*seen[:2], {s: t for t, s in seen.tokens}) == (size, size, at), text


def test_a_symbol_is_not_heard_in_the_words_of_an_answer():
    def claim(text):
        return Claim.of(Answer(text), ["W", "a", "!"])

    assert not claim("Waiting").names_somebody
    assert claim("W won!").names_somebody
    assert claim("a").names_somebody
    assert claim("a won").names("a")
    assert not claim("Play on!").names_somebody
    assert claim("Play on!").unclear(None)


class Hunter(bw.MoveOneToken):
    def move(self, board):
        board.move_token(self, 0, 0)


class Gentle(bw.FunkyBoard):
    def move_token(self, token, row, column):
        return None


def in_a_row(*tokens, size=9):
    return board_of(size, *((each, 0, column) for column, each in enumerate(tokens)))


def pair(first, size=9):
    return in_a_row(first, bw.RandomToken("&"), size=size)


def under_way():
    board = pair(bw.StepToken("S", []))
    board.step()
    return board


def with_rules_of_its_own():
    board = Gentle(3)
    for column, symbol in enumerate("@&"):
        board.place_token(bw.RandomToken(symbol), 0, column)
    return board


REFUSED = {
    "must be a FunkyBoard, not a Game": bw.Game,
    "is under way": under_way,
    "from 2 to 8 tokens placed, not 1": lambda: in_a_row(bw.RandomToken("@")),
    "from 2 to 8 tokens placed, not 9": lambda: in_a_row(*map(bw.RandomToken, "ABCDEFGHI")),
    "at most 16, not 17": lambda: pair(bw.RandomToken("@"), 17),
    "both of the class RandomToken": lambda: pair(bw.RandomToken("@", may_stay=True)),
    "Hunter's move is written in Python": lambda: pair(Hunter("H")),
    "Gentle has a move_token of its own": with_rules_of_its_own,
    "symbol '1' cannot be told": lambda: pair(bw.RandomToken("1")),
    "cannot be called 'FunkyBoard'": lambda: pair(token("FunkyBoard", "F", "walk", ROOK)),
    "more than case": lambda: pair(token("Random_token", "F", "jump", False)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_set_is_refused(graded, cause):
    with pytest.raises(bw.BoardwrightError, match=cause):
        graded(SAMPLE, setup=REFUSED[cause]())


def test_the_fingerprint_differs_just_when_the_rules_do():
    def fingerprint(name="A", symbol="a", how="walk", steps=ROOK, size=5, row=1):
        placed = (token(name, symbol, how, steps), row, 1), (bw.RandomToken("&"), 0, 0)
        return find_assignment("funky", board_of(size, *placed)).fingerprint

    changes = {"name": "B", "symbol": "b", "how": "circle", "size": 6, "row": 2}
    others = {fingerprint(**{name: value}) for name, value in changes.items()}
    assert len({"", fingerprint(), fingerprint(steps=[*ROOK, (0, 1)]), *others}) == 8
    assert fingerprint(steps=ROOK[::-1]) == fingerprint()
    demo = (bw.RandomToken("@"), 3, 1), (bw.MoveOneToken("$"), 4, 4), (bw.RandomToken("&"), 0, 0)
    assert find_assignment("funky", board_of(7, *demo)).fingerprint == ""


def test_a_fault_under_changed_rules_is_saved_with_the_class(tmp_path):
    board, moves = duel(("circle", ROOK))
    hand_in(tmp_path / "class" / "ada", SAMPLE, solution(moves | {"A": ("walk", BISHOP)}))
    book = grade_class("funky", tmp_path / "class", setup=board, out=tmp_path / "out")
    assert (
        Gradebook.read(tmp_path / "out").faults() == book.faults() == {"impossible move": ["ada"]}
    )
