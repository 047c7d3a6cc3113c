//! The clocks and evaluations that comments hold, as in `[%clk 0:03:00]` and `[%eval #-3,20]`.

use super::Line;
use crate::chess::Colour;

/// An engine's verdict, from White's side.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Evaluation {
    /// White's advantage. It is infinite for a forced mate.
    pub pawns: f64,
    /// The moves to that mate, negative if Black gives it.
    pub mate: Option<i32>,
    /// How deep the search was.
    pub depth: Option<u32>,
}

impl Evaluation {
    /// As a comment holds it. The pawns always have a point, lest they be read as centipawns.
    pub(super) fn command(self) -> String {
        let score = self.mate.map_or(format!("{:.2}", self.pawns), |moves| format!("#{moves}"));
        let depth = self.depth.map_or(String::new(), |depth| format!(",{depth}"));
        format!("[%eval {score}{depth}]")
    }
}

/// What one command says.
pub enum Reading {
    /// The seconds that the mover has left.
    Clock(f64),
    Evaluation(Evaluation),
}

impl Line {
    /// Visits each command in the line's own comments, with the index of the move that it follows.
    #[inline]
    pub(super) fn for_each_reading(&self, text: &[u8], mut visit: impl FnMut(usize, Reading)) {
        for (ply, comment) in self.comments().filter(|&(ply, _)| ply > 0) {
            let mut rest = comment.of(text);
            while let Some(sign) = rest.iter().position(|&byte| byte == b'%') {
                let is_command = rest[..sign].ends_with(b"[");
                rest = &rest[sign + 1..];
                let reading = match rest {
                    [b'c', b'l', b'k', rest @ ..] => clock(rest).map(Reading::Clock),
                    [b'e', b'v', b'a', b'l', rest @ ..] => {
                        let mover =
                            if ply % 2 == 1 { self.start.turn() } else { !self.start.turn() };
                        evaluation(rest, mover).map(Reading::Evaluation)
                    }
                    _ => None,
                };
                if let Some(reading) = reading.filter(|_| is_command) {
                    visit(ply - 1, reading);
                }
            }
        }
    }

    /// For each move, the seconds that its player had left, and the evaluation after it.
    pub fn readings(&self, text: &[u8]) -> (Vec<Option<f64>>, Vec<Option<Evaluation>>) {
        let mut clocks = vec![None; self.moves.len()];
        let mut evaluations = vec![None; self.moves.len()];
        self.for_each_reading(text, |index, reading| match reading {
            Reading::Clock(seconds) => clocks[index] = Some(seconds),
            Reading::Evaluation(verdict) => evaluations[index] = Some(verdict),
        });
        (clocks, evaluations)
    }
}

/// What stands before the closing bracket, which no real command keeps waiting for long.
fn argument(rest: &[u8]) -> Option<&str> {
    let length = rest.iter().take(64).position(|&byte| byte == b']')?;
    str::from_utf8(rest[..length].trim_ascii()).ok()
}

/// Reads `h:mm:ss`, `m:ss` or seconds, with or without a fraction.
#[inline]
fn clock(rest: &[u8]) -> Option<f64> {
    if let [b' ', h, b':', m, n, b':', s, t, b']', ..] = *rest
        && let digits @ [h, m, n, s, t] = [h, m, n, s, t].map(|digit| u32::from(digit ^ b'0'))
        && digits.iter().all(|&digit| digit < 10)
    {
        return Some(f64::from(3600 * h + 600 * m + 60 * n + 10 * s + t));
    }
    let mut parts = argument(rest)?.rsplit(':').map(str::trim_ascii);
    let mut seconds = parts.next()?.parse().ok().filter(|&s: &f64| s.is_finite() && s >= 0.0)?;
    for (unit, part) in [60.0, 3600.0].into_iter().zip(&mut parts) {
        seconds += unit * f64::from(part.parse::<u32>().ok()?);
    }
    parts.next().is_none().then_some(seconds)
}

/// Reads pawns or a mate, and perhaps a depth, after a move by `mover`.
fn evaluation(rest: &[u8], mover: Colour) -> Option<Evaluation> {
    let argument = argument(rest)?;
    let (score, depth) = match argument.split_once([',', '/']) {
        Some((score, depth)) => (score.trim_ascii(), Some(depth.trim_ascii().parse().ok()?)),
        None => (argument, None),
    };
    if let Some((sign @ ("" | "+" | "-"), moves)) = score.split_once(['#', 'M']) {
        let mate: i32 = [sign, moves].concat().parse().ok()?;
        // A mate in 0 has no sign: it is the move that was just made.
        let white_wins = if mate == 0 { mover == Colour::White } else { mate > 0 };
        let pawns = if white_wins { f64::INFINITY } else { f64::NEG_INFINITY };
        return Some(Evaluation { pawns, mate: Some(mate), depth });
    }
    let number = score.parse().ok().filter(|number: &f64| number.is_finite())?;
    // ChessBase writes whole centipawns and a depth, where others write pawns with a point.
    let is_centipawns = depth.is_some() && argument.contains(',') && !score.contains('.');
    let pawns = if is_centipawns { number / 100.0 } else { number };
    Some(Evaluation { pawns, mate: None, depth })
}
