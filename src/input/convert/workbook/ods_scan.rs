//! A first pass over an ods file, for two things that `calamine` does not tell: how far each sheet reaches, and which
//! of its cells are merged.
//!
//! The file writes a million empty rows as one element, but `calamine` gives every cell of them memory as soon as it
//! opens the file. So the reach must be known before that.

use std::io::BufRead;

use calamine::Dimensions;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// What the first pass has found in one sheet.
#[derive(Default)]
pub struct ScannedSheet {
    pub name: String,
    /// The rows and the columns up to the last cell that has a value.
    pub height: u64,
    pub width: u64,
    pub merged: Vec<Dimensions>,
}

/// Scans each sheet in the file's `content.xml`.
pub fn scan_sheets(content: impl BufRead) -> quick_xml::Result<Vec<ScannedSheet>> {
    let mut reader = Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut sheets: Vec<ScannedSheet> = Vec::new();
    // The rows that the current row element stands for, and the column of the next cell.
    let mut rows = 0..0_u64;
    let mut column = 0_u64;
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table" => {
                sheets.push(ScannedSheet {
                    name: attribute(&element, "table:name").unwrap_or_default(),
                    ..ScannedSheet::default()
                });
                rows = 0..0;
            }
            "table:table-row" => {
                rows = rows.end..rows.end.saturating_add(count(&element, "table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let first_column = column;
                column = column.saturating_add(count(&element, "table:number-columns-repeated"));
                if let Some(sheet) = sheets.last_mut()
                    && has_value(&element)
                {
                    sheet.height = rows.end;
                    sheet.width = sheet.width.max(column);
                    sheet.merged.extend(merged_area(&element, rows.start, first_column));
                }
            }
            _ => {}
        }
    }
}

fn has_value(cell: &BytesStart) -> bool {
    let is_value = |key: &str| key.starts_with("office:") || key == "table:formula";
    cell.attributes().flatten().any(|attribute| is_value(attribute.key.as_ref()))
}

/// The cells that a cell at this row and column spans, if they are in several rows.
fn merged_area(cell: &BytesStart, row: u64, column: u64) -> Option<Dimensions> {
    let height = count(cell, "table:number-rows-spanned");
    let width = count(cell, "table:number-columns-spanned");
    let corner = |row: u64, column: u64| Some((u32::try_from(row).ok()?, u32::try_from(column).ok()?));
    let end = corner(row.checked_add(height - 1)?, column.checked_add(width - 1)?)?;
    (height > 1).then_some(Dimensions { start: corner(row, column)?, end })
}

/// An attribute that counts repeats or spanned cells, which is at least 1.
fn count(element: &BytesStart, key: &str) -> u64 {
    attribute(element, key).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

fn attribute(element: &BytesStart, key: &str) -> Option<String> {
    let attribute = element.try_get_attribute(key).ok()??;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into_owned())
}
