//! Reads a deck into memory for a simulation, and works out which balls are in the drum.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::prizes::PrizeList;
use crate::bingo::Cell;
use crate::bingo::balls::Balls;
use crate::bingo::fast::simulation::{MAX_BALLS, Simulation};
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::detect::DeckInput;
use crate::bingo::read::written::Written;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::{WinningSets, ticket_corners};
use crate::engine::{CommittedChunk, RecordJob};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{KeySet, Listener, Sink};
use crate::text::{counted, grouped};

/// A ticket's corners are kept again after its cells, so that they are in one place on every ticket.
const CORNERS: usize = 4;

pub fn check_count(balls: usize) -> Result<()> {
    if balls > MAX_BALLS {
        stop!(Limit, "a simulation takes at most {} different balls", grouped(MAX_BALLS));
    }
    Ok(())
}

/// `R` is the row of the job that it loads for.
pub struct Loader<R> {
    input: DeckInput,
    prizes: PrizeList,
    game: Option<Game>,
    /// The balls in the decks' own lines of calls.
    called: BTreeSet<u32>,
    row: std::marker::PhantomData<fn(R)>,
}

struct Game {
    shape: Shape,
    holds_words: bool,
    balls: Option<Balls>,
    /// For each prize.
    winning_sets: Vec<WinningSets>,
}

/// The cells of one chunk's cards. A word is its number in `words`.
#[derive(Default)]
pub struct Worker {
    written: Written,
    cells: Vec<Option<u32>>,
    words: KeySet,
}

/// The cards' cells as indexes from 1 into the numbers met so far. 0 needs no call.
#[derive(Default)]
pub struct Cards {
    cells: Vec<u16>,
    indexes: HashMap<u32, u16>,
    words: KeySet,
}

impl<R> Loader<R> {
    /// Without `prizes`, the deck's pattern is the one prize.
    pub fn new(options: DeckOptions, prizes: PrizeList) -> Self {
        let (game, called, row) = Default::default();
        Self { input: DeckInput::new(options, false), prizes, game, called, row }
    }

    /// Puts the deck in a drum of `balls`, or of the balls that the deck suggests.
    pub fn prepare(self, cards: Cards, balls: Option<u32>, listener: &dyn Listener) -> Result<Simulation> {
        let Some(game) = self.game.filter(|_| !cards.cells.is_empty()) else {
            stop!(Unrecognised, "the deck has no cards to play")
        };
        // The drum is in order, so that the order of the cards does not change the games.
        let drum = match game.holds_words {
            true => drum_of_words(&cards.words, balls, listener)?,
            false => drum_of_numbers(&cards, self.called, balls.or(game.balls.map(Balls::count)), listener)?,
        };
        check_count(drum.len())?;
        let mut balls = vec![0; cards.indexes.len() + 1];
        let on_cards = drum.iter().zip(1..).filter_map(|(number, ball)| Some((*cards.indexes.get(number)?, ball)));
        on_cards.for_each(|(index, ball)| balls[usize::from(index)] = ball);
        let cells = game.shape.cells();
        let corners = cells..cells + if game.shape == Shape::Ticket { CORNERS } else { 0 };
        let winning_sets: Vec<WinningSets> = game
            .winning_sets
            .iter()
            .map(|winning_sets| winning_sets.with_corners(corners.clone().map(|cell| cell as u32).collect()))
            .collect();
        let as_balls = cards.cells.into_iter().map(|index| balls[usize::from(index)]).collect();
        Ok(Simulation::new(drum.len(), corners.end, as_balls, &winning_sets))
    }
}

fn drum_of_numbers(
    cards: &Cards,
    called: BTreeSet<u32>,
    count: Option<u32>,
    listener: &dyn Listener,
) -> Result<Vec<u32>> {
    let mut drum: BTreeSet<u32> = cards.indexes.keys().copied().collect();
    match count {
        Some(count) if drum.iter().all(|number| (1..=count).contains(number)) => drum.extend(1..=count),
        Some(count) => stop!(
            Usage,
            "the deck has numbers outside 1 to {count}, which would never be called; see `gridtally bingo audit`, or set --balls"
        ),
        None => {
            let and_calls = if called.is_empty() { "" } else { " and in the calls" };
            drum.extend(called);
            let balls = counted(drum.len(), "ball");
            listener.notice(&format!(
                "the drum holds {balls}, the numbers on the cards{and_calls}; --balls N makes it 1 to N"
            ));
        }
    }
    Ok(Vec::from_iter(drum))
}

fn drum_of_words(words: &KeySet, count: Option<u32>, listener: &dyn Listener) -> Result<Vec<u32>> {
    let (mut drum, on_cards): (Vec<u32>, _) = ((0..words.len() as u32).collect(), counted(words.len(), "word"));
    drum.sort_unstable_by_key(|&word| words.get(word as usize));
    match count {
        Some(count) if (count as usize) < drum.len() => stop!(Usage, "the cards have {on_cards}, more than --balls"),
        Some(count) => drum.extend(words.len() as u32..count),
        None => {
            listener.notice(&format!("the drum holds the {on_cards} on the cards; if more can be called, set --balls"))
        }
    }
    Ok(drum)
}

impl<R> RecordJob for Loader<R> {
    type Kind = DeckInput;
    type Row = R;
    type Plan = Deck;
    type Worker = Worker;
    type Total = Cards;

    fn record_kind(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, sample_records: &SampleRecords) -> Result<Deck> {
        let (shape, holds_words) = (deck.reader.shape, deck.holds.words());
        match &self.game {
            Some(Game { shape: earlier, .. }) if *earlier != shape => {
                stop!(Unrecognised, "each card here is {shape}, but each before it was {earlier}; simulate them apart")
            }
            Some(earlier) if earlier.holds_words != holds_words => {
                stop!(Usage, "some decks hold words, and some numbers; simulate them apart")
            }
            _ => {}
        }
        let winning_sets = match self.prizes.is_empty() {
            true => vec![deck.winning_sets(&self.input.options, sample_records)?],
            false => self.prizes.iter().map(|(_, pattern)| deck.ways_of(pattern)).collect::<Result<_>>()?,
        };
        self.game = Some(Game { shape, holds_words, balls: deck.balls, winning_sets });
        self.called.extend(deck.calls.iter().flat_map(|calls| calls.balls()));
        Ok(deck.clone())
    }

    fn process(&self, deck: &Deck, Worker { written, cells, words }: &mut Worker, record: &Record, sink: &mut Sink<R>) {
        deck.read(record, written, |record, _, card| {
            match card {
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the games"),
                Ok(card) => {
                    let (start, mut number) = (cells.len(), |cell: &Cell| {
                        let ball = cell.number()?;
                        Some(card.words.map_or(ball, |own| words.insert(own.key(ball).as_bytes()).0 as u32))
                    });
                    cells.extend(card.cells.iter().map(&mut number));
                    if deck.reader.shape == Shape::Ticket {
                        let corners = ticket_corners(|cell| card.cells[cell].number().is_some());
                        cells.extend(corners.iter().map(|&cell| number(&card.cells[cell as usize])));
                        cells.resize(start + card.cells.len() + CORNERS, None);
                    }
                }
            }
            sink.end_records(1);
        });
    }

    fn collect(
        &self,
        Worker { cells, words, .. }: &mut Worker,
        cards: &mut Cards,
        _: &mut CommittedChunk<R>,
    ) -> Result<()> {
        let in_deck: Vec<u32> = (0..words.len()).map(|word| cards.words.insert(words.get(word)).0 as u32).collect();
        words.clear();
        for cell in cells.drain(..) {
            let (next, number) = (cards.indexes.len() + 1, cell.map(|own| *in_deck.get(own as usize).unwrap_or(&own)));
            cards.cells.push(number.map_or(0, |number| *cards.indexes.entry(number).or_insert(next as u16)));
        }
        check_count(cards.indexes.len())
    }
}
