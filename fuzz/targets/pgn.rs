//! Reads the bytes as PGN, whole and in pieces, and writes the games back.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    boardwright::chess::pgn::invariants::check_pgn(text, 1 + text.len() % 61);
});
