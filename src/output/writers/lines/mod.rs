//! The row encoder, for the formats in which a row is a line: CSV and JSON Lines.
//!
//! It is written by hand because it is on the hot path. For a row such as `123456,A,5,1 5 9,` the `csv` crate writes
//! about 12 million rows a second on one core, which is fewer than the fast paths read games.
//!
//! A format gives only its punctuation, as a [`LineSyntax`]. `encoder` then picks one of three ways for each row:
//!
//! | File | Writes | By |
//! |---|---|---|
//! | `verdict_rows` | a cached verdict | copying text that was made once |
//! | `plain_rows` | small integers and short, harmless text | copies of fixed length, and `digits` |
//! | `syntax` | any row | a call for each cell |

mod digits;
mod encoder;
mod plain_rows;
mod syntax;
mod verdict_rows;

pub use encoder::encode;
pub use syntax::{LineSyntax, PlainPunctuation};
