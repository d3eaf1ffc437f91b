//! A column as a job declares it: a name, a type, and how to get its value from one of the job's rows.

use crate::output::value::Value;

/// Probabilities below this are written with an exponent, in place of a long run of zeros.
const MIN_WITHOUT_EXPONENT: f64 = 1e-6;

/// What a column holds, which decides how each format writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// A record's name: its id, or else its ordinal.
    RecordName,
    /// Text that the job makes, such as `Draw` or `1 5 9`, which needs no quoting or escaping in any format.
    Label,
    /// Text that may come from an input.
    Text,
    Integer,
    /// Written with this many decimal places.
    Decimal(usize),
    /// Written in full, however small.
    Probability,
    /// From 0 to 1. People see it as a percentage.
    Share,
}

impl ColumnType {
    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::RecordName | Self::Label | Self::Text)
    }

    /// A decimal of this type as it is written in CSV and JSON.
    pub fn format_decimal(self, number: f64) -> String {
        match self {
            Self::Decimal(places) => format!("{number:.places$}"),
            Self::Share => format!("{number:.6}"),
            _ if number > 0.0 && number < MIN_WITHOUT_EXPONENT => format!("{number:e}"),
            _ => number.to_string(),
        }
    }
}

/// What a writer knows of a column.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub kind: ColumnType,
    /// Whether it tells the groups of a count apart, so that no two of its values may be written alike.
    pub is_key: bool,
    /// For the names of records: whether the input has ids, so that the names are text even if there are no rows.
    pub has_ids: bool,
}

impl Heading {
    pub fn new(name: impl Into<String>, kind: ColumnType) -> Self {
        Self { name: name.into(), kind, is_key: false, has_ids: false }
    }
}

/// Gets one column's value from a row of type `R`.
pub type Getter<R> = for<'a> fn(&'a R) -> Value<'a>;

/// Who can name one of a job's columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Anyone,
    /// Anyone, but if the input has a column of the same name, a flag means that one.
    UnlessInInput,
    OnlyTheJob,
    /// Nobody, since the run lacks this flag. The name is free to mean an input column.
    WithFlag(&'static str),
}

/// All that is known of a job's column apart from its getter, and so without the type of the job's rows.
pub struct DeclaredColumn {
    pub heading: Heading,
    pub is_listed: bool,
    pub access: Access,
}

/// One column of a job whose rows are of type `R`.
pub struct Column<R> {
    pub heading: Heading,
    /// Whether rows show it by default. That has no bearing on whether a flag can name it.
    pub is_listed: bool,
    pub access: Access,
    pub get: Getter<R>,
}

impl<R> Column<R> {
    pub fn new(name: &str, kind: ColumnType, get: Getter<R>) -> Self {
        Self { heading: Heading::new(name, kind), is_listed: true, access: Access::Anyone, get }
    }

    /// The record's name. It comes from the input, so the job's row does not hold it.
    pub fn record_name(name: &str) -> Self {
        Self::new(name, ColumnType::RecordName, |_| Value::Empty)
    }

    pub fn label(name: &str, get: Getter<R>) -> Self {
        Self::new(name, ColumnType::Label, get)
    }

    pub fn text(name: &str, get: Getter<R>) -> Self {
        Self::new(name, ColumnType::Text, get)
    }

    pub fn integer(name: &str, get: Getter<R>) -> Self {
        Self::new(name, ColumnType::Integer, get)
    }

    pub fn listed_if(self, is_listed: bool) -> Self {
        Self { is_listed, ..self }
    }

    /// Listed only where a flag names it.
    pub fn optional(self) -> Self {
        self.listed_if(false)
    }

    /// Optional, and it gives way to an input column of its name. So adding such a column to a job changes the meaning
    /// of no command that worked without it.
    pub fn unless_in_input(self) -> Self {
        Self { access: Access::UnlessInInput, ..self.optional() }
    }

    /// No flag can name it.
    pub fn hidden(self) -> Self {
        Self { access: Access::OnlyTheJob, ..self.optional() }
    }

    /// The column exists only in a run that has `flag`. In any other, a message names that flag.
    pub fn needing(self, flag: &'static str, is_given: bool) -> Self {
        if is_given { self } else { Self { access: Access::WithFlag(flag), ..self.optional() } }
    }

    pub(super) fn declared(&self) -> DeclaredColumn {
        DeclaredColumn { heading: self.heading.clone(), is_listed: self.is_listed, access: self.access }
    }
}
