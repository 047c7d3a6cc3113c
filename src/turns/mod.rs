//! Any game for two who take turns, given as a table of its states and moves.
//!
//! The rules were run once, to make the table. What is left is a graph to walk and to solve.

mod components;
mod exact;
mod solve;
mod table;

pub use table::{Node, Player, Table, Walk};
