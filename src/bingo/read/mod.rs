//! Cards and calls from records.

pub mod calls;
pub mod card;
mod columns;
pub mod deck;
pub mod detect;
mod geometry;
mod grids;
mod objects;
mod preamble;
pub mod source;
pub mod written;
