//! What a bot asks of a position beyond its legal moves: attacks, pins, and positions akin to it.

use super::castling::Castle;
use super::{Bitboard, Colour, Move, Position, Role, Square, attacks};

impl Position {
    /// The squares that the piece on a square attacks or defends, pinned or not.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let reach = |piece| attacks::of(piece, square, self.occupied());
        self.piece_at(square).map_or(Bitboard::EMPTY, reach)
    }

    /// The pieces of one side that attack or defend a square, pinned or not.
    pub fn attackers_of(&self, square: Square, side: Colour) -> Bitboard {
        self.attackers(square, side, self.occupied())
    }

    /// Whether the piece on a square alone shields its king from an enemy slider.
    pub fn is_pinned(&self, square: Square) -> bool {
        self.piece_at(square).is_some_and(|piece| {
            let (king, them) = (self.king(piece.colour), !piece.colour);
            let without = self.attackers(king, them, self.occupied() ^ square.bit());
            (without & !self.attackers_of(king, them)).any()
        })
    }

    /// Whether a legal move castles.
    pub fn is_castling(&self, step: Move) -> bool {
        step != Move::NULL && Castle::of_move(self, step).is_some()
    }

    /// The role of the piece that a legal move takes.
    pub fn captured(&self, step: Move) -> Option<Role> {
        // Only en passant takes a piece that is not on the square.
        let victim = || self.piece_at(step.to()).map_or(Role::Pawn, |piece| piece.role);
        self.is_capture(step).then(victim)
    }

    /// White's material less Black's, where a pawn is 1, a knight or bishop 3, a rook 5, a queen 9.
    pub fn material_balance(&self) -> i16 {
        let count = |side, role| self.by_piece(side, role).len() as i16;
        let lead = |role| count(Colour::White, role) - count(Colour::Black, role);
        Role::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(|(role, worth)| worth * lead(role)).sum()
    }

    /// The squares of one role or all, of one side or both.
    #[inline(always)]
    pub fn select(&self, role: Option<Role>, colour: Option<Colour>) -> Bitboard {
        role.map_or(Bitboard::ALL, |role| self.by_role(role))
            & colour.map_or(self.occupied(), |colour| self.by_colour(colour))
    }

    /// The same position with the colours swapped, and the ranks with them.
    pub fn mirrored(&self) -> Self {
        let flipped = |set: Bitboard| Bitboard(set.0.swap_bytes());
        Self {
            roles: self.roles.map(flipped),
            colours: [self.colours[1], self.colours[0]].map(flipped),
            castling: flipped(self.castling),
            ep_square: self.ep_square.map(|square| Square::new(square.file(), 7 - square.rank())),
            turn: !self.turn,
            ..*self
        }
    }
}
