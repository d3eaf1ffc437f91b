//! From judged records to results, for every job. Everything here works on typed values, and text is
//! made last, by a [`Writer`].
//!
//! ```text
//! a job's row -> --where -> --unique -> listed columns -> Writer
//!                                    \-> keys -> Counts -> Tally
//! ```
//!
//! A [`Selection`] says which columns all that needs. Each worker fills a [`Sink`] of its own with one
//! chunk's results, and the [`Collector`] takes the sinks in input order, so nothing depends on the
//! number of threads.

mod binding;
mod collector;
mod column;
mod combinations;
mod condition;
mod counts;
mod destination;
mod gathering;
pub mod html;
mod keys;
mod listener;
mod listing;
mod order;
mod people;
mod problems;
mod query;
mod rows;
mod selection;
mod sink;
mod tally;
mod value;
mod writers;

pub use binding::{Binding, Origin};
pub use collector::{Collector, Totals};
pub use column::{Column, Heading, Type};
pub use condition::Filter;
pub use counts::Counts;
pub use destination::{Destination, is_same_file};
pub use keys::KeySet;
pub use listener::{Listener, Problem};
pub use listing::Listing;
pub use people::{Colour, Style};
pub use problems::{ChunkProblem, ProblemLog};
pub use query::{ColumnName, Query};
pub use rows::{Row, Rows};
pub use selection::Selection;
pub use sink::{Fate, Sink};
pub use tally::{Tallies, Tally};
pub use value::Value;
pub use writers::{CallerWriter, Format, Writer, push_to_json_list, unguarded};
