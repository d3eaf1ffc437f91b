//! Boards from records.

mod detect;
mod drawn;
pub mod schema;
