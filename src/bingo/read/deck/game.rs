//! Chooses the winning sets and the calls that a deck is played with, and warns of calls that look wrong.

use hashbrown::HashSet;

use super::options::DeckOptions;
use super::schema::{DeckSchema, OwnCalls};
use crate::bingo::called::Called;
use crate::bingo::calls::Calls;
use crate::bingo::pattern::Pattern;
use crate::bingo::read::calls::split_called_words;
use crate::bingo::read::card::WrittenCard;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::bingo::words::{WordCalls, word_key};
use crate::error::{Error, Result, stop};
use crate::input::SampleRecords;
use crate::text::{excerpt, joined};

const FAULTY_TICKET_NOTICE: &str =
    "a ticket has a row without five numbers, and is played as it stands; `gridtally bingo audit` lists all such";

/// A notice names no more calls than this.
const MAX_NAMED_CALLS: usize = 10;
/// Fewer repeats are more likely slips than a second game.
const MIN_REPEATS_OF_GAMES: usize = 3;

impl DeckSchema {
    /// The winning sets of the user's pattern, or else of the default one.
    pub fn winning_sets(&self, options: &DeckOptions, sample_records: &SampleRecords) -> Result<WinningSets> {
        if let Some(pattern) = &options.pattern {
            return self.winning_sets_of(pattern);
        }
        if self.arrangement.free_centre {
            sample_records
                .warn("rows and columns win; for diagonals too, as is usual with a free centre, pass --pattern line");
        }
        self.winning_sets_of(&Pattern::default_for(self.shape()))
    }

    pub fn winning_sets_of(&self, pattern: &Pattern) -> Result<WinningSets> {
        let winning_sets = pattern.winning_sets(self.shape()).map_err(Error::usage)?;
        if !self.order_is_known && !winning_sets.ignores_transposition(self.shape().width()) {
            stop!(
                Unrecognised,
                "the deck does not tell whether its cells go along the rows or down the columns, which matters to this pattern; pass --order rows or --order columns"
            );
        }
        Ok(winning_sets)
    }

    /// The calls that count: the user's, else the deck's own, else the `earlier` ones of the deck before it.
    ///
    /// They are left in `earlier` for the next deck.
    pub fn choose_calls(
        &self,
        options: &DeckOptions,
        earlier: &mut Option<Called>,
        sample_records: &SampleRecords,
    ) -> Result<Called> {
        if options.calls.are_given() && !matches!(self.own_calls, OwnCalls::None) {
            sample_records.warn("--calls takes the place of the line of calls in the deck");
        }
        let given_or_own = if self.holds_words() {
            self.called_words(options, sample_records).map(Called::Words)
        } else {
            self.called_balls(options)?.map(Called::Balls)
        };
        let inherited = earlier.take().filter(|calls| matches!(calls, Called::Words(_)) == self.holds_words());
        if given_or_own.as_ref().zip(inherited.as_ref()).is_some_and(|(own, earlier)| !own.is_same_as(earlier)) {
            sample_records.warn("its calls differ from those of the deck before it, so it is another game; --prizes are won in each game, but --summary and --top compare them all");
        }
        let Some(called) = given_or_own.or(inherited) else {
            stop!(Usage, "the deck has no line of calls; give them with --calls FILE or --calls 12,7,63");
        };
        warn_of_repeats(&called, sample_records);
        if let (Some(game), Called::Balls(calls)) = (self.ball_game, &called) {
            warn_of_foreign_balls(calls, game.ball_count(), sample_records);
        }
        self.warn_of_faulty_tickets(sample_records);
        *earlier = Some(called.clone());
        Ok(called)
    }

    /// A row that has lost a number wins too early.
    pub fn warn_of_faulty_tickets(&self, sample_records: &SampleRecords) {
        if self.shape() != Shape::Ticket {
            return;
        }
        let mut has_faulty_row = false;
        let mut scratch = WrittenCard::default();
        for record in sample_records.records() {
            self.read_cards(&record, &mut scratch, |_, _, card| {
                has_faulty_row |= card.is_ok_and(|ticket| ticket.faulty_ticket_rows().next().is_some());
            });
        }
        if has_faulty_row {
            sample_records.warn(FAULTY_TICKET_NOTICE);
        }
    }

    fn called_balls(&self, options: &DeckOptions) -> Result<Option<Calls>> {
        let given = &options.calls;
        if given.are_only_words() {
            stop!(
                Usage,
                "{}",
                given.why_not_balls.as_deref().unwrap_or("the calls are words, and the deck holds numbers")
            );
        }
        Ok(given.balls.as_ref().or(self.own_calls.balls()).cloned())
    }

    fn called_words(&self, options: &DeckOptions, sample_records: &SampleRecords) -> Option<WordCalls> {
        let mut lines = match (options.calls.as_lines_of_words(), &self.own_calls) {
            (Some(lines), _) => lines,
            (None, OwnCalls::Words(line)) => vec![line.clone()],
            (None, _) => return None,
        };
        for notice in &options.calls.word_notices {
            sample_records.warn(notice);
        }
        let keys_on_cards = self.word_keys_in(sample_records);
        let is_on_a_card = |word: &str| keys_on_cards.contains(&word_key(word));
        if let Some(title) = &options.calls.title {
            if split_called_words(std::slice::from_ref(title), &is_on_a_card).iter().any(|word| is_on_a_card(word)) {
                lines.insert(0, title.clone());
            } else {
                sample_records.warn(format!("{} is taken for the title of the calls", excerpt(title)));
            }
        }
        let calls = WordCalls::new(&split_called_words(&lines, &is_on_a_card));
        let foreign = calls.words.iter().filter(|word| !is_on_a_card(word));
        let foreign = joined(foreign.take(MAX_NAMED_CALLS).map(|word| excerpt(word)), ", ");
        if !foreign.is_empty() {
            sample_records.warn(format!(
                "called, but on none of the first cards: {foreign}; check the spelling, since each takes a place in the order"
            ));
        }
        Some(calls)
    }

    /// The keys of all the words on the first cards.
    fn word_keys_in(&self, sample_records: &SampleRecords) -> HashSet<String> {
        let mut keys = HashSet::new();
        let mut scratch = WrittenCard::default();
        for record in sample_records.records() {
            self.read_cards(&record, &mut scratch, |_, _, card| {
                if let Ok(card) = card
                    && let Some(words) = card.words
                {
                    keys.extend(words.keys().map(str::to_owned));
                }
            });
        }
        keys
    }
}

fn warn_of_repeats(called: &Called, sample_records: &SampleRecords) {
    let repeats: Vec<String> = match called {
        Called::Balls(calls) => calls.repeats().take(MAX_NAMED_CALLS).map(|ball| ball.to_string()).collect(),
        Called::Words(calls) => calls.repeats().take(MAX_NAMED_CALLS).map(excerpt).collect(),
    };
    if repeats.len() >= MIN_REPEATS_OF_GAMES {
        sample_records.warn("if the calls are those of several games, `gridtally bingo replay` plays each by itself");
    }
    if !repeats.is_empty() {
        let repeats = repeats.join(", ");
        sample_records.warn(format!(
            "called more than once: {repeats}; a ball counts from its first call, and a repeat still takes a place in the order"
        ));
    }
}

fn warn_of_foreign_balls(calls: &Calls, ball_count: u32, sample_records: &SampleRecords) {
    let foreign = calls.balls().iter().filter(|ball| !(1..=ball_count).contains(ball));
    let foreign = joined(foreign.take(MAX_NAMED_CALLS), ", ");
    if !foreign.is_empty() {
        sample_records.warn(format!(
            "called, but no ball of a {ball_count}-ball game: {foreign}; check the calls, since each takes a place in the order"
        ));
    }
}
