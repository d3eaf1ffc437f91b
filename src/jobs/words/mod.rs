//! The `words` commands. All of them count letters with one [`Bag`](crate::words::Bag).

mod anagrams;
mod common;
pub mod detect;
mod fast;
mod letters;
mod options;
mod page;
mod rack;
mod source;
mod usage;

pub use anagrams::Anagrams;
pub use common::CommonLetters;
pub use letters::Letters;
pub use options::WordOptions;
pub use rack::Rack;
