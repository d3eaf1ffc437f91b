//! Counts of games by their players and result, as the standings take them, from tables with those columns.

use super::part::Cell;
use crate::error::{Error, Result, stop};
use crate::output::{Counts, Heading, Tally, Type, Value};
use crate::text::{excerpt, joined};

const RESULTS: [&str; 6] = ["A", "B", "Draw", "Pending", "Invalid", ""];
/// With all of these, the standings have their attempts too.
const OF_MOVES: [&str; 3] = ["plies", "illegal_a", "illegal_b"];

pub struct Games {
    /// Where the tables have the two players and the result, and the columns of `OF_MOVES`.
    texts: [usize; 3],
    numbers: Vec<usize>,
    counts: Counts,
}

impl Games {
    /// Any other `keys` are added up over.
    pub fn new(keys: &[String], [first, second]: &[String; 2]) -> Result<Self> {
        let find = |name: &str| {
            keys.iter().position(|key| key == name).or(keys.iter().position(|key| key.eq_ignore_ascii_case(name)))
        };
        let (Some(of_first), Some(of_second), Some(result)) =
            (find(first), find(second), find("result").or(find("recorded_result")))
        else {
            stop!(
                UnknownColumn,
                "--standings needs tables made with --by {first},{second},result, and this one is by {}",
                joined(keys, ",")
            );
        };
        let numbers = OF_MOVES.into_iter().map(find).collect::<Option<_>>().unwrap_or_default();
        Ok(Self { texts: [of_first, of_second, result], numbers, counts: Counts::default() })
    }

    pub fn add(&mut self, row: &[Cell], count: u128) -> Result<()> {
        let texts = self.texts.map(|column| row[column].text.as_str());
        if !RESULTS.contains(&texts[2]) {
            stop!(
                Unrecognised,
                "the result {} is not one that moves gives; merge the files as gridtally wrote them",
                excerpt(texts[2])
            );
        }
        // Nothing that is added up later can then overflow.
        let small = |number: u128, most: u64| {
            (number <= most.into()).then_some(number).ok_or_else(|| Error::unrecognised("a number is too large"))
        };
        let number = |(&column, name): (&usize, &str)| {
            Ok(Value::Integer(small(row[column].whole_number(name)?, u32::MAX.into())?))
        };
        let numbers = self.numbers.iter().zip(OF_MOVES).map(number).collect::<Result<Vec<_>>>()?;
        self.counts.add(texts.into_iter().map(Value::Text).chain(numbers), small(count, u64::MAX)?);
        self.counts.check_limits()
    }

    pub fn into_tally(self) -> Tally {
        Tally::new(vec![Heading::new("", Type::Text); self.texts.len() + self.numbers.len()], self.counts)
    }
}
