"""`ChaCha` against ChaCha8 written out in Python, with the seeding and draws of docs/games.md."""

import itertools
import random
import struct

import pytest

import boardwright as bw

WORD = 2**32
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


def keystream(seed, stream):
    for block in itertools.count():
        start = struct.unpack(
            "<16I", b"expand 32-byte k" + struct.pack("<Q24xQQ", seed, block, stream)
        )
        x = list(start)
        for a, b, c, d in (COLUMNS + DIAGONALS) * 4:
            for p, q, r, bits in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]:
                x[p] = (x[p] + x[q]) % WORD
                x[r] ^= x[p]
                x[r] = (x[r] << bits | x[r] >> 32 - bits) % WORD
        yield from ((old + new) % WORD for old, new in zip(start, x, strict=True))


def signed(number, bits):
    return number - (number >> bits - 1 << bits)


class Reference:
    def __init__(self, seed, stream):
        self.words = keystream(seed, stream)

    def next_int(self, bound=None):
        if bound is None:
            return signed(next(self.words), 32)
        products = (divmod(word * bound, WORD) for word in self.words)
        return next(high for high, low in products if low >= WORD % bound)

    def next_long(self):
        return signed(next(self.words) + next(self.words) * WORD, 64)

    def next_double(self):
        return (self.next_long() % 2**64 >> 11) / 2**53

    def next_boolean(self):
        return next(self.words) >= WORD // 2


def test_the_reference_gives_the_published_keystream_of_the_zero_key():
    words = itertools.islice(keystream(0, 0), 4)
    assert struct.pack("<4I", *words).hex() == "3e00ef2f895f40d67f5bb8e81f09a5a1"


@pytest.mark.parametrize("stream", [0, 1, 2**32, 2**64 - 1])
@pytest.mark.parametrize("seed", [0, 1, 2**32 + 5, 2**64 - 1])
def test_it_equals_the_reference_draw_for_draw(seed, stream):
    calls = [("next_int",), ("next_long",), ("next_double",), ("next_boolean",)]
    # The bound of about 2**32 / 3 has a third of its draws made again.
    calls += [("next_int", bound) for bound in (1, 2, 3, 7, 1000, WORD // 3 + 1, 2**31 - 1)]
    ours, reference = bw.ChaCha(seed, stream), Reference(seed, stream)
    for name, *bound in random.Random(seed + stream).choices(calls, k=600):
        assert getattr(ours, name)(*bound) == getattr(reference, name)(*bound)


def test_a_fresh_seed_can_be_read_and_used_again():
    first, second = bw.ChaCha(), bw.ChaCha()
    assert first.seed != second.seed
    assert first.next_long() == bw.ChaCha(first.seed).next_long()


@pytest.mark.parametrize("name", ["seed", "stream"])
@pytest.mark.parametrize("number", [-1, 2**64])
def test_seed_and_stream_have_64_bits(name, number):
    with pytest.raises(bw.BoardwrightError, match=f"{name} must be from 0 to .*, not {number}"):
        bw.ChaCha(**{name: number})
