//! Plays many games of any engine on threads.
//!
//! Game `i` draws from stream `i` of the seed, so no result depends on who plays it or when.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::engine::{Ending, Engine, Landing, NoMove, STRETCH, Termination};
use crate::interrupt::Interrupt;
use crate::memory::try_filled;
use crate::parallel;
use crate::random::Streams;

/// The most seats that the column of winners can name.
pub const MAX_SEATS: usize = i16::MAX as usize;

/// Enough games that taking a job costs nothing, and few enough that the threads end together.
const LARGEST_JOB: usize = 2048;
const JOBS_A_THREAD: usize = 64;

/// Each thread has a copy of the set-up, so a large one gets fewer threads.
const BYTES_FOR_COPIES: usize = 1 << 30;

/// What to play.
pub struct Simulation<E: Engine> {
    /// Where every game starts.
    pub setup: E,
    /// One for each seat.
    pub players: Vec<E::Player>,
    /// The generators' seed.
    pub seed: u64,
    /// A game is cut off after this many new moves.
    pub max_moves: u32,
    /// The moves to count on the squares where they end, if any.
    pub counted: Option<Counted>,
}

/// Which moves count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Counted {
    All,
    Captures,
}

/// Where the results of consecutive games go. The three are equally long.
pub struct Columns<'a> {
    /// The number of the first game.
    pub first: u64,
    /// 0 for nobody, else the seat counted from 1.
    pub winner: &'a mut [i16],
    /// New moves made.
    pub length: &'a mut [i32],
    /// A [`Termination`].
    pub termination: &'a mut [i8],
}

impl<'a> Columns<'a> {
    fn split(self, size: usize) -> impl Iterator<Item = Columns<'a>> + Send {
        let (winners, lengths) = (self.winner.chunks_mut(size), self.length.chunks_mut(size));
        let parts = winners.zip(lengths).zip(self.termination.chunks_mut(size));
        parts.enumerate().map(move |(index, ((winner, length), termination))| Self {
            first: self.first + (index * size) as u64,
            winner,
            length,
            termination,
        })
    }
}

/// A game that could not be finished.
#[derive(Debug)]
pub struct Failure {
    /// Its number.
    pub game: u64,
    /// The seat that was to move.
    pub seat: usize,
    /// What went wrong.
    pub cause: Cause,
}

/// Why a game could not be finished.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
#[allow(missing_docs)]
pub enum Cause {
    NoMove(#[from] NoMove),
    Memory(#[from] TryReserveError),
}

impl<E: Engine> Simulation<E> {
    /// Fills the columns, and counts the games in `finished` as it goes. Returns the count of
    /// moves for each square, or nothing if none were wanted.
    ///
    /// If games fail, the first of them is reported, whatever the number of threads.
    pub fn run(
        &self,
        columns: Columns<'_>,
        threads: usize,
        finished: &AtomicUsize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<i64>, Failure> {
        let bytes = self.setup.size_in_bytes() + size_of::<i64>() * self.squares();
        let threads = threads.min(BYTES_FOR_COPIES / bytes.max(1)).max(1);
        let first = columns.first;
        let size = (columns.winner.len() / (threads * JOBS_A_THREAD)).clamp(1, LARGEST_JOB);
        let failed = AtomicBool::new(false);
        let jobs = columns.split(size).take_while(|_| !failed.load(Relaxed));
        let results = parallel::share(jobs, threads, interrupt, |mut jobs| {
            self.worker().map(|mut worker| {
                worker.game.neglect_history();
                (&mut jobs)
                    .try_for_each(|job| self.play_job(job, &mut worker, finished, interrupt))
                    .inspect_err(|_| failed.store(true, Relaxed))
                    .map(|()| worker.counts)
            })
        });
        // A thread that has no room for a worker leaves its share to the others, if any has.
        if let Some(Err(cause)) = results.first()
            && results.iter().all(Result::is_err)
        {
            let seat = self.setup.seat_to_move();
            return Err(Failure { game: first, seat, cause: cause.clone().into() });
        }
        let (mut total, mut failures) = (Vec::new(), Vec::new());
        for result in results.into_iter().flatten() {
            match result {
                Ok(counts) if total.is_empty() => total = counts,
                Ok(counts) => total.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count),
                Err(failure) => failures.push(failure),
            }
        }
        failures.into_iter().min_by_key(|failure| failure.game).map_or(Ok(total), Err)
    }

    fn squares(&self) -> usize {
        self.counted.map_or(0, |_| self.setup.squares())
    }

    fn worker(&self) -> Result<Worker<E>, TryReserveError> {
        let mut game = self.setup.try_clone()?;
        game.reserve(STRETCH as usize)?;
        Ok(Worker {
            game,
            streams: Streams::new(self.seed),
            counts: try_filled(0, self.squares())?,
        })
    }

    fn play_job(
        &self,
        job: Columns<'_>,
        worker: &mut Worker<E>,
        finished: &AtomicUsize,
        interrupt: &dyn Interrupt,
    ) -> Result<(), Failure> {
        let (mut games_unreported, mut moves_unchecked) = (0, 0);
        let rows = job.winner.iter_mut().zip(job.length).zip(job.termination);
        for (game, ((winner, length), termination)) in (job.first..).zip(rows) {
            let failure = |worker: &Worker<E>, cause| Failure {
                game,
                seat: worker.game.seat_to_move(),
                cause,
            };
            let ending =
                self.play(game, worker, interrupt).map_err(|cause| failure(worker, cause))?;
            *winner = ending.winner.map_or(0, |seat| seat as i16 + 1);
            *length = (worker.game.moves_made() - self.setup.moves_made()) as i32;
            *termination = ending.termination as i8;

            games_unreported += 1;
            moves_unchecked += *length as usize + self.players.len();
            if moves_unchecked >= STRETCH as usize {
                finished.fetch_add(games_unreported, Relaxed);
                (games_unreported, moves_unchecked) = (0, 0);
                interrupt.check().map_err(|stop| failure(worker, NoMove::from(stop).into()))?;
            }
        }
        finished.fetch_add(games_unreported, Relaxed);
        Ok(())
    }

    #[inline(always)]
    fn play(
        &self,
        game: u64,
        worker: &mut Worker<E>,
        interrupt: &dyn Interrupt,
    ) -> Result<Ending, Cause> {
        worker.game.rewind(&self.setup);
        let mut rng = worker.streams.start(game);
        let mut moves_left = self.max_moves;
        loop {
            let stretch = moves_left.min(STRETCH);
            let (game, players) = (&mut worker.game, &self.players);
            let ending = match self.counted {
                None => game.play(players, &mut rng, stretch, interrupt)?,
                Some(counted) => {
                    let count = |Landing { square, captures }| {
                        worker.counts[square] += i64::from(captures | (counted == Counted::All));
                    };
                    game.play_watched(players, &mut rng, stretch, interrupt, count)?
                }
            };
            if let Some(ending) = ending {
                return Ok(ending);
            }
            moves_left -= stretch;
            if moves_left == 0 {
                return Ok(Ending { termination: Termination::MoveLimit, winner: None });
            }
            interrupt.check().map_err(NoMove::from)?;
            worker.game.reserve(STRETCH as usize)?;
        }
    }
}

/// One thread's game, counts and generator, used again for every game that it plays.
struct Worker<E> {
    game: E,
    counts: Vec<i64>,
    streams: Streams,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Board, Player};
    use crate::interrupt::Never;
    use crate::random::ChaCha;

    #[test]
    fn game_i_is_played_with_stream_i_on_any_number_of_threads() {
        let players = vec![Player::Random; 2];
        let simulation =
            Simulation { setup: Board::default(), players, seed: 4, max_moves: 300, counted: None };
        let alone = (10..30).map(|stream| {
            let mut board = Board::default();
            board.play(&simulation.players, &mut ChaCha::new(4, stream), 300, &Never).unwrap();
            board.moves_made() as i32
        });
        let expected: Vec<_> = alone.collect();
        for threads in [1, 3] {
            let (winner, length, termination) = (&mut [0; 20], &mut [0; 20], &mut [0; 20]);
            let finished = AtomicUsize::new(0);
            let columns = Columns { first: 10, winner, length, termination };
            simulation.run(columns, threads, &finished, &Never).unwrap();
            assert_eq!((length.to_vec(), finished.into_inner()), (expected.clone(), 20));
        }
    }
}
