//! `bingo simulate`: reads a deck into memory, and plays it against random call orders.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::deck::{Deck, DeckOptions, Written};
use super::detect::detect;
use crate::bingo::Cell;
use crate::bingo::balls::Balls;
use crate::bingo::card::Shape;
use crate::bingo::pattern::Ways;
use crate::bingo::simulation::{BATCH, MOST_BALLS, Simulation};
use crate::error::{Result, stop};
use crate::input::{Layout, Record, Sample};
use crate::output::{Column, Console, Output, Sink, Value};
use crate::pipeline::{Committed, Job, run_tasks};
use crate::random::Random;
use crate::text::{counted, grouped};

/// Each task has a random stream of its own, so this number is part of what a seed means.
const GAMES_PER_TASK: u64 = 4 * BATCH as u64;

const FEW_WINNERS: usize = 8;
const CLASSES: usize = 101 * FEW_WINNERS;

pub struct Simulate {
    options: DeckOptions,
    game: Option<(Shape, Ways, Option<Balls>)>,
    /// The balls in the decks' own lines of calls.
    called: BTreeSet<u32>,
}

/// The cards' cells as indexes from 1 into the numbers met so far. 0 needs no call.
#[derive(Default)]
pub struct Cards {
    cells: Vec<u16>,
    indexes: HashMap<u32, u16>,
}

impl Simulate {
    pub fn new(options: DeckOptions) -> Self {
        Self { options, game: None, called: BTreeSet::new() }
    }

    pub fn columns() -> Vec<Column> {
        vec![Column::name("game"), Column::number("call"), Column::number("winners")]
    }

    /// Puts the deck in a drum of `balls`, or of the balls that the deck suggests.
    pub fn prepare(self, cards: Cards, balls: Option<u32>, console: &Console) -> Result<Simulation> {
        let Some((shape, ways, game)) = self.game.filter(|_| !cards.cells.is_empty()) else {
            stop!("the deck has no cards to play")
        };
        let mut drum: BTreeSet<u32> = cards.indexes.keys().copied().collect();
        match balls.or(game.map(Balls::count)) {
            Some(count) if drum.iter().all(|number| (1..=count).contains(number)) => drum.extend(1..=count),
            Some(count) => stop!(
                "the deck has numbers outside 1 to {count}, which would never be called; see `gridtally bingo audit`, or set --balls"
            ),
            None => {
                let source = if self.called.is_empty() {
                    "the numbers on the cards"
                } else {
                    "the numbers on the cards and in the calls"
                };
                drum.extend(self.called);
                console.notice(&format!(
                    "the drum holds {}, {source}; --balls N makes it 1 to N",
                    counted(drum.len(), "ball")
                ));
            }
        }
        if drum.len() > MOST_BALLS {
            stop!("a simulation takes at most {} different balls", grouped(MOST_BALLS));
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

    pub fn play(simulation: &Simulation, games: u64, seed: u64, output: &mut Output) -> Result<()> {
        run_tasks(0..games.div_ceil(GAMES_PER_TASK), output, |task, sink| {
            let values =
                |call: Option<u16>, winners: u32| [Value::number_or_empty(call), Value::Number(winners.into())];
            // Nearly every game ends early with a few winners, and each such finish is a class.
            let by_class = sink.takes_classes();
            for class in (sink.class_count()..CLASSES).take_while(|_| by_class) {
                sink.define_class(&values(Some((class / FEW_WINNERS) as u16), (class % FEW_WINNERS) as u32));
            }
            let mut random = Random::stream(seed, task);
            let finishes = std::iter::repeat_with(|| simulation.play_batch(&mut random)).flatten();
            for finish in finishes.take(GAMES_PER_TASK.min(games - task * GAMES_PER_TASK) as usize) {
                let (call, winners) = (finish.map(|finish| finish.call), finish.map_or(0, |finish| finish.winners));
                let class = call.map(|call| usize::from(call) * FEW_WINNERS + winners as usize);
                match class.filter(|&class| by_class && class < CLASSES && (winners as usize) < FEW_WINNERS) {
                    Some(class) => sink.push_classes(&[class as u16]),
                    None => sink.push(&Record::computed(), &values(call, winners)),
                }
            }
        })
    }
}

impl Job for Simulate {
    type Plan = Deck;
    type Worker = (Written, Vec<Cell>);
    type Total = Cards;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Deck)> {
        let (layout, deck) = detect(sample, &self.options, false)?;
        let shape = deck.reader.shape;
        if let Some((earlier, ..)) = self.game.as_ref().filter(|(earlier, ..)| *earlier != shape) {
            stop!("each card here is {shape}, but each before it was {earlier}; simulate them apart");
        }
        self.game = Some((shape, deck.ways(&self.options, sample)?, deck.balls));
        self.called.extend(deck.calls.iter().flat_map(|calls| calls.balls()));
        Ok((layout, deck))
    }

    fn plan_as_flags(&self, layout: &Layout, deck: &Deck) -> String {
        deck.as_flags(layout)
    }

    fn judge(&self, deck: &Deck, (written, cells): &mut Self::Worker, record: &Record, sink: &mut Sink) {
        deck.read(record, written, |record, _, card| {
            match card {
                Ok(card) => cells.extend(card),
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the games"),
            }
            sink.pass(1);
        });
    }

    fn collect(&self, (_, cells): &mut Self::Worker, cards: &mut Cards, _: &mut Committed) -> Result<()> {
        for cell in cells.drain(..) {
            let next = cards.indexes.len() + 1;
            if next > MOST_BALLS + 1 {
                stop!("a simulation takes at most {} different balls", grouped(MOST_BALLS));
            }
            cards.cells.push(cell.number().map_or(0, |number| *cards.indexes.entry(number).or_insert(next as u16)));
        }
        Ok(())
    }
}
