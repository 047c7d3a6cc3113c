//! The main lines of many games, end to end at two bytes a half-move, played through on threads.

use super::{Move, Position};
use crate::interrupt::{Interrupt, Interrupted};
use crate::parallel::share;

/// Enough games that taking a job costs nothing, and few enough that the threads end together.
const GAMES_A_JOB: usize = 256;

/// One game.
#[derive(Clone, Copy)]
pub struct MainLine<'a> {
    /// Its place among the games.
    pub row: usize,
    /// Where it starts.
    pub start: Position,
    /// The [`code`](Move::code) of each move.
    pub codes: &'a [u16],
}

impl MainLine<'_> {
    /// Whether a record could hold these moves. Everything else here takes that for granted.
    pub fn is_playable(&self) -> bool {
        let mut position = self.start;
        self.codes.iter().all(|&code| match Move::from_code(code) {
            Some(Move::NULL) if position.may_pass() => {
                position.play_or_pass_unchecked(Move::NULL);
                true
            }
            step => step.is_some_and(|step| step != Move::NULL && position.play_if_legal(step)),
        })
    }

    /// Its moves.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.codes.iter().map(|&code| Move(code))
    }

    /// Visits each move with the position before it, and returns the last position.
    pub fn walk(&self, mut visit: impl FnMut(&Position, Move)) -> Position {
        let mut position = self.start;
        for step in self.moves() {
            visit(&position, step);
            position.play_or_pass_unchecked(step);
        }
        position
    }
}

/// Games, and the threads that may work on them.
#[derive(Clone, Copy)]
pub struct MainLines<'a> {
    /// How many half-moves each has. They add up to the length of `codes`.
    pub plies: &'a [u32],
    /// The moves of each in turn.
    pub codes: &'a [u16],
    /// In rising order, the rows that do not start in the opening position under the usual rules.
    pub starts: &'a [(usize, Position)],
    /// How many may work at once.
    pub threads: usize,
    /// Stops the work.
    pub interrupt: &'a dyn Interrupt,
}

impl<'a> MainLines<'a> {
    /// Where a row starts.
    pub fn start(starts: &[(usize, Position)], row: usize) -> Position {
        let found = starts.binary_search_by_key(&row, |&(row, _)| row);
        found.map_or_else(|_| Position::default(), |index| starts[index].1)
    }

    /// Gives `visit` each game with its own part of `out`, whose size `items` gives by its length.
    ///
    /// Each run of games has a `Total` to add to, and those are returned in order.
    pub fn visit<Item: Send, Total: Default + Send>(
        &self,
        mut out: &mut [Item],
        items: &(dyn Fn(usize) -> usize + Sync),
        visit: &(dyn Fn(MainLine<'a>, &mut [Item], &mut Total) + Sync),
    ) -> Result<Vec<Total>, Interrupted> {
        let (mut codes, runs) = (self.codes, self.plies.chunks(GAMES_A_JOB));
        let mut totals: Vec<_> = runs.clone().map(|_| Total::default()).collect();
        let jobs = runs.zip(&mut totals).enumerate().map(move |(run, (plies, total))| {
            let lengths = plies.iter().map(|&plies| plies as usize);
            let codes = front(&mut codes, lengths.clone().sum());
            let out = front_mut(&mut out, lengths.clone().map(items).sum());
            ((run * GAMES_A_JOB..).zip(lengths), codes, out, total)
        });
        let done = share(jobs, self.threads, self.interrupt, |jobs| {
            for (rows, mut codes, mut out, total) in jobs {
                self.interrupt.check()?;
                // Neighbours in the list would share a cache line between the threads.
                let mut own = Total::default();
                for (row, plies) in rows {
                    let start = Self::start(self.starts, row);
                    let line = MainLine { row, start, codes: front(&mut codes, plies) };
                    visit(line, front_mut(&mut out, items(plies)), &mut own);
                }
                *total = own;
            }
            Ok(())
        });
        done.into_iter().collect::<Result<(), _>>().map(|()| totals)
    }

    /// As [`visit`](Self::visit), with nothing to write.
    pub fn totals<Total: Default + Send>(
        &self,
        visit: impl Fn(MainLine<'a>, &mut Total) + Sync,
    ) -> Result<Vec<Total>, Interrupted> {
        self.visit(&mut [(); 0], &|_| 0, &|line, _, total| visit(line, total))
    }

    /// Writes `width` items for each move, from it and the position before it.
    pub fn describe_moves<Item: Send>(
        &self,
        out: &mut [Item],
        width: usize,
        write: impl Fn(&Position, Move, &mut [Item]) + Sync,
    ) -> Result<(), Interrupted> {
        let visit = |line: MainLine<'_>, mut out: &mut [Item], _: &mut ()| {
            line.walk(|position, step| write(position, step, front_mut(&mut out, width)));
        };
        self.visit(out, &|plies| plies * width, &visit).map(drop)
    }

    /// Writes `width` items for each position, each game's first and last included.
    pub fn describe_positions<Item: Send>(
        &self,
        out: &mut [Item],
        width: usize,
        write: impl Fn(&Position, &mut [Item]) + Sync,
    ) -> Result<(), Interrupted> {
        let visit = |line: MainLine<'_>, mut out: &mut [Item], _: &mut ()| {
            let last = line.walk(|position, _| write(position, front_mut(&mut out, width)));
            write(&last, out);
        };
        self.visit(out, &|plies| (plies + 1) * width, &visit).map(drop)
    }
}

fn front<'a, T>(items: &mut &'a [T], length: usize) -> &'a [T] {
    items.split_off(..length).expect("the lengths add up")
}

fn front_mut<'a, T>(items: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    items.split_off_mut(..length).expect("the lengths add up")
}
