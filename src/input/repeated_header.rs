//! Recognises a header that comes again among the records, as it does in files that were joined with `cat`.
//!
//! The parts may be from different programs, so the names count in any quoting and any case.

use super::layout::Layout;
use super::record::Record;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RepeatedHeader {
    Same,
    /// It has the same names in another order. The workers read chunks side by side, so none could follow that.
    Reordered,
}

/// Whether a line that is not split into fields is the header of its layout.
#[inline]
pub fn is_header_line(layout: &Layout, line: &str) -> bool {
    let Some(header) = &layout.header_line else { return false };
    // In a list of words, `Word` below the header `word` may well be an entry.
    header == line || (!layout.holds_text() && line.trim_matches([' ', '"']).eq_ignore_ascii_case(&layout.columns[0]))
}

/// Whether a table's row has the names of the columns, and nothing else.
#[inline]
pub fn repeated_header(layout: &Layout, row: &Record) -> Option<RepeatedHeader> {
    let header = layout.header_line.as_deref()?;
    if header == row.text {
        return Some(RepeatedHeader::Same);
    }
    // Nearly every row fails on its first field.
    let is_name = |field: &str| layout.columns.iter().any(|name| name.eq_ignore_ascii_case(field));
    if row.fields().all(is_name) { compare_names(layout, row) } else { None }
}

#[cold]
fn compare_names(layout: &Layout, row: &Record) -> Option<RepeatedHeader> {
    let mut names: Vec<String> = layout.columns.iter().map(|name| name.to_ascii_lowercase()).collect();
    let mut fields: Vec<String> = row.fields().map(str::to_ascii_lowercase).collect();
    // R leaves out the name of its row names.
    if fields.len() + 1 == names.len() && names[0].is_empty() {
        names.remove(0);
    }
    if fields == names {
        return Some(RepeatedHeader::Same);
    }
    // Under the labels `0,1,2`, the row `2,0,1` is a record.
    let has_word = names.iter().any(|name| name.contains(char::is_alphabetic));
    names.sort_unstable();
    fields.sort_unstable();
    (fields == names && has_word).then_some(RepeatedHeader::Reordered)
}
