//! The `words` commands.
//!
//! - `common` finds the letters that the words of a group share.
//! - `search` is `words find` and `words rack`.
//! - `anagrams` finds the words that have the same letters.
//! - `letters` counts how often each letter occurs.
//! - `generate` writes groups of random words.

mod anagrams;
mod common;
pub mod generate;
pub mod letters;
mod search;

pub use anagrams::Anagrams;
pub use common::CommonLetters;
pub use letters::Letters;
pub use search::{Find, Rack};
