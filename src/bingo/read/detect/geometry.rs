//! Completes a schema, once it is known where the cells are: the shape of the cards, the order of their cells, and
//! whether their centre is free.

use super::card_shape::ShapeEvidence;
use super::column_ranges::{MIN_SHARE_IN_RANGE, best_range_fit};
use super::located::{CellSearch, LocatedCells, USUAL_CELL_COUNTS};
use super::sample_cards::{SampleCard, read_sample_cards};
use crate::bingo::calls::NEVER;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{CardFormat, CardLocation, CellKind, CellOrder, WrittenCard, parse_cell};
use crate::bingo::read::deck::{DeckOptions, DeckSchema, OwnCalls};
use crate::bingo::shape::{STANDARD_SIDE, Shape};
use crate::error::{Result, stop};
use crate::text::commonest;

const RECORDS_SEARCHED_FOR_FREE_WORD: usize = 50;
/// So many cards with 0 in the middle are no accident, even if 0 is called.
const ZEROS_THAT_PROVE_A_FREE_CENTRE: usize = 3;

/// Returns the schema, and a notice for each guess that it rests on. `size` is the width and the height, if known.
pub fn infer_schema(
    search: CellSearch,
    located: LocatedCells,
    size: Option<(usize, usize)>,
    own_calls: OwnCalls,
) -> Result<(DeckSchema, Vec<String>)> {
    let CellSearch { sample_records, options, .. } = search;
    let location = located.location;
    let mut cell_kind = search.cell_kind.clone();
    if let CellKind::Words(format) = &mut cell_kind {
        format.free_word = find_free_word(search, &location, size);
    }
    let read_cards = |shape| read_sample_cards(sample_records, &location, CardFormat { shape, cell_kind: &cell_kind });

    let mut notices = Vec::new();
    let mut cards = read_cards(None);
    let known_size = size.or(size_under_letters(search, &location));
    let evidence = ShapeEvidence { cards: &cards, known_size, is_whole_deck: sample_records.is_complete() };
    let mut arrangement = evidence.infer_arrangement(&mut notices);
    let shape = arrangement.shape;
    // Cards that are stacked came as one, and can be split now that their height is known.
    if cards.iter().any(|card| card.row_lengths.len() > shape.height()) {
        let split = read_cards(Some(shape));
        if split.len() > cards.len() {
            cards = split;
        }
    }
    if options.cell_columns.is_empty() && may_start_with_id(&cards, shape) {
        notices.push("the first number of each card looks like a count, and is read as a cell; if it is an id, name the cells with --cells".to_owned());
    }

    let centres = CentreCounts::of(&cards, shape);
    arrangement.free_centre = centres.without_number * 2 > centres.cards;
    arrangement.omits_centre = centres.left_out * 2 > centres.cards;
    let mut schema = DeckSchema { location, cell_kind, arrangement, ball_game: None, order_is_known: false, own_calls };
    settle_order_and_game(&mut schema, &cards, options.cell_order().or(located.order));
    settle_zero_in_centre(&mut schema, &centres, options, &mut notices)?;
    Ok((schema, notices))
}

/// Rows of five cells under the letters of BINGO are a 75-ball card.
fn size_under_letters(search: CellSearch, location: &CardLocation) -> Option<(usize, usize)> {
    let has_five_cells =
        matches!(location, CardLocation::Rows { cell_columns, .. } if cell_columns.len() == STANDARD_SIDE);
    let is_under_letters = has_five_cells && search.sample_records.layout.find_usual(&["b"]).is_some();
    is_under_letters.then_some((STANDARD_SIDE, STANDARD_SIDE))
}

fn are_all_lists(cards: &[SampleCard]) -> bool {
    cards.iter().all(|card| card.row_lengths.is_empty())
}

/// Whether cards of an unusual shape start with a number that counts up from one to the next.
fn may_start_with_id(cards: &[SampleCard], shape: Shape) -> bool {
    let first_number = |card: &SampleCard| card.cells.first().and_then(|cell| cell.number()).map(u64::from);
    let counts_up =
        |pair: &[SampleCard]| first_number(&pair[0]).is_some_and(|number| first_number(&pair[1]) == Some(number + 1));
    let is_standard = matches!(shape, Shape::STANDARD | Shape::Ticket);
    // One card shows no counting, but it may be a standard card after the first number of an index.
    let is_indexed = |card: &SampleCard| {
        first_number(card).is_some_and(|first| first <= 1) && USUAL_CELL_COUNTS.contains(&(card.cells.len() - 1))
    };
    let counts =
        if let [only] = cards { is_indexed(only) } else { !cards.is_empty() && cards.windows(2).all(counts_up) };
    !is_standard && are_all_lists(cards) && counts
}

/// What the first cards have in the middle. All counts are 0 for a shape without a centre.
#[derive(Default)]
struct CentreCounts {
    /// The cards that are counted, which are those that lack no more than one cell.
    cards: usize,
    /// Those that have a cell too few, or too many, so that none is their centre.
    left_out: usize,
    /// Those whose centre is left out, blank or free.
    without_number: usize,
    zeros: usize,
}

impl CentreCounts {
    fn of(cards: &[SampleCard], shape: Shape) -> Self {
        let mut counts = Self::default();
        let Some(centre) = shape.centre() else { return counts };
        for card in cards.iter().filter(|card| card.cells.len() + 1 >= shape.cell_count()) {
            counts.cards += 1;
            if card.cells.len() != shape.cell_count() {
                counts.left_out += 1;
                counts.without_number += 1;
                continue;
            }
            match card.cells[centre] {
                Cell::Number(0) => counts.zeros += 1,
                Cell::Number(_) => {}
                Cell::Free | Cell::Blank => counts.without_number += 1,
            }
        }
        counts
    }
}

/// Finds the standard game that the cards follow, if any, and with it the order of their cells.
fn settle_order_and_game(schema: &mut DeckSchema, cards: &[SampleCard], known_order: Option<CellOrder>) {
    let shape = schema.shape();
    let orders = match known_order {
        Some(order) => vec![order],
        None if shape.is_list() => vec![CellOrder::ByRows],
        None => CellOrder::BOTH.to_vec(),
    };
    schema.arrangement.order = orders[0];
    if !schema.holds_words()
        && let Some(fit) = best_range_fit(schema.arrangement, cards, &orders)
        && fit.share_in_range >= MIN_SHARE_IN_RANGE
    {
        schema.ball_game = Some(fit.game);
        schema.arrangement.order = fit.order;
        if let Some(game) = &mut schema.arrangement.columns_from {
            *game = fit.game;
        }
    }
    let could_be_transposed = shape.is_square() && !cards.is_empty() && are_all_lists(cards);
    schema.order_is_known = orders.len() == 1 || schema.ball_game.is_some() || !could_be_transposed;
}

/// Decides whether a 0 in the middle of a card is a free centre or a ball.
fn settle_zero_in_centre(
    schema: &mut DeckSchema,
    centres: &CentreCounts,
    options: &DeckOptions,
    notices: &mut Vec<String>,
) -> Result<()> {
    let shape = schema.shape();
    let is_free = match options.free_centre {
        Some(true) if shape.centre().is_none() => stop!(Usage, "{shape} has no centre to be free"),
        Some(true) => true,
        None if centres.zeros * 2 > centres.cards => guess_zero_is_free(schema, centres, options, notices),
        _ => return Ok(()),
    };
    schema.arrangement.free_centre = is_free;
    schema.arrangement.zero_is_gap = is_free;
    Ok(())
}

/// Guesses for a deck in which most cards have 0 in the middle.
fn guess_zero_is_free(
    schema: &DeckSchema,
    centres: &CentreCounts,
    options: &DeckOptions,
    notices: &mut Vec<String>,
) -> bool {
    let calls = options.calls.balls.as_ref().or(schema.own_calls.balls());
    let zero_is_called = calls.is_some_and(|calls| calls.call_of(0) != NEVER);
    let is_standard_game = schema.ball_game.is_some();
    let is_free =
        centres.zeros >= ZEROS_THAT_PROVE_A_FREE_CENTRE || (!zero_is_called && (centres.zeros > 1 || is_standard_game));
    let is_on_every_card = centres.zeros == centres.cards;
    let is_certain = is_standard_game && is_on_every_card && !zero_is_called;
    if !is_certain {
        let cards = if is_on_every_card { "each card has" } else { "most cards have" };
        let meaning = if is_free {
            "a free centre; --centre number makes it a ball"
        } else {
            "a ball; --centre free makes it a free centre"
        };
        notices.push(format!("{cards} 0 in the middle, which is read as {meaning}"));
    }
    is_free
}

/// A word such as `Gratis` or `-` that most cards have in the middle, and that would be no ball in a deck of numbers.
fn find_free_word(search: CellSearch, location: &CardLocation, size: Option<(usize, usize)>) -> Option<String> {
    let format = CardFormat { shape: None, cell_kind: search.cell_kind };
    let mut centres = Vec::new();
    let mut scratch = WrittenCard::default();
    for record in search.sample_records.records().take(RECORDS_SEARCHED_FOR_FREE_WORD) {
        location.read(&record, format, &mut scratch, &mut |_, _, card| {
            if let Ok(card) = card {
                centres.push(word_in_centre(card, size));
            }
        });
    }
    let word = commonest(&centres)??;
    let is_on_most = centres.iter().flatten().filter(|centre| **centre == word).count() * 2 > centres.len();
    (is_on_most && matches!(parse_cell(&word), Some(Cell::Free | Cell::Blank))).then_some(word)
}

fn word_in_centre(card: &WrittenCard, size: Option<(usize, usize)>) -> Option<String> {
    let cells = match (size, card.row_lengths.first()) {
        (Some((width, height)), _) => width * height,
        // Stacked cards come as one, whose first square will do.
        (None, Some(&width)) if card.row_lengths.len() > width => width * width,
        (None, _) => card.cells.len(),
    };
    let ball = card.cells.get(cells / 2)?.number()?;
    Some(card.words.spelling(ball).to_owned())
}
