//! `bingo simulate`: reads a deck into memory, and plays it against random call orders.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::deck::{Deck, DeckOptions};
use super::detect::DeckInput;
use super::page;
use crate::bingo::Cell;
use crate::bingo::balls::Balls;
use crate::bingo::pattern::Ways;
use crate::bingo::reading::Written;
use crate::bingo::shape::Shape;
use crate::bingo::simulation::{BATCH, Finish, MOST_BALLS, Simulation};
use crate::error::{Result, stop};
use crate::input::{Record, Trial};
use crate::jobs::page::Histogram;
use crate::jobs::setters::setters;
use crate::jobs::{Request, Runnable, View};
use crate::output::{Collector, Column, ColumnName, Listener, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge, run_tasks};
use crate::random::Random;
use crate::text::{counted, grouped};

/// Each task has a random stream of its own, so this number is part of what a seed means.
const GAMES_PER_TASK: u64 = 4 * BATCH as u64;

const FEW_WINNERS: usize = 8;
const CLASSES: usize = 101 * FEW_WINNERS;

/// Plays a deck against random call orders: a row for each game. It is the command `bingo simulate`.
#[derive(Clone, Debug)]
pub struct Simulate {
    pub(crate) deck: DeckOptions,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) balls: Option<u32>,
}

impl Simulate {
    /// Ten thousand games, with the seed 1.
    pub fn new(deck: DeckOptions) -> Self {
        Self { deck, games: 10_000, seed: 1, balls: None }
    }

    setters! {
        /// How many games to play.
        games: u64,
        /// The same seed gives the same games.
        seed: u64,
        /// The drum holds the balls from 1 to this, instead of those that the deck suggests.
        balls: u32,
    }
}

/// `None` for a game that no card can win.
type Game = Option<Finish>;

fn columns() -> [Column<Game>; 3] {
    [
        Column::name("game"),
        Column::integer("call", |game| Value::integer_or_empty(game.map(|finish| finish.call))),
        Column::integer("winners", |game| Value::integer(game.map_or(0, |finish| finish.winners))),
    ]
}

impl Runnable for Simulate {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "call")
    }

    fn run(self, request: Request) -> Result<Totals> {
        if self.balls.is_some_and(|balls| balls as usize > MOST_BALLS) {
            stop!(Limit, "a simulation takes at most {} different balls", grouped(MOST_BALLS));
        }
        let mut selection = request.select(&columns())?;
        page::COUNTED_FOR_SIMULATION.iter().for_each(|column| selection.count_by(ColumnName::outputs(&[column])));
        let (listener, mut run) = (request.listener, request.start_computed(&selection)?);
        let mut loader =
            Loader { input: DeckInput { options: self.deck, needs_calls: false }, game: None, called: BTreeSet::new() };
        let cards = run.judge(&mut loader)?;
        let simulation = loader.prepare(cards, self.balls, listener)?;
        run.collector.restart_ordinals();
        play(&simulation, self.games, self.seed, &mut run.collector)?;

        let (ending, cards) = (run.end()?, simulation.cells.len() / simulation.cells_per_card);
        ending.write_report(|frame| page::simulation(frame, cards))?;
        let [calls, winners] =
            ["call", "winners"].map(|column| Histogram::of(ending.tallies.by_outputs(&[column]), None));
        let totals = ending.finish()?;
        if calls.total() == 0 {
            return Ok(totals);
        }
        listener.notice(&format!(
            "with {}, a game lasts {:.2} calls on average, and {} of prizes are split",
            counted(cards, "card"),
            calls.mean(),
            winners.percent_from(2)
        ));
        Ok(totals)
    }
}

fn play(simulation: &Simulation, games: u64, seed: u64, collector: &mut Collector<Game>) -> Result<()> {
    run_tasks(0..games.div_ceil(GAMES_PER_TASK), collector, |task, sink| {
        // Nearly every game ends early with a few winners, and each such finish is a class.
        for class in sink.class_count()..CLASSES {
            sink.define_class(Some(Finish {
                call: (class / FEW_WINNERS) as u16,
                winners: (class % FEW_WINNERS) as u32,
            }));
        }
        let mut random = Random::stream(seed, task);
        let finishes = std::iter::repeat_with(|| simulation.play_batch(&mut random)).flatten();
        for game in finishes.take(GAMES_PER_TASK.min(games - task * GAMES_PER_TASK) as usize) {
            let has_few_winners = game.filter(|finish| (finish.winners as usize) < FEW_WINNERS);
            match has_few_winners.map(|finish| usize::from(finish.call) * FEW_WINNERS + finish.winners as usize) {
                Some(class @ ..CLASSES) => sink.push_classes(&[class as u16]),
                _ => drop(sink.push(&Record::computed(), None, &game)),
            }
        }
    })
}

/// Reads the deck into memory.
struct Loader {
    input: DeckInput,
    game: Option<(Shape, Ways, Option<Balls>)>,
    /// The balls in the decks' own lines of calls.
    called: BTreeSet<u32>,
}

/// The cards' cells as indexes from 1 into the numbers met so far. 0 needs no call.
#[derive(Default)]
struct Cards {
    cells: Vec<u16>,
    indexes: HashMap<u32, u16>,
}

impl Loader {
    /// Puts the deck in a drum of `balls`, or of the balls that the deck suggests.
    fn prepare(self, cards: Cards, balls: Option<u32>, listener: &dyn Listener) -> Result<Simulation> {
        let Some((shape, ways, game)) = self.game.filter(|_| !cards.cells.is_empty()) else {
            stop!(Unrecognised, "the deck has no cards to play")
        };
        let mut drum: BTreeSet<u32> = cards.indexes.keys().copied().collect();
        match balls.or(game.map(Balls::count)) {
            Some(count) if drum.iter().all(|number| (1..=count).contains(number)) => drum.extend(1..=count),
            Some(count) => stop!(
                Usage,
                "the deck has numbers outside 1 to {count}, which would never be called; see `gridtally bingo audit`, or set --balls"
            ),
            None => {
                let source = if self.called.is_empty() {
                    "the numbers on the cards"
                } else {
                    "the numbers on the cards and in the calls"
                };
                drum.extend(self.called);
                listener.notice(&format!(
                    "the drum holds {}, {source}; --balls N makes it 1 to N",
                    counted(drum.len(), "ball")
                ));
            }
        }
        if drum.len() > MOST_BALLS {
            stop!(Limit, "a simulation takes at most {} different balls", grouped(MOST_BALLS));
        }
        // Balls are numbered in rising order, so that the order of the cards does not change the games.
        let mut balls = vec![0; cards.indexes.len() + 1];
        drum.iter()
            .zip(1..)
            .filter_map(|(number, ball)| Some((*cards.indexes.get(number)?, ball)))
            .for_each(|(index, ball)| balls[usize::from(index)] = ball);
        let is_always_free =
            |cell: usize| cards.cells.iter().skip(cell).step_by(shape.cells()).all(|&index| index == 0);
        let ways = shape
            .centre()
            .filter(|&centre| is_always_free(centre))
            .map_or(ways.clone(), |centre| ways.without(centre as u32));
        Ok(Simulation {
            balls: drum.len(),
            ways,
            cells_per_card: shape.cells(),
            cells: cards.cells.into_iter().map(|index| balls[usize::from(index)]).collect(),
        })
    }
}

impl Judge for Loader {
    type Subject = DeckInput;
    type Row = Game;
    type Plan = Deck;
    type Worker = (Written, Vec<Cell>);
    type Total = Cards;

    fn subject(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, trial: &Trial) -> Result<Deck> {
        let shape = deck.reader.shape;
        if let Some((earlier, ..)) = self.game.as_ref().filter(|(earlier, ..)| *earlier != shape) {
            stop!(Unrecognised, "each card here is {shape}, but each before it was {earlier}; simulate them apart");
        }
        self.game = Some((shape, deck.ways(&self.input.options, trial)?, deck.balls));
        self.called.extend(deck.calls.iter().flat_map(|calls| calls.balls()));
        Ok(deck.clone())
    }

    fn judge(&self, deck: &Deck, (written, cells): &mut Self::Worker, record: &Record, sink: &mut Sink<Game>) {
        deck.read(record, written, |record, _, card| {
            match card {
                Ok(card) => cells.extend(card),
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the games"),
            }
            sink.end_records(1);
        });
    }

    fn collect(&self, (_, cells): &mut Self::Worker, cards: &mut Cards, _: &mut Committed<Game>) -> Result<()> {
        for cell in cells.drain(..) {
            let next = cards.indexes.len() + 1;
            if next > MOST_BALLS + 1 {
                stop!(Limit, "a simulation takes at most {} different balls", grouped(MOST_BALLS));
            }
            cards.cells.push(cell.number().map_or(0, |number| *cards.indexes.entry(number).or_insert(next as u16)));
        }
        Ok(())
    }
}
