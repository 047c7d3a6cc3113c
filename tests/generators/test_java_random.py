"""`JavaRandom` against a real JVM, and against draws recorded from one."""

import random
import subprocess
from pathlib import Path

import pytest

import boardwright as bw

# Just over 2**30, so that the rejection loop throws away nearly half of all draws.
AWKWARD = 2**30 + 1
CALLS = ["int", "long", "double", "boolean", 3, 8, AWKWARD, AWKWARD, AWKWARD, 2**31 - 1]

# What Draws.java printed for CALLS on OpenJDK 17: the plain draws, then the bounded ones.
RECORDED = {
    0: (
        "-1155484576 -3109364765729502342 5461472177647183 0",
        "2 0 715581077 542832677 827187473 1316484262",
    ),
    1: (
        "-1155869325 1853403699951111791 3669891473827431 0",
        "2 5 13136569 327998473 342691263 2018345562",
    ),
    42: (
        "-1170105035 1008396158678580193 431798873506279 1",
        "2 5 196118093 969067502 791955276 819572292",
    ),
    -1: (
        "1155099827 8108487875070533655 4936257273328371 1",
        "0 3 121412731 665220512 121954317 149520196",
    ),
    -9223372036854775808: (
        "-1155484576 -3109364765729502342 5461472177647183 0",
        "2 0 715581077 542832677 827187473 1316484262",
    ),
    9223372036854775807: (
        "1155099827 8108487875070533655 4936257273328371 1",
        "0 3 121412731 665220512 121954317 149520196",
    ),
}


def draws(seed, calls):
    rng = bw.JavaRandom(seed)
    plain = {
        "int": rng.next_int,
        "long": rng.next_long,
        "double": lambda: int(rng.next_double() * 2**53),
        "boolean": lambda: int(rng.next_boolean()),
    }
    return " ".join(str(plain[call]() if call in plain else rng.next_int(call)) for call in calls)


@pytest.mark.parametrize("seed", RECORDED)
def test_it_gives_the_recorded_draws(seed):
    assert draws(seed, CALLS) == " ".join(RECORDED[seed])


def test_it_equals_the_jvm_draw_for_draw(jdk):
    chance = random.Random(1)
    bounds = [*range(1, 20), *(2**power + odd for power in range(5, 31) for odd in (-1, 0, 1))]
    seeds = [*RECORDED, *range(-20, 20), *(chance.randrange(-(2**63), 2**63) for _ in range(150))]
    cases = [(seed, CALLS + chance.choices(CALLS * 9 + bounds, k=200)) for seed in seeds]
    jvm = subprocess.run(
        [jdk, Path(__file__).with_name("Draws.java")],
        input="".join(f"{seed} {' '.join(map(str, calls))}\n" for seed, calls in cases),
        capture_output=True,
        text=True,
        check=True,
    )
    assert [draws(seed, calls) for seed, calls in cases] == jvm.stdout.splitlines()


def test_an_unsigned_seed_means_the_same_64_bits():
    assert draws(2**64 - 1, CALLS) == draws(-1, CALLS)
    assert bw.JavaRandom(2**64 - 1).seed == 2**64 - 1


@pytest.mark.parametrize("seed", [2**64, -(2**63) - 1])
def test_a_seed_wider_than_64_bits_is_refused(seed):
    with pytest.raises(bw.BoardwrightError, match=f"seed must be from .*, not {seed}"):
        bw.JavaRandom(seed)
