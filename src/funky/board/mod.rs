//! The board: placing, moving, capturing and whose turn it is.

mod play;

use std::collections::HashSet;
use std::fmt;

use super::{MAX_SIZE, Square, Symbol};
use crate::engine::{Engine, Landing};

/// Something that the rules do not allow.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("a board's size must be from 1 to {MAX_SIZE}, not {0}")]
    Size(u16),
    #[error("{square} is off a board of size {size}")]
    OffBoard { square: Square, size: u16 },
    #[error("{square} is taken by '{}'", .by.as_str())]
    Occupied { square: Square, by: Symbol },
    #[error("the symbol '{}' is already in use on this board", .0.as_str())]
    SymbolInUse(Symbol),
    #[error("'{}' has been captured and cannot move", .0.as_str())]
    Captured(Symbol),
    #[error("this board has no token number {0}")]
    NoSuchToken(usize),
}

/// How a token came on to the board. Its seat is its place in this order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placement {
    /// What stands for it.
    pub symbol: Symbol,
    /// Where it was put.
    pub square: Square,
    /// How long the history was then.
    pub moves_before: usize,
}

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record {
    seat: u32,
    /// Where the token went.
    pub square: Square,
    found: Cell,
}

impl Record {
    /// The seat of the token that moved.
    pub fn seat(self) -> usize {
        self.seat as usize
    }

    /// The seat of the token that it removed.
    pub fn captured(self) -> Option<usize> {
        seat_in(self.found)
    }
}

/// 0 for an empty square, else the token's seat counted from 1.
type Cell = u32;

#[inline(always)]
fn seat_in(cell: Cell) -> Option<usize> {
    (cell as usize).checked_sub(1)
}

/// Active tokens form a ring, so that passing the turn never walks over captured ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Token {
    square: Square,
    active: bool,
    previous: u32,
    next: u32,
}

/// A square board and the tokens that have been placed on it. The default has no squares.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Board {
    size: u16,
    cells: Vec<Cell>,
    tokens: Vec<Token>,
    placements: Vec<Placement>,
    symbols: HashSet<Symbol>,
    active: usize,
    first_active: usize,
    /// The seat that had the last turn. It is always active, since only a mover captures.
    last_mover: Option<usize>,
    history: Vec<Record>,
    passes: u32,
    /// Whether moves that capture nothing may be counted among the passes, and not recorded.
    is_history_neglected: bool,
}

impl Board {
    /// An empty board.
    pub fn new(size: u16) -> Result<Self, BoardError> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(BoardError::Size(size));
        }
        Ok(Self { size, cells: vec![0; usize::from(size).pow(2)], ..Self::default() })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> u16 {
        self.size
    }

    /// Every token that was ever placed, by seat.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The moves so far, oldest first.
    pub fn history(&self) -> &[Record] {
        &self.history
    }

    /// Where each of them ended.
    pub fn landings(&self) -> impl Iterator<Item = Landing> {
        self.history.iter().map(|record| Landing {
            square: record.square.index(self.size),
            captures: record.captured().is_some(),
        })
    }

    /// The tokens still in play, as seat and square, in placing order.
    pub fn active_tokens(&self) -> impl Iterator<Item = (usize, Square)> {
        (0..self.tokens.len()).filter_map(|seat| Some((seat, self.square_of(seat)?)))
    }

    /// Where a token stands, or `None` once it is captured.
    pub fn square_of(&self, seat: usize) -> Option<Square> {
        self.tokens.get(seat).filter(|token| token.active).map(|token| token.square)
    }

    /// Where a token stands, or why it cannot move.
    pub fn origin(&self, seat: usize) -> Result<Square, BoardError> {
        let placement = self.placements.get(seat).ok_or(BoardError::NoSuchToken(seat))?;
        self.square_of(seat).ok_or_else(|| BoardError::Captured(placement.symbol.clone()))
    }

    /// The seat of the token on a square.
    pub fn seat_at(&self, square: Square) -> Result<Option<usize>, BoardError> {
        if !square.is_within(self.size) {
            return Err(BoardError::OffBoard { square, size: self.size });
        }
        Ok(seat_in(self.cells[square.index(self.size)]))
    }

    /// The seat due to move, or `None` on an empty board.
    pub fn turn(&self) -> Option<usize> {
        (self.active > 0).then(|| self.seat_to_move())
    }

    /// Puts a new token on an empty square, last in the order of play, and returns its seat.
    pub fn place(&mut self, symbol: Symbol, square: Square) -> Result<usize, BoardError> {
        if let Some(seat) = self.seat_at(square)? {
            return Err(BoardError::Occupied { square, by: self.placements[seat].symbol.clone() });
        }
        if !self.symbols.insert(symbol.clone()) {
            return Err(BoardError::SymbolInUse(symbol));
        }
        let seat = self.tokens.len();
        let previous = self.tokens.get(self.first_active).map_or(0, |first| first.previous);
        self.tokens.push(Token { square, active: true, previous, next: self.first_active as u32 });
        self.tokens[previous as usize].next = seat as u32;
        self.tokens[self.first_active].previous = seat as u32;
        self.active += 1;
        self.set_cell(square, seat as Cell + 1);
        self.placements.push(Placement { symbol, square, moves_before: self.history.len() });
        Ok(seat)
    }

    /// Moves a token, whoever's turn it is, and returns the seat of the token it captured.
    pub fn move_token(&mut self, seat: usize, to: Square) -> Result<Option<usize>, BoardError> {
        self.origin(seat)?;
        self.seat_at(to)?;
        Ok(self.relocate(seat, to))
    }

    /// Ends the turn of a token that chose not to move.
    pub fn pass(&mut self, seat: usize) -> Result<(), BoardError> {
        self.set_turns(self.passes.saturating_add(1), Some(seat))
    }

    /// What the history does not tell: how many turns were passed, and who had the last turn.
    pub fn turns(&self) -> (u32, Option<usize>) {
        (self.passes, self.last_mover)
    }

    /// Puts back what [`turns`](Self::turns) gave.
    pub fn set_turns(&mut self, passes: u32, last_mover: Option<usize>) -> Result<(), BoardError> {
        last_mover.map(|seat| self.origin(seat)).transpose()?;
        (self.passes, self.last_mover) = (passes, last_mover);
        Ok(())
    }

    #[inline(always)]
    fn relocate(&mut self, seat: usize, to: Square) -> Option<usize> {
        let from = std::mem::replace(&mut self.tokens[seat].square, to);
        self.set_cell(from, 0);
        let found = self.set_cell(to, seat as Cell + 1);
        if let Some(captured) = seat_in(found) {
            self.remove(captured);
        }
        self.last_mover = Some(seat);
        self.history.push(Record { seat: seat as u32, square: to, found });
        seat_in(found)
    }

    fn remove(&mut self, seat: usize) {
        let Token { previous, next, .. } = self.tokens[seat];
        self.tokens[seat].active = false;
        self.tokens[previous as usize].next = next;
        self.tokens[next as usize].previous = previous;
        self.active -= 1;
        if seat == self.first_active {
            self.first_active = next as usize;
        }
    }

    #[inline(always)]
    fn set_cell(&mut self, square: Square, cell: Cell) -> Cell {
        std::mem::replace(&mut self.cells[square.index(self.size)], cell)
    }
}

impl fmt::Display for Board {
    /// Rows like `|&|-|-|`, with no line end after the last.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.cells.chunks(self.size.max(1).into()).enumerate() {
            out.write_str(if index == 0 { "|" } else { "\n|" })?;
            for &cell in row {
                let symbol = seat_in(cell).map(|seat| &self.placements[seat].symbol);
                out.write_str(symbol.map_or("-", Symbol::as_str))?;
                out.write_str("|")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(row: u16, column: u16) -> Square {
        Square::new(row, column)
    }

    fn three_in_a_row() -> Board {
        let mut board = Board::new(3).unwrap();
        for (column, symbol) in (0..).zip(["a", "b", "c"]) {
            board.place(Symbol::new(symbol).unwrap(), square(0, column)).unwrap();
        }
        board
    }

    #[test]
    fn the_turn_skips_a_captured_token() {
        let mut board = three_in_a_row();
        assert_eq!(board.move_token(0, square(0, 1)), Ok(Some(1)));
        assert_eq!(board.turn(), Some(2));
        assert!(matches!(board.move_token(1, square(2, 2)), Err(BoardError::Captured(_))));
        assert_eq!(board.to_string(), "|-|a|c|\n|-|-|-|\n|-|-|-|");
    }

    #[test]
    fn rewinding_restores_everything() {
        let setup = three_in_a_row();
        let mut board = setup.clone();
        board.move_token(2, square(0, 0)).unwrap();
        board.pass(1).unwrap();
        board.move_token(1, square(1, 1)).unwrap();
        board.rewind(&setup);
        assert_eq!(board, setup);
    }
}
