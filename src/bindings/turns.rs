//! What `boardwright.TurnGame` asks of Rust: its table, and the arguments that all games share.

use std::sync::OnceLock;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::analysis::{self, Arrays, Counts, Figures, Job, Recipe};
use super::arguments::move_limit;
use super::memory::check_room;
use super::play::pair_of_players;
use super::players::random_player;
use super::signals::interruptible;
use super::source::Source;
use crate::odds::OddsError;
use crate::simulate::Counted;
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

/// A node, and which of the two players are perfect.
type Start = (u32, [bool; 2]);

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
        let solved = interruptible(py, |interrupt| {
            self.table.perfect_moves(interrupt).map_err(|error| match error {
                OddsError::Memory(_) => {
                    PyMemoryError::new_err("there is not enough memory to find the perfect moves")
                }
                other => other.into(),
            })
        })?;
        Ok(self.perfect_moves.get_or_init(|| solved))
    }

    fn game(
        &self,
        py: Python<'_>,
        (node, is_perfect): Start,
    ) -> PyResult<(Walk<'_>, Vec<Player<'_>>)> {
        let player = |is_perfect| {
            Ok(if is_perfect { Player::Following(self.perfect_moves(py)?) } else { Player::Random })
        };
        let players = is_perfect.into_iter().map(player).collect::<PyResult<_>>()?;
        Ok((Walk::new(&self.table, node), players))
    }

    fn run<'py>(&self, start: Start, job: Job<'_, 'py>) -> PyResult<Counts<'py>> {
        analysis::run(self.game(job.threads.py(), start)?, job, |_, cause| cause.into())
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
    fn fill<'py>(
        &self,
        start: Start,
        recipe: Recipe<'py>,
        columns: Arrays<'py>,
        threads: &Bound<'py, PyAny>,
        report: Py<PyAny>,
    ) -> PyResult<()> {
        self.run(start, Job { recipe, columns, threads, report, counted: None }).map(drop)
    }

    /// The same, and gives how often each of the table's moves was made.
    fn count<'py>(
        &self,
        start: Start,
        recipe: Recipe<'py>,
        columns: Arrays<'py>,
        threads: &Bound<'py, PyAny>,
        report: Py<PyAny>,
    ) -> PyResult<Counts<'py>> {
        self.run(start, Job { recipe, columns, threads, report, counted: Some(Counted::All) })
    }

    /// For some of the table's moves, the node that each leaves and the one that it leads to.
    fn ends_of(&self, moves: Vec<usize>) -> Vec<(usize, u32)> {
        let mut origins = vec![0; self.table.targets.len()];
        for (index, node) in self.table.nodes.iter().enumerate() {
            origins[node.first as usize..][..node.count as usize].fill(index as u32);
        }
        moves.into_iter().map(|at| (origins[at] as usize, self.table.targets[at])).collect()
    }

    /// The odds from a node.
    fn odds(
        &self,
        py: Python<'_>,
        start: Start,
        lengths: Option<&Bound<'_, PyAny>>,
        report: Py<PyAny>,
    ) -> PyResult<Figures> {
        analysis::odds(py, self.game(py, start)?, lengths, &report)
    }
}
