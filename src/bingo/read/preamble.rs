//! The line of calls that a deck may have above its cards.

use super::grids::card_caption;
use crate::bingo::calls::read_balls;
use crate::error::{Result, stop};
use crate::input::{MAX_TITLE_LINES, Sample, has_words};
use crate::text::{decimal, is_one_of};

/// The cells of the usual cards. A row this long is a whole card, not one row of a grid.
pub const WHOLE_CARDS: [usize; 4] = [27, 25, 24, 15];

/// The line without a label such as `Calls:`, and whether it had one.
fn without_label(line: &str) -> (&str, bool) {
    let labelled = line
        .split_once(':')
        .filter(|(label, _)| is_one_of(label.trim(), &["calls", "called", "balls", "draws", "drawn"]));
    labelled.map_or((line, false), |(_, calls)| (calls, true))
}

fn is_title(line: &str) -> bool {
    let is_words = has_words(line) && line.len() < 1000 && !line.starts_with(['[', '{']);
    is_words && !without_label(line).1 && card_caption(line).is_none() && read_balls(line, &mut Vec::new()).is_err()
}

/// The notice for a preamble that has a title above its calls.
pub fn title_notice(preamble: &str) -> Option<&'static str> {
    let has_title = preamble.lines().any(|line| !line.trim_start().starts_with('#') && is_title(line));
    has_title.then_some("the text above the calls is taken for a title; --skip-lines says so")
}

/// The balls of a preamble that `find_end` has found.
pub fn balls_in(preamble: &str) -> Option<Vec<u32>> {
    let (sample, mut balls) = (Sample::new(preamble.to_owned(), true, None), Vec::new());
    sample
        .lines(0)
        .skip_while(|(_, line)| is_title(line))
        .try_for_each(|(_, line)| read_balls(without_label(line).0, &mut balls))
        .ok()
        .filter(|()| !preamble.is_empty())?;
    Some(balls)
}

/// Where the cards start. If calls are `expected`, a first line that stands alone is taken for them
/// even if it is as long as the next.
pub fn find_end(sample: &Sample, start: usize, expected: bool) -> Result<usize> {
    let end = end_of_calls(sample, start, expected)?;
    let title = sample.lines(start).take(MAX_TITLE_LINES).take_while(|(_, line)| is_title(line)).last();
    // Below a header, a row with a blank line after it is a card.
    let is_list = |(_, line): (usize, &str)| without_label(line).1 || line.matches(',').count() > 4;
    let is_heading = |line: &str| line.matches([',', ';', '\t']).count() < 4;
    let below_title = title
        .filter(|(_, line)| end == start && is_heading(line))
        .map(|(offset, _)| sample.line_after(offset))
        .filter(|&below| sample.lines(below).next().is_some_and(is_list));
    let after_calls = below_title.and_then(|below| end_of_calls(sample, below, false).ok().filter(|&end| end > below));
    Ok(after_calls.unwrap_or(end))
}

fn end_of_calls(sample: &Sample, start: usize, expected: bool) -> Result<usize> {
    let Some((offset, line)) = sample.lines(start).next() else { return Ok(start) };
    let ((calls, has_label), mut end) = (without_label(line), sample.line_after(offset));
    let next = sample.lines(end).next();
    let count = |line: &str| line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty()).count();
    let stands_alone =
        next.is_none_or(|(next, _)| sample.text[end..next].lines().any(|line| !line.trim_start().starts_with('#')));
    let is_like_next = next.is_some_and(|(_, next)| count(next).abs_diff(count(line)) <= 1 && count(line) >= 15);
    let is_header = is_like_next && line.bytes().any(|byte| byte.is_ascii_alphabetic());
    let is_spaced_row = |line: &str| {
        !line.contains([',', ';', '\t'])
            && line.trim().contains(' ')
            && line.trim_start().starts_with(|first: char| first.is_ascii_digit())
    };
    if line.starts_with(['[', '{']) && !(stands_alone && next.is_some_and(|(_, next)| is_spaced_row(next))) {
        return Ok(start);
    }
    let is_above_cards = stands_alone && next.is_some() && !is_like_next;
    if let Err(why) = read_balls(calls, &mut Vec::new()) {
        let is_mostly_balls = line.split(',').filter(|word| decimal(word.trim()).is_some()).count() > 1;
        if has_label || (is_above_cards && is_mostly_balls) {
            stop!(Unrecognised, "line {}: {why}", sample.line_number(offset));
        }
        return Ok(start);
    }
    let may_be_a_card = next.is_none() && WHOLE_CARDS.iter().any(|cells| (*cells..=cells + 1).contains(&count(line)));
    if has_label || (!is_header && (is_above_cards || (stands_alone && expected && !may_be_a_card))) {
        return Ok(end);
    }
    // Calls that wrap over several lines, or that lack the blank line below them.
    let is_comma_list = |line: &str| line.contains(',') && read_balls(line, &mut Vec::new()).is_ok();
    if !is_comma_list(line) {
        return Ok(start);
    }
    for (offset, line) in sample.lines(end) {
        if offset > end || !is_comma_list(line) {
            return Ok(if is_spaced_row(line) { end } else { start });
        }
        end = sample.line_after(offset);
    }
    Ok(start)
}

/// The line of a preamble that `find_end_of_words` has found, without its label.
pub fn words_in(preamble: &str) -> Option<(&str, bool)> {
    preamble.lines().rfind(|line| !line.trim().is_empty()).map(without_label)
}

/// The same as `find_end` for a deck of words. Its calls have a label, or are a list with a blank line below it.
pub fn find_end_of_words(sample: &Sample, start: usize, expected: bool) -> usize {
    let Some((offset, line)) = sample.lines(start).next() else { return start };
    let end = sample.line_after(offset);
    let count = |line: &str| line.split([',', ';', '\t']).filter(|word| !word.trim().is_empty()).count();
    let is_list_above_cards = sample.lines(end).next().is_some_and(|(below, next)| {
        below > end && !line.starts_with(['[', '{']) && count(line) > 1 && (expected || count(line) > count(next) + 1)
    });
    if without_label(line).1 || is_list_above_cards { end } else { start }
}
