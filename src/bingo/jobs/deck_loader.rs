//! The job that reads a deck into memory for `bingo simulate` and `bingo replay`, and makes it ready to play.

use std::collections::BTreeSet;

use super::drum::{check_ball_count, drum_of_numbers, drum_of_words};
use super::loaded_deck::{ChunkCells, LoadedDeck, TICKET_CORNERS};
use crate::bingo::balls::BallGame;
use crate::bingo::fast::{BallIndexes, Simulation};
use crate::bingo::jobs::prize_list::{self, Prize};
use crate::bingo::pattern::Pattern;
use crate::bingo::read::card::WrittenCard;
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{CommittedChunk, RecordJob};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{Column, KeySet, Listener, Query, RowOrigin, Selection, Sink};

/// The selection with which a deck is loaded. It lists nothing, and only says which cards are in play.
pub fn deck_selection(options: &DeckOptions) -> Result<Selection<()>> {
    options.select_cards(Selection::new(&[Column::record_name("card")], &Query::default())?)
}

/// A deck that is ready to be played against the calls of a log.
pub struct ReplayDeck {
    pub simulation: Simulation,
    pub ball_indexes: BallIndexes,
    pub prize_names: Vec<String>,
    pub ball_game: Option<BallGame>,
    /// The keys of the words on the cards, if those hold words.
    pub words: Option<KeySet>,
    card_names: Vec<Box<str>>,
}

impl ReplayDeck {
    /// The id or the ordinal of the card that has this place among those in play.
    #[inline]
    pub fn card_name(&self, card: u32) -> &str {
        &self.card_names[card as usize]
    }
}

/// The record job that loads a deck.
pub struct DeckLoader<'a> {
    kind: DeckKind,
    prizes: &'a [Prize],
    /// The rules of the last deck that was read.
    rules: Option<DeckRules>,
    /// The balls in the decks' own lines of calls.
    called_balls: BTreeSet<u32>,
    keeps_names: bool,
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
    /// The names of the chunk's cards, whose ordinals count from its start.
    origins: Vec<RowOrigin>,
}

impl<'a> DeckLoader<'a> {
    /// Without `prizes`, the deck's pattern is the one prize.
    pub fn new(options: DeckOptions, prizes: &'a [Prize]) -> Self {
        Self {
            kind: DeckKind::cards_only(options),
            prizes,
            rules: None,
            called_balls: BTreeSet::new(),
            keeps_names: false,
        }
    }

    /// Also keeps the name of each card, as [`Self::into_replay_deck`] needs.
    pub fn keeping_names(self) -> Self {
        Self { keeps_names: true, ..self }
    }

    fn take_rules(&mut self, deck: &LoadedDeck) -> Result<DeckRules> {
        match self.rules.take() {
            Some(rules) if !deck.cells.is_empty() => Ok(rules),
            _ => stop!(Unrecognised, "the deck has no cards to play"),
        }
    }

    pub fn into_replay_deck(mut self, deck: LoadedDeck) -> Result<ReplayDeck> {
        let rules = self.take_rules(&deck)?;
        let mut prize_names: Vec<String> = self.prizes.iter().map(|prize| prize.name.clone()).collect();
        if prize_names.is_empty() {
            prize_names.push(self.kind.options.pattern.unwrap_or(Pattern::default_for(rules.shape)).name());
        }
        Ok(ReplayDeck {
            simulation: rules.simulation(deck.indexes.len(), deck.cells),
            ball_indexes: BallIndexes::new(deck.indexes),
            prize_names,
            ball_game: rules.ball_game,
            words: rules.holds_words.then_some(deck.words),
            card_names: deck.card_names,
        })
    }

    /// Makes the deck ready to play, with a drum of `ball_count` balls, or else of those that the deck suggests.
    pub fn into_simulation(
        mut self,
        deck: LoadedDeck,
        ball_count: Option<u32>,
        listener: &dyn Listener,
    ) -> Result<Simulation> {
        let rules = self.take_rules(&deck)?;
        let drum = if rules.holds_words {
            drum_of_words(&deck.words, ball_count, listener)?
        } else {
            let ball_count = ball_count.or(rules.ball_game.map(BallGame::ball_count));
            drum_of_numbers(deck.indexes.keys().copied().collect(), self.called_balls, ball_count, listener)?
        };
        check_ball_count(drum.len())?;
        Ok(rules.simulation(drum.len(), deck.into_places_in(&drum)))
    }
}

impl DeckRules {
    /// `cells` has each cell of each card as a ball from 1 to `ball_count`, or as 0 if it has no number.
    fn simulation(&self, ball_count: usize, cells: Vec<u16>) -> Simulation {
        let corner_count = if self.shape == Shape::Ticket { TICKET_CORNERS } else { 0 };
        let cells_per_card = self.shape.cell_count() + corner_count;
        let corners: Vec<u32> = (self.shape.cell_count() as u32..cells_per_card as u32).collect();
        let prizes: Vec<WinningSets> =
            self.winning_sets.iter().map(|sets| sets.with_corners(corners.clone())).collect();
        Simulation::new(ball_count, cells_per_card, cells, &prizes)
    }
}

impl RecordJob for DeckLoader<'_> {
    type Kind = DeckKind;
    type Row = ();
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
                stop!(Unrecognised, "each card here is {shape}, but each before it was {earlier}; play them apart");
            }
            if earlier.holds_words != holds_words {
                stop!(Usage, "some decks hold words, and some numbers; play them apart");
            }
        }
        let winning_sets = if self.prizes.is_empty() {
            vec![schema.winning_sets(&self.kind.options, sample_records)?]
        } else {
            prize_list::winning_sets(self.prizes, schema)?
        };
        schema.warn_of_faulty_tickets(sample_records);
        self.rules = Some(DeckRules { shape, holds_words, ball_game: schema.ball_game, winning_sets });
        if let Some(calls) = schema.own_calls.balls() {
            self.called_balls.extend(calls.balls());
        }
        Ok(schema.clone())
    }

    fn process(&self, schema: &DeckSchema, worker: &mut LoaderWorker, record: &Record, sink: &mut Sink<()>) {
        schema.read_cards_to_play(&self.kind.options, record, &mut worker.written, |record, caption, card| {
            match card {
                Ok(_) if !sink.is_in_play(record, caption) => {}
                Ok(card) => {
                    worker.chunk.add_card(card, schema.shape());
                    if self.keeps_names {
                        worker.origins.push(sink.binding().origin(record, caption, sink.records()));
                    }
                }
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the games"),
            }
            sink.end_records(1);
        });
    }

    fn collect(&self, worker: &mut LoaderWorker, deck: &mut LoadedDeck, chunk: &mut CommittedChunk<()>) -> Result<()> {
        for mut origin in worker.origins.drain(..) {
            origin.ordinal += chunk.first_ordinal;
            deck.card_names.push(origin.name().to_string().into());
        }
        deck.take_cells(&mut worker.chunk);
        check_ball_count(deck.indexes.len())
    }
}
