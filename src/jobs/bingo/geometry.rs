//! Works out from a deck's first cards what shape they have and how their cells are ordered.
//! The column ranges of 75- and 90-ball bingo are the main evidence.

use super::deck::{DeckOptions, Written};
use crate::bingo::balls::Balls;
use crate::bingo::calls::NEVER;
use crate::bingo::reading::CardReader;
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell};
use crate::error::{Result, stop};
use crate::input::{Sample, commonest};

/// The share of numbers in their column's range from which a deck follows that game. Chance gives a fifth.
const FOLLOWS: f64 = 0.75;

/// The reader, the game whose ranges the cards follow, and whether the order of their cells is known.
pub fn infer(
    sample: &Sample,
    cards: &[Written],
    options: &DeckOptions,
    is_placed: bool,
    calls: Option<&Calls>,
) -> Result<(CardReader, Option<Balls>, bool)> {
    let mut reader = shape_of(sample, cards, options);
    let is_flat = cards.iter().all(|card| card.row_lengths.is_empty());
    let (shape, centre) = (reader.shape, reader.shape.centre());
    let at_centre = |test: &dyn Fn(Option<Cell>) -> bool| {
        let cell =
            |card: &Written| centre.filter(|_| card.cells.len() == shape.cells()).map(|centre| card.cells[centre]);
        cards.iter().filter(|card| card.cells.len() + 1 >= shape.cells() && test(cell(card))).count()
    };
    let (zeros, whole) = (at_centre(&|cell| cell == Some(Cell::Number(0))), at_centre(&|_| true));
    reader.free_centre = centre.is_some() && at_centre(&|cell| cell.and_then(Cell::number).is_none()) * 2 > whole;
    reader.omits_centre = reader.free_centre && at_centre(&|cell| cell.is_none()) * 2 > whole;

    let orders = match options.by_columns {
        Some(by_columns) => vec![by_columns],
        None if is_placed || matches!(shape, Shape::List(_)) => vec![false],
        None => vec![false, true],
    };
    let (fit, by_columns, balls) = best_fit(reader, cards, &orders);
    let balls = Some(balls).filter(|_| fit >= FOLLOWS);
    reader.by_columns = if balls.is_some() { by_columns } else { orders[0] };
    reader.spread = reader.spread.and(balls).or(reader.spread);

    if centre.is_some() && zeros > 0 && zeros == whole && options.free_centre.is_none() {
        let is_called = calls.is_some_and(|calls| calls.call_of(0) != NEVER);
        reader.free_centre = zeros >= 3 || (!is_called && (zeros == 2 || balls.is_some()));
        reader.zero_is_gap = reader.free_centre;
        if balls.is_none() || is_called {
            let reading = if reader.free_centre {
                "a free centre; --centre number makes it a ball"
            } else {
                "a ball; --centre free makes it a free centre"
            };
            sample.tell(format!("each card has 0 in the middle, which is read as {reading}"));
        }
    }
    match options.free_centre {
        Some(true) if centre.is_none() => stop!(Usage, "{shape} has no centre to be free"),
        Some(true) => (reader.free_centre, reader.zero_is_gap) = (true, true),
        _ => {}
    }
    let order_is_known =
        orders.len() == 1 || balls.is_some() || !is_flat || cards.is_empty() || shape.width() != shape.height();
    Ok((reader, balls, order_is_known))
}

fn shape_of(sample: &Sample, cards: &[Written], options: &DeckOptions) -> CardReader {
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
    let shape = match options.size.or(commonest(&sizes)).unwrap_or((5, 5)) {
        (9, 3) | (27, 0) | (3, 9) if has_gaps => Shape::Ticket,
        (6..=9, height) if has_gaps && height % 3 == 0 && height > 0 => Shape::Ticket,
        (17..27, 0) if has_gaps && blanks * 4 > all => Shape::Ticket,
        (5, height) if options.size.is_none() && height % 3 == 0 && rows_rise_by_tens(cards) => {
            return CardReader { spread: Some(Balls::Ninety), ..CardReader::plain(Shape::Ticket) };
        }
        (24, 0) => Shape::STANDARD,
        (cells, 0) if cells > 1 && cells.isqrt().pow(2) == cells => {
            Shape::Grid { width: cells.isqrt(), height: cells.isqrt() }
        }
        (cells, 0) => Shape::List(cells.max(1)),
        (width, height)
            if options.size.is_none() && width > 2 && height > width && height % width == 0 && cards.len() == 1 =>
        {
            sample.tell(format!("the rows are read as {width}x{width} cards with no blank line between them; --size WIDTHxHEIGHT sets another size"));
            Shape::Grid { width, height: width }
        }
        (width, height) => {
            if options.size.is_none() && cards.len() == 1 && width != height {
                sample.tell(format!(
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
pub fn cell_columns(run: &[usize], rows: &[Vec<Option<Cell>>], options: &DeckOptions) -> Vec<usize> {
    let card = |row: &Vec<Option<Cell>>, columns: &[usize]| Written {
        cells: columns.iter().map(|&column| row[column].unwrap_or(Cell::Blank)).collect(),
        row_lengths: Vec::new(),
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
        return columns.to_vec();
    }
    let is_filled = |column: &usize| rows.iter().any(|row| row[*column] != Some(Cell::Blank));
    let run = &run[..run.iter().rposition(is_filled).map_or(run.len(), |last| last + 1)];
    let number = |row: &Vec<Option<Cell>>| row[run[0]].and_then(Cell::number);
    let starts_with_id = rows.len() > 2
        && rows.windows(2).all(|pair| number(&pair[0]).and_then(|id| id.checked_add(1)) == number(&pair[1]));
    let most = run.len() - usize::from(starts_with_id);
    let is_usual = |count: &usize| [15, 24, 27].contains(count) || count.isqrt().pow(2) == *count;
    let count = options
        .size
        .map(|(width, height)| width * height)
        .or((most.saturating_sub(2)..=most).rev().find(is_usual))
        .unwrap_or(most);
    run[run.len().saturating_sub(count)..].to_vec()
}
