//! The `bingo` commands. Those that read a deck find its cards through one [`Deck`](deck::Deck).

mod audit;
mod check;
mod claim;
pub mod deal;
mod deck_loader;
mod fast_scorer;
mod first_cards;
pub mod generate;
mod lengths;
mod odds;
mod print;
mod prizes;
mod report;
mod score;
mod scorer;
mod simulate;
pub mod summary;
mod thorough;
mod winners;
mod winning_call;

pub use audit::Audit;
pub use check::Check;
pub use odds::Odds;
pub use print::print;
pub use prizes::Prizes;
pub use score::Score;
pub use simulate::Simulate;
