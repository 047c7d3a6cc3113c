"""The knight grader under changed rules, held against a solver and solutions of the tests' own."""

import functools
import random
import re
from typing import NamedTuple

import pytest

import boardwright as bw
from boardwright.grading import grade, grade_class
from boardwright.grading._assignments import find_assignment
from boardwright.grading._grade import handout_for
from boardwright.grading._knight import exploration
from support.submissions import folder, hand_in, not_passed, source

PLAIN = {"d": (1, 1), "r": (0, 1), "b": (1, 0)}
LONG = PLAIN | {"R": (0, 2)}
TABLE = "table.py"
NO_BOARD = {"walker.py", "whim.py", "Fraction.java"}
PYTHON_STYLES = (TABLE, "search.py", "walker.py", "whim.py")


class Rules(NamedTuple):
    rows: int = 8
    columns: int = 8
    moves: dict = PLAIN
    last_mover_wins: bool = True

    @property
    def setup(self):
        return bw.Game(**self._asdict())

    def steps(self, square):
        targets = {m: (square[0] + a, square[1] + b) for m, (a, b) in self.moves.items()}
        return {m: t for m, t in targets.items() if t[0] < self.rows and t[1] < self.columns}

    def solver(self):
        @functools.cache
        def wins(square):
            targets = self.steps(square).values()
            return not all(map(wins, targets)) if targets else not self.last_mover_wins

        return wins

    def edits(self, style):
        """Puts these rules in a sample."""
        [line] = re.findall(r".*LAST_WINS = .*", source(f"knight/changed/{style}"))
        if style.endswith(".py"):
            return {line: f"ROWS, COLUMNS, STEPS, LAST_WINS = {tuple(self)!r}"}
        downs, rights = (str(list(axis))[1:-1] for axis in zip(*self.moves.values(), strict=True))
        return {
            line: f"static final int ROWS = {self.rows}, COLUMNS = {self.columns};"
            f'static final String LETTERS = "{"".join(self.moves)}";'
            f"static final int[] DOWN = {{{downs}}}, RIGHT = {{{rights}}};"
            f"static final boolean LAST_WINS = {str(self.last_mover_wins).lower()};"
        }


def random_rules(seed, side=10):
    """Rules under which player 1 wins."""
    chance = random.Random(seed)
    steps = [(a, b) for a in range(4) for b in range(4) if 0 < a + b < 5]
    while True:
        count = chance.choice([1, 2, 2, 3, 3, 3, 4, 4, 5])
        chosen = set(chance.choices(steps, [1 / sum(step) ** 2 for step in steps], k=count + 1))
        moves = dict(zip(chance.sample("drbRxyk", count), sorted(chosen), strict=False))
        sides = chance.randint(1, side), chance.randint(1, side)
        rules = Rules(*sides, moves, chance.random() < 0.5)
        if rules.steps((0, 0)) and rules.solver()((0, 0)):
            return rules


def grade_style(place, style, rules, edits=None, written_for=None, **options):
    edits = (written_for or rules).edits(style) | (edits or {})
    sample = f"knight/changed/{style}"
    path = place / f"Game.{style.rpartition('.')[2]}"
    path.write_text(source(sample, edits), encoding="utf-8")
    return grade("knight", path, setup=rules.setup, **options)


def assert_full_marks(report, style):
    assert not_passed(report) == ["board_array"] * (style in NO_BOARD), report
    assert (report.verdict, report.max_score) == ("correct", 100)


GOOD_MOVE = "(self.good[self.row][self.col] or options)[0]"
RESULT = "return 3 - player if LAST_WINS else player"
PICK = "self.rng.next_int(len(self.moves))"
FAULTS = {
    "no strategy": {GOOD_MOVE: "options[-1]"},
    "no strategy, and always 1": {GOOD_MOVE: "options[0]", RESULT: "return 1"},
    "the other winner": {RESULT: "return player if LAST_WINS else 3 - player"},
    "the last move left out": {
        "            self.go(move)": (
            "            if all(self.row + STEPS[move][0] + a >= ROWS\n"
            "                   or self.col + STEPS[move][1] + b >= COLUMNS\n"
            "                   for a, b in STEPS.values()):\n"
            "                return 1\n"
            "            self.go(move)"
        )
    },
    "no redraw": {"while move not in options": "if move is None"},
    "a move that is never picked": {PICK: "self.rng.next_int(len(self.moves) - 1 or 1)"},
    "a generator of its own": {PICK: "__import__('random').randrange(len(self.moves))"},
    "no game": {"        player = 1\n": "        return 1\n"},
}


def really_played(text, seed):
    """The moves that a variant of table.py makes, by running it here, and what it returns."""
    names = {}
    exec(text, names)
    game, moves = names["Game"](bw.JavaRandom(seed)), []
    go = game.go
    game.go = lambda move: (moves.append(move), go(move))
    try:
        return moves, game.play()
    except IndexError:
        return moves, None


def assert_told_truly(report, rules, text):
    """Holds each story of a seeded game against that game."""
    wins = rules.solver()
    for check in report.checks:
        if not (seed := re.match(r"With seed (\d+)", check.message)) or "__import__" in text:
            continue
        moves, result = really_played(text, int(seed[1]))
        if check.kind == "crash":
            moves.pop()  # That move could not be made.
        squares = [(0, 0)]
        for a, b in map(rules.moves.get, moves):
            squares.append((squares[-1][0] + a, squares[-1][1] + b))
        if told := re.search(r"The (moves were|game began) (.*?), to", check.message):
            listed = told[2].split()
            assert listed == (moves if told[1] == "moves were" else moves[: len(listed)]), check
        if told := re.search(r"play\(\) returns (\d)", check.message):
            assert int(told[1]) == result
        if check.kind == "losing move":
            losing = next(n for n in range(0, len(moves), 2) if wins(squares[n + 1]))
            assert f"plays {moves[losing]!r} on {squares[losing]}" in check.message
        elif check.kind == "stops short":
            assert rules.steps(squares[-1])
            assert f"on {squares[-1]}" in check.message
        elif check.kind == "off the board":
            assert squares[-1][0] >= rules.rows or squares[-1][1] >= rules.columns
        elif check.kind == "wrong winner":
            assert f"last move is player {2 - len(moves) % 2}'s" in check.message
            assert ("whoever moves last loses" in check.message) != rules.last_mover_wins
        else:
            assert check.kind in ("crash", "game lost", "wrong return value"), check


@pytest.mark.parametrize("seed", [102, 103])
def test_a_correct_solution_has_full_marks_under_random_rules(tmp_path, seed):
    style = PYTHON_STYLES[seed % len(PYTHON_STYLES)]
    assert_full_marks(grade_style(tmp_path, style, random_rules(seed, 6)), style)


def test_a_library_may_be_imported_in_the_middle_of_a_game(tmp_path):
    edits = {"        player = 1\n": "        import decimal, numpy\n        player = 1\n"}
    assert_full_marks(grade_style(tmp_path, TABLE, Rules(3, 4), edits), TABLE)


DEGENERATE = {
    "a game of one move": (Rules(1, 2), TABLE),
    "a win in one, beside longer games": (Rules(2, 2), "search.py"),
    "one row": (Rules(1, 6, {"r": (0, 1), "R": (0, 2)}), "walker.py"),
    "one kind of move": (Rules(5, 5, {"d": (1, 1)}, False), "whim.py"),
    "player 1 chooses, and player 2 never": (
        Rules(4, 2, {"r": (0, 1), "b": (1, 0)}, False),
        "walker.py",
    ),
    "a move that never fits": (Rules(3, 4, PLAIN | {"x": (0, 9)}), "whim.py"),
    "ends short of the corner": (Rules(6, 7, {"k": (1, 2), "K": (2, 1)}), TABLE),
}


@pytest.mark.parametrize("name", DEGENERATE)
def test_no_marks_are_lost_for_what_a_set_up_makes_impossible(tmp_path, name):
    rules, style = DEGENERATE[name]
    assert_full_marks(grade_style(tmp_path, style, rules), style)


@pytest.mark.parametrize(("columns", "verdicts"), [(2, ("faulty", "unverified")), (6, ("faulty",))])
def test_a_bare_answer_does_not_pass_where_nothing_is_drawn(tmp_path, columns, verdicts):
    assert grade_style(tmp_path, TABLE, Rules(1, columns), FAULTS["no game"]).verdict in verdicts


def right_games(rules, square=(0, 0), mine=True):
    """The lines of table.py, which takes the first winning move, as each reply of player 2."""
    wins, steps = rules.solver(), rules.steps(square)
    if mine and steps:
        return right_games(rules, next(t for t in steps.values() if not wins(t)), False)
    lines = [[(square, m), *rest] for m, t in steps.items() for rest in right_games(rules, t)]
    return lines or [[]]


def test_few_lines_are_all_played_and_counted(tmp_path):
    rules = Rules(4, 6, LONG, False)
    message = grade_style(tmp_path, TABLE, rules)["every_line"].message
    assert f"wins all {len(right_games(rules))} ways" in message


LARGE = Rules(6, 7, LONG, False)


@pytest.fixture
def _lines_are_many(monkeypatch):
    monkeypatch.setattr(exploration, "MAX_LINES", 10)


@pytest.mark.usefixtures("_lines_are_many")
def test_of_many_lines_every_reply_on_every_square_is_played_and_it_says_so(tmp_path):
    replies = {reply for line in right_games(LARGE) for reply in line}
    check = grade_style(tmp_path, TABLE, LARGE)["every_line"]
    assert check.status == "passed"
    assert check.message.startswith("Not every way that a game can go was tried.")
    counts = re.findall(r"\((\d+)", check.message)
    assert list(map(int, counts)) == [len({square for square, _ in replies}), len(replies)]


@pytest.mark.usefixtures("_lines_are_many")
def test_a_losing_move_on_one_remote_square_is_found_and_the_answer_is_only_a_hint(tmp_path):
    wins = LARGE.solver()
    reached = {LARGE.steps(square)[move] for line in right_games(LARGE) for square, move in line}
    blunders = [(at, m) for at in reached for m, to in LARGE.steps(at).items() if wins(to)]
    square, move = max(blunders, key=lambda blunder: (blunder[0][0] - blunder[0][1], blunder))
    edits = {GOOD_MOVE: f"{move!r} if (self.row, self.col) == {square} else {GOOD_MOVE}"}
    report = grade_style(tmp_path, TABLE, LARGE, edits, hints=True, seeds=[])
    assert not_passed(report) == ["every_line"], report
    best = " or ".join(repr(m) for m, to in LARGE.steps(square).items() if not wins(to))
    assert f"plays {move!r} on {square}" in report["every_line"].message
    assert f"only {best} wins by force" in report["every_line"].message


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_told_truly(tmp_path, fault):
    rules = Rules(5, 6, {"x": (1, 2), "r": (0, 1), "R": (0, 2), "b": (1, 0)}, False)
    report = grade_style(tmp_path, TABLE, rules, FAULTS[fault])
    assert report.verdict == "faulty", report
    assert_told_truly(report, rules, (tmp_path / "Game.py").read_text("utf-8"))


def test_a_strategy_for_the_other_winner_is_not_cut_into_right_games(tmp_path):
    rules = Rules(6, 8, last_mover_wins=False)
    report = grade_style(tmp_path, TABLE, rules, written_for=Rules(6, 8))
    assert (report.verdict, report["every_line"].kind) == ("faulty", "losing move")
    assert_told_truly(report, rules, (tmp_path / "Game.py").read_text("utf-8"))


def test_the_rules_of_a_neighbouring_set_up_are_faulty(tmp_path):
    rules = Rules(4, 6)
    report = grade_style(tmp_path, TABLE, rules, written_for=Rules(6, 4))
    assert report.verdict == "faulty", report


@pytest.mark.parametrize(
    ("rules", "theirs", "ours"),
    [
        (Rules(10, 12), "the board is 8 by 8", "the board is 10 by 12"),
        (Rules(last_mover_wins=False), "whoever moves last wins", "whoever moves last loses"),
        (
            Rules(moves={"d": (0, 1), "r": (1, 1), "b": (1, 0)}),
            "the moves are d (1 down",
            "d (1 right)",
        ),
        (
            Rules(moves={"x": (1, 1), "y": (0, 1), "z": (1, 0)}),
            "the moves are d (1 down",
            "x (1 down",
        ),
    ],
    ids=["board", "winner", "steps", "letters"],
)
def test_last_years_solution_is_faulty(tmp_path, rules, theirs, ours):
    report = grade("knight", hand_in(tmp_path, "knight/marker.py"), setup=rules.setup)
    assert (report.verdict, report["every_line"].kind) == ("faulty", "other rules")
    before, after = report["every_line"].message.split("In this assignment")
    assert f"in which {theirs}" in before
    assert ours in after
    assert report.score <= 35


@pytest.mark.parametrize("style", ["Piece.java", "Fraction.java"])
def test_java_solutions_follow_changed_rules(tmp_path, jdk, style):
    assert_full_marks(grade_style(tmp_path, style, Rules(4, 6, LONG, False)), style)


def under_way():
    game = bw.Game()
    game.make_move("d")
    return game


class AlwaysDown(bw.Game):
    def select_player_two_move(self):
        return "b"


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (bw.FunkyBoard(5), "must be a Game, not a FunkyBoard"),
        (under_way(), r"already under way.*\(1, 1\)"),
        (AlwaysDown(), "overrides select_player_two_move"),
        (bw.Game(rows=7, columns=9), "player 1 cannot force a win"),
        (bw.Game(rows=1, columns=2, last_mover_wins=False), "player 1 cannot force a win"),
        (bw.Game(rows=10_000, columns=10_000), "too large.*10,000 rows"),
        (bw.Game(rows=60, columns=60), "too large.*3,600 squares"),
        (bw.Game(rows=2, columns=100), "too large.*moves in its longest round"),
        (bw.Game(moves={m: (1, n) for n, m in enumerate("abcdefghij")}), "10 kinds of move"),
        (bw.Game(moves={"\U0001d400": (1, 1)}), "does not fit a Java char"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_set_up_that_cannot_be_graded_is_refused_before_any_student(tmp_path, setup, cause):
    with pytest.raises(bw.BoardwrightError, match=cause):
        grade_class("knight", tmp_path, setup=setup)


def test_the_fingerprint_is_of_the_rules_alone():
    def fingerprint(*rng, **rules):
        return find_assignment("knight", bw.Game(*rng, **rules)).fingerprint

    assert fingerprint(5) == fingerprint(moves=PLAIN) == find_assignment("knight").fingerprint == ""
    assert fingerprint(1, rows=10) == fingerprint(2, rows=10)
    changes = [{"rows": 10}, {"columns": 10}, {"last_mover_wins": False}]
    changes += [{"moves": dict(reversed(PLAIN.items()))}, {"moves": PLAIN | {"x": (3, 3)}}]
    assert len({"", *(fingerprint(**change) for change in changes)}) == len(changes) + 1


def handout(**options):
    return handout_for("knight", options)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {
            "setup": Rules(5, 6, {"é": (1, 2), "r": (0, 1), "R": (2, 0)}, False).setup,
            "names": {"Game": "Race", "select_player_two_move": "pick", "play": "run"},
            "seeds": [3, -(2**63)],
        },
    ],
    ids=["usual", "changed"],
)
def test_the_handouts_starter_runs_and_fails_and_its_model_answer_scores_100(
    tmp_path, run_java, options
):
    folder(tmp_path, handout(**options))
    games = 11 if options else 10
    assert run_java(tmp_path / "students", "Driver").count("Fail!") == games
    assert run_java(tmp_path / "solution", "Driver").count("Pass!") == games
    if options:
        assert grade("knight", tmp_path / "students", **options).score == 0
    report = grade("knight", tmp_path / "solution", **options)
    assert (report.verdict, report.score) == ("correct", 100), report


def test_the_task_states_these_rules_and_these_points():
    options = {
        "points": {"every_line": 12.5},
        "seeds": [987],
        "visibility": {"other_seeds": "hidden"},
    }
    files = handout(setup=Rules(6, 7, {"k": (1, 2), "K": (2, 1)}).setup, **options)
    task = files["students/README.md"]
    for told in (
        "6 by 7",
        "`'K'` | 2 down and 1 right",
        "last move wins",
        "need not be",
        "| 12.5 |",
    ):
        assert told in task
    assert "'d'" not in task
    assert not any("987" in text for text in files.values())


@pytest.mark.parametrize(
    "names",
    [{"Game": "Driver"}, {"Game": "../Up"}, {"play": "int"}, {"play": "selectPlayerTwoMove"}],
)
def test_a_name_that_would_not_compile_is_refused(names):
    with pytest.raises(bw.BoardwrightError, match="name"):
        handout(names=names)
