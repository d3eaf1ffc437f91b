//! Elo ratings fitted to all games at once, so that their order does not matter.
//!
//! This is the Bradley-Terry model, with a draw as half a win. Each player has a strength, and one who is `lead`
//! stronger than the opponent expects `1 / (1 + e^-lead)` points from a game. The fit finds the strengths under which
//! the results are most likely. Elo is the same scale stretched, so that 400 points are odds of 10 to 1. Moving first
//! can be given a strength of its own, which is called the seat advantage.
//!
//! An unbeaten player's best strength would be infinite. So each player gets half a virtual draw, shared out among the
//! opponents that they really had. A draw against an average player would keep ratings finite too, but would pull the
//! two ends of a long ladder towards each other.
//!
//! Say that Ann beats Bob in three games of four. With their two half draws she has 3.5 points from 5 games, which are
//! odds of 7 to 3, or 147.2 Elo. Ratings average 1500, so she gets 1573.6 and he gets 1426.4.
//!
//! - `elo` sets up the model, and turns strengths into ratings.
//! - `pools` finds the sets of players who can be compared at all.
//! - `likelihood` finds the best strengths, and `variance` how sure they are.
//! - `interval` has the confidence interval of a plain score.
//! - `match_results` compares just two players, and tests whether their match can stop.

mod elo;
mod interval;
mod likelihood;
mod match_results;
mod pools;
#[cfg(test)]
mod tests;
mod variance;

pub use elo::{MAX_EXACT_PLAYERS, Pairing, Rating, Ratings, fit};
pub use interval::score_interval;
pub use match_results::{MatchResults, SprtVerdict};
