"""Moves that are never legal, but are written like legal ones, so that an adapter reads them."""

import itertools
import math
import random
import re
from collections import defaultdict
from collections.abc import Collection

_PART = re.compile(r"(\d+|[^\W\d_]+)")
_MOST_OF_A_FORM = 300


def near_misses(moves: Collection[str]) -> set[str]:
    """The moves' numbers and words in new combinations: "0-2" from "0-1" and "1-2".

    A move with its parts in another order may be another way to write it, so it is left out.
    """
    forms: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for move in moves:
        # The parts are at the odd places, and what stands between them at the even ones.
        pieces = _PART.split(move)
        forms[tuple(pieces[::2])].append(pieces)
    found = set()
    for known in forms.values():
        choices = [sorted(set(column)) for column in zip(*known, strict=True)]
        taken = {tuple(sorted(pieces[1::2])) for pieces in known}
        if math.prod(map(len, choices)) <= _MOST_OF_A_FORM:
            mixed = list(itertools.product(*choices))
        else:
            chance = random.Random(0)
            mixed = [tuple(map(chance.choice, choices)) for _ in range(_MOST_OF_A_FORM)]
        found |= {"".join(each) for each in mixed if tuple(sorted(each[1::2])) not in taken}
    return found
