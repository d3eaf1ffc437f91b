//! Guesses which columns hold the moves from what is in them, where no flag and no header says.
//!
//! The moves are either a run of neighbouring columns with one move each, or one column with lists of moves.

use std::cmp::Reverse;

use super::options::LogOptions;
use super::schema::MoveColumns;
use crate::game::read::moves::MoveList;
use crate::input::{Framing, JsonSplit, Record, SampleRecords, name_and_number};
use crate::text::{is_digits, is_padding};

/// How many rows of each column are looked at.
const MAX_ROWS: usize = 50;
/// Fewer neighbouring columns of small numbers may be anything.
const MIN_RUN_COLUMNS: usize = 3;
/// How many columns of lists are proposed. Each is graded under every notation.
const MAX_LIST_GUESSES: usize = 4;
/// One or two rows that start with 0 and 1 may do so by chance.
const MIN_ROWS_FOR_INDEX: usize = 3;
/// The share of the rows that must read as games for them to be left whole, since some may be damaged.
const MIN_SHARE_OF_GAMES: f64 = 0.5;

/// Columns that look like moves.
pub struct ColumnGuess {
    pub moves: MoveColumns,
    /// Whether another guess is much likelier.
    pub is_far_fetched: bool,
}

/// The guesses among the columns that are not `taken`, the likeliest first. A row that is a game as it stands is not
/// taken apart, unless it starts with an index.
pub fn guesses(options: &LogOptions, sample: &SampleRecords, taken: &[usize]) -> Vec<ColumnGuess> {
    let layout = &sample.layout;
    let rows_are_games = taken.is_empty() && rows_are_games(options, sample);
    // A lone `1 5 9` or `[1,5,9]` is a game that starts on cell 1, and not row number 1.
    let is_lone_game = rows_are_games
        && sample.count() == 1
        && (layout.is_json() || layout.framing == Framing::Table { delimiter: b' ' });
    let has_unnamed_first = layout.is_row_index(0);
    let has_index = has_unnamed_first || (sample.is_index(0) && !is_lone_game);
    if rows_are_games && (!has_index || layout.split == JsonSplit::Items) {
        return Vec::new();
    }

    let guesses_from = |first: usize| {
        let columns =
            (first..layout.columns.len()).filter(|&column| !taken.contains(&column) && !layout.is_row_index(column));
        let surveys: Vec<_> = columns.map(|column| ColumnSurvey::new(options, sample, column)).collect();
        rank_guesses(sample, &surveys)
    };
    if !has_index {
        return guesses_from(0);
    }
    let mut after_index = guesses_from(1);
    if has_unnamed_first || sample.count() >= MIN_ROWS_FOR_INDEX {
        return after_index;
    }

    // What looks like an index may as well be the first move, and then that is the likelier guess.
    let mut guesses = if rows_are_games { Vec::new() } else { guesses_from(0) };
    guesses.retain(|guess| matches!(&guess.moves, MoveColumns::OneMoveEach(columns) if columns[0] == 0));
    if rows_are_games || !guesses.is_empty() {
        for guess in &mut after_index {
            guess.is_far_fetched = true;
        }
    }
    guesses.extend(after_index);
    guesses
}

/// Whether most rows read as games without being split, and nothing says that they have columns.
fn rows_are_games(options: &LogOptions, sample: &SampleRecords) -> bool {
    if sample.layout.has_names() || sample.options.delimiter.is_some() {
        return false;
    }
    // `7,51937` is an id and a game, not two moves.
    let has_long_number = |text: &str| text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_digit));
    let mut list = MoveList::default();
    let is_game = |row: &Record| {
        options.count_moves(row.text, &mut list).is_some_and(|count| count.are_on_board || !has_long_number(row.text))
    };
    sample.share(is_game) >= MIN_SHARE_OF_GAMES
}

/// The longest run of single moves comes first, and then the columns of lists, those with the most moves first.
fn rank_guesses(sample: &SampleRecords, surveys: &[ColumnSurvey]) -> Vec<ColumnGuess> {
    let singles: Vec<_> = surveys.iter().filter(|survey| survey.holds_single_moves(sample)).collect();
    let longest_run = singles
        .chunk_by(|left, right| left.column + 1 == right.column)
        .filter(|run| run[0].moves > 0 && run.len() >= MIN_RUN_COLUMNS)
        .max_by_key(|run| run.len())
        .map(|run| MoveColumns::OneMoveEach(run.iter().map(|survey| survey.column).collect()));

    let mut lists: Vec<_> = surveys.iter().filter(|survey| survey.holds_lists(sample)).collect();
    lists.sort_by_key(|survey| Reverse(survey.moves));
    let lists = lists.iter().take(MAX_LIST_GUESSES).map(|survey| MoveColumns::List(survey.column));

    let ranked = longest_run.into_iter().chain(lists).enumerate();
    ranked.map(|(rank, moves)| ColumnGuess { moves, is_far_fetched: rank > 0 }).collect()
}

/// What the first fields of one column hold.
#[derive(Default)]
struct ColumnSurvey {
    column: usize,
    fields: usize,
    /// The fields that hold padding, or one move that is on the board.
    single_move_fields: usize,
    /// The fields that can be read as any number of moves.
    readable_fields: usize,
    /// The moves in all the readable fields.
    moves: usize,
    /// Whether every field is one and the same short number, as a setting is.
    is_setting: bool,
}

impl ColumnSurvey {
    fn new(options: &LogOptions, sample: &SampleRecords, column: usize) -> Self {
        let first = sample.records().next().map_or("", |row| row.field(column));
        let is_short_number = is_digits(first) && first.len() < options.rules.shortest_win();
        let is_setting = is_short_number && sample.count() > 1 && sample.share(|row| row.field(column) == first) == 1.0;
        let mut survey = Self { column, is_setting, ..Self::default() };
        let mut list = MoveList::default();
        for row in sample.records().take(MAX_ROWS) {
            let field = row.field(column);
            let count = options.count_moves(field, &mut list);
            survey.fields += 1;
            let is_one_move = count.is_some_and(|count| count.moves == 1 && count.are_on_board);
            if is_one_move || is_padding(field) || field.starts_with("-1") {
                survey.single_move_fields += 1;
            }
            if let Some(count) = count {
                survey.readable_fields += 1;
                survey.moves += count.moves;
            }
        }
        survey
    }

    /// Whether `fields` are at least four fifths of the column, which allows for a few bad records.
    fn is_mostly(&self, fields: usize) -> bool {
        fields * 5 >= self.fields * 4
    }

    fn holds_single_moves(&self, sample: &SampleRecords) -> bool {
        let name = &sample.layout.columns[self.column];
        self.is_mostly(self.single_move_fields) && (name.is_empty() || name_and_number(name).is_some())
    }

    fn holds_lists(&self, sample: &SampleRecords) -> bool {
        let counts_rows = self.column > 0 && sample.count() >= MIN_ROWS_FOR_INDEX && sample.is_index(self.column);
        self.is_mostly(self.readable_fields) && self.moves > self.fields && !counts_rows && !self.is_setting
    }
}
