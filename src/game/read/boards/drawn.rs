//! Reads boards that are drawn over several lines. A drawing may have a caption, grid lines, and labels along its
//! edges:
//!
//! ```text
//! Board 7
//!     a   b   c
//! 3   X | O | X
//!    ---+---+---
//! 2     | O |
//!    ---+---+---
//! 1   X |   |
//! ```

use super::cell_text::SignList;
use super::signs::BoardReader;
use crate::input::without_colours;
use crate::text::{BARS, caption, is_digits};

/// A drawing of one board is taken to have at most this many lines for each row, with its grid lines.
const MAX_LINES_PER_ROW: usize = 3;
/// It may also have a frame and an axis, above and below.
const MAX_EDGE_LINES: usize = 4;

/// The name in a line such as `Board 7`, which may be empty. `None` if the line is no caption.
pub fn board_caption(line: &str) -> Option<&str> {
    caption(line, &["board", "game", "position"])
}

/// Whether a line is text such as `Move 3 - ann`, and not a row of a drawing.
pub fn is_prose(reader: &BoardReader, line: &str) -> bool {
    let line = without_colours(line);
    let is_sign = |letter: char| reader.sign(letter.encode_utf8(&mut [0; 4])).is_some();
    let is_word = |letters: &str| letters.chars().count() > 1 && !letters.chars().all(is_sign);
    line.split(|character: char| !character.is_alphabetic()).any(is_word)
        && !reader.holds_cells(&line, reader.rules.width())
}

/// What one line alone cannot show about a drawing.
#[derive(Clone, Copy)]
struct DrawingStyle {
    /// Whether `---` and `-|-|-` are grid lines. If not, they are empty rows.
    dashes_are_grid: bool,
    /// Whether `1 2 3` is an axis, and the rows have labels. If not, it is an empty row.
    has_axes: bool,
}

/// The first style that gives whole boards is taken.
const STYLES: [DrawingStyle; 4] = [
    DrawingStyle { dashes_are_grid: false, has_axes: false },
    DrawingStyle { dashes_are_grid: true, has_axes: false },
    DrawingStyle { dashes_are_grid: true, has_axes: true },
    DrawingStyle { dashes_are_grid: false, has_axes: true },
];

/// Replaces `list` with the signs of one board, or of several with nothing between them. Returns the lines that are
/// their rows. With `may_be_cut_short`, any rows after the last whole board are dropped instead of being an error.
pub fn read_drawing<'a>(
    reader: &BoardReader,
    lines: &[&'a str],
    may_be_cut_short: bool,
    list: &mut SignList,
) -> Option<Vec<&'a str>> {
    let height = reader.rules.height();
    // One board comes first, since its grid lines could be taken for the empty rows of several.
    if lines.len() <= MAX_LINES_PER_ROW * height + MAX_EDGE_LINES
        && let Some(rows) = read_in_any_style(reader, lines, &|row_count| row_count == height, list)
    {
        return Some(rows);
    }
    let makes_boards = |row_count: usize| row_count >= height && (row_count.is_multiple_of(height) || may_be_cut_short);
    let mut rows = read_in_any_style(reader, lines, &makes_boards, list)?;
    rows.truncate(rows.len() - rows.len() % height);
    Some(rows)
}

/// Reads the rows in the first style that gives a number of them that is wanted.
fn read_in_any_style<'a>(
    reader: &BoardReader,
    lines: &[&'a str],
    is_wanted: &dyn Fn(usize) -> bool,
    list: &mut SignList,
) -> Option<Vec<&'a str>> {
    STYLES.into_iter().filter_map(|style| read_rows(reader, lines, style, list)).find(|rows| is_wanted(rows.len()))
}

/// `None` if some line is not a row, a grid line or an axis.
fn read_rows<'a>(
    reader: &BoardReader,
    lines: &[&'a str],
    style: DrawingStyle,
    list: &mut SignList,
) -> Option<Vec<&'a str>> {
    let width = reader.rules.width();
    let mut rows = Vec::new();
    list.signs.clear();
    for &written in lines {
        let uncoloured = without_colours(written);
        let line = uncoloured.trim_end_matches([',', ';']);
        if (style.dashes_are_grid && is_grid_line(line)) || (style.has_axes && is_axis(line, width)) {
            continue;
        }
        let mut push_row =
            |row: &str| reader.push_cells(row, width, list) || reader.push_cells(row.trim_end(), width, list);
        let is_row = if style.has_axes {
            without_labels(line).into_iter().flatten().any(&mut push_row) || push_row(line)
        } else {
            // The commas at the end may stand before empty cells.
            push_row(line) || push_row(&uncoloured)
        };
        if is_row {
            rows.push(written);
        } else if !is_grid_line(line) {
            return None;
        }
    }
    Some(rows)
}

/// Whether a line is like `---+---`, in ASCII or in the characters that draw boxes.
pub fn is_grid_line(line: &str) -> bool {
    let is_stroke = |character: char| {
        matches!(character, '-' | '=' | '+' | '_' | '~' | '\u{2500}'..='\u{257F}') && !BARS.contains(&character)
    };
    line.contains(is_stroke)
        && line.chars().all(|character| is_stroke(character) || " :".contains(character) || BARS.contains(&character))
}

/// Whether a character may stand after a label.
fn is_gap(character: char) -> bool {
    " \t,;".contains(character) || BARS.contains(&character)
}

/// Whether a line labels the columns, as `0 1 2`, `1 2 3` or `a b c`.
fn is_axis(line: &str, width: usize) -> bool {
    let labels = || line.split(is_gap).filter(|label| !label.is_empty());
    let counts_from = |first: usize| labels().map(|label| label.parse().ok()).eq((first..first + width).map(Some));
    let letters = labels().map(|label| label.parse::<char>().ok().map(|letter| letter.to_ascii_lowercase()));
    counts_from(0) || counts_from(1) || letters.eq(('a'..='z').take(width).map(Some))
}

/// The texts that may be the row, in a line that starts with a number or a letter as its label: all that follows the
/// label, that without its first bar or space, and that without the label again at the end.
fn without_labels(line: &str) -> Option<[&str; 3]> {
    let line = line.trim_start();
    let (label, rest) = line.split_at(line.find(|character| is_gap(character) || character == ':')?);
    let is_letter = label.len() == 1 && label.starts_with(|letter: char| letter.is_ascii_alphabetic());
    if !is_digits(label) && !is_letter {
        return None;
    }
    let after_label = rest.strip_prefix([':', ',', ';', '\t']).unwrap_or(rest);
    let after_gap = after_label.strip_prefix(BARS).or(after_label.strip_prefix(' ')).unwrap_or(after_label);
    let between_labels = after_label.trim_end().strip_suffix(label).unwrap_or(after_label);
    Some([after_label, after_gap, between_labels])
}
