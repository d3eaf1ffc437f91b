//! Words from records.

pub mod detect;
mod long;
pub mod options;
pub mod schema;
pub mod tile_values;
pub mod weights;
