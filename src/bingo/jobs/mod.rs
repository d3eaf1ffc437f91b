//! The `bingo` commands. Each has a folder or a file of its name, and `prizes` is `bingo score --prizes`.
//!
//! Those that read a deck get its cards from a [`DeckSchema`](crate::bingo::read::deck::DeckSchema). They share `game`,
//! which plays one card, `win_columns`, which has the columns of a win, and `prize_list`, which has `--prizes`.
//! Those that play many games hold the deck in memory: `deck_loader` reads it into a `loaded_deck`. `drum` says which
//! balls a simulation calls.

mod audit;
mod check;
mod deck_loader;
mod drum;
mod game;
pub mod generate;
mod loaded_deck;
mod odds;
mod print;
mod prize_list;
mod prizes;
mod replay;
mod score;
mod simulate;
mod win_columns;

pub use audit::Audit;
pub use check::Check;
pub use odds::Odds;
pub use print::print_deck;
pub use prize_list::Prize;
pub use prizes::Prizes;
pub use replay::Replay;
pub use score::{Score, summary};
pub use simulate::Simulate;
