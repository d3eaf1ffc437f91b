//! One `--where`: a column, a sign, and the values to compare with.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::column::ColumnType;
use super::order::Number;
use super::source::ValueSource;
use crate::output::value::Value;
use crate::text::excerpt;

/// How a condition compares a cell with its values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The longer signs come first, since `<` is the start of `<=`.
const SIGNS: [(&str, Sign); 6] = [
    ("!=", Sign::NotEqual),
    ("<=", Sign::AtMost),
    (">=", Sign::AtLeast),
    ("=", Sign::Equal),
    ("<", Sign::Less),
    (">", Sign::Greater),
];
const HOW_TO_WRITE: &str = "write COL=VALUE, or use one of != < <= > >=";

impl Sign {
    fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    /// `!=` is read as `=` here, and its answer is turned round after all the values have been tried.
    fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal | Self::NotEqual => ordering.is_eq(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }
}

/// One of the values that a condition compares with: what stands between the bars of `A|B`.
#[derive(Clone)]
struct Operand {
    text: String,
    is_number: bool,
}

/// A parsed `--where`, such as `plies>=7` or `result=A|B`.
#[derive(Clone)]
pub struct Condition {
    pub column: String,
    sign: Sign,
    operands: Vec<Operand>,
    /// The integers that each operand accepts, so that testing an integer takes no conversion.
    integers: Vec<RangeInclusive<u128>>,
}

impl Condition {
    /// The error finishes the sentence "the condition …".
    pub fn parse(text: &str) -> Result<Self, String> {
        let first_sign =
            text.char_indices().find_map(|(position, _)| Some((position, sign_at_start(&text[position..])?)));
        let Some((position, (sign, after_sign))) = first_sign else {
            return Err(format!("has no sign; {HOW_TO_WRITE}"));
        };
        let column = text[..position].trim();
        if column.is_empty() {
            return Err(format!("names no column; {HOW_TO_WRITE}"));
        }
        let values: Vec<&str> = after_sign.split('|').map(str::trim).collect();
        if !sign.is_equality() && values.iter().any(|value| value.is_empty() || starts_with_sign(value)) {
            return Err(format!("needs one sign and then a value; {HOW_TO_WRITE}"));
        }
        let operand =
            |&text: &&str| Operand { text: text.to_owned(), is_number: Number::of(Value::Text(text)).is_some() };
        Ok(Self {
            column: column.to_owned(),
            sign,
            operands: values.iter().map(operand).collect(),
            integers: values.iter().filter_map(|value| accepted_integers(sign, value)).collect(),
        })
    }

    /// Refuses a value that a column of this type can never hold, since that is a slip and not a filter.
    pub fn check(&self, kind: ColumnType) -> Result<(), String> {
        for operand in self.operands.iter().filter(|operand| !operand.text.is_empty()) {
            if starts_with_sign(&operand.text) && kind != ColumnType::Text && kind != ColumnType::RecordName {
                return Err(format!("has two signs; {HOW_TO_WRITE}"));
            }
            if kind.is_numeric() && !operand.is_number {
                return Err(format!("compares numbers with {}; give a number", excerpt(&operand.text)));
            }
        }
        Ok(())
    }

    /// Whether a row with this cell passes.
    #[inline(always)]
    pub fn holds(&self, cell: Value) -> bool {
        let matches = match cell {
            Value::Integer(number) => self.integers.iter().any(|range| range.contains(&number)),
            _ => self.matches_any(cell),
        };
        matches != (self.sign == Sign::NotEqual)
    }

    /// False if it holds for none of these integers.
    pub fn may_hold_within(&self, numbers: RangeInclusive<u64>) -> bool {
        let low = u128::from(*numbers.start());
        let high = u128::from(*numbers.end());
        self.sign == Sign::NotEqual || self.integers.iter().any(|range| *range.start() <= high && low <= *range.end())
    }

    /// The only texts for which it holds, if it names them all. A number does not, since `10` also matches `1e1`.
    pub fn only_texts(&self) -> Option<impl Iterator<Item = &str>> {
        if self.sign != Sign::Equal || self.operands.iter().any(|operand| operand.is_number) {
            return None;
        }
        Some(self.operands.iter().map(|operand| operand.text.as_str()))
    }

    /// Whether it tests for this text, but only in another case.
    #[inline]
    pub fn names_in_other_case(&self, text: &str) -> bool {
        let texts = || self.operands.iter().map(|operand| operand.text.as_str());
        self.sign.is_equality()
            && texts().all(|named| named != text)
            && texts().any(|named| named.eq_ignore_ascii_case(text))
    }

    fn matches_any(&self, cell: Value) -> bool {
        match cell {
            Value::Empty | Value::Text("") => self.operands.iter().any(|operand| operand.text.is_empty()),
            _ => self.operands.iter().any(|operand| self.matches(cell, operand)),
        }
    }

    #[inline]
    fn matches(&self, cell: Value, operand: &Operand) -> bool {
        let ordering = match cell {
            Value::Text(text) if !operand.is_number => Some(text.cmp(&operand.text)),
            _ => Number::of(cell).and_then(|cell| Some(cell.compare(Number::of(Value::Text(&operand.text))?))),
        };
        ordering.is_some_and(|ordering| self.sign.accepts(ordering))
    }
}

/// The sign that `text` starts with, and what follows it.
fn sign_at_start(text: &str) -> Option<(Sign, &str)> {
    SIGNS.iter().find_map(|&(written, sign)| Some((sign, text.strip_prefix(written)?)))
}

fn starts_with_sign(value: &str) -> bool {
    value.starts_with(['=', '<', '>'])
}

/// The integers `n` for which `n SIGN value` is true. `None` if there are none.
fn accepted_integers(sign: Sign, value: &str) -> Option<RangeInclusive<u128>> {
    let value = Number::of(Value::Text(value))?;
    let compared = |number: u128| Number::of(Value::Integer(number)).map_or(Ordering::Equal, |n| n.compare(value));
    let at_least = first_integer(|number| compared(number).is_ge());
    let above = first_integer(|number| compared(number).is_gt());
    // A bound of `None` lies beyond the largest integer.
    let just_below = |bound: Option<u128>| bound.map_or(Some(u128::MAX), |bound| bound.checked_sub(1));
    let range = match sign {
        Sign::Equal | Sign::NotEqual => at_least?..=just_below(above)?,
        Sign::Less => 0..=just_below(at_least)?,
        Sign::AtMost => 0..=just_below(above)?,
        Sign::Greater => above?..=u128::MAX,
        Sign::AtLeast => at_least?..=u128::MAX,
    };
    (!range.is_empty()).then_some(range)
}

/// A binary search for the first integer that passes a test, which all later ones pass too.
fn first_integer(test: impl Fn(u128) -> bool) -> Option<u128> {
    let mut low = 0;
    let mut high = u128::MAX;
    while low < high {
        let middle = low.midpoint(high);
        if test(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    test(low).then_some(low)
}

/// A condition, and where the values that it tests come from.
pub struct ResolvedCondition {
    pub source: ValueSource,
    pub condition: Condition,
}

/// All the conditions on one column.
pub struct ColumnFilter(pub Vec<Condition>);

impl ColumnFilter {
    #[inline(always)]
    pub fn passes(&self, value: Value) -> bool {
        self.0.iter().all(|condition| condition.holds(value))
    }
}
