//! Which columns may hold the moves: those of `--moves`, those with a usual name, or a guess by content.

use super::schema::{Long, Source};
use crate::error::{Error, Result, stop};
use crate::game::jobs::moves::options::Moves;
use crate::game::moves::{MoveList, Mover, first_gap};
use crate::game::read::moves::{MOVER_NAMES, PLY_NAMES};
use crate::input::{Candidate, Framing, Layout, Record, SampleRecords, Split, name_and_number};
use crate::text::{commonest, counted, excerpt, is_padding, whole_number};

pub const LIST_NAMES: [&str; 9] =
    ["moves", "movelist", "movesequence", "movehistory", "history", "sequence", "actions", "plays", "move"];
pub const LONG_NAMES: [&str; 9] =
    ["row", "moverow", "col", "column", "movecol", "movecolumn", "cell", "position", "action"];
pub const OWN_NAME: &str = "played";
pub const MOVE_STEMS: [&str; 6] = ["move", "moves", "ply", "turn", "mv", "m"];
const HOW_TO_NAME: &str = "name them with --moves COL, or --moves COL1,COL2,... for a column per move";
/// In a wider table, something would pass for moves by chance.
const MAX_OTHER_COLUMNS: usize = 50;

type Found = Candidate<(Source, Option<Long>)>;

pub fn find(job: &Moves, sample_records: &SampleRecords) -> Result<Vec<Found>> {
    let layout = &sample_records.layout;
    if matches!(layout.framing, Framing::Blocks | Framing::Dictionary) {
        return Ok(Vec::new());
    }
    let expected = job.expect.iter().map(|name| layout.require(name, "--expect")).collect::<Result<Vec<_>>>()?;
    let candidate = |source: Source| -> Result<Found> {
        let candidate = sample_records.candidate((source.clone(), None), source.columns())?;
        if layout.columns.len() == 1 && (candidate.layout.id == [0] || !expected.is_empty()) {
            stop!(UnknownColumn, "--id and --expect name a column beside the moves, but {}", layout.describe_columns());
        }
        if job.long { by_rows(job, sample_records, candidate) } else { Ok(candidate) }
    };
    if let Some(source) =
        flagged_source(job, layout)?.or_else(|| named_source(job, layout)).or_else(|| own_output(job, sample_records))
    {
        return Ok(vec![candidate(source)?.named(true)]);
    }
    let mut list = MoveList::default();
    if let Some(whole) = layout.whole_column() {
        // The items of one game's list are no games.
        let holds_games = || {
            sample_records.share(|item| job.moves_in(item.field(whole), &mut list).is_some_and(|(moves, _)| moves > 1))
                > 0.0
        };
        let is_item = matches!(layout.framing, Framing::JsonValues(within) if within != crate::input::Within::Nothing);
        let source = if job.long { Source::Moves(vec![whole]) } else { Source::List(whole) };
        return if is_item && !job.long && sample_records.count() > 0 && !{ holds_games }() {
            Ok(Vec::new())
        } else {
            Ok(vec![candidate(source)?])
        };
    }
    let ids = sample_records.candidate((), &[])?.layout.id;
    let others: Vec<usize> = ids.into_iter().chain(expected.iter().copied()).collect();
    let guesses = if job.long || layout.columns.len() > 2 * job.rules.cells() + MAX_OTHER_COLUMNS {
        Vec::new()
    } else {
        guess(job, sample_records, &others)
    };
    if guesses.is_empty() && (layout.has_names() || job.long) {
        return Err(Error::unrecognised(format!(
            "cannot find the moves: {}; {HOW_TO_NAME}",
            layout.describe_columns()
        )));
    }
    let told = |(source, is_rare): (Source, bool)| {
        let pin = layout.column_flag("--moves", source.columns()).unwrap_or_default();
        Ok(candidate(source)?
            .rare(is_rare)
            .with_notices([format!("no header names the moves, so they are a guess; pin it with {pin}")]))
    };
    guesses.into_iter().map(told).collect()
}

fn flagged_source(job: &Moves, layout: &Layout) -> Result<Option<Source>> {
    Ok(Some(match (&layout.require_all(&job.move_columns, "--moves")?[..], job.long) {
        ([], _) => return Ok(None),
        (&[column], false) => Source::List(column),
        (&[row, column], true) => Source::RowAndColumn([row, column]),
        ([_, _, _, ..], true) => stop!(Usage, "with --long, --moves names one column of cells, or a row and a column"),
        (columns, _) => Source::Moves(columns.to_vec()),
    }))
}

fn named_source(job: &Moves, layout: &Layout) -> Option<Source> {
    if job.long {
        let (row, column) = (
            layout.find_usual(&["row", "moverow", "y"]),
            layout.find_usual(&["col", "column", "movecol", "movecolumn", "x"]),
        );
        let single = layout.find_usual(&["cell", "position", "square"]).or(column.filter(|_| job.rules.has_gravity()));
        let pair = row.zip(column).map(|(row, column)| Source::RowAndColumn([row, column]));
        let moves = |column| Source::Moves(vec![column]);
        return single.map(moves).or(pair).or_else(|| layout.find_usual(&["move", "moves", "action"]).map(moves));
    }
    // Beside `move1` to `move9`, a column named `moves` is their count.
    let numbered = Some(layout.find_numbered(&MOVE_STEMS)).filter(|columns| columns.len() > 1);
    numbered.map(Source::Moves).or_else(|| layout.find_usual(&LIST_NAMES).map(Source::List))
}

/// The column `played` of this command's own rows. In other tables that name may mean anything.
fn own_output(job: &Moves, sample_records: &SampleRecords) -> Option<Source> {
    let (column, mut list) =
        (sample_records.layout.find_usual(&[OWN_NAME]).filter(|_| !job.long)?, MoveList::default());
    let is_game = |row: &Record| {
        job.moves_in(row.field(column), &mut list).is_some_and(|(moves, is_on_board)| moves != 1 && is_on_board)
    };
    (sample_records.share(is_game) > 0.5 || sample_records.layout.columns.len() == 1).then_some(Source::List(column))
}

/// A run of columns with a move each, or a column with lists, and whether that is far-fetched. A row
/// that is a game as it stands is not taken apart, unless it starts with an index.
fn guess(job: &Moves, sample_records: &SampleRecords, others: &[usize]) -> Vec<(Source, bool)> {
    let (layout, mut list) = (&sample_records.layout, MoveList::default());
    // `7,51937` is an id and a game, not two moves.
    let has_long_run = |text: &str| text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_digit));
    let is_game = |row: &Record| {
        job.moves_in(row.text, &mut list).is_some_and(|(_, is_on_board)| is_on_board || !has_long_run(row.text))
    };
    let rows_are_games = sample_records.share(is_game) >= 0.5
        && others.is_empty()
        && !layout.has_names()
        && sample_records.options.delimiter.is_none();
    let is_lone_phrase =
        sample_records.count() == 1 && (layout.is_json() || layout.framing == Framing::Table { delimiter: b' ' });
    let has_unnamed_first = layout.has_header && layout.columns[0].is_empty();
    let has_index = has_unnamed_first || (sample_records.is_index(0) && !(rows_are_games && is_lone_phrase));
    if rows_are_games && (!has_index || layout.split == Split::Items) {
        return Vec::new();
    }
    let from = |first: usize| (first..layout.columns.len()).filter(|column| !others.contains(column));
    // One or two rows that start with 0 and 1 may be chance.
    let is_doubtful = has_index && !has_unnamed_first && sample_records.count() < 3;
    let mut guesses = by_content(job, sample_records, from(usize::from(has_index)));
    if is_doubtful {
        let mut with_first = by_content(job, sample_records, from(0));
        with_first.retain(|(source, _)| !rows_are_games && matches!(source, Source::Moves(columns) if columns[0] == 0));
        guesses.iter_mut().for_each(|(_, is_rare)| *is_rare |= rows_are_games || !with_first.is_empty());
        guesses.splice(0..0, with_first);
    }
    guesses
}

fn by_content(
    job: &Moves,
    sample_records: &SampleRecords,
    columns: impl Iterator<Item = usize>,
) -> Vec<(Source, bool)> {
    let (layout, mut list) = (&sample_records.layout, MoveList::default());
    let (mut singles, mut lists) = (Vec::new(), Vec::new());
    for column in columns {
        let (mut rows, mut single, mut whole, mut moves) = (0, 0, 0, 0);
        for cell in sample_records.records().take(50).map(|row| row.field(column)) {
            let found = job.moves_in(cell, &mut list);
            let is_padding = is_padding(cell) || cell.starts_with("-1");
            (rows, single) = (rows + 1, single + usize::from(is_padding || found == Some((1, true))));
            (whole, moves) = (whole + usize::from(found.is_some()), moves + found.map_or(0, |(moves, _)| moves));
        }
        let name = &layout.columns[column];
        let is_numbered = name.is_empty() || name_and_number(name).is_some();
        singles.extend((single * 5 >= rows * 4 && is_numbered).then_some((column, moves)));
        let is_label = column > 0 && sample_records.count() > 2 && sample_records.is_index(column);
        lists.extend((whole * 5 >= rows * 4 && moves > rows && !is_label).then_some((moves, column)));
    }
    let runs = singles.chunk_by(|left, right| left.0 + 1 == right.0).filter(|run| run[0].1 > 0 && run.len() >= 3);
    let run =
        runs.max_by_key(|run| run.len()).map(|run| Source::Moves(run.iter().map(|(column, _)| *column).collect()));
    lists.sort_by_key(|&(moves, _)| std::cmp::Reverse(moves));
    let sources = run.into_iter().chain(lists.into_iter().take(4).map(|(_, column)| Source::List(column)));
    sources.enumerate().map(|(rank, source)| (source, rank > 0)).collect()
}

/// Makes a game of consecutive rows, and finds the columns that say who moved and when.
fn by_rows(job: &Moves, sample_records: &SampleRecords, mut candidate: Found) -> Result<Found> {
    let layout = &sample_records.layout;
    let has_no_id = candidate.layout.id.is_empty();
    if has_no_id && (!sample_records.is_complete() || sample_records.first_count() > 2 * job.rules.cells()) {
        stop!(Usage, "--long needs --id to tell the games apart, and {}", layout.describe_columns());
    }
    candidate.layout.grouped = true;
    let games = sample_records.under(&candidate.layout);
    let taken: Vec<usize> = candidate.schema.0.columns().iter().chain(&candidate.layout.id).copied().collect();
    let named = |names: &'static [&str]| {
        names.iter().filter_map(|name| layout.find_usual(&[name])).filter(|column| !taken.contains(column))
    };
    let numbers = |game: &Record, column: usize| {
        let mut numbers: Vec<u64> = game.rows().filter_map(|row| whole_number(row.field(column))).collect();
        numbers.sort_unstable();
        numbers
    };
    // Some logs number the moves of the whole file, and a `turn` may be the player's number.
    let ply = named(&PLY_NAMES).find_map(|column| {
        let firsts: Vec<u64> =
            games.records().take(100).filter_map(|game| numbers(&game, column).first().copied()).collect();
        let first = commonest(&firsts).filter(|&first| first <= 1).unwrap_or(u64::MAX);
        let counts_moves = |game: &Record| {
            let mut numbers = numbers(game, column);
            numbers.dedup();
            numbers.len() * 2 >= game.rows().len()
                && (numbers.len() > 2 || layout.columns[column].to_lowercase() != "turn")
        };
        let has_few_gaps = games.count() < 5
            || games.share(|game| first_gap(numbers(game, column).into_iter(), first).is_none()) >= 0.5;
        (games.share(counts_moves) >= 0.5 && has_few_gaps).then_some((column, first))
    });
    let mover = named(&MOVER_NAMES).filter(|&column| ply.is_none_or(|(ply, _)| ply != column)).find(|&column| {
        // A column that never changes within a game says something else, such as the side that a person played.
        games.share(|game| {
            game.rows().any(|row| Mover::named(row.field(column)).is_some() && row.field(column) != game.field(column))
        }) > 0.0
    });
    candidate.schema.1 = Some(Long { ply, mover });

    let ids: Vec<Vec<&str>> =
        games.records().map(|game| candidate.layout.id.iter().map(|&column| game.field(column)).collect()).collect();
    let again = if games.first_count() == games.count() {
        ids.len() - ids.iter().collect::<hashbrown::HashSet<_>>().len()
    } else {
        0
    };
    let unused = named(&PLY_NAMES[..1]).find(|_| ply.is_none() && games.count() > 0);
    let notices = [
        has_no_id.then(|| "no column names the game, so all the rows of a file are one; --id names such a column".to_owned()),
        (again > 0).then(|| {
            let again = counted(again, "time");
            format!("an id comes back after other games ({again} in the sample) and starts a new game; sort the rows by game, or add columns to --id")
        }),
        unused.map(|column| format!("the column {} does not count the moves of each game, so the rows are played as they come", excerpt(&layout.columns[column]))),
    ];
    Ok(candidate.with_notices(notices.into_iter().flatten()))
}
