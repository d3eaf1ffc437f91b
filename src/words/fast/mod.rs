//! The fast paths for words.

pub mod alphabet;
mod counting;
pub mod intersection;
pub mod prefilter;
pub mod word_list;
