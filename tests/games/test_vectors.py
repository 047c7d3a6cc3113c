"""A seed gives the same game in every release and on every CPU.

vectors.json is a promise to users who have stored seeds and keys: add to it, but never change it.
"""

import json
from pathlib import Path

import pytest

from support.children import run_child
from support.vectors import vectors

PINNED = json.loads(Path(__file__).with_name("vectors.json").read_text("utf-8"))


def test_move_orders_keys_and_seeded_games_are_as_pinned():
    assert vectors() == PINNED


@pytest.mark.parametrize("level", ["1", "avx2"])
def test_the_fallbacks_for_older_cpus_give_the_same(level):
    code = """
        import json
        from support.vectors import KIWIPETE, vectors
        print(json.dumps([vectors(), bw.Position(KIWIPETE).perft(4, threads=2)]))
    """
    assert json.loads(run_child(code, env={"BOARDWRIGHT_PORTABLE": level})) == [PINNED, 4_085_603]
