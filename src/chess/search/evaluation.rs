//! What a quiet position is worth, in hundredths of a pawn.

use crate::chess::{Bitboard, Colour, Piece, Position, Role, Square, attacks};
use crate::cpu::accelerated;

/// Scores are multiples of this, so that moves of much the same worth tie and games differ.
const GRAIN: i32 = 10;

/// The worth of one side's knights, bishops, rooks and queen in the opening position.
const FULL_FORCE: i32 = 3200;

const BISHOP_PAIR: i32 = 30;
const DOUBLED_PAWN: i32 = -15;
const ROOK_ON_OPEN_FILE: i32 = 15;
const PAWN_BEFORE_KING: i32 = 12;

/// By how far the pawn has come.
const PASSED_PAWN: [i32; 8] = [0, 5, 10, 20, 40, 70, 110, 0];

/// A king that has castled, by its file.
const KING_AT_HOME: [i32; 8] = [20, 30, 20, 0, 0, 0, 30, 20];

/// What a piece is worth wherever it stands.
#[inline(always)]
pub fn worth(role: Role) -> i32 {
    [100, 320, 330, 500, 900, 0][role as usize]
}

/// How much better the side to move stands.
pub fn evaluate(position: &Position) -> i32 {
    let us = position.turn();
    accelerated!(standing(position, us) - standing(position, !us)) / GRAIN * GRAIN
}

#[inline(always)]
fn standing(position: &Position, us: Colour) -> i32 {
    pawns(position, us) + pieces(position, us) + king(position, us)
}

/// Pawns should hold the centre, and run when no enemy pawn can stop them.
#[inline(always)]
fn pawns(position: &Position, us: Colour) -> i32 {
    let (ours, theirs) = (position.by_piece(us, Role::Pawn), position.by_piece(!us, Role::Pawn));
    let stoppable = attacks::pawns(!us, theirs).into_iter().fold(theirs, |all, side| all | side);
    let mut score = 0;
    for pawn in ours {
        let advance = us.nth_rank(pawn.rank());
        let path = attacks::ray(pawn, Square::new(pawn.file(), us.nth_rank(7)));
        score += worth(Role::Pawn) + i32::from(advance - 1) * (1 + 2 * inwards(pawn.file()));
        if (path & ours).any() {
            score += DOUBLED_PAWN;
        } else if (path & stoppable).is_empty() {
            score += PASSED_PAWN[usize::from(advance)];
        }
    }
    score
}

/// Pieces should have squares to go to, and knights and bishops should come out to the centre.
#[inline(always)]
fn pieces(position: &Position, us: Colour) -> i32 {
    let [west, east] = attacks::pawns(!us, position.by_piece(!us, Role::Pawn));
    let safe = !(position.by_colour(us) | west | east);
    let mut score = BISHOP_PAIR * i32::from(position.by_piece(us, Role::Bishop).several());
    for (role, per_square, per_step_inwards) in
        [(Role::Knight, 3, 6), (Role::Bishop, 3, 4), (Role::Rook, 2, 0), (Role::Queen, 1, 0)]
    {
        for square in position.by_piece(us, role) {
            let reach = attacks::of(Piece { colour: us, role }, square, position.occupied()) & safe;
            score += worth(role) + per_square * reach.len() as i32;
            score += per_step_inwards * centrality(square);
        }
    }
    for rook in position.by_piece(us, Role::Rook) {
        let own_pawns = Bitboard::file(rook.file()) & position.by_piece(us, Role::Pawn);
        score += ROOK_ON_OPEN_FILE * i32::from(own_pawns.is_empty());
    }
    score
}

/// The king should hide while the enemy has pieces, come out as they go, and then help to mate.
#[inline(always)]
fn king(position: &Position, us: Colour) -> i32 {
    let (king, enemy_king) = (position.king(us), position.king(!us));
    let shield = attacks::king(king) & position.by_piece(us, Role::Pawn);
    let hidden = KING_AT_HOME[usize::from(king.file())] + PAWN_BEFORE_KING * shield.len() as i32
        - 25 * i32::from(us.nth_rank(king.rank()));
    let active = 10 * centrality(king);
    let danger = force(position, !us).min(FULL_FORCE);
    let mut score = (hidden * danger + active * (FULL_FORCE - danger)) / FULL_FORCE;
    if danger <= worth(Role::Rook) && force(position, us) >= danger + worth(Role::Bishop) {
        let gap = king.file().abs_diff(enemy_king.file()) + king.rank().abs_diff(enemy_king.rank());
        score += 20 * (6 - centrality(enemy_king)) + 10 * (14 - i32::from(gap));
    }
    score
}

/// The worth of a side's pieces other than pawns.
#[inline(always)]
fn force(position: &Position, side: Colour) -> i32 {
    let of_role = |&role| worth(role) * position.by_piece(side, role).len() as i32;
    Role::PROMOTIONS.iter().map(of_role).sum()
}

/// From 0 in a corner to 6 in the centre.
#[inline(always)]
fn centrality(square: Square) -> i32 {
    inwards(square.file()) + inwards(square.rank())
}

/// How far a file or rank is from the nearer edge.
#[inline(always)]
fn inwards(line: u8) -> i32 {
    line.min(7 - line).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    fn score(fen: &str) -> i32 {
        evaluate(&Position::from_fen(fen, Rules::Standard).unwrap())
    }

    #[test]
    fn both_colours_are_judged_alike() {
        let white = score("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - -");
        assert_eq!(white, score("r3k2r/pppbbppp/2n2q1P/1P2p3/3pn3/BN2PNP1/P1PPQPB1/R3K2R b - -"));
        assert_eq!(white, -score("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b - -"));
    }

    #[test]
    fn a_bare_king_is_worse_off_in_the_corner() {
        assert!(score("k7/8/2K5/8/8/8/8/7R w - -") > score("8/8/2K5/4k3/8/8/8/7R w - -"));
    }
}
