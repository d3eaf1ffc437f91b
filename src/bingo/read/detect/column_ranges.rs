//! Tests whether cards follow a standard game, by how many of their numbers are in the range of their column.
//!
//! This is also the main evidence for the order of the cells: read in the wrong order, few numbers are in range.

use super::sample_cards::SampleCard;
use crate::bingo::balls::BallGame;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{Arrangement, CellOrder};
use crate::bingo::shape::{Shape, TICKET_CELLS};

/// With this share of its numbers in range, a deck follows the game. Chance gives a fifth.
pub const MIN_SHARE_IN_RANGE: f64 = 0.75;
/// A less usual order or game must fit better by this share, so that a few faults in a deck do not change the choice.
const MIN_GAIN: f64 = 0.03;
const MAX_CARDS_TESTED: usize = 100;

/// How well cards follow one game, when they are read in one order.
pub struct RangeFit {
    pub game: BallGame,
    pub order: CellOrder,
    pub share_in_range: f64,
}

/// The order and the game under which the most numbers are in range. `None` if no game fits at all.
pub fn best_range_fit(arrangement: Arrangement, cards: &[SampleCard], orders: &[CellOrder]) -> Option<RangeFit> {
    let games: &[BallGame] = match arrangement.shape {
        Shape::STANDARD => &[BallGame::SeventyFive],
        Shape::Ticket | Shape::TICKET_AS_LIST => &[BallGame::Ninety, BallGame::NinetyInTens],
        _ => &[],
    };
    let mut best: Option<RangeFit> = None;
    for &order in orders {
        for &game in games {
            let columns_from = arrangement.columns_from.and(Some(game));
            let share_in_range = share_in_range(Arrangement { order, columns_from, ..arrangement }, game, cards);
            if share_in_range > best.as_ref().map_or(0.0, |best| best.share_in_range) + MIN_GAIN {
                best = Some(RangeFit { game, order, share_in_range });
            }
        }
    }
    best
}

fn share_in_range(arrangement: Arrangement, game: BallGame, cards: &[SampleCard]) -> f64 {
    let mut numbers = 0_usize;
    let mut in_range = 0_usize;
    for cells in cards.iter().take(MAX_CARDS_TESTED).filter_map(|card| arranged(card, arrangement)) {
        for (cell, content) in cells.into_iter().enumerate() {
            // A 0 may be a gap, so it is no evidence.
            if let Cell::Number(number @ 1..) = content {
                numbers += 1;
                if game.cell_range(arrangement.shape, cell).contains(&number) {
                    in_range += 1;
                }
            }
        }
    }
    in_range as f64 / numbers.max(1) as f64
}

/// The cells of a card in their places, if it has the shape.
fn arranged(card: &SampleCard, arrangement: Arrangement) -> Option<Vec<Cell>> {
    // Stacked grids come as one tall card, whose first rows will do.
    let rows = &card.row_lengths[..card.row_lengths.len().min(arrangement.written_rows())];
    let mut cells = card.cells.clone();
    if !rows.is_empty() {
        cells.truncate(rows.iter().sum());
    } else if arrangement.shape == Shape::Ticket && cells.len() < TICKET_CELLS {
        cells.resize(TICKET_CELLS, Cell::Blank);
    }
    arrangement.arrange(&mut cells, rows).ok()?;
    Some(cells)
}
