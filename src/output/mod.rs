//! From judged records to files, for every command: rows, counts, problems and reports.
//!
//! Each worker fills a [`Sink`] of its own with one chunk's results. [`Output`] takes the sinks in
//! input order, so nothing that it writes depends on the number of threads.

mod console;
mod counts;
mod destination;
mod encode;
mod problems;
pub mod report;
mod rows;
mod sheet;
mod sink;
mod table;
mod value;
mod writer;

pub use console::Console;
pub use counts::Tally;
pub use destination::{Destination, is_same_file};
pub use encode::Format;
pub use problems::Problem;
pub use sheet::{Binding, Origin, Request, View};
pub use sink::Sink;
pub use table::{Colour, Style};
pub use value::{Column, Kind, Table, Value};
pub use writer::{Output, OutputOptions};
