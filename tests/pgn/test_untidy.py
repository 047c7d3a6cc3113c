"""What a person would read past is read past, with a warning, by every way of reading."""

import io
import json
import math
import pickle
import random
import re
import warnings

import pytest

import boardwright as bw
from support.pgn_games import only, random_board, their_games, uci, written

pytestmark = pytest.mark.filterwarnings("error")

A, B = '[Event "A"]\n\n1. c4 e5 1-0', '[Event "B"]\n\n1. g3 0-1'
CAN_CASTLE = "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6"


class Trickle:
    def __init__(self, text, most):
        file = io.BytesIO(text.encode())
        self.read = lambda size: file.read(most)


def heard(read):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return read(), sorted(str(warning.message) for warning in caught)


def read_every_way(text, piece=1, **options):
    """The games and the warnings, on which a stream in pieces and a table have agreed."""
    games, told = heard(lambda: list(bw.pgn.parse(text, **options)))
    again, told_again = heard(lambda: list(bw.pgn.read(Trickle(text, piece), **options)))
    assert ([str(game) for game in again], told_again) == ([str(game) for game in games], told)
    for threads in (1, 3):
        table, told_again = heard(
            lambda n=threads: bw.pgn.table(io.StringIO(text), threads=n, **options)
        )
        assert (table.plies.tolist(), told_again) == ([len(game.moves) for game in games], told)
    assert [str(pickle.loads(pickle.dumps(game))) for game in games] == list(map(str, games))
    return games, told


def test_the_reported_cases(shared):
    for case in json.loads((shared / "chess/untidy.json").read_text("utf-8")):
        games, _ = read_every_way(case["pgn"])
        for game, expected in zip(games, case["expect"]["games"], strict=True):
            found = {
                "uci": uci(game).split(),
                "tags": {name: game.tags[name] for name in expected.get("tags", ())},
                "result": game.result,
                "evaluations": [e and [e.pawns, e.depth] for e in game.evaluations],
                "mates": [e and e.mate for e in game.evaluations],
                "side_errors": len(game.errors),
            }
            assert found.items() >= expected.items(), case["id"]


PROSE = [
    "Second round",
    "From: a@b.org\nDate: 25 Dec 1999\nSubject: [chess] games (2 of 3)\n\nHello,\n-- \nAnn",
    "2024",
    "2024 season",
    "*****",
    "-----",
    "=== Round 2 ===",
    "Smith - Jones 1-0",
    "1. Smith - Jones 1/2-1/2",
    "Games with 1. e4 e5, all won 1-0 by White",
    "e4 is best by test",
    "(c) 2001 The Club",
    "<pre>",
    "}",
    "Партии турнира",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize("prose", PROSE)
def test_text_outside_games(prose, gap):
    games, told = read_every_way(gap.join([prose, A, prose, B, prose, "1. h3 *", prose]))
    assert [(game.tags, uci(game)) for game in games] == [
        ({"Event": "A"}, "c2c4 e7e5"),
        ({"Event": "B"}, "g2g3"),
        ({}, "h2h3"),
    ]
    assert len(told) == 2
    assert told[1].startswith("line 1: passed over text outside any game: ")


def test_a_list_of_results_is_not_charged_to_the_damaged_game_after_it():
    text = "Smith - Jones 1-0\n" * 5000 + "Last: e4 e5 1-0"
    (game,), _ = read_every_way(text, piece=4099, on_error="keep")
    assert game.errors[0].line == 5001


@pytest.mark.parametrize("remark", ["(time)", "White resigns!", "ff", "in 23 moves", "\n\n{Bye}"])
def test_a_remark_after_the_result(remark):
    (game,), (told,) = read_every_way(f"{A} {remark}\n")
    assert (uci(game), game.result, game.nags) == ("c2c4 e7e5", "1-0", ((), ()))
    assert remark.strip("\n{}") in told


@pytest.mark.parametrize(
    "text",
    [
        "Game 1: 1. e4 e5 1-0",
        "Game 1: 1. e4 e5\n2. Nf3 Nc6 1-0",
        "1. P-K4 P-K4",
        "1. king pawn 2. Nf3",
        "Sc3 Sf6 *",
        "2. Nf3 Nc6 1-0",
        "FEN: 6k1/8/8/8/8/8/4P3/6K1 w - - 0 1\n\n1. e4 *",
        '[Event "A"]\n\nHello\n\n1. e4 *',
        '[Event "A"]\nHello\n1. e4 *',
        '[Event "A"] hello 1. e4 e5\n2. Nf3 Nc6 *',
        '[Event "A"]\n[1. e4 e5\n2. Nf3 Nc6 *',
        'Variant "Atomic"]\n[Event "A"]\n\n1. e4 *',
        '[Event "A"]\n(FEN "6k1/8/8/8/8/8/4P3/6K1 w - - 0 1")\n\n1. e4 *',
        '[Event "A"]\n["6k1/8/8/8/8/8/4P3/6K1 w - - 0 1"]\n\n1. e4 *',
        "1. e4 e5 2. Nf3 2. Nc6 ) Nc3 *",
        "1. e4 e5 Nf3 Nc6 } 2. Bc4 *",
        "1. e4 e5 2. Nf3 d6 d4) *",
        "1. e4 e5 } 2. Nf3 d6 d4) *",
        "1. e4 N f6 *",
        "1. e4 e5 2. N a3 *",
        "1. e4 e5 0-0",
    ],
)
def test_a_damaged_game_is_not_taken_for_an_untidy_one(text):
    with pytest.raises(bw.PgnError):
        list(bw.pgn.parse(text))


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "line",
    [
        '[Site "Leeds"]]',
        '[[Site "Leeds"]',
        '[Site "Leeds"] England',
        '[Site "Leeds"],',
        'Site "Leeds"]',
        'Site "Leeds"',
        '(Site "Leeds")',
        '{Site "Leeds"]',
        '["Leeds"]',
        "[Site Leeds",
        "[]",
        '[White Elo "2000"]',
    ],
)
def test_a_damaged_tag_costs_only_itself(line, place):
    lines = ['[Event "C"]', '[White "Ann"]']
    lines.insert(place, line)
    games, (told,) = read_every_way("\n".join([A, "", *lines, "", "1. d4 d5 *", B]))
    assert [uci(game) for game in games] == ["c2c4 e7e5", "d2d4 d7d5", "g2g3"]
    assert games[1].tags.items() >= {"Event": "C", "White": "Ann"}.items()
    assert told.startswith(f"line {5 + place}: passed over ")


@pytest.mark.parametrize(
    "stray", ['[Event "x"]\n', '[Result "0-1"]\n', '[Site "x"]\n', '[Site "x"]\n\n']
)
def test_a_stray_tag_above_a_game(stray):
    tags = '[Event "C"]\n[Site "S"]\n[Result "*"]\n'
    games, (told,) = read_every_way(f"{A}\n\n{stray}{tags}\n1. d4 *\n\n{B}")
    assert [uci(game) for game in games] == ["c2c4 e7e5", "d2d4", "g2g3"]
    assert str(games[1]).startswith(tags)
    assert told == f"line 5: passed over a stray tag above a game's Event: {stray.strip()[1:-1]!r}"


@pytest.mark.parametrize(
    "names", ["White Black Event Result", "Black Event Result White", "White Event", "Event"]
)
@pytest.mark.parametrize("count", [2, 3])
def test_games_without_moves_keep_their_own_tags(names, count):
    tags = [{name: f"{name} {game}" for name in names.split()} for game in range(count)]
    text = "".join(f'[{name} "{value}"]\n' for each in tags for name, value in each.items())
    games, told = read_every_way(f"{text}1. e4 0-1")
    assert ([game.tags for game in games], told) == (tags, [])


@pytest.mark.parametrize(
    ("moves", "warning"),
    [
        ("1. e4 e5 {good 2. Nf3 Nc6 3. Bb5 a6 {ok} 1-0", "line 3: .* left open: 'good 2. Nf3"),
        ("1. e4 {good e5 2.Nf3 {ok} 1-0", "line 3: .* left open"),
        ("1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6 1-0", "line 3: .* without the game's result: '1. e4"),
        ("1. e4\ne5", "line 4: .* without the game's result: 'e5'"),
        ("1. e4 e5 0-1", "line 1: kept the tag Result, .*: '1-0'"),
        ("1. e4 e5 {or 2. f4 {sharp} 2. Nf3 1-0", None),
        ("1. e4 e5 {a {b} 1-0", None),
        ("1. e4 e5 1:0", None),
        ("1. e4 e5 *", None),
    ],
)
def test_signs_of_lost_moves_or_a_wrong_result_warn(moves, warning):
    (game, _), told = read_every_way(f'[Result "1-0"]\n\n{moves}\n\n{B}')
    assert (game.result, len(told)) == ("1-0", bool(warning))
    assert all(re.match(warning, each) for each in told)


@pytest.mark.parametrize("closer", "})]")
def test_a_closer_with_nothing_open(closer):
    (game,), (told,) = read_every_way(f"1. c4 {{a}} e5 {closer}2. g3 *")
    assert uci(game) == "c2c4 e7e5 g2g3"
    assert told == f"line 1: moves may be wrong, since a bracket closes nothing: '{closer}'"


def test_numbers_that_jump_only_warn():
    (game,), (told,) = read_every_way("1. e4 e5\n3. Bc4 Nc6 4. d3 *")
    assert (uci(game), game.errors) == ("e2e4 e7e5 f1c4 b8c6 d2d3", [])
    assert told == "line 2: moves may be missing, since the move numbers jump ahead: '3.'"
    with pytest.raises(bw.PgnError, match=r"'Bb4' cannot .* may be missing before '3\.'"):
        only("1. e4 e5 3. Nf3 Nc6 4. Bb4 *")


@pytest.mark.parametrize("after", ["", " {both absent}", f"\n{B}", "\n\nA - B 1-0", "\n\n1. d4 *"])
@pytest.mark.parametrize(
    ("tag", "sign"),
    [("0-0", "0-0"), ("0-0", "0 - 0"), ("0-0", "0\N{EN DASH}0"), ("--", "--"), ("+/-", "+/-")],
)
def test_a_forfeit_is_neither_a_move_nor_a_glyph(tag, sign, after):
    (game, *_), _ = read_every_way(f'[Result "{tag}"]\n\n{CAN_CASTLE} {sign}{after}')
    assert (len(game.moves), game.nags[-1], game.result) == (6, (), "*")


@pytest.mark.parametrize(
    ("ending", "plies"), [("0-0 0-0", 7), ("0-0 *", 7), ("0-0\n\n0-0 0-0", 8), ("O-O", 7)]
)
def test_a_forfeited_game_may_still_have_castled(ending, plies):
    assert len(only(f'[Result "0-0"]\n\n{CAN_CASTLE} 4. {ending}').moves) == plies


@pytest.mark.parametrize("name", ["result", "RESULT"])
def test_the_result_tag_in_any_case(name):
    text = f'[{name} "0-1"]\n\n1. e4 *'
    game = only(text)
    assert (game.result, bw.pgn.table(io.StringIO(text))["score"].tolist()) == ("0-1", [0])
    game.tags[name] = "1-0"
    assert (game.result, str(game)[-4:]) == ("1-0", "1-0\n")


@pytest.mark.parametrize("last", ["4. d3 ", "4. d3", "4. Rg1", "4. O-O", "4. 0-0", "4. Ne5+"])
@pytest.mark.parametrize(
    ("result", "spellings"),
    [
        ("1-0", ["1-0", "1 - 0", "1-0.", "1:0"]),
        ("0-1", ["0-1", "0 -1"]),
        ("1/2-1/2", ["1/2-1/2", "1/2 - 1/2", "1/2 -\n1/2", "½ - ½", "1/2", "0,5-0,5"]),
    ],
)
def test_a_result_that_is_spaced_or_clings_to_a_move(last, result, spellings):
    for spelling in spellings:
        gap = " " * (" " in spelling)
        game = only(f"{CAN_CASTLE} {last}{gap}{spelling}\n")
        assert (game.moves, game.result) == (only(f"{CAN_CASTLE} {last}").moves, result)


@pytest.mark.parametrize(
    ("sign", "result"), [("(+)-(-)", "1-0"), ("-:+", "0-1"), ("1F-0F", "1-0"), ("-/-", "*")]
)
def test_forfeits_that_need_no_tag(sign, result):
    assert only(f"1. e4 {sign}").result == only(f'[Result "{sign}"] {sign}').result == result


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize(
    ("signs", "nags"),
    [
        ("N", (146,)),
        ("!N", (1, 146)),
        ("N±", (146, 16)),
        ("⁉", (5,)),
        ("=/∞", (44,)),
        ("±→", (16, 40)),
        ("⨀.", (22,)),
        ("⇆", (132,)),
        (".", ()),
        ("...", ()),
    ],
)
def test_signs_and_stops_after_a_move(signs, nags, gap):
    game = only(f"1. c4 e5 2. g3 h5{gap}{signs} (⌓2... Nf6{gap}{signs}) 3. h4 *")
    (side,) = game.variations[3]
    assert (uci(game), game.nags[3]) == ("c2c4 e7e5 g2g3 h7h5 h2h4", nags)
    assert (uci(side), side.nags) == ("g8f6", ((142, *nags),))


@pytest.mark.parametrize("null", ["---", "<>", "@@@@", "null"])
def test_null_moves(null):
    game = only(f"1. c4 {null} (1... {null} 2. d4) 2. g3 *")
    assert (uci(game), uci(game.variations[1][0])) == ("c2c4 0000 g2g3", "0000 d2d4")


def test_a_rule_under_a_game_is_no_null_move():
    (game, _), (_,) = read_every_way(f"1. c4 e5\n---\n{B}")
    assert uci(game) == "c2c4 e7e5"


@pytest.mark.parametrize(
    ("text", "evaluation"),
    [
        ("18,22", (0.18, None, 22)),
        ("-700, 9", (-7, None, 9)),
        ("0.18,22", (0.18, None, 22)),
        ("18", (18, None, None)),
        ("+0.16/16", (0.16, None, 16)),
        ("2/16", (2, None, 16)),
        ("M3", (math.inf, 3, None)),
        ("+M3/20", (math.inf, 3, 20)),
        ("-M1", (-math.inf, -1, None)),
        ("M-1", (-math.inf, -1, None)),
        ("-#2,7", (-math.inf, -2, 7)),
        ("-M-1", None),
    ],
)
def test_evaluations_as_programs_write_them(text, evaluation):
    pgn = f"1. c4 {{[%eval {text}]}} *"
    assert only(pgn).evaluations == (evaluation,)
    pawns = bw.pgn.table(io.StringIO(pgn)).moves()["evaluation"][0]
    assert pawns == pytest.approx(evaluation[0] if evaluation else math.nan, nan_ok=True)


@pytest.mark.parametrize(
    "text",
    [
        "1. f3 e5 2. g4 Qh4# {[%eval #0]}",
        "1. e4 f6 2. d4 g5 3. Qh5# {[%eval #0]}",
        '[FEN "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"]\n\n1... Ra1# {[%eval #0]}',
    ],
)
def test_a_mate_in_0_is_the_movers(text):
    (theirs,) = their_games(text)
    pawns = math.copysign(math.inf, theirs.end().eval().white().score(mate_score=1))
    assert only(text).evaluations[-1] == (pawns, 0, None)
    assert bw.pgn.table(io.StringIO(text)).moves()["evaluation"][-1] == pawns


def test_a_large_untidy_file_has_the_games_of_the_tidy_one_and_few_warnings():
    rng, boards = random.Random(1), [random_board(seed, 40) for seed in range(50)]
    texts = [written(board) for board in boards]
    untidying = [
        lambda text: rng.choice(PROSE) + "\n\n" + text,
        lambda text: text.replace("[Round", "[[Round"),
        lambda text: '[White "x"]\n' + text,
        lambda text: text.replace(" 3. ", " } 3. "),
        lambda text: text.replace(" *", "1/2 - 1/2"),
    ]
    picks = [(rng.randrange(50), rng.randrange(5)) for _ in range(1500)]
    text = "".join(untidying[kind](texts[game]) for game, kind in picks)
    games, told = read_every_way(text, piece=4099)
    assert [game.moves for game in games] == [boards[game].history for game, _ in picks]
    closers = sum(kind == 3 for _, kind in picks)
    assert len(told) == 8
    assert f"in {closers} places in all, moves may be wrong, since a bracket closes nothing" in told
