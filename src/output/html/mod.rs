//! One self-contained HTML page: inline SVG and CSS, no script, and nothing to fetch.

mod chart;
mod markup;
mod page;

pub use chart::{Series, Square, bars, columns, heat_map};
pub use markup::Html;
pub use page::{Page, nothing, table};
