//! The options of `words letters`, and the steps of its run.

use super::general_path::LettersJob;
use super::report;
use super::row::{letter_columns, position_columns};
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::output::{Query, RowOrigin, Totals};
use crate::setters::setters;
use crate::words::read::detect::WordKind;
use crate::words::read::options::WordOptions;

/// Counts the letters of a word list: a row for each letter. It is the command `words letters`.
#[derive(Clone, Debug)]
pub struct Letters {
    options: WordOptions,
    weighted: bool,
    weight_column: Option<String>,
    positions: bool,
}

impl Letters {
    /// The letters of the words that `options` takes.
    pub fn new(options: WordOptions) -> Self {
        Self { options, weighted: false, weight_column: None, positions: false }
    }

    setters! {
        /// Each word counts as often as the list's own count says.
        weighted: bool,
        /// A row for each letter at each position of a word.
        positions: bool,
    }

    /// Each word counts as often as this column says.
    #[must_use]
    pub fn weight(self, column: impl Into<String>) -> Self {
        Self { weighted: true, weight_column: Some(column.into()), ..self }
    }
}

impl Runnable for Letters {
    /// The rows are a summary already, so `--summary` prints the same ones.
    fn view(&self, query: &Query) -> View {
        View::rows_or_counts(query)
    }

    fn run(self, request: Request) -> Result<Totals> {
        let columns = if self.positions { position_columns() } else { letter_columns() };
        let selection = request.select(&columns)?;
        let mut job = LettersJob {
            kind: WordKind::word_list(self.options.for_list()?),
            is_weighted: self.weighted,
            weight_column: self.weight_column,
            by_position: self.positions,
        };
        let listener = request.listener;
        let mut run = request.start_computed(&selection)?;
        let total = run.read_inputs(&mut job)?;

        let words = total.words();
        let rows = total.into_rows(self.weighted);
        if rows.is_empty() && run.collector.records() > 0 {
            listener.notice("no word has a letter that counts and a length that is wanted");
        }
        let mut kept_rows = Vec::new();
        for row in rows {
            if run.collector.add_row(&RowOrigin::default(), &row, 1)? {
                kept_rows.push(row);
            }
        }
        let ending = run.end()?;
        ending.write_report(|report_data| report::draw(report_data, &kept_rows, words, self.weighted))?;
        ending.finish()
    }
}
