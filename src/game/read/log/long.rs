//! Detection for `--long`, where each row is a move and consecutive rows with one id are a game.

use super::options::LogOptions;
use super::schema::{LogColumns, LongColumns, PlyColumn};
use crate::error::{Result, stop};
use crate::game::moves::{Mover, first_gap};
use crate::game::read::moves::{MOVER_NAMES, PLY_NAMES};
use crate::input::{Candidate, Layout, Record, SampleRecords};
use crate::text::{commonest, excerpt, whole_number};

/// How many games are looked at to learn the number of a first move.
const MAX_GAMES_FOR_FIRST_PLY: usize = 100;
/// With fewer games, gaps in the numbers may be faults of those games, and say nothing against the column.
const MIN_GAMES_FOR_GAPS: usize = 5;
/// The share of the games in which a column must number the moves, since some may be damaged.
const MIN_NUMBERED_SHARE: f64 = 0.5;

/// Makes the candidate's records groups of rows, and finds the columns that say who moved and when.
pub fn group_rows(
    options: &LogOptions,
    sample: &SampleRecords,
    mut candidate: Candidate<LogColumns>,
) -> Result<Candidate<LogColumns>> {
    let layout = &sample.layout;
    let has_id = !candidate.layout.id.is_empty();
    let may_be_one_game = sample.is_complete() && sample.count_in_first_input() <= 2 * options.rules.cell_count();
    if !has_id && !may_be_one_game {
        stop!(Usage, "--long needs --id to tell the games apart, and {}", layout.describe_columns());
    }
    candidate.layout.grouped = true;
    let games = sample.with_layout(&candidate.layout);

    let taken = [candidate.schema.moves.as_slice(), &candidate.layout.id].concat();
    let ply = columns_named(layout, &PLY_NAMES, &taken).into_iter().find_map(|column| as_ply_column(&games, column));
    let mover = columns_named(layout, &MOVER_NAMES, &taken)
        .into_iter()
        .find(|&column| ply.is_none_or(|ply| ply.column != column) && names_movers(&games, column));
    candidate.schema.long = Some(LongColumns { ply, mover });

    let mut notices = Vec::from_iter(games.grouping_notice());
    if ply.is_none()
        && games.count() > 0
        && let Some(&unused) = columns_named(layout, &["ply"], &taken).first()
    {
        let name = excerpt(&layout.columns[unused]);
        notices.push(format!(
            "the column {name} does not count the moves of each game, so the rows are played as they come"
        ));
    }
    Ok(candidate.with_notices(notices))
}

/// The columns that have one of `names` and are not `taken`, in the order of the names.
fn columns_named(layout: &Layout, names: &[&str], taken: &[usize]) -> Vec<usize> {
    names.iter().filter_map(|name| layout.find_usual(&[name])).filter(|column| !taken.contains(column)).collect()
}

/// The column as the one that numbers the moves, if it does so in most games.
fn as_ply_column(games: &SampleRecords, column: usize) -> Option<PlyColumn> {
    let first_numbers: Vec<u64> = games
        .records()
        .take(MAX_GAMES_FOR_FIRST_PLY)
        .filter_map(|game| sorted_numbers(&game, column).first().copied())
        .collect();
    // Some logs number the moves of the whole file, so that a game may start at any number.
    let first = commonest(&first_numbers).filter(|&first| first <= 1).unwrap_or(u64::MAX);

    // A `turn` with only two values is the player's number.
    let may_be_player = games.layout.columns[column].to_lowercase() == "turn";
    let counts_moves = |game: &Record| {
        let mut numbers = sorted_numbers(game, column);
        numbers.dedup();
        // An illegal attempt may repeat a number, so only half as many as there are rows are asked for.
        numbers.len() * 2 >= game.rows().len() && (numbers.len() > 2 || !may_be_player)
    };
    let has_no_gap = |game: &Record| first_gap(sorted_numbers(game, column).into_iter(), first).is_none();
    let has_few_gaps = games.count() < MIN_GAMES_FOR_GAPS || games.share(has_no_gap) >= MIN_NUMBERED_SHARE;
    (games.share(counts_moves) >= MIN_NUMBERED_SHARE && has_few_gaps).then_some(PlyColumn { column, first })
}

fn sorted_numbers(game: &Record, column: usize) -> Vec<u64> {
    let mut numbers: Vec<u64> = game.rows().filter_map(|row| whole_number(row.field(column))).collect();
    numbers.sort_unstable();
    numbers
}

/// Whether a column says who made each move. One that never changes within a game says something else, such as the
/// side that a person played.
fn names_movers(games: &SampleRecords, column: usize) -> bool {
    let changes = |game: &Record| {
        game.rows().any(|row| Mover::from_label(row.field(column)).is_some() && row.field(column) != game.field(column))
    };
    games.share(changes) > 0.0
}
