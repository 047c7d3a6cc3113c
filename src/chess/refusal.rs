//! Says in words why a move is refused. The generator alone decides *that* it is.

use super::castling::{Castle, Wing};
use super::notation::{Description, Written};
use super::{Bitboard, Move, Piece, Position, Role, Rules, Square, attacks};
use crate::illegal::IllegalMove;

impl Position {
    /// Why text that fits no legal move, or several, is refused.
    pub(super) fn refuse(&self, text: &str) -> IllegalMove {
        let reason = match Written::parse(text.as_bytes()) {
            None => "it is not a move in SAN, such as Nf3, or in UCI, such as g1f3".to_owned(),
            Some(Written::Null) => "a player may not pass".to_owned(),
            Some(_) if self.is_checkmate() => "the game has ended in checkmate".to_owned(),
            Some(_) if self.is_stalemate() => "the game has ended in stalemate".to_owned(),
            Some(Written::Castle(wing)) => self.why_not_castle(wing),
            Some(Written::Step(described)) => self.why_not_described(described),
        };
        IllegalMove::new(text, reason)
    }

    /// Such as "the rook on e8".
    fn name(&self, square: Square) -> String {
        format!("the {} on {square}", self.role_on(square))
    }

    fn names(&self, squares: Bitboard) -> String {
        squares.into_iter().map(|square| self.name(square)).collect::<Vec<_>>().join(" and ")
    }

    fn why_not_described(&self, mut described: Description) -> String {
        let (us, to) = (self.turn, described.to);
        let reaching = |described, blockers| -> Bitboard {
            let reaches = |&from: &Square| {
                let piece = Piece { colour: us, role: self.role_on(from) };
                self.pattern_reach(piece, from, blockers).contains(to)
                    || blockers == Bitboard::EMPTY
                        && attacks::of(piece, from, blockers).contains(to)
            };
            self.candidates(described).into_iter().filter(reaches).collect()
        };
        if described.or_bishop && reaching(described, Bitboard::EMPTY).is_empty() {
            described = described.as_bishop();
        }
        let legal = self.fitting(described);
        if legal.several() {
            return format!("it is ambiguous, since {} can go to {to}", self.names(legal));
        }
        let Some(role) = described.role else {
            return self.why_not(described.origins.first().unwrap_or(to), described);
        };
        // The piece that comes nearest to making the move is the one that was meant.
        let likely =
            [legal, reaching(described, self.occupied()), reaching(described, Bitboard::EMPTY)];
        match likely.into_iter().find_map(Bitboard::first) {
            Some(from) => self.why_not(from, described),
            None => (self.candidates(described).into_iter())
                .find_map(|from| self.why_not_castle_by_squares(from, to))
                .unwrap_or_else(|| format!("no {us} {role} can move to {to} that way")),
        }
    }

    fn why_not(&self, from: Square, described: Description) -> String {
        let (us, to) = (self.turn, described.to);
        let Some(piece) = self.piece_at(from) else {
            return format!("there is no piece on {from}");
        };
        let mover = self.name(from);
        if piece.colour != us {
            return format!("{mover} is {}, and it is {us}'s turn", piece.colour);
        }
        if self.origins(from.bit(), to).any() {
            return self.why_not_as_written(from, described);
        }
        if let Some(reason) = self.why_not_castle_by_squares(from, to) {
            return reason;
        }
        if from != to && self.by_colour(us).contains(to) {
            return format!("{} is in the way", self.name(to));
        }
        if !self.pattern_reach(piece, from, self.occupied()).contains(to) {
            return self.why_out_of_reach(piece, from, to);
        }
        self.why_unsafe(piece, from, to)
    }

    /// The piece may go there, so the promotion or the capture sign is wrong.
    fn why_not_as_written(&self, from: Square, described: Description) -> String {
        let choices = "a queen, rook, bishop or knight";
        match (self.promotes(from, described.to), described.promotion) {
            (true, None) => format!("a promotion must name its piece: {choices}"),
            (true, Some(role)) if !Role::PROMOTIONS.contains(&role) => {
                format!("a pawn is promoted to {choices}, not to a {role}")
            }
            (false, Some(_)) => "only a pawn that reaches the last rank is promoted".to_owned(),
            _ => format!("there is nothing to capture on {}", described.to),
        }
    }

    fn why_out_of_reach(&self, piece: Piece, from: Square, to: Square) -> String {
        if self.pattern_reach(piece, from, Bitboard::EMPTY).contains(to) {
            let way = attacks::between(from, to) | to.bit();
            let blockers = way & self.occupied();
            let nearest =
                if from.index() < to.index() { blockers.first() } else { blockers.last() };
            return format!("{} blocks the way", self.name(nearest.unwrap_or(to)));
        }
        if piece.role == Role::Pawn && attacks::pawn(piece.colour, from).contains(to) {
            let beside = Square::new(to.file(), from.rank());
            let like_en_passant = from.rank() == piece.colour.nth_rank(4)
                && self.by_piece(!piece.colour, Role::Pawn).contains(beside);
            let note = match (like_en_passant, self.rules) {
                (false, _) => "",
                (true, Rules::Exam) => ", and the exam rules have no en passant",
                (true, _) => ", and en passant is allowed only straight after the double step",
            };
            return format!("the pawn on {from} has nothing to capture on {to}{note}");
        }
        format!("a {} does not move from {from} to {to}", piece.role)
    }

    /// The move follows the piece's pattern, so it must leave the king attacked.
    fn why_unsafe(&self, piece: Piece, from: Square, to: Square) -> String {
        let us = self.turn;
        let next = self.after_unchecked(Move::new(from, to, None));
        let attackers = next.checkers(us);
        if piece.role == Role::King {
            format!("the king would be attacked on {to} by {}", next.names(attackers))
        } else if (attackers & self.checkers(us)).any() {
            format!("the king would still be in check from {}", next.names(attackers))
        } else {
            format!("{} is pinned by {}", self.name(from), next.names(attackers))
        }
    }

    /// `None` unless a move between these squares looks like an attempt to castle.
    fn why_not_castle_by_squares(&self, from: Square, to: Square) -> Option<String> {
        let us = self.turn;
        if from != self.king(us) || from.rank() != us.home_rank() || to.rank() != from.rank() {
            return None;
        }
        let (wing, is_home) = (Wing::of(to, from), from.file() == 4);
        let onto_rook = self.castling_rooks(us).contains(to)
            || is_home && to == wing.corner(us) && self.by_piece(us, Role::Rook).contains(to);
        let two_steps = is_home && from.file().abs_diff(to.file()) == 2;
        if two_steps && !onto_rook && self.rules == Rules::Chess960 {
            return Some(
                "in Chess960 the king castles by moving on to its rook, or write O-O".into(),
            );
        }
        (two_steps || onto_rook).then(|| self.why_not_castle(wing))
    }

    fn why_not_castle(&self, wing: Wing) -> String {
        let us = self.turn;
        if self.is_check() {
            return format!("the king is in check from {}", self.names(self.checkers(us)));
        }
        let Some(castle) = self.castle_on(us, wing) else {
            return match self.rules {
                Rules::Exam if self.castling_rights(us).any() => {
                    format!("there is no {us} rook on {} to castle with", wing.corner(us))
                }
                Rules::Exam => "a king that has moved or been in check may not castle".to_owned(),
                _ => format!("{us} has no right to castle there: the king or that rook has moved"),
            };
        };
        if let Some(blocker) = (castle.must_be_empty() & self.occupied()).first() {
            return format!("{} is in the way of castling", self.name(blocker));
        }
        self.why_castle_is_unsafe(castle)
    }

    fn why_castle_is_unsafe(&self, castle: Castle) -> String {
        let others = self.occupied() ^ castle.king.bit() ^ castle.rook.bit();
        for square in castle.must_be_safe(self.rules) {
            let attackers = self.attackers(square, !self.turn, others);
            if attackers.any() {
                let verb = if square == castle.king_to { "land on" } else { "cross" };
                let by = self.names(attackers);
                return format!("the king would {verb} {square}, which is attacked by {by}");
            }
        }
        "castling is written O-O or O-O-O".to_owned()
    }
}
