//! The options and the columns of `bingo simulate`, and its run from the deck to the report.

use super::games::{GameRow, GameSeries};
use super::lengths::GameLengths;
use super::report;
use crate::bingo::jobs::deck_loader::{DeckLoader, deck_selection};
use crate::bingo::jobs::drum::check_ball_count;
use crate::bingo::jobs::prize_list::{self, Prize};
use crate::bingo::pattern::Pattern;
use crate::bingo::read::deck::DeckOptions;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::output::html::report::Histogram;
use crate::output::{Column, ColumnName, Query, Totals, Value};
use crate::setters::setters;
use crate::text::{counted, grouped};

/// Plays a deck against random call orders: a row for each game. It is the command `bingo simulate`.
#[derive(Clone, Debug)]
pub struct Simulate {
    pub(crate) deck: DeckOptions,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) balls: Option<u32>,
    /// If there are none, the deck's pattern is the one prize.
    pub(crate) prizes: Vec<Prize>,
    /// How many of the first cards play. If there are none, all do.
    pub(crate) card_counts: Vec<usize>,
}

impl Simulate {
    /// Ten thousand games, with the seed 1.
    pub fn new(deck: DeckOptions) -> Self {
        Self { deck, games: 10_000, seed: 1, balls: None, prizes: Vec::new(), card_counts: Vec::new() }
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
        Self { prizes: prize_list::from_pairs(prizes), ..self }
    }

    /// Plays the same games with only the first N cards, for each N. It adds the column `cards`.
    #[must_use]
    pub fn cards(self, counts: impl IntoIterator<Item = usize>) -> Self {
        Self { card_counts: counts.into_iter().collect(), ..self }
    }

    fn columns(&self) -> Vec<Column<GameRow>> {
        let mut columns: Vec<Column<GameRow>> = Vec::new();
        if !self.card_counts.is_empty() {
            columns.push(Column::integer("cards", |game| Value::count(game.cards)));
        }
        columns.push(Column::record_name("game"));
        if !self.prizes.is_empty() {
            columns.push(Column::text("prize", |game| Value::Text(&game.prize)));
        }
        columns.push(Column::integer("call", |game| Value::integer_or_empty(game.outcome.map(|won| won.call))));
        columns.push(Column::integer("winners", |game| Value::integer(game.outcome.map_or(0, |won| won.winners))));
        columns.push(Column::label("setting", |game: &GameRow| Value::Text(&game.setting)).hidden());
        columns
    }

    fn check_options(&self) -> Result<()> {
        check_ball_count(self.balls.unwrap_or(0) as usize)?;
        prize_list::check_names_differ(&self.prizes)?;
        for (index, count) in self.card_counts.iter().enumerate() {
            if *count == 0 || self.card_counts[..index].contains(count) {
                stop!(Usage, "--cards takes different numbers, from 1");
            }
        }
        Ok(())
    }

    /// A row without an outcome for each setting. The prizes for one number of cards stand together.
    fn settings(&self, cards_in_deck: usize) -> Result<Vec<GameRow>> {
        if let Some(&max_cards) = self.card_counts.iter().max()
            && max_cards > cards_in_deck
        {
            stop!(
                Usage,
                "--cards asks for {}, and the deck has {}",
                counted(max_cards, "card"),
                grouped(cards_in_deck)
            );
        }
        let card_counts = if self.card_counts.is_empty() { &[cards_in_deck] } else { &self.card_counts[..] };
        let mut prize_names: Vec<&str> = self.prizes.iter().map(|prize| prize.name.as_str()).collect();
        if prize_names.is_empty() {
            prize_names.push("");
        }
        let mut settings = Vec::new();
        for &cards in card_counts {
            for &prize in &prize_names {
                settings.push(GameRow {
                    cards,
                    prize: prize.to_owned(),
                    setting: settings.len().to_string(),
                    outcome: None,
                });
            }
        }
        Ok(settings)
    }
}

/// The keys that count the games of each setting by one column.
fn by_setting(column: &str) -> Vec<ColumnName> {
    vec![ColumnName::own(column), ColumnName::own("setting")]
}

impl Runnable for Simulate {
    fn view(&self, query: &Query) -> View {
        if !query.summary {
            return View::rows_or_counts(query);
        }
        let mut keys = Vec::new();
        if !self.card_counts.is_empty() {
            keys.push("cards");
        }
        if !self.prizes.is_empty() {
            keys.push("prize");
        }
        keys.push("call");
        View::Counts(ColumnName::all_by(&keys))
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        self.check_options()?;
        let mut selection = request.select(&self.columns())?;
        selection.count_by(by_setting("call"));
        selection.count_by(by_setting("winners"));
        selection.check_no_input_columns()?;
        let listener = request.listener;
        let inputs = std::mem::take(&mut request.inputs);
        let input_names = inputs.describe();
        let mut loader = DeckLoader::new(self.deck.clone(), &self.prizes);
        let deck = request.read_first(inputs, &mut loader, &deck_selection(&self.deck)?)?;
        let cards_read = request.earlier_reading.records();
        let mut run = request.start_computed(&selection)?;
        run.input_names = input_names;
        let simulation = loader.into_simulation(deck, self.balls, listener)?;

        let settings = self.settings(simulation.card_count())?;
        for prize_rows in settings.chunk_by(|left, right| left.cards == right.cards) {
            run.collector.restart_ordinals();
            let series = GameSeries { simulation: &simulation, prize_rows, games: self.games, seed: self.seed };
            series.play(&mut run.collector)?;
        }

        let ending = run.end()?;
        let lengths_of = |GameRow { cards, prize, setting, .. }: GameRow| {
            let counts = |column| Histogram::of(ending.tallies.by(&by_setting(column)), Some(&setting));
            GameLengths { cards, prize, calls: counts("call"), winners: counts("winners") }
        };
        let lengths: Vec<GameLengths> = settings.into_iter().map(lengths_of).collect();
        ending.write_report(|report_data| report::draw(report_data, &lengths))?;
        let totals = ending.finish()?;
        for sentence in lengths.iter().filter_map(GameLengths::sentence) {
            listener.notice(&sentence);
        }
        Ok(Totals { records: cards_read, ..totals })
    }
}
