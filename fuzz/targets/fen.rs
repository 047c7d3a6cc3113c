//! Reads the text as a FEN under each rule set.

#![no_main]

use boardwright::chess::Rules;
use boardwright::chess::pgn::invariants;

libfuzzer_sys::fuzz_target!(|fen: &str| {
    Rules::ALL.into_iter().for_each(|rules| invariants::check_fen(fen, rules));
});
