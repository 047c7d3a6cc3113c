//! The one generator of legal moves.
//!
//! Check and pin masks keep illegal moves from being made at all. Moves are handed to a visitor a
//! set at a time, so that counting them builds no list.
//!
//! Seeded games depend on the order of the sets, so it never changes: pawns' single steps, double
//! steps and captures towards the a-file and the h-file; the same that promote; en passant; knights;
//! unpinned bishops, rooks and queens; pinned ones; the king, castling included.

use std::hint::select_unpredictable as select;
use std::ops::ControlFlow::{self, Continue};

use super::castling::Castle;
use super::{Bitboard, Colour, Move, Piece, Position, Role, Square, attacks};

/// Where the moves of a set come from.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    /// One piece makes them all.
    Square(Square),
    /// Each is a pawn's, whose square's number rises by this much.
    Step(i8),
    /// The same, and each promotes.
    PromotingStep(i8),
}

/// Legal moves that share a role and an origin. There may be none.
#[derive(Debug, Clone, Copy)]
pub struct MoveSet {
    pub role: Role,
    pub origin: Origin,
    pub targets: Bitboard,
}

impl MoveSet {
    #[inline(always)]
    pub fn len(self) -> u32 {
        match self.origin {
            Origin::PromotingStep(_) => self.targets.len() * Role::PROMOTIONS.len() as u32,
            _ => self.targets.len(),
        }
    }

    /// The squares that the moves leave.
    #[inline(always)]
    pub fn origins(self) -> Bitboard {
        match self.origin {
            Origin::Square(from) => Bitboard(u64::from(self.targets.any()) << from.index()),
            Origin::Step(step) | Origin::PromotingStep(step) => self.targets.shifted(-step),
        }
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Move)) {
        for to in self.targets {
            match self.origin {
                Origin::Square(from) => visit(Move::new(from, to, None)),
                Origin::Step(step) => visit(Move::new(to.offset(-step), to, None)),
                Origin::PromotingStep(step) => {
                    for role in Role::PROMOTIONS {
                        visit(Move::new(to.offset(-step), to, Some(role)));
                    }
                }
            }
        }
    }

    /// The move that `for_each` visits after `index` others.
    #[inline(always)]
    pub fn get(self, index: usize) -> Option<Move> {
        let target = |index| self.targets.into_iter().nth(index);
        Some(match self.origin {
            Origin::Square(from) => Move::new(from, target(index)?, None),
            Origin::Step(step) => {
                let to = target(index)?;
                Move::new(to.offset(-step), to, None)
            }
            Origin::PromotingStep(step) => {
                let to = target(index / 4)?;
                Move::new(to.offset(-step), to, Some(Role::PROMOTIONS[index % 4]))
            }
        })
    }
}

/// Which of the legal moves are wanted.
#[derive(Debug, Clone, Copy)]
pub struct Filter {
    pub from: Bitboard,
    pub to: Bitboard,
    /// A constant here leaves out the code for the other roles.
    pub role: Option<Role>,
}

impl Filter {
    pub const ALL: Self = Self { from: Bitboard::ALL, to: Bitboard::ALL, role: None };

    #[inline(always)]
    fn admits(self, role: Role) -> bool {
        self.role.is_none_or(|wanted| wanted == role)
    }
}

/// What the safety of the mover's king demands.
struct KingSafety {
    king: Square,
    in_check: bool,
    /// Where any other piece must go to answer the check.
    check_mask: Bitboard,
    /// Pieces that alone shield the king from a slider. The enemy's are among them, harmlessly.
    pinned: Bitboard,
}

impl Position {
    /// Visits the wanted legal moves until the visitor breaks.
    ///
    /// `us` is the side to move; a caller that passes a constant gets code for that colour alone.
    #[inline(always)]
    pub(super) fn generate(
        &self,
        us: Colour,
        wanted: Filter,
        mut visit: impl FnMut(MoveSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let safety = self.king_safety(us);
        let from = wanted.from & self.by_colour(us);
        let answering =
            Filter { from, to: wanted.to & safety.check_mask & !self.by_colour(us), ..wanted };
        if wanted.admits(Role::Pawn) {
            self.pawn_moves(us, &safety, answering, &mut visit)?;
            if let Some(ep_square) = self.ep_square
                && wanted.to.contains(ep_square)
            {
                for from in self.en_passant_capturers(ep_square) & from {
                    let origin = Origin::Square(from);
                    visit(MoveSet { role: Role::Pawn, origin, targets: ep_square.bit() })?;
                }
            }
        }
        self.piece_moves(us, &safety, answering, &mut visit)?;
        if wanted.admits(Role::King) && wanted.from.contains(safety.king) {
            let targets = self.king_targets(us, &safety, wanted.to);
            visit(MoveSet { role: Role::King, origin: Origin::Square(safety.king), targets })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn king_safety(&self, us: Colour) -> KingSafety {
        let king = self.king(us);
        let [diagonal, straight] = self.sliders(!us);
        let mut checkers = attacks::pawn(us, king) & self.by_piece(!us, Role::Pawn)
            | attacks::knight(king) & self.by_piece(!us, Role::Knight);
        let mut pinned = Bitboard::EMPTY;
        for slider in attacks::diagonals(king) & diagonal | attacks::file_and_rank(king) & straight
        {
            let shields = attacks::between(king, slider) & self.occupied();
            checkers |= select(shields.is_empty(), slider.bit(), Bitboard::EMPTY);
            pinned |= select(shields.several(), Bitboard::EMPTY, shields);
        }
        let check_mask = match checkers.first() {
            None => Bitboard::ALL,
            Some(_) if checkers.several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(king, checker) | checkers,
        };
        KingSafety { king, in_check: checkers.any(), check_mask, pinned }
    }

    #[inline(always)]
    fn pawn_moves(
        &self,
        us: Colour,
        safety: &KingSafety,
        wanted: Filter,
        visit: &mut impl FnMut(MoveSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let forward = us.forward();
        let pawns = wanted.from & self.by_role(Role::Pawn);
        let (free, empty) = (pawns & !safety.pinned, !self.occupied());

        let mut single = free.shifted(forward);
        let [mut west, mut east] = attacks::pawns(us, free);
        for pawn in pawns & safety.pinned {
            let pin = attacks::ray(safety.king, pawn);
            let [pinned_west, pinned_east] = attacks::pawns(us, pawn.bit());
            single |= pawn.bit().shifted(forward) & pin;
            west |= pinned_west & pin;
            east |= pinned_east & pin;
        }
        single &= empty;
        let double = (single & Bitboard::rank(us.nth_rank(2))).shifted(forward) & empty & wanted.to;
        let victims = self.by_colour(!us) & wanted.to;
        let (single, west, east) = (single & wanted.to, west & victims, east & victims);

        let set = |origin, targets| MoveSet { role: Role::Pawn, origin, targets };
        let last_rank = Bitboard::END_RANKS;
        visit(set(Origin::Step(forward), single & !last_rank))?;
        visit(set(Origin::Step(2 * forward), double))?;
        visit(set(Origin::Step(forward - 1), west & !last_rank))?;
        visit(set(Origin::Step(forward + 1), east & !last_rank))?;
        if ((single | west | east) & last_rank).any() {
            for (step, targets) in [(forward, single), (forward - 1, west), (forward + 1, east)] {
                visit(set(Origin::PromotingStep(step), targets & last_rank))?;
            }
        }
        Continue(())
    }

    /// The pawns that may capture on the square just passed over.
    ///
    /// Two pawns leave their squares at once, which no pin mask foresees, so the capture is tried.
    #[inline(always)]
    fn en_passant_capturers(&self, ep_square: Square) -> Bitboard {
        let us = self.turn;
        let victim = ep_square.offset(-us.forward()).bit();
        let mut capturers = attacks::pawn(!us, ep_square) & self.by_piece(us, Role::Pawn);
        for from in capturers {
            let occupied = self.occupied() ^ from.bit() ^ victim ^ ep_square.bit();
            if (self.attackers(self.king(us), !us, occupied) & !victim).any() {
                capturers ^= from.bit();
            }
        }
        capturers
    }

    /// The square on which a pawn can legally be taken en passant.
    pub fn en_passant_square(&self) -> Option<Square> {
        self.ep_square.filter(|&ep_square| self.en_passant_capturers(ep_square).any())
    }

    #[inline(always)]
    fn piece_moves(
        &self,
        us: Colour,
        safety: &KingSafety,
        wanted: Filter,
        visit: &mut impl FnMut(MoveSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let free = Filter { from: wanted.from & !safety.pinned, ..wanted };
        self.role_moves(Piece { colour: us, role: Role::Knight }, free, visit)?;
        self.role_moves(Piece { colour: us, role: Role::Bishop }, free, visit)?;
        self.role_moves(Piece { colour: us, role: Role::Rook }, free, visit)?;
        self.role_moves(Piece { colour: us, role: Role::Queen }, free, visit)?;
        if matches!(wanted.role, Some(Role::Pawn | Role::Knight | Role::King)) {
            return Continue(());
        }

        // A pinned slider moves only along its pin, and only if it slides that way at all.
        let [diagonal, straight] = self.sliders(us);
        let along_pin = diagonal & attacks::diagonals(safety.king)
            | straight & attacks::file_and_rank(safety.king);
        for from in wanted.from & safety.pinned & along_pin {
            let queen = Piece { colour: us, role: Role::Queen };
            let reach = attacks::of(queen, from, self.occupied()) & attacks::ray(safety.king, from);
            let (role, origin) = (self.role_on(from), Origin::Square(from));
            visit(MoveSet { role, origin, targets: reach & wanted.to })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn role_moves(
        &self,
        piece: Piece,
        wanted: Filter,
        visit: &mut impl FnMut(MoveSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !wanted.admits(piece.role) {
            return Continue(());
        }
        for from in wanted.from & self.by_role(piece.role) {
            let targets = attacks::of(piece, from, self.occupied()) & wanted.to;
            visit(MoveSet { role: piece.role, origin: Origin::Square(from), targets })?;
        }
        Continue(())
    }

    #[inline(always)]
    fn king_targets(&self, us: Colour, safety: &KingSafety, wanted: Bitboard) -> Bitboard {
        let king = safety.king;
        let steps = attacks::king(king) & !self.by_colour(us);
        // Only a king hemmed in by its own rook, in Chess960, can castle without a free step.
        let rooks = self.castling_rooks(us);
        if (steps | rooks & attacks::king(king)).is_empty() {
            return Bitboard::EMPTY;
        }
        let relevant = if rooks.any() { [Bitboard::ALL; 2] } else { attacks::sliders_near(king) };
        let attacked = self.attacked_by(!us, relevant, self.occupied() ^ king.bit());
        let mut targets = steps & !attacked;
        if !safety.in_check {
            // A pinned rook shields the square on which the king would land.
            for rook in rooks & !safety.pinned {
                if (attacks::between(king, rook) & self.occupied()).any() {
                    continue;
                }
                let castle = Castle::new(king, rook);
                let blocked = castle.must_be_empty() & self.occupied();
                if (blocked | castle.must_be_safe(self.rules) & attacked).is_empty() {
                    targets |= castle.target(self.rules).bit();
                }
            }
        }
        targets & wanted
    }

    /// The squares that a side attacks if just the `occupied` squares block, counting only the
    /// diagonal and the straight sliders that stand on `relevant` squares.
    #[inline(always)]
    fn attacked_by(&self, side: Colour, relevant: [Bitboard; 2], occupied: Bitboard) -> Bitboard {
        let [west, east] = attacks::pawns(side, self.by_piece(side, Role::Pawn));
        let mut attacked = west | east | attacks::king(self.king(side));
        let [diagonal, straight] = self.sliders(side);
        attacked |= attacks::knights(self.by_piece(side, Role::Knight));
        for from in diagonal & relevant[0] {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in straight & relevant[1] {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }
}
