//! The race's exact odds, worked backwards from the corner.

use super::game::with_rules;
use super::{Game, Move, MoveSet, Player, Position, Rules, Step};
use crate::engine::Engine;
use crate::interrupt::Interrupt;
use crate::memory::try_filled;
use crate::odds::lengths::lengths;
use crate::odds::{Exact, MAX_STATES, Odds, OddsError};

/// The chance that each seat wins, and the mean number of moves left.
type Value = [f64; 3];

impl Exact for Game {
    fn odds(&self, players: &[Player], interrupt: &dyn Interrupt) -> Result<Odds, OddsError> {
        let is_perfect = which_are_perfect(players)?;
        let values =
            with_rules!(self, rules => values_at(self.position(), rules, is_perfect, interrupt))?;
        let [first, second, mean_length] = values[self.seat_to_move()];
        Ok(Odds { win_probability: vec![first, second], mean_length })
    }

    fn lengths(
        &self,
        players: &[Player],
        most: usize,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<f64>, OddsError> {
        let (is_perfect, rules) = (which_are_perfect(players)?, self.rules());
        lengths(self.position(), most, interrupt, |position, moves, next| {
            if !rules.is_over(position) {
                let choices =
                    choices(rules, position, is_perfect[(self.seat_to_move() + moves) % 2]);
                next.extend(choices.map(|step| rules.after(position, step)));
            }
        })
    }
}

fn which_are_perfect(players: &[Player]) -> Result<[bool; 2], OddsError> {
    if players.iter().any(|player| matches!(player, Player::Scripted(_))) {
        return Err(OddsError::NotBuiltIn);
    }
    Ok([0, 1].map(|seat| players[seat] == Player::Perfect))
}

/// The moves that a player may make. Each is as likely as the others.
#[inline(always)]
fn choices(rules: &(impl Rules + ?Sized), position: Position, is_perfect: bool) -> MoveSet {
    if is_perfect {
        MoveSet(1 << rules.perfect_move(position))
    } else {
        rules.legal_moves(position)
    }
}

/// The values of `start`, by the seat to move.
fn values_at(
    start: Position,
    rules: &impl Rules,
    is_perfect: [bool; 2],
    interrupt: &dyn Interrupt,
) -> Result<[Value; 2], OddsError> {
    // Only as many rows are kept as the longest step spans, and they are used in rotation.
    let fitting = rules.steps().iter().filter(|&&step| start.has_room_for(step));
    let kept = fitting.map(|step| step.down as usize).max().unwrap_or(0) + 1;
    let width = start.columns_left as usize + 1;
    if (2 * kept * width) as u64 > MAX_STATES {
        return Err(OddsError::TooManyStates {
            cause: format!("a step of {} rows and a board of {width} columns", kept - 1),
            count: "2 × (the step's rows + 1) × columns",
        });
    }
    let mut values = try_filled([Value::default(); 2], kept * width)?;
    let mut row_starts = vec![0; kept];
    for rows_left in 0..=start.rows_left {
        interrupt.report(f64::from(rows_left) / f64::from(start.rows_left + 1));
        interrupt.check()?;
        row_starts.rotate_right(1);
        row_starts[0] = rows_left as usize % kept * width;
        for columns_left in 0..=start.columns_left {
            let position = Position { rows_left, columns_left };
            values[row_starts[0] + columns_left as usize] = std::array::from_fn(|seat| {
                value(rules, position, seat, is_perfect[seat], |step| {
                    let column = (columns_left - step.right) as usize;
                    values[row_starts[step.down as usize] + column][1 - seat]
                })
            });
        }
    }
    Ok(values[row_starts[0] + start.columns_left as usize])
}

#[inline(always)]
fn value(
    rules: &impl Rules,
    position: Position,
    seat: usize,
    is_perfect: bool,
    value_of: impl Fn(Step) -> Value,
) -> Value {
    if let Some(ending) = rules.ending(position, seat) {
        return std::array::from_fn(|index| f64::from(ending.winner == Some(index)));
    }
    let choices = choices(rules, position, is_perfect);
    // A loop over the whole move array is unrolled for the usual rules.
    let (mut total, mut count) = ([0.0; 3], 0.0);
    for (index, &step) in rules.steps().iter().enumerate() {
        if choices.contains(index as Move) {
            let next = value_of(step);
            total = std::array::from_fn(|index| total[index] + next[index]);
            count += 1.0;
        }
    }
    [total[0] / count, total[1] / count, (total[2] + count) / count]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interrupt::Never;

    #[test]
    fn player_one_always_wins_in_863_over_81_moves() {
        let odds = Game::default().odds(&[Player::Perfect, Player::Random], &Never).unwrap();
        assert_eq!(odds.win_probability, [1.0, 0.0]);
        assert!((odds.mean_length - 863.0 / 81.0).abs() < 1e-12);
    }
}
