//! Self-contained HTML pages: inline SVG and CSS, no script, and nothing to fetch.
//!
//! A `page` is made of sections, each with a table or a chart. `markup` escapes text, and `report` has what the pages
//! of all jobs share. `column_chart`, `bar_chart`, `line_chart` and `heat_map` are drawn on a `canvas` as SVG, and
//! `boards` draws positions. `lists` has the charts with a line for each of many things. `cards` is a page of another
//! kind: bingo cards to print.

mod bar_chart;
mod boards;
mod canvas;
mod cards;
mod column_chart;
mod heat_map;
mod line_chart;
mod lists;
mod markup;
mod page;
pub mod report;

pub use bar_chart::{Bar, bar_chart};
pub use boards::{BoardFigure, GridSize, Spot, boards};
pub use canvas::ChartColour;
pub use cards::{CardLayout, END_OF_CARDS, NEXT_SHEET, start_of_cards};
pub use column_chart::{AxisTitles, Series, column_chart};
pub use heat_map::{HeatSquare, heat_map};
pub use line_chart::{MAX_LINES, ShareLine, line_chart};
pub use lists::{Interval, Matrix, Meter, Shade, intervals, matrix, meters};
pub use markup::Html;
pub use page::{Page, SectionWidth, has_long_text, table};
