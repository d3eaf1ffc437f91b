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

mod bag;
mod fast;
pub(crate) mod jobs;
mod letters;
mod mask;
pub(crate) mod read;
mod spelt;
mod tiles;
mod usage;

pub use bag::Bag;
pub use letters::LetterRules;
