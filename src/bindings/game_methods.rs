//! The methods that every game has, written once.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::errors::refusal;

/// `__array__` and the pictures, for a class with `to_numpy`. `$drawing` names its scene.
macro_rules! view_methods {
    ($Class:ty, $drawing:literal) => {
        #[pymethods]
        impl $Class {
            #[classattr]
            fn _drawing_() -> &'static str {
                concat!("boardwright.display.", $drawing)
            }

            #[pyo3(signature = (dtype=None, copy=None))]
            fn __array__<'py>(
                slf: &Bound<'py, Self>,
                dtype: Option<&Bound<'py, PyAny>>,
                copy: Option<bool>,
            ) -> PyResult<Bound<'py, PyAny>> {
                $crate::bindings::game_methods::as_array(slf, dtype, copy)
            }

            /// A drawing of the board, which shows itself in Jupyter and has `save(path)`.
            ///
            /// `flipped` turns a chess board round. `theme` is "auto", "light" or "dark".
            /// `arrows` are pairs of squares, or chess moves, and `highlight` is squares. `heat` is
            /// an array laid out as `to_numpy()` is. `size` is the width in pixels.
            #[pyo3(signature = (**options))]
            #[pyo3(
                text_signature = "($self, *, flipped=False, theme='auto', arrows=(), highlight=(), heat=None, size=None)"
            )]
            fn picture<'py>(
                slf: &Bound<'py, Self>,
                options: Option<&Bound<'py, pyo3::types::PyDict>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                $crate::bindings::game_methods::display("picture", slf, options)
            }

            fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                slf.call_method0("picture")?.call_method0("_repr_svg_")
            }

            fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                slf.call_method0("picture")?.call_method0("_repr_html_")
            }
        }
    };
}
pub(super) use view_methods;

/// Views, pickling, copying, replays, the widget and `boardwright._playable.Playable`, for a class
/// that is `Stored` and `Hosted`. `$controls` names what a click means in it.
macro_rules! game_methods {
    ($Class:ty, $signature:tt, $drawing:literal, $controls:literal) => {
        $crate::bindings::game_methods::view_methods!($Class, $drawing);
        $crate::bindings::state::stored_methods!($Class, $signature);

        #[pymethods]
        impl $Class {
            /// An independent copy, with the same class, attributes, history and generator state.
            fn copy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                <Self as Hosted>::duplicate(slf)
            }

            fn __copy__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                Self::copy(slf)
            }

            /// The game so far as an animation, which shows itself in Jupyter and has `save(path)`.
            ///
            /// `flipped`, `theme` and `size` are as for `picture`.
            #[pyo3(signature = (**options))]
            #[pyo3(
                text_signature = "($self, *, flipped=False, theme='auto', seconds_per_move=0.6, size=None)"
            )]
            fn replay<'py>(
                slf: &Bound<'py, Self>,
                options: Option<&Bound<'py, pyo3::types::PyDict>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                $crate::bindings::game_methods::display("replay", slf, options)
            }

            /// A board to play on by clicking, in Jupyter. Its moves are made in this very game.
            ///
            /// You have the side that is to move, and `opponent`, which is any player, replies.
            /// Without one you move for both sides. In the funky game a click moves the next token.
            #[pyo3(signature = (opponent=None))]
            fn widget<'py>(
                slf: &Bound<'py, Self>,
                opponent: Option<&Bound<'py, PyAny>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                slf.py().import("boardwright._widget")?.call_method1("widget", (slf, opponent))
            }

            #[classattr]
            fn _controls_() -> &'static str {
                concat!("boardwright._widget.controls:", $controls)
            }

            #[classattr]
            fn _unit_() -> &'static str {
                <Self as Hosted>::UNIT
            }

            #[getter]
            fn _seats_(&self) -> Vec<String> {
                self.seat_names()
            }

            #[getter]
            fn _moves_made_(&self) -> usize {
                $crate::engine::Engine::moves_made(self.engine())
            }

            #[getter]
            fn _ending_<'py>(
                slf: &Bound<'py, Self>,
            ) -> PyResult<$crate::bindings::play::Verdict<'py>> {
                <Self as Hosted>::verdict(slf)
            }

            fn _check_<'py>(
                slf: &Bound<'py, Self>,
                players: Option<&Bound<'py, PyAny>>,
                max_moves: Option<&Bound<'py, PyAny>>,
            ) -> PyResult<()> {
                $crate::bindings::analysis::check(slf, players, max_moves)
            }

            fn _play_(
                slf: &Bound<'_, Self>,
                rng: &Bound<'_, PyAny>,
                options: &Bound<'_, pyo3::types::PyDict>,
            ) -> PyResult<()> {
                <Self as Hosted>::play_with(slf, rng, options)
            }

            fn _transcript_(&self, since: usize) -> PyResult<Vec<u16>> {
                self.transcript(since)
            }

            fn _follow_(slf: &Bound<'_, Self>, numbers: Vec<u16>) -> PyResult<()> {
                <Self as Hosted>::follow(slf, &numbers)
            }

            fn _fill_<'py>(
                slf: &Bound<'py, Self>,
                recipe: $crate::bindings::analysis::Recipe<'py>,
                columns: $crate::bindings::analysis::Arrays<'py>,
                threads: &Bound<'py, PyAny>,
                report: Py<PyAny>,
            ) -> PyResult<bool> {
                use $crate::bindings::analysis::{Job, fill};
                Ok(fill(slf, Job { recipe, columns, threads, report, counted: None })?.is_some())
            }

            fn _count_<'py>(
                slf: &Bound<'py, Self>,
                recipe: $crate::bindings::analysis::Recipe<'py>,
                columns: $crate::bindings::analysis::Arrays<'py>,
                threads: &Bound<'py, PyAny>,
                report: Py<PyAny>,
                captures: bool,
            ) -> PyResult<Option<$crate::bindings::analysis::Counts<'py>>> {
                use $crate::bindings::analysis::{Job, fill};
                use $crate::simulate::Counted;
                let counted = Some(if captures { Counted::Captures } else { Counted::All });
                fill(slf, Job { recipe, columns, threads, report, counted })
            }

            #[getter]
            fn _shape_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                slf.py().get_type::<Self>().call_method1("to_numpy", (slf,))?.getattr("shape")
            }

            fn _landings_(&self, since: usize, captures: bool) -> Vec<usize> {
                let landings = self.landings().skip(since).flatten();
                landings.filter(|each| each.captures || !captures).map(|each| each.square).collect()
            }
        }
    };
}
pub(super) use game_methods;

pub fn as_array<'py>(
    game: &Bound<'py, PyAny>,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        return Err(refusal("a game's array is always a fresh copy, so copy=False cannot be met"));
    }
    let array = game.call_method0(pyo3::intern!(game.py(), "to_numpy"))?;
    dtype.map_or(Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))
}

/// Drawing is Python's job, and is loaded only when first asked for.
pub fn display<'py>(
    function: &str,
    game: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    game.py().import("boardwright.display._draw")?.call_method(function, (game,), options)
}
