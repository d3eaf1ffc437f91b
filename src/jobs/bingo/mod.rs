//! The `bingo` commands. Those that read a deck find its cards through one [`Deck`](deck::Deck).

mod audit;
pub mod calls;
mod check;
mod claim;
mod columns;
pub mod deal;
mod deck;
pub mod detect;
mod drum;
mod fast;
mod fast_scorer;
mod first_cards;
mod geometry;
mod grids;
mod lengths;
mod odds;
mod page;
mod preamble;
mod print;
mod prizes;
mod score;
mod scorer;
mod simulate;
mod source;
pub mod summary;
mod thorough;
mod winners;
mod winning_call;

pub use audit::Audit;
pub use check::Check;
pub use deck::DeckOptions;
pub use odds::Odds;
pub use print::print;
pub use prizes::Prizes;
pub use score::Score;
pub use simulate::Simulate;
