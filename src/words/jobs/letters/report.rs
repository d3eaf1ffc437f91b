//! The HTML report of `words letters`.

use std::collections::BTreeMap;

use super::row::LetterRow;
use crate::output::html::report::ReportData;
use crate::output::html::{self, Matrix, Meter, Page, Shade};
use crate::text::grouped;
use crate::words::letters::visible;

/// The most letters and positions that the page shows.
const MAX_LETTERS: usize = 40;
const MAX_POSITIONS: usize = 20;
/// The share of a position that gets the darkest shade. Few letters have more than a quarter of any position.
const DARKEST_SHARE: f64 = 0.25;

/// A letter and its count over all positions.
struct LetterTotal<'a> {
    letter: &'a str,
    count: f64,
}

/// `rows` are those that passed the filters, and `words` is the number of words that were counted.
pub fn draw(data: &ReportData, rows: &[LetterRow], words: usize, is_weighted: bool) -> String {
    let rows: Vec<&LetterRow> = rows.iter().filter(|row| row.frequency.count > 0).collect();
    let mut letters = totals_by_letter(&rows);
    let all_letters = letters.iter().map(|total| total.count).sum::<f64>();
    let figures = [("Words", grouped(words)), ("Different letters", grouped(letters.len()))];
    let mut page = Page::new("Letter report", data.inputs, &figures);

    let caption = letters_caption(letters.len(), is_weighted);
    letters.sort_by(|left, right| right.count.total_cmp(&left.count));
    letters.truncate(MAX_LETTERS);
    if !letters.is_empty() {
        let meter = |total: &LetterTotal| Meter { label: visible(total.letter), share: total.count / all_letters };
        let meters: Vec<Meter> = letters.iter().map(meter).collect();
        page.section("Letters", &caption, html::meters(&meters));
    }
    let last_position = rows.iter().map(|row| row.position).max().unwrap_or(0);
    if last_position > 0 {
        add_positions(&mut page, &rows, &letters, last_position.min(MAX_POSITIONS));
    }
    data.finish(page)
}

/// The totals are in order of code point.
fn totals_by_letter<'a>(rows: &[&'a LetterRow]) -> Vec<LetterTotal<'a>> {
    let mut counts = BTreeMap::<&str, f64>::new();
    for row in rows {
        *counts.entry(&row.letter).or_default() += row.frequency.count as f64;
    }
    counts.into_iter().map(|(letter, count)| LetterTotal { letter, count }).collect()
}

fn letters_caption(different_letters: usize, is_weighted: bool) -> String {
    let shown = if different_letters > MAX_LETTERS {
        format!("The {MAX_LETTERS} commonest letters")
    } else {
        "Each letter".to_owned()
    };
    let weights =
        if is_weighted { "A word counts as often as the list says." } else { "Each entry of the list counts once." };
    format!("{shown}, as a share of all. {weights}")
}

/// Adds a matrix with a row for each of `letters`, and a column for each of the first `positions`.
fn add_positions(page: &mut Page, rows: &[&LetterRow], letters: &[LetterTotal], positions: usize) {
    let mut position_totals = BTreeMap::<usize, f64>::new();
    let mut counts = BTreeMap::new();
    for row in rows.iter().filter(|row| row.position <= positions) {
        let count = row.frequency.count as f64;
        *position_totals.entry(row.position).or_default() += count;
        counts.insert((row.letter.as_str(), row.position), count);
    }
    let cell = |row: usize, column: usize| {
        let letter = letters[row].letter;
        let position = column + 1;
        let share = counts.get(&(letter, position))? / position_totals[&position];
        let percent = share * 100.0;
        let tooltip = format!("{} is {percent:.1}% of the letters at position {position}", visible(letter));
        Some(Shade { text: format!("{percent:.0}"), lean: (share / DARKEST_SHARE).min(1.0), tooltip })
    };
    let labels = letters.iter().map(|total| visible(total.letter)).collect();
    page.section(
        "Positions",
        "The share, in percent, that a letter has of each position in a word.",
        html::matrix(&Matrix { rows: labels, columns: positions, cell: &cell }),
    );
}
