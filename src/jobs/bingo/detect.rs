//! Finds the calls and the cards in a deck's sample.

use super::deck::{Deck, DeckOptions, Source, Written, card_caption, is_bingo_line, is_rule};
use super::geometry;
use crate::bingo::calls::read_balls;
use crate::bingo::reading::{read_cell, read_list};
use crate::bingo::{Calls, Cell};
use crate::error::{Error, Result, stop};
use crate::input::{Framing, Layout, Sample, commonest, name_and_number};
use crate::text::{decimal, is_one_of};

const ID_NAMES: [&str; 14] = [
    "cardid",
    "ticketid",
    "id",
    "card",
    "ticket",
    "cardnumber",
    "cardno",
    "ticketnumber",
    "ticketno",
    "serial",
    "serialnumber",
    "no",
    "number",
    "name",
];
const LIST_NAMES: [&str; 8] = ["cells", "numbers", "grid", "card", "ticket", "rows", "board", "squares"];
const ARRAY_KEYS: [&str; 4] = ["cards", "tickets", "boards", "deck"];
const CELL_STEMS: [&str; 9] = ["n", "cell", "c", "num", "number", "square", "s", "pos", ""];
/// The cells of the usual cards. A row this long is a whole card, not one row of a grid.
const WHOLE_CARDS: [usize; 4] = [27, 25, 24, 15];

/// `needs_calls` lets a first line that stands alone be the calls even if it is as long as a card's row.
pub fn detect(sample: &Sample, options: &DeckOptions, needs_calls: bool) -> Result<(Layout, Deck)> {
    if options.size.is_some_and(|(width, height)| [width, height].iter().any(|side| !(1..=4096).contains(side))) {
        stop!(Usage, "each side of a card must be from 1 to 4,096");
    }
    let (start, calls) = find_calls(sample, needs_calls && options.calls.is_none())?;
    let (mut layout, source, is_placed) = find_cards(sample, options, start, calls.is_some())?;
    sample.require_a_record(&layout)?;
    layout.choose_id(sample.options, &ID_NAMES, source.columns())?;
    if layout.id.is_empty()
        && source.columns().iter().min().is_some_and(|&first| first > 0)
        && matches!(layout.framing, Framing::Table { .. })
    {
        let mut names = hashbrown::HashSet::new();
        let rows = sample.read_first(100, &layout, |row| names.extend([row.field(0).to_owned()]));
        layout.id.extend((names.len() * 10 > rows * 6 && !layout.has_names()).then_some(0));
    }
    let (mut cards, mut first_flaw) = (Vec::new(), None);
    sample.read_first(500, &layout, |record| {
        source.read(record, None, &mut Written::default(), |_, _, card| match card {
            Ok(card) => cards.push(card.clone()),
            Err(flaw) => first_flaw = first_flaw.take().or(Some(flaw.message)),
        });
    });
    if let Some(why) = first_flaw.filter(|_| cards.is_empty()) {
        return Err(sample.nothing_readable(&layout, "card", &why));
    }
    let calls = calls.map(Calls::new);
    let (reader, balls, order_is_known) =
        geometry::infer(sample, &cards, options, is_placed, calls.as_ref().or(options.calls.as_ref()))?;
    Ok((layout, Deck { source, reader, balls, order_is_known, calls }))
}

/// Where the cards start, and the calls above them.
fn find_calls(sample: &Sample, expected: bool) -> Result<(usize, Option<Vec<u32>>)> {
    let Some((offset, line)) = sample.first_line(0) else { return Err(Error::short_sample()) };
    let label = line
        .split_once(':')
        .filter(|(label, _)| is_one_of(label.trim(), &["calls", "called", "balls", "draws", "drawn"]));
    let (mut end, mut balls) = (sample.line_after(offset), Vec::new());
    if end == sample.text.len() && !sample.complete && !line.starts_with(['[', '{']) {
        return Err(Error::short_sample());
    }
    let read = read_balls(label.map_or(line, |(_, calls)| calls), &mut balls);
    let next = sample.first_line(end);
    let stands_alone =
        next.is_none_or(|(next, _)| sample.text[end..next].lines().any(|line| !line.trim_start().starts_with('#')));
    let is_comma_list = |line: &str| line.contains(',') && read_balls(line, &mut Vec::new()).is_ok();
    let count = |line: &str| line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty()).count();
    let is_like_next = next.is_some_and(|(_, next)| count(next).abs_diff(count(line)) <= 1 && count(line) >= 15);
    let is_header = line.bytes().any(|byte| byte.is_ascii_alphabetic()) && is_like_next;
    let is_spaced_row = |line: &str| {
        !line.contains([',', ';', '\t'])
            && line.trim().contains(' ')
            && line.trim_start().starts_with(|first: char| first.is_ascii_digit())
    };
    match read {
        _ if line.starts_with(['[', '{']) && !(stands_alone && next.is_some_and(|(_, next)| is_spaced_row(next))) => {
            Ok((0, None))
        }
        Err(why)
            if label.is_some()
                || (stands_alone
                    && line.split(',').filter(|word| decimal(word.trim()).is_some()).count() > 1
                    && !is_like_next
                    && next.is_some()) =>
        {
            stop!(Unrecognised, "line {}: {why}", sample.line_number(offset))
        }
        Err(_) => Ok((0, None)),
        Ok(())
            if label.is_some() || (stands_alone && !is_header && (expected || (next.is_some() && !is_like_next))) =>
        {
            Ok((end, Some(balls)))
        }
        Ok(()) if is_comma_list(line) => {
            // Calls that wrap over several lines, or that lack the blank line below them.
            while let Some((offset, line)) =
                sample.first_line(end).filter(|&(offset, line)| offset == end && is_comma_list(line))
            {
                read_balls(line, &mut balls).map_err(Error::unrecognised)?;
                end = sample.line_after(offset);
            }
            Ok(if sample.first_line(end).is_some_and(|(_, next)| is_spaced_row(next)) {
                (end, Some(balls))
            } else {
                (0, None)
            })
        }
        Ok(()) => Ok((0, None)),
    }
}

/// The layout, the source, and whether that source gives the cells row by row for certain.
fn find_cards(sample: &Sample, options: &DeckOptions, start: usize, has_calls: bool) -> Result<(Layout, Source, bool)> {
    let first = sample.first_line(start).map_or("", |(_, line)| line.trim_start());
    if start == 0 {
        if let Some(layout) = sample.json_objects(&ARRAY_KEYS) {
            sample.require_a_record(&layout)?;
            let (source, is_placed) = columns_of(sample, options, &layout)?;
            return Ok((layout, source, is_placed));
        }
        if let Some(array) = sample.json_array(&ARRAY_KEYS) {
            // A short inner list is a row, and then the array is one card.
            let is_one_card = sample.share(&array, |element| {
                (1..=9).contains(&cells_in(element.text)) && element.text.matches('[').count() < 2
            }) > 0.5;
            let count = sample.read(&array, |_| {});
            let one_card = array.array_as_one_record().filter(|_| is_one_card && count <= 27);
            return Ok((one_card.unwrap_or(array), Source::Record, false));
        }
    }
    let lines = Layout::new(Framing::Lines, start);
    if first.starts_with('[') {
        return Ok((lines, Source::Record, false));
    }
    let mut widths = Vec::new();
    sample.read_first(200, &lines, |line| {
        widths.push(
            line.text
                .split([',', ';', '\t', '|', ' '])
                .filter(|word| read_cell(word).and_then(Cell::number).is_some())
                .count(),
        )
    });
    widths.retain(|&width| width > 0);
    let width = commonest(&widths).unwrap_or(0);
    let mut heights = Vec::new();
    let blocks = Layout::new(Framing::Blocks, start);
    sample.read_first(200, &blocks, |block| heights.push(block.lines().count()));
    let height = commonest(&heights).unwrap_or(0);
    let is_regular =
        heights.len() > 1 && height > 1 && heights.iter().filter(|&&other| other == height).count() * 2 > heights.len();
    let is_large_grid = (is_regular && (has_calls || height == width))
        || (has_calls && (height == width || !WHOLE_CARDS.contains(&width)));
    let table = sample.table(start, |cell| read_cell(cell).and_then(Cell::number).is_some() || cells_in(cell) >= 9);
    let names_cells = table.as_ref().is_some_and(|table| {
        !options.cell_columns.is_empty()
            || (table.has_names()
                && (named_columns(table).is_some() || table.find_usual(&LIST_NAMES).is_some_and(|_| width >= 9)))
    });
    let holds_a_card = options
        .size
        .map_or(width >= 15 && !is_large_grid, |(columns, rows)| width > columns && width + 12 >= columns * rows);
    match table {
        Some(table) if names_cells || holds_a_card => {
            columns_of(sample, options, &table).map(|(source, is_placed)| (table, source, is_placed))
        }
        None if holds_a_card => Ok((lines, Source::Record, false)),
        _ => Ok((Layout::new(Framing::Blocks, skip_title(sample, start)), Source::Grids, true)),
    }
}

/// Passes over a line of words above the first grid.
fn skip_title(sample: &Sample, start: usize) -> usize {
    let is_title = |line: &str| {
        let words = line.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty());
        line.trim_start().starts_with(char::is_alphabetic)
            && words.filter(|word| read_cell(word).is_some()).count() < 2
            && !is_bingo_line(line)
            && !is_rule(line)
            && card_caption(line).is_none()
    };
    match sample.first_line(start).filter(|&(offset, line)| {
        start == 0 && is_title(line) && sample.first_line(sample.line_after(offset)).is_some()
    }) {
        Some((offset, line)) => {
            if !line.starts_with("sep=") {
                sample.tell("the first line is taken for a title");
            }
            sample.line_after(offset)
        }
        None => start,
    }
}

fn cells_in(text: &str) -> usize {
    let mut cells = Vec::new();
    read_list(text, &mut cells, &mut Vec::new()).map_or(0, |()| cells.len())
}

/// Columns whose names say where they are on the card, row by row: `B1` to `O5`, or `r1c1` on.
fn placed_columns(table: &Layout) -> Option<Vec<usize>> {
    let place = |name: &str| {
        let (word, number) = name_and_number(name)?;
        if let Some(column) = ["B", "I", "N", "G", "O"].iter().position(|letter| letter.eq_ignore_ascii_case(word)) {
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
        places
            .iter_mut()
            .filter(|((row, column), _)| *column == 2 && last == top + 3 && *row > top + 1)
            .for_each(|((row, _), _)| *row += 1);
    }
    places.sort_unstable();
    places
        .iter()
        .any(|((_, column), _)| *column != places[0].0.1)
        .then(|| places.iter().map(|&(_, index)| index).collect())
        .filter(|columns: &Vec<usize>| columns.len() >= 9)
}

fn named_columns(table: &Layout) -> Option<(Vec<usize>, bool)> {
    let numbered = || Some(table.find_numbered(&CELL_STEMS)).filter(|columns| columns.len() >= 9);
    placed_columns(table).map(|columns| (columns, true)).or_else(|| numbered().map(|columns| (columns, false)))
}

fn columns_of(sample: &Sample, options: &DeckOptions, table: &Layout) -> Result<(Source, bool)> {
    if !options.cell_columns.is_empty() {
        return Ok((Source::Columns(table.require_all(&options.cell_columns, "--cells")?), false));
    }
    if let Some((columns, is_placed)) = named_columns(table) {
        let is_short_of_a_card = is_placed
            && table.find_usual(&["b1", "o1"]).is_some()
            && columns.len() != 25
            && (columns.len() != 24 || table.find_numbered(&["n"]).len() != 4);
        if is_short_of_a_card {
            stop!(Unrecognised, "the header names {} of the cells B1 to O5; add the missing column", columns.len());
        }
        return Ok((Source::Columns(columns), is_placed));
    }
    let holds = |column: usize, least: usize| sample.share(table, |row| cells_in(row.field(column)) >= least) > 0.5;
    let by_letter: Option<Vec<usize>> = ["b", "i", "n", "g", "o"]
        .iter()
        .map(|letter| table.find_usual(&[letter]).filter(|&column| holds(column, 4)))
        .collect();
    let all = 0..table.columns.len();
    let by_name = || LIST_NAMES.iter().filter_map(|name| table.find_usual(&[name])).find(|&column| holds(column, 4));
    if let Some(columns) = by_letter.or_else(|| by_name().map(|column| vec![column])) {
        return Ok((Source::Columns(columns), false));
    }
    let lists = all.clone().take(50).filter(|&column| holds(column, 4));
    if let Some(column) = table.only_column(lists, "lists of numbers")? {
        return Ok((Source::Columns(vec![column]), false));
    }
    let mut rows: Vec<Vec<Option<Cell>>> = Vec::new();
    sample.read_first(200, table, |row| rows.push(all.clone().map(|column| read_cell(row.field(column))).collect()));
    let usual_ids = ID_NAMES.iter().filter_map(|name| table.find_usual(&[name]));
    let ids: Vec<usize> = usual_ids.chain(sample.options.id.iter().filter_map(|name| table.find(name))).collect();
    let is_cell = |column: usize| {
        !ids.contains(&column) && rows.iter().filter(|row| row[column].is_some()).count() * 2 > rows.len()
    };
    let cells: Vec<usize> = all.clone().filter(|&column| is_cell(column)).collect();
    match cells.chunk_by(|left, right| left + 1 == *right).max_by_key(|run| run.len()).filter(|run| run.len() >= 4) {
        Some(run) => Ok((Source::Columns(geometry::cell_columns(run, &rows, options)), false)),
        None if rows.is_empty() => Ok((Source::Columns(Vec::new()), false)),
        None => stop!(
            Unrecognised,
            "cannot find the cells: {}; name them with --cells COL,COL,...",
            table.describe_columns()
        ),
    }
}
