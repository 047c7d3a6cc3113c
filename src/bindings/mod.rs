//! The module `boardwright._native`. It converts values and calls the engines; it holds no rules.
//!
//! No borrow of a Python object is held while Python code may run: a callback's first read of the
//! game would fail.

mod analysis;
mod arguments;
mod arrays;
mod buffers;
mod chess;
mod errors;
mod funky;
mod game_methods;
mod generators;
mod immortal;
mod knight;
mod knight_rules;
mod lists;
mod memory;
mod overrides;
mod pgn;
mod play;
mod players;
mod shadowing;
mod shortcuts;
mod signals;
mod source;
mod state;
mod turns;
mod untracked;
mod vocabulary;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::arguments::check_integer;
    #[pymodule_export]
    use super::chess::{PyChessBatch, PyChessBoard, PyChessPiece, PyMove, PyPosition, PySearch};
    #[pymodule_export]
    use super::errors::kind_of;
    #[pymodule_export]
    use super::funky::{PyFunkyBoard, check_steps, check_symbol};
    #[pymodule_export]
    use super::generators::{PyChaCha, PyGenerator, PyJavaRandom};
    #[pymodule_export]
    use super::knight::PyGame;
    #[pymodule_export]
    use super::pgn::{PyLine, PyMainLines, PyPgnGame, PyPgnStream, PyTableBuilder};
    #[pymodule_export]
    use super::pgn::{decode_text, rules_of_fen};
    #[pymodule_export]
    use super::players::{PyScripted, perfect, random};
    #[pymodule_export]
    use super::state::check_format;
    #[pymodule_export]
    use super::turns::{PyTurnTable, generator_from, play_arguments};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_THREADS: usize = super::arguments::MAX_THREADS;

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::vocabulary::load_enums(module.py())?;
        super::chess::prepare_classes(module.py())
    }
}
