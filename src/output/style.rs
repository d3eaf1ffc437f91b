//! Values as people read them, on a terminal or a page: grouped digits, percentages and colour.

use super::query::column::ColumnType;
use super::value::Value;
use crate::text::{grouped, printable};

/// A value of a column of this type, such as `1,234` or `12.50%`. Control characters are escaped.
pub fn format_for_people(value: Value, kind: ColumnType) -> String {
    match value {
        Value::Integer(number) if kind.is_numeric() => grouped(number),
        Value::Decimal(share) if kind == ColumnType::Share => format!("{:.2}%", share * 100.0),
        Value::Decimal(number) => kind.format_decimal(number),
        _ => printable(&value.to_string()).into_owned(),
    }
}

/// A way to set text off on a terminal. The numbers are those of the ANSI escape codes.
#[derive(Clone, Copy)]
pub enum Colour {
    Bold = 1,
    /// The colours of the text and of its background are swapped.
    Inverse = 7,
    Yellow = 33,
    Cyan = 36,
}

/// Paints text where colour is wanted: on a terminal that can show it, unless `NO_COLOR` is set.
#[derive(Clone, Copy)]
pub struct TerminalStyle {
    uses_colour: bool,
}

impl TerminalStyle {
    pub fn new(on_terminal: bool) -> Self {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self { uses_colour: on_terminal && !is_refused && !is_dumb }
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        if self.uses_colour { format!("\x1b[{}m{text}\x1b[0m", colour as u8) } else { text.to_owned() }
    }
}
