//! `java.util.Random`, from the algorithms that its documentation fixes.

use super::{Draw, Generator, fraction_of_53_bits};

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;

/// A linear congruential generator that equals the JDK's draw for draw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JavaRandom {
    state: u64,
}

impl JavaRandom {
    /// The state has 48 bits.
    pub const MAX_STATE: u64 = (1 << 48) - 1;

    /// As `new Random(seed)`.
    pub fn new(seed: i64) -> Self {
        Self::from_state(seed as u64 ^ MULTIPLIER)
    }

    /// Resumes from a saved [`state`](Self::state).
    pub fn from_state(state: u64) -> Self {
        Self { state: state & Self::MAX_STATE }
    }

    /// All that the next draws depend on.
    pub fn state(&self) -> u64 {
        self.state
    }

    #[inline]
    fn next_bits(&mut self, bits: u32) -> u32 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & Self::MAX_STATE;
        (self.state >> (48 - bits)) as u32
    }
}

impl Draw for JavaRandom {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(self.next_bits(31)) * u64::from(bound)) >> 31) as u32;
        }
        loop {
            let bits = self.next_bits(31);
            let value = bits % bound;
            // The last, incomplete run of `bound` numbers would favour small values.
            if bits - value + bound <= 1 << 31 {
                return value;
            }
        }
    }
}

impl Generator for JavaRandom {
    fn next_int(&mut self) -> i32 {
        self.next_bits(32) as i32
    }

    fn next_long(&mut self) -> i64 {
        let high = i64::from(self.next_int()) << 32;
        high.wrapping_add(i64::from(self.next_int()))
    }

    fn next_double(&mut self) -> f64 {
        let high = u64::from(self.next_bits(26)) << 27;
        fraction_of_53_bits(high | u64::from(self.next_bits(27)))
    }

    fn next_boolean(&mut self) -> bool {
        self.next_bits(1) == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_state_resumes_the_sequence() {
        let mut rng = JavaRandom::new(-7);
        rng.next_long();
        let mut resumed = JavaRandom::from_state(rng.state());
        assert_eq!(resumed.next_long(), rng.next_long());
    }
}
