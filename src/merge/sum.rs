//! Adds up count tables.
//!
//! A count table has some key columns, then `count` and `share`, and then perhaps the totals of a review. The counts
//! and totals of rows with the same keys are added, and the shares are worked out afresh.

use super::row::PartCell;
use crate::error::Result;
use crate::output::{ColumnType, Counts, Heading, Listing, Tally, Value};
use crate::text::decimal;

/// The sum of the rows so far.
///
/// CSV does not say which keys are numbers, so all keys are counted as text, and parts of both formats agree. A key
/// column in which JSON or Parquet had a number is turned back into numbers when it is written.
pub struct TableSum {
    keys: Vec<Heading>,
    count: SummedColumn,
    /// The columns after the share.
    totals: Vec<SummedColumn>,
}

/// One column of numbers, added up by the keys.
struct SummedColumn {
    name: String,
    sums: Counts,
}

impl SummedColumn {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), sums: Counts::default() }
    }

    fn add(&mut self, keys: &[PartCell], cell: &PartCell) -> Result<()> {
        self.sums.add(keys.iter().map(|key| Value::Text(&key.text)), cell.whole_number(&self.name)?);
        self.sums.check_limits()
    }
}

impl TableSum {
    /// Takes the columns before `count`, and the names of those after `share`.
    pub fn new(keys: Vec<Heading>, totals: &[String]) -> Self {
        Self {
            keys,
            count: SummedColumn::new("count"),
            totals: totals.iter().map(|name| SummedColumn::new(name)).collect(),
        }
    }

    pub fn add(&mut self, row: &[PartCell]) -> Result<()> {
        let (keys, [count, _share, totals @ ..]) = row.split_at(self.keys.len()) else { return Ok(()) };
        for (heading, key) in self.keys.iter_mut().zip(keys) {
            if key.is_number {
                heading.kind = ColumnType::Integer;
            }
        }
        self.count.add(keys, count)?;
        for (column, total) in self.totals.iter_mut().zip(totals) {
            column.add(keys, total)?;
        }
        Ok(())
    }

    pub fn write(self, listing: &mut Listing) -> Result<()> {
        let tally = Tally::new(self.keys.clone(), self.count.sums);
        let mut headings = tally.headings();
        let mut totals: Vec<Vec<u128>> = Vec::new();
        for column in self.totals {
            headings.push(Heading::new(&column.name, ColumnType::Integer));
            // Every column has the same keys, so its tally puts the groups in the same order.
            totals.push(Tally::new(self.keys.clone(), column.sums).groups().map(|([], total)| total).collect());
        }
        let rows = tally.rows().enumerate().map(|(index, row)| {
            let counted = row.zip(&headings).map(|(value, heading)| restore_number(value, heading));
            counted.chain(totals.iter().map(move |column| Value::Integer(column[index])))
        });
        listing.write_all(headings.clone(), rows)
    }
}

/// Turns a key that was counted as text back into a number, if its column is one of numbers.
fn restore_number<'a>(value: Value<'a>, heading: &Heading) -> Value<'a> {
    if let Value::Text(text) = value
        && heading.kind.is_numeric()
    {
        if text.is_empty() {
            return Value::Empty;
        }
        if let Ok(integer) = text.parse() {
            return Value::Integer(integer);
        }
        if let Some(number) = decimal(text) {
            return Value::Decimal(number);
        }
    }
    value
}
