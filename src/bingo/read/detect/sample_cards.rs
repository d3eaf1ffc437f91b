//! The first cards of a deck as they are written, from which their geometry is inferred.

use std::mem::take;

use crate::bingo::cell::Cell;
use crate::bingo::read::card::{CardFormat, CardLocation, WrittenCard};
use crate::input::SampleRecords;

const MAX_SAMPLE_CARDS: usize = 300;

/// One card whose cells are not arranged yet.
pub struct SampleCard {
    pub cells: Vec<Cell>,
    /// Empty if the cells came as one list.
    pub row_lengths: Vec<usize>,
}

/// Reads the first cards, and leaves out those that cannot be read.
pub fn read_sample_cards(
    sample_records: &SampleRecords,
    location: &CardLocation,
    format: CardFormat,
) -> Vec<SampleCard> {
    let mut cards = Vec::new();
    let mut scratch = WrittenCard::default();
    for record in sample_records.records().take(MAX_SAMPLE_CARDS) {
        location.read(&record, format, &mut scratch, &mut |_, _, card| {
            if let Ok(card) = card
                && cards.len() < MAX_SAMPLE_CARDS
            {
                cards.push(SampleCard { cells: take(&mut card.cells), row_lengths: take(&mut card.row_lengths) });
            }
        });
    }
    cards
}
