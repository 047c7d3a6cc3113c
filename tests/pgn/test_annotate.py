"""`PgnGame.annotate`, against python-chess's reading of what is then written."""

import copy
import math
import pickle
import random
from itertools import pairwise

import pytest

import boardwright as bw
from boardwright.pgn import Evaluation
from support.pgn_games import only, outline, random_board, their_games, their_outline, uci, written

pytestmark = pytest.mark.filterwarnings("error")

GAME = """[White "Tal"]
[Result "1-0"]

{Before} 1. e4! {[%clk 1:00:00] [%eval 0.25,18] Best} e5 ({Or} 1... c5 $5 2. Nf3 (2. c3 {Alapin}))
2. Nf3 {Usual} 1-0"""


def their_evaluations(game):
    for node in game.mainline():
        score = node.eval() and node.eval().white()
        yield score and (score.score(), score.mate(), node.eval_depth())


def check_read_back(game):
    (theirs,) = their_games(written(game))
    assert (theirs.errors, their_outline(theirs.next())) == ([], outline(game))
    assert list(their_evaluations(theirs)) == [
        e and (round(100 * e.pawns) if e.mate is None else None, e.mate, e.depth)
        for e in game.evaluations
    ]
    for twin in (only(str(game)), copy.copy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.tags, twin.result, str(twin)) == (game.tags, game.result, str(game))
        assert (outline(twin), twin.evaluations) == (outline(game), game.evaluations)


def test_only_what_is_given_is_set():
    game = only(GAME)
    before, twin = outline(game), copy.copy(game)
    game.annotate(0, comment="By test")
    assert (game.comments[0], game.nags[0]) == ("By test [%clk 1:00:00] [%eval 0.25,18]", (1,))
    game.annotate(0, evaluation=Evaluation(-2, None, 9), nags=[2, 17])
    assert (game.comments[0], game.nags[0]) == ("By test [%clk 1:00:00] [%eval -2.00,9]", (2, 17))
    game.annotate(0, comment=game.comments[0] + " again")
    assert game.comments[0] == "By test [%clk 1:00:00] [%eval -2.00,9] again"
    assert (game.introduction, outline(game)[1:], outline(twin)) == ("Before", before[1:], before)
    game.annotate(1, variations=[*game.variations[1], ["e6", bw.Move("d2", "d4")]])
    assert outline(game)[1][3] == [*before[1][3], outline(only("1. e4 e6 2. d4"))[1:]]
    check_read_back(game)
    game.annotate(1, variations=[])
    game.annotate(-1, comment="")
    assert outline(game)[1:] == outline(only("1. e4 e5 2. Nf3"))[1:]


@pytest.mark.parametrize(
    "setup",
    [{}, {"fen": "r3k2r/pp4pp/8/8/8/8/PP4PP/R3K2R b KQkq - 3 20"}, {"rules": "chess960"}],
)
def test_annotations_at_random(setup):
    rng, board = random.Random(7), random_board(3, 30, **setup)
    game, model = bw.pgn.PgnGame(board, {"White": "Ann"}), {}
    for _ in range(60):
        index = rng.randrange(len(game.moves))
        sides = [bw.ChessBoard(board.at(index).fen(), rules=board.rules) for _ in range(2)]
        for side in sides:
            side.play(rng=rng.randrange(999), max_moves=3)
        options = {
            "comment": rng.choice(["Très bien", "1-0 (2. e4); $3", "two\n\n% lines"]),
            "nags": tuple(rng.sample(range(1, 256), rng.randrange(3))),
            "evaluation": rng.choice([(rng.randrange(-9, 9), None, 7), (-math.inf, -3, None)]),
            "variations": [side.history for side in sides[: rng.randrange(3)]],
        }
        given = dict(rng.sample(sorted(options.items()), 2))
        game.annotate(index, **given)
        model.setdefault(index, {}).update(given)
    for index, given in model.items():
        assert game.comments[index].split("[%")[0].strip() == given.get("comment", "")
        assert game.nags[index] == given.get("nags", ())
        assert game.evaluations[index] == given.get("evaluation")
        assert [line.moves for line in game.variations[index]] == given.get("variations", [])
    assert game.moves == board.history
    check_read_back(game)


@pytest.mark.parametrize(
    ("comment", "kept"),
    [
        ("} 2. d4 {", ") 2. d4 ("),
        ('1-0\n\n[Event "x"]\n\n1. d4 *', '1-0\n\n [Event "x"]\n\n1. d4 *'),
        ("a\r\nb [%", "a\nb [%"),
    ],
)
def test_a_comment_stays_text(comment, kept):
    game = only(GAME)
    game.annotate(1, comment=comment)
    assert (uci(game), game.comments[1]) == ("e2e4 e7e5 g1f3", kept)
    check_read_back(game)


def test_a_damaged_game_keeps_its_errors_and_its_text():
    game = only('[Result "0-0"] 1. e4 e5 2. Ke3 Nf6', on_error="keep")
    game.annotate(0, evaluation=0.301)
    twin = copy.deepcopy(game)
    assert str(twin).endswith("1. e4 { [%eval 0.30] } 1... e5 { Not read: Ke3 Nf6 } *\n")
    assert ([error.token for error in twin.errors], twin.tags) == (["Ke3"], {"Result": "0-0"})


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"index": 3}, bw.BoardwrightError, "from -3 to 2"),
        ({"index": "1"}, TypeError, "index"),
        ({"comment": 4}, TypeError, "comment must be a str"),
        ({"comment": "x" * (16 << 20)}, bw.BoardwrightError, "16 MiB"),
        ({"nags": "??"}, TypeError, "a sequence of numbers"),
        ({"nags": [256]}, bw.BoardwrightError, "from 0 to 255"),
        ({"evaluation": "1"}, TypeError, "an Evaluation or a number"),
        ({"evaluation": True}, TypeError, "not bool"),
        ({"evaluation": Evaluation(-math.inf, 3, None)}, bw.BoardwrightError, "the same side"),
        ({"evaluation": 10**400}, bw.BoardwrightError, "1000000 pawns"),
        ({"evaluation": math.nan}, bw.BoardwrightError, "1000000 pawns"),
        ({"evaluation": Evaluation(math.inf, None, 1)}, bw.BoardwrightError, "a mate"),
        ({"variations": ["c5", "Nf3"]}, TypeError, "a sequence of moves"),
        ({"variations": [[]]}, bw.BoardwrightError, "at least one move"),
        ({"variations": [["c5"], ["e6", "Ke3"]]}, bw.IllegalMoveError, "Ke3"),
        ({"variations": [only("1. d4 *")]}, bw.BoardwrightError, "start where the move does"),
    ],
)
def test_a_refused_call_changes_nothing(given, error, message):
    game = only(GAME)
    with pytest.raises(error, match=message):
        game.annotate(**{"index": 1, "comment": "new", "nags": [4], **given})
    assert str(game) == str(only(GAME))


def test_a_tag_that_would_end_a_long_comment_gets_round_brackets():
    game = only("1. e4 e5 *")
    game.annotate(0, comment='[A "b"]' + "x" * 70_000)
    assert only(str(game)).comments == ('(A "b")' + "x" * 70_000, "")


def test_a_game_without_moves_is_refused():
    with pytest.raises(bw.BoardwrightError, match="no move to annotate"):
        only("*").annotate(0, nags=[1])


def test_marking_blunders_with_an_engine(stockfish):
    game = only("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0")
    board = game.board()
    with bw.players.Engine(stockfish, depth=8) as engine:
        best = [engine.analyse(board.at(ply)) for ply in range(len(game.moves) + 1)]
    for ply, (before, after) in enumerate(pairwise(best)):
        if after and abs(after[0].evaluation.pawns - before[0].evaluation.pawns) > 2:
            better = before[0].moves
            game.annotate(ply, nags=[4], evaluation=after[0].evaluation, variations=[better])
    assert [ply for ply, nags in enumerate(game.nags) if nags] == [5]
    assert game.evaluations[5].mate == 1
    check_read_back(game)


def test_an_annotation_that_could_not_be_read_back_is_refused():
    deepest = only("1. e4 " + "(1. d4 " * 1000 + ")" * 1000 + " *")
    game = only("1. c4 *")
    with pytest.raises(bw.BoardwrightError, match=r"could not be read back.* 1000 deep"):
        game.annotate(0, variations=[deepest])
    assert str(game) == str(only("1. c4 *"))
