"""The tables as which a tournament prints."""

import math
from collections import Counter
from collections.abc import Iterable

from boardwright._fouls import shortened
from boardwright.analysis._statistics import Estimate
from boardwright.analysis._tables import TextTable

_LONGEST_REASON_SHOWN = 100


def standings_table(standings: dict[str, Estimate], counts: dict[str, Counter[str]]) -> TextTable:
    """`counts` has each player's games by how they ended."""
    was_cut_off = any(each["Cut off"] for each in counts.values())
    kinds = ["Won", "Drawn", "Lost", *(["Cut off"] if was_cut_off else [])]
    table = [["Player", "Score", "95% interval", *kinds]]
    for name, score in standings.items():
        low, high = _outwards(score)
        games = (f"{counts[name][kind]:,}" for kind in kinds)
        share = "-" if math.isnan(score.value) else f"{score.value:.1%}"
        table.append([name, share, f"{low}% to {high}%", *games])
    return table


def cross_table(names: list[str], scores: dict[tuple[str, str], Estimate]) -> TextTable:
    """`scores` has a player's against each opponent that it has met."""

    def cell(score: Estimate | None) -> str:
        return "-" if score is None else "{:.1%} ({}-{})".format(score.value, *_outwards(score))

    rows = ([player, *(cell(scores.get((player, other))) for other in names)] for player in names)
    return [["Score against", *names], *rows]


def forfeits_table(forfeits: Iterable[tuple[str, str]]) -> TextTable:
    """Each forfeit is a player and a reason."""
    counts: Counter[str] = Counter()
    firsts: dict[str, str] = {}
    for player, reason in forfeits:
        counts[player] += 1
        firsts.setdefault(player, shortened(reason, _LONGEST_REASON_SHOWN))
    rows = ([f"{name}: {firsts[name]}", f"{count:,}"] for name, count in counts.most_common())
    return [["Forfeits, with the first reason", "Games"], *rows]


def _outwards(score: Estimate) -> tuple[int, int]:
    """An interval in whole percentages that never looks surer than it is."""
    return math.floor(100 * score.low), math.ceil(100 * score.high)
