//! Reads a field's text as values, so that no subject needs to know how JSON, Python, NumPy or R write a list.
//!
//! `[[0, 0], [1, 1]]`, `(0,0) (1,1)`, `0,0 1,1` and `array([[0 0] [1 1]])` are all a list of two lists. A subject
//! hands the text and a [`Syntax`] to [`Tree::parse`], and gets a [`Datum`].
//!
//! | File | Job |
//! |---|---|
//! | `datum` | The values, and the tree that holds them |
//! | `syntax` | What separates the items of a list of moves, cells, numbers or words |
//! | `parser` | The parser's state, and how it adds to the tree |
//! | `lists` | Parses lists and objects, and a whole text |
//! | `scalars` | Parses bare words, strings and the numbers of a numbered list |
//! | `object_list` | The members of a list of objects, without a tree |
//! | `words` | The words of a line, mostly without a tree |
//! | `phrases` | The phrases of a row, which may hold spaces |
//! | `colours` | Removes a terminal's colour codes |

mod colours;
mod datum;
mod lists;
mod object_list;
mod parser;
mod phrases;
mod scalars;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

pub use colours::without_colours;
pub use datum::{Datum, List, Object, Tree};
pub use object_list::{KeyMemory, ObjectList, WrittenValue};
pub use phrases::Separator;
pub use syntax::Syntax;
pub use words::{each_word, unquoted};
