//! Grades the cards that a candidate reads. A wrong candidate shows in odd shapes and in repeated cells.

use std::ops::RangeInclusive;

use crate::bingo::card_view::CardView;
use crate::bingo::read::card::{CardLocation, CellKind, WrittenCard};
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::shape::Shape;
use crate::bingo::words::CardWords;
use crate::input::{Confidence, Grade, Grader, Record};
use crate::text::whole_number;

/// A card of words whose sides differ is plausible only if both are in this range.
const USUAL_WORD_SIDES: RangeInclusive<usize> = 3..=7;
/// Up to this many repeated numbers on a card are faults of the deck. More may show that the candidate is wrong.
const MAX_FAULTY_REPEATS: usize = 2;
/// A large card may have more such faults: one for this many numbers.
const NUMBERS_PER_FAULTY_REPEAT: usize = 8;

#[derive(Default)]
pub struct GradingScratch {
    written: WrittenCard,
    sorted_balls: Vec<u32>,
}

pub fn grade_record(
    schema: &DeckSchema,
    options: &DeckOptions,
    record: &Record,
    scratch: &mut GradingScratch,
    grader: &mut Grader,
) {
    schema.read_cards(record, &mut scratch.written, |_, _, card| match card {
        Err(flaw) if flaw.is_unreadable() => grader.add(Grade::UNREADABLE, None::<()>),
        Err(_) => grader.add(Grade::MISFIT.because("has cards of different shapes"), None::<()>),
        Ok(card) => {
            let mut grade = grade_cells(card, schema, options, &mut scratch.sorted_balls);
            let Some(words) = card.words else { return grader.add(grade, Some(card.cells)) };
            if let Some(doubt) = doubt_of_words(words, schema, options) {
                grade = doubt.or_worse(grade);
            }
            // The balls of words are numbered card by card, so they do not tell two candidates' cards apart.
            let identities: Vec<_> =
                card.cells.iter().map(|cell| cell.number().map(|ball| card.identity(ball))).collect();
            grader.add(grade, identities);
        }
    });
}

fn grade_cells(card: CardView, schema: &DeckSchema, options: &DeckOptions, sorted_balls: &mut Vec<u32>) -> Grade {
    let shape = schema.shape();
    sorted_balls.clear();
    sorted_balls.extend(card.balls());
    sorted_balls.sort_unstable();
    let repeats = sorted_balls.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let has_many_repeats = repeats > MAX_FAULTY_REPEATS && repeats * NUMBERS_PER_FAULTY_REPEAT > sorted_balls.len();
    let is_usual_shape =
        options.size.is_some() || shape.is_square() || matches!(shape, Shape::Ticket | Shape::TICKET_AS_LIST);
    let grade = if card.cells.len() == 1 || has_many_repeats {
        Grade::MISFIT.because("has numbers again and again on a card")
    } else if !is_usual_shape {
        Grade::ODD.without_complaint()
    } else if repeats > 0 {
        Grade::FAULTY.without_complaint()
    } else {
        Grade::SOUND
    };
    // Any nine different numbers are a 3x3 card, so it takes a size or a game's ranges to show that they are cells.
    let is_known_card = options.size.is_some() || schema.ball_game.is_some();
    grade.with_confidence(Confidence::high_if(is_usual_shape && is_known_card && !has_many_repeats))
}

/// What makes a card an unlikely one of words, if anything does.
fn doubt_of_words(words: &CardWords, schema: &DeckSchema, options: &DeckOptions) -> Option<Grade> {
    let share =
        |test: fn(&str) -> bool| words.keys().filter(|word| test(word)).count() as f64 / words.keys().len() as f64;
    let is_numbers = |word: &str| whole_number(word).is_some() || CellKind::Numbers.count_cells(word) > 1;
    if options.holds_words.is_none() && share(is_numbers) >= 0.5 {
        return Some(Grade::MISFIT.because("has numbers where words should be"));
    }
    if share(|word| word.contains([',', ';', '|', '\t', '[', '{'])) > 0.5 {
        return Some(Grade::MISFIT.because("has words that are not told apart"));
    }
    let shape = schema.shape();
    let is_grid_in_columns = matches!((&schema.location, shape), (CardLocation::Columns(_), Shape::Grid { .. }));
    let size_is_known = options.size.is_some() || (is_grid_in_columns && schema.order_is_known);
    let is_usual_size = (USUAL_WORD_SIDES.contains(&shape.width()) && USUAL_WORD_SIDES.contains(&shape.height()))
        || (shape.is_square() && shape.width() > 2);
    if !size_is_known && !is_usual_size {
        return Some(Grade::ODD.because("has cards of an unusual size; --size sets it"));
    }
    None
}
