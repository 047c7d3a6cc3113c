//! The race's exact odds, worked backwards from the corner.

use super::{Move, Player, Position};
use crate::engine::{Engine, Odds};
use crate::interrupt::{Interrupt, Interrupted};

/// The chance that each seat wins, and the mean number of moves left.
type Value = [f64; 3];

impl super::Game {
    /// The odds from here, or `None` if a player is scripted and so has no odds of its own.
    pub fn odds(
        &self,
        players: &[Player],
        interrupt: &dyn Interrupt,
    ) -> Result<Option<Odds>, Interrupted> {
        if players.iter().any(|player| matches!(player, Player::Scripted(_))) {
            return Ok(None);
        }
        let start = self.position();
        // A move leads to this row or the one below, so two rows of values, by seat to move, do.
        let mut row = vec![[Value::default(); 2]; start.columns_left as usize + 1];
        let mut below = row.clone();
        for rows_left in 0..=start.rows_left {
            interrupt.check()?;
            std::mem::swap(&mut row, &mut below);
            for columns_left in 0..=start.columns_left {
                let position = Position { rows_left, columns_left };
                row[columns_left as usize] = std::array::from_fn(|seat| {
                    value(position, seat, &players[seat], |next| {
                        let values = if next.rows_left == rows_left { &row } else { &below };
                        values[next.columns_left as usize][1 - seat]
                    })
                });
            }
        }
        let [first, second, mean_length] = row[start.columns_left as usize][self.seat_to_move()];
        Ok(Some(Odds { win_probability: vec![first, second], mean_length }))
    }
}

#[inline(always)]
fn value(
    position: Position,
    seat: usize,
    player: &Player,
    value_of: impl Fn(Position) -> Value,
) -> Value {
    if position.is_corner() {
        return [seat as f64, 1.0 - seat as f64, 0.0];
    }
    let choices: &[Move] = if *player == Player::Perfect {
        &[position.perfect_move()]
    } else {
        position.legal_moves()
    };
    let mut total = [0.0, 0.0, choices.len() as f64];
    for &step in choices {
        let next = value_of(position.after(step));
        total = std::array::from_fn(|index| total[index] + next[index]);
    }
    total.map(|sum| sum / choices.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interrupt::Never;
    use crate::knight::Game;

    #[test]
    fn player_one_always_wins_in_863_over_81_moves() {
        let odds =
            Game::default().odds(&[Player::Perfect, Player::Random], &Never).unwrap().unwrap();
        assert_eq!(odds.win_probability, [1.0, 0.0]);
        assert!((odds.mean_length - 863.0 / 81.0).abs() < 1e-12);
    }
}
