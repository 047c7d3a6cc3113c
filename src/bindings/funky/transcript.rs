//! A funky game's moves as small numbers, from which it can be shown again without its tokens' help.
//!
//! The turns come first. Then a move is its seat + 1, its row and its column. A token that was
//! placed is 0, its row, its column, its seat, the length of its symbol, and that symbol's bytes.

use pyo3::prelude::*;

use super::PyFunkyBoard;
use crate::bindings::errors::refusal;
use crate::bindings::memory::{check_room, with_room};
use crate::funky::{Board, Square};

/// The count of passes is written in three parts, since a number may not be 0xFFFF.
const SHIFTS: [u32; 3] = [0, 15, 30];

pub fn write(board: &Board, since: usize) -> PyResult<Vec<u16>> {
    if board.placements().len() >= usize::from(u16::MAX - 1) {
        return Err(refusal("this game has too many tokens for its moves to be kept"));
    }
    check_room(board.history().len(), 64)?;
    let (passes, last_mover) = board.turns();
    let mut numbers = SHIFTS.map(|shift| (passes >> shift & 0x7FFF) as u16).to_vec();
    numbers.push(last_mover.map_or(0, |seat| seat as u16 + 1));
    let mut placed =
        (0..).zip(board.placements()).filter(|(_, at)| at.moves_before >= since).peekable();
    for index in since..=board.history().len() {
        while let Some((seat, at)) = placed.next_if(|(_, at)| at.moves_before == index) {
            let symbol = at.symbol.as_str();
            numbers.extend([0, at.square.row(), at.square.column(), seat, symbol.len() as u16]);
            numbers.extend(symbol.bytes().map(u16::from));
        }
        if let Some(record) = board.history().get(index) {
            numbers.extend([record.seat() as u16 + 1, record.square.row(), record.square.column()]);
        }
    }
    Ok(numbers)
}

pub fn follow(game: &Bound<'_, PyFunkyBoard>, numbers: &[u16]) -> PyResult<()> {
    let cut_short = || refusal("the moves are cut short");
    let (&[low, middle, high, last_mover], mut rest) =
        numbers.split_first_chunk().ok_or_else(cut_short)?;
    while let Some((&[mover, row, column], after)) = rest.split_first_chunk() {
        rest = after;
        if let Some(seat) = usize::from(mover).checked_sub(1) {
            with_room(&mut game.try_borrow_mut()?.board, 1)?
                .move_token(seat, Square::new(row, column))?;
            continue;
        }
        let (&[seat, length], after) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (symbol, after) = after.split_at_checked(length.into()).ok_or_else(cut_short)?;
        rest = after;
        if usize::from(seat) == game.try_borrow()?.tokens.len() {
            // The token that was made in mid-game is gone, so one that never moves stands in.
            let symbol = String::from_utf8(symbol.iter().map(|&byte| byte as u8).collect())?;
            let token =
                game.py().import("boardwright.tokens")?.call_method1("StepToken", (symbol, ()))?;
            game.py()
                .get_type::<PyFunkyBoard>()
                .call_method1("place_token", (game, token, row, column))?;
        }
    }
    let parts = [low, middle, high].into_iter().zip(SHIFTS);
    let passes = parts.fold(0, |passes, (part, shift)| passes | u32::from(part) << shift);
    Ok(game.try_borrow_mut()?.board.set_turns(passes, usize::from(last_mover).checked_sub(1))?)
}
