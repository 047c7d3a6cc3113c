//! The assignment's view of a piece: one that knows its square, its past and its own pattern.

use super::castling::Castle;
use super::setup::Setup;
use super::{
    Bitboard, Board, Colour, Past, Piece, Position, Role, Rules, SetupError, Square, attacks,
};

/// A piece on a square, with what castling needs to know of its past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Chessman {
    pub piece: Piece,
    pub square: Square,
    pub has_moved: bool,
    pub has_been_in_check: bool,
}

impl Chessman {
    /// Whether its pattern takes it to a square, blockers included, ignoring checks and turns.
    ///
    /// It need not stand on the board itself.
    pub fn can_reach(&self, to: Square, position: &Position) -> bool {
        let colour = self.piece.colour;
        let reach = position.pattern_reach(self.piece, self.square, position.occupied());
        (reach & !position.by_colour(colour)).contains(to) || self.can_castle(to, position)
    }

    fn can_castle(&self, to: Square, position: &Position) -> bool {
        let colour = self.piece.colour;
        self.may_castle(position.rules)
            && self.square == position.king(colour)
            && position.castling_rooks(colour).into_iter().any(|rook| {
                let castle = Castle::new(self.square, rook);
                castle.target(position.rules) == to
                    && (castle.must_be_empty() & position.occupied()).is_empty()
            })
    }

    fn may_castle(&self, rules: Rules) -> bool {
        let disqualified = self.has_moved || rules == Rules::Exam && self.has_been_in_check;
        self.piece.role == Role::King && !disqualified
    }
}

impl Position {
    /// Where a piece's pattern leads if just `blockers` are in its way, castling apart.
    pub(super) fn pattern_reach(&self, piece: Piece, from: Square, blockers: Bitboard) -> Bitboard {
        let attacked = attacks::of(piece, from, blockers);
        let colour = piece.colour;
        if piece.role != Role::Pawn || from.rank() == colour.nth_rank(7) {
            return attacked;
        }
        let single = from.bit().shifted(colour.forward()) & !blockers;
        let double = (single & Bitboard::rank(colour.nth_rank(2))).shifted(colour.forward());
        let ep_square = self.ep_square.filter(|_| colour == self.turn).into_iter().collect();
        single | double & !blockers | attacked & (self.by_colour(!colour) | ep_square)
    }

    /// The piece on a square, given what is known of the game's past.
    pub fn chessman(&self, square: Square, past: Past) -> Option<Chessman> {
        Some(Chessman {
            piece: self.piece_at(square)?,
            square,
            has_moved: past.moved.contains(square),
            has_been_in_check: past.checked.contains(square),
        })
    }

    /// The past that a position implies: a piece has moved if it is off its starting squares, or
    /// if it is a king or a rook without the right to castle.
    pub fn implied_past(&self) -> Past {
        let start = Self::start(self.rules);
        let mut unmoved = Bitboard::EMPTY;
        for colour in Colour::ALL {
            for role in Role::ALL {
                let home = match role {
                    Role::King if self.castling_rights(colour).any() => Bitboard::ALL,
                    Role::King => Bitboard::EMPTY,
                    Role::Rook if self.rules != Rules::Exam => self.castling_rights(colour),
                    Role::Pawn => start.by_piece(colour, role),
                    _ if self.rules == Rules::Chess960 => Bitboard::rank(colour.home_rank()),
                    _ => start.by_piece(colour, role),
                };
                unmoved |= self.by_piece(colour, role) & home;
            }
        }
        Past { moved: self.occupied() & !unmoved, checked: self.checked_king() }
    }

    /// The square of the king that is in check, if one is.
    pub(super) fn checked_king(&self) -> Bitboard {
        self.is_check().then(|| self.king(self.turn)).into_iter().collect()
    }
}

impl Board {
    /// A game that starts from these pieces. Their own flags decide the rights to castle.
    pub fn from_pieces(
        pieces: &[Chessman],
        turn: Colour,
        rules: Rules,
    ) -> Result<Self, SetupError> {
        let mut setup = Setup::default();
        for man in pieces {
            setup.place(man.piece, man.square)?;
        }
        let mut position = setup.validate(turn, rules)?;
        let squares_where = |test: fn(&Chessman) -> bool| -> Bitboard {
            pieces.iter().filter(|man| test(man)).map(|man| man.square).collect()
        };
        let past = Past {
            moved: squares_where(|man| man.has_moved),
            checked: squares_where(|man| man.has_been_in_check) | position.checked_king(),
        };
        for king in pieces.iter().filter(|man| man.may_castle(rules)) {
            let colour = king.piece.colour;
            let unmoved_rooks = position.by_piece(colour, Role::Rook) & !past.moved;
            // Under the exam rules the right is the king's alone, whatever the rooks have done.
            for rook in if rules == Rules::Exam { king.square.bit() } else { unmoved_rooks } {
                position.grant_castling(colour, rook);
            }
        }
        Ok(Self::with_past(position, Some(past)))
    }
}
