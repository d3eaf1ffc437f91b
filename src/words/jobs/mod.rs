//! The `words` commands. All of them count letters with one [`Bag`](crate::words::Bag).

mod anagrams;
mod common;
mod find;
pub mod generate;
mod letters;
mod report;
mod search;
mod wanted;

pub use anagrams::Anagrams;
pub use common::CommonLetters;
pub use find::{Find, Rack};
pub use letters::Letters;
