//! What `read_epd` needs of the engine.

use pyo3::prelude::*;

use crate::chess::pgn::implied_rules;

/// The name of the rules that a FEN is meant for, as for a PGN without the tag `Variant`.
#[pyfunction]
pub fn rules_of_fen(fen: &str) -> &'static str {
    implied_rules(fen).name()
}
