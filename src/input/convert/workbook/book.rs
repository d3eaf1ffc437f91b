//! Opens a workbook, and reads the sheet that is wanted.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};
use memchr::memmem;
use zip::ZipArchive;

use super::cells::{CellPosition, SheetCells, too_large};
use crate::error::{Error, Result, stop};
use crate::input::convert::panics::catch_panic;
use crate::input::decode::Stream;
use crate::input::limits::WORKBOOK_LIMIT;
use crate::text::{counted, excerpt, joined, printable};

const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// Names that are found near the start of a zip archive that is a workbook. Some writers put large parts first, so the
/// parts that all of Office's files have count too.
const WORKBOOK_PARTS: [&str; 4] = ["xl/", "[Content_Types].xml", "docProps/", "opendocument.spreadsheet"];

const NO_VALUES: &str =
    "some formulas have no stored value, and are read as empty; open the workbook in a spreadsheet and save it";

/// A `max_cells` that reads a whole sheet.
const ALL_CELLS: usize = usize::MAX;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// A sheet that has been converted.
pub struct CsvSheet {
    pub name: String,
    pub csv: Vec<u8>,
    pub notices: Vec<String>,
}

/// Whether a file that starts with `head` is worth trying as a workbook.
pub fn is_workbook(head: &[u8]) -> bool {
    let has_part = |part: &&str| memmem::find(head, part.as_bytes()).is_some();
    head.starts_with(XLS_SIGNATURE) || (head.starts_with(ZIP_SIGNATURE) && WORKBOOK_PARTS.iter().any(has_part))
}

/// Converts the sheet that is `wanted`, by its name or its number from 1, or else the first that has cells.
pub fn read_sheet(stream: Stream, wanted: Option<&str>) -> Result<CsvSheet> {
    let mut bytes = Vec::new();
    stream.take(WORKBOOK_LIMIT + 1).read_to_end(&mut bytes).map_err(damaged)?;
    let sheet = catch_panic(|| {
        let mut workbook = open_workbook(&bytes)?;
        match wanted {
            Some(wanted) => read_named_sheet(&mut workbook, wanted),
            None => read_first_filled_sheet(&mut workbook),
        }
    });
    sheet.unwrap_or_else(|| Err(damaged("it is damaged")))
}

fn damaged(cause: impl Display) -> Error {
    Error::unrecognised(format!(
        "the workbook cannot be read ({}); if it is cut short, copy it again, or else save it anew with no password",
        printable(&cause.to_string())
    ))
}

fn workbook_too_large() -> Error {
    too_large("the workbook unpacks to more than the limit of 512 MiB")
}

fn open_workbook(bytes: &[u8]) -> Result<Workbook<'_>> {
    if bytes.len() as u64 > WORKBOOK_LIMIT {
        return Err(workbook_too_large());
    }
    if bytes.starts_with(XLS_SIGNATURE) {
        return Xls::new(Cursor::new(bytes)).map(Sheets::Xls).map_err(damaged);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_parts(&mut archive)?;
    if archive.index_for_name("content.xml").is_some() {
        Ods::new(Cursor::new(bytes)).map(Sheets::Ods).map_err(damaged)
    } else if archive.index_for_name("xl/workbook.bin").is_some() {
        Xlsb::new(Cursor::new(bytes)).map(Sheets::Xlsb).map_err(damaged)
    } else {
        Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx).map_err(damaged)
    }
}

/// Unpacks each part once, to hold the whole to the limit and to find a false size or checksum. That costs little
/// beside parsing the parts.
fn check_parts(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut bytes_allowed = WORKBOOK_LIMIT;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let stated_size = part.size();
        bytes_allowed = bytes_allowed.checked_sub(stated_size).ok_or_else(workbook_too_large)?;
        let real_size = io::copy(&mut part.take(stated_size + 1), &mut io::sink()).map_err(damaged)?;
        if real_size != stated_size {
            return Err(damaged("a part has another size than it says"));
        }
    }
    Ok(())
}

/// The sheets that hold cells, as opposed to charts or macros.
fn worksheets(workbook: &Workbook) -> Vec<calamine::Sheet> {
    workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

fn read_named_sheet(workbook: &mut Workbook, wanted: &str) -> Result<CsvSheet> {
    let sheets = worksheets(workbook);
    let Some(sheet) = find_sheet(&sheets, wanted) else {
        let names = joined(sheets.iter().map(|sheet| excerpt(&sheet.name)), ", ");
        stop!(Usage, "there is no sheet {}; the sheets are: {names}", excerpt(wanted));
    };
    convert_sheet(&sheet.name, read_cells(workbook, &sheet.name, ALL_CELLS)?)
}

/// An exact name comes first, then a name in any case, and then a number from 1.
fn find_sheet<'a>(sheets: &'a [calamine::Sheet], wanted: &str) -> Option<&'a calamine::Sheet> {
    if let Some(sheet) = sheets.iter().find(|sheet| sheet.name == wanted) {
        return Some(sheet);
    }
    if let Some(sheet) = sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase()) {
        return Some(sheet);
    }
    let number: usize = wanted.parse().ok()?;
    sheets.get(number.checked_sub(1)?)
}

/// Reads the first sheet that has cells, preferring the visible ones. A notice names any others that have cells.
fn read_first_filled_sheet(workbook: &mut Workbook) -> Result<CsvSheet> {
    let mut sheets = worksheets(workbook);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    for (index, sheet) in sheets.iter().enumerate() {
        let cells = read_cells(workbook, &sheet.name, ALL_CELLS)?;
        if cells.is_empty() {
            continue;
        }
        let mut converted = convert_sheet(&sheet.name, cells)?;
        let others = filled_sheet_names(workbook, &sheets[index + 1..])?;
        if !others.is_empty() {
            converted.notices.push(format!(
                "only the sheet {} is read; --sheet picks from the {} with cells: {}",
                excerpt(&sheet.name),
                counted(others.len(), "other"),
                joined(others, ", ")
            ));
        }
        return Ok(converted);
    }
    stop!(Unrecognised, "no sheet of the workbook has any cells")
}

/// The names of those `sheets` that have cells, quoted for a message.
fn filled_sheet_names(workbook: &mut Workbook, sheets: &[calamine::Sheet]) -> Result<Vec<String>> {
    let max_cells = 1;
    let mut names = Vec::new();
    for sheet in sheets {
        if !read_cells(workbook, &sheet.name, max_cells)?.is_empty() {
            names.push(excerpt(&sheet.name));
        }
    }
    Ok(names)
}

fn convert_sheet(name: &str, cells: SheetCells) -> Result<CsvSheet> {
    let notices = if cells.has_formula_without_value { vec![NO_VALUES.to_owned()] } else { Vec::new() };
    Ok(CsvSheet { name: name.to_owned(), csv: cells.into_csv()?, notices })
}

/// Reads the cells of the sheet `name`, and stops once it has `max_cells` of them.
fn read_cells(workbook: &mut Workbook, name: &str, max_cells: usize) -> Result<SheetCells> {
    let mut cells = SheetCells::default();
    // A `calamine::Range` has space for every cell between its corners, which one stray cell can make billions. An xlsx
    // file can be read without one.
    if let Sheets::Xlsx(workbook) = workbook {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while cells.filled_count() < max_cells
            && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)?
        {
            let value = Data::from(cell.value);
            if cell.formula.is_some() && value == Data::Empty {
                cells.has_formula_without_value = true;
            }
            let (row, column) = cell.pos;
            cells.add(CellPosition { row, column }, &value)?;
        }
        return Ok(cells);
    }
    let range = workbook.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells().take(max_cells) {
        cells.add(CellPosition { row: top + row as u32, column: left + column as u32 }, value)?;
    }
    Ok(cells)
}
