//! A valid position, and how a move changes it.

use super::castling::Castle;
use super::{Bitboard, Colour, Move, Piece, Role, Rules, Square, attacks};
use crate::cpu::accelerated;

/// Everything that a FEN says, and the rule set.
///
/// Each side has one king, no pawn is on an end rank, and the side not to move is not in check.
/// Positions are equal when the laws of repetition say so, whatever their move counters.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    pub(super) roles: [Bitboard; 6],
    pub(super) colours: [Bitboard; 2],
    /// The squares of the rooks that may yet castle. Under the exam rules, both corners of each
    /// king that may, whatever stands there.
    pub(super) castling: Bitboard,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
    /// The square that a pawn has just passed over, whether or not it can be taken there.
    pub(super) ep_square: Option<Square>,
    pub(super) turn: Colour,
    pub(super) rules: Rules,
}

impl Position {
    /// The opening position.
    pub const fn start(rules: Rules) -> Self {
        const fn on_home_ranks(files: u64) -> Bitboard {
            Bitboard(files | files << 56)
        }
        Self {
            roles: [
                Bitboard(0x00FF_0000_0000_FF00),
                on_home_ranks(0b0100_0010),
                on_home_ranks(0b0010_0100),
                on_home_ranks(0b1000_0001),
                on_home_ranks(0b0000_1000),
                on_home_ranks(0b0001_0000),
            ],
            colours: [Bitboard(0xFFFF), Bitboard(0xFFFF << 48)],
            castling: on_home_ranks(0b1000_0001),
            halfmove_clock: 0,
            fullmove_number: 1,
            ep_square: None,
            turn: Colour::White,
            rules,
        }
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// The rule set.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Half-moves since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move to be made, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_colour(&self, colour: Colour) -> Bitboard {
        std::hint::select_unpredictable(colour == Colour::White, self.colours[0], self.colours[1])
    }

    /// The squares of both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    /// The squares of one side's pieces of one role.
    #[inline(always)]
    pub fn by_piece(&self, colour: Colour, role: Role) -> Bitboard {
        self.by_colour(colour) & self.by_role(role)
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colours[0] | self.colours[1]
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, colour: Colour) -> Square {
        Square::from_index(self.by_piece(colour, Role::King).0.trailing_zeros())
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let colour = Colour::ALL[usize::from(self.by_colour(Colour::Black).contains(square))];
        self.occupied().contains(square).then(|| Piece { colour, role: self.role_on(square) })
    }

    /// The role on an occupied square, found without a branch.
    #[inline(always)]
    pub(super) fn role_on(&self, square: Square) -> Role {
        let [_, knights, bishops, rooks, queens, kings] = self.roles;
        let bit = |set: Bitboard| u8::from(set.contains(square));
        match bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    /// One side's bishops and queens, and its rooks and queens.
    #[inline(always)]
    pub(super) fn sliders(&self, colour: Colour) -> [Bitboard; 2] {
        let (side, queens) = (self.by_colour(colour), self.by_role(Role::Queen));
        [(self.by_role(Role::Bishop) | queens) & side, (self.by_role(Role::Rook) | queens) & side]
    }

    /// The pieces of `side` that attack a square, if just the `occupied` squares block.
    #[inline(always)]
    pub(super) fn attackers(&self, square: Square, side: Colour, occupied: Bitboard) -> Bitboard {
        let [diagonal, straight] = self.sliders(side);
        attacks::pawn(!side, square) & self.by_piece(side, Role::Pawn)
            | attacks::knight(square) & self.by_piece(side, Role::Knight)
            | attacks::king(square) & self.by_piece(side, Role::King)
            | attacks::bishop(square, occupied) & diagonal
            | attacks::rook(square, occupied) & straight
    }

    /// The pieces that attack a side's king.
    #[inline(always)]
    pub(super) fn checkers(&self, of: Colour) -> Bitboard {
        self.attackers(self.king(of), !of, self.occupied())
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers(self.turn).any()
    }

    /// Whether a legal move takes a piece.
    #[inline(always)]
    pub fn is_capture(&self, step: Move) -> bool {
        self.by_colour(!self.turn).contains(step.to())
            || self.ep_square == Some(step.to()) && self.by_role(Role::Pawn).contains(step.from())
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub fn after_unchecked(&self, step: Move) -> Self {
        let mut next = *self;
        next.play_unchecked_as(self.turn, self.role_on(step.from()), step);
        next
    }

    /// Makes a move that is known to be legal.
    pub fn play_unchecked(&mut self, step: Move) {
        accelerated!(self.play_unchecked_as(self.turn, self.role_on(step.from()), step));
    }

    /// The same. The caller names the mover, so that a constant folds the branches away.
    #[inline(always)]
    pub(super) fn play_unchecked_as(&mut self, us: Colour, role: Role, step: Move) {
        let (from, to) = (step.from(), step.to());
        let ep_square = self.ep_square;
        self.end_turn(us);
        if role == Role::King
            && let Some(castle) = Castle::of_king_move(self, us, step)
        {
            self.move_piece(us, Role::King, from.bit() ^ castle.king_to.bit());
            self.move_piece(us, Role::Rook, castle.rook.bit() ^ castle.rook_to.bit());
        } else {
            if self.by_colour(!us).contains(to) {
                self.capture(!us, to);
            }
            self.move_piece(us, role, from.bit() | to.bit());
        }
        if role == Role::Pawn {
            self.halfmove_clock = 0;
            let behind = to.offset(-us.forward());
            if let Some(promotion) = step.promotion() {
                toggle(&mut self.roles, Role::Pawn as usize, to.bit());
                toggle(&mut self.roles, promotion as usize, to.bit());
            } else if ep_square == Some(to) {
                self.capture(!us, behind);
            } else if behind == from.offset(us.forward()) && self.rules != Rules::Exam {
                self.ep_square = Some(behind);
            }
        }
        self.update_castling(us, role, from.bit() | to.bit());
    }

    /// Whether a record may have the null move here.
    #[inline(always)]
    pub fn may_pass(&self) -> bool {
        !self.is_check()
    }

    /// Makes a move that is known to be legal, or to be a permitted null move.
    #[inline(always)]
    pub fn play_or_pass_unchecked(&mut self, step: Move) {
        if step == Move::NULL { self.end_turn(self.turn) } else { self.play_unchecked(step) }
    }

    #[inline(always)]
    fn end_turn(&mut self, us: Colour) {
        self.ep_square = None;
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(us as u32);
        self.turn = !us;
    }

    #[inline(always)]
    fn move_piece(&mut self, colour: Colour, role: Role, both_squares: Bitboard) {
        toggle(&mut self.roles, role as usize, both_squares);
        toggle(&mut self.colours, colour as usize, both_squares);
    }

    #[inline(always)]
    fn capture(&mut self, victim: Colour, square: Square) {
        for set in &mut self.roles {
            *set &= !square.bit();
        }
        toggle(&mut self.colours, victim as usize, square.bit());
        self.halfmove_clock = 0;
    }

    /// A 64-bit digest that equal positions share, on every platform and in every release.
    pub fn key(&self) -> u64 {
        let en_passant = self.en_passant_square().map_or(0, |square| square.index() as u64);
        let details = Bitboard(en_passant << 3 | (self.rules as u64) << 1 | self.turn as u64);
        let words = self.roles.into_iter().chain([self.colours[0], self.castling, details]);
        // Each word goes through SplitMix64's mixer, offset by its place.
        (1..).zip(words).fold(0, |key, (place, word): (u64, _)| {
            let mixed = word.0.wrapping_add(place.wrapping_mul(0x9E37_79B9_7F4A_7C15));
            let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            key ^ mixed ^ mixed >> 31
        })
    }
}

/// `sets[index] ^= squares`, without the variable index that would keep a position in memory.
#[inline(always)]
fn toggle<const N: usize>(sets: &mut [Bitboard; N], index: usize, squares: Bitboard) {
    for (place, set) in sets.iter_mut().enumerate() {
        *set ^= if place == index { squares } else { Bitboard::EMPTY };
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start(Rules::Standard)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.colours == other.colours
            && self.roles == other.roles
            && (self.turn, self.castling, self.rules) == (other.turn, other.castling, other.rules)
            && self.en_passant_square() == other.en_passant_square()
    }
}

impl Eq for Position {}
