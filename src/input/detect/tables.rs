//! Layouts of delimited text.

use super::header::{Row, is_over_r_row_names, usual};
use super::proposal::{Header, Proposal};
use super::proposer::{Proposer, has_words};
use super::sample::KnownTable;
use crate::input::chunk::Chunk;
use crate::input::formats::lines::{is_comment, line_start};
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::Records;

/// In order of preference: a comma is likelier than the others to be part of a field, and a space more so.
const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
const ROWS_READ: usize = 60;

impl Proposer<'_> {
    /// The layouts for each delimiter that splits most rows, or for `only`.
    pub(super) fn tables(&self, only: Option<u8>) -> Vec<Proposal> {
        let (start, hinted) = self.delimiter_hint();
        if let Some(delimiter) = only.or(hinted) {
            return self.tables_with(delimiter, start, true).1;
        }
        let text = &self.sample.text.as_bytes()[start..];
        // A table of one column has quotes and no delimiter.
        let occurs = |&delimiter: &u8| {
            memchr::memchr2(delimiter, if delimiter == b',' { b'"' } else { delimiter }, text).is_some()
        };
        let mut tables: Vec<_> =
            DELIMITERS.into_iter().filter(occurs).map(|delimiter| self.tables_with(delimiter, start, false)).collect();
        tables.sort_by_key(|(even_rows, _)| std::cmp::Reverse(*even_rows));
        let mut proposals: Vec<Proposal> = tables.into_iter().flat_map(|(_, proposals)| proposals).collect();
        // The spaces of `id; moves` are only layout.
        if proposals.iter().any(|table| table.header == Header::Known && !table.is_rare) {
            proposals.retain(|table| !table.is_rare);
        }
        proposals
    }

    /// The one layout of a table that was made from another format.
    pub(super) fn known_table(&self, table: KnownTable) -> Option<Proposal> {
        let (offset, header) = self.sample.all_lines(0).find(|(_, line)| !line.is_empty())?;
        let (bare, mut fields) =
            (Layout::new(Framing::Table { delimiter: b',' }, self.sample.line_after(offset)), Fields::default());
        let columns = Records::new(Chunk::from_text(header), &bare, &mut fields)
            .read()
            .ok()??
            .fields()
            .map(str::to_owned)
            .collect();
        let layout = Layout { columns, has_header: true, has_own_rules: table == KnownTable::Games, ..bare };
        Some(Proposal { header: Header::Known, ..Proposal::new(layout) })
    }

    /// Excel's `sep=;` line.
    pub(super) fn delimiter_hint(&self) -> (usize, Option<u8>) {
        match self.sample.lines(self.start).next().map(|(offset, line)| (offset, line.trim_matches('"').as_bytes())) {
            Some((offset, [b's', b'e', b'p', b'=', delimiter, ..])) if delimiter.is_ascii() && *delimiter != b'"' => {
                (self.sample.line_after(offset), Some(*delimiter))
            }
            _ => (self.start, None),
        }
    }

    /// How many rows have the usual width, and the layouts with and without a header.
    fn tables_with(&self, delimiter: u8, start: usize, is_sure: bool) -> (usize, Vec<Proposal>) {
        let text = &self.sample.text[start..];
        let text = if self.sample.is_complete { text } else { &text[..line_start(text.as_bytes(), text.len())] };
        let (layout, mut fields) = (Layout::new(Framing::Table { delimiter }, start), Fields::default());
        let with_comments = Layout { keeps_comments: true, ..layout.clone() };
        let mut records = Records::new(Chunk::from_text(text), &with_comments, &mut fields);
        let count = (0..ROWS_READ).take_while(|_| matches!(records.keep_record(usize::MAX), Ok(Some(_)))).count();
        let rows = (0..count).map(|index| fields.row(text, index)).map(|row| {
            let cells: Vec<&str> = row.fields().collect();
            let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
            Row { offset: start + row.offset, text: row.text, cells, filled }
        });
        let rows = self.without_comments(rows.collect(), delimiter);

        let split: Vec<usize> = rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1).collect();
        let width = crate::text::commonest(&split).unwrap_or(1);
        let even_rows = split.iter().filter(|&&other| other == width).count();
        let needs_unquoting = split.is_empty()
            && delimiter == b','
            && rows
                .iter()
                .any(|row| row.text.contains(['\n', '\r']) || (row.text.starts_with('"') && row.text.contains("\"\"")));
        // Two lines of a title can outnumber the rows below them.
        let is_split =
            split.len() * 2 >= rows.len() || (rows.len() <= 4 && rows.last().is_some_and(|row| row.cells.len() > 1));
        let is_half_a_list = |cell: &&str| cell.contains('[') != cell.contains(']');
        let splits_lists = delimiter == b' ' && rows.last().is_some_and(|row| row.cells.iter().any(is_half_a_list));
        if !(is_sure || needs_unquoting || (is_split && !split.is_empty() && !splits_lists)) {
            return (0, Vec::new());
        }
        let header = self.find_header(&rows).filter(|&(index, _)| {
            // Any title is split by spaces, so there the rows must match the header.
            let fits = |row: &&Row| (0..=1).contains(&row.reach().wrapping_sub(rows[index].reach()));
            index < rows.len() && (delimiter != b' ' || is_sure || rows[index + 1..].iter().all(|row| fits(&row)))
        });
        let mut proposals = Vec::from_iter(header.map(|(index, header)| self.headed(&rows, index, header, &layout)));
        if self.options.header != Some(true) {
            let body = rows.iter().position(|row| !self.is_title_row(row, &rows)).filter(|&body| body > 0);
            let titled = body.map(|body| self.sample.line_after(rows[body - 1].offset + rows[body - 1].text.len()));
            for body in [start].into_iter().chain(titled) {
                proposals
                    .push(Proposal { title: start..body, ..Proposal::new(Layout { start: body, ..layout.clone() }) });
            }
        }
        // Spaces part the moves of a game and the words of a phrase far more often than columns.
        proposals.iter_mut().for_each(|proposal| proposal.is_rare = delimiter == b' ' && !is_sure);
        if header.is_some_and(|(index, _)| is_over_r_row_names(&rows[index], &rows[index + 1..])) {
            proposals[0].is_rare = false;
        }
        (if delimiter == b' ' { 0 } else { even_rows }, proposals)
    }

    /// Keeps a row that starts with `#` if it fills the table, or is the header as NumPy writes it.
    fn without_comments<'r>(&self, mut rows: Vec<Row<'r>>, delimiter: u8) -> Vec<Row<'r>> {
        let first_record = rows.iter().position(|row| !is_comment(row.text));
        let width = usual(&rows[first_record.unwrap_or(0)..], |row| row.cells.len());
        let mut index = 0;
        rows.retain_mut(|row| {
            index += 1;
            if row.text.starts_with("# ") && Some(index) == first_record {
                row.cells[0] = row.cells[0][1..].trim_start();
                if delimiter == b' ' {
                    row.cells.remove(0);
                }
                let is_numpy = row.cells.len() == width && row.cells.iter().any(|cell| self.names_data(cell));
                return is_numpy && self.options.header != Some(false);
            }
            let fills_table = row.filled > 1 && row.cells.len() == width && delimiter != b' ';
            !is_comment(row.text) || (fills_table && !row.text.starts_with("# "))
        });
        rows
    }

    fn is_title_row(&self, row: &Row, rows: &[Row]) -> bool {
        let last = &rows[rows.len() - 1];
        let has_data = || row.cells.iter().any(|cell| self.is_data(cell));
        let is_unlike =
            row.cells.len() != last.cells.len() || (row.filled < last.filled && (row.filled == 1 || !has_data()));
        let is_phrase =
            || !row.text.contains([',', ';', '\t', '|']) && row.cells.iter().filter(|cell| has_words(cell)).count() > 1;
        (is_unlike || is_phrase()) && self.may_be_title(row.text)
    }

    fn headed(&self, rows: &[Row], index: usize, header: Header, bare: &Layout) -> Proposal {
        let (names, below) = (&rows[index], &rows[index + 1..]);
        // A row of dashes under the header is a rule, as in Markdown, unless dashes are data in this table.
        let is_dashes = |cell: &&str| cell.contains('-') && cell.bytes().all(|byte| b"-:".contains(&byte));
        let is_rule = |row: &&Row| row.cells.iter().all(|cell| cell.is_empty() || is_dashes(cell));
        let dashes_are_data = bare.framing != Framing::Table { delimiter: b'|' }
            && (below.len() == 1 || below.iter().skip(1).any(|row| row.cells.iter().any(is_dashes)));
        let last = below.first().filter(is_rule).filter(|_| !dashes_are_data).unwrap_or(names);

        let mut columns: Vec<String> = names.cells.iter().map(|name| name.trim().to_owned()).collect();
        let mut first_cells = hashbrown::HashSet::new();
        let has_row_name =
            |row: &Row| row.cells.len() == columns.len() + 1 && first_cells.insert(row.cell(0).to_owned());
        let has_row_names = below.iter().all(has_row_name) && below.iter().any(|row| row.reach() > columns.len());
        if has_row_names {
            columns.insert(0, String::new());
        }
        let is_distinct =
            names.filled > 1 && names.cells.iter().take(100).any(|cell| !cell.is_empty() && !self.is_data(cell));
        let layout = Layout {
            start: self.sample.line_after(last.offset + last.text.len()),
            columns,
            has_header: true,
            header: (is_distinct || names.cell(0).is_empty()).then(|| names.text.to_owned()),
            ..bare.clone()
        };
        // R writes its row names so, and puts them in quotes.
        let notice = (has_row_names && !names.text.starts_with('"'))
            .then(|| "the header is one name short, so the first column is taken for row names".to_owned());
        let title = bare.start..if index > 0 { names.offset } else { bare.start };
        Proposal { header, title, notice, ..Proposal::new(layout) }
    }
}
