//! Finds the line of calls that a deck may have above its cards, and perhaps a title above that.
//!
//! A label such as `Calls:` settles it. Without one, the calls are a first line that stands alone, with a blank line
//! below it, and is unlike the line after that.

use super::located::USUAL_CELL_COUNTS;
use crate::bingo::calls::Calls;
use crate::bingo::read::calls::{are_balls, parse_balls};
use crate::bingo::read::card::{CellKind, DELIMITERS, card_caption};
use crate::bingo::read::deck::OwnCalls;
use crate::bingo::shape::TICKET_NUMBERS;
use crate::error::{Result, stop};
use crate::input::{MAX_TITLE_LINES, Sample, has_words};
use crate::text::{decimal, is_one_of};

const LABELS: [&str; 5] = ["calls", "called", "balls", "draws", "drawn"];
/// A line of so many bytes is no title.
const TITLE_LENGTH_LIMIT: usize = 1000;
/// A title with more delimiters is the header of a table.
const MAX_DELIMITERS_IN_A_TITLE: usize = 3;
/// Below a title, a line with fewer commas and no label may be the first row of a card.
const MIN_COMMAS_IN_CALLS: usize = 5;

/// The calls in a deck's preamble.
pub struct CallsLine {
    pub calls: OwnCalls,
    /// A guess that the user must hear of.
    pub notice: Option<&'static str>,
}

impl CallsLine {
    /// Reads a preamble that a `CallsSearch` has found. It may be empty.
    pub fn read(preamble: &str, cell_kind: &CellKind) -> Self {
        if !cell_kind.is_words() {
            let calls = balls_in(preamble).map_or(OwnCalls::None, |balls| OwnCalls::Balls(Calls::new(balls)));
            let has_title = preamble.lines().any(|line| !is_comment(line) && is_title(line));
            let notice = "the text above the calls is taken for a title; --skip-lines says so";
            return Self { calls, notice: has_title.then_some(notice) };
        }
        let Some(line) = preamble.lines().rfind(|line| !line.trim().is_empty()) else {
            return Self { calls: OwnCalls::None, notice: None };
        };
        let notice = "the first line is read as the calls; write Calls: before it to say so";
        Self {
            calls: OwnCalls::Words(without_label(line).trim().to_owned()),
            notice: (!has_label(line)).then_some(notice),
        }
    }
}

fn balls_in(preamble: &str) -> Option<Vec<u32>> {
    if preamble.is_empty() {
        return None;
    }
    let sample = Sample::new(preamble.to_owned(), true, None);
    let mut balls = Vec::new();
    for (_, line) in sample.lines(0).skip_while(|(_, line)| is_title(line)) {
        balls.extend(parse_balls(without_label(line)).ok()?);
    }
    Some(balls)
}

/// A search for the calls at the top of a sample. Each method takes the offset at which they would start, and returns
/// the offset after them, which is the same if there are none.
#[derive(Clone, Copy)]
pub struct CallsSearch<'a> {
    pub sample: &'a Sample,
    /// Whether the job needs calls and has no others. A first line then needs less evidence to be taken for them.
    pub expects_calls: bool,
}

impl CallsSearch<'_> {
    /// For a deck of numbers, whose calls may stand below a title.
    pub fn end_of_title_and_balls(self, start: usize) -> Result<usize> {
        let end = self.end_of_balls(start)?;
        if end == start
            && let Some(below_title) = self.list_below_title(start)
            && let Ok(end) = (Self { expects_calls: false, ..self }).end_of_balls(below_title)
            && end > below_title
        {
            return Ok(end);
        }
        Ok(end)
    }

    /// For a deck of words, whose calls have a label, or are a list with a blank line below it.
    pub fn end_of_words(self, start: usize) -> usize {
        let Some((offset, line)) = self.sample.lines(start).next() else { return start };
        let end = self.sample.line_after(offset);
        let count = |line: &str| line.split(DELIMITERS).filter(|word| !word.trim().is_empty()).count();
        let is_list_above_cards = self.sample.lines(end).next().is_some_and(|(next_offset, next)| {
            let is_list = !is_json(line) && count(line) > 1;
            next_offset > end && is_list && (self.expects_calls || count(line) > count(next) + 1)
        });
        if has_label(line) || is_list_above_cards { end } else { start }
    }

    /// The offset below a title, if a line that could be the calls follows it.
    fn list_below_title(self, start: usize) -> Option<usize> {
        let title_lines = self.sample.lines(start).take(MAX_TITLE_LINES).take_while(|(_, line)| is_title(line));
        let (offset, last_title_line) = title_lines.last()?;
        // Below a header, a row with a blank line after it is a card.
        if last_title_line.matches(DELIMITERS).count() > MAX_DELIMITERS_IN_A_TITLE {
            return None;
        }
        let below_title = self.sample.line_after(offset);
        let (_, line) = self.sample.lines(below_title).next()?;
        (has_label(line) || line.matches(',').count() >= MIN_COMMAS_IN_CALLS).then_some(below_title)
    }

    fn end_of_balls(self, start: usize) -> Result<usize> {
        let Some((offset, line)) = self.sample.lines(start).next() else { return Ok(start) };
        let end = self.sample.line_after(offset);
        let (next, stands_alone) = match self.sample.lines(end).next() {
            // The lines that were passed over are blank or comments.
            Some((next_offset, next)) => (Some(next), !self.sample.text[end..next_offset].lines().all(is_comment)),
            None => (None, true),
        };
        if is_json(line) && !(stands_alone && next.is_some_and(is_spaced_row)) {
            return Ok(start);
        }
        let items = count_items(line);
        // Two long lines of about one length are cards, or a header and a card.
        let is_like_next = next.is_some_and(|next| items >= TICKET_NUMBERS && count_items(next).abs_diff(items) <= 1);
        let is_above_cards = stands_alone && next.is_some() && !is_like_next;
        if let Err(why) = parse_balls(without_label(line)) {
            let has_numbers = line.split(',').filter(|word| decimal(word.trim()).is_some()).count() > 1;
            if has_label(line) || (is_above_cards && has_numbers) {
                stop!(Unrecognised, "line {}: {why}", self.sample.line_number(offset));
            }
            return Ok(start);
        }
        let is_header = is_like_next && line.bytes().any(|byte| byte.is_ascii_alphabetic());
        // The only line of a deck may be a card, with or without an id.
        let may_be_a_card =
            next.is_none() && USUAL_CELL_COUNTS.iter().any(|&cells| (cells..=cells + 1).contains(&items));
        let is_expected = self.expects_calls && stands_alone && !is_header && !may_be_a_card;
        if has_label(line) || is_above_cards || is_expected {
            return Ok(end);
        }
        if is_comma_list(line) { Ok(self.end_of_wrapped_balls(end).unwrap_or(start)) } else { Ok(start) }
    }

    /// Calls with commas may wrap over several lines, or lack the blank line below them, if the cards have no commas.
    /// `end` is the offset after their first line.
    fn end_of_wrapped_balls(self, mut end: usize) -> Option<usize> {
        for (offset, line) in self.sample.lines(end) {
            if offset > end || !is_comma_list(line) {
                return is_spaced_row(line).then_some(end);
            }
            end = self.sample.line_after(offset);
        }
        None
    }
}

/// What follows a label such as `Calls:`.
fn after_label(line: &str) -> Option<&str> {
    let (label, calls) = line.split_once(':')?;
    is_one_of(label.trim(), &LABELS).then_some(calls)
}

fn has_label(line: &str) -> bool {
    after_label(line).is_some()
}

fn without_label(line: &str) -> &str {
    after_label(line).unwrap_or(line)
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn is_json(line: &str) -> bool {
    line.starts_with(['[', '{'])
}

fn is_title(line: &str) -> bool {
    let is_prose = has_words(line) && line.len() < TITLE_LENGTH_LIMIT && !is_json(line);
    is_prose && !has_label(line) && card_caption(line).is_none() && !are_balls(line)
}

fn is_comma_list(line: &str) -> bool {
    line.contains(',') && are_balls(line)
}

/// Whether a line is a row of a grid with only spaces between its numbers.
fn is_spaced_row(line: &str) -> bool {
    let row = line.trim();
    !line.contains(DELIMITERS) && row.contains(' ') && row.starts_with(|first: char| first.is_ascii_digit())
}

fn count_items(line: &str) -> usize {
    line.split([',', ';', ' ', '\t']).filter(|item| !item.is_empty()).count()
}
