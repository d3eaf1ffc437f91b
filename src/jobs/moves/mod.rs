//! The jobs that read move logs: `moves`, `plies`, `explore` and `show`.

mod arbiter;
mod columns;
mod detect;
mod exhibits;
mod explore;
mod fast;
mod general;
mod job;
mod labels;
mod options;
mod own_rules;
mod page;
mod pen;
mod plies;
mod results;
mod review_summary;
mod show;
mod solving;
mod source;
pub mod standings;
mod verdict;

pub use explore::Explore;
pub use options::{Moves, check_notation};
pub use plies::Plies;
pub use show::Show;
pub use verdict::is_lapse;
