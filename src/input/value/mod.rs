//! A field's text as values, so that no subject needs to know how JSON, Python, NumPy or R spell a list.
//!
//! `[[0, 0], [1, 1]]`, `(0,0) (1,1)`, `0,0 1,1` and `array([[0 0] [1 1]])` are all a list of two lists.

mod colours;
mod datum;
mod parse;
mod phrases;
mod syntax;
mod words;

pub use colours::without_colours;
pub use datum::{Datum, List, Object, Tree};
pub use phrases::Separator;
pub use syntax::Syntax;
pub use words::{each_word, unquoted};

#[cfg(test)]
mod tests;
