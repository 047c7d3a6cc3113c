"""The funky assignment, under the usual rules or a set-up's."""

import functools

from .._rubric import LOADS, Assignment, Item
from .handout import handout
from .judge import judge
from .rules import COMMON_CLASSES, METHODS, USUAL, Rules

_CHECKS = {
    **LOADS,
    "token_classes": Item(10, "The tokens extend an abstract class"),
    "token_fields": Item(5, "A token has the fields token and active"),
    "placement": Item(10, "Tokens are placed and displayed"),
    "moves": Item(20, "Tokens move as they should"),
    "captures": Item(15, "A captured token leaves the game"),
    "winner": Item(10, "The last token is named as the winner"),
    "other_sizes": Item(10, "Boards of other sizes work"),
    "frequencies": Item(15, "Tokens go everywhere that they should"),
}


def _assignment(rules: Rules) -> Assignment:
    return Assignment(
        "funky",
        _CHECKS,
        functools.partial(judge, rules),
        classes=(*COMMON_CLASSES, *(kind.name for kind in rules.classes)),
        methods=METHODS,
        changed=lambda board: _assignment(Rules.of(board)),
        fingerprint="" if rules.key == USUAL.key else ascii(rules.key),
        handout=functools.partial(handout, rules),
    )


ASSIGNMENT = _assignment(USUAL)
