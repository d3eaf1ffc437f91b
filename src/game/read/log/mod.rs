//! Games from the records of a move log.

mod columns;
mod detect;
pub mod labels;
pub mod schema;
