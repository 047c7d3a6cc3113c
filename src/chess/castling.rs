//! Castling under each rule set: its squares, and how the right is gained and lost.

use super::{Bitboard, Colour, Move, Position, Role, Rules, Square, attacks};

/// The side of the king on which the rook stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wing {
    Queenside,
    Kingside,
}

impl Wing {
    #[inline(always)]
    pub fn of(square: Square, king: Square) -> Self {
        if square.file() > king.file() { Self::Kingside } else { Self::Queenside }
    }

    #[inline(always)]
    pub fn corner(self, colour: Colour) -> Square {
        Square::new(7 * self as u8, colour.home_rank())
    }

    /// The squares of the king's rank on this wing.
    pub fn beside(self, king: Square) -> Bitboard {
        attacks::ray(king, Square::new(7 * self as u8, king.rank()))
    }
}

/// The four squares of one castling move.
#[derive(Debug, Clone, Copy)]
pub struct Castle {
    pub king: Square,
    pub king_to: Square,
    pub rook: Square,
    pub rook_to: Square,
}

impl Castle {
    #[inline(always)]
    pub fn new(king: Square, rook: Square) -> Self {
        let (king_file, rook_file) = match Wing::of(rook, king) {
            Wing::Queenside => (2, 3),
            Wing::Kingside => (6, 5),
        };
        let on_rank = |file| Square::new(file, king.rank());
        Self { king, king_to: on_rank(king_file), rook, rook_to: on_rank(rook_file) }
    }

    /// The castling that a legal move of the king stands for, if any.
    #[inline(always)]
    pub fn of_king_move(position: &Position, us: Colour, step: Move) -> Option<Self> {
        let (king, to) = (step.from(), step.to());
        if position.by_colour(us).contains(to) {
            Some(Self::new(king, to))
        } else if king.file().abs_diff(to.file()) == 2 {
            Some(Self::new(king, Wing::of(to, king).corner(us)))
        } else {
            None
        }
    }

    /// The castling that a legal move stands for, if any.
    pub fn of_move(position: &Position, step: Move) -> Option<Self> {
        let us = position.turn;
        (step.from() == position.king(us)).then(|| Self::of_king_move(position, us, step))?
    }

    /// The square that the move names.
    #[inline(always)]
    pub fn target(self, rules: Rules) -> Square {
        if rules == Rules::Chess960 { self.rook } else { self.king_to }
    }

    /// The squares that no third piece may stand on.
    #[inline(always)]
    pub fn must_be_empty(self) -> Bitboard {
        let rook_path = attacks::between(self.rook, self.rook_to) | self.rook_to.bit();
        (self.king_path() | rook_path) & !(self.king.bit() | self.rook.bit())
    }

    /// The squares that may not be attacked, apart from the king's own.
    #[inline(always)]
    pub fn must_be_safe(self, rules: Rules) -> Bitboard {
        if rules == Rules::Exam { self.king_to.bit() } else { self.king_path() }
    }

    #[inline(always)]
    fn king_path(self) -> Bitboard {
        attacks::between(self.king, self.king_to) | self.king_to.bit()
    }
}

impl Position {
    /// The rooks with which a side has the right to castle.
    #[inline(always)]
    pub(super) fn castling_rooks(&self, us: Colour) -> Bitboard {
        self.castling_rights(us) & self.by_piece(us, Role::Rook)
    }

    /// A side's share of the rights, which under the exam rules need no rook to be there.
    #[inline(always)]
    pub(super) fn castling_rights(&self, us: Colour) -> Bitboard {
        self.castling & Bitboard::rank(us.home_rank())
    }

    /// The castling on one wing to which a side has the right.
    pub(super) fn castle_on(&self, us: Colour, wing: Wing) -> Option<Castle> {
        let king = self.king(us);
        Some(Castle::new(king, (self.castling_rooks(us) & wing.beside(king)).first()?))
    }

    /// Takes away the rights that are lost by a move that `us` has just made.
    #[inline(always)]
    pub(super) fn update_castling(&mut self, us: Colour, role: Role, touched: Bitboard) {
        if role == Role::King {
            self.forbid_castling(us);
        }
        if self.rules != Rules::Exam {
            self.castling &= !touched;
        } else if self.castling_rights(!us).any() && self.checkers(!us).any() {
            self.forbid_castling(!us);
        }
    }

    #[inline(always)]
    fn forbid_castling(&mut self, colour: Colour) {
        self.castling &= !Bitboard::rank(colour.home_rank());
    }

    /// Grants a side the right to castle with the rook on a square, if the board supports it.
    pub(super) fn grant_castling(&mut self, us: Colour, rook: Square) {
        let king = self.king(us);
        let king_is_home = king == Square::new(4, us.home_rank());
        let wing = Wing::of(rook, king);
        let supported = match self.rules {
            Rules::Standard => king_is_home && rook == wing.corner(us),
            Rules::Chess960 => king.rank() == us.home_rank() && rook.rank() == king.rank(),
            Rules::Exam => {
                if king_is_home && self.checkers(us).is_empty() {
                    self.castling |= Wing::Queenside.corner(us).bit();
                    self.castling |= Wing::Kingside.corner(us).bit();
                }
                return;
            }
        };
        if supported
            && self.by_piece(us, Role::Rook).contains(rook)
            && self.castle_on(us, wing).is_none()
        {
            self.castling |= rook.bit();
        }
    }

    /// The square that a plain `K` or `Q` in a FEN means: in Chess960, the outermost rook.
    pub(super) fn usual_castling_rook(&self, us: Colour, wing: Wing) -> Square {
        if self.rules != Rules::Chess960 {
            return wing.corner(us);
        }
        let rooks = self.by_piece(us, Role::Rook) & wing.beside(self.king(us));
        let outermost = if wing == Wing::Kingside { rooks.last() } else { rooks.first() };
        outermost.unwrap_or(wing.corner(us))
    }
}
