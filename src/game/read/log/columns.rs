//! Finds the columns that may hold the moves: those of `--moves`, else those with a usual name, else the whole
//! record, else a guess by content. A job that can go by recorded results takes those before a doubtful guess.

use super::counts::{RESULT_NAMES, counter_notice, surely_has_counts};
use super::options::{LogOptions, MoveCount};
use super::schema::{LogColumns, MoveColumns};
use super::{guess, long};
use crate::error::{Error, Result, stop};
use crate::game::read::moves::MoveList;
use crate::input::{Candidate, Framing, JsonContainer, Layout, Record, SampleRecords};
use crate::text::{excerpt, joined};

/// The usual names of a column that holds a list of moves.
pub const LIST_NAMES: [&str; 9] =
    ["moves", "movelist", "movesequence", "movehistory", "history", "sequence", "actions", "plays", "move"];
/// The usual names of the columns that hold a move in a `--long` log.
pub const LONG_NAMES: [&str; 9] =
    ["row", "moverow", "col", "column", "movecol", "movecolumn", "cell", "position", "action"];
/// The column in which `moves` writes a game, so that its output can be read again.
pub const OWN_OUTPUT_NAME: &str = "played";
/// What comes before the number in names such as `move1` and `move2`.
pub const MOVE_STEMS: [&str; 6] = ["move", "moves", "ply", "turn", "mv", "m"];

/// How many values of a column a refusal quotes.
const EXAMPLES_SHOWN: usize = 3;
const HOW_TO_NAME: &str = "name them with --moves COL, or --moves COL1,COL2,... for a column per move";
/// How many columns a table may have, beyond two for each cell, for the moves to be guessed. In a wider table,
/// something would pass for moves by chance.
const MAX_OTHER_COLUMNS: usize = 50;
/// What a column holds is decided by more than this share of the sample.
const MAJORITY: f64 = 0.5;

/// The choices of columns that are worth grading, the likeliest first.
pub fn candidates(options: &LogOptions, sample: &SampleRecords) -> Result<Vec<Candidate<LogColumns>>> {
    let layout = &sample.layout;
    if matches!(layout.framing, Framing::Blocks | Framing::Dictionary) {
        return Ok(Vec::new());
    }
    let expect_column = options.expect.as_ref().map(|name| layout.require_side_column(name, "--expect")).transpose()?;
    if let Some(moves) = named_columns(options, sample)? {
        let doubt = counter_notice(options, sample, &moves);
        if doubt.is_none() || !surely_has_counts(options, sample, moves.as_slice()[0]) {
            return Ok(vec![candidate(options, sample, moves)?.named(true).with_notices(doubt)]);
        }
    }
    let has_results = expect_column.is_some() || layout.find_usual(&RESULT_NAMES).is_some();
    if options.finds_results && has_results && !options.long && !has_lists_of_moves(options, sample) {
        return Ok(vec![candidate(options, sample, MoveColumns::NONE)?.named(true)]);
    }
    match layout.whole_column() {
        Some(whole) => whole_record_candidates(options, sample, whole),
        None => guessed_candidates(options, sample, expect_column),
    }
}

/// Whether some column has what can only be whole games. A plain number is not that, since it may be a seed or a time.
fn has_lists_of_moves(options: &LogOptions, sample: &SampleRecords) -> bool {
    let mut list = MoveList::default();
    let mut is_game = |text: &str| {
        let is_long_enough = |count: MoveCount| count.are_on_board && count.moves >= options.rules.shortest_win();
        text.contains([' ', ',']) && options.count_moves(text, &mut list).is_some_and(is_long_enough)
    };
    (0..sample.layout.columns.len()).any(|column| sample.share(|row| is_game(row.field(column))) > MAJORITY)
}

fn candidate(options: &LogOptions, sample: &SampleRecords, moves: MoveColumns) -> Result<Candidate<LogColumns>> {
    let layout = &sample.layout;
    let candidate = sample.candidate(LogColumns { moves: moves.clone(), long: None }, moves.as_slice())?;
    if layout.columns.len() == 1 && (candidate.layout.id == [0] || options.expect.is_some()) {
        stop!(UnknownColumn, "--id and --expect name a column beside the moves, but {}", layout.describe_columns());
    }
    if options.long { long::group_rows(options, sample, candidate) } else { Ok(candidate) }
}

/// The columns that a flag or the header names.
fn named_columns(options: &LogOptions, sample: &SampleRecords) -> Result<Option<MoveColumns>> {
    let layout = &sample.layout;
    if let Some(flagged) = flagged_columns(options, layout)? {
        return Ok(Some(flagged));
    }
    if options.long {
        return Ok(usual_long_columns(options, layout));
    }
    Ok(usual_columns(sample).or_else(|| own_output_column(options, sample)))
}

fn flagged_columns(options: &LogOptions, layout: &Layout) -> Result<Option<MoveColumns>> {
    let columns = layout.require_columns(&options.move_columns, "--moves")?;
    let moves = match columns[..] {
        [] => return Ok(None),
        [column] if !options.long => MoveColumns::List(column),
        [row, column] if options.long => MoveColumns::RowAndColumn([row, column]),
        [_, _, _, ..] if options.long => {
            stop!(Usage, "with --long, --moves names one column of cells, or a row and a column")
        }
        _ => MoveColumns::OneMoveEach(columns),
    };
    Ok(Some(moves))
}

fn usual_columns(sample: &SampleRecords) -> Option<MoveColumns> {
    let numbered = sample.layout.find_numbered(&MOVE_STEMS);
    let list = sample.layout.find_usual(&LIST_NAMES);
    // Numbered columns come first: beside `move1` to `move9`, a column named `moves` is their count. But a few records
    // of JSON may have stray keys.
    let is_in_most = |column: usize| sample.count() == 0 || sample.share(|row| row.has_field(column)) > MAJORITY;
    if numbered.len() > 1 && (list.is_none() || is_in_most(numbered[0])) {
        return Some(MoveColumns::OneMoveEach(numbered));
    }
    list.map(MoveColumns::List)
}

fn usual_long_columns(options: &LogOptions, layout: &Layout) -> Option<MoveColumns> {
    let only = |column| MoveColumns::OneMoveEach(vec![column]);
    if let Some(cell) = layout.find_usual(&["cell", "position", "square"]) {
        return Some(only(cell));
    }
    if let Some(column) = layout.find_usual(&["col", "column", "movecol", "movecolumn", "x"]) {
        if options.rules.has_gravity() {
            return Some(only(column));
        }
        if let Some(row) = layout.find_usual(&["row", "moverow", "y"]) {
            return Some(MoveColumns::RowAndColumn([row, column]));
        }
    }
    layout.find_usual(&["move", "moves", "action"]).map(only)
}

/// The column `played` of the rows of `moves`. In other tables that name may mean anything, so it must hold games.
fn own_output_column(options: &LogOptions, sample: &SampleRecords) -> Option<MoveColumns> {
    let column = sample.layout.find_usual(&[OWN_OUTPUT_NAME])?;
    let mut list = MoveList::default();
    let is_game = |row: &Record| {
        options.count_moves(row.field(column), &mut list).is_some_and(|count| count.moves != 1 && count.are_on_board)
    };
    let holds_games = sample.share(is_game) > MAJORITY || sample.layout.columns.len() == 1;
    holds_games.then_some(MoveColumns::List(column))
}

/// The candidate for records that are not split into columns, so that the column `whole` is all that they have.
fn whole_record_candidates(
    options: &LogOptions,
    sample: &SampleRecords,
    whole: usize,
) -> Result<Vec<Candidate<LogColumns>>> {
    if options.long {
        return Ok(vec![candidate(options, sample, MoveColumns::OneMoveEach(vec![whole]))?]);
    }
    if are_moves_of_one_game(options, sample, whole) {
        return Ok(Vec::new());
    }
    Ok(vec![candidate(options, sample, MoveColumns::List(whole))?])
}

/// Whether the records are the items of a JSON list, and none has several moves. That list is one game, not a log.
fn are_moves_of_one_game(options: &LogOptions, sample: &SampleRecords, whole: usize) -> bool {
    let are_items = matches!(sample.layout.framing, Framing::JsonValues(within) if within != JsonContainer::Nothing);
    let mut list = MoveList::default();
    let is_game =
        |item: &Record| options.count_moves(item.field(whole), &mut list).is_some_and(|count| count.moves > 1);
    are_items && sample.count() > 0 && sample.share(is_game) == 0.0
}

fn guessed_candidates(
    options: &LogOptions,
    sample: &SampleRecords,
    expect_column: Option<usize>,
) -> Result<Vec<Candidate<LogColumns>>> {
    let layout = &sample.layout;
    let mut taken = sample.candidate((), &[])?.layout.id;
    taken.extend(expect_column);

    let is_too_wide = layout.columns.len() > 2 * options.rules.cell_count() + MAX_OTHER_COLUMNS;
    let guesses = if options.long || is_too_wide { Vec::new() } else { guess::guesses(options, sample, &taken) };
    if guesses.is_empty() && (layout.has_names() || options.long) {
        let columns = layout.describe_columns();
        let or_results = if options.finds_results { "; or name a column of results with --expect COL" } else { "" };
        return Err(Error::unrecognised(format!("cannot find the moves: {columns}; {HOW_TO_NAME}{or_results}")));
    }

    let mut candidates = Vec::new();
    for guess in guesses {
        let flag = layout.column_flag("--moves", guess.moves.as_slice()).unwrap_or_default();
        let notice = format!("no header names the moves, so they are a guess; pin it with {flag}");
        let refusal = no_games_message(sample, &guess.moves, &flag);
        let guessed = candidate(options, sample, guess.moves)?.guessed(refusal);
        candidates.push(guessed.rare(guess.is_far_fetched).with_notices([notice]));
    }
    Ok(candidates)
}

/// The message for a log whose likeliest columns do not read as games. `flag` is the one that names them.
fn no_games_message(sample: &SampleRecords, moves: &MoveColumns, flag: &str) -> String {
    let examples = joined(sample.records().take(EXAMPLES_SHOWN).map(|row| excerpt(&moves.text_in(&row))), ", ");
    format!(
        "cannot find the moves: {}; the likeliest have {examples}, which do not play as games; if they are the moves, \
         pass {flag}",
        sample.layout.describe_columns()
    )
}
