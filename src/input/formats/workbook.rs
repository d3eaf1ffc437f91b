//! One sheet of an xlsx, xlsb, xls or ods workbook, as the CSV that a spreadsheet would save.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};
use memchr::memmem;

use super::calendar::{self, MICROS_A_DAY};
use super::csv_text::{needs_quotes, push_quoted};
use super::panics::without_panic;
use crate::error::{Error, ErrorKind, Result, stop};
use crate::input::limits::{SHEET_CELL_LIMIT, WORKBOOK_LIMIT};
use crate::text::{counted, excerpt, joined};

const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";
const ZIP: &[u8] = b"PK\x03\x04";
const NO_VALUES: &str =
    "some formulas have no stored value, and are read as empty; open the workbook in a spreadsheet and save it";
/// A spreadsheet keeps 15 digits. A longer number is written with an exponent, so that it is not taken for moves.
const FIRST_INEXACT: f64 = 1e15;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

pub struct Sheet {
    pub name: String,
    pub text: Vec<u8>,
    pub notices: Vec<String>,
}

/// Some writers put large parts first, so any zip archive of Office's is tried.
pub fn is_workbook(head: &[u8]) -> bool {
    let marks = ["xl/", "[Content_Types].xml", "docProps/", "opendocument.spreadsheet"];
    head.starts_with(OLD_EXCEL)
        || (head.starts_with(ZIP) && marks.iter().any(|mark| memmem::find(head, mark.as_bytes()).is_some()))
}

fn damaged(why: impl Display) -> Error {
    Error::unrecognised(format!(
        "the workbook cannot be read ({}); if it is cut short, copy it again, or else save it anew with no password",
        crate::text::printable(&why.to_string())
    ))
}

fn too_large(what: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("{what}; save the sheet as CSV and pass that"))
}

/// `wanted` is a sheet's name, or its number from 1.
pub fn read_sheet(stream: impl Read, wanted: Option<&str>) -> Result<Sheet> {
    let mut bytes = Vec::new();
    stream.take(WORKBOOK_LIMIT + 1).read_to_end(&mut bytes).map_err(damaged)?;
    without_panic(|| choose_sheet(&mut open(&bytes)?, wanted)).unwrap_or_else(|| Err(damaged("it is damaged")))
}

fn open(bytes: &[u8]) -> Result<Book<'_>> {
    let over_limit = || too_large("the workbook unpacks to more than the limit of 512 MiB");
    if bytes.len() as u64 > WORKBOOK_LIMIT {
        return Err(over_limit());
    }
    if bytes.starts_with(OLD_EXCEL) {
        return Xls::new(Cursor::new(bytes)).map(Sheets::Xls).map_err(damaged);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = WORKBOOK_LIMIT;
    // Unpacking each part once costs little beside parsing it, and finds a false size or checksum.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = part.size();
        room = room.checked_sub(size).ok_or_else(over_limit)?;
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(damaged)? != size {
            return Err(damaged("a part has another size than it says"));
        }
    }
    let has = |part: &str| archive.index_for_name(part).is_some();
    match (has("content.xml"), has("xl/workbook.bin")) {
        (true, _) => Ods::new(Cursor::new(bytes)).map(Sheets::Ods).map_err(damaged),
        (_, true) => Xlsb::new(Cursor::new(bytes)).map(Sheets::Xlsb).map_err(damaged),
        _ => Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx).map_err(damaged),
    }
}

fn choose_sheet(book: &mut Book, wanted: Option<&str>) -> Result<Sheet> {
    let mut sheets: Vec<_> =
        book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
    if let Some(wanted) = wanted {
        let found = (sheets.iter().find(|sheet| sheet.name == wanted))
            .or_else(|| sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        let Some(sheet) = found else {
            let names = joined(sheets.iter().map(|sheet| excerpt(&sheet.name)), ", ");
            stop!(Usage, "there is no sheet {}; the sheets are: {names}", excerpt(wanted));
        };
        return cells_of(book, &sheet.name, usize::MAX)?.into_sheet(&sheet.name);
    }
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let (mut first, mut others) = (None, Vec::new());
    for sheet in &sheets {
        let cells = cells_of(book, &sheet.name, if first.is_some() { 1 } else { usize::MAX })?;
        match first {
            _ if cells.filled.is_empty() && !cells.lacks_values => {}
            None => first = Some(cells.into_sheet(&sheet.name)?),
            Some(_) => others.push(excerpt(&sheet.name)),
        }
    }
    let Some(mut sheet) = first else { stop!(Unrecognised, "no sheet of the workbook has any cells") };
    sheet.notices.extend((!others.is_empty()).then(|| {
        let (name, count, others) = (excerpt(&sheet.name), counted(others.len(), "other"), joined(others, ", "));
        format!("only the sheet {name} is read; --sheet picks from the {count} with cells: {others}")
    }));
    Ok(sheet)
}

#[derive(Default)]
struct Cells {
    /// The row and column of each cell that is not empty, and where its text is.
    filled: Vec<((u32, u32), std::ops::Range<u32>)>,
    text: String,
    lacks_values: bool,
}

/// It may stop after `enough` cells.
fn cells_of(book: &mut Book, name: &str, enough: usize) -> Result<Cells> {
    let mut cells = Cells::default();
    // A range has room for every cell between its corners, which one stray cell can make billions.
    if let Sheets::Xlsx(book) = book {
        let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
        while cells.filled.len() < enough
            && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)?
        {
            let value = Data::from(cell.value);
            cells.lacks_values |= cell.formula.is_some() && value == Data::Empty;
            cells.add(cell.pos, &value)?;
        }
        return Ok(cells);
    }
    let range = book.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells().take(enough) {
        cells.add((top + row as u32, left + column as u32), value)?;
    }
    Ok(cells)
}

impl Cells {
    fn add(&mut self, place: (u32, u32), value: &Data) -> Result<()> {
        let start = self.text.len() as u32;
        self.text += &spelt(value);
        if self.text.len() as u64 > WORKBOOK_LIMIT {
            return Err(too_large("the sheet has more text than the limit of 512 MiB"));
        }
        self.filled.extend(Some((place, start..self.text.len() as u32)).filter(|(_, text)| !text.is_empty()));
        Ok(())
    }

    /// Each row is on the line of its number. The empty columns on the left are left out.
    fn into_sheet(mut self, name: &str) -> Result<Sheet> {
        self.filled.sort_by_key(|(place, _)| *place);
        let columns = || self.filled.iter().map(|((_, column), _)| *column);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let rows = self.filled.last().map_or(0, |((row, _), _)| u64::from(*row) + 1);
        if rows * (u64::from(right - left) + 1) > SHEET_CELL_LIMIT {
            return Err(too_large(
                "the sheet spans more than the limit of 100,000,000 cells, perhaps because of a stray one",
            ));
        }
        let (mut text, mut cells) = (Vec::new(), self.filled.iter().peekable());
        for row in 0..rows as u32 {
            for column in left..=right {
                // A sheet should not have a cell twice. If it does, the later one stands.
                let own = std::iter::from_fn(|| cells.next_if(|(place, _)| *place == (row, column))).last();
                let cell = own.map_or(&[][..], |(_, at)| &self.text.as_bytes()[at.start as usize..at.end as usize]);
                if cell.iter().any(|&byte| needs_quotes(byte)) {
                    push_quoted(cell, &mut text)
                } else {
                    text.extend(cell)
                }
                text.push(if column < right { b',' } else { b'\n' });
            }
        }
        Ok(Sheet {
            name: name.to_owned(),
            text,
            notices: Vec::from_iter(self.lacks_values.then(|| NO_VALUES.to_owned())),
        })
    }
}

fn spelt(value: &Data) -> String {
    match value {
        Data::Float(number) if number.abs() >= FIRST_INEXACT => format!("{number:E}").replace('E', "E+"),
        Data::Bool(is_true) => if *is_true { "TRUE" } else { "FALSE" }.to_owned(),
        Data::DateTime(when) if when.is_duration() || when.as_f64() < 1.0 => {
            calendar::time((when.as_f64() * MICROS_A_DAY as f64 / 1000.0).round() as i64 * 1000)
        }
        Data::DateTime(when) => match when.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        _ => value.to_string(),
    }
}
