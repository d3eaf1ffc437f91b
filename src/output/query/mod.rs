//! What a run lists, tests and counts.
//!
//! A job declares its columns (`column`), and the user's flags name some of them (`options`). A selection puts the two
//! together (`selection`, whose work is done in `resolved`), so that each value that the run needs has a `source`.
//! A `binding` says where one input has the columns that are not the job's.
//!
//! `condition` is one `--where`, and `order` says how values compare. `--by` and `--unique` pack values into `keys`.
//! `counts` grow while the run goes on, and a `tally` is the same counts once they are finished, and
//! sorted by `key_columns`.

pub mod binding;
pub mod column;
pub mod condition;
pub mod counts;
pub mod in_play;
mod key_columns;
pub mod keys;
pub mod options;
mod order;
pub mod resolved;
pub mod selection;
pub mod source;
pub mod tally;
