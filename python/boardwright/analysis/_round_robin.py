"""`round_robin`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import count, islice, permutations
from typing import Any, SupportsIndex, cast

from boardwright._arguments import check_player, checked_seconds
from boardwright._fouls import name_of, shortened
from boardwright._native import Search, check_integer, kind_of
from boardwright._playable import Playable, Player, TwoPlayer, check_offers, offers
from boardwright._progress import Progress
from boardwright.analysis._columns import Columns
from boardwright.analysis._recipe import Recipe, checked_players, is_built_in
from boardwright.analysis._results import Results
from boardwright.analysis._simulate import MAX_GAMES, run
from boardwright.analysis._tournament import Tournament
from boardwright.errors import BoardwrightError

_MOST_PLAYERS = 256
_MOST_OPENINGS = 10_000
_LONGEST_OWN_NAME = 40


def round_robin(
    setup: TwoPlayer | Sequence[TwoPlayer],
    # Not Iterable: a dict is one too, and mypy would then refuse a dict of unlike players.
    players: Mapping[str, Player] | Sequence[Player] | Iterator[Player],
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    max_moves: SupportsIndex | None = None,
    seconds_per_move: float | None = None,
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Tournament:
    """Let every player meet every other, for `games` games in each seat.

    `setup` is a game, or a list of openings to use in turn. `players` is a dict from names to
    players, or just the players. One that raises or moves illegally forfeits that game, and the
    tournament goes on. With `seconds_per_move` each thinks in a process of its own, and forfeits
    too if it overruns or ends that process. After Ctrl-C, the `KeyboardInterrupt` has the finished
    games as its attribute `tournament`. The rest is as for `simulate`.

    >>> import boardwright as bw
    >>> tournament = bw.round_robin(bw.Game(), [bw.players.perfect, bw.players.random], 100, seed=1)
    >>> list(tournament.standings)
    ['perfect', 'random']
    """
    setups, entrants = _openings(setup), _named(players)
    pairings = list(permutations(entrants, 2))
    each = check_integer("games", games, 1, MAX_GAMES)
    common = Recipe.checked(setups, None, max_moves, seed, forfeits=True)
    for player in entrants.values():
        checked_players(common.setups[0], (player, player))
    if seconds_per_move is not None:
        seconds = checked_seconds("seconds_per_move", seconds_per_move)
        entrants = _on_the_clock(entrants, seconds, common.setups)
    everything = Columns.empty(0, each * len(pairings))
    jobs = {
        (first, second): (
            replace(common, players=(entrants[first], entrants[second]), first=start),
            everything.part(start, each),
        )
        for start, (first, second) in zip(count(0, each), pairings)
    }
    try:
        with Progress(len(everything), " games", progress) as bar:
            run(list(jobs.values()), threads, executor, bar.report)
    except KeyboardInterrupt as interrupt:
        finished = {pairing: (recipe, rows.finished()) for pairing, (recipe, rows) in jobs.items()}
        results = {pairing: Results._of(*job) for pairing, job in finished.items() if len(job[1])}
        vars(interrupt)["tournament"] = (
            Tournament._of(tuple(entrants), results) if results else None
        )
        if results:
            interrupt.add_note(
                f"{sum(map(len, results.values())):,} finished games are kept as this error's "
                "attribute `tournament`: in a notebook, sys.last_value.tournament"
            )
        raise
    return Tournament._of(
        tuple(entrants), {pairing: Results._of(*jobs[pairing]) for pairing in jobs}
    )


def _openings(setup: TwoPlayer | Sequence[TwoPlayer]) -> list[TwoPlayer]:
    is_many = (
        isinstance(setup, Sequence) and not isinstance(setup, str | bytes) and not offers(setup)
    )
    setups: list[Any] = list(islice(cast(Any, setup), _MOST_OPENINGS + 1)) if is_many else [setup]
    for each in setups:
        games = (
            "a list of games such as ChessBoard(fen)"
            if is_many
            else "a Game, a ChessBoard or a TurnGame"
        )
        check_offers(each, games, "legal_moves")
    if not 1 <= len(setups) <= _MOST_OPENINGS:
        raise BoardwrightError(f"a round robin takes 1 to {_MOST_OPENINGS} openings")
    if len({(each._drawing_, *each._seats_) for each in setups}) > 1:
        raise BoardwrightError("the openings must all be of one game")
    return setups


def _on_the_clock(
    players: dict[str, Player], seconds: float, setups: Sequence[Playable]
) -> dict[str, Any]:
    if not hasattr(os, "fork"):
        raise BoardwrightError("seconds_per_move needs Linux or macOS: on Windows, use WSL")
    from boardwright._clock.player import Clocked

    # The other built-in players answer at once.
    return {
        name: player
        if is_built_in(player) and type(player) is not Search
        else Clocked(player, seconds, setups)
        for name, player in players.items()
    }


def _named(players: Mapping[str, Player] | Iterable[Player]) -> dict[str, Player]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a dict or a sequence, not {kind_of(players)}")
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
            raise TypeError(f"a player's name must be a str, not {kind_of(name)}")
        check_player(f"player {name!r}", player)
    if not 2 <= len(named) <= _MOST_PLAYERS:
        given = len(named) if len(named) < 2 else "more"
        raise BoardwrightError(f"a round robin takes 2 to {_MOST_PLAYERS} players, not {given}")
    return named
