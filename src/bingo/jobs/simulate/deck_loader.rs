//! Reads a deck into memory for a simulation, at two bytes a cell.
//!
//! A cell is renumbered on its way. A word first gets a number within its chunk, and then one within the deck. Each
//! different number of the deck gets an index of 16 bits. When the drum is known, each index becomes a place in it.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::drum::{check_ball_count, drum_of_numbers, drum_of_words};
use super::games::GameRow;
use crate::bingo::balls::BallGame;
use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::fast::Simulation;
use crate::bingo::jobs::prize_list::{self, Prize};
use crate::bingo::read::card::WrittenCard;
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::{WinningSets, ticket_corners};
use crate::engine::{CommittedChunk, RecordJob};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{KeySet, Listener, Sink};

/// A ticket's corners are kept again after its cells, so that they are in one place on every ticket.
const TICKET_CORNERS: usize = 4;
/// What a free or blank cell has for its index, and later for its place in the drum.
const NO_NUMBER: u16 = 0;

/// The record job of `bingo simulate`.
pub struct DeckLoader<'a> {
    kind: DeckKind,
    prizes: &'a [Prize],
    /// The rules of the last deck that was read.
    rules: Option<DeckRules>,
    /// The balls in the decks' own lines of calls.
    called_balls: BTreeSet<u32>,
}

/// What the cards of a deck are like, and what wins on them.
struct DeckRules {
    shape: Shape,
    holds_words: bool,
    ball_game: Option<BallGame>,
    /// The winning sets of each prize.
    winning_sets: Vec<WinningSets>,
}

#[derive(Default)]
pub struct LoaderWorker {
    written: WrittenCard,
    chunk: ChunkCells,
}

/// The cells of one chunk's cards.
#[derive(Default)]
struct ChunkCells {
    /// The number in each cell. That of a word is its place in `words`.
    numbers: Vec<Option<u32>>,
    words: KeySet,
}

/// The cells of all cards so far.
#[derive(Default)]
pub struct LoadedDeck {
    /// The index of each cell's number, or `NO_NUMBER`.
    cells: Vec<u16>,
    /// The index, from 1, of each number. The number of a word is its place in `words`.
    indexes: HashMap<u32, u16>,
    words: KeySet,
}

impl<'a> DeckLoader<'a> {
    /// Without `prizes`, the deck's pattern is the one prize.
    pub fn new(options: DeckOptions, prizes: &'a [Prize]) -> Self {
        Self { kind: DeckKind::cards_only(options), prizes, rules: None, called_balls: BTreeSet::new() }
    }

    /// Makes the deck ready to play, with a drum of `ball_count` balls, or else of those that the deck suggests.
    pub fn into_simulation(
        self,
        deck: LoadedDeck,
        ball_count: Option<u32>,
        listener: &dyn Listener,
    ) -> Result<Simulation> {
        let rules = match self.rules {
            Some(rules) if !deck.cells.is_empty() => rules,
            _ => stop!(Unrecognised, "the deck has no cards to play"),
        };
        let drum = if rules.holds_words {
            drum_of_words(&deck.words, ball_count, listener)?
        } else {
            let ball_count = ball_count.or(rules.ball_game.map(BallGame::ball_count));
            drum_of_numbers(deck.indexes.keys().copied().collect(), self.called_balls, ball_count, listener)?
        };
        check_ball_count(drum.len())?;
        let corner_count = if rules.shape == Shape::Ticket { TICKET_CORNERS } else { 0 };
        let cells_per_card = rules.shape.cell_count() + corner_count;
        let corners: Vec<u32> = (rules.shape.cell_count() as u32..cells_per_card as u32).collect();
        let prizes: Vec<WinningSets> =
            rules.winning_sets.iter().map(|sets| sets.with_corners(corners.clone())).collect();
        Ok(Simulation::new(drum.len(), cells_per_card, deck.into_places_in(&drum), &prizes))
    }
}

impl LoadedDeck {
    /// Each cell as the place of its number in the drum, from 1.
    fn into_places_in(self, drum: &[u32]) -> Vec<u16> {
        let mut place_of_index = vec![NO_NUMBER; self.indexes.len() + 1];
        for (number, place) in drum.iter().zip(1..) {
            if let Some(&index) = self.indexes.get(number) {
                place_of_index[usize::from(index)] = place;
            }
        }
        self.cells.into_iter().map(|index| place_of_index[usize::from(index)]).collect()
    }
}

impl ChunkCells {
    fn add_card(&mut self, card: CardView, shape: Shape) {
        let mut number_of = |cell: &Cell| {
            let ball = cell.number()?;
            let Some(words) = card.words else { return Some(ball) };
            Some(self.words.insert(words.key(ball).as_bytes()).0 as u32)
        };
        self.numbers.extend(card.cells.iter().map(&mut number_of));
        if shape == Shape::Ticket {
            // A row without numbers has no corners.
            let end = self.numbers.len() + TICKET_CORNERS;
            let corners = ticket_corners(|cell| card.cells[cell].number().is_some());
            self.numbers.extend(corners.iter().map(|&cell| number_of(&card.cells[cell as usize])));
            self.numbers.resize(end, None);
        }
    }
}

impl RecordJob for DeckLoader<'_> {
    type Kind = DeckKind;
    type Row = GameRow;
    type Plan = DeckSchema;
    type Worker = LoaderWorker;
    type Total = LoadedDeck;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<DeckSchema> {
        let shape = schema.shape();
        let holds_words = schema.holds_words();
        if let Some(earlier) = &self.rules {
            if earlier.shape != shape {
                let earlier = earlier.shape;
                stop!(Unrecognised, "each card here is {shape}, but each before it was {earlier}; simulate them apart");
            }
            if earlier.holds_words != holds_words {
                stop!(Usage, "some decks hold words, and some numbers; simulate them apart");
            }
        }
        let winning_sets = if self.prizes.is_empty() {
            vec![schema.winning_sets(&self.kind.options, sample_records)?]
        } else {
            prize_list::winning_sets(self.prizes, schema)?
        };
        self.rules = Some(DeckRules { shape, holds_words, ball_game: schema.ball_game, winning_sets });
        if let Some(calls) = schema.own_calls.balls() {
            self.called_balls.extend(calls.balls());
        }
        Ok(schema.clone())
    }

    fn process(&self, schema: &DeckSchema, worker: &mut LoaderWorker, record: &Record, sink: &mut Sink<GameRow>) {
        schema.read_cards(record, &mut worker.written, |record, _, card| {
            match card {
                Ok(card) => worker.chunk.add_card(card, schema.shape()),
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the games"),
            }
            sink.end_records(1);
        });
    }

    fn collect(&self, worker: &mut LoaderWorker, deck: &mut LoadedDeck, _: &mut CommittedChunk<GameRow>) -> Result<()> {
        let ChunkCells { numbers, words } = &mut worker.chunk;
        let word_in_deck: Vec<u32> = (0..words.len()).map(|word| deck.words.insert(words.get(word)).0 as u32).collect();
        words.clear();
        for number in numbers.drain(..) {
            let Some(number) = number else {
                deck.cells.push(NO_NUMBER);
                continue;
            };
            // A deck of numbers has no words, so its numbers stay as they are.
            let number = word_in_deck.get(number as usize).copied().unwrap_or(number);
            let next_index = (deck.indexes.len() + 1) as u16;
            deck.cells.push(*deck.indexes.entry(number).or_insert(next_index));
        }
        check_ball_count(deck.indexes.len())
    }
}
