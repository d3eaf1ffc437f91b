//! One `--where`: a column, a sign, and the values to compare with.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::column::Type;
use super::order::Number;
use crate::output::value::Value;
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The longer spellings come first, since `<` is the start of `<=`.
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

#[derive(Clone)]
pub struct Condition {
    pub column: String,
    sign: Sign,
    /// What stands between the bars of `A|B`, and whether each is a number.
    values: Vec<(String, bool)>,
    /// The integers that each value accepts, so that testing one takes no conversion.
    integers: Vec<RangeInclusive<u128>>,
}

impl Condition {
    /// The error finishes the sentence "the condition …".
    pub fn parse(text: &str) -> Result<Self, String> {
        let found = text.char_indices().find_map(|(at, _)| {
            SIGNS.iter().find_map(|&(spelt, sign)| Some((&text[..at], sign, text[at..].strip_prefix(spelt)?)))
        });
        let Some((column, sign, values)) = found else { return Err(format!("has no sign; {HOW_TO_WRITE}")) };
        if column.trim().is_empty() {
            return Err(format!("names no column; {HOW_TO_WRITE}"));
        }
        let values: Vec<&str> = values.split('|').map(str::trim).collect();
        if !sign.is_equality() && values.iter().any(|value| value.is_empty() || starts_with_sign(value)) {
            return Err(format!("needs one sign and then a value; {HOW_TO_WRITE}"));
        }
        Ok(Self {
            column: column.trim().to_owned(),
            sign,
            integers: values.iter().filter_map(|value| accepted_integers(sign, value)).collect(),
            values: values.iter().map(|&value| (value.to_owned(), Number::of(Value::Text(value)).is_some())).collect(),
        })
    }

    /// Refuses a value that a column of this type can never hold, since that is a slip and not a filter.
    pub fn check(&self, kind: Type) -> Result<(), String> {
        for (value, is_number) in self.values.iter().filter(|(value, _)| !value.is_empty()) {
            if starts_with_sign(value) && kind != Type::Text && kind != Type::Name {
                return Err(format!("has two signs; {HOW_TO_WRITE}"));
            }
            if kind.is_numeric() && !is_number {
                return Err(format!("compares numbers with {}; give a number", excerpt(value)));
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn holds(&self, cell: Value) -> bool {
        let matches = match cell {
            Value::Integer(number) => self.integers.iter().any(|range| range.contains(&number)),
            _ => self.matches_any(cell),
        };
        matches != (self.sign == Sign::NotEqual)
    }

    fn matches_any(&self, cell: Value) -> bool {
        match cell {
            Value::Empty | Value::Text("") => self.values.iter().any(|(value, _)| value.is_empty()),
            _ => self.values.iter().any(|(value, is_number)| self.matches(cell, value, *is_number)),
        }
    }

    /// Whether it holds for any of these integers.
    pub fn holds_within(&self, numbers: RangeInclusive<u64>) -> bool {
        let (low, high) = (u128::from(*numbers.start()), u128::from(*numbers.end()));
        self.sign == Sign::NotEqual || self.integers.iter().any(|range| *range.start() <= high && low <= *range.end())
    }

    /// The only texts for which it holds, if it names them all.
    pub fn only_texts(&self) -> Option<impl Iterator<Item = &str>> {
        let is_exact = self.sign == Sign::Equal && self.values.iter().all(|(_, is_number)| !is_number);
        is_exact.then(|| self.values.iter().map(|(value, _)| value.as_str()))
    }

    #[inline]
    fn matches(&self, cell: Value, value: &str, is_number: bool) -> bool {
        let ordering = match (cell, is_number) {
            (Value::Text(text), false) => Some(text.cmp(value)),
            _ => Number::of(cell).and_then(|cell| Some(cell.compare(Number::of(Value::Text(value))?))),
        };
        ordering.is_some_and(|ordering| self.sign.accepts(ordering))
    }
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
    let (mut low, mut high) = (0, u128::MAX);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if test(middle) { (low, middle) } else { (middle + 1, high) };
    }
    test(low).then_some(low)
}

/// All the conditions on one column.
pub struct Filter(pub Vec<Condition>);

impl Filter {
    #[inline(always)]
    pub fn passes(&self, value: Value) -> bool {
        self.0.iter().all(|condition| condition.holds(value))
    }
}
