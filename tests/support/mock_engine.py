"""A UCI engine that plays the first legal move, or has the fault named as its first argument.

It writes its process number, and then every command, to the file named as its second.
"""

import os
import subprocess
import sys
import time

import boardwright as bw

fault, log = sys.argv[1], open(sys.argv[2], "a", buffering=1)  # noqa: PTH123, SIM115
sys.stdout.reconfigure(line_buffering=True)
print("pid", os.getpid(), file=log)

INFO = """\
info string pv e2e4 score cp 900
info depth 1 multipv 1 score cp 10 pv a7a6
info depth 2 multipv 1 score cp 35 nodes 9 pv e7e5 g1f3 e1e8
info depth 2 multipv 2 score mate -3 pv f7f6 hashfull 1
info depth 3 multipv 1 score cp 80 lowerbound pv e7e5
info depth x multipv 1 score cp 1 pv e7e5"""
CHATTER = "info string " + "x" * 1000


def go(board):
    if fault == "dies":
        sys.exit("out of cheese")
    if fault == "stalls":
        print("pid", subprocess.Popen(["sleep", "60"]).pid, file=log)
        time.sleep(60)
    while fault in ("floods", "never ends a line"):
        print((CHATTER + "\n" if fault == "floods" else CHATTER) * 64, end="")
    while fault == "chatters":
        print(CHATTER)
        time.sleep(0.05)
    print(INFO)
    print(
        "bestmove", {"cheats": "e2e5", "is lost for words": ""}.get(fault, board.legal_moves()[0])
    )


for line in sys.stdin:
    print(line, end="", file=log)
    match line.split():
        case ["uci"] if fault != "is no engine":
            sys.stdout.buffer.write(b"id name M\xf6ck\r\n\r\n")
            print("option name MultiPV type spin default 1 min 1 max 9")
            print("option name Skill Level type spin default 1 min 0 max 20")
            print("option name Style type combo default Solid var Solid var Very wild")
            print("uciok")
        case ["isready"]:
            print("readyok")
        case ["position", "startpos", *moves]:
            board = bw.ChessBoard()
            board.push(*moves[1:])
        case ["position", "fen", *words]:
            board = bw.ChessBoard(" ".join(words[:6]))
            board.push(*words[7:])
        case ["go", *_]:
            go(board)
