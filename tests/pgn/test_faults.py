"""A damaged game is reported, is never read as another, and never costs the next."""

import io
import warnings

import pytest

import boardwright as bw
from boardwright.pgn import PgnWarning
from support.pgn_games import only, random_board, uci, written

pytestmark = pytest.mark.filterwarnings("error")

FIRST, LAST = '[Event "A"]\n\n1. c4 *\n\n', '\n\n[Event "C"]\n\n1. g3 {fine} *\n'

# The text after the tag Event, the moves kept, the token at fault, and words of the reason.
DAMAGE = [
    ("\n1. e4 e5 2. Ke3 Nf6 1-0", "e2e4 e7e5", "Ke3", "no white king can move to e3"),
    ("\n1. Sc3 Sf6 *", "", "Sc3", "not a move"),
    ("\n1. N f3 *", "", "N", "not a move"),
    ("\n1. Nxf3 *", "", "Nxf3", "nothing to capture"),
    ("\n1. e4 f5 2. Qh5+ -- *", "e2e4 f7f5 d1h5", "--", "in check may not pass"),
    ("\n1. e4 {never closed e5 1-0", "e2e4", "{", "never closed"),
    ("\n1. e4 (1. d4 d5 2. c4 1-0", "e2e4", "(", "never closed"),
    ("\n1. e4 (1. d4 Ke3 {a} e5 1-0", "e2e4", "(", "never closed"),
    ("\n1. e4 ) d4 e5 *", "e2e4", ")", "closes no variation"),
    ("\n1. e4 e5 } 1... Nf3 *", "e2e4 e7e5", "}", "closes no comment"),
    ("\n1. e4 {a e5 2. Nf3 {b} 2... Nc6 *", "e2e4", "2...", "moves are missing"),
    ("\n1. e4 e5 1-0 2. Nf3 Nc6 1-0", "e2e4 e7e5", "2.", "after the result"),
    ("\n1. e4 1-0 (1. d4)", "e2e4", "1.", "after the result"),
    ("\n1. e4 1-", "e2e4", "1-", "not a move"),
    ('[Variant "Atomic"]\n1. e4 *', "", "Atomic", "variant 'Atomic' is not played"),
    ('[FEN "8/8/8/8/8/8/8/8 w - -"]\n1. e4 *', "", "8/8/8/8/8/8/8/8 w - -", "one king"),
    ("[Whi", "", "[Whi", "not a tag"),
    ('FEN "lost bracket"]\n[Site "S"]\n1. e4 *', "", 'FEN "lost bracket"]', "not a tag"),
]


@pytest.mark.parametrize(("damaged", "moves", "token", "reason"), DAMAGE)
def test_each_way_to_meet_a_fault(damaged, moves, token, reason):
    text = f'{FIRST}[Event "B"]\n{damaged}{LAST}'
    first, kept, last = bw.pgn.parse(text, on_error="keep")
    assert [uci(first), uci(kept), uci(last)] == ["c2c4", moves, "g2g3"]
    assert (first.errors, last.errors, last.tags) == ([], [], {"Event": "C"})
    (error,) = kept.errors
    assert (error.game, error.token, error.ply) == (2, token, len(kept.moves))
    assert token in text.splitlines()[error.line - 1]
    assert reason in error.reason

    games = bw.pgn.parse(text)
    assert uci(next(games)) == "c2c4"
    with pytest.raises(bw.PgnError) as raised:
        next(games)
    assert vars(raised.value) == vars(error)

    with pytest.warns(PgnWarning, match="skipped 1 game ") as caught:
        assert [uci(game) for game in bw.pgn.parse(text, on_error="skip")] == ["c2c4", "g2g3"]
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_error_names_its_place_far_into_a_file(tmp_path, line_end):
    path = tmp_path / "games.pgn"
    path.write_text(FIRST * 30_000 + "1. e4\ne5 2. Ke3 *", newline=line_end)
    for read in (lambda: list(bw.pgn.read(path)), lambda: bw.pgn.table(path, threads=3)):
        with pytest.raises(bw.PgnError) as raised:
            read()
        assert str(raised.value).startswith(f"{path}, game 30001, line 120002: 'Ke3' cannot")


@pytest.mark.parametrize("damaged", ["1. e4 {open *", "1. e4 (1. d4 *", "1. e5 e4 *", "(aside) *"])
def test_a_next_game_without_tags_is_not_lost_either(damaged):
    first, second = bw.pgn.parse(f"{damaged}\n\n1. d4 {{fine}} d5 *", on_error="keep")
    assert (len(first.errors), second.errors, uci(second)) == (1, [], "d2d4 d7d5")


def test_a_file_cut_anywhere_does_not_cost_the_one_joined_to_it():
    whole = '[Event "B"]\n[Site "S"]\n\n1. e4 {[%clk 0:01:00]} e5 (1... c5 $1) 2. Nf3 1-0'
    warnings.filterwarnings("ignore", ".*passed over a (damaged|stray) tag")
    for length in range(len(whole)):
        *_, last = bw.pgn.parse(whole[:length] + LAST.lstrip(), on_error="keep")
        assert (last.tags, uci(last), last.errors) == ({"Event": "C"}, "g2g3", []), whole[:length]


def test_a_lost_line_of_moves_is_noticed():
    for seed in range(40):
        board = random_board(seed, 80)
        lines = written(board).splitlines()
        if len(lines) > 12:
            with pytest.raises((bw.PgnError, PgnWarning), match=r"missing|cannot be played"):
                only("\n".join(lines[:9] + lines[10:]))


def test_one_mistyped_number_is_no_fault():
    assert len(only("1. e4 e5 22. Nf3 Nc6 3. Bb5 *").moves) == 5


@pytest.mark.parametrize("on_error", ["raise", "keep", "skip"])
@pytest.mark.parametrize(
    ("side_line", "kept"),
    [("1... c5 2. Ke3 (2. d4) d6", "c7c5"), ("(1... e6) 1... c5", "c7c5"), ("junk {)}", "")],
)
def test_a_fault_in_a_side_line_only_warns(on_error, side_line, kept):
    with pytest.warns(PgnWarning, match="side line"):
        game = only(f"1. e4 e5 ({side_line}) (1... d5) 2. Nf3 *", on_error=on_error)
    assert uci(game) == "e2e4 e7e5 g1f3"
    assert [uci(line) for line in game.variations[1]] == [kept, "d7d5"]
    assert [error.in_side_line for error in game.errors] == [True]


def test_warnings_are_few_and_give_the_counts():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert len(list(bw.pgn.parse("1. e4 (1. e5) *\n\n1. e5 *\n\n" * 50, on_error="skip"))) == 50
    assert [str(warning.message)[:16] for warning in caught] == [
        "a side line coul",
        "skipped 50 games",
        "50 games have a ",
    ]


def test_a_text_that_stops_before_its_result_warns():
    text = '[Result "1-0"]\n\n1. e4 e5 2. Nf3'
    with pytest.warns(PgnWarning, match="may be cut short"):
        assert len(only(text).moves) == 3
    with pytest.warns(PgnWarning, match="may be cut short"):
        assert len(bw.pgn.table(io.StringIO(text))) == 1


def test_the_limit_of_nesting():
    def nested(depth):
        return "1. e4 " + "(1. d4 " * depth + ")" * depth + " e5 *"

    line = only(nested(1000))
    assert str(only(str(line))) == str(line)
    for _ in range(1000):
        (line,) = line.variations[0]
    assert line.board().history == line.moves
    with pytest.warns(PgnWarning, match="more than 1000 deep"):
        assert uci(only(nested(200_000))) == "e2e4 e7e5"


@pytest.mark.parametrize(
    ("filler", "count", "reason"),
    [
        ("x" * 1024, 17 << 10, "16 MiB"),
        ("{{" + "x" * 1024 + "}}\n", 17 << 10, "16 MiB"),
        ('[T{} "v"]\n', 1001, "1000 tags"),
    ],
    ids=["one word", "many comments", "tags"],
)
def test_the_limits_of_size(filler, count, reason):
    filling = "".join(map(filler.format, range(count)))
    text = f'{FIRST}[Event "B"]\n{filling} 1. e4 *{LAST}'
    first, refused, last = bw.pgn.parse(text, on_error="keep")
    assert (uci(first), refused.tags["Event"], uci(last)) == ("c2c4", "B", "g2g3")
    assert reason in refused.errors[0].reason
    assert bw.pgn.table(io.StringIO(text), on_error="keep", columns=[]).plies.tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bw.pgn.parse("", on_error="ignore"), bw.BoardwrightError, "'keep' or 'skip'"),
        (lambda: bw.pgn.parse("", on_error=None), TypeError, "on_error must be a str"),
        (lambda: bw.pgn.parse(b"1. e4"), TypeError, "text must be a str"),
        (lambda: bw.pgn.read(3), TypeError, "a path or a file object"),
        (lambda: bw.pgn.read(FIRST), bw.BoardwrightError, "use parse"),
        (lambda: bw.pgn.read("missing.pgn"), FileNotFoundError, "missing.pgn"),
        (lambda: bw.pgn.table(io.StringIO(), threads=0), bw.BoardwrightError, "threads"),
        (lambda: bw.pgn.table(io.StringIO(), columns=[1]), TypeError, "columns"),
    ],
)
def test_a_wrong_call_fails_at_once(call, error, message):
    with pytest.raises(error, match=message):
        call()
