//! `bingo simulate`: plays a deck against random call orders.

use super::deck_loader::Loader;
use super::lengths::Lengths;
use super::prizes::{PrizeList, check_names};
use super::{deck_loader as drum, report as page};
use crate::bingo::Pattern;
use crate::bingo::fast::simulation::{BATCH, Finish, Simulation};
use crate::bingo::read::deck::DeckOptions;
use crate::engine::{Request, Runnable, View, run_tasks};
use crate::error::{Result, stop};
use crate::input::Record;
use crate::output::html::report::Histogram;
use crate::output::{Collector, Column, ColumnName, Query, Totals, Value};
use crate::random::Random;
use crate::setters::setters;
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
    pub(crate) prizes: PrizeList,
    pub(crate) cards: Vec<usize>,
}

impl Simulate {
    /// Ten thousand games, with the seed 1.
    pub fn new(deck: DeckOptions) -> Self {
        Self { deck, games: 10_000, seed: 1, balls: None, prizes: Vec::new(), cards: Vec::new() }
    }

    setters! {
        /// How many games to play.
        games: u64,
        /// The same seed gives the same games.
        seed: u64,
        /// The drum holds the balls from 1 to this, instead of those that the deck suggests.
        balls: u32,
    }

    /// Plays each game for these prizes, each with its name, instead of for the deck's pattern. It adds the column
    /// `prize`.
    #[must_use]
    pub fn prizes(self, prizes: impl IntoIterator<Item = (impl Into<String>, Pattern)>) -> Self {
        Self { prizes: prizes.into_iter().map(|(name, pattern)| (name.into(), pattern)).collect(), ..self }
    }

    /// Plays the same games with only the first N cards, for each N. It adds the column `cards`.
    #[must_use]
    pub fn cards(self, counts: impl IntoIterator<Item = usize>) -> Self {
        Self { cards: counts.into_iter().collect(), ..self }
    }

    fn columns(&self) -> Vec<Column<Game>> {
        let columns: [(bool, Column<Game>); 6] = [
            (!self.cards.is_empty(), Column::integer("cards", |game| Value::count(game.cards))),
            (true, Column::name("game")),
            (!self.prizes.is_empty(), Column::text("prize", |game| Value::Text(&game.prize))),
            (true, Column::integer("call", |game| Value::integer_or_empty(game.finish.map(|finish| finish.call)))),
            (true, Column::integer("winners", |game| Value::integer(game.finish.map_or(0, |finish| finish.winners)))),
            (true, Column::label("setting", |game: &Game| Value::Text(&game.setting)).hidden()),
        ];
        columns.into_iter().filter_map(|(applies, column)| applies.then_some(column)).collect()
    }
}

/// One prize of one game.
#[derive(Clone)]
struct Game {
    cards: usize,
    prize: String,
    /// Tells each number of cards and prize from the others.
    setting: String,
    /// `None` if no card can win.
    finish: Option<Finish>,
}

fn by_setting(column: &str) -> Vec<ColumnName> {
    vec![ColumnName::own(column), ColumnName::own("setting")]
}

impl Runnable for Simulate {
    fn view(&self, query: &Query) -> View {
        let keys = [("cards", !self.cards.is_empty()), ("prize", !self.prizes.is_empty()), ("call", true)];
        let keys: Vec<&str> = keys.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect();
        if query.summary { View::Counts(ColumnName::outputs(&keys)) } else { View::rows_or_counts(query) }
    }

    fn run(self, request: Request) -> Result<Totals> {
        drum::check_count(self.balls.unwrap_or(0) as usize)?;
        check_names(&self.prizes)?;
        if (0..self.cards.len()).any(|index| self.cards[index] == 0 || self.cards[..index].contains(&self.cards[index]))
        {
            stop!(Usage, "--cards takes different numbers, from 1");
        }
        let mut selection = request.select(&self.columns())?;
        ["call", "winners"].into_iter().for_each(|column| selection.count_by(by_setting(column)));
        let (listener, mut run) = (request.listener, request.start_computed(&selection)?);
        let mut loader = Loader::new(self.deck, self.prizes.clone());
        let cards = run.read_inputs(&mut loader)?;
        let simulation = loader.prepare(cards, self.balls, listener)?;
        if let Some(most) = self.cards.iter().max().filter(|&&most| most > simulation.cards()) {
            stop!(
                Usage,
                "--cards asks for {}, and the deck has {}",
                counted(most, "card"),
                grouped(simulation.cards())
            );
        }
        let mut prizes: Vec<String> = self.prizes.into_iter().map(|(name, _)| name).collect();
        prizes.resize(prizes.len().max(1), String::new());
        let mut settings = Vec::new();
        for cards in if self.cards.is_empty() { vec![simulation.cards()] } else { self.cards } {
            let row = |(index, prize): (usize, &String)| Game {
                cards,
                prize: prize.clone(),
                setting: (settings.len() + index).to_string(),
                finish: None,
            };
            let rows: Vec<Game> = prizes.iter().enumerate().map(row).collect();
            run.collector.restart_ordinals();
            play(&simulation, &rows, self.games, self.seed, &mut run.collector)?;
            settings.extend(rows);
        }

        let ending = run.end()?;
        let lengths_of = |Game { cards, prize, setting, .. }: Game| {
            let counts = |column| Histogram::of(ending.tallies.by(&by_setting(column)), Some(&setting));
            Lengths { cards, prize, calls: counts("call"), winners: counts("winners") }
        };
        let lengths: Vec<Lengths> = settings.into_iter().map(lengths_of).collect();
        ending.write_report(|report_data| page::simulation(report_data, &lengths))?;
        let totals = ending.finish()?;
        lengths.iter().filter_map(Lengths::sentence).for_each(|sentence| listener.notice(&sentence));
        Ok(totals)
    }
}

/// `rows` has one for each prize, all with the same number of cards.
fn play(simulation: &Simulation, rows: &[Game], games: u64, seed: u64, collector: &mut Collector<Game>) -> Result<()> {
    run_tasks(0..games.div_ceil(GAMES_PER_TASK), collector, |task, sink| {
        // Nearly every game for one prize ends early with a few winners, and each such finish is a class.
        for class in (sink.cached_verdict_count()..CLASSES).filter(|_| rows.len() == 1) {
            let finish = Finish { call: (class / FEW_WINNERS) as u16, winners: (class % FEW_WINNERS) as u32 };
            sink.cache_verdict(Game { finish: Some(finish), ..rows[0].clone() });
        }
        let (mut random, mut rows) = (Random::stream(seed, task), rows.to_vec());
        let count = GAMES_PER_TASK.min(games - task * GAMES_PER_TASK) as usize;
        for first in (0..count).step_by(BATCH) {
            let prizes = simulation.play_batch(rows[0].cards, &mut random);
            for game in 0..BATCH.min(count - first) {
                let usual = prizes[0][game].filter(|finish| rows.len() == 1 && (finish.winners as usize) < FEW_WINNERS);
                if let Some(class @ ..CLASSES) =
                    usual.map(|finish| usize::from(finish.call) * FEW_WINNERS + finish.winners as usize)
                {
                    sink.push_verdicts(&[class as u16]);
                    continue;
                }
                for (row, finishes) in rows.iter_mut().zip(&prizes) {
                    row.finish = finishes[game];
                    sink.add_row(&Record::computed(), None, row);
                }
                sink.end_records(1);
            }
        }
    })
}
