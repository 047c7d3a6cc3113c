//! Reads a whole file into columns, on many threads.
//!
//! Only reading tells where a game starts, since a comment may quote tags. So each thread starts
//! from a guess, and its work counts only if the games before it end exactly there.

use std::mem::take;
use std::ops::Range;

use super::columns::{Cells, Dictionary};
use super::encoding::decode;
use super::stream::Window;
use super::{Choice, Column, Damage, Fault, Game, MAX_TAGS, Rows, Slip, Span, Stream};
use crate::interrupt::Never;
use crate::parallel::share;

/// About how much text a thread takes at a time.
const STRETCH_BYTES: usize = 128 << 10;

/// Threads read only so far ahead for each row that is wanted, so that little is read in vain.
const SHORT_GAME_BYTES: usize = 512;

/// A file has more different tags than a table may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a table may have at most {MAX_TAGS} different tags, and these games have more")]
pub struct TooManyTags;

/// Some games that follow one another.
#[derive(Default)]
struct Part {
    /// How many there are, with those that are left out of the rows.
    games: u64,
    rows: Rows,
    cells: Cells,
    /// Of each game with faults: its number in the part, where it starts, and those.
    faulty: Vec<(u64, usize, Vec<Fault>)>,
    /// Of each text with slips that the stream has not counted: where it starts, and those.
    untidy: Vec<(usize, Vec<(Slip, Span)>)>,
    ends_abruptly: bool,
}

impl Part {
    fn push(&mut self, game: &Game, text: &[u8], place: Range<usize>, choice: &Choice) {
        self.games += 1;
        self.ends_abruptly = game.stops_abruptly(&text[place.clone()]);
        if !game.faults.is_empty() {
            self.faulty.push((self.games, place.start, game.faults.clone()));
        }
        if choice.damaged_games || !game.is_damaged() {
            self.cells.push(self.rows.plies.len(), game, text, place.start, choice);
            self.rows.push(self.games, game, &text[place], choice.moves);
        }
    }

    /// The games that start within a stretch, and the stretch that they really fill.
    fn guessed(window: &Window, stretch: Range<usize>, choice: &Choice) -> (Range<usize>, Self) {
        let (mut part, mut game, mut at) = (Self::default(), Game::default(), stretch.start);
        while at < stretch.end
            && let Some((end, next)) = window.read(at, &mut game)
        {
            if !game.slips.is_empty() {
                part.untidy.push((at, game.slips.clone()));
            }
            if !game.is_blank() {
                part.push(&game, &window.text, at..end, choice);
            }
            at = next;
        }
        (stretch.start..at, part)
    }
}

/// The games of a file as columns.
#[derive(Default)]
pub struct Table {
    /// Takes the text, which [`read`](Self::read) then turns into rows.
    pub stream: Stream,
    choice: Choice,
    rows: Rows,
    names: Dictionary,
    columns: Vec<Column>,
}

impl Table {
    /// An empty table.
    pub fn new(choice: Choice) -> Self {
        Self { choice, ..Self::default() }
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.rows.plies.len()
    }

    /// Reads the games that the stream holds whole, until it has `most_rows`. Returns their damage.
    pub fn read(&mut self, threads: usize, most_rows: usize) -> Result<Vec<Damage>, TooManyTags> {
        let mut games = self.stream.games;
        let parts = self.parts(threads, most_rows - self.rows());
        let (mut damage, mut work) = (Vec::new(), Vec::new());
        for part in &parts {
            for (number, start, faults) in &part.faulty {
                damage.extend(self.stream.damage(games + number, *start, faults));
            }
            for (name, cells) in part.cells.names.iter().zip(&part.cells.by_name) {
                let Some(cells) = cells else { continue };
                let column = self.names.number(decode(name).as_bytes(), 0);
                work.resize(work.len().max(column + 1), Vec::new());
                work[column].push((self.rows.plies.len(), cells));
            }
            self.rows.append(&part.rows, games);
            games += part.games;
        }
        if self.names.len() > MAX_TAGS {
            return Err(TooManyTags);
        }
        self.columns.resize_with(self.names.len(), Column::default);
        let text = &self.stream.window.text;
        share(self.columns.iter_mut().zip(work), threads, &Never, |jobs| {
            for (column, cells) in jobs {
                cells.into_iter().for_each(|(row, cells)| column.extend(row, cells, text));
            }
        });
        Ok(damage)
    }

    /// The games that the stream holds whole, in order, as far as there is `room` for their rows.
    fn parts(&mut self, threads: usize, mut room: usize) -> Vec<Part> {
        let mut parts = Vec::new();
        let guesses = if threads > 1 { self.guesses(threads, room) } else { Vec::new() };
        for (stretch, part) in guesses {
            parts.push(self.read_up_to(stretch.start, &mut room));
            let rows = part.rows.plies.len();
            if rows < room && self.stream.skip(stretch, part.games, part.ends_abruptly) {
                part.untidy.iter().for_each(|(at, slips)| self.stream.count_slips(*at, slips));
                room -= rows;
                parts.push(part);
            }
        }
        parts.push(self.read_up_to(usize::MAX, &mut room));
        parts
    }

    fn guesses(&self, threads: usize, room: usize) -> Vec<(Range<usize>, Part)> {
        let (window, length) = (&self.stream.window, self.stream.window.text.len());
        let next = |&at: &usize| window.likely_game((at + STRETCH_BYTES).min(length));
        let first = window.likely_game(self.stream.at);
        let starts: Vec<_> = std::iter::successors(first, next).chain([length]).collect();
        let horizon = self.stream.at.saturating_add(room.saturating_mul(SHORT_GAME_BYTES));
        let stretches = starts.windows(2).map(|pair| pair[0]..pair[1]);
        let stretches = stretches.take_while(|stretch| stretch.end <= horizon);
        let mut guesses: Vec<_> = stretches.map(|stretch| (stretch, Part::default())).collect();
        share(guesses.iter_mut(), threads, &Never, |jobs| {
            jobs.for_each(|guess| *guess = Part::guessed(window, guess.0.clone(), &self.choice));
        });
        guesses
    }

    fn read_up_to(&mut self, end: usize, room: &mut usize) -> Part {
        let (mut part, mut game) = (Part::default(), Game::default());
        while self.stream.at < end
            && part.rows.plies.len() < *room
            && let Some(place) = self.stream.advance(&mut game)
        {
            part.push(&game, &self.stream.window.text, place, &self.choice);
        }
        *room -= part.rows.plies.len();
        part
    }

    /// Takes out the rows, and the tags by name in the order of their first appearance.
    pub fn take(&mut self) -> (Rows, Vec<(String, Column)>) {
        let names = take(&mut self.names);
        let names = names.iter().map(|name| decode(name).into_owned());
        (take(&mut self.rows), names.zip(take(&mut self.columns)).collect())
    }
}
