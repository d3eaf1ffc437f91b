//! Adds up count tables.
//!
//! A count table has some key columns, then `count` and `share`, and then perhaps the totals of a review. The counts
//! and totals of rows with the same keys are added, and the shares are worked out afresh.

use super::keys::{as_texts, key_headings, note_numbers, restore_number};
use super::parts::Parts;
use super::row::PartCell;
use super::winners::{prize_column, refuse_prize};
use crate::error::Result;
use crate::game::jobs::moves::is_miss_column;
use crate::output::{ColumnType, Counts, Heading, Listing, Tally, Value};

/// The columns that follow the keys of a count table.
const COUNT_AND_SHARE: [&str; 2] = ["count", "share"];

/// Where the header of a count table has `count`. There must be keys before it, and only the totals of a review may
/// follow the share. The last such pair of names is taken, since keys may have those names too.
pub fn find_count_column(header: &[String]) -> Option<usize> {
    let column = header.windows(COUNT_AND_SHARE.len()).rposition(|pair| pair == COUNT_AND_SHARE)?;
    let totals = &header[column + COUNT_AND_SHARE.len()..];
    (column > 0 && totals.iter().all(|name| is_miss_column(name))).then_some(column)
}

pub fn merge_counts(parts: Parts, count_column: usize, listing: &mut Listing) -> Result<u64> {
    let header = parts.first.header();
    let keys = key_headings(&parts.first, count_column);
    let mut sum = TableSum::new(keys, &header[count_column + COUNT_AND_SHARE.len()..]);
    let prize_column = prize_column(&header[..count_column]);
    let rows = parts.for_each_row(&mut |row| {
        if let Some(column) = prize_column {
            refuse_prize(&row[column])?;
        }
        sum.add(row)
    })?;
    sum.write(listing)?;
    Ok(rows)
}

/// The sum of the rows so far.
struct TableSum {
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
        self.sums.add(as_texts(keys), cell.whole_number(&self.name)?);
        self.sums.check_limits()
    }
}

impl TableSum {
    /// Takes the columns before `count`, and the names of those after `share`.
    fn new(keys: Vec<Heading>, totals: &[String]) -> Self {
        Self {
            keys,
            count: SummedColumn::new("count"),
            totals: totals.iter().map(|name| SummedColumn::new(name)).collect(),
        }
    }

    fn add(&mut self, row: &[PartCell]) -> Result<()> {
        let (keys, [count, _share, totals @ ..]) = row.split_at(self.keys.len()) else { return Ok(()) };
        note_numbers(&mut self.keys, keys);
        self.count.add(keys, count)?;
        for (column, total) in self.totals.iter_mut().zip(totals) {
            column.add(keys, total)?;
        }
        Ok(())
    }

    fn write(self, listing: &mut Listing) -> Result<()> {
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
