//! The `words` commands. All of them count letters with one [`Bag`](crate::words::Bag).

mod anagrams;
mod common;
pub mod detect;
mod fast;
mod find;
mod letters;
mod long;
mod options;
mod page;
mod search;
mod source;
mod tile_values;
mod usage;
mod wanted;
mod weights;

pub use anagrams::Anagrams;
pub use common::CommonLetters;
pub use find::{Find, Rack};
pub use letters::Letters;
pub use options::WordOptions;
pub use tile_values::read_tile_values;
