"""Each limit on docs/limits.md is the true one, and is refused quickly under a 4 GB cap."""

import json
import subprocess

import pytest

from support.children import CAP, FRUGAL, linux_only, python, run_child
from support.limits import ARGUMENTS, CALLS, stated

LIMITS = stated()

# Reaching these takes too long, or is not exact: an interpreter has used some of its memory.
TRIED_BELOW = {"states for `exact`": 10_000, "players in a `round_robin`": 20, "memory": 2**29}
TRIED_BELOW["moves in a table"] = 500_000

TRIALS = [(what, TRIED_BELOW.get(what, most)) for what, most in LIMITS.items()]
TRIALS += [(what, most + 1) for what, most in LIMITS.items()]
TRIALS += [(what, 10**12) for what in ARGUMENTS]


# A refusal may take 20 seconds of CPU time, and work 60. The alarm is for a call that sleeps.
TRIER = """
    import json, signal, sys
    from support.limits import CALLS
    cap(4 * 2**30)
    for what, amount, is_past in map(json.loads, sys.stdin):
        signal.setitimer(signal.ITIMER_PROF, 20 if is_past else 60)
        signal.alarm(600)
        try:
            CALLS[what](amount)
            refusal = None
        except (bw.BoardwrightError, AssertionError) as error:
            refusal = str(error)
        signal.alarm(0)
        print(json.dumps(refusal), flush=True)
"""


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    """Gives a trial's error, or None. Trials share a child for as long as it lives."""
    log, children = tmp_path_factory.mktemp("limits") / "stderr", []

    def run(what, amount):
        if not children or children[-1].poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with log.open("w") as errors:
                options = python(CAP, TRIER, env=FRUGAL)
                children.append(subprocess.Popen(**options, **pipes, stderr=errors))
        child = children[-1]
        print(json.dumps([what, amount, amount > LIMITS[what]]), file=child.stdin, flush=True)
        answer = child.stdout.readline()
        assert answer, f"{child.wait()}: {log.read_text()}"
        return json.loads(answer)

    yield run
    for child in children:
        with child:
            assert child.communicate(timeout=600)[0] == ""
    assert not children or (children[-1].returncode, log.read_text()) == (0, "")


def test_every_stated_limit_has_a_call():
    assert LIMITS.keys() == CALLS.keys()


@linux_only
@pytest.mark.parametrize(("what", "amount"), TRIALS)
def test_only_what_is_past_a_limit_is_refused(attempt, what, amount):
    refusal, most = attempt(what, amount), LIMITS[what]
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
