//! What the pages of `--report` share. A page is drawn from counts that were made in the same pass as
//! the main output.

use std::collections::BTreeMap;

use super::{AxisTitles, Bar, ChartColour, Html, Page, SectionWidth, Series};
use crate::output::{ColumnName, Rows, Tallies, Tally, html};
use crate::text::{counted, grouped};

/// A table on a page stops after this many rows.
pub const MAX_ROWS: usize = 200;
/// A histogram with a wider range puts several numbers into each column.
const MAX_CHART_COLUMNS: u128 = 100;
/// A table of counts with more columns takes the page's whole width.
const MAX_NARROW_COLUMNS: usize = 5;

/// What a page is drawn from.
pub struct ReportData<'a> {
    /// The names of the inputs, for the subtitle.
    pub inputs: &'a str,
    pub tallies: &'a Tallies,
    /// The table of `--by`.
    pub by: Option<&'a Tally>,
}

impl ReportData<'_> {
    /// The counts by one output column, which the job must have asked for.
    pub fn histogram(&self, column: &str) -> Histogram {
        Histogram::of(self.tallies.by(&[ColumnName::own(column)]), None)
    }

    /// How many records passed the filters. The job must have asked for their counts by `problem`.
    pub fn records(&self) -> u128 {
        self.tallies.by(&[ColumnName::own("problem")]).groups().map(|([], count)| count).sum()
    }

    /// Adds the counts by `problem`, which the job must have asked for.
    pub fn add_problems(&self, page: &mut Page) {
        let groups = self.tallies.by(&[ColumnName::own("problem")]).groups();
        let mut bars = Vec::new();
        for ([problem], count) in groups {
            if let Some(code) = problem.as_text() {
                bars.push(Bar { label: code.to_owned(), colour: ChartColour::Pink, count, expected: None });
            }
        }
        if bars.is_empty() {
            page.remark("No record had a problem.");
            return;
        }
        let chart = html::bar_chart(&bars, bars.iter().map(|bar| bar.count).sum(), "Share of the problems");
        page.section("Problems", "Records by their first problem.", chart);
    }

    /// Adds the table of `--by`, if there is one, and ends the page.
    pub fn finish(&self, mut page: Page) -> String {
        if let Some(tally) = self.by {
            let mut table = Rows::new(tally.headings());
            for row in tally.rows().take(MAX_ROWS) {
                table.push(row);
            }
            let width =
                if table.headings().len() > MAX_NARROW_COLUMNS { SectionWidth::Full } else { SectionWidth::Half };
            page.sized_section(width, "Counts", &rows_note(tally.len(), "group"), html::table(&table));
        }
        page.finish()
    }
}

/// Says how many rows a table has, and whether it was cut short.
pub fn rows_note(rows: usize, noun: &str) -> String {
    if rows > MAX_ROWS {
        format!("The first {MAX_ROWS} of {}.", counted(rows, noun))
    } else {
        format!("{}.", counted(rows, noun))
    }
}

/// How often each number came.
pub struct Histogram(BTreeMap<u128, u128>);

/// One of the parts that a histogram's counts are split into, such as the drawn games.
pub struct StackedPart<'a> {
    pub name: &'a str,
    pub colour: ChartColour,
    pub histogram: &'a Histogram,
}

/// From numbers and their counts. A number may come more than once.
impl FromIterator<(u128, u128)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (u128, u128)>>(counts: I) -> Self {
        let mut sums = BTreeMap::new();
        for (number, count) in counts {
            *sums.entry(number).or_default() += count;
        }
        Self(sums)
    }
}

impl Histogram {
    /// The groups of `tally` by their first value. With `only`, just those that have it as their second value.
    pub fn of(tally: &Tally, only: Option<&str>) -> Self {
        let wanted = tally.groups().filter(|([_, second], _)| only.is_none() || second.as_text() == only);
        wanted.filter_map(|([first, _], count)| Some((first.as_integer()?, count))).collect()
    }

    /// Each number, rising, and its count.
    pub fn iter(&self) -> impl Iterator<Item = (u128, u128)> {
        self.0.iter().map(|(&number, &count)| (number, count))
    }

    /// The lowest number and the highest.
    pub fn range(&self) -> Option<(u128, u128)> {
        Some((*self.0.keys().next()?, *self.0.keys().next_back()?))
    }

    pub fn total(&self) -> u128 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(&number, &count)| number as f64 * count as f64).sum::<f64>() / self.total().max(1) as f64
    }

    /// The lowest number that at least `percent` of all do not exceed.
    pub fn percentile(&self, percent: u128) -> Option<u128> {
        let total = self.total();
        let mut so_far = 0;
        for (number, count) in self.iter() {
            so_far += count;
            if so_far * 100 >= total * percent {
                return Some(number);
            }
        }
        None
    }

    /// The sum of the counts of these numbers.
    pub fn within(&self, numbers: impl std::ops::RangeBounds<u128>) -> u128 {
        self.0.range(numbers).map(|(_, count)| count).sum()
    }

    /// The share of the numbers from `lowest` up, as a percentage.
    pub fn percent_from(&self, lowest: u128) -> String {
        percent(self.within(lowest..), self.total())
    }

    /// The first number of each column, and how many numbers a column covers.
    fn bins(&self) -> (Vec<u128>, u128) {
        let (low, high) = self.range().unwrap_or_default();
        let width = (high - low) / MAX_CHART_COLUMNS + 1;
        ((low..=high).step_by(width as usize).collect(), width)
    }

    /// A chart over this histogram's range, of `parts` that add up to it.
    pub fn stacked(&self, parts: &[StackedPart], titles: AxisTitles) -> Html {
        let (firsts, width) = self.bins();
        let series = parts.iter().map(|&StackedPart { name, colour, histogram }| Series {
            name,
            colour,
            counts: firsts.iter().map(|&first| histogram.within(first..first + width)).collect(),
        });
        let labels: Vec<String> = firsts.iter().map(grouped).collect();
        html::column_chart(&labels, &series.collect::<Vec<_>>(), titles)
    }

    /// A chart in one colour.
    pub fn chart(&self, titles: AxisTitles) -> Html {
        let name = titles.y.to_lowercase();
        self.stacked(&[StackedPart { name: &name, colour: ChartColour::Blue, histogram: self }], titles)
    }
}

/// A share such as `12.5%`.
pub fn percent(part: u128, whole: u128) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
