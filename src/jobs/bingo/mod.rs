//! The `bingo` commands. Those that read a deck find its cards through one [`Deck`](deck::Deck).

mod audit;
pub mod calls;
mod check;
mod deck;
mod detect;
mod geometry;
mod odds;
mod page;
mod score;
mod simulate;
pub mod summary;
mod winners;

pub use audit::Audit;
pub use check::Check;
pub use deck::DeckOptions;
pub use odds::Odds;
pub use score::Score;
pub use simulate::Simulate;
