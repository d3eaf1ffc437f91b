//! Batch analysis of tic-tac-toe, Connect Four and gomoku logs, word lists and bingo decks.

pub mod bingo;
mod error;
pub mod game;
mod input;
mod output;
mod pipeline;
mod random;
mod simd;
mod text;
pub mod words;
