//! A game of chess: where it started, its moves, and where it stands.

use super::castling::Castle;
use super::{Bitboard, Move, Notation, Position, Rules};
use crate::engine::Landing;
use crate::illegal::IllegalMove;

/// What has happened to the pieces on these squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Past {
    /// They have moved.
    pub moved: Bitboard,
    /// They are kings that have been in check.
    pub checked: Bitboard,
}

/// A half-move in four bytes, so that a long game or a large collection stays small.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ply {
    pub step: Move,
    /// Of the position before the move. Where it differs, that position is no repetition.
    pub fingerprint: u16,
}

/// All of a game's state that changes in place.
#[derive(Debug, Clone, Copy)]
pub(super) struct Present {
    pub position: Position,
    /// The position after the last capture or pawn move, before which nothing can repeat.
    pub anchor: Position,
    pub anchor_ply: usize,
}

/// A referee, which lets only legal moves be made and takes none back.
#[derive(Debug, Clone)]
pub struct Board {
    pub(super) start: Position,
    /// Known only of a game that was set up piece by piece.
    pub(super) given_past: Option<Past>,
    pub(super) present: Present,
    pub(super) plies: Vec<Ply>,
}

impl Default for Board {
    fn default() -> Self {
        Self::new(Position::start(Rules::Standard))
    }
}

impl Board {
    /// A game that starts from a position.
    #[inline]
    pub fn new(start: Position) -> Self {
        Self::with_past(start, None)
    }

    /// A game that starts from a position whose past may be known.
    #[inline]
    pub fn with_past(start: Position, given_past: Option<Past>) -> Self {
        let present = Present { position: start, anchor: start, anchor_ply: 0 };
        Self { start, given_past, present, plies: Vec::new() }
    }

    /// Where the game started.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The past that it was given at its start.
    pub fn given_past(&self) -> Option<Past> {
        self.given_past
    }

    /// Where it stands.
    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.present.position
    }

    /// The moves so far, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.plies.iter().map(|ply| ply.step)
    }

    /// Where each of them ended. A null move ends nowhere.
    pub fn landings(&self) -> impl Iterator<Item = Option<Landing>> {
        self.history().scan(self.start, |position, step| {
            let landing = (step != Move::NULL).then(|| position.landing(step));
            position.play_or_pass_unchecked(step);
            Some(landing)
        })
    }

    /// Makes the move if it is legal, and says whether it was.
    #[inline(always)]
    pub fn make_move(&mut self, named: impl Notation) -> bool {
        let fingerprint = self.position().fingerprint();
        let made = named.play_in(&mut self.present.position);
        made.map(|step| self.note(Ply { step, fingerprint })).is_some()
    }

    /// Makes all the moves, or none and says why.
    pub fn push(&mut self, moves: impl IntoIterator<Item: Notation>) -> Result<(), IllegalMove> {
        let (present, length) = (self.present, self.plies.len());
        for named in moves {
            match named.resolve(self.position()) {
                Ok(step) => self.push_unchecked(step),
                Err(refusal) => {
                    self.undo(present, length);
                    return Err(refusal);
                }
            }
        }
        Ok(())
    }

    /// Makes a move from a record, where a side that is not in check may also pass.
    pub fn push_recorded(&mut self, step: Move) -> Result<(), IllegalMove> {
        if step == Move::NULL && self.position().may_pass() {
            self.push_unchecked(step);
            return Ok(());
        }
        self.push([step])
    }

    /// The game as it stood after `ply` half-moves, or now if it has had fewer.
    pub fn at(&self, ply: usize) -> Self {
        let mut earlier = Self::with_past(self.start, self.given_past);
        self.history().take(ply).for_each(|step| earlier.push_unchecked(step));
        earlier
    }

    /// What has happened to the pieces now on the board.
    pub fn past(&self) -> Past {
        let mut past = self.given_past.unwrap_or_else(|| self.start.implied_past());
        let mut position = self.start;
        for step in self.history() {
            if step != Move::NULL {
                let castle = Castle::of_move(&position, step);
                let landed = castle.map_or(step.to(), |castle| castle.king_to).bit();
                past.moved |= landed | castle.map_or(landed, |castle| castle.rook_to.bit());
                let was_checked = past.checked.contains(step.from());
                past.checked &= !(step.from().bit() | landed);
                past.checked |= if was_checked { landed } else { Bitboard::EMPTY };
            }
            position.play_or_pass_unchecked(step);
            past.checked |= position.checked_king();
        }
        past
    }

    /// Makes a move that is known to be legal, or to be a permitted pass.
    #[inline(always)]
    pub(super) fn push_unchecked(&mut self, step: Move) {
        let fingerprint = self.position().fingerprint();
        self.present.position.play_or_pass_unchecked(step);
        self.note(Ply { step, fingerprint });
    }

    /// Adds the move that has just been made to the history.
    #[inline(always)]
    fn note(&mut self, ply: Ply) {
        self.plies.push(ply);
        let present = &mut self.present;
        if present.position.halfmove_clock == 0 {
            (present.anchor, present.anchor_ply) = (present.position, self.plies.len());
        }
    }

    pub(super) fn undo(&mut self, present: Present, length: usize) {
        self.present = present;
        self.plies.truncate(length);
    }
}

impl Position {
    /// Where a legal move ends. Castling ends where the king does.
    #[inline(always)]
    pub(super) fn landing(&self, step: Move) -> Landing {
        let to = Castle::of_move(self, step).map_or(step.to(), |castle| castle.king_to);
        let square = 8 * usize::from(7 - to.rank()) + usize::from(to.file());
        Landing { square, captures: self.is_capture(step) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Colour;
    use crate::engine::Engine;

    #[test]
    fn push_makes_all_its_moves_or_none() {
        let mut board = Board::default();
        assert!(board.push(["e4", "e5", "Ke3"]).is_err());
        assert_eq!((board.moves_made(), *board.position()), (0, Position::default()));
        board.push(["e4", "e5", "Ke2"]).unwrap();
        assert_eq!(board.at(2).position().turn(), Colour::White);
    }
}
