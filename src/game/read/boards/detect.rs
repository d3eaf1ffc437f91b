//! Boards as a subject of detection: which columns may hold them, and how well they then read.

use super::drawn::board_caption;
use super::schema::{BoardSchema, BoardScratch, holds_cells, is_number};
use crate::error::{Result, stop};
use crate::game::Rules;
use crate::game::board::Board;
use crate::game::jobs::boards::options::{Boards, Order};
use crate::game::position::{self, First, Unreachable};
use crate::game::read::signs::BoardReader;
use crate::input::{Candidate, Framing, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Vocabulary};

const BOARD_NAMES: [&str; 6] = ["cells", "board", "position", "state", "boardstate", "grid"];
const ID_NAMES: [&str; 6] = ["boardid", "id", "board", "gameid", "game", "uuid"];
const CELL_STEMS: [&str; 10] = ["cell", "c", "square", "sq", "s", "pos", "p", "v", "x", ""];
const ROW_STEMS: [&str; 2] = ["row", "r"];
const STEMS: [&str; 11] = ["cell", "c", "square", "sq", "s", "pos", "p", "v", "x", "row", "r"];
/// The names of the nine cells in the UCI endgame set and its copies.
const NAMED_CELLS: [[&str; 3]; 9] = [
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
const USUAL_MARKS: [[&str; 2]; 9] =
    [["1", "2"], ["1", "-1"], ["2", "1"], ["-1", "1"], ["R", "Y"], ["Y", "R"], ["B", "W"], ["A", "B"], ["0", "1"]];
/// An id and a label or two may look like cells too.
const MAX_OTHER_CELLS: usize = 3;

impl RecordKind for Boards {
    type Schema = BoardSchema;
    type Scratch = (BoardScratch, Option<Box<Board>>);

    fn vocabulary(&self) -> Vocabulary<'_> {
        const COLUMNS: [&[&str]; 2] = [&BOARD_NAMES, NAMED_CELLS.as_flattened()];
        Vocabulary {
            names_may_be_data: false,
            noun: "board",
            fix: "write one like XOX/.O./X.., or draw it",
            columns: &COLUMNS,
            stems: &STEMS,
            flagged: self.cell_columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["boards", "positions", "states"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        let counts = [1, self.rules.width(), self.rules.cells()];
        let is_caption = board_caption(text).is_some_and(|name| name.contains(|digit: char| digit.is_ascii_digit()));
        is_caption || counts.into_iter().any(|count| holds_cells(&self.reader(), text, count))
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<BoardSchema>>> {
        let (mut candidates, mut failure) = (Vec::new(), None);
        let zero_for_o =
            (self.marks.is_none() && sample_records.text().contains('0')).then(|| ["X", "0"].map(String::from));
        for marks in [self.marks.clone()].into_iter().chain(zero_for_o.map(Some)) {
            let reader = BoardReader { marks, ..self.reader() };
            let is_guess = reader.marks != self.marks;
            match self.find_columns(sample_records, &reader) {
                Ok(found) => candidates.extend(found.into_iter().map(|candidate| {
                    candidate
                        .rare(is_guess)
                        .with_notices(is_guess.then_some("0 is read as the mark O; --marks X,0 says so"))
                })),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        if self.order.is_none() && self.rules.has_gravity() {
            let is_flat = |candidate: &&Candidate<BoardSchema>| candidate.schema.columns.len() == self.rules.cells();
            let upward = candidates.iter().filter(is_flat).map(|candidate| {
                let reader = BoardReader { columns_up: true, ..candidate.schema.reader.clone() };
                candidate.with(BoardSchema { reader, columns: candidate.schema.columns.clone()}).rare(true).with_notices(["the cells are read up each column, since they float if read along the rows; --order columns-up says so"])
            });
            candidates.extend(upward.collect::<Vec<_>>());
        }
        failure.filter(|_| candidates.is_empty()).map_or(Ok(candidates), Err)
    }

    fn grade(&self, schema: &BoardSchema, record: &Record, (room, board): &mut Self::Scratch, grader: &mut Grader) {
        let board = board.get_or_insert_with(|| Box::new(Board::new(self.rules)));
        schema.read(record, true, room, |_, _, cells| {
            let grade = match cells.map(|cells| position::assess(board, cells, self.first).mover) {
                None => Grade::UNREADABLE,
                Some(Ok(_)) if cells.is_some_and(|cells| cells.iter().all(Option::is_none)) => {
                    Grade::FAULTY.because("is empty boards")
                }
                Some(Ok(_)) => Grade::SOUND,
                Some(Err(Unreachable::Floating)) => {
                    Grade::MISFIT.because("has floating stones, as boards do that are upside down")
                }
                Some(Err(_)) => Grade::FAULTY.because("cannot be reached by play"),
            };
            grader.add(grade, cells);
        });
    }

    fn columns(&self, schema: &BoardSchema) -> Option<Vec<usize>> {
        Some(schema.columns.clone())
    }

    fn flags(&self, schema: &BoardSchema, layout: &Layout) -> Vec<String> {
        let marks = schema.reader.marks.as_ref().map(|[x, o]| format!("--marks {x},{o}"));
        let order = self
            .rules
            .has_gravity()
            .then(|| format!("--order {}", if schema.reader.columns_up { "columns-up" } else { "rows" }));
        [layout.column_flag("--cells", &schema.columns), marks, order].into_iter().flatten().collect()
    }

    fn hints(&self) -> Vec<(String, Self)> {
        let firsts = [("o", First::O), ("any", First::Any)]
            .map(|(name, first)| (format!("--first {name}"), self.clone().first(first)));
        let mut hints = Vec::from_iter(firsts.into_iter().filter(|_| self.first == First::X));
        let is_open = self.order.is_none() && self.rules.has_gravity();
        hints.extend(is_open.then(|| ("--order columns-up".to_owned(), self.clone().order(Order::ColumnsUp))));
        let mut games = vec![(String::new(), self.clone())];
        if self.rules == Rules::TIC_TAC_TOE {
            let others = [("connect-four", Rules::CONNECT_FOUR), ("gomoku", Rules::GOMOKU)];
            games.extend(others.map(|(name, rules)| (format!("--game {name} "), Self { rules, ..self.clone() })));
        }
        for (game, boards) in games {
            hints.extend((!game.is_empty()).then(|| (game.trim().to_owned(), boards.clone())));
            hints.extend(USUAL_MARKS.map(|[x, o]| (format!("{game}--marks {x},{o}"), boards.clone().marks(x, o))));
        }
        hints
    }
}

impl Boards {
    fn reader(&self) -> BoardReader {
        BoardReader { rules: self.rules, marks: self.marks.clone(), columns_up: self.order == Some(Order::ColumnsUp) }
    }

    fn find_columns(
        &self,
        sample_records: &SampleRecords,
        reader: &BoardReader,
    ) -> Result<Vec<Candidate<BoardSchema>>> {
        let (layout, rules) = (&sample_records.layout, self.rules);
        let candidate = |columns: Vec<usize>| -> Result<Candidate<BoardSchema>> {
            let mut candidate =
                sample_records.candidate(BoardSchema { reader: reader.clone(), columns: columns.clone() }, &columns)?;
            let writes_nothing =
                sample_records.share(|row| columns.iter().any(|&column| row.field(column).is_empty())) > 0.0;
            let may_be_empty = layout.framing == Framing::Lines || (columns.len() > 1 && writes_nothing);
            candidate.layout.empty_record_cells =
                may_be_empty.then_some(if columns.len() > 1 { columns.len() } else { rules.cells() });
            Ok(candidate)
        };
        let flagged = layout.require_all(&self.cell_columns, "--cells")?;
        if ![0, 1, rules.height(), rules.cells()].contains(&flagged.len()) {
            stop!(
                Usage,
                "--cells takes one column, or {} for the rows, or {} for the cells",
                rules.height(),
                rules.cells()
            );
        }
        match (layout.framing, layout.whole_column()) {
            (Framing::Dictionary, _) => return Ok(Vec::new()),
            (Framing::Blocks, _) => return Ok(vec![candidate(Vec::new())?]),
            _ if !flagged.is_empty() => return Ok(vec![candidate(flagged)?.named(true)]),
            (_, Some(whole)) => {
                return Ok(vec![candidate(vec![whole])?.named(layout.find_usual(&BOARD_NAMES).is_some())]);
            }
            _ => {}
        }
        let holds = |column: usize, count: usize| {
            sample_records.count() == 0
                || sample_records.share(|row| holds_cells(reader, row.untrimmed_field(column), count)) >= 0.5
        };
        let named_cells = NAMED_CELLS.iter().map(|names| layout.find_usual(names)).collect::<Option<Vec<usize>>>();
        let by_name = BOARD_NAMES.iter().filter_map(|name| layout.find_usual(&[name])).map(|column| vec![column]);
        let by_cell = named_cells
            .into_iter()
            .chain([layout.find_numbered(&CELL_STEMS)])
            .filter(|columns| columns.len() == rules.cells());
        let by_row = Some(layout.find_numbered(&ROW_STEMS)).filter(|rows| rows.len() == rules.height());
        let reads_well =
            |columns: &Vec<usize>| columns.iter().all(|&column| holds(column, rules.cells() / columns.len()));
        if let Some(columns) = by_name.chain(by_cell).chain(by_row).find(reads_well) {
            return Ok(vec![candidate(columns)?.named(true)]);
        }

        let ids = candidate(Vec::new())?.layout.id;
        let others = || (0..layout.columns.len().min(2 * rules.cells() + 100)).filter(|column| !ids.contains(column));
        let is_numeric = |column: usize| sample_records.share(|row| crate::text::is_digits(row.field(column))) > 0.5;
        let boards: Vec<usize> = others()
            .filter(|&column| (self.marks.is_some() || !is_numeric(column)) && holds(column, rules.cells()))
            .collect();
        if let Some(column) = layout.only_column(&boards, "boards", "--cells")? {
            return Ok(vec![candidate(vec![column])?]);
        }
        let mut candidates = Vec::new();
        // ` X |   | O ` is one row of a drawing, not three of a board.
        let may_have_rows = layout.has_header || layout.framing != Framing::Table { delimiter: b'|' };
        let by_row = may_have_rows.then_some((rules.height(), rules.width()));
        for (count, cells_each) in [(rules.cells(), 1)].into_iter().chain(by_row) {
            let is_index = |column: usize| column == 0 && layout.has_header && layout.columns[0].is_empty();
            let columns: Vec<usize> =
                others().filter(|&column| !is_index(column) && holds(column, cells_each)).collect();
            let runs =
                columns.chunk_by(|left, right| left + 1 == *right).filter(|run| run.len() <= count + MAX_OTHER_CELLS);
            for (run, window) in runs.flat_map(|run| run.windows(count).map(move |window| (run, window))) {
                // A column that is always a number, or that only counts the rows, is more likely an id or a label.
                let is_other = |&column: &usize| {
                    sample_records.share(|row| is_number(reader, row.field(column)) && row.field(column) != "0") == 1.0
                };
                let has_other = run.len() > count
                    && (window.iter().any(is_other)
                        || (sample_records.count() > 2 && sample_records.is_index(window[0])));
                candidates.push(candidate(window.to_vec())?.rare(has_other));
            }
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
}
