//! The commands about the players of a log: who is best, is one better than another, and how well did each play.
//!
//! They find the players' columns unaided, and are made from counts.
//!
//! - `standings` and `compare` count games by their players and results. `counting` does that for both, with the job of
//!   `moves`.
//! - `review` counts moves by their flags, with the job of `plies`. `review_table` adds those up, and
//!   `review_report` draws its page.

mod compare;
mod counting;
mod review;
mod review_report;
pub mod review_table;
mod standings;

pub use compare::Compare;
pub use counting::ScoreBy;
pub use review::Review;
pub use standings::Standings;
