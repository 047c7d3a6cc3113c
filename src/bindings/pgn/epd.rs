//! What `read_epd` needs of the engine.

use pyo3::prelude::*;

use crate::chess::pgn::{decode, implied_rules};

/// Bytes as text, by the rule for a PGN's tags and comments.
#[pyfunction]
pub fn decode_text(stored: &[u8]) -> String {
    decode(stored).into_owned()
}

/// The name of the rules that a FEN is meant for, as for a PGN without the tag `Variant`.
#[pyfunction]
pub fn rules_of_fen(fen: &str) -> &'static str {
    implied_rules(fen).name()
}
