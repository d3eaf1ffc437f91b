//! The winners that a log records for a game, as `--expect` names them.

use crate::input::{Record, Tree, each_word};
use crate::text::{is_padding, whole_number};

/// The text of the column. With a row per call it may stand in any row, and the last one counts.
pub fn recorded_winners<'a>(record: &Record<'a>, column: usize) -> &'a str {
    let cells = record.rows().map(|row| row.side_field(column));
    cells.filter(|cell| !is_padding(cell)).last().unwrap_or_default()
}

/// Whether `recorded` names all these cards and no other, in any order.
pub fn records_same_cards(recorded: &str, cards: &[&str], tree: &mut Tree) -> bool {
    if let [card] = cards
        && is_same_card(recorded, card)
    {
        return true;
    }
    let is_listed_as = |names: &[&str]| {
        names.iter().all(|name| cards.iter().any(|card| is_same_card(name, card)))
            && cards.iter().all(|card| names.iter().any(|name| is_same_card(name, card)))
    };
    let mut words = Vec::new();
    let is_list = each_word(recorded, tree, |word| words.push(word.to_owned())).is_ok();
    // An id may have a space in it, so the text is also split at its punctuation alone.
    let phrases: Vec<&str> = recorded.split([',', ';', '|', '&', '+']).map(str::trim).collect();
    (is_list && is_listed_as(&words.iter().map(String::as_str).collect::<Vec<_>>())) || is_listed_as(&phrases)
}

/// A spreadsheet drops the zeros of `007`, and pandas saves `7` as `7.0` once a column has a gap.
fn is_same_card(name: &str, card: &str) -> bool {
    let number = |text: &str| if text.contains(',') { None } else { whole_number(text) };
    name.eq_ignore_ascii_case(card) || number(name).is_some_and(|named| number(card) == Some(named))
}
