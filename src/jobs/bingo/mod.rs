//! The `bingo` commands. Those that read a deck find its cards through one [`Deck`](deck::Deck).

mod audit;
pub mod calls;
mod check;
mod columns;
mod deck;
pub mod detect;
mod fast;
mod geometry;
mod grids;
mod odds;
mod page;
mod preamble;
mod score;
mod scorer;
mod simulate;
mod source;
pub mod summary;
mod winners;

pub use audit::Audit;
pub use check::Check;
pub use deck::DeckOptions;
pub use odds::Odds;
pub use score::Score;
pub use simulate::Simulate;
