//! The clocks and evaluations that comments hold, as in `[%clk 0:03:00]` and `[%eval #-3,20]`.

use super::Line;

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
                        evaluation(rest).map(Reading::Evaluation)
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

fn evaluation(rest: &[u8]) -> Option<Evaluation> {
    let argument = argument(rest)?;
    let (score, depth) = match argument.split_once(',') {
        Some((score, depth)) => (score.trim_ascii(), Some(depth.trim_ascii().parse().ok()?)),
        None => (argument, None),
    };
    Some(match score.strip_prefix('#') {
        Some(moves) => {
            let pawns = if moves.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY };
            Evaluation { pawns, mate: Some(moves.parse().ok()?), depth }
        }
        None => Evaluation {
            pawns: score.parse().ok().filter(|p: &f64| p.is_finite())?,
            mate: None,
            depth,
        },
    })
}
