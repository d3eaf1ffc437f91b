//! Boards that are drawn over several lines, with or without rules, a caption, and numbers along the edges.

use crate::game::read::signs::{BoardReader, Signs};
use crate::input::without_colours;
use crate::text::{BARS, caption, is_digits};

pub fn board_caption(line: &str) -> Option<&str> {
    caption(line, &["board", "game", "position"])
}

/// What cannot be told from one line alone. The first style that gives whole boards is taken.
#[derive(Clone, Copy)]
struct Style {
    /// `---` and `-|-|-` may be an empty row.
    dashes_are_rules: bool,
    /// `1 2 3` may be an empty row too.
    has_axes: bool,
}

const STYLES: [Style; 4] = [
    Style { dashes_are_rules: false, has_axes: false },
    Style { dashes_are_rules: true, has_axes: false },
    Style { dashes_are_rules: true, has_axes: true },
    Style { dashes_are_rules: false, has_axes: true },
];

/// Reads the signs of one board, or of several with nothing between them, and gives the lines that are
/// their rows. With `may_be_cut_short`, the rows after the last whole board are dropped.
pub fn read<'a>(
    reader: &BoardReader,
    lines: &[&'a str],
    may_be_cut_short: bool,
    room: &mut Signs,
) -> Option<Vec<&'a str>> {
    let height = reader.rules.height();
    let mut try_styles = |fits: &dyn Fn(usize) -> bool| {
        STYLES.into_iter().find_map(|style| read_rows(reader, lines, style, room).filter(|rows| fits(rows.len())))
    };
    let rows = (lines.len() <= 3 * height + 4).then(|| try_styles(&|rows| rows == height)).flatten();
    let mut rows = rows.or_else(|| try_styles(&|rows| rows >= height && (rows % height == 0 || may_be_cut_short)))?;
    rows.truncate(rows.len() - rows.len() % height);
    Some(rows)
}

fn read_rows<'a>(reader: &BoardReader, lines: &[&'a str], style: Style, room: &mut Signs) -> Option<Vec<&'a str>> {
    let (width, mut rows) = (reader.rules.width(), Vec::new());
    room.signs.clear();
    for &written in lines {
        let plain = without_colours(written);
        let line = plain.trim_end_matches([',', ';']);
        if (style.dashes_are_rules && is_rule(line)) || (style.has_axes && is_axis(line, width)) {
            continue;
        }
        let mut push = |row: &str| reader.push(row, width, room) || reader.push(row.trim_end(), width, room);
        let is_row = match style.has_axes {
            true => without_labels(line).into_iter().flatten().any(&mut push) || push(line),
            false => push(line) || push(&plain),
        };
        if is_row {
            rows.push(written);
        } else if !is_rule(line) {
            return None;
        }
    }
    Some(rows)
}

fn is_rule(line: &str) -> bool {
    let is_stroke = |character: char| {
        matches!(character, '-' | '=' | '+' | '_' | '~' | '\u{2500}'..='\u{257F}') && !BARS.contains(&character)
    };
    line.contains(is_stroke)
        && line.chars().all(|character| is_stroke(character) || " :".contains(character) || BARS.contains(&character))
}

fn is_gap(character: char) -> bool {
    " \t,;".contains(character) || BARS.contains(&character)
}

/// `0 1 2`, `1 2 3` or `a b c`.
fn is_axis(line: &str, width: usize) -> bool {
    let labels = || line.split(is_gap).filter(|label| !label.is_empty());
    let counts_from = |first: usize| labels().map(|label| label.parse().ok()).eq((first..first + width).map(Some));
    let letters = labels().map(|label| label.parse::<char>().ok().map(|letter| letter.to_ascii_lowercase()));
    counts_from(0) || counts_from(1) || letters.eq(('a'..='z').take(width).map(Some))
}

/// The row without the number or letter before it, and also without the same again after it.
fn without_labels(line: &str) -> Option<[&str; 3]> {
    let line = line.trim_start();
    let (label, rest) = line.split_at(line.find(|character| is_gap(character) || character == ':')?);
    let is_label =
        is_digits(label) || (label.len() == 1 && label.starts_with(|letter: char| letter.is_ascii_alphabetic()));
    let rest = rest.strip_prefix([':', ',', ';', '\t']).unwrap_or(rest);
    let row = rest.strip_prefix(BARS).or(rest.strip_prefix(' ')).unwrap_or(rest);
    is_label.then(|| [rest, row, rest.trim_end().strip_suffix(label).unwrap_or(rest)])
}
