//! The jobs that read move logs: `moves`, `plies`, `explore` and `show`.

mod examples;
pub mod fast_path;
pub mod formatter;
pub mod general;
pub mod job;
pub mod options;
pub mod own_rules;
mod report;
mod review_summary;
pub mod solving;
pub mod verdict;
mod verdict_builder;

pub use options::{Moves, check_notation};
pub use verdict::is_miss_column;
