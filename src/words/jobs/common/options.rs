//! The options of `words common`, and the steps of its run.

use super::job::CommonJob;
use super::report;
use super::row::{RowNeeds, columns};
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::output::{ColumnName, Query, Totals};
use crate::setters::setters;
use crate::words::read::detect::WordKind;
use crate::words::read::options::WordOptions;

/// Finds the letters that the words of a group share: a row for each group. It is the command `words common`.
#[derive(Clone, Debug)]
pub struct CommonLetters {
    options: WordOptions,
    whole_file: bool,
    first_word_order: bool,
    long: bool,
}

impl CommonLetters {
    /// A group is a line, or a list in a table or JSON.
    pub fn new(options: WordOptions) -> Self {
        Self { options, whole_file: false, first_word_order: false, long: false }
    }

    setters! {
        /// A row has one word, and consecutive rows with one id are a group.
        long: bool,
        /// Each input is one group.
        whole_file: bool,
        /// The letters come as in the first word, instead of by code point.
        first_word_order: bool,
    }
}

impl Runnable for CommonLetters {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "length")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let mut selection = request.select(&columns())?;
        let has_report = request.report.is_some();
        if has_report {
            for column in report::COUNTED_COLUMNS {
                selection.count_by(vec![ColumnName::own(column)]);
            }
        }
        let mut job = CommonJob {
            kind: WordKind { options: self.options.checked()?, is_group: true, is_long: self.long, fallback: None },
            whole_file: self.whole_file,
            first_word_order: self.first_word_order,
            has_report,
            needs: RowNeeds::of(&selection),
        };
        let mut run = request.start(&selection);
        let total = run.read_inputs(&mut job)?;
        let ending = run.end()?;
        ending.write_report(|report_data| report::draw(report_data, &total.frequencies))?;
        ending.finish()
    }
}
