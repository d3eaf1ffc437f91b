//! The vector kernels for words.
//!
//! They all rest on one idea. An input uses few different letters, so each letter can have a byte lane of its own, and
//! a word becomes a vector of counts. A word that has a letter with no lane is left to the general path.
//!
//! - `alphabet` learns the lanes from the sample.
//! - `word_list` finds the words of a batch of records, and `counting` turns each into its counts.
//! - `short_number` reads the count beside a word.
//! - `frequencies` adds up those counts for `words letters`, and `positions` counts letters by their place in a word.
//! - `prefilter` rules out most words for `words find` and `words rack`.
//! - `intersection` finds the letters that the words of a line share, for `words common`.

pub mod alphabet;
pub mod counting;
pub mod frequencies;
pub mod intersection;
pub mod positions;
pub mod prefilter;
pub mod short_number;
pub mod word_list;
