import re

import chess
import numpy as np
import pytest

import boardwright as bw


def referee_wins(board, moves):
    """Brute force, with python-chess's rules."""

    def loses(move):
        board.push(move)
        lost = board.is_checkmate() or (
            moves > 1 and any(board.legal_moves) and all(map(still_wins, list(board.legal_moves)))
        )
        board.pop()
        return lost

    def still_wins(reply):
        board.push(reply)
        won = referee_wins(board, moves - 1)
        board.pop()
        return won

    return any(map(loses, list(board.legal_moves)))


def wins(position, moves):
    """The same with our own moves, for the rules that python-chess does not know."""

    def loses(after):
        replies = after.legal_moves()
        if not replies:
            return after.is_check()
        return all(wins(after.after(reply), moves - 1) for reply in replies)

    following = map(position.after, position.legal_moves())
    if moves == 1:
        return any(not check.legal_moves() for check in filter(bw.Position.is_check, following))
    return any(map(loses, following))


def shortest(prove, start, within):
    return next((moves for moves in range(1, within + 1) if prove(start, moves)), None)


def length(line):
    return line and (len(line) + 1) // 2


def endings(rules, games):
    """The last few positions of seeded games that end in mate."""
    for seed in range(games):
        board = bw.ChessBoard(rules=rules)
        board.play(players=[bw.players.Search(1), None], rng=seed)
        yield from (board.at(-back).position for back in (1, 2, 3, 5))


def test_python_chess_finds_the_same_shortest_mates():
    found = []
    for position in endings("standard", 12):
        found.append(length(position.find_mate(2)))
        assert found[-1] == shortest(referee_wins, chess.Board(position.fen()), 2)
    assert set(found) == {None, 1, 2}


@pytest.mark.parametrize("rules", ["standard", "chess960", "exam"])
def test_the_line_is_shortest_and_the_defence_lasts_longest(rules):
    found = set()
    for position in endings(rules, 6):
        line = position.find_mate(3)
        found.add(length(line))
        assert length(line) == shortest(wins, position, 3)
        for ply, move in enumerate(line or []):
            if ply in (2, 4):
                assert shortest(wins, position, 3) == length(line[ply:])
            position = position.after(move)
        assert line is None or position.is_checkmate()
    assert found == {None, 1, 2, 3}


@pytest.mark.parametrize(
    ("fen", "standard", "chess960", "exam"),
    [
        # Only castling mates; in the first, across an attacked square.
        ("R7/1p6/b7/8/8/1Q6/3P1P2/k3K2R w K -", None, None, "e1g1"),
        ("8/8/8/8/8/1Q6/3PPP2/k3K2R w K -", "e1g1", "e1h1", "e1g1"),
        # Only en passant mates, or only en passant escapes.
        ("6bk/7p/4P2K/3pP3/8/8/8/B7 w - d6", "e5d6", "e5d6", None),
        ("8/8/6pp/6pk/5p1p/7K/6P1/8 w - -", None, None, "g2g4"),
    ],
)
def test_each_rule_set_has_its_own_mates(fen, standard, chess960, exam):
    for rules, mate in [("standard", standard), ("chess960", chess960), ("exam", exam)]:
        line = bw.Position(fen, rules=rules).find_mate(1)
        assert line == (mate and [bw.Move.from_uci(mate)]), rules


def test_a_stalemate_is_no_mate():
    position = bw.Position("8/k1P5/2K5/8/8/8/8/8 w - -")
    assert position.after("c8=Q").is_stalemate()
    assert [move.uci() for move in position.find_mate(3)] == ["c7c8r", "a7a6", "c8a8"]


def test_the_move_counters_play_no_part():
    fen = "k7/8/2K5/8/8/8/8/7R w - -"
    assert bw.Position(f"{fen} 149 99").find_mate(2) == bw.Position(fen).find_mate(np.int8(9))


@pytest.mark.parametrize(
    "fen", ["k7/1Q6/1K6/8/8/8/8/8 b - -", "k7/2Q5/1K6/8/8/8/8/8 b - -", "k7/8/1KB5/8/8/8/8/8 b - -"]
)
def test_a_side_that_can_never_mate_is_answered_at_once(fen):
    assert bw.Position(fen).find_mate(64) is None


@pytest.mark.parametrize(("moves", "problems"), [(2, 166), (3, 375)])
def test_the_published_problems(shared, moves, problems):
    text = (shared / f"chess/mates/pychess_mate_in_{moves}.pgn").read_text("latin-1")
    fens = re.findall(r'\[FEN "(.*)"\]', text)
    assert len(fens) == problems
    for fen in fens:
        line, referee = bw.Position(fen).find_mate(moves), chess.Board(fen)
        for move in line:
            referee.push_uci(move.uci())
        assert (length(line), referee.is_checkmate()) == (moves, True)


def test_ctrl_c_stops_it(ctrl_c_soon):
    ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        bw.Position().find_mate(64)


def test_bad_input_is_named():
    for within in (0, -1, 65, 2**70):
        with pytest.raises(bw.BoardwrightError, match="within must be from 1 to 64"):
            bw.Position().find_mate(within)
    with pytest.raises(TypeError, match="within must be an integer, not str"):
        bw.Position().find_mate("2")
