"""Each limit on docs/limits.md is the true one, and is refused quickly under a 4 GB cap."""

import json

import pytest

from support.children import CAP, FRUGAL, linux_only, run_child
from support.limits import ARGUMENTS, CALLS, stated

LIMITS = stated()

# Reaching these takes too long, or is not exact: an interpreter has used some of its memory.
TRIED_BELOW = {"states for `exact`": 10_000, "players in a `round_robin`": 20, "memory": 2**29}
TRIED_BELOW["moves in a table"] = 500_000

TRIALS = [(what, TRIED_BELOW.get(what, most)) for what, most in LIMITS.items()]
TRIALS += [(what, most + 1) for what, most in LIMITS.items()]
TRIALS += [(what, 10**12) for what in ARGUMENTS]


@pytest.fixture(scope="module")
def refusals():
    """Each trial's error, or None. A refusal may take 20 seconds of CPU time, and work 60."""
    code = f"""
        import json, signal
        from support.limits import CALLS
        cap(4 * 2**30)
        for what, amount in {TRIALS!r}:
            signal.setitimer(signal.ITIMER_PROF, 20 if amount > {LIMITS!r}[what] else 60)
            try:
                CALLS[what](amount)
                print("null")
            except (bw.BoardwrightError, AssertionError) as error:
                print(json.dumps(str(error)))
    """
    lines = run_child(CAP, code, env=FRUGAL, timeout=600).splitlines()
    return dict(zip(TRIALS, map(json.loads, lines), strict=True))


def test_every_stated_limit_has_a_call():
    assert LIMITS.keys() == CALLS.keys()


@linux_only
@pytest.mark.parametrize(("what", "amount"), TRIALS)
def test_only_what_is_past_a_limit_is_refused(refusals, what, amount):
    refusal, most = refusals[what, amount], LIMITS[what]
    if amount <= most:
        assert refusal is None
    else:
        unnumbered = {"bytes in a token's symbol": "one visible", "memory": "memory"}
        unnumbered["a file that it writes"] = "too large"
        figure = unnumbered.get(what) or str(most >> 20 if most % 2**20 == 0 else most)
        assert figure in (refusal or "allowed").lower().replace(",", "")


@linux_only
def test_more_games_than_fit_are_refused():
    code = """
        cap(4 * 2**30)
        players = [bw.players.random] * 2
        for games in 10**9, 10**15, 2**63 - 1:
            assert fails(lambda: bw.simulate(bw.Game(), games), bw.BoardwrightError)
            assert fails(lambda: bw.round_robin(bw.Game(), players, games), bw.BoardwrightError)

        import io
        table = bw.pgn.table(io.StringIO(("Nf3 Nf6 Ng1 Ng8 " * 250 + "*\\n") * 6000), threads=1)
        print(fails(lambda: table.positions(planes=True), MemoryError))
    """
    assert run_child(CAP, code, env=FRUGAL) == "True"
