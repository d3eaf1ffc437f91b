//! Values as people read them, on a terminal or a page: grouped digits, percentages and colour.

use super::query::column::Type;
use super::value::Value;
use crate::text::{grouped, printable};

pub fn for_people(value: Value, kind: Type) -> String {
    match value {
        Value::Integer(number) if kind.is_numeric() => grouped(number),
        Value::Decimal(share) if kind == Type::Share => format!("{:.2}%", share * 100.0),
        Value::Decimal(number) => kind.spell(number),
        _ => printable(&value.to_string()).into_owned(),
    }
}

#[derive(Clone, Copy)]
pub enum Colour {
    Bold = 1,
    Marked = 7,
    Yellow = 33,
    Cyan = 36,
}

/// Whether colour is wanted: on a terminal, unless `NO_COLOR` is set.
#[derive(Clone, Copy)]
pub struct Style(bool);

impl Style {
    pub fn new(on_terminal: bool) -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self(on_terminal && !refused && std::env::var_os("TERM").is_none_or(|term| term != "dumb"))
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        if self.0 { format!("\x1b[{}m{text}\x1b[0m", colour as u8) } else { text.to_owned() }
    }
}
