//! Finds the columns that may hold the boards, in the sample records of one layout.
//!
//! The first of these that finds any is taken: the columns that `--cells` names, the only column that there is, columns
//! with the usual names, a column whose fields are whole boards, and neighbouring columns whose fields are cells or
//! rows.

use super::drawn::{board_caption, is_grid_line, is_prose};
use super::options::BoardOptions;
use super::schema::BoardSchema;
use super::signs::{BoardReader, Sign};
use crate::error::{Result, stop};
use crate::input::{Candidate, Framing, Record, SampleRecords};
use crate::text::{decimal, excerpt, is_digits};

/// The usual names of a column with the whole board.
pub const BOARD_NAMES: [&str; 6] = ["cells", "board", "position", "state", "boardstate", "grid"];
/// The names of the nine cells in the UCI endgame set and its copies.
pub const CELL_NAMES: [[&str; 3]; 9] = [
    ["tl", "topleft", "topleftsquare"],
    ["tm", "topmiddle", "topmiddlesquare"],
    ["tr", "topright", "toprightsquare"],
    ["ml", "middleleft", "middleleftsquare"],
    ["mm", "middlemiddle", "middlemiddlesquare"],
    ["mr", "middleright", "middlerightsquare"],
    ["bl", "bottomleft", "bottomleftsquare"],
    ["bm", "bottommiddle", "bottommiddlesquare"],
    ["br", "bottomright", "bottomrightsquare"],
];
/// What comes before the number in the name of a cell's column, such as `cell4`. It may be nothing.
const CELL_STEMS: [&str; 10] = ["cell", "c", "square", "sq", "s", "pos", "p", "v", "x", ""];
/// What comes before the number in the name of a row's column.
const ROW_STEMS: [&str; 2] = ["row", "r"];
/// The stems of both kinds that mark a line as a header. A bare number does not, since it may be data.
pub const HEADER_STEMS: [&str; 11] = ["cell", "c", "square", "sq", "s", "pos", "p", "v", "x", "row", "r"];

/// The share of the sample in which a column must be readable, since some records may be damaged.
const MIN_READABLE_SHARE: f64 = 0.5;
/// A column with only digits in more than this share of the sample is not taken for boards, unless marks were given.
const MAX_NUMERIC_SHARE: f64 = 0.5;
/// A very wide table is searched only as far as two columns for each cell, and this many more.
const MAX_EXTRA_COLUMNS: usize = 100;
/// An id and a label or two beside the board may look like cells too.
const MAX_LOOKALIKE_COLUMNS: usize = 3;
/// In fewer records than this, a column may count upwards by chance.
const MIN_RECORDS_FOR_INDEX: usize = 3;

/// Text is passed over only if this share of the blocks has some beside a drawing. A stray line is a bad record.
const MIN_SHARE_WITH_PROSE: f64 = 0.5;

const PROSE_IS_PASSED_OVER: &str = "the lines of text between the drawings are passed over";

type BoardCandidates = Vec<Candidate<BoardSchema>>;

/// The search for the boards' columns, with one way to read their signs.
pub struct ColumnSearch<'a> {
    pub options: &'a BoardOptions,
    pub sample: &'a SampleRecords<'a>,
    pub reader: BoardReader,
}

impl ColumnSearch<'_> {
    pub fn candidates(&self) -> Result<BoardCandidates> {
        let layout = &self.sample.layout;
        let flagged = self.flagged_columns()?;
        match layout.framing {
            Framing::Dictionary => return Ok(Vec::new()),
            Framing::Blocks => return self.drawing_candidates(),
            _ => {}
        }
        if !flagged.is_empty() {
            return Ok(vec![self.candidate(flagged)?.named(true)]);
        }
        if let Some(whole) = layout.whole_column() {
            let has_usual_name = layout.find_usual(&BOARD_NAMES).is_some();
            return Ok(vec![self.candidate(vec![whole])?.named(has_usual_name)]);
        }
        if let Some(columns) = self.find_by_name() {
            return Ok(vec![self.candidate(columns)?.named(true)]);
        }
        self.find_by_content()
    }

    /// Drawings alone, and also drawings among other text if most of them have some.
    fn drawing_candidates(&self) -> Result<BoardCandidates> {
        let mut candidates = vec![self.candidate(Vec::new())?];
        let has_text_and_rows = |block: &Record| {
            block.lines().any(|line| is_prose(&self.reader, line) && board_caption(line).is_none())
                && block.lines().any(|line| !is_prose(&self.reader, line) && !is_grid_line(line))
        };
        if self.sample.share(has_text_and_rows) >= MIN_SHARE_WITH_PROSE {
            let schema = BoardSchema { passes_over_prose: true, ..candidates[0].schema.clone() };
            let among_prose = candidates[0].with_schema(schema).with_notices([PROSE_IS_PASSED_OVER]);
            candidates
                .push(among_prose.guessed("no board can be read; write one like XOX/.O./X.., or draw it").rare(true));
        }
        Ok(candidates)
    }

    /// The columns that `--cells` names, if it was given.
    fn flagged_columns(&self) -> Result<Vec<usize>> {
        let rules = self.options.rules;
        let flagged = self.sample.layout.require_columns(&self.options.cell_columns, "--cells")?;
        if ![0, 1, rules.height(), rules.cell_count()].contains(&flagged.len()) {
            stop!(
                Usage,
                "--cells takes one column, or {} for the rows, or {} for the cells",
                rules.height(),
                rules.cell_count()
            );
        }
        Ok(flagged)
    }

    /// The first columns that have the usual names for a board, its cells or its rows, and that do hold those.
    fn find_by_name(&self) -> Option<Vec<usize>> {
        let layout = &self.sample.layout;
        let rules = self.options.rules;
        let mut choices: Vec<Vec<usize>> =
            BOARD_NAMES.iter().filter_map(|name| layout.find_usual(&[name])).map(|column| vec![column]).collect();
        let named_cells: Option<Vec<usize>> = CELL_NAMES.iter().map(|names| layout.find_usual(names)).collect();
        for cells in [named_cells.unwrap_or_default(), layout.find_numbered(&CELL_STEMS)] {
            if cells.len() == rules.cell_count() {
                choices.push(cells);
            }
        }
        let rows = layout.find_numbered(&ROW_STEMS);
        if rows.len() == rules.height() {
            choices.push(rows);
        }
        choices.into_iter().find(|columns| {
            let cells_each = rules.cell_count() / columns.len();
            columns.iter().all(|&column| self.holds_cells(column, cells_each))
        })
    }

    fn find_by_content(&self) -> Result<BoardCandidates> {
        let layout = &self.sample.layout;
        let rules = self.options.rules;
        let ids = self.candidate(Vec::new())?.layout.id;
        let searched_width = layout.columns.len().min(2 * rules.cell_count() + MAX_EXTRA_COLUMNS);
        let searched: Vec<usize> = (0..searched_width).filter(|column| !ids.contains(column)).collect();

        let with_boards: Vec<usize> = searched.iter().copied().filter(|&column| self.holds_boards(column)).collect();
        if let Some(column) = layout.only_column(&with_boards, "boards", "--cells")? {
            return Ok(vec![self.candidate(vec![column])?]);
        }
        let mut candidates = self.find_neighbours(&searched, rules.cell_count())?;
        // ` X |   | O ` is one row of a drawing, and not the three rows of a board.
        if layout.has_header || layout.framing != (Framing::Table { delimiter: b'|' }) {
            candidates.extend(self.find_neighbours(&searched, rules.height())?);
        }
        if candidates.is_empty() && layout.has_names() {
            stop!(
                Unrecognised,
                "cannot find the boards: {}; name their column, or one for each cell, with --cells",
                layout.describe_columns()
            );
        }
        Ok(candidates)
    }

    /// A candidate for each `count` neighbours among the `searched` columns that could share a board equally.
    fn find_neighbours(&self, searched: &[usize], count: usize) -> Result<BoardCandidates> {
        let cells_each = self.options.rules.cell_count() / count;
        let mut columns = searched.to_vec();
        columns.retain(|&column| !self.sample.layout.is_row_index(column) && self.holds_cells(column, cells_each));
        let mut candidates = Vec::new();
        for run in columns.chunk_by(|left, right| left + 1 == *right) {
            if run.len() > count + MAX_LOOKALIKE_COLUMNS {
                continue;
            }
            for window in run.windows(count) {
                let is_unlikely = run.len() > count && self.has_id_or_label(window);
                candidates.push(self.guessed_candidate(window.to_vec())?.rare(is_unlikely));
            }
        }
        Ok(candidates)
    }

    /// A column that is always a number other than 0, or that only counts the rows, is more likely an id or a label.
    fn has_id_or_label(&self, columns: &[usize]) -> bool {
        let is_other_number = |field: &str| field != "0" && self.reader.sign(field).and_then(Sign::number).is_some();
        columns.iter().any(|&column| self.sample.share(|row| is_other_number(row.field(column))) == 1.0)
            || (self.sample.count() >= MIN_RECORDS_FOR_INDEX && self.sample.is_index(columns[0]))
    }

    /// Whether a column has whole boards. A long number could be read as one, but is more likely something else.
    fn holds_boards(&self, column: usize) -> bool {
        let is_numeric = || self.sample.share(|row| is_digits(row.field(column))) > MAX_NUMERIC_SHARE;
        (self.options.marks.is_some() || !is_numeric()) && self.holds_cells(column, self.options.rules.cell_count())
    }

    /// Whether enough of a column's fields are `count` cells. Without any records, every column may be.
    fn holds_cells(&self, column: usize, count: usize) -> bool {
        self.sample.count() == 0
            || self.sample.share(|row| self.reader.holds_cells(row.untrimmed_field(column), count))
                >= MIN_READABLE_SHARE
    }

    /// Any numbers can be read as empty cells, so columns that no name points to must be shown to hold stones.
    fn guessed_candidate(&self, columns: Vec<usize>) -> Result<Candidate<BoardSchema>> {
        let layout = &self.sample.layout;
        let flag = layout.column_flag("--cells", &columns).unwrap_or_default();
        let example = self.sample.records().next().map(|row| excerpt(row.text)).unwrap_or_default();
        let refusal = format!(
            "cannot find the boards: {}; rows such as {example} have no stones; if they are boards, pass {flag}, and \
             --marks if those are not X and O",
            layout.describe_columns()
        );
        let has_numbers =
            self.sample.share(|row| columns.iter().any(|&column| decimal(row.field(column)).is_some())) > 0.0;
        let candidate = self.candidate(columns)?;
        Ok(if has_numbers { candidate.guessed(refusal) } else { candidate })
    }

    fn candidate(&self, columns: Vec<usize>) -> Result<Candidate<BoardSchema>> {
        let schema = BoardSchema { reader: self.reader.clone(), columns: columns.clone(), passes_over_prose: false };
        let mut candidate = self.sample.candidate(schema, &columns)?;
        candidate.layout.empty_record_cells = self.empty_record_cells(&columns);
        Ok(candidate)
    }

    /// An empty board may be written as only spaces or delimiters, which is skipped as a blank line. Where that can
    /// happen, this is the number of empty cells or fields for which skipping a line needs a notice.
    fn empty_record_cells(&self, columns: &[usize]) -> Option<usize> {
        let is_lines = self.sample.layout.framing == Framing::Lines;
        if columns.len() <= 1 {
            return is_lines.then_some(self.options.rules.cell_count());
        }
        let has_empty_fields =
            self.sample.share(|row| columns.iter().any(|&column| row.field(column).is_empty())) > 0.0;
        (is_lines || has_empty_fields).then_some(columns.len())
    }
}
