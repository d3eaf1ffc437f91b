//! The sum of some count tables.

use super::part::Cell;
use crate::error::Result;
use crate::output::{Counts, Heading, Listing, Tally, Type, Value};
use crate::text::decimal;

/// CSV does not say which keys are numbers, so all are counted as text, and parts of both formats agree.
pub struct Sum {
    keys: Vec<Heading>,
    counts: Counts,
    /// The columns after the share, each added up by the same keys.
    totals: Vec<(String, Counts)>,
}

impl Sum {
    pub fn new(keys: &[String], totals: &[String]) -> Self {
        Self {
            keys: keys.iter().map(|name| Heading::new(name, Type::Text)).collect(),
            counts: Counts::default(),
            totals: totals.iter().map(|name| (name.clone(), Counts::default())).collect(),
        }
    }

    pub fn add(&mut self, row: &[Cell]) -> Result<()> {
        let (keys, [count, _share, totals @ ..]) = row.split_at(self.keys.len()) else { return Ok(()) };
        for (heading, _) in self.keys.iter_mut().zip(keys).filter(|(_, key)| key.is_number) {
            heading.kind = Type::Integer;
        }
        let totals = self.totals.iter_mut().map(|(name, counts)| (name.as_str(), counts)).zip(totals);
        for ((name, counts), cell) in [(("count", &mut self.counts), count)].into_iter().chain(totals) {
            counts.add(keys.iter().map(|key| Value::Text(&key.text)), cell.whole_number(name)?);
            counts.check_limits()?;
        }
        Ok(())
    }

    pub fn write(self, listing: &mut Listing) -> Result<()> {
        let tally = Tally::new(self.keys.clone(), self.counts);
        let mut headings = tally.headings();
        headings.extend(self.totals.iter().map(|(name, _)| Heading::new(name, Type::Integer)));
        let in_order = |(_, counts): (String, Counts)| {
            Tally::new(self.keys.clone(), counts).groups().map(|([], total)| total).collect()
        };
        let totals: Vec<Vec<u128>> = self.totals.into_iter().map(in_order).collect();
        let rows = tally.rows().enumerate().map(|(index, row)| {
            let row = row.zip(&headings).map(|(value, heading)| match value {
                Value::Text(text) if heading.kind.is_numeric() => {
                    text.parse().ok().map(Value::Integer).or(decimal(text).map(Value::Decimal)).unwrap_or(value)
                }
                _ => value,
            });
            row.chain(totals.iter().map(move |totals| Value::Integer(totals[index])))
        });
        listing.write_all(headings.clone(), rows)
    }
}
