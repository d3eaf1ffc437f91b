//! A deck as detected, and the game that is played with it.

use hashbrown::HashSet;

use super::card::{CardReader, Flaw};
use super::grids::Form;
use super::source::Source;
use super::written::{Holds, Written};
use crate::bingo::balls::Balls;
use crate::bingo::called::Called;
use crate::bingo::card_view::CardView;
use crate::bingo::winning_sets::WinningSets;
use crate::bingo::words::{WordCalls, key};
use crate::bingo::{Calls, Cell, Pattern};
use crate::error::{Error, Result, stop};
use crate::input::{Record, SampleRecords};
use crate::setters::{list_setters, setters};
use crate::text::{excerpt, joined};

/// A notice names no more calls than this.
const MAX_NAMED: usize = 10;
const CENTRE_DIFFERS: &str = "this card has a number in the middle, where the first cards have 0 for a free centre; \
    pass --centre free or --centre number";

/// What every job that reads a deck takes. Whatever is not set is detected.
#[derive(Clone, Debug, Default)]
pub struct DeckOptions {
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) by_columns: Option<bool>,
    pub(crate) free_centre: Option<bool>,
    pub(crate) cell_columns: Vec<String>,
    pub(crate) calls: Option<Calls>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) holds_words: Option<bool>,
    pub(crate) called_words: Option<Vec<String>>,
    /// What the user must hear if the calls are used as words, and why they cannot be used as balls.
    pub(crate) word_call_notices: Vec<String>,
    pub(crate) why_not_balls: Option<String>,
}

impl DeckOptions {
    setters! {
        /// The balls called so far, instead of the deck's own line of calls.
        calls: Calls,
        /// What wins. The default is any row or column, and on a 90-ball ticket any row.
        pattern: Pattern,
        /// Whether a card's cells go down its columns, instead of along its rows.
        by_columns: bool,
        /// Whether a 0 in the middle of a card is a free centre, instead of a ball.
        free_centre: bool,
        /// Whether the cells are words, instead of numbers.
        holds_words: bool,
    }

    list_setters! {
        /// The columns that hold the cells, or one that holds a list of them.
        cell_columns,
    }

    /// The words called so far, for a deck of words.
    #[must_use]
    pub fn called_words(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { called_words: Some(words.into_iter().map(Into::into).collect()), ..self }
    }

    pub(crate) fn has_calls(&self) -> bool {
        self.calls.is_some() || self.called_words.is_some()
    }

    /// Whether words are likely enough that a column of balls should take text.
    pub(crate) fn expects_words(&self) -> bool {
        self.holds_words.unwrap_or(self.called_words.is_some() && self.calls.is_none())
    }

    /// The size of a card. Each side is from 1 to 4,096.
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }
}

#[derive(Clone)]
pub struct Deck {
    pub source: Source,
    pub holds: Holds,
    pub reader: CardReader,
    /// The game whose column ranges the cards follow.
    pub balls: Option<Balls>,
    /// False if the cells might as well go down the columns as along the rows.
    pub order_is_known: bool,
    /// The line of calls above the cards.
    pub calls: Option<Calls>,
    pub called_words: Option<String>,
}

pub type Cards<'a> = std::result::Result<CardView<'a>, Flaw>;

impl Deck {
    /// Calls `visit` for each card of a record, with its caption and its cells row by row.
    #[inline]
    pub fn read(&self, record: &Record, written: &mut Written, mut visit: impl FnMut(&Record, Option<&str>, Cards)) {
        let form = Form { shape: Some(self.reader.shape), holds: &self.holds };
        self.source.read(record, form, written, &mut |record, id, written| {
            let arranged = written.and_then(|card| {
                self.reader.arrange(&mut card.cells, &card.row_lengths)?;
                Ok(CardView { cells: &card.cells, words: self.holds.words().then_some(&card.words) })
            });
            visit(record, id, arranged);
        });
    }

    /// The centre, if it is only a guess from the first cards that it is free.
    pub fn guessed_centre(&self, options: &DeckOptions) -> Option<usize> {
        // A 75-ball game has no ball 0, so there a number in the middle is only that.
        let is_guess = options.free_centre.is_none() && self.balls.is_none();
        self.reader.shape.centre().filter(|_| self.reader.zero_is_gap && is_guess)
    }

    /// The same as `read`, but a card that proves that guess wrong cannot be played.
    #[inline]
    pub fn read_to_play(
        &self,
        options: &DeckOptions,
        record: &Record,
        written: &mut Written,
        mut visit: impl FnMut(&Record, Option<&str>, Cards),
    ) {
        let guessed_centre = self.guessed_centre(options);
        self.read(record, written, |record, caption, card| {
            let card = card.and_then(|card| match guessed_centre {
                Some(centre) if card.cells[centre] != Cell::Free => Err(Flaw::unreadable(CENTRE_DIFFERS)),
                _ => Ok(card),
            });
            visit(record, caption, card);
        });
    }

    /// What wins on these cards.
    pub fn winning_sets(&self, options: &DeckOptions, sample_records: &SampleRecords) -> Result<WinningSets> {
        if options.pattern.is_none() && self.reader.free_centre {
            sample_records
                .warn("rows and columns win; for diagonals too, as is usual with a free centre, pass --pattern line");
        }
        self.ways_of(&options.pattern.clone().unwrap_or_else(|| Pattern::usual(self.reader.shape)))
    }

    pub fn ways_of(&self, pattern: &Pattern) -> Result<WinningSets> {
        let winning_sets = pattern.winning_sets(self.reader.shape).map_err(Error::usage)?;
        if !self.order_is_known && !winning_sets.ignores_transposition(self.reader.shape.width()) {
            stop!(
                Unrecognised,
                "the deck does not tell whether its cells go along the rows or down the columns, which matters to this pattern; pass --order rows or --order columns"
            );
        }
        Ok(winning_sets)
    }

    /// The calls that count: the flag's, else the deck's own, else those of the deck before it.
    pub fn calls(
        &self,
        options: &DeckOptions,
        earlier: &mut Option<Called>,
        sample_records: &SampleRecords,
    ) -> Result<Called> {
        if options.has_calls() && (self.calls.is_some() || self.called_words.is_some()) {
            sample_records.warn("--calls takes the place of the line of calls in the deck");
        }
        let own = match self.holds {
            Holds::Numbers => self.called_balls(options)?.map(Called::Balls),
            Holds::Words(_) => self.called_words(options, sample_records).map(Called::Words),
        };
        let inherited = earlier.take().filter(|calls| matches!(calls, Called::Words(_)) == self.holds.words());
        let Some(called) = own.or(inherited) else {
            stop!(Usage, "the deck has no line of calls; give them with --calls FILE or --calls 12,7,63");
        };
        let repeats = match &called {
            Called::Balls(calls) => joined(calls.repeats().take(MAX_NAMED), ", "),
            Called::Words(calls) => joined(calls.repeats().take(MAX_NAMED).map(excerpt), ", "),
        };
        if !repeats.is_empty() {
            sample_records.warn(format!("called more than once: {repeats}; a ball counts from its first call, and a repeat still takes a place in the order"));
        }
        if let (Some(count), Called::Balls(calls)) = (self.balls.map(Balls::count), &called) {
            let foreign = joined(calls.balls().iter().filter(|ball| !(1..=count).contains(ball)).take(MAX_NAMED), ", ");
            if !foreign.is_empty() {
                sample_records.warn(format!("called, but no ball of a {count}-ball game: {foreign}; check the calls, since each takes a place in the order"));
            }
        }
        Ok(earlier.insert(called).clone())
    }

    fn called_balls(&self, options: &DeckOptions) -> Result<Option<Calls>> {
        if options.has_calls() && options.calls.is_none() {
            stop!(
                Usage,
                "{}",
                options.why_not_balls.as_deref().unwrap_or("the calls are words, and the deck holds numbers")
            );
        }
        Ok(options.calls.clone().or(self.calls.clone()))
    }

    fn called_words(&self, options: &DeckOptions, sample_records: &SampleRecords) -> Option<WordCalls> {
        let numbers = || options.calls.as_ref().map(|calls| calls.balls().iter().map(u32::to_string).collect());
        let lines =
            options.called_words.clone().or_else(numbers).or(self.called_words.clone().map(|line| vec![line]))?;
        options.word_call_notices.iter().for_each(|notice| sample_records.warn(notice));
        let (mut on_cards, mut written) = (HashSet::new(), Written::default());
        for record in sample_records.records() {
            self.read(&record, &mut written, |_, _, card| {
                on_cards
                    .extend(card.iter().filter_map(|card| card.words).flat_map(|words| words.keys().map(str::to_owned)))
            });
        }
        let calls = WordCalls::new(&lines, |key| on_cards.contains(key));
        let foreign = calls.words.iter().filter(|word| !on_cards.contains(&key(word)));
        let foreign = joined(foreign.take(MAX_NAMED).map(|word| excerpt(word)), ", ");
        if !foreign.is_empty() {
            sample_records.warn(format!("called, but on none of the first cards: {foreign}; check the spelling, since each takes a place in the order"));
        }
        Some(calls)
    }
}
