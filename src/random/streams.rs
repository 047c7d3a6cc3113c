//! Consecutive ChaCha streams, started cheaply.
//!
//! `rand_chacha` makes four blocks of one stream at a time, and a short game needs part of one.
//! Here the first block of several streams is made at once, one in each SIMD lane. A game that
//! needs more goes on in `rand_chacha`.

use super::chacha::bounded;
use super::{ChaCha, Draw, Generator};
use crate::cpu::accelerated;

const LANES: usize = 8;
const WORDS: usize = 16;
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646E, 0x7962_2D32, 0x6B20_6574];

/// Draws as `ChaCha::new(seed, stream)` would, for one stream after another.
pub struct Streams {
    seed: u64,
    /// The stream in the first lane.
    first: u64,
    heads: [[u32; LANES]; WORDS],
    lane: usize,
    words_used: usize,
    tail: ChaCha,
}

impl Streams {
    /// Starts at stream 0.
    pub fn new(seed: u64) -> Self {
        let (heads, tail) = (first_blocks(seed, 0), ChaCha::new(seed, 0));
        Self { seed, first: 0, heads, lane: 0, words_used: 0, tail }
    }

    /// Goes to the start of a stream. It is fastest if they are taken in order.
    #[inline(always)]
    pub fn start(&mut self, stream: u64) {
        if stream.wrapping_sub(self.first) >= LANES as u64 {
            (self.first, self.heads) = (stream, first_blocks(self.seed, stream));
        }
        (self.lane, self.words_used) = (stream.wrapping_sub(self.first) as usize, 0);
    }

    #[inline(always)]
    fn next_word(&mut self) -> u32 {
        let index = self.words_used;
        self.words_used += 1;
        if let Some(words) = self.heads.get(index) {
            return words[self.lane % LANES];
        }
        if index == WORDS {
            self.start_tail();
        }
        self.tail.next_int() as u32
    }

    #[cold]
    fn start_tail(&mut self) {
        let stream = self.first.wrapping_add(self.lane as u64);
        self.tail = ChaCha::resume(self.seed, stream, WORDS as u64);
    }
}

impl Draw for Streams {
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        bounded(bound, || self.next_word())
    }
}

fn first_blocks(seed: u64, first: u64) -> [[u32; LANES]; WORDS] {
    accelerated!({
        let mut blocks = [[0; LANES]; WORDS];
        // The compiler turns this loop into one pass of vector instructions.
        for lane in 0..LANES {
            let block = first_block(seed, first.wrapping_add(lane as u64));
            for (words, word) in blocks.iter_mut().zip(block) {
                words[lane] = word;
            }
        }
        blocks
    })
}

#[inline(always)]
fn first_block(seed: u64, stream: u64) -> [u32; WORDS] {
    let mut input = [0; WORDS];
    input[..4].copy_from_slice(&CONSTANTS);
    (input[4], input[5]) = (seed as u32, (seed >> 32) as u32);
    (input[14], input[15]) = (stream as u32, (stream >> 32) as u32);
    let mixed = double_round(double_round(double_round(double_round(input))));
    std::array::from_fn(|index| mixed[index].wrapping_add(input[index]))
}

#[inline(always)]
fn double_round(mut state: [u32; WORDS]) -> [u32; WORDS] {
    quarter_round(&mut state, [0, 4, 8, 12]);
    quarter_round(&mut state, [1, 5, 9, 13]);
    quarter_round(&mut state, [2, 6, 10, 14]);
    quarter_round(&mut state, [3, 7, 11, 15]);
    quarter_round(&mut state, [0, 5, 10, 15]);
    quarter_round(&mut state, [1, 6, 11, 12]);
    quarter_round(&mut state, [2, 7, 8, 13]);
    quarter_round(&mut state, [3, 4, 9, 14]);
    state
}

#[inline(always)]
fn quarter_round(state: &mut [u32; WORDS], [a, b, c, d]: [usize; 4]) {
    for (sum, added, mixed, turn) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        state[sum] = state[sum].wrapping_add(state[added]);
        state[mixed] = (state[mixed] ^ state[sum]).rotate_left(turn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stream_equals_rand_chacha_in_any_order() {
        for seed in [0, 7, u64::MAX - 3] {
            let mut streams = Streams::new(seed);
            for stream in (0..20).chain([3, u64::MAX - 1, u64::MAX, 0, 1 << 40]) {
                streams.start(stream);
                let mut plain = ChaCha::new(seed, stream);
                for bound in (1..100).chain([3 << 29; 20]) {
                    assert_eq!(streams.below(bound), plain.below(bound));
                }
            }
        }
    }
}
