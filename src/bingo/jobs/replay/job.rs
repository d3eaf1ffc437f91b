//! The options and the columns of `bingo replay`, and its run from the deck to the last game.

use std::path::PathBuf;

use super::games::{Replayer, WinnerRow};
use crate::bingo::jobs::deck_loader::{DeckLoader, deck_selection};
use crate::bingo::jobs::prize_list::{self, Prize};
use crate::bingo::jobs::win_columns;
use crate::bingo::pattern::Pattern;
use crate::bingo::read::deck::DeckOptions;
use crate::bingo::read::log::CallLog;
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::output::{Column, ColumnName, ColumnType, Query, Totals, Value};
use crate::setters::{list_setters, setters};

/// Plays each game of a log of calls against one deck: a row for each winner of each prize. It is the command
/// `bingo replay`, and the run's inputs are the log.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) deck_file: PathBuf,
    pub(crate) deck: DeckOptions,
    /// If there are none, the deck's pattern is the one prize.
    pub(crate) prizes: Vec<Prize>,
    pub(crate) call_columns: Vec<String>,
    pub(crate) long: bool,
    pub(crate) expect: Option<String>,
}

impl Replay {
    /// The cards are in `deck_file`, which is read with `deck`.
    pub fn new(deck_file: impl Into<PathBuf>, deck: DeckOptions) -> Self {
        Self {
            deck_file: deck_file.into(),
            deck,
            prizes: Vec::new(),
            call_columns: Vec::new(),
            long: false,
            expect: None,
        }
    }

    setters! {
        /// Whether the log has a row for each call, and consecutive rows with one id are a game.
        long: bool,
    }

    list_setters! {
        /// The column that holds a game's calls, or a column for each call.
        call_columns,
    }

    /// Compares the winners of the first prize with the cards that this column of the log names.
    #[must_use]
    pub fn expect(self, column: impl Into<String>) -> Self {
        Self { expect: Some(column.into()), ..self }
    }

    /// Plays each game for these prizes, each with its name, instead of for the deck's pattern.
    #[must_use]
    pub fn prizes(self, prizes: impl IntoIterator<Item = (impl Into<String>, Pattern)>) -> Self {
        Self { prizes: prize_list::from_pairs(prizes), ..self }
    }
}

fn columns<'a>(holds_words: bool) -> [Column<WinnerRow<'a>>; 7] {
    let number_type = if holds_words { ColumnType::Text } else { ColumnType::Integer };
    [
        Column::record_name("game"),
        Column::text("prize", |row| Value::label(row.prize)),
        Column::text("card", |row| Value::label(row.card)),
        Column::integer("call", |row| win_columns::call(row.win.as_ref())),
        Column::new("number", number_type, |row| win_columns::number(row.win.as_ref())),
        Column::label("problem", |row| Value::text_or_empty(row.problem)),
        Column::integer("is_first", |row: &WinnerRow| Value::integer(row.is_first_of_prize)).hidden(),
    ]
}

impl Runnable for Replay {
    fn view(&self, query: &Query) -> View {
        if query.summary {
            View::Counts(ColumnName::all_by(&["prize", "problem"]))
        } else {
            View::rows_or_counts(query)
        }
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        prize_list::check_names_differ(&self.prizes)?;
        // The query is checked before the deck is read, though only the deck shows the type of `number`.
        request.select(&columns(true))?;
        let deck_inputs = request.inputs.beside(&self.deck_file, "--deck")?;
        let mut loader = DeckLoader::new(self.deck.clone(), &self.prizes).keeping_names();
        let loaded = request.read_first(deck_inputs, &mut loader, &deck_selection(&self.deck)?)?;
        let deck = loader.into_replay_deck(loaded)?;

        let mut selection = request.select(&columns(deck.words.is_some()))?;
        if request.query.summary {
            // A prize that is shared is still one game.
            selection.require("is_first");
        }
        let log = CallLog {
            call_columns: &self.call_columns,
            expect: self.expect.as_deref(),
            is_long: self.long,
            ball_game: deck.ball_game,
            deck_words: deck.words.as_ref(),
        };
        let mut run = request.start(&selection);
        run.read_inputs(&mut Replayer { log, deck: &deck })?;
        run.finish()
    }
}
