//! Columns, filters and counts.

pub mod binding;
pub mod column;
pub mod combinations;
pub mod condition;
pub mod counts;
pub mod keys;
pub mod options;
mod order;
pub mod selection;
pub mod tally;
