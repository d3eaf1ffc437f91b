//! Proposes the layouts that a sample could have.
//!
//! Nothing is decided here. A layout is proposed if it is at all plausible, with and without a header or a title where
//! it could have one, and the ranking then shows which is right. The order counts, since the earlier wins a tie.
//!
//! | File | Job |
//! |---|---|
//! | `layouts` | Chooses which kinds of layout to propose, and in what order |
//! | `proposer` | What all kinds share: telling data from names and titles |
//! | `plain` | A record a line, blocks of lines, and Hunspell dictionaries |
//! | `tables` | Delimited text |
//! | `top_rows`, `header` | The first rows of a table, and which of them is its header |
//! | `json` | JSON values, at the top or in a list or object near it |
//! | `columnar` | Tables that JSON holds column by column |

mod columnar;
mod header;
mod json;
mod layouts;
mod plain;
mod proposer;
mod tables;
mod top_rows;

pub use layouts::{propose_layouts, propose_layouts_like};
pub use proposer::{MAX_TITLE_LINES, has_words};
