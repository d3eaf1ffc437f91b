//! Plays the cards of a deck one by one, and gives each its row.

use super::deck::Deck;
use super::detect::DeckInput;
use super::summary::Winner;
use super::winners::{Race, Winners};
use crate::bingo::card::Marker;
use crate::bingo::pattern::Ways;
use crate::bingo::reading::{Flaw, Written};
use crate::bingo::{Calls, Cell, Progress, Win};
use crate::input::Record;
use crate::output::{Column, Fate, Filter, Sink, Value};

const CENTRE_DIFFERS: &str = "this card has a number in the middle, where the first cards have 0 for a free centre; \
    pass --centre free or --centre number";

/// How one card fared.
#[derive(Clone, Copy, Default)]
pub struct Scored {
    pub win: Option<Win>,
    /// `None` if the card can never win, or if nothing asks.
    pub to_go: Option<u64>,
    problem: Option<&'static str>,
}

impl From<Progress> for Scored {
    #[inline]
    fn from(progress: Progress) -> Self {
        match progress {
            Progress::Won(win) => Self { win: Some(win), to_go: Some(0), problem: None },
            Progress::ToGo(balls) => Self { to_go: Some(balls as u64), ..Self::default() },
            Progress::Unwinnable => Self::default(),
        }
    }
}

impl Scored {
    #[inline]
    pub fn won(win: Win) -> Self {
        Progress::Won(win).into()
    }
}

pub fn columns() -> [Column<Scored>; 6] {
    [
        Column::name("card"),
        Column::integer("call", |card| Value::integer_or_empty(card.win.map(|win| win.call))),
        Column::integer("number", |card| Value::integer_or_empty(card.win.map(|win| win.number))),
        Column::integer("score", |card| Value::integer_or_empty(card.win.map(|win| win.score))),
        Column::label("problem", |card| Value::text_or_empty(card.problem)),
        Column::integer("to_go", |card| Value::integer_or_empty(card.to_go)),
    ]
}

pub struct Scorer {
    pub input: DeckInput,
    pub earlier_calls: Option<Calls>,
    /// `None` if no output names the first, last or top winners.
    pub race: Option<Race>,
    /// Whether anything is made of each card's row, and whether some rows may not pass.
    pub needs_rows: bool,
    pub filters: bool,
    /// Whether the output, and whether a condition, depends on more of a card than its winning call.
    pub needs_score: bool,
    pub needs_to_go: bool,
    pub tests_score: bool,
    pub tests_to_go: bool,
    pub score_filter: Filter,
}

/// A deck, and the game that is played with it.
pub struct Plan {
    pub deck: Deck,
    pub calls: Calls,
    pub ways: Ways,
}

/// One thread's room to play cards in.
#[derive(Default)]
pub struct Scratch {
    pub written: Written,
    pub marker: Marker,
    pub winners: Winners,
}

impl Scorer {
    /// Gives a card its row, and enters it in the race if that row passes.
    #[inline]
    pub fn add_card(
        &self,
        record: &Record,
        caption: Option<&str>,
        card: &Scored,
        winners: &mut Winners,
        sink: &mut Sink<Scored>,
    ) {
        let fate = if self.needs_rows { sink.add_row(record, caption, card) } else { Fate::Kept };
        if let (Some(race), Some(win)) = (&self.race, card.win) {
            let winner = || Winner { origin: sink.binding().origin(record, caption, sink.records()), win, tied: 1 };
            let (early, late) = race.calls_that_matter(winners);
            match fate {
                Fate::Kept if win.call <= early || win.call >= late => race.add(winner(), winners),
                Fate::Waiting(_) => winners.waiting.push((fate, winner())),
                _ => {}
            }
        }
        sink.end_records(1);
    }

    pub fn play(&self, plan: &Plan, marker: &mut Marker, cells: &[Cell]) -> Scored {
        match self.needs_to_go {
            true => marker.play(cells, &plan.calls, &plan.ways).into(),
            false => marker.win(cells, &plan.calls, &plan.ways).map(Scored::won).unwrap_or_default(),
        }
    }

    /// The centre, if it is only a guess from the first cards that it is free.
    pub fn guessed_centre(&self, deck: &Deck) -> Option<usize> {
        // A 75-ball game has no ball 0, so there a number in the middle is only that.
        let is_guess = self.input.options.free_centre.is_none() && deck.balls.is_none();
        deck.reader.shape.centre().filter(|_| deck.reader.zero_is_gap && is_guess)
    }

    pub fn add_record(&self, plan: &Plan, scratch: &mut Scratch, record: &Record, sink: &mut Sink<Scored>) {
        let guessed_centre = self.guessed_centre(&plan.deck);
        plan.deck.read(record, &mut scratch.written, |record, caption, card| {
            let card = card.and_then(|cells| match guessed_centre {
                Some(centre) if cells[centre] != Cell::Free => Err(Flaw::unreadable(CENTRE_DIFFERS)),
                _ => Ok(cells),
            });
            let scored = card.map(|cells| self.play(plan, &mut scratch.marker, cells)).unwrap_or_else(|flaw| {
                sink.problem(record, flaw.code, || flaw.message);
                Scored { problem: Some(flaw.code), ..Scored::default() }
            });
            self.add_card(record, caption, &scored, &mut scratch.winners, sink);
        });
    }
}
