"""What is read from sound PGN, however it is spelt."""

import copy
import math
import pickle
import subprocess
import sys

import pytest

import boardwright as bw
from support.pgn_games import only, outline, uci

pytestmark = pytest.mark.filterwarnings("error")

ANNOTATED = """[White "Tal"]
[Result "1-0"]

{Before} 1. e4! {[%clk 1:00:00] [%eval 0.25,18]} {Best} e5?! $14 {[%clk
0:00:07.5][%eval #-3]} ({Or} 1... c5 2. Nf3 (2. c3 {Alapin} d5) 2... d6) (1... e6)
2. Nf3 ; to the end } of the line
1-0 {Resigns}
"""


def test_annotations_stand_beside_their_moves():
    game = only(ANNOTATED)
    assert (uci(game), game.result, game.errors) == ("e2e4 e7e5 g1f3", "1-0", [])
    assert game.introduction == "Before"
    assert game.comments[0] == "[%clk 1:00:00] [%eval 0.25,18] Best"
    assert game.comments[2] == "to the end } of the line Resigns"
    assert game.nags == ((1,), (6, 14), ())
    assert game.clocks == (3600, 7.5, None)
    assert game.evaluations == ((0.25, None, 18), (-math.inf, -3, None), None)
    assert game.board().history == game.moves


def test_a_variation_is_a_line_with_its_own_board():
    (), (sicilian, french), () = only(ANNOTATED).variations
    (alapin,) = sicilian.variations[1]
    assert (sicilian.introduction, uci(sicilian), uci(french)) == ("Or", "c7c5 g1f3 d7d6", "e7e6")
    assert alapin.comments == ("Alapin", "")
    assert [move.uci() for move in alapin.board().history] == ["e2e4", "c7c5", "c2c3", "d7d5"]
    assert repr(alapin) == "<Line c3 d5>"


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 1...d5 2.exd5 Nf6",
        "1 e4 d5 2 exd5 Nf6",
        "e4 d5 ed5 nf6",
        "1. e2e4 d7-d5 2. e4xd5 ♞f6",
        "1. e4 1. ... d5 2. exd5 2… Nf6",
        "1. e4, d5, 2. exd5, Nf6",
        "1.\N{NO-BREAK SPACE}e4\td5\r\r\n\n2.\rexd5\n% escaped e5\nNf6",
        "1. e4{a}d5$1(1...e5)2.exd5!?Nf6\\$14",
        "1. e4= d5+- 2. exd5± Nf6 -/+",
        "1. e4 2. d5 3. exd5 4. Nf6",
        "1. e4 d5 1. exd5 Nf6",
        '1. e4 {it went 1-0 [White "Tal"]} d5 2. exd5 Nf6',
        "1. e4 (1. d4 d5 1-0) d5 () 2. exd5 Nf6",
        '1. e4 {as in\n[Event "Other"]\n\nthat game} d5 2. exd5 {a { b} Nf6',
    ],
)
def test_moves_as_people_write_them(moves):
    for ending in (" *", "", "\n1/2-1/2\n\x1a"):
        game = only(moves + ending)
        assert (uci(game), game.errors) == ("e2e4 d7d5 e4d5 g8f6", [])


def test_special_moves():
    game = only("1. e4 -- 2. e5 d5 3. exd6 e.p. Z0 4. dxc7 Nf6 5. cxb8(N) e6 6. a3 Be7 7. a4 0-0 *")
    assert uci(game) == "e2e4 0000 e4e5 d7d5 e5d6 0000 d6c7 g8f6 c7b8n e7e6 a2a3 f8e7 a3a4 e8g8"
    assert game.board().history == game.moves


@pytest.mark.parametrize(
    ("ending", "result"),
    [("1\N{EN DASH}0", "1-0"), ("0:1", "0-1"), ("½-½", "1/2-1/2"), ("0.5-0.5", "1/2-1/2")],
)
def test_results_as_people_write_them(ending, result):
    assert only(f"1. e4 {ending}").result == result


def test_a_double_forfeit_is_not_castling():
    assert only('[Result "0-0"]\n\n0-0\n').result == "*"


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (r'[Event "a \"b\" c\\d"]', 'a "b" c\\d'),
        ('[Event "a "b" c"]', 'a "b" c'),
        ('[Event "a ["b"] c"]', 'a ["b"] c'),
        (r'[Event "C:\games\"]', "C:\\games\\"),
        ('[Event "Open [A]"]', "Open [A]"),
        ('[Event "{a} ; (b"]', "{a} ; (b"),
        ('[Event "Open”]', "Open"),
        ("[Event “Open”]", "Open"),
        ('[Event "Open]', "Open"),
        ('[Event "Open"', "Open"),
        ('[Event "Open', "Open"),
        ("[Event Open]", "Open"),
        ('[ Event\t"Open" ]', "Open"),
        ('[Event "Long\r\n name"]', "Long name"),
        ('[Event ""]', ""),
    ],
)
def test_a_tag_is_what_its_writer_meant(line, value):
    game = only(f'{line}\n[Site "S"]\n\n1. e4 *')
    assert (game.tags, uci(game)) == ({"Event": value, "Site": "S"}, "e2e4")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("", []),
        (" \n; only a remark\n", []),
        ('[A "1"][B "2"] e4 * [A "3"] d4 *', [("12", "e2e4"), ("3", "d2d4")]),
        ('[A "1"]\n\n\n[B "2"]\n\n\ne4\n\n\ne5\n\n*', [("12", "e2e4 e7e5")]),
        ('[A "1"]\ne4\n[A "2"]\nd4', [("1", "e2e4"), ("2", "d2d4")]),
        ('[A "1"]\n[B "2"]\n\n[C "3"]\n[B "4"]\n\nd4 *', [("12", ""), ("34", "d2d4")]),
        ('[A "1"]\n[B "2"]\n\n[Event "3"]\nd4 *', [("12", ""), ("3", "d2d4")]),
        ('[A "1"]\n\n[B "2"]\n\n[Event "3"]\n\nd4 *', [("123", "d2d4")]),
        ('[Event "1"]\n\n[Event "2"]\n*\n[Event "3"]', [("1", ""), ("2", ""), ("3", "")]),
        ("1. e4 1-0 1. d4 0-1\n1. c4 *", [("", "e2e4"), ("", "d2d4"), ("", "c2c4")]),
        ('\ufeff[A "1"] e4 *\ufeff[A "2"] d4 *', [("1", "e2e4"), ("2", "d2d4")]),
    ],
)
def test_where_games_part(text, games):
    assert [("".join(game.tags.values()), uci(game)) for game in bw.pgn.parse(text)] == games


SHUFFLED = '[FEN "nrkrbbqn/pppppppp/8/8/8/8/PPPPPPPP/NRKRBBQN w {} - 0 1"]\n'


@pytest.mark.parametrize(
    "tags",
    [
        *(
            f'[Variant "{name}"]\n' + SHUFFLED.format("KQkq")
            for name in ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "wild/fr"]
        ),
        SHUFFLED.format("DBdb"),
        SHUFFLED.format("KQkq"),
    ],
)
def test_chess960_under_its_many_names(tags):
    assert only(tags + "1. e4 *").board().rules == "chess960"


def test_leftover_castling_letters_do_not_make_chess960():
    game = only('[Variant "From Position"][FEN "r5k1/8/8/8/8/8/8/R5K1 b KQkq - 0 30"] 1... Ra2 *')
    assert game.board().fen() == "6k1/8/8/8/8/8/r7/R5K1 w - - 1 31"
    assert game.board().rules == "standard"


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_has_everything_and_is_independent(clone):
    game = only(ANNOTATED.replace("Nf3 ;", "Nf3 Nf6 Ke3 ;"), on_error="keep")
    game.tags["Black"] = "Petrosian"
    twin = clone(game)
    assert (twin.tags, outline(twin), str(twin)) == (game.tags, outline(game), str(game))
    assert [vars(clone(error)) for error in twin.errors] == [vars(game.errors[0])]
    assert str(clone(game.errors[0])) == str(game.errors[0])
    twin.tags.clear()
    assert game.tags["White"] == "Tal"


def test_a_later_format_is_refused():
    game = only("1. e5 *", on_error="keep")
    for saved in (game, game.errors[0]):
        restore, (_, *fields) = saved.__reduce__()
        with pytest.raises(bw.BoardwrightError, match="format version 2"):
            restore(2, *fields)


def test_it_loads_on_first_use():
    check = (
        "import sys, boardwright as bw; assert 'boardwright.pgn' not in sys.modules; bw.pgn.read"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
