//! The arguments `fen`, `rules` and `en_passant`, as they are read and as a `repr` writes them.

use pyo3::prelude::*;

use crate::bindings::arguments::{keyword, text};
use crate::chess::{EnPassant, Position, Rules};

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        keyword("rules", &value, &Self::ALL.map(|rules| (rules.name(), rules)))
    }
}

impl FromPyObject<'_, '_> for EnPassant {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        keyword("en_passant", &value, &[("legal", Self::Legal), ("always", Self::Always)])
    }
}

/// The arguments `fen` and `rules`.
#[inline(always)]
pub fn position_from(fen: Option<&Bound<'_, PyAny>>, rules: Rules) -> PyResult<Position> {
    match fen {
        Some(fen) => Ok(Position::from_fen(&text("fen", fen)?, rules)?),
        None => Ok(Position::start(rules)),
    }
}

/// What stands between the brackets of a `repr`.
pub fn repr_arguments(position: &Position) -> String {
    let fen = position.fen(EnPassant::Legal);
    match position.rules() {
        Rules::Standard => format!("'{}'", fen.as_str()),
        rules => format!("'{}', rules='{}'", fen.as_str(), rules.name()),
    }
}
