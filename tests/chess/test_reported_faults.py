"""One case for each kind of fault that users of chess libraries have reported."""

import json
import pickle

import boardwright as bw
from support.positions import ucis


def play(fen, moves):
    """The board after the moves, their SAN, and the index of the one that was refused."""
    board, sans = bw.ChessBoard(fen), []
    for index, move in enumerate(moves):
        before = board.position
        if not board.make_move(move):
            return board, sans, index
        sans.append(before.san(move))
    return board, sans, None


def observe(case):
    """What we find for each thing that a case expects."""
    expect = case["expect"]
    try:
        board, sans, error_at = play(case.get("fen"), case.get("moves", []))
    except bw.FenError:
        return {"valid": False}
    legal, outcome = ucis(board.legal_moves()), board.outcome()
    other = play(None, expect.get("same_position_as", []))[0].position
    found = {
        "valid": True,
        "error_at": error_at,
        "uci": [move.uci() for move in board.history],
        "san": sans,
        "fen": board.fen(),
        "fen_ep_always": board.fen(en_passant="always"),
        "repetitions": board.repetitions(),
        "can_claim_draw": board.can_claim_draw(),
        "game_over": outcome is not None,
        "result": outcome and outcome.result,
        "check": board.is_check(),
        "checkmate": board.is_checkmate(),
        "insufficient_material": board.is_insufficient_material(),
        "legal_count": len(legal),
        "legal_includes": [move for move in expect.get("legal_includes", []) if move in legal],
        "legal_excludes": [move for move in expect.get("legal_excludes", []) if move not in legal],
        "rows": ["".join(".PNBRQKkqrbnp"[code] for code in row) for row in board.to_numpy()],
        "same_position_as": pickle.loads(pickle.dumps(other)) in {board.position}
        and expect.get("same_position_as"),
    }
    return {
        key: found[key] for key in {"error_at", *expect} if key in expect or error_at is not None
    }


def test_every_case_without_a_pgn(shared):
    cases = json.loads((shared / "chess" / "cases.json").read_text("utf-8"))
    cases = {case["id"]: case for case in cases if "pgn" not in case}
    assert len(cases) >= 40
    expected = {name: case["expect"] for name, case in cases.items()}
    assert {name: observe(case) for name, case in cases.items()} == expected
