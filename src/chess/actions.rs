//! Moves as the numbers that learning tools use: those of PettingZoo's chess.
//!
//! An action is `(8 × file + rank) × 73 + kind`, for the square that the move leaves. Ranks count
//! from the mover's own side. The first 56 kinds go along a line, the next 8 are a knight's, and
//! the last 9 promote to less than a queen. A pawn that reaches the end by a line becomes a queen.

use super::{Move, Notation, Position, Role, Square};
use crate::illegal::IllegalMove;

const KINDS: usize = 73;

/// How many action numbers there are.
pub const ACTIONS: usize = 64 * KINDS;

const FIRST_JUMP: usize = 56;
const FIRST_UNDERPROMOTION: usize = 64;

/// As steps in files and ranks.
const DIRECTIONS: [(i8, i8); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const JUMPS: [(i8, i8); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
const UNDERPROMOTIONS: [Role; 3] = [Role::Knight, Role::Bishop, Role::Rook];

/// How many files and ranks a kind of move goes.
const fn displacement(kind: usize) -> (i8, i8) {
    if kind < FIRST_JUMP {
        let ((files, ranks), distance) = (DIRECTIONS[kind % 8], kind as i8 / 8 + 1);
        (files * distance, ranks * distance)
    } else if kind < FIRST_UNDERPROMOTION {
        JUMPS[kind - FIRST_JUMP]
    } else {
        ((kind - FIRST_UNDERPROMOTION) as i8 / 3 - 1, 1)
    }
}

/// By [`code`](Move::code), the action of each move of White's that promotes to nothing less than a queen.
static PLAIN_ACTIONS: [u16; 64 * 64] = {
    let mut table = [0; 64 * 64];
    let mut action = 0;
    while action < ACTIONS {
        let (file, rank, kind) = (action / KINDS / 8, action / KINDS % 8, action % KINDS);
        let (files, ranks) = displacement(kind);
        let (to_file, to_rank) = ((file as i8 + files) as usize, (rank as i8 + ranks) as usize);
        if kind < FIRST_UNDERPROMOTION && to_file < 8 && to_rank < 8 {
            table[8 * rank + file + 64 * (8 * to_rank + to_file)] = action as u16;
        }
        action += 1;
    }
    table
};

impl Position {
    /// The number of a legal move.
    #[inline(always)]
    pub fn encode(&self, step: Move) -> usize {
        // Black's moves are White's with both ranks mirrored.
        let mirror = 0b111_000_111_000 * self.turn as usize;
        let plain = usize::from(PLAIN_ACTIONS[(step.code() ^ mirror) % PLAIN_ACTIONS.len()]);
        let Some(role) = step.promotion() else { return plain };
        UNDERPROMOTIONS.iter().position(|&lesser| lesser == role).map_or(plain, |piece| {
            let direction = usize::from(step.to().file() + 1 - step.from().file());
            plain - plain % KINDS + FIRST_UNDERPROMOTION + 3 * direction + piece
        })
    }

    /// The legal move with a number under [`ACTIONS`], or why there is none.
    #[inline(always)]
    pub fn decode(&self, action: usize) -> Result<Move, IllegalMove> {
        let (file, rank, kind) = (action / KINDS / 8, action / KINDS % 8, action % KINDS);
        let square = |(files, ranks): (i8, i8)| {
            let (file, rank) = ((file as i8 + files) as u8, (rank as i8 + ranks) as u8);
            (file < 8 && rank < 8).then(|| Square::new(file, self.turn.nth_rank(rank)))
        };
        let Some((from, to)) = square((0, 0)).zip(square(displacement(kind))) else {
            return Err(IllegalMove::because(format!("action {action} leaves the board")));
        };
        let promotion = match kind.checked_sub(FIRST_UNDERPROMOTION) {
            Some(index) => Some(UNDERPROMOTIONS[index % 3]),
            None => self.promotes(from, to).then_some(Role::Queen),
        };
        let step = Move::new(from, to, promotion);
        if self.is_legal(step) {
            return Ok(step);
        }
        Err(step.refusal(self).within(format_args!("action {action} is not legal")))
    }

    /// Writes 1 for each legal action into [`ACTIONS`] bytes that are all 0.
    #[inline(always)]
    pub fn mark_actions(&self, mask: &mut [i8]) {
        for &step in &self.legal_moves() {
            mask[self.encode(step)] = 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn just_the_marked_actions_decode_and_each_to_its_own_move() {
        for turn in ["w", "b"] {
            let fen = format!("r3k2r/1P4P1/8/3Q4/2n5/8/1p4p1/R3K2R {turn} KQkq -");
            for rules in Rules::ALL {
                let (position, mut mask) = (Position::from_fen(&fen, rules).unwrap(), [0; ACTIONS]);
                position.mark_actions(&mut mask);
                assert_eq!(mask.iter().sum::<i8>() as u32, position.count_legal_moves());
                for (action, &mark) in mask.iter().enumerate() {
                    let again = position.decode(action).map(|step| position.encode(step));
                    assert_eq!(again.ok(), (mark == 1).then_some(action));
                }
            }
        }
    }
}
