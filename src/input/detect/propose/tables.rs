//! Layouts of delimited text.

use std::cmp::Reverse;

use super::header::{CELLS_TESTED_FOR_DATA, HeaderRow};
use super::proposer::{PUNCTUATION_DELIMITERS, Proposer, has_words};
use super::top_rows::TopRow;
use crate::input::chunk::Chunk;
use crate::input::detect::proposal::{Header, Proposal};
use crate::input::detect::sample::KnownFormat;
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::Records;
use crate::text::commonest;

/// In order of preference: a comma is likelier than those before it to be part of a field, and a space more so.
const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
/// In up to this many rows a title can outnumber the records, so it is enough that a delimiter splits the last row.
const FEW_ROWS: usize = 4;

const ROW_NAMES_NOTICE: &str = "the header is one name short, so the first column is taken for row names";

/// The layouts that one guessed delimiter gives.
struct DelimiterGuess {
    /// How many of the first rows it splits into the same number of cells.
    even_rows: usize,
    proposals: Vec<Proposal>,
}

impl Proposer<'_> {
    /// The layouts for the delimiter that is `given` or that the file names, or else for each that splits most rows.
    pub(super) fn tables(mut self, given: Option<u8>) -> Vec<Proposal> {
        let named_in_file = self.pass_sep_line();
        if let Some(delimiter) = given.or(named_in_file) {
            let mut fields = Fields::default();
            let rows = self.top_rows(delimiter, &mut fields);
            return self.table_layouts(delimiter, &rows, self.find_header(&rows));
        }
        let mut guesses: Vec<_> =
            DELIMITERS.into_iter().filter_map(|delimiter| self.guess_delimiter(delimiter)).collect();
        guesses.sort_by_key(|guess| Reverse(guess.even_rows));
        let mut proposals: Vec<Proposal> = guesses.into_iter().flat_map(|guess| guess.proposals).collect();
        // Only layouts split by spaces are rare. Under a known header such as `id; moves`, spaces are just padding.
        if proposals.iter().any(|table| table.header == Header::Known && !table.is_rare) {
            proposals.retain(|table| !table.is_rare);
        }
        proposals
    }

    /// The one layout of a format that has been recognised already.
    pub(super) fn known_layout(&self, format: KnownFormat) -> Option<Proposal> {
        if let KnownFormat::Subject(format) = format {
            let columns = format.columns().iter().map(|&name| name.to_owned()).collect();
            let layout = Layout { columns, has_header: true, ..Layout::new(Framing::Subject(format), 0) };
            return Some(Proposal { header: Header::Known, ..Proposal::new(layout) });
        }
        let (offset, header_line) = self.sample.all_lines(0).find(|(_, line)| !line.is_empty())?;
        let csv = Layout::new(Framing::Table { delimiter: b',' }, self.sample.line_after(offset));
        let mut fields = Fields::default();
        let mut records = Records::new(Chunk::from_text(header_line), &csv, &mut fields);
        let columns = records.read().ok()??.fields().map(str::to_owned).collect();
        let layout = Layout { columns, has_header: true, keeps_empty_rows: format == KnownFormat::Parquet, ..csv };
        Some(Proposal { header: Header::Known, ..Proposal::new(layout) })
    }

    /// The layouts for `delimiter`, if it makes a table of the sample.
    fn guess_delimiter(&self, delimiter: u8) -> Option<DelimiterGuess> {
        // The sample must have the delimiter in it. A quote will do for a comma, since CSV of one column has none.
        let other_sign = if delimiter == b',' { b'"' } else { delimiter };
        memchr::memchr2(delimiter, other_sign, &self.sample.text.as_bytes()[self.start..])?;

        let mut fields = Fields::default();
        let rows = self.top_rows(delimiter, &mut fields);
        let split_widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1).collect();
        if !looks_like_table(&rows, split_widths.len(), delimiter) {
            return None;
        }
        if delimiter == b' ' {
            return Some(self.guess_spaces(&rows));
        }
        let usual_width = commonest(&split_widths);
        let even_rows = split_widths.iter().filter(|&&width| Some(width) == usual_width).count();
        Some(DelimiterGuess { even_rows, proposals: self.table_layouts(delimiter, &rows, self.find_header(&rows)) })
    }

    /// Spaces part the moves of a game and the words of a phrase far more often than columns. So their layouts come
    /// last, and are rare unless R has written the table.
    fn guess_spaces(&self, rows: &[TopRow]) -> DelimiterGuess {
        // Any title is split by spaces, so the rows must be as wide as their header, or have a row name besides.
        let header = self.find_header(rows).filter(|header| {
            let width = rows[header.index].filled_width();
            // A caption such as `Board 1:` has a known name in it too.
            !self.is_data(rows[header.index].text)
                && rows[header.index + 1..].iter().all(|row| (width..=width + 1).contains(&row.filled_width()))
        });
        let is_from_r = header.is_some_and(|header| rows[header.index].is_above_r_row_names(&rows[header.index + 1..]));
        let mut proposals = self.table_layouts(b' ', rows, header);
        for proposal in &mut proposals {
            proposal.is_rare = !(is_from_r && proposal.layout.has_header);
        }
        DelimiterGuess { even_rows: 0, proposals }
    }

    /// The layouts of a table: with its header if it has one, with no header, and with only a title.
    fn table_layouts(&self, delimiter: u8, rows: &[TopRow], header: Option<HeaderRow>) -> Vec<Proposal> {
        let mut proposals = Vec::new();
        if let Some(header) = header {
            proposals.push(self.with_header(delimiter, rows, header));
        }
        if self.options.header == Some(true) {
            return proposals;
        }
        let starting_at = |start: usize| Proposal {
            title: self.start..start,
            ..Proposal::new(Layout::new(Framing::Table { delimiter }, start))
        };
        proposals.push(starting_at(self.start));
        if let Some(first_record @ 1..) = rows.iter().position(|row| !self.is_title_row(row, rows)) {
            proposals.push(starting_at(self.sample.line_after(rows[first_record - 1].end())));
        }
        proposals
    }

    /// Whether `row` may be a title, and is either a phrase or unlike the last of `rows`.
    fn is_title_row(&self, row: &TopRow, rows: &[TopRow]) -> bool {
        let last = &rows[rows.len() - 1];
        let has_data = || row.cells.iter().any(|cell| self.is_data(cell));
        let is_unlike_last = row.cells.len() != last.cells.len()
            || (row.filled_count < last.filled_count && (row.filled_count == 1 || !has_data()));
        let is_phrase = || {
            !row.text.contains(PUNCTUATION_DELIMITERS) && row.cells.iter().filter(|cell| has_words(cell)).count() > 1
        };
        (is_unlike_last || is_phrase()) && self.may_be_title(row.text)
    }

    /// The layout of a table under `header`. Any rows above that are its title.
    fn with_header(&self, delimiter: u8, rows: &[TopRow], header: HeaderRow) -> Proposal {
        let names = &rows[header.index];
        let below = &rows[header.index + 1..];
        let mut columns: Vec<String> = names.cells.iter().map(|name| name.trim().to_owned()).collect();
        let mut notice = None;
        if have_row_names(below, columns.len()) {
            columns.insert(0, String::new());
            // R writes its row names so, and puts its header in quotes. That needs no notice.
            if !names.text.starts_with('"') {
                notice = Some(ROW_NAMES_NOTICE.to_owned());
            }
        }

        let has_name =
            names.cells.iter().take(CELLS_TESTED_FOR_DATA).any(|cell| !cell.is_empty() && !self.is_data(cell));
        let is_unlike_any_record = (names.filled_count > 1 && has_name) || names.cell(0).is_empty();
        let header_end = if starts_with_rule(below, delimiter) { below[0].end() } else { names.end() };
        let layout = Layout {
            columns,
            has_header: true,
            header_line: is_unlike_any_record.then(|| names.text.to_owned()),
            ..Layout::new(Framing::Table { delimiter }, self.sample.line_after(header_end))
        };
        let title_end = if header.index > 0 { names.offset } else { self.start };
        Proposal { header: header.evidence, title: self.start..title_end, notice, ..Proposal::new(layout) }
    }
}

/// Whether `delimiter` makes a table of `rows`, of which it splits `split_rows`.
fn looks_like_table(rows: &[TopRow], split_rows: usize, delimiter: u8) -> bool {
    let Some(last) = rows.last() else { return false };
    if split_rows == 0 {
        // One column is a table only if it has quoting that plain lines would not undo.
        let needs_unquoting =
            |row: &TopRow| row.text.contains(['\n', '\r']) || (row.text.starts_with('"') && row.text.contains("\"\""));
        return delimiter == b',' && rows.iter().any(needs_unquoting);
    }
    let splits_most = split_rows * 2 >= rows.len() || (rows.len() <= FEW_ROWS && last.cells.len() > 1);
    let splits_a_list = delimiter == b' ' && last.cells.iter().any(|cell| cell.contains('[') != cell.contains(']'));
    splits_most && !splits_a_list
}

/// Whether the first of the rows below a header is a rule of dashes, as in Markdown, and not a record of dashes.
fn starts_with_rule(below: &[TopRow], delimiter: u8) -> bool {
    let Some((first, rest)) = below.split_first() else { return false };
    let is_dashes = |cell: &str| cell.contains('-') && cell.bytes().all(|byte| b"-:".contains(&byte));
    let dashes_are_data =
        delimiter != b'|' && (rest.is_empty() || rest.iter().any(|row| row.cells.iter().any(|cell| is_dashes(cell))));
    !dashes_are_data && first.cells.iter().all(|cell| cell.is_empty() || is_dashes(cell))
}

/// Whether each row has one cell more than the header, and no two rows have the same first cell.
fn have_row_names(rows: &[TopRow], header_width: usize) -> bool {
    let mut row_names = hashbrown::HashSet::new();
    rows.iter().all(|row| row.cells.len() == header_width + 1 && row_names.insert(row.cell(0)))
        && rows.iter().any(|row| row.filled_width() > header_width)
}
