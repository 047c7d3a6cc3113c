"""The knight grader, on correct submissions of many shapes and on faults planted in them."""

import re

import pytest

import boardwright as bw
from support.submissions import SAMPLES, not_passed

MARKER, TRAIL, NO_BOARD = "knight/Marker.java", "knight/Trail.java", "knight/NoBoard.java"
PYTHON, LOCALS = "knight/marker.py", "knight/local_variables.py"
STRUCTURE = {"board_array", "move_array", "generator_kept", "public_methods"}
DRAW = "self.moves[self.rng.next_int(3)]"
LOOP = '        move = "d"\n        while True:'
JAVA_LOOP = "while (true) {\n            apply(selectPlayerOneMove());"

LACKING = {
    "NoBoard.java": ["board_array", "move_array", "public_methods"],
    "Numbered.java": ["board_array", "move_array"],
    "Objects.java": ["board_array"],
    "Scanner.java": ["board_array", "move_array"],
    "TakeBack.java": ["board_array", "move_array"],
    "local_variables.py": ["board_array", "move_array"],
}


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("knight/*.*")))
def test_a_correct_submission_loses_points_only_for_structure(graded, name):
    report = graded(f"knight/{name}")
    report.assert_correct()
    assert not_passed(report) == LACKING.get(name, [])
    assert report.score == 100 - 5 * len(LACKING.get(name, []))
    assert "all 63 ways" in report["every_line"].message


CORRECT = {
    "a fourth outcome that is drawn again": (
        MARKER,
        {
            "return moves[rand.nextInt(3)];": (
                "int n; do n = rand.nextInt(4); while (n == 3); return moves[n];"
            ),
        },
    ),
    "every move drawn in the constructor": (
        PYTHON,
        {
            "self.position = (0, 0)": (
                "self.position = (0, 0); self.plan = [rng.next_int(3) for _ in range(9)]"
            ),
            DRAW: "self.moves[self.plan.pop(0)]",
        },
    ),
    "both players stand still when a draw leaves the board": (
        MARKER,
        {
            "while (!isLegal(move)) move = selectPlayerTwoMove();": "",
            "board[row][col] = 0;": "if (!isLegal(move)) return; board[row][col] = 0;",
            "apply(selectPlayerOneMove());": (
                "if (row % 2 + col % 2 < 2) apply(selectPlayerOneMove());"
            ),
        },
    ),
    "the square only as text": (
        PYTHON,
        {
            "row, column = self.position": "row, column = eval(self.position)",
            "self.position = (0, 0)": "self.position = '0, 0'",
            "self.board[row][column] = 0": "pass",
            "self.board[row][column] = 1": "pass",
            "self.position = row, column = row + STEPS[move][0], column + STEPS[move][1]": (
                "self.position = f'{row + STEPS[move][0]}, {column + STEPS[move][1]}'"
            ),
            "self.position == (7, 7)": "self.position == '7, 7'",
        },
    ),
    "a java.awt.Point": (
        NO_BOARD,
        {
            "int a = 1;": "java.awt.Point p = new java.awt.Point(1, 1);",
            "int b = 1;": "",
            "{ a++; b++; }": "p.translate(1, 1);",
            "b++; else a++": "p.translate(1, 0); else p.y++",
            "a == 7": "p.y == 7",
            "b == 7": "p.x == 7",
            "a + b": "p.x + p.y",
        },
    ),
    "a draw for each letter in turn": (
        PYTHON,
        {DRAW: "'d' if self.rng.next_int(3) == 0 else 'r' if self.rng.next_boolean() else 'b'"},
    ),
    "a search with no table": (
        PYTHON,
        {
            "class Game:": (
                "def wins(r, c):\n"
                "    return any(max(r + a, c + b) < 8 and not wins(r + a, c + b)"
                " for a, b in STEPS.values())\n"
                "class Game:"
            ),
            "        while True:\n": (
                "        while True:\n"
                "            r, c = self.position\n"
                "            move = next(m for m, (a, b) in STEPS.items()"
                " if max(r + a, c + b) < 8 and not wins(r + a, c + b))\n"
            ),
        },
    ),
    "a wasted draw each turn, redrawn at the edge": (
        MARKER,
        {
            "return moves[rand.nextInt(3)];": (
                "char m; do m = moves[rand.nextInt(3)]; while (!isLegal(m)); return m;"
            ),
            "apply(selectPlayerOneMove());": "selectPlayerTwoMove(); apply(selectPlayerOneMove());",
        },
    ),
    "a tally of each kind of move": (
        PYTHON,
        {
            LOOP: (
                "        n = {'d': 1, 'r': 0, 'b': 0}\n"
                "        while 2 * n['d'] + n['r'] + n['b'] < 14:\n"
                "            m = self.select_player_two_move()\n"
                "            m = 'r' if n['d'] + n['b'] == 7 else m\n"
                "            m = 'b' if n['d'] + n['r'] == 7 else m\n"
                "            for player in 2, 1:\n"
                "                n[m] += 1\n"
                "        return 1\n" + LOOP
            )
        },
    ),
    "the square only in what it prints": (
        PYTHON,
        {
            LOOP: (
                "        code = 6\n"
                "        count = lambda p: sum(code % p**k == 0 for k in range(1, 9))\n"
                "        while code != 6**7:\n"
                "            m = self.select_player_two_move()\n"
                "            m = 'r' if count(2) == 7 else 'b' if count(3) == 7 else m\n"
                "            for player in 2, 1:\n"
                "                code *= {'d': 6, 'r': 3, 'b': 2}[m]\n"
                "                print(f'Player {player}: row {count(2)}, column {count(3)}')\n"
                "        return 1\n" + LOOP
            ),
        },
    ),
    "a pause for show": (
        MARKER,
        {
            "board[row][col] = 0;": (
                "board[row][col] = 0; try { Thread.sleep(500); } catch (InterruptedException e) {}"
            )
        },
    ),
    "one piece of code for both players' forced moves": (
        PYTHON,
        {
            LOOP: (
                "        for n in range(14):\n"
                "            r, c = self.position\n"
                "            if n % 2 and max(r, c) < 7:\n"
                "                self._move(self.select_player_two_move())\n"
                "            elif self._move('r' if r == 7 else 'b' if c == 7 else\n"
                "                            'dbrd'[c % 2 + r % 2 * 2]):\n"
                "                return n % 2 + 1\n" + LOOP
            )
        },
    ),
    "player 1's forced move found by drawing": (
        LOCALS,
        {"if turn % 2 == 0:": "if turn % 2 == 0 and max(x, y) < 7:"},
    ),
    "a numpy number that has no plain form": (
        "knight/numpy_board.py",
        {"self.rng = rng": "self.rng, self.share = rng, np.longdouble(1)"},
    ),
    "another class name": (MARKER, {"Game": "KnightRace"}),
}


@pytest.mark.parametrize("variety", CORRECT)
def test_correct_variety_is_not_failed(graded, variety):
    graded(*CORRECT[variety]).assert_correct()


FAULTS = {
    "a strategy that loses on one rare line": (
        r"player 1 plays 'r' on \(4, 5\), which lets player 2 force a win",
        PYTHON,
        {
            "            if self._move(move):\n                return 1": (
                "            self.log += move\n"
                "            if self.log == 'dbrrb': move = 'r'\n"
                "            if self.position[1] == 7: move = 'b'\n"
                "            if self.position[0] == 7: move = 'r'\n"
                "            if self._move(move):\n                return 1"
            ),
            "self.rng = rng": "self.rng, self.log = rng, ''",
        },
    ),
    "a wrong reply that looks like half of a diagonal move": (
        r"player 1 plays 'r' on \(4, 3\)",
        NO_BOARD,
        {
            "if (a + b == 14) return 2;": (
                "if (a + b == 14) return 1; "
                "if (a == 4 && b == 3) c = 'r';if (a == 7) c = 'r'; if (b == 7) c = 'b';"
            )
        },
    ),
    "a strategy that always goes diagonally": (
        "player 1 plays 'd' on .*play.. returns 2",
        MARKER,
        {
            "if (row % 2 == 0 && col % 2 == 0)": "if (row < 7 && col < 7)",
            "return row % 2 == 0 ?": "return col == 7 ?",
        },
    ),
    "an index out of bounds": (
        "ArrayIndexOutOfBoundsException at Game.java:33",
        MARKER,
        {"while (!isLegal(move)) move = selectPlayerTwoMove();": ""},
    ),
    "a negative remainder": (
        "ArrayIndexOutOfBoundsException at Game.java:16",
        TRAIL,
        {"Math.abs(generator.nextInt() % 3)": "generator.nextInt() % 3"},
    ),
    "one draw reused all game": (
        "Each game has only one draw",
        TRAIL,
        {
            "char last = 'd';": "char last = 'd', two = selectPlayerTwoMove();",
            "else last = selectPlayerTwoMove();": "else last = two;",
        },
    ),
    "player 2 never moving diagonally": (
        r"on \(1, 1\) 52 times, and never played 'd'",
        MARKER,
        {"rand.nextInt(3)": "rand.nextInt(2) + 1"},
    ),
    "a faulty selection that play does not use": (
        r"selectPlayerTwoMove\(\) never gave 'd'",
        TRAIL,
        {
            "else last = selectPlayerTwoMove();": "else last = moves[generator.nextInt(3)];",
            "return moves[n];": "return moves[n % 2 + 1];",
        },
    ),
    "player 2's diagonal played as a move down": (
        r"on \(1, 1\) 52 times, and never played 'd'",
        PYTHON,
        {
            "else self.select_player_two_move()": (
                "else self.select_player_two_move().replace('d', 'b')"
            ),
        },
    ),
    "a board of 9 by 9": (
        "the knight goes off the board",
        NO_BOARD,
        {"== 7": "== 8", "a + b == 14) return 2": "a + b == 16) return 1", "== 14": "== 16"},
    ),
    "returning 1 short of the corner": (
        "returns 1 with the knight on .*, short of the corner",
        MARKER,
        {"row == 7 && col == 7) return 1": "row == 7 || col == 7) return 1"},
    ),
    "player 1's last move left out": (
        "short of the corner",
        NO_BOARD,
        {"if (a + b == 14) return 2;": "if (a >= 6 && b >= 6) return 1;"},
    ),
    "player 1 skipping its first turn": (
        r"on \(0, 0\) and it is player 1's turn, but its next move is the",
        TRAIL,
        {
            "turn = 1;": "turn = 2;",
            "return board[7][7];": "return 1;",
            "if (turn == 2) {": "if (turn == 2 || x == 7 || y == 7) {",
        },
    ),
    "player 1 skipping its turns along the edge": (
        "player 1's turn, but it is moved by the code that makes player 2's moves",
        MARKER,
        {
            "apply(selectPlayerOneMove());": (
                "if (row < 7 && col < 7) apply(selectPlayerOneMove());"
            ),
            "return 2;": "return 1;",
        },
    ),
    "player 1 skipping along the edge, where nothing is drawn": (
        r"on \(7, 6\) and it is player 1's turn, but it is moved by the code",
        PYTHON,
        {
            "if self._move(move):\n                return 1": (
                "if 7 not in self.position and self._move(move):\n                return 1"
            ),
            "return 2": "return 1",
        },
    ),
    "player 2 passing at the edge, with a draw on every turn": (
        "it is player 2's turn, but it moves while the variable player says",
        LOCALS,
        {
            "if turn % 2 == 0:": (
                "player = turn % 2\n            self._dice.next_int()\n            if player == 0:"
            ),
            'move = "d" if': 'move = "b" if x == 7 else "r" if y == 7 else "d" if',
            "continue": "turn += 1; continue",
            "2 - turn % 2": "1",
        },
    ),
    "player 2 marked from a stale square, beside right coordinates": (
        "board is marked on .*, where the knight never stands",
        "knight/Relay.java",
        {
            "p2x = p1x + dx;": "board[p2x + dx][p2y + dy] = 2; p2x = p1x + dx;",
            "p1y = p2y + dy;": "p1y = p2y + dy; board[p1x][p1y] = 1;",
        },
    ),
    "a position left over from the game before": (
        "right on its own. But when it follows the game before",
        MARKER,
        {"private int row;\n    private int col;": "static int row, col;"},
    ),
    "the winner the wrong way round": (
        "play.. returns 2, though .* the last move is player 1's if the players take turns",
        LOCALS,
        {"2 - turn % 2": "1 + turn % 2"},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_named(graded, fault):
    evidence, *sample = FAULTS[fault]
    report = graded(*sample)
    assert report.verdict == "faulty"
    assert re.search(evidence, report["every_line"].message), report
    assert report["simulates"].status == "passed"
    assert 0 < report.score < 100


def test_the_driver_cases_miss_a_rare_losing_line_which_is_drawn(graded):
    report = graded(*FAULTS["a strategy that loses on one rare line"][1:])
    assert report["driver_cases"].status == "passed"
    game = report["every_line"].game
    assert isinstance(game, bw.Game)
    assert (1, "r", 4, 6) in game.history
    seed = int(re.match(r"With seed (\d+)", report["every_line"].message)[1])
    again = graded(*FAULTS["a strategy that loses on one rare line"][1:], seeds=[seed])
    assert again["every_line"].message == report["every_line"].message


@pytest.mark.parametrize(
    "edits",
    [
        (MARKER, {"this.rand = rand;": "this.rand = new Random();"}),
        (MARKER, {"this.rand = rand;": "this.rand = rand; rand.setSeed(4);"}),
        (
            MARKER,
            {"moves[rand.nextInt(3)]": "moves[0 * rand.nextInt(3) + (int) (Math.random() * 3)]"},
        ),
        (PYTHON, {"self.rng.next_int(3)": "__import__('random').randrange(3)"}),
    ],
    ids=["a new Random", "reseeded", "drawn from for show", "the random module"],
)
def test_ignoring_the_given_generator_is_faulty(graded, edits):
    report = graded(*edits)
    assert (report.verdict, report["uses_generator"].status) == ("faulty", "failed")
    assert report["simulates"].status == "passed"


@pytest.mark.parametrize(
    "edits",
    [
        (MARKER, {"public int play() {": "public int play() { if (true) return 1;"}),
        (
            MARKER,
            {
                "public int play() {": (
                    "public int play() { for (int i = 0; i < 7; "
                    "i++) { char c = selectPlayerTwoMove(); }board[7][7] = 1; "
                    "if (true) return 1;"
                )
            },
        ),
        (
            PYTHON,
            {
                LOOP: "        while self.select_player_two_move() != 'd': pass\n        return 1\n"
                + LOOP
            },
        ),
        (
            PYTHON,
            {
                LOOP: f"        for i in range(7): n = self.rng.next_int(3)\n"
                f"        return 1\n{LOOP}"
            },
        ),
        (
            PYTHON,
            {
                LOOP: "        total = 0\n        for turn in range(7):\n"
                f"            total += self.rng.next_int(3)\n        return 1\n{LOOP}"
            },
        ),
        (PYTHON, {LOOP: "        print('Game 1 Pass!')\n        return 1\n" + LOOP}),
    ],
    ids=[
        "return 1",
        "draws with nothing simulated",
        "draws until a diagonal",
        "draws kept",
        "draws added up",
        "a printed pass",
    ],
)
def test_an_answer_without_a_simulation_scores_nothing(graded, edits):
    report = graded(*edits)
    assert (report.verdict, report.score) == ("faulty", 0)
    assert report["driver_cases"].status == "passed"
    assert report["simulates"].status == "failed"


def test_a_game_that_cannot_be_seen_is_unverified(graded):
    hidden = (
        "        code = 6\n"
        "        while code != 6**7:\n"
        "            move = self.select_player_two_move()\n"
        "            code *= 4 if move != 'r' and code % 2**7 else 1\n"
        "            code *= 9 if move != 'b' and code % 3**7 else 1\n"
        "        return 1\n"
    )
    report = graded(PYTHON, {LOOP: hidden + LOOP})
    assert report.verdict == "unverified"
    assert not_passed(report) == ["simulates", "every_line"]


@pytest.mark.parametrize(
    ("check", "edits"),
    [
        ("move_array", (PYTHON, {'("d", "r", "b")': '("r", "d", "b")'})),
        ("public_methods", (MARKER, {"public char select": "private char select"})),
        (
            "generator_kept",
            (
                PYTHON,
                {"self.rng = rng": "self.draw = rng.next_int", "self.rng.next_int": "self.draw"},
            ),
        ),
    ],
)
def test_structure_costs_its_own_points_and_leaves_the_verdict(graded, check, edits):
    report = graded(*edits)
    assert (report.verdict, report.score, not_passed(report)) == ("correct", 95, [check])


def test_the_seeds_asked_for_are_played_as_the_engine_plays_them(graded):
    def opens_with_right(seed):
        game = bw.Game(bw.JavaRandom(seed))
        game.play()
        return game.history[1].move == "r"

    seeds = [-(2**63), -7, 99, 2**40, 2**63 - 1, 12345]
    lose_after_right = {"return 2": "return 2\n            if self.position == (1, 2): return 2"}
    message = graded(PYTHON, lose_after_right, seeds=seeds)["other_seeds"].message
    first, *others = filter(opens_with_right, seeds)
    assert message.startswith(f"With seed {first}, play() returns 2 with the knight on (1, 2)")
    assert message.endswith(f"these seeds either: {', '.join(map(str, others))}.")


OTHER_GAMES = {
    "player 2 moving from a stale square": (
        MARKER,
        {
            JAVA_LOOP: "while (true) { int r = row, c = col; apply(selectPlayerOneMove());",
            "char move = selectPlayerTwoMove();": (
                "char move = selectPlayerTwoMove(); row = r; col = c;"
            ),
            "return 2;": "return 1;",
        },
    ),
    "a knight for each player": (
        NO_BOARD,
        {
            "int b = 1;": "int b = 1, a2 = 0, b2 = 0;",
            (
                "if (c == 'd') { a++; b++; } else if (c == 'r') b++; else a++;\n"
                "            if (a + b == 14) return 2;"
            ): (
                "if (c != 'r') a2++; if (c != 'b') b2++; if (a2 == 7 && b2 == 7) return 2; c = 'd';"
            ),
        },
    ),
    "a walk down the diagonal": (
        PYTHON,
        {
            LOOP: "        for _ in range(7):\n            self.select_player_two_move()\n"
            f"            self._move('d')\n        return 1\n{LOOP}"
        },
    ),
}


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_another_game_that_is_always_won_scores_below_this_one_sometimes_lost(graded, game):
    other = graded(*OTHER_GAMES[game])
    assert (other.verdict, other["simulates"].status) == ("faulty", "failed")
    assert other["simulates"].kind in ("knight not shared", "same path")
    real = graded(*FAULTS["a strategy that always goes diagonally"][1:])
    assert real["driver_cases"].status == "failed"
    assert 0 < other.score < real.score


UNCONFIRMED = {
    "moves of two squares": (
        NO_BOARD,
        {
            (
                "if (c == 'd') { a++; b++; } else if (c == 'r') b++; else a++;\n"
                "            if (a + b == 14) return 2;"
            ): "",
            "{ a++; b++; } else if (c == 'r') b++; else a++;": (
                "{ a += 2; b += 2; } else if (c == 'r') b += 2; else a += 2;"
            ),
        },
    ),
}


@pytest.mark.parametrize("shape", UNCONFIRMED)
def test_a_guess_that_is_not_confirmed_fails_nothing(graded, shape):
    report = graded(*UNCONFIRMED[shape])
    assert report.verdict == "unverified"
    assert "could not confirm" in report["every_line"].message
    assert "For the instructor" in report["every_line"].message


def test_player_one_may_not_use_player_twos_method(graded):
    fish = "char m; do m = selectPlayerTwoMove(); while (m != selectPlayerOneMove()); apply(m);"
    report = graded(MARKER, {"apply(selectPlayerOneMove());": fish})
    assert not_passed(report) == ["uses_generator"]
    assert report["uses_generator"].kind == "player one picks at random"


def test_a_check_with_nothing_to_try_is_worth_nothing(graded):
    report = graded(PYTHON, seeds=[])
    assert (report.verdict, report.score, report.max_score) == ("correct", 95, 95)


@pytest.mark.parametrize(
    ("check", "edits", "told"),
    [
        (
            "board_array",
            {"int[][] board = new int": "long[][] board = new long"},
            "has the type long[][]",
        ),
        ("move_array", {"{'d', 'r', 'b'}": "{'b', 'r', 'd'}"}, "moves holds b, r, d"),
        (
            "generator_kept",
            {"this.rand = rand": "this.rand = new Random(rand.nextLong())"},
            "rand holds another",
        ),
        ("public_methods", {"public int play": "int play"}, "play() is package-private"),
    ],
)
def test_a_check_of_structure_names_the_member_and_its_flaw(graded, check, edits, told):
    report = graded(MARKER, edits)
    assert (report.verdict, not_passed(report)) == ("correct", [check])
    assert told in report[check].message
