//! ChaCha8 with our own seeding and bounded draw, which `rand` does not promise to keep.

use rand::rngs::{SysError, SysRng};
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

use super::{Draw, Generator, fraction_of_53_bits};

/// One of 2⁶⁴ independent streams of a 64-bit seed.
///
/// The key is the seed's eight little-endian bytes followed by zeros; the stream is the nonce.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChaCha(ChaCha8Rng);

impl ChaCha {
    /// The start of a stream.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(stream);
        Self(rng)
    }

    /// A stream after it has given `words` 32-bit words.
    pub fn resume(seed: u64, stream: u64, words: u64) -> Self {
        let mut rng = Self::new(seed, stream);
        rng.0.set_word_pos(words.into());
        rng
    }

    /// A seed from the operating system, so that forked processes do not share one.
    pub fn fresh_seed() -> Result<u64, SysError> {
        SysRng.try_next_u64()
    }

    /// The seed it was made with.
    pub fn seed(&self) -> u64 {
        let key = self.0.get_seed();
        u64::from_le_bytes(std::array::from_fn(|index| key[index]))
    }

    /// The stream it was made with.
    pub fn stream(&self) -> u64 {
        self.0.get_stream()
    }

    /// How many 32-bit words it has given.
    pub fn words_used(&self) -> u64 {
        self.0.get_word_pos() as u64
    }
}

/// Lemire's method: the high half of `word × bound`, drawn again while the low half is under
/// `2³² mod bound`, which makes it exactly uniform.
#[inline(always)]
pub(super) fn bounded(bound: u32, mut next_word: impl FnMut() -> u32) -> u32 {
    let mut product = u64::from(next_word()) * u64::from(bound);
    // This test spares nearly every draw the division.
    if (product as u32) < bound {
        let least = least_fair(bound);
        while (product as u32) < least {
            product = u64::from(next_word()) * u64::from(bound);
        }
    }
    (product >> 32) as u32
}

#[cold]
#[inline(never)]
fn least_fair(bound: u32) -> u32 {
    bound.wrapping_neg() % bound
}

impl Draw for ChaCha {
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        bounded(bound, || self.0.next_u32())
    }
}

impl Generator for ChaCha {
    fn next_int(&mut self) -> i32 {
        self.0.next_u32() as i32
    }

    fn next_long(&mut self) -> i64 {
        self.0.next_u64() as i64
    }

    fn next_double(&mut self) -> f64 {
        fraction_of_53_bits(self.0.next_u64() >> 11)
    }

    fn next_boolean(&mut self) -> bool {
        self.next_int() < 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_keystream_of_the_zero_key() {
        assert_eq!(ChaCha::new(0, 0).next_int().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
    }

    #[test]
    fn resumes_at_any_word() {
        let mut rng = ChaCha::new(5, 9);
        for _ in 0..200 {
            let mut resumed = ChaCha::resume(rng.seed(), rng.stream(), rng.words_used());
            assert_eq!(resumed.next_int(), rng.next_int());
        }
    }
}
