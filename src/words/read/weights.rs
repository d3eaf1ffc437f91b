//! What each word of a frequency list counts for.
//!
//! Weights are added up as whole numbers of a small unit, so that no sum depends on the order of its parts.

use super::schema::WordSchema;
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::Value;
use crate::text::{decimal, excerpt, whole_number};

const NAMES: [&str; 7] = ["count", "frequency", "freq", "freqcount", "occurrences", "weight", "n"];
/// A weight of 1, in the unit of a weighted run.
const ONE: u128 = 1_000_000_000_000;
const HEAVIEST: f64 = 1e15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weights {
    Equal,
    FirstOnLine,
    LastOnLine,
    Column(usize),
}

impl Weights {
    /// The column `flagged`, or else the list's own counts.
    pub fn find(flagged: Option<&str>, source: &WordSchema, sample_records: &SampleRecords) -> Result<Self> {
        let layout = &sample_records.layout;
        let columns = match (flagged, source) {
            (None | Some("2"), WordSchema::CountAfter) => return Ok(Self::LastOnLine),
            (None | Some("1"), WordSchema::CountBefore) => return Ok(Self::FirstOnLine),
            (Some(name), WordSchema::Columns(_)) => return layout.require(name, "--weight").map(Self::Column),
            (_, WordSchema::Columns(_)) => 0..layout.columns.len().min(1000),
            _ => 0..0,
        };
        let has_numbers = |&column: &usize| sample_records.share(|row| decimal(row.field(column)).is_some()) > 0.6;
        if let Some(named) =
            layout.find_usual(&NAMES).filter(|column| sample_records.count() == 0 || has_numbers(column))
        {
            return Ok(Self::Column(named));
        }
        let is_rank = |column: usize| {
            layout.find_usual(&["rank", "index", "length"]) == Some(column)
                || layout.id.contains(&column)
                || (column == 0 && sample_records.count() > 1 && sample_records.is_index(0))
        };
        match columns.filter(has_numbers).filter(|&column| !is_rank(column)).collect::<Vec<_>>()[..] {
            [only] if layout.has_header => {
                sample_records.warn(format!(
                    "the column {} is taken for the weights; --weight names one",
                    layout.column_name(only)
                ));
                Ok(Self::Column(only))
            }
            [only] => Ok(Self::Column(only)),
            [] => stop!(
                Unrecognised,
                "the list has no counts to weigh its words by; leave out --weighted, or give a list that has"
            ),
            _ => stop!(
                Unrecognised,
                "several columns hold numbers, and {}; name one with --weight",
                layout.describe_columns()
            ),
        }
    }

    pub fn of(self, record: &Record) -> std::result::Result<u128, String> {
        let text = match self {
            Self::Equal => return Ok(1),
            Self::FirstOnLine => record.text.split_whitespace().next().unwrap_or_default(),
            Self::LastOnLine => record.text.split_whitespace().next_back().unwrap_or_default(),
            Self::Column(column) => record.field(column),
        };
        let whole =
            whole_number(text).filter(|&weight| weight as f64 <= HEAVIEST).map(|weight| u128::from(weight) * ONE);
        let fraction = || decimal(text).filter(|weight| (0.0..=HEAVIEST).contains(weight));
        whole.or_else(|| fraction().map(|weight| (weight * ONE as f64).round() as u128)).ok_or_else(|| {
            format!(
                "{} is not a weight; write a number from 0 to 10^15, with no sign between its thousands",
                excerpt(text)
            )
        })
    }
}

/// A sum of weights.
pub fn weighted(sum: u128) -> Value<'static> {
    if sum.is_multiple_of(ONE) { Value::Integer(sum / ONE) } else { Value::Decimal(sum as f64 / ONE as f64) }
}
