//! Two seeded generators behind one trait.

mod chacha;
mod java;
mod streams;

pub use chacha::ChaCha;
pub use java::JavaRandom;
pub use streams::{Stream, Streams};

/// The largest bound of a draw, as in Java.
pub const MAX_BOUND: u32 = i32::MAX as u32;

/// The one kind of draw that the games need.
pub trait Draw {
    /// A uniform number in `0..bound`, where `bound` is from 1 to [`MAX_BOUND`].
    fn below(&mut self, bound: u32) -> u32;

    /// An index into `len` items. One item is no choice, and takes no draw.
    #[inline(always)]
    fn pick(&mut self, len: usize) -> usize {
        if len == 1 { 0 } else { self.below(len as u32) as usize }
    }
}

/// The rest of `java.util.Random`'s vocabulary.
pub trait Generator: Draw {
    /// Any 32-bit integer.
    fn next_int(&mut self) -> i32;
    /// Any 64-bit integer.
    fn next_long(&mut self) -> i64;
    /// A multiple of 2⁻⁵³ in `0.0..1.0`.
    fn next_double(&mut self) -> f64;
    /// A fair coin.
    fn next_boolean(&mut self) -> bool;
}

fn fraction_of_53_bits(bits: u64) -> f64 {
    bits as f64 / (1u64 << 53) as f64
}
