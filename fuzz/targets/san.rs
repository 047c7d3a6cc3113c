//! Plays each line of the text as a move, from a few positions.

#![no_main]

use boardwright::chess::pgn::invariants::{FENS, check_move};
use boardwright::chess::{Position, Rules};

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (choice, text) = (usize::from(input.0), input.1);
    let (fen, rules) = (FENS[choice / 3 % FENS.len()], Rules::ALL[choice % 3]);
    let start = Position::from_fen(fen, rules).expect("they are sound");
    text.lines().fold(start, |position, line| check_move(&position, line).unwrap_or(position));
});
