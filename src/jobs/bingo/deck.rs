//! A deck as detected, and the cards in each of its records.

use crate::bingo::balls::Balls;
use crate::bingo::pattern::Ways;
use crate::bingo::reading::{CardReader, Flaw, read_cell, read_list, read_row};
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell, Pattern};
use crate::error::{Error, Result, stop};
use crate::input::{Record, Sample};
use crate::jobs::setters::{list_setters, setters};
use crate::text::{caption, is_one_of, joined};

/// What every job that reads a deck takes. Whatever is not set is detected.
#[derive(Clone, Debug, Default)]
pub struct DeckOptions {
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) by_columns: Option<bool>,
    pub(crate) free_centre: Option<bool>,
    pub(crate) cell_columns: Vec<String>,
    pub(crate) calls: Option<Calls>,
    pub(crate) pattern: Option<Pattern>,
}

impl DeckOptions {
    setters! {
        /// The balls called so far, instead of the deck's own line of calls.
        calls: Calls,
        /// What wins. The default is any row or column, and on a 90-ball ticket any row.
        pattern: Pattern,
        /// Whether a card's cells go down its columns, instead of along its rows.
        by_columns: bool,
        /// Whether a 0 in the middle of a card is a free centre, instead of a ball.
        free_centre: bool,
    }

    list_setters! {
        /// The columns that hold the cells, or one that holds a list of them.
        cell_columns,
    }

    /// The size of a card. Each side is from 1 to 4,096.
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }
}

/// Where in a record its cards are.
pub enum Source {
    /// The record is a block of lines, with one or more grids.
    Grids,
    /// The record is a list.
    Record,
    /// Each column is a cell, or a list of cells.
    Columns(Vec<usize>),
}

pub struct Deck {
    pub source: Source,
    pub reader: CardReader,
    /// The game whose column ranges the cards follow.
    pub balls: Option<Balls>,
    /// False if the cells might as well go down the columns as along the rows.
    pub order_is_known: bool,
    /// The line of calls above the cards.
    pub calls: Option<Calls>,
}

/// A card's cells as written.
#[derive(Clone, Default)]
pub struct Written {
    pub cells: Vec<Cell>,
    /// Empty if the cells came as one list.
    pub row_lengths: Vec<usize>,
}

pub type Cards<'a> = std::result::Result<&'a [Cell], Flaw>;

pub fn is_bingo_line(line: &str) -> bool {
    line.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).eq(*b"BINGO")
}

pub fn is_rule(line: &str) -> bool {
    let is_stroke = |character: char| matches!(character, '-' | '=' | '+' | '\u{2500}'..='\u{257F}');
    (line.contains("---") || line.contains("===") || line.contains('─'))
        && line.chars().all(|character| is_stroke(character) || " |:".contains(character))
}

pub fn card_caption(line: &str) -> Option<&str> {
    caption(line, &["card", "ticket", "board", "id", "no", "serial"])
}

impl Source {
    pub fn columns(&self) -> &[usize] {
        if let Self::Columns(columns) = self { columns } else { &[] }
    }

    /// Calls `visit` for each card of a record, with its caption. `shape` splits grids that are stacked.
    pub fn read(
        &self,
        record: &Record,
        shape: Option<Shape>,
        written: &mut Written,
        mut visit: impl FnMut(&Record, Option<&str>, std::result::Result<&mut Written, Flaw>),
    ) {
        let Written { cells, row_lengths } = written;
        cells.clear();
        row_lengths.clear();
        let read = match (self, record.flaw) {
            (_, Some(flaw)) => Err(Flaw::unreadable(flaw)),
            (Self::Grids, _) => return read_grids(record, shape, written, visit),
            (Self::Columns(_), _) if is_one_of(record.field(0), &["total", "totals", "sum"]) => {
                Err(Flaw::unreadable("this row is a spreadsheet's total, not a card; delete it"))
            }
            (Self::Record, _) => read_list(record.text, cells, row_lengths),
            (Self::Columns(columns), _) => {
                columns.iter().try_for_each(|&column| match read_cell(record.field(column)) {
                    Some(cell) => {
                        // A ticket's last blanks may have been dropped with the row's empty cells.
                        cells.extend((record.has(column) || shape == Some(Shape::Ticket)).then_some(cell));
                        Ok(())
                    }
                    None => read_list(record.field(column), cells, row_lengths),
                })
            }
        };
        visit(record, None, read.map(|()| written));
    }
}

fn read_grids(
    record: &Record,
    shape: Option<Shape>,
    written: &mut Written,
    mut visit: impl FnMut(&Record, Option<&str>, std::result::Result<&mut Written, Flaw>),
) {
    let mut card = |id: Option<&str>, rows: &[&str]| {
        written.cells.clear();
        written.row_lengths.clear();
        let read = rows.iter().try_for_each(|row| {
            let before = written.cells.len();
            read_row(row, &mut written.cells)?;
            if row.contains([',', ';', '\t']) {
                // A spreadsheet pads its rows, or drops their last empty cells.
                let filled =
                    written.cells[before..].iter().rposition(|cell| *cell != Cell::Blank).map_or(0, |last| last + 1);
                let width = shape.filter(|&shape| shape == Shape::Ticket).map_or(0, Shape::width);
                written.cells.resize(before + filled.max(width), Cell::Blank);
            }
            written.row_lengths.push(written.cells.len() - before);
            Ok(())
        });
        visit(&record.part(record.between(rows[0], rows[rows.len() - 1])), id, read.map(|()| &mut *written));
    };
    let mut flush = |id: Option<&str>, rows: &[&str]| match shape
        .map(Shape::height)
        .filter(|&height| rows.len().is_multiple_of(height))
    {
        Some(height) => rows.chunks(height).for_each(|part| card(id.filter(|_| rows.len() == height), part)),
        None if rows.is_empty() => {}
        None => card(id, rows),
    };
    // Most cards fit here, so that reading one allocates nothing.
    let (mut few, mut many, mut count, mut id) = ([""; 16], Vec::new(), 0, None);
    for line in record.lines() {
        let is_numbers = line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
        let heading =
            if is_numbers { None } else { card_caption(line).map(Some).or(is_bingo_line(line).then_some(None)) };
        if let Some(name) = heading {
            flush(id, few.get(..count).unwrap_or(&many));
            id = name.filter(|name| !name.is_empty()).or(id.filter(|_| count == 0));
            count = 0;
            many.clear();
        } else if is_numbers || !is_rule(line) {
            match few.get_mut(count) {
                Some(row) => *row = line,
                None if many.is_empty() => many.extend(few.into_iter().chain([line])),
                None => many.push(line),
            }
            count += 1;
        }
    }
    flush(id, few.get(..count).unwrap_or(&many));
}

impl Deck {
    /// Calls `visit` for each card of a record, with its caption and its cells row by row.
    #[inline]
    pub fn read(&self, record: &Record, written: &mut Written, mut visit: impl FnMut(&Record, Option<&str>, Cards)) {
        self.source.read(record, Some(self.reader.shape), written, |record, id, written| {
            visit(
                record,
                id,
                written.and_then(|Written { cells, row_lengths }| {
                    self.reader.arrange(cells, row_lengths).map(|()| &cells[..])
                }),
            );
        });
    }

    pub fn as_flags(&self, layout: &crate::input::Layout) -> String {
        let CardReader { shape, by_columns, free_centre, .. } = self.reader;
        let size = if matches!(shape, Shape::List(_)) {
            String::new()
        } else {
            format!(" --size {}x{}", shape.width(), shape.height())
        };
        let (order, centre) =
            (if by_columns { "columns" } else { "rows" }, if free_centre { " --centre free" } else { "" });
        format!("{}{size} --order {order}{centre}", layout.column_flag("--cells", self.source.columns()))
    }

    /// What wins on these cards.
    pub fn ways(&self, options: &DeckOptions, sample: &Sample) -> Result<Ways> {
        let shape = self.reader.shape;
        let ways =
            options.pattern.clone().unwrap_or_else(|| Pattern::usual(shape)).ways(shape).map_err(Error::usage)?;
        if !self.order_is_known && !ways.ignores_transposition(shape.width()) {
            stop!(
                Unrecognised,
                "the deck does not tell whether its cells go along the rows or down the columns, which matters to this pattern; pass --order rows or --order columns"
            );
        }
        if options.pattern.is_none() && self.reader.free_centre {
            sample.tell("rows and columns win; for diagonals too, as is usual with a free centre, pass --pattern line");
        }
        Ok(ways)
    }

    /// The calls that count: the flag's, else the deck's own, else those of the deck before it.
    pub fn calls(&self, options: &DeckOptions, earlier: &mut Option<Calls>, sample: &Sample) -> Result<Calls> {
        if options.calls.is_some() && self.calls.is_some() {
            sample.tell("--calls takes the place of the line of calls in the deck");
        }
        let Some(calls) = options.calls.clone().or(self.calls.clone()).or(earlier.take()) else {
            stop!(Usage, "the deck has no line of calls; give them with --calls FILE or --calls 12,7,63");
        };
        let repeats: Vec<u32> = calls.repeats().take(10).collect();
        if !repeats.is_empty() {
            sample.tell(format!("called more than once: {}; a ball counts from its first call, and a repeat still takes a place in the order", joined(repeats, ", ")));
        }
        Ok(earlier.insert(calls).clone())
    }
}
