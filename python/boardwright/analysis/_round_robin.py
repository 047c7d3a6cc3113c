"""`round_robin`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import count, islice, permutations
from typing import SupportsIndex

from boardwright._native import check_integer
from boardwright._playable import Player, TwoPlayer, check_offers
from boardwright._progress import Progress
from boardwright.analysis._columns import Columns
from boardwright.analysis._forfeits import name_of, shortened
from boardwright.analysis._recipe import Recipe, checked_players
from boardwright.analysis._results import Results
from boardwright.analysis._simulate import MAX_GAMES, run
from boardwright.analysis._tournament import Tournament
from boardwright.errors import BoardwrightError

_MOST_PLAYERS = 256
_LONGEST_OWN_NAME = 40


def round_robin(
    setup: TwoPlayer,
    # Not Iterable: a dict is one too, and mypy would then refuse a dict of unlike players.
    players: Mapping[str, Player] | Sequence[Player] | Iterator[Player],
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    max_moves: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Tournament:
    """Let every player meet every other, for `games` games in each seat.

    `players` is a dict from names to players, or just the players. One that raises or moves
    illegally forfeits that game, and the tournament goes on. The rest is as for `simulate`.

    >>> import boardwright as bw
    >>> tournament = bw.round_robin(bw.Game(), [bw.players.perfect, bw.players.random], 100, seed=1)
    >>> list(tournament.standings)
    ['perfect', 'random']
    """
    check_offers(setup, "a Game, a ChessBoard or a TurnGame", "legal_moves")
    entrants = _named(players)
    pairings = list(permutations(entrants, 2))
    each = check_integer("games", games, 1, MAX_GAMES)
    common = Recipe.checked(setup, None, max_moves, seed, forfeits=True)
    for player in entrants.values():
        checked_players(common.setup, (player, player))
    everything = Columns.empty(0, each * len(pairings))
    results = {}
    with Progress(len(everything), " games", progress) as bar:

        def report(before: int, done: int) -> None:
            bar.report(before + done)

        for start, (first, second) in zip(count(0, each), pairings):
            recipe = replace(common, players=(entrants[first], entrants[second]))
            columns = everything.part(start, each)
            run(recipe, columns, threads, executor, partial(report, start))
            results[first, second] = Results._of(recipe, columns)
    return Tournament._of(tuple(entrants), results)


def _named(players: Mapping[str, Player] | Iterable[Player]) -> dict[str, Player]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a dict or a sequence, not {type(players).__name__}")
    # One too many is enough to refuse an endless iterator.
    if isinstance(players, Mapping):
        named = dict(islice(players.items(), _MOST_PLAYERS + 1))
    else:
        named = {}
        for player in islice(players, _MOST_PLAYERS + 1):
            own = name = shortened(name_of(player), _LONGEST_OWN_NAME)
            numbers = count(2)
            while name in named:
                name = f"{own} #{next(numbers)}"
            named[name] = player
    for name, player in named.items():
        if not isinstance(name, str):
            raise TypeError(f"a player's name must be a str, not {type(name).__name__}")
        if not callable(player):
            kind = type(player).__name__
            raise TypeError(f"player {name!r} must be a callable player(game, rng), not {kind}")
    if not 2 <= len(named) <= _MOST_PLAYERS:
        given = len(named) if len(named) < 2 else "more"
        raise BoardwrightError(f"a round robin takes 2 to {_MOST_PLAYERS} players, not {given}")
    return named
