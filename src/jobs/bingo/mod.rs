//! The `bingo` commands that read a deck. All of them find its cards through one [`Deck`](deck::Deck).

mod audit;
pub mod calls;
mod check;
mod deck;
mod detect;
mod geometry;
mod score;
mod simulate;
pub mod summary;

pub use audit::Audit;
pub use check::{Check, Claim};
pub use deck::{Centre, DeckOptions, Order};
pub use score::Score;
pub use simulate::Simulate;
