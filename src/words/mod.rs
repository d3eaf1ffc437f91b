//! Words as bags of letters.
//!
//! A letter is a grapheme cluster after NFC normalisation, so composed and decomposed spellings are
//! equal, and an emoji is one letter.
//!
//! ```
//! use gridtally::words::{Bag, LetterRules};
//!
//! let rules = LetterRules::default().ignore_case(true);
//! let mut common = Bag::of("Bella", rules);
//! for word in ["label", "roller"] {
//!     common.intersect(&Bag::of(word, rules));
//! }
//! assert_eq!(common.to_string(), "ell");
//! assert_eq!(Bag::of("Listen", rules), Bag::of("silent", rules));
//! ```

// The top-level files hold the rules, and do no I/O:
//
// - `letters` says what a letter is, and `splitter` splits a word into letters.
// - `bag` is a word's letters without their order, and `sequence` is its letters in order.
// - `shape` matches a word against the like of `?a??e`, and `tiles` lays it with the tiles of a rack.
// - `index` finds the words of a list that some letters can spell.
// - `frequencies` adds up how often each letter occurs.
//
// `read` finds the words in records, `fast` holds the vector kernels, and `jobs` holds the commands.

mod bag;
mod fast;
pub(crate) mod frequencies;
mod index;
pub(crate) mod jobs;
mod letters;
pub(crate) mod read;
mod sequence;
mod shape;
mod splitter;
mod tiles;

pub use bag::Bag;
pub use letters::LetterRules;
