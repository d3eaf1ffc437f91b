//! Which columns of a table or of JSON may hold a deck's cells.

use super::deck::DeckOptions;
use super::geometry;
use super::objects::{COLUMN_NAMES, ROW_NAMES};
use super::source::Source;
use super::written::{Holds, WORD_NAMES, Written};
use crate::bingo::Cell;
use crate::error::{Result, stop};
use crate::input::{Candidate, Layout, Record, SampleRecords, name_and_number};
use crate::text::{commonest, is_one_of};

pub const LIST_NAMES: [&str; 8] = ["cells", "numbers", "grid", "card", "ticket", "rows", "board", "squares"];
/// The labels `0`, `1` and so on that pandas makes up are not among these, since they may be on an id as well.
const CELL_STEMS: [&str; 11] = ["n", "cell", "c", "num", "number", "square", "s", "pos", "word", "w", "item"];
pub const LETTERS: [&str; 5] = ["b", "i", "n", "g", "o"];
pub const NUMBER_NAMES: [&str; 4] = ["number", "value", "ball", "num"];

/// Fewer words than this are a card only if a flag says so.
pub const LEAST_WORDS: usize = 9;

/// Where the cards are, and whether their cells are known to go down the columns, or along the rows.
pub type Found = Candidate<(Source, Option<bool>)>;

/// What a deck of words may call its list of cells, besides.
pub const WORD_LIST_NAMES: [&str; 3] = ["words", "items", "phrases"];

/// `rows_are_cards` is false where a row is more likely one line of a grid.
pub fn find(
    options: &DeckOptions,
    holds: &Holds,
    sample_records: &SampleRecords,
    rows_are_cards: bool,
) -> Result<Vec<Found>> {
    let layout = &sample_records.layout;
    let in_columns = |columns: Vec<usize>, by_columns: Option<bool>| {
        sample_records.candidate((Source::Columns(columns.clone()), by_columns), &columns)
    };
    let holds_lists =
        |column: usize, least: usize| sample_records.share(|row| holds.cells_in(row.field(column)) >= least) > 0.5;
    let flagged = layout.require_all(&options.cell_columns, "--cells")?;
    if flagged.is_empty() && layout.columns.iter().filter(|name| name.eq_ignore_ascii_case("b")).count() > 1 {
        // These are the headings of grids that stand side by side.
        return Ok(Vec::new());
    }
    let by_letter: Option<Vec<usize>> = LETTERS.iter().map(|letter| layout.find_usual(&[letter])).collect();
    if let Some(found) = spread_over_rows(
        sample_records,
        holds,
        Some(flagged.clone()).filter(|flagged| flagged.len() > 1).or(by_letter.clone()),
        rows_are_cards,
    )? {
        return Ok(vec![found]);
    }
    let by_name = || {
        LIST_NAMES
            .iter()
            .chain(WORD_LIST_NAMES.iter().filter(|_| holds.words()))
            .filter_map(|name| layout.find_usual(&[name]))
            .find(|&column| {
                (sample_records.count() == 0 && (!holds.words() || layout.columns.len() < LEAST_WORDS))
                    || holds_lists(column, 4)
            })
    };
    let named = match (
        named_columns(layout)?,
        by_letter.filter(|letters| letters.iter().all(|&column| holds_lists(column, 4))),
    ) {
        _ if !flagged.is_empty() => Some((flagged, None)),
        (Some(named), _) => Some(named),
        (None, Some(letters)) => Some((letters, Some(true))),
        (None, None) => by_name().map(|column| (vec![column], None)),
    };
    if let Some((columns, by_columns)) = named {
        return Ok(vec![in_columns(columns, by_columns)?.named(true)]);
    }
    if let Some(whole) = layout.whole_column() {
        let is_card = rows_are_cards && (sample_records.count() == 0 || holds_lists(whole, 2));
        return is_card.then(|| in_columns(vec![whole], None)).into_iter().collect();
    }
    let ids = sample_records.candidate((), &[])?.layout.id;
    let columns = || (0..layout.columns.len()).filter(|column| !ids.contains(column));
    if holds.words() && sample_records.options.header.is_none() && is_under_a_card(sample_records, holds) {
        return Ok(Vec::new());
    }
    // A phrase is no list of words, unless it is long enough for a card.
    let least_in_list = if holds.words() { LEAST_WORDS } else { 4 };
    let lists: Vec<usize> = columns()
        .take(50)
        .filter(|&column| {
            let is_list = || sample_records.share(|row| !holds.fits(row.field(column))) > 0.5;
            holds_lists(column, least_in_list)
                || (layout.is_json() && holds_lists(column, 2) && (!holds.words() || is_list()))
        })
        .collect();
    let is_numbered = |&column: &usize| name_and_number(&layout.columns[column]).is_some();
    if lists.len() > 1 && lists.iter().all(is_numbered) {
        return Ok(vec![in_columns(lists, None)?]);
    }
    if let Some(column) = layout
        .only_column(&lists, if holds.words() { "lists of words" } else { "lists of numbers" }, "--cells")
        .or_else(|error| if layout.has_names() { Err(error) } else { Ok(None) })?
    {
        return Ok(vec![in_columns(vec![column], None)?]);
    }
    if !rows_are_cards {
        return Ok(Vec::new());
    }
    let cells_of = |row: Record| {
        let mut written = Written::default();
        (0..layout.columns.len()).map(|column| written.read_cell(row.field(column), holds)).collect()
    };
    let rows: Vec<Vec<Option<Cell>>> = sample_records.records().take(200).map(cells_of).collect();
    let is_index = |column: usize| column == 0 && layout.has_header && layout.columns[0].is_empty();
    let is_cell =
        |&column: &usize| !is_index(column) && rows.iter().filter(|row| row[column].is_some()).count() * 2 > rows.len();
    let cells: Vec<usize> = columns().filter(is_cell).collect();
    let Some(run) =
        cells.chunk_by(|left, right| left + 1 == *right).max_by_key(|run| run.len()).filter(|run| run.len() >= 4)
    else {
        if layout.has_names() {
            stop!(
                Unrecognised,
                "cannot find the cells: {}; name them with --cells COL,COL,...",
                layout.describe_columns()
            );
        }
        return Ok(Vec::new());
    };
    let (cells, is_sure) = match holds {
        Holds::Numbers => geometry::cell_columns(run, &rows, options, sample_records.is_index(run[0])),
        Holds::Words(_) => word_columns(run, options, sample_records),
    };
    let mut candidate = in_columns(cells.clone(), None)?;
    // Without a header, a first column that differs from row to row is the id.
    let names: hashbrown::HashSet<&str> = sample_records.records().take(100).map(|row| row.field(0)).collect();
    if candidate.layout.id.is_empty()
        && !layout.has_names()
        && cells[0] > 0
        && names.len() * 10 > sample_records.count().min(100) * 6
    {
        candidate.layout.id.push(0);
    }
    let guess = format!(
        "the cells are a guess, as columns {} to {}; --cells names them",
        cells[0] + 1,
        cells[cells.len() - 1] + 1
    );
    Ok(vec![candidate.with_notices((!is_sure).then_some(guess))])
}

/// Whether the header is rather the first card, or its first row. Either may have a word such as `name` or `value`.
fn is_under_a_card(sample_records: &SampleRecords, holds: &Holds) -> bool {
    let is_word = |name: &&String| name.contains(char::is_alphabetic) && name_and_number(name).is_none();
    let (layout, words) = (&sample_records.layout, sample_records.layout.columns.iter().filter(is_word).count());
    let has_list = |row: &Record| row.fields().any(|field| !holds.fits(field) || holds.cells_in(field) >= LEAST_WORDS);
    let is_row_of_grid = words > 2 && words == layout.columns.len() && sample_records.share(has_list) <= 0.5;
    layout.has_header && !layout.is_json() && (words >= LEAST_WORDS || is_row_of_grid)
}

/// Which of a run of columns hold the words, and whether that is sure. Those of numbers at its ends do not.
fn word_columns(run: &[usize], options: &DeckOptions, sample_records: &SampleRecords) -> (Vec<usize>, bool) {
    let has_words = |&column: &usize| {
        sample_records.share(|row| row.field(column).contains(|sign: char| !sign.is_ascii_digit() && sign != '.')) > 0.0
    };
    let is_card = |count: usize| match options.size {
        Some((width, height)) => count == width * height,
        None => count == 24 || count.isqrt().pow(2) == count,
    };
    let (first, last) = (run.iter().position(has_words).unwrap_or(0), run.iter().rposition(has_words).unwrap_or(0));
    let words = &run[first..=last];
    // Only a first column of names such as `A-17` is surely an id.
    let starts_with_id = words.len() > 1
        && sample_records.share(|row| row.field(words[0]).ends_with(|last: char| last.is_ascii_digit())) == 1.0;
    let choices =
        [(&words[1..], starts_with_id, true), (words, true, true), (run, true, false), (&words[1..], true, false)];
    let chosen = choices.into_iter().find(|(columns, applies, _)| *applies && is_card(columns.len()));
    chosen
        .filter(|(columns, ..)| !columns.is_empty())
        .map_or((words.to_vec(), false), |(columns, _, is_sure)| (columns.to_vec(), is_sure))
}

/// A card that takes several rows with one id: a row for each of its rows, or for each cell.
fn spread_over_rows(
    sample_records: &SampleRecords,
    holds: &Holds,
    named_cells: Option<Vec<usize>>,
    rows_are_cards: bool,
) -> Result<Option<Found>> {
    let layout = &sample_records.layout;
    if layout.columns.len() > 20 {
        return Ok(None);
    }
    let holds_cells = |column: usize| {
        let is_cell = |field: &str| holds.fits(field) && !(holds.words() && holds.cells_in(field) >= LEAST_WORDS);
        sample_records.share(|row| is_cell(row.field(column))) > 0.5
    };
    let (row, column) = (layout.find_usual(&ROW_NAMES), layout.find_usual(&COLUMN_NAMES));
    let is_filled = |column: &usize| sample_records.share(|row| !row.field(*column).is_empty()) > 0.0;
    let is_index = |column: &usize| *column == 0 && sample_records.count() > 1 && sample_records.is_index(0);
    let unclaimed: Vec<usize> =
        (0..layout.columns.len()).filter(|other| !is_index(other) && ![row, column].contains(&Some(*other))).collect();

    let named_cells = named_cells.filter(|cells| cells.len() <= 9 && cells.iter().all(|&column| holds_cells(column)));
    let number = layout
        .find_usual(if holds.words() { &WORD_NAMES } else { &NUMBER_NAMES })
        .filter(|&number| holds_cells(number) && layout.columns.len() < 9);
    let is_named = named_cells.is_some() || number.is_some();
    let taken = named_cells.clone().unwrap_or(Vec::from_iter(number));
    let mut id = sample_records.candidate((), &taken)?.layout.id;
    if id.is_empty() {
        id.extend(unclaimed.iter().copied().find(is_filled).filter(|first| !taken.contains(first)));
    }
    let (source, least_columns) = match (named_cells, number) {
        (Some(cells), _) => (Source::Rows { cells, row }, 1),
        (None, Some(number)) => {
            let in_list = || Vec::from_iter(layout.find_usual(&["position", "pos", "cell", "square"]));
            (
                Source::Cells {
                    number,
                    place: row.zip(column).map_or_else(in_list, |(row, column)| vec![row, column]),
                },
                1,
            )
        }
        (None, None) if rows_are_cards && layout.columns.len() > 12 => return Ok(None),
        (None, None) => {
            let cells = unclaimed.into_iter().filter(|&column| !id.contains(&column) && holds_cells(column));
            (Source::Rows { cells: cells.collect(), row }, 3)
        }
    };
    let is_in_a_grid = !matches!(&source, Source::Cells { place, .. } if place.len() < 2);
    let mut candidate = sample_records.candidate((source.clone(), is_in_a_grid.then_some(false)), &[])?.named(is_named);
    (candidate.layout.id, candidate.layout.grouped) = (id, true);
    let heights: Vec<usize> =
        sample_records.under(&candidate.layout).records().take(100).map(|card| card.rows().len()).collect();
    // With no id, the cards are stacked. Columns B to O with nothing beside them are left to be read as grids.
    let has_more = layout.is_json() || (0..layout.columns.len()).filter(is_filled).count() > source.columns().len();
    let is_stack = is_named && has_more && is_in_a_grid && [1, LETTERS.len()].contains(&source.columns().len());
    let has_cards = commonest(&heights) > Some(1)
        && source.columns().len() >= least_columns
        && (is_stack || !candidate.layout.id.is_empty());
    let notice =
        (!is_named).then_some("rows that start alike are read as one card; --records blocks reads them as grids");
    Ok(has_cards.then(|| candidate.with_notices(notice)))
}

/// Columns whose names say where they are on the card, row by row: `B1` to `O5`, or `r1c1` on.
fn placed_columns(table: &Layout) -> Option<Vec<((u32, u32), usize)>> {
    let place = |name: &str| {
        let (word, number) = name_and_number(name)?;
        if let Some(column) = LETTERS.iter().position(|letter| letter.eq_ignore_ascii_case(word)) {
            return Some((number, column as u32));
        }
        let after_row = name
            .trim_start_matches(|character: char| !character.is_ascii_digit())
            .trim_start_matches(|character: char| character.is_ascii_digit());
        let (second, column) = name_and_number(after_row.trim_start_matches(['_', '-', ' ']))?;
        (is_one_of(word, &["r", "row"]) && is_one_of(second, &["c", "col", "column"])).then_some((number, column))
    };
    let mut places: Vec<_> =
        table.columns.iter().enumerate().filter_map(|(index, name)| Some((place(name)?, index))).collect();
    let in_column = |column: u32| places.iter().filter(|((_, other), _)| *other == column).count();
    if places.len() == 24 && in_column(2) == 4 {
        // Without the centre, the lower two of the N column may be numbered 3 and 4.
        let last = places.iter().filter(|((_, column), _)| *column == 2).map(|((row, _), _)| *row).max()?;
        let top = places.iter().map(|((row, _), _)| *row).min()?;
        let is_lower = |&(row, column): &(u32, u32)| column == 2 && last - top == 3 && row - top > 1;
        places.iter_mut().filter(|(place, _)| is_lower(place)).for_each(|((row, _), _)| *row = row.saturating_add(1));
    }
    places.sort_unstable();
    let has_columns = places.iter().any(|((_, column), _)| *column != places[0].0.1);
    // A few columns such as `b1` and `n2` may be anything, but `r1c2` is a cell.
    let names_rows = places.iter().all(|&(_, index)| table.columns[index].starts_with(['r', 'R']));
    ((has_columns && places.len() >= 9) || (names_rows && places.len() > 1)).then_some(places)
}

/// The width and height of a card whose columns have such names.
pub fn size_in_names(table: &Layout) -> Option<(usize, usize)> {
    let places = placed_columns(table)?;
    let width = places.iter().take_while(|((row, _), _)| *row == places[0].0.0).count();
    Some((width, places.len() / width)).filter(|_| places.len().is_multiple_of(width))
}

fn named_columns(table: &Layout) -> Result<Option<(Vec<usize>, Option<bool>)>> {
    let Some(places) = placed_columns(table) else {
        let numbered = table.find_numbered(&CELL_STEMS);
        return Ok((numbered.len() >= 9).then_some((numbered, None)));
    };
    let columns: Vec<usize> = places.into_iter().map(|(_, column)| column).collect();
    let is_whole = columns.len() == 25 || (columns.len() == 24 && table.find_numbered(&["n"]).len() == 4);
    if table.find_usual(&["b1", "o1"]).is_some() && !is_whole {
        stop!(Unrecognised, "the header names {} of the cells B1 to O5; add the missing column", columns.len());
    }
    Ok(Some((columns, Some(false))))
}
