//! Exact scores for four in a row under gravity: a table for the opening of 7x6, and a search for the rest.
//!
//! A score here is counted in stones, as is usual for Connect Four. A win scores the number of stones that the winner
//! has left before the winning move, a draw 0, and a loss the negative of the winner's score. So winning at once with
//! `n` empty cells scores `(n + 1) / 2`, and winning with one's last stone scores 1. Such a score only changes its sign
//! from one ply to the next.
//!
//! A threat is an empty cell that would give a player four in a row, whether or not it can be played yet. A position
//! is open if its score takes a search: the mover cannot win at once, need not lose at once, and more than two cells
//! are empty.
//!
//! - `solver` is the way in. It narrows a score down by repeated searches.
//! - `bitboard` has the operations on sets of cells, and `position` the positions that are made of them.
//! - `search` is the null-window search. It works on `children`, which are all moves of a position in one vector.
//!   `follow_up` proves draws and wins without searching, `move_order` guesses the best move, and `transposition`
//!   remembers what has been proven.
//! - `opening` looks up early positions in `opening.bin`, whose format is that of `retrieval`. `opening_builder` and
//!   `retrieval_builder` make that file.

mod bitboard;
mod children;
mod follow_up;
mod move_order;
mod opening;
mod position;
mod retrieval;
mod search;
mod solver;
mod transposition;

#[cfg(feature = "opening-table")]
pub mod opening_builder;
#[cfg(any(test, feature = "opening-table"))]
mod retrieval_builder;
#[cfg(test)]
mod tests;

pub use solver::ConnectFourSolver;
