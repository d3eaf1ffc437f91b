//! Works out from a deck's first cards what shape they have and how their cells are ordered.
//! The column ranges of 75- and 90-ball bingo are the main evidence.

use std::mem::take;

use super::card::{CardReader, read_cell};
use super::deck::{Deck, DeckOptions};
use super::grids::Form;
use super::source::Source;
use super::written::{Holds, Written};
use crate::bingo::balls::Balls;
use crate::bingo::calls::NEVER;
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell};
use crate::error::{Result, stop};
use crate::input::SampleRecords;
use crate::text::commonest;

/// The share of numbers in their column's range from which a deck follows that game. Chance gives a fifth.
const FOLLOWS: f64 = 0.75;

/// What the layout of a deck says of its cards.
pub struct Clues {
    pub source: Source,
    pub holds: Holds,
    /// Whether the source has the cells down the columns.
    pub known_order: Option<bool>,
    pub size: Option<(usize, usize)>,
}

/// The deck, and the guesses that it rests on.
pub fn infer(
    sample_records: &SampleRecords,
    Clues { source, mut holds, known_order, size }: Clues,
    options: &DeckOptions,
    calls: Option<Calls>,
) -> Result<(Deck, Vec<String>)> {
    let free = holds
        .words()
        .then(|| free_centre_word(sample_records, &source, Form { shape: None, holds: &holds }, size))
        .flatten();
    if let Holds::Words(wording) = &mut holds {
        wording.free = free;
    }
    let read = |shape: Option<Shape>| {
        let (mut cards, mut room) = (Vec::new(), Written::default());
        for record in sample_records.records().take(300) {
            source.read(&record, Form { shape, holds: &holds }, &mut room, &mut |_, _, card| {
                cards.extend(
                    card.ok()
                        .filter(|_| cards.len() < 300)
                        .map(|card| Written::new(take(&mut card.cells), take(&mut card.row_lengths))),
                );
            });
        }
        cards
    };
    let (mut cards, mut notices) = (read(None), Vec::new());
    let is_under_letters = matches!(&source, Source::Rows { cells, .. } if cells.len() == 5)
        && sample_records.layout.find_usual(&["b"]).is_some();
    let mut reader = shape_of(&cards, size.or(is_under_letters.then_some((5, 5))), sample_records, &mut notices);
    // Cards that are stacked came as one.
    if cards.iter().any(|card| card.row_lengths.len() > reader.shape.height()) {
        cards = Some(read(Some(reader.shape))).filter(|split| split.len() > cards.len()).unwrap_or(cards);
    }
    let cards = &cards[..];
    let is_flat = cards.iter().all(|card| card.row_lengths.is_empty());
    let (shape, centre) = (reader.shape, reader.shape.centre());
    let first_number = |card: &Written| card.cells.first().and_then(|cell| cell.number()).map(u64::from);
    let counts_up =
        |pair: &[Written]| first_number(&pair[0]).is_some_and(|number| first_number(&pair[1]) == Some(number + 1));
    let may_start_with_id =
        is_flat && options.cell_columns.is_empty() && ![Shape::STANDARD, Shape::Ticket].contains(&shape);
    if may_start_with_id && cards.len() > 1 && cards.windows(2).all(counts_up) {
        notices.push("the first number counts up from card to card, and is read as a cell; if it is an id, name the cells with --cells".to_owned());
    }
    let at_centre = |test: &dyn Fn(Option<Cell>) -> bool| {
        let cell =
            |card: &Written| centre.filter(|_| card.cells.len() == shape.cells()).map(|centre| card.cells[centre]);
        cards.iter().filter(|card| card.cells.len() + 1 >= shape.cells() && test(cell(card))).count()
    };
    let (zeros, whole) = (at_centre(&|cell| cell == Some(Cell::Number(0))), at_centre(&|_| true));
    reader.free_centre = centre.is_some() && at_centre(&|cell| cell.and_then(Cell::number).is_none()) * 2 > whole;
    reader.omits_centre = reader.free_centre && at_centre(&|cell| cell.is_none()) * 2 > whole;

    let orders = match options.by_columns.or(known_order) {
        Some(by_columns) => vec![by_columns],
        None if matches!(shape, Shape::List(_)) => vec![false],
        None => vec![false, true],
    };
    let (fit, by_columns, balls) = best_fit(reader, cards, &orders);
    let balls = Some(balls).filter(|_| fit >= FOLLOWS && !holds.words());
    reader.by_columns = if balls.is_some() { by_columns } else { orders[0] };
    reader.spread = reader.spread.and(balls).or(reader.spread);

    if centre.is_some() && zeros * 2 > whole && options.free_centre.is_none() {
        let is_called = options.calls.as_ref().or(calls.as_ref()).is_some_and(|calls| calls.call_of(0) != NEVER);
        reader.free_centre = zeros >= 3 || (!is_called && (zeros == 2 || balls.is_some()));
        reader.zero_is_gap = reader.free_centre;
        if balls.is_none() || is_called || zeros < whole {
            let candidate = match reader.free_centre {
                true => "a free centre; --centre number makes it a ball",
                false => "a ball; --centre free makes it a free centre",
            };
            let cards = if zeros < whole { "most cards have" } else { "each card has" };
            notices.push(format!("{cards} 0 in the middle, which is read as {candidate}"));
        }
    }
    match options.free_centre {
        Some(true) if centre.is_none() => stop!(Usage, "{shape} has no centre to be free"),
        Some(true) => (reader.free_centre, reader.zero_is_gap) = (true, true),
        _ => {}
    }
    let order_is_known =
        orders.len() == 1 || balls.is_some() || !is_flat || cards.is_empty() || shape.width() != shape.height();
    Ok((Deck { source, holds, reader, balls, order_is_known, calls, called_words: None }, notices))
}

/// A word such as `Gratis` or `-` that most cards have in the middle.
fn free_centre_word(
    sample_records: &SampleRecords,
    source: &Source,
    form: Form,
    size: Option<(usize, usize)>,
) -> Option<String> {
    let (mut centres, mut room) = (Vec::new(), Written::default());
    for record in sample_records.records().take(50) {
        source.read(&record, form, &mut room, &mut |_, _, card| {
            let Ok(card) = card else { return };
            // Stacked cards come as one, whose first square will do.
            let width = card.row_lengths.first().copied().filter(|&width| card.row_lengths.len() > width);
            let cells = size.map(|(width, height)| width * height).or(width.map(|width| width * width));
            let centre = card.cells.get(cells.unwrap_or(card.cells.len()) / 2).and_then(|cell| cell.number());
            centres.push(centre.map(|ball| card.words.spelling(ball).to_owned()));
        });
    }
    let usual = commonest(&centres)??;
    let is_on_most = centres.iter().flatten().filter(|centre| **centre == usual).count() * 2 > centres.len();
    (is_on_most && read_cell(&usual).is_some_and(|cell| cell.number().is_none())).then_some(usual)
}

fn shape_of(
    cards: &[Written],
    size: Option<(usize, usize)>,
    sample_records: &SampleRecords,
    notices: &mut Vec<String>,
) -> CardReader {
    // The sample's end may have cut a stack of cards short.
    let is_stack = |width: usize, height: usize| {
        height > width && (height.is_multiple_of(width) || (!sample_records.is_complete() && height > 2 * width))
    };
    let count = |test: &dyn Fn(&Cell) -> bool| {
        cards.iter().map(|card| card.cells.iter().filter(|cell| test(cell)).count()).sum::<usize>()
    };
    let (all, blanks, zeros) =
        (count(&|_| true), count(&|cell| *cell == Cell::Blank), count(&|cell| *cell == Cell::Number(0)));
    let has_gaps = (blanks + zeros) * 5 > all;
    let sizes =
        cards.iter().map(|card| (commonest(&card.row_lengths).unwrap_or(card.cells.len()), card.row_lengths.len()));
    let mut sizes: Vec<(usize, usize)> = sizes.collect();
    // Between two shapes that are equally common, a square is the likelier to be right.
    sizes.sort_by_key(|(width, height)| width != height);
    let shape = match size.or(commonest(&sizes)).unwrap_or((5, 5)) {
        (9, 3) | (27, 0) | (3, 9) if has_gaps => Shape::Ticket,
        (6..=9, height) if has_gaps && (height % 3 == 0 || is_stack(9, height)) && height > 0 => Shape::Ticket,
        (17..27, 0) if has_gaps && blanks * 4 > all => Shape::Ticket,
        (5, height) if size.is_none() && height % 3 == 0 && rows_rise_by_tens(cards) => {
            return CardReader { spread: Some(Balls::Ninety), ..CardReader::plain(Shape::Ticket) };
        }
        (24, 0) => Shape::STANDARD,
        (cells, 0) if cells > 1 && cells.isqrt().pow(2) == cells => {
            Shape::Grid { width: cells.isqrt(), height: cells.isqrt() }
        }
        (cells, 0) => Shape::List(cells.max(1)),
        (width, height) if size.is_none() && width > 2 && is_stack(width, height) && cards.len() == 1 => {
            notices.push(format!("the rows are read as {width}x{width} cards with no blank line between them; --size WIDTHxHEIGHT sets another size"));
            Shape::Grid { width, height: width }
        }
        (width, height) => {
            if size.is_none() && cards.len() == 1 && width != height {
                notices.push(format!(
                    "the rows are read as one {width}x{height} card; --size WIDTHxHEIGHT sets another size"
                ));
            }
            Shape::Grid { width: width.max(1), height }
        }
    };
    CardReader { zero_is_gap: shape == Shape::Ticket && zeros > blanks, ..CardReader::plain(shape) }
}

/// Whether these are tickets whose blanks are only spaces.
fn rows_rise_by_tens(cards: &[Written]) -> bool {
    let column = |cell: &Cell| cell.number().and_then(|number| Balls::Ninety.column_of(number));
    let rises =
        |row: &[Cell]| column(&row[0]).is_some() && row.windows(2).all(|pair| column(&pair[0]) < column(&pair[1]));
    let rows = cards
        .iter()
        .filter(|card| card.row_lengths.iter().all(|&length| length == 5))
        .flat_map(|card| card.cells.chunks(5));
    let (rising, all) = rows.fold((0, 0), |(rising, all), row| (rising + usize::from(rises(row)), all + 1));
    rising * 2 > all && cards.iter().flat_map(|card| &card.cells).any(|cell| cell.number() > Some(75))
}

/// The order and game under which the most numbers are in range, and the share that are.
fn best_fit(reader: CardReader, cards: &[Written], orders: &[bool]) -> (f64, bool, Balls) {
    let games: &[Balls] = match reader.shape {
        Shape::STANDARD => &[Balls::SeventyFive],
        Shape::Ticket | Shape::List(15) => &[Balls::Ninety, Balls::NinetyInTens],
        _ => &[],
    };
    let mut best = (0.0, false, Balls::SeventyFive);
    for (&by_columns, &balls) in orders.iter().flat_map(|order| games.iter().map(move |balls| (order, balls))) {
        let (reader, mut fitting, mut all) =
            (CardReader { by_columns, spread: reader.spread.and(Some(balls)), ..reader }, 0, 0);
        for card in cards.iter().take(100) {
            // Stacked grids come as one tall card, whose first rows will do.
            let rows = &card.row_lengths
                [..card.row_lengths.len().min(if by_columns { reader.shape.width() } else { reader.shape.height() })];
            let mut cells = card.cells[..if rows.is_empty() { card.cells.len() } else { rows.iter().sum() }].to_vec();
            if reader.shape == Shape::Ticket && rows.is_empty() && cells.len() < 27 {
                cells.resize(27, Cell::Blank);
            }
            if reader.arrange(&mut cells, rows).is_ok() {
                for (cell, number) in cells
                    .iter()
                    .enumerate()
                    .filter_map(|(cell, content)| Some((cell, content.number().filter(|&number| number > 0)?)))
                {
                    all += 1;
                    fitting += usize::from(balls.range(reader.shape, cell).contains(&number));
                }
            }
        }
        let fit = fitting as f64 / f64::from(all.max(1));
        // A few planted faults must not change the game.
        if fit > best.0 + 0.03 {
            best = (fit, by_columns, balls);
        }
    }
    best
}

/// Which of a run of numeric columns are the cells. An id before them, or a price after, is numeric too.
/// The flag is false if nothing shows which those are.
pub fn cell_columns(
    run: &[usize],
    rows: &[Vec<Option<Cell>>],
    options: &DeckOptions,
    starts_with_index: bool,
) -> (Vec<usize>, bool) {
    let card = |row: &Vec<Option<Cell>>, columns: &[usize]| {
        Written::new(columns.iter().map(|&column| row[column].unwrap_or(Cell::Blank)).collect(), Vec::new())
    };
    let standard = CardReader { free_centre: true, omits_centre: true, ..CardReader::plain(Shape::STANDARD) };
    let mut best = (FOLLOWS, None);
    for (count, reader) in [(27, CardReader::plain(Shape::Ticket)), (25, standard), (24, standard)] {
        for columns in run
            .windows(count)
            .take(10)
            .filter(|_| options.size.is_none_or(|(width, height)| (count..=count + 1).contains(&(width * height))))
        {
            let cards: Vec<Written> = rows.iter().map(|row| card(row, columns)).collect();
            let fit = best_fit(reader, &cards, &[false, true]).0;
            if fit > best.0 + 0.01 {
                best = (fit, Some(columns));
            }
        }
    }
    if let (_, Some(columns)) = best {
        return (columns.to_vec(), true);
    }
    let is_filled = |column: &usize| rows.iter().any(|row| row[*column] != Some(Cell::Blank));
    let run = &run[..run.iter().rposition(is_filled).map_or(run.len(), |last| last + 1)];
    let most = run.len() - usize::from(starts_with_index && rows.len() > 2 && run.len() > 1);
    let is_usual = |count: &usize| [15, 24, 27].contains(count) || count.isqrt().pow(2) == *count;
    let count = options
        .size
        .map(|(width, height)| width * height)
        .or((most.saturating_sub(2)..=most).rev().find(is_usual))
        .unwrap_or(most);
    let before = run.len().saturating_sub(count);
    (run[before..].to_vec(), before <= usize::from(starts_with_index))
}
