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

mod accumulator;
mod collector;
mod destination;
pub mod html;
mod listener;
mod listing;
mod problems;
mod query;
mod rows;
mod sink;
mod style;
mod value;
mod writers;

pub use collector::{Collected, Collector, Totals};
pub use destination::{Destination, is_same_file};
pub use listener::{Listener, Problem};
pub use listing::Listing;
pub use problems::{ChunkProblem, ProblemLog};
pub use query::binding::{Binding, Origin};
pub use query::column::{Column, Heading, Type};
pub use query::condition::Filter;
pub use query::counts::Counts;
pub use query::keys::KeySet;
pub use query::options::{ColumnName, Query};
pub use query::selection::Selection;
pub use query::tally::{Tallies, Tally};
pub use rows::{Row, Rows};
pub use sink::{FilterResult, Sink};
pub use style::{Colour, Style};
pub use value::Value;
pub use writers::{CallerWriter, Format, Writer, push_to_json_list, unguarded};
