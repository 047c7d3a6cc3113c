//! ChaCha streams for many short games.
//!
//! `rand_chacha` makes four blocks of one stream at a time, which costs more than a knight game.
//! Here each SIMD lane makes any block of any stream: the first block of sixteen streams at once,
//! and for a game that needs more, its next sixteen blocks.

use std::array::from_fn;

use super::Draw;
use super::chacha::bounded;
use crate::cpu;

const LANES: usize = 16;
const WORDS: usize = 16;
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646E, 0x7962_2D32, 0x6B20_6574];

/// One word of each of the blocks made together.
type Lanes = [u32; LANES];

/// Sixteen blocks, as they are made: word by word, not block by block.
#[repr(align(64))]
struct Batch([Lanes; WORDS]);

/// Makes the streams of one seed.
pub struct Streams {
    seed: u64,
    /// The first blocks of the streams from `first` on.
    heads: Batch,
    first: u64,
    /// The blocks being read, their stream, and the number of the block after them.
    reading: Batch,
    stream: u64,
    next_block: u64,
}

/// Draws as `ChaCha::new(seed, stream)` would. It is small, so that it stays in registers.
pub struct Stream<'a> {
    streams: &'a mut Streams,
    /// The lane of the next word in the high four bits, and its place in the block in the low four.
    cursor: u8,
}

impl Streams {
    /// The streams of a seed.
    pub fn new(seed: u64) -> Self {
        let [mut heads, reading] = [(); 2].map(|()| Batch([[0; LANES]; WORDS]));
        make_blocks(seed, [0, 1], [0, 0], &mut heads.0);
        Self { seed, heads, first: 0, reading, stream: 0, next_block: 1 }
    }

    /// The start of a stream. It is fastest if they are taken in order.
    #[inline(always)]
    pub fn start(&mut self, stream: u64) -> Stream<'_> {
        if stream.wrapping_sub(self.first) >= LANES as u64 {
            self.first = stream;
            make_blocks(self.seed, [stream, 1], [0, 0], &mut self.heads.0);
        }
        (self.stream, self.next_block) = (stream, 1);
        // Reading starts in the last lane, so that the batch runs out with this one block.
        let lane = stream.wrapping_sub(self.first) as usize % LANES;
        for (reading, heads) in self.reading.0.iter_mut().zip(&self.heads.0) {
            reading[LANES - 1] = heads[lane];
        }
        Stream { streams: self, cursor: 0xF0 }
    }

    #[cold]
    fn read_on(&mut self) {
        make_blocks(self.seed, [self.stream, 0], [self.next_block, 1], &mut self.reading.0);
        self.next_block += LANES as u64;
    }
}

impl Stream<'_> {
    #[inline(always)]
    fn next_word(&mut self) -> u32 {
        // Swapping the cursor's halves costs less than transposing the batch.
        let word = self.streams.reading.0.as_flattened()[usize::from(self.cursor.rotate_left(4))];
        self.cursor = self.cursor.wrapping_add(1);
        if self.cursor == 0 {
            self.streams.read_on();
        }
        word
    }
}

impl Draw for Stream<'_> {
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        bounded(
            bound,
            #[inline(always)]
            || self.next_word(),
        )
    }
}

/// `streams` and `counters` each give the first lane's value, and the step from lane to lane.
#[cold]
#[inline(never)]
fn make_blocks(seed: u64, streams: [u64; 2], counters: [u64; 2], blocks: &mut [Lanes; WORDS]) {
    cpu::widest(
        #[inline(always)]
        || {
            let mut input = [[0; LANES]; WORDS];
            for (words, constant) in input.iter_mut().zip(CONSTANTS) {
                *words = [constant; LANES];
            }
            for (index, [first, step]) in [(4, [seed, 0]), (12, counters), (14, streams)] {
                let values: [u64; LANES] = from_fn(|lane| first.wrapping_add(step * lane as u64));
                input[index] = values.map(|value| value as u32);
                input[index + 1] = values.map(|value| (value >> 32) as u32);
            }
            *blocks = input;
            mix(blocks);
            for (word, input) in blocks.as_flattened_mut().iter_mut().zip(input.as_flattened()) {
                *word = word.wrapping_add(*input);
            }
        },
    );
}

/// ChaCha's eight rounds. The compiler turns the inner loop into vector instructions.
#[inline(always)]
fn mix(state: &mut [Lanes; WORDS]) {
    for _ in 0..4 {
        for lane in 0..LANES {
            quarter_round(state, lane, [0, 4, 8, 12]);
            quarter_round(state, lane, [1, 5, 9, 13]);
            quarter_round(state, lane, [2, 6, 10, 14]);
            quarter_round(state, lane, [3, 7, 11, 15]);
            quarter_round(state, lane, [0, 5, 10, 15]);
            quarter_round(state, lane, [1, 6, 11, 12]);
            quarter_round(state, lane, [2, 7, 8, 13]);
            quarter_round(state, lane, [3, 4, 9, 14]);
        }
    }
}

#[inline(always)]
fn quarter_round(state: &mut [Lanes; WORDS], lane: usize, [a, b, c, d]: [usize; 4]) {
    let mut step = |sum: usize, added: usize, mixed: usize, turn| {
        state[sum][lane] = state[sum][lane].wrapping_add(state[added][lane]);
        state[mixed][lane] = (state[mixed][lane] ^ state[sum][lane]).rotate_left(turn);
    };
    step(a, b, d, 16);
    step(c, d, b, 12);
    step(a, b, d, 8);
    step(c, d, b, 7);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::ChaCha;

    #[test]
    fn every_stream_equals_rand_chacha_in_any_order() {
        for seed in [0, 7, u64::MAX - 3] {
            let mut streams = Streams::new(seed);
            for stream in (0..20).chain([3, u64::MAX - 1, u64::MAX, 0, 1 << 40]) {
                let mut fast = streams.start(stream);
                let mut plain = ChaCha::new(seed, stream);
                for bound in (1..600).chain([3 << 29; 20]) {
                    assert_eq!(fast.below(bound), plain.below(bound));
                }
            }
        }
    }
}
