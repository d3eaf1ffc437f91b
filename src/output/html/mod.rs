//! One self-contained HTML page: inline SVG and CSS, no script, and nothing to fetch.

mod boards;
mod cards;
mod chart;
mod lists;
mod markup;
mod page;
pub mod report;

pub use boards::{Figure, Spot, boards};
pub use cards::{CardLayout, END_OF_CARDS, NEXT_SHEET, start_of_cards};
pub use chart::{Series, Square, bars, columns, heat_map};
pub use lists::{Interval, Matrix, Shade, intervals, matrix, meters};
pub use markup::Html;
pub use page::{Page, has_long_text, table};
