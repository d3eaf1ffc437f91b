//! Parses called words.
//!
//! `ice cream` may be one call or two, and only the cards can tell. So calls are first kept as lines, and are split
//! once the deck's first cards have been read.

use crate::bingo::read::card::is_bracketed_list;
use crate::input::{Separator, Tree, each_word, unquoted};

/// The items of a list in brackets, or else the text as one line.
pub fn parse_word_lines(text: &str) -> Result<Vec<String>, String> {
    let mut lines = Vec::new();
    if is_bracketed_list(text) {
        each_word(text, &mut Tree::default(), |word| lines.push(word.to_owned()))?;
    } else {
        let line = unquoted(text).trim().to_owned();
        if !line.is_empty() {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Splits lines into single calls. A line stays whole if it is on a card, or if no separator splits it convincingly.
pub fn split_called_words(lines: &[String], is_on_a_card: &dyn Fn(&str) -> bool) -> Vec<String> {
    let is_only_line = lines.len() == 1;
    let mut calls = Vec::new();
    for line in lines {
        match split_line(line, is_only_line, is_on_a_card) {
            Some(parts) => calls.extend(parts),
            None => calls.push(line.clone()),
        }
    }
    calls
}

fn split_line(line: &str, is_only_line: bool, is_on_a_card: &dyn Fn(&str) -> bool) -> Option<Vec<String>> {
    if is_on_a_card(line) {
        return None;
    }
    for separator in Separator::ALL.into_iter().filter(|separator| separator.find(line).is_some()) {
        let mut parts = separator.split(line);
        parts.retain(|part| !part.is_empty());
        // Phrases often have spaces, so those need the most evidence. A lone line is likelier to be a list than one
        // line among many.
        let min_on_cards = match separator {
            Separator::Space if is_only_line => parts.len() / 2 + 1,
            Separator::Space => parts.len(),
            Separator::Mark(_) | Separator::Bar if is_only_line => 0,
            Separator::Mark(_) | Separator::Bar | Separator::Gap => 1,
        };
        if parts.iter().filter(|part| is_on_a_card(part)).count() >= min_on_cards {
            return Some(parts);
        }
    }
    None
}
