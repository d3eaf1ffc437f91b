//! What each word of a frequency list counts for.
//!
//! Weights may have decimals, but they are added up as whole numbers of a small unit, so that no sum depends on the
//! order of its parts.

use super::detect::{holds_numbers, searched_columns};
use super::schema::WordSchema;
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords, WordOfLine};
use crate::output::Value;
use crate::text::{decimal, excerpt, whole_number};

/// The usual names of a column of weights.
const WEIGHT_NAMES: [&str; 7] = ["count", "frequency", "freq", "freqcount", "occurrences", "weight", "n"];
/// The usual names of columns that hold numbers which are not weights.
const RANK_NAMES: [&str; 3] = ["rank", "index", "length"];
/// A weight of 1, in the unit of a weighted run.
pub const UNITS_PER_ONE: u128 = 1_000_000_000_000;
/// The largest weight of one word, which leaves 128 bits plenty of headroom for the sums.
const MAX_WEIGHT: f64 = 1e15;

/// Where a record has its weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weights {
    /// The run is not weighted. Every word counts as 1, and not as `UNITS_PER_ONE`.
    Equal,
    OnLine(WordOfLine),
    Column(usize),
}

impl Weights {
    /// The column that `--weight` has `flagged`, or else the list's own counts.
    pub fn find(flagged: Option<&str>, schema: &WordSchema, sample_records: &SampleRecords) -> Result<Self> {
        match (flagged, schema) {
            (None | Some("2" | "count"), WordSchema::CountAfter) => Ok(Self::OnLine(WordOfLine::Last)),
            (None | Some("1" | "count"), WordSchema::CountBefore) => Ok(Self::OnLine(WordOfLine::First)),
            (Some(name), WordSchema::Columns(_)) => {
                sample_records.layout.require_column(name, "--weight").map(Self::Column)
            }
            _ => guess_column(schema, sample_records).map(Self::Column),
        }
    }

    /// The column of the weights, if they have one.
    pub fn column(self) -> Option<usize> {
        if let Self::Column(column) = self { Some(column) } else { None }
    }

    /// The weight of a record, or the message of its problem.
    pub fn of(self, record: &Record) -> std::result::Result<u128, String> {
        let text = match self {
            Self::Equal => return Ok(1),
            Self::OnLine(word) => word.of(record.text),
            Self::Column(column) => record.field(column),
        };
        Weight::parse(text).map(Weight::units).ok_or_else(|| {
            format!(
                "{} is not a weight; write a number from 0 to 10^15, with no sign between its thousands",
                excerpt(text)
            )
        })
    }
}

/// A sum of the weights of a weighted run, as it is written out.
pub fn weighted_sum(units: u128) -> Value<'static> {
    if units.is_multiple_of(UNITS_PER_ONE) {
        Value::Integer(units / UNITS_PER_ONE)
    } else {
        Value::Decimal(units as f64 / UNITS_PER_ONE as f64)
    }
}

/// Reads back what [`weighted_sum`] has written.
pub fn units_of_sum(text: &str) -> Option<u128> {
    if let Ok(whole) = text.parse::<u128>() {
        return whole.checked_mul(UNITS_PER_ONE);
    }
    // The digits are taken as they are written, since a product of floats would change the last of them. A whole
    // number with an exponent has been rounded by a spreadsheet.
    let digits = decimal(text).filter(|&sum| sum.fract() != 0.0 || !text.contains(['e', 'E']))?.to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let places = UNITS_PER_ONE.ilog10() as usize;
    format!("{whole}{fraction:0<places$.places$}").parse().ok()
}

/// A weight in two parts. Most weights are small whole numbers, and a kernel adds those up more quickly than units.
#[derive(Clone, Copy)]
pub struct Weight {
    pub whole: u64,
    /// What is left, in units.
    pub fraction: u64,
}

impl Weight {
    /// The weight of every word in a run that is not weighted.
    pub const EQUAL: Self = Self { whole: 0, fraction: 1 };

    /// A whole number is read exactly.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(whole) = whole_number(text)
            && whole as f64 <= MAX_WEIGHT
        {
            return Some(Self { whole, fraction: 0 });
        }
        let weight = decimal(text).filter(|weight| (0.0..=MAX_WEIGHT).contains(weight))?;
        let units = (weight * UNITS_PER_ONE as f64).round() as u128;
        Some(Self { whole: (units / UNITS_PER_ONE) as u64, fraction: (units % UNITS_PER_ONE) as u64 })
    }

    #[inline]
    pub fn units(self) -> u128 {
        u128::from(self.whole) * UNITS_PER_ONE + u128::from(self.fraction)
    }
}

/// The column of numbers with a usual name for weights, or else the only column of numbers that is not a rank.
fn guess_column(schema: &WordSchema, sample_records: &SampleRecords) -> Result<usize> {
    let layout = &sample_records.layout;
    if let Some(named) = layout.find_usual(&WEIGHT_NAMES)
        && (sample_records.count() == 0 || holds_numbers(sample_records, named))
    {
        return Ok(named);
    }
    let columns = if matches!(schema, WordSchema::Columns(_)) { searched_columns(layout) } else { 0..0 };
    let numeric: Vec<usize> =
        columns.filter(|&column| holds_numbers(sample_records, column) && !is_rank(sample_records, column)).collect();
    match numeric[..] {
        [column] => {
            if layout.has_header {
                let name = layout.column_name(column);
                sample_records.warn(format!("the column {name} is taken for the weights; --weight names one"));
            }
            Ok(column)
        }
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

/// Whether the numbers of a column rank, name or measure the words, and so are not their weights.
fn is_rank(sample_records: &SampleRecords, column: usize) -> bool {
    let layout = &sample_records.layout;
    layout.find_usual(&RANK_NAMES) == Some(column)
        || layout.id.contains(&column)
        || (column == 0 && sample_records.count() > 1 && sample_records.is_index(0))
}
