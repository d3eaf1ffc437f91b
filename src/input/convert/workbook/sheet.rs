//! Chooses the sheet of a workbook that is wanted, and converts it.

use std::io::Read;

use calamine::{SheetType, SheetVisible};

use super::cells::SheetCells;
use super::file::{ALL_CELLS, Workbook, damaged};
use crate::error::{Result, stop};
use crate::input::convert::panics::catch_panic;
use crate::input::decode::Stream;
use crate::input::limits::WORKBOOK_LIMIT;
use crate::text::{counted, excerpt, joined};

/// A sheet that has been converted.
pub struct CsvSheet {
    pub name: String,
    pub csv: Vec<u8>,
    pub notices: Vec<String>,
}

/// Converts the sheet that is `wanted`, by its name or its number from 1, or else the first that has cells.
pub fn read_sheet(stream: Stream, wanted: Option<&str>) -> Result<CsvSheet> {
    let mut bytes = Vec::new();
    stream.take(WORKBOOK_LIMIT + 1).read_to_end(&mut bytes).map_err(damaged)?;
    let sheet = catch_panic(|| {
        let mut workbook = Workbook::open(&bytes)?;
        match wanted {
            Some(wanted) => read_named_sheet(&mut workbook, wanted),
            None => read_first_filled_sheet(&mut workbook),
        }
    });
    sheet.unwrap_or_else(|| Err(damaged("it is damaged")))
}

/// The sheets that hold cells, as opposed to charts or macros.
fn worksheets(workbook: &Workbook) -> Vec<calamine::Sheet> {
    workbook.sheets().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

fn read_named_sheet(workbook: &mut Workbook, wanted: &str) -> Result<CsvSheet> {
    let sheets = worksheets(workbook);
    let Some(sheet) = find_sheet(&sheets, wanted) else {
        let names = joined(sheets.iter().map(|sheet| excerpt(&sheet.name)), ", ");
        stop!(Usage, "there is no sheet {}; the sheets are: {names}", excerpt(wanted));
    };
    convert_sheet(&sheet.name, workbook.read_cells(&sheet.name, ALL_CELLS)?)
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
        let cells = workbook.read_cells(&sheet.name, ALL_CELLS)?;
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
        if !workbook.read_cells(&sheet.name, max_cells)?.is_empty() {
            names.push(excerpt(&sheet.name));
        }
    }
    Ok(names)
}

fn convert_sheet(name: &str, cells: SheetCells) -> Result<CsvSheet> {
    let notices = Vec::from_iter(cells.formula_notice().map(str::to_owned));
    Ok(CsvSheet { name: name.to_owned(), csv: cells.into_csv()?, notices })
}
