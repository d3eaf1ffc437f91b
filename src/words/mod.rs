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

pub(crate) mod alphabet;
mod bag;
pub(crate) mod counting;
pub(crate) mod kernel;
pub(crate) mod letters;
pub(crate) mod mask;
pub(crate) mod sieve;
pub(crate) mod spelt;
pub(crate) mod tiles;

pub use bag::Bag;
pub use letters::LetterRules;
