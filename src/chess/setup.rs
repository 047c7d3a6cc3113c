//! Turns an unchecked arrangement of pieces into a valid position.

use super::{Bitboard, Colour, Piece, Position, Role, Rules, Square};

/// Why chess cannot be played from an arrangement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("each side needs exactly one king, and there are {1} {0} kings")]
    Kings(Colour, u32),
    #[error("the {0} king is in check, though it is not that side's move")]
    WaitingSideInCheck(Colour),
    #[error("a pawn cannot stand on the first or last rank, and there is one on {0}")]
    PawnOnEndRank(Square),
    #[error("two pieces stand on {0}")]
    SharedSquare(Square),
}

/// Pieces on squares, with nothing checked yet.
#[derive(Default)]
pub(super) struct Setup {
    pub roles: [Bitboard; 6],
    pub colours: [Bitboard; 2],
}

impl Setup {
    pub fn place(&mut self, piece: Piece, square: Square) -> Result<(), SetupError> {
        if (self.colours[0] | self.colours[1]).contains(square) {
            return Err(SetupError::SharedSquare(square));
        }
        self.roles[piece.role as usize] |= square.bit();
        self.colours[piece.colour as usize] |= square.bit();
        Ok(())
    }

    /// The position, as yet with no right to castle or to capture en passant.
    #[inline(always)]
    pub fn validate(self, turn: Colour, rules: Rules) -> Result<Position, SetupError> {
        let Self { roles, colours } = self;
        let castling = Bitboard::EMPTY;
        let position = Position { roles, colours, castling, turn, ..Position::start(rules) };
        for colour in Colour::ALL {
            let kings = position.by_piece(colour, Role::King);
            if kings.is_empty() || kings.several() {
                return Err(SetupError::Kings(colour, kings.len()));
            }
        }
        if let Some(square) = (position.by_role(Role::Pawn) & Bitboard::END_RANKS).first() {
            return Err(SetupError::PawnOnEndRank(square));
        }
        if position.checkers(!turn).any() {
            return Err(SetupError::WaitingSideInCheck(!turn));
        }
        Ok(position)
    }
}

impl Position {
    /// Notes that a pawn has just passed over a square, if the board supports that.
    pub(super) fn grant_en_passant(&mut self, ep_square: Square) {
        let forward = self.turn.forward();
        if self.rules != Rules::Exam
            && ep_square.rank() == self.turn.nth_rank(5)
            && self.by_piece(!self.turn, Role::Pawn).contains(ep_square.offset(-forward))
            && (self.occupied() & (ep_square.bit() | ep_square.offset(forward).bit())).is_empty()
        {
            self.ep_square = Some(ep_square);
        }
    }
}
