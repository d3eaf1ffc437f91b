//! Batch analysis of tic-tac-toe, Connect Four and gomoku logs, word lists and bingo decks.

mod error;
mod input;
mod random;
mod simd;
mod text;
