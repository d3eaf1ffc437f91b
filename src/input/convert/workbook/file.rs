//! Opens a workbook of any of the four formats within the limits, and reads the cells of its sheets.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read, Write};

use calamine::{Data, Dimensions, Ods, Reader, Sheets, Xls, XlsError, XlsOptions, Xlsb, Xlsx};
use memchr::memmem;
use zip::ZipArchive;

use super::cells::{CellPosition, SheetCells, too_large};
use super::ods_scan::{ScannedSheet, scan_sheets};
use crate::error::{Error, ErrorKind, Result};
use crate::input::limits::{SPARSE_SHEET_CELL_LIMIT, WORKBOOK_LIMIT};
use crate::text::printable;

const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// Names that are found near the start of a zip archive that is a workbook. Some writers put large parts first, so the
/// parts that all of Office's files have count too.
const WORKBOOK_PARTS: [&str; 4] = ["xl/", "[Content_Types].xml", "docProps/", "opendocument.spreadsheet"];
/// The element of xlsx that lists the merged cells of a sheet.
const MERGED_CELLS_ELEMENT: &[u8] = b"mergeCells";

/// A `max_cells` that reads a whole sheet.
pub const ALL_CELLS: usize = usize::MAX;

/// Whether a file that starts with `head` is worth trying as a workbook.
pub fn is_workbook(head: &[u8]) -> bool {
    let has_part = |part: &&str| memmem::find(head, part.as_bytes()).is_some();
    head.starts_with(XLS_SIGNATURE) || (head.starts_with(ZIP_SIGNATURE) && WORKBOOK_PARTS.iter().any(has_part))
}

pub fn damaged(cause: impl Display) -> Error {
    Error::unrecognised(format!(
        "the workbook cannot be read ({}); if it is cut short, copy it again, or else save it anew with no password",
        printable(&cause.to_string())
    ))
}

fn workbook_too_large() -> Error {
    too_large("the workbook unpacks to more than the limit of 512 MiB")
}

fn stray_cell() -> Error {
    let message = "the sheets are mostly empty, and span more than the limit of 2,000,000 cells; find the stray cell \
                   with Ctrl-End, and delete its row and its column";
    Error::new(ErrorKind::Limit, message)
}

/// How many cells the sheets of an xls or ods file may span. `calamine` gives memory to every one of them, filled or
/// not. A filled cell takes some bytes of the file, so a sheet that is merely large is never over this.
fn max_spanned_cells(unpacked_bytes: u64) -> u64 {
    SPARSE_SHEET_CELL_LIMIT.max(unpacked_bytes)
}

pub struct Workbook<'a> {
    reader: Sheets<Cursor<&'a [u8]>>,
    /// For xlsx: whether any sheet may have merged cells. Finding them takes a second pass over its sheet.
    may_have_merged_cells: bool,
    /// For ods: what the first pass has found.
    scanned_sheets: Vec<ScannedSheet>,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() as u64 > WORKBOOK_LIMIT {
            return Err(workbook_too_large());
        }
        if bytes.starts_with(XLS_SIGNATURE) {
            return Ok(Self { reader: open_xls(bytes)?, may_have_merged_cells: true, scanned_sheets: Vec::new() });
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut search = MergedCellSearch::default();
        check_parts(&mut archive, &mut search)?;
        let mut scanned_sheets = Vec::new();
        let reader = if archive.index_for_name("content.xml").is_some() {
            scanned_sheets = checked_scan(&mut archive)?;
            Ods::new(Cursor::new(bytes)).map(Sheets::Ods).map_err(damaged)?
        } else if archive.index_for_name("xl/workbook.bin").is_some() {
            Xlsb::new(Cursor::new(bytes)).map(Sheets::Xlsb).map_err(damaged)?
        } else {
            Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx).map_err(damaged)?
        };
        Ok(Self { reader, may_have_merged_cells: search.is_found, scanned_sheets })
    }

    pub fn sheets(&self) -> &[calamine::Sheet] {
        self.reader.sheets_metadata()
    }

    /// Reads the cells of the sheet `name`, and stops once it has `max_cells` of them.
    pub fn read_cells(&mut self, name: &str, max_cells: usize) -> Result<SheetCells> {
        let mut cells = SheetCells::default();
        let position = |(row, column): (u32, u32)| CellPosition { row, column };
        // A `calamine::Range` has space for every cell between its corners, so it is used only where it must be.
        match &mut self.reader {
            Sheets::Xlsx(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
                while cells.filled_count() < max_cells
                    && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)?
                {
                    let value = Data::from(cell.value);
                    if cell.formula.is_some() {
                        cells.note_formula(&value);
                    }
                    cells.add(position(cell.pos), &value)?;
                }
            }
            Sheets::Xlsb(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
                while cells.filled_count() < max_cells
                    && let Some(cell) = reader.next_cell().map_err(damaged)?
                {
                    cells.add(position(cell.get_position()), &Data::from(cell.get_value().clone()))?;
                }
            }
            workbook => {
                let range = workbook.worksheet_range(name).map_err(damaged)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells().take(max_cells) {
                    cells.add(position((top + row as u32, left + column as u32)), value)?;
                }
            }
        }
        if max_cells == ALL_CELLS {
            cells.merged = self.merged_cells(name)?;
        }
        Ok(cells)
    }

    fn merged_cells(&mut self, name: &str) -> Result<Vec<Dimensions>> {
        match &mut self.reader {
            Sheets::Xlsx(_) if !self.may_have_merged_cells => Ok(Vec::new()),
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            Sheets::Ods(_) => {
                let scanned = self.scanned_sheets.iter().find(|sheet| sheet.name == name);
                Ok(scanned.map(|sheet| sheet.merged.clone()).unwrap_or_default())
            }
        }
    }
}

fn open_xls(bytes: &[u8]) -> Result<Sheets<Cursor<&[u8]>>> {
    let mut options = XlsOptions::default();
    options.max_cells = max_spanned_cells(bytes.len() as u64) as usize;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Ok(workbook) => Ok(Sheets::Xls(workbook)),
        Err(XlsError::CellLimitExceeded { .. }) => Err(stray_cell()),
        Err(error) => Err(damaged(error)),
    }
}

/// Scans the sheets of an ods file, and refuses them if they span too many cells.
fn checked_scan(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<ScannedSheet>> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let max_cells = max_spanned_cells(content.size());
    let scanned_sheets = scan_sheets(BufReader::new(content)).map_err(damaged)?;
    let spans = scanned_sheets.iter().map(|sheet| sheet.height.saturating_mul(sheet.width));
    if spans.fold(0, u64::saturating_add) > max_cells { Err(stray_cell()) } else { Ok(scanned_sheets) }
}

/// Unpacks each part once into `sink`, to hold the whole to the limit and to find a false size or checksum. That costs
/// little beside parsing the parts.
fn check_parts(archive: &mut ZipArchive<Cursor<&[u8]>>, sink: &mut impl Write) -> Result<()> {
    let mut bytes_allowed = WORKBOOK_LIMIT;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let stated_size = part.size();
        bytes_allowed = bytes_allowed.checked_sub(stated_size).ok_or_else(workbook_too_large)?;
        let real_size = io::copy(&mut part.take(stated_size + 1), sink).map_err(damaged)?;
        if real_size != stated_size {
            return Err(damaged("a part has another size than it says"));
        }
    }
    Ok(())
}

/// Looks for [`MERGED_CELLS_ELEMENT`] in all that is written to it.
#[derive(Default)]
struct MergedCellSearch {
    /// The end of the last piece, in which the name may have begun.
    window: Vec<u8>,
    is_found: bool,
}

impl Write for MergedCellSearch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.window.extend_from_slice(bytes);
        self.is_found |= memmem::find(&self.window, MERGED_CELLS_ELEMENT).is_some();
        self.window.drain(..self.window.len().saturating_sub(MERGED_CELLS_ELEMENT.len()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
