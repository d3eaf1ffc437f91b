//! Everything between a job's rows and the files that a run leaves: filters, counts, problems and formats.
//!
//! Rows hold typed [`Value`]s all the way. Text is made last, by a [`Writer`], and is never parsed back.
//!
//! ```text
//! a job's row -> --where -> --unique -> listed columns -> Rows -> Writer -> Destination
//!                                    \-> a key -> Counts -> Tally
//! ```
//!
//! # One row's way to the file
//!
//! Take `gridtally moves log.csv --where result=A --keep first -o wins.csv`.
//!
//! 1. The job declares its [`Column`]s. Each has a name, a type, and a function that gets its value from one of the
//!    job's rows.
//! 2. The flags arrive as a [`Query`]. A [`Selection`] resolves their names once: `result` is a column of the job's,
//!    and `first` is not, so it must be one of the input's.
//! 3. When `log.csv` is opened, the [`Collector`] finds `first` in it, and notes the position in a [`Binding`].
//! 4. A worker processes a record of its chunk, and pushes the row into its own [`Sink`]. The sink tests `result=A`,
//!    and copies the listed values into its [`Rows`]. With `--by`, it would count the row instead.
//! 5. Once the chunks before have been processed, the sink learns the ordinal of its first record. The worker then has
//!    the [`Writer`] encode the rows as CSV. Workers do that in parallel.
//! 6. The collector takes the sinks in input order, so nothing depends on the number of threads. It hands the encoded
//!    rows to the [`Listing`], which writes the header before the first of them.
//! 7. The bytes go to a [`Destination`], which puts `wins.csv` in place when the run has succeeded.
//!
//! A fast path shortens step 4. Most records of a log come out alike, so it makes their row once, as a *cached
//! verdict*, and then pushes only a *verdict id* for each record.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `value`, `row`, `rows` | A cell, a row, and the rows of a chunk or a table |
//! | `query/` | Columns, the selection, bindings, conditions and counts |
//! | `lookup`, `accumulator` | How a row is tested, listed and counted, in a sink and in the collector alike |
//! | `sink/` | One worker's results, and its cached verdicts |
//! | `collector`, `totals` | The results of the whole run, in input order |
//! | `problems`, `listener` | Bad records, and whoever receives the problems, notices and progress |
//! | `listing`, `writers/` | A table on its way out, and the formats |
//! | `destination/` | Standard output, or a file that is replaced at the end |
//! | `style`, `html/` | Values and colours for people, and the pages of `--report` |

mod accumulator;
mod collector;
mod destination;
pub mod html;
mod listener;
mod listing;
mod lookup;
mod problems;
mod projection;
mod query;
mod row;
mod rows;
mod sink;
mod style;
mod totals;
mod value;
mod writers;

pub use collector::{Collected, Collector};
pub use destination::{Codec, Destination, is_same_file};
pub use listener::{Listener, Problem};
pub use listing::Listing;
pub use problems::{ChunkProblem, EarlierReading, ProblemLog};
pub use projection::Projection;
pub use query::binding::{Binding, RowOrigin};
pub use query::column::{Column, ColumnType, Heading};
pub use query::condition::ColumnFilter;
pub use query::counts::Counts;
pub use query::keys::KeySet;
pub use query::options::{ColumnName, Query};
pub use query::selection::{ListingMode, Selection};
pub use query::tally::{Tallies, Tally};
pub use row::Row;
pub use rows::Rows;
pub use sink::{CachedRecords, FilterResult, RecordRows, Search, Sink};
pub use style::{Colour, TerminalStyle};
pub use totals::Totals;
pub use value::Value;
pub use writers::{CallerWriter, OutputFormat, Writer, push_to_json_list};
