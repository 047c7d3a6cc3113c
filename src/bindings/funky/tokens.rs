//! The private protocol between the board and the Python classes of `boardwright.tokens`.

use pyo3::intern;
use pyo3::prelude::*;

use super::PyFunkyBoard;
use crate::bindings::arguments::{items, step, text};
use crate::bindings::errors::{refusal, shown, wrong_type};
use crate::bindings::source::MOST_REDRAWS;
use crate::funky::{MAX_REACH, MAX_STEPS, Movement, Square, Steps, Symbol};

/// The symbol as a plain string, if a token may have it.
#[pyfunction]
pub fn check_symbol(symbol: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(Symbol::new(&text("a token's symbol", symbol)?)?.as_str().to_owned())
}

/// The steps as plain pairs, if a token may have them.
#[pyfunction]
pub fn check_steps(steps: &Bound<'_, PyAny>) -> PyResult<Vec<(i16, i16)>> {
    let given = items("steps", steps, MAX_STEPS)?;
    given.iter().map(|given| step("a step", given, -MAX_REACH..=MAX_REACH)).collect()
}

pub fn check_is_token(token: &Bound<'_, PyAny>) -> PyResult<()> {
    let is_token = token.get_type().hasattr(intern!(token.py(), "_approach"))?;
    if is_token { Ok(()) } else { Err(wrong_type("token", "a FunkyToken", token)) }
}

/// The symbol of a token that is on no board yet.
pub fn symbol_of_newcomer(token: &Bound<'_, PyAny>) -> PyResult<Symbol> {
    check_is_token(token)?;
    let py = token.py();
    let symbol = Symbol::new(&text("a token's symbol", &token.getattr(intern!(py, "token"))?)?)?;
    if token.call_method0(intern!(py, "_is_placed"))?.is_truthy()? {
        return Err(refusal(format!("'{}' has already been placed on a board", symbol.as_str())));
    }
    Ok(symbol)
}

/// How a token moves, if its `move` is one of ours.
pub fn built_in_movement(token: &Bound<'_, PyAny>) -> PyResult<Option<Movement>> {
    token.call_method0(intern!(token.py(), "_built_in_movement"))?.extract()
}

impl FromPyObject<'_, '_> for Movement {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (kind, option): (String, Bound<'_, PyAny>) = value.extract()?;
        Ok(match kind.as_str() {
            "step" => Self::Step { diagonals: option.extract()? },
            "jump" => Self::Jump { may_stay: option.extract()? },
            _ => {
                let (steps, wrap) = option.extract()?;
                Self::Steps(Steps::new(check_steps(&steps)?, wrap).into())
            }
        })
    }
}

impl PyFunkyBoard {
    pub(super) fn seat(
        &mut self,
        token: &Bound<'_, PyAny>,
        symbol: Symbol,
        square: Square,
    ) -> PyResult<()> {
        if self.find(token).is_some() {
            return Err(refusal("one token cannot be placed twice"));
        }
        self.seats.insert(token.as_ptr().addr(), self.board.place(symbol, square)?);
        self.tokens.push(token.clone().unbind());
        Ok(())
    }

    pub(super) fn find(&self, token: &Bound<'_, PyAny>) -> Option<usize> {
        self.seats.get(&token.as_ptr().addr()).copied()
    }

    pub(super) fn seat_of(slf: &Bound<'_, Self>, token: &Bound<'_, PyAny>) -> PyResult<usize> {
        let Some(seat) = slf.try_borrow()?.find(token) else {
            check_is_token(token)?;
            return Err(refusal(format!("{} has not been placed on this board", shown(token))));
        };
        Ok(seat)
    }
}

#[pymethods]
impl PyFunkyBoard {
    fn _holds(&self, token: &Bound<'_, PyAny>) -> bool {
        self.find(token).is_some()
    }

    fn _position_of(&self, token: &Bound<'_, PyAny>) -> Option<(u16, u16)> {
        self.board.square_of(self.find(token)?).map(|square| (square.row(), square.column()))
    }

    /// The square that a built-in movement chooses. The generator may be Python's, and may be stuck.
    fn _draw_target(
        slf: &Bound<'_, Self>,
        token: &Bound<'_, PyAny>,
        movement: Movement,
    ) -> PyResult<(u16, u16)> {
        let (seat, source) = (Self::seat_of(slf, token)?, Self::source(slf)?);
        let (from, size) =
            slf.try_borrow().map(|this| (this.board.origin(seat), this.board.size()))?;
        let from = from?;
        let choices = if let Movement::Steps(steps) = &movement { steps.count().max(1) } else { 1 };
        let tries = MOST_REDRAWS * choices;
        for _ in 0..tries {
            if let Some(to) = source.draw(|rng| movement.borrowed().attempt(from, size, rng))? {
                return Ok((to.row(), to.column()));
            }
        }
        Err(refusal(format!(
            "the generator gave {} no square that it may move to in {tries} tries",
            shown(token)
        )))
    }
}
