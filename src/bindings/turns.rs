//! What `boardwright.TurnGame` asks of Rust: its table, and the arguments that all games share.

use std::sync::OnceLock;

use pyo3::prelude::*;

use super::analysis::{self, Arrays, Recipe};
use super::arguments::move_limit;
use super::errors::out_of_memory;
use super::memory::check_room;
use super::play::pair_of_players;
use super::players::random_player;
use super::signals::interruptible;
use super::source::Source;
use crate::simulate::Cause;
use crate::turns::{Node, Player, Table, Walk};

/// The argument `rng` as a generator.
#[pyfunction]
pub fn generator_from<'py>(
    py: Python<'py>,
    rng: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(Source::new(py, rng)?.0)
}

/// The arguments of `play`: the two players, the generator that they are handed, and the limit.
#[pyfunction]
pub fn play_arguments<'py>(
    players: Option<&Bound<'py, PyAny>>,
    rng: Bound<'py, PyAny>,
    max_moves: Option<&Bound<'py, PyAny>>,
) -> PyResult<(Vec<Bound<'py, PyAny>>, Bound<'py, PyAny>, u32)> {
    let pair = pair_of_players(players, [random_player(rng.py())?; 2])?;
    Ok((pair, Source(rng).for_players()?, move_limit::<Walk<'_>>(max_moves)?))
}

/// A game's states and moves, as 32-bit numbers in this machine's byte order.
///
/// A node is its first move, its count of moves, its player, and its winner or 0.
#[pyclass(name = "TurnTable", module = "boardwright._native", frozen)]
pub struct PyTurnTable {
    table: Table,
    perfect_moves: OnceLock<Vec<u32>>,
}

impl PyTurnTable {
    fn perfect_moves(&self, py: Python<'_>) -> PyResult<&[u32]> {
        if let Some(known) = self.perfect_moves.get() {
            return Ok(known);
        }
        let solved = interruptible(py, |interrupt| self.table.perfect_moves(interrupt))?;
        Ok(self.perfect_moves.get_or_init(|| solved))
    }

    fn players(&self, py: Python<'_>, is_perfect: [bool; 2]) -> PyResult<Vec<Player<'_>>> {
        let player = |is_perfect| {
            Ok(if is_perfect { Player::Following(self.perfect_moves(py)?) } else { Player::Random })
        };
        is_perfect.into_iter().map(player).collect()
    }
}

#[pymethods]
impl PyTurnTable {
    #[new]
    fn new(nodes: &[u8], targets: &[u8]) -> PyResult<Self> {
        check_room(nodes.len() + targets.len(), 1)?;
        let node = |fields: &[[u8; 4]; 4]| {
            let [first, count, player, winner] = fields.map(u32::from_ne_bytes);
            Node {
                first,
                count,
                seat: u8::from(player == 2),
                winner: (winner as u8).checked_sub(1),
            }
        };
        let table = Table {
            nodes: nodes.as_chunks().0.as_chunks().0.iter().map(node).collect(),
            targets: targets.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect(),
        };
        Ok(Self { table, perfect_moves: OnceLock::new() })
    }

    /// The index of the move that `perfect` makes.
    fn perfect_move(&self, py: Python<'_>, node: usize) -> PyResult<u32> {
        Ok(self.perfect_moves(py)?[node])
    }

    /// Plays a run's games from a node. A player that is not perfect is random.
    fn fill(
        &self,
        node: u32,
        is_perfect: [bool; 2],
        recipe: Recipe<'_>,
        columns: Arrays<'_>,
        threads: &Bound<'_, PyAny>,
        report: Py<PyAny>,
    ) -> PyResult<()> {
        let game = (Walk::new(&self.table, node), self.players(threads.py(), is_perfect)?);
        analysis::run(game, &recipe, columns, threads, &report, |_, cause| match cause {
            Cause::NoMove(cause) => cause.into(),
            Cause::Memory(cause) => out_of_memory(cause),
        })
    }

    /// Each seat's chance to win from a node, and the mean number of moves left.
    fn odds(
        &self,
        py: Python<'_>,
        node: u32,
        is_perfect: [bool; 2],
        report: Py<PyAny>,
    ) -> PyResult<(Vec<f64>, f64)> {
        analysis::odds(py, (Walk::new(&self.table, node), self.players(py, is_perfect)?), &report)
    }
}
