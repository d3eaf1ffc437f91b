//! The HTML report of `moves`. It is drawn from counts that are made in the same pass as the main output.
//!
//! `page` says what must be counted, and puts the sections in order. They come from `players` (ratings and standings),
//! `results` (how the games ended), `review` (misses) and `boards` (openings and blunders).

mod boards;
mod page;
mod players;
mod results;
mod review;

pub use boards::add_blunders;
pub use page::{draw, opening_tally_keys, tally_keys};
pub use players::{PlayerTables, add_players};
pub use review::explain_misses;
