//! Plays the cards of a deck one by one, and gives each its row.

use super::summary::Winner;
use super::winners::{Race, Winners};
use super::winning_call;
use crate::bingo::called::{Called, Won};
use crate::bingo::card::Marker;
use crate::bingo::card_view::CardView;
use crate::bingo::read::deck::Deck;
use crate::bingo::read::detect::DeckInput;
use crate::bingo::read::written::Written;
use crate::bingo::winning_sets::WinningSets;
use crate::input::Record;
use crate::output::{Column, Filter, FilterResult, Sink, Value};

/// How one card fared.
#[derive(Clone, Default)]
pub struct Scored {
    pub win: Option<Won>,
    /// `None` if the card can never win, or if nothing asks.
    pub to_go: Option<u64>,
    pub waiting_for: String,
    problem: Option<&'static str>,
}

/// How much is asked about a card that has not won.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Nothing,
    ToGo,
    WaitingFor,
}

impl Scored {
    #[inline]
    pub fn won(win: Won) -> Self {
        Self { win: Some(win), to_go: Some(0), ..Self::default() }
    }
}

pub fn columns(expects_words: bool) -> [Column<Scored>; 7] {
    [
        Column::name("card"),
        Column::integer("call", |card| winning_call::call(card.win.as_ref())),
        Column::new("number", winning_call::number_type(expects_words), |card| winning_call::number(card.win.as_ref())),
        Column::integer("score", |card| winning_call::score(card.win.as_ref())),
        Column::label("problem", |card| Value::text_or_empty(card.problem)),
        Column::integer("to_go", |card| Value::integer_or_empty(card.to_go)),
        Column::text("waiting_for", |card: &Scored| Value::label(&card.waiting_for)).unless_in_input(),
    ]
}

pub struct Scorer {
    pub input: DeckInput,
    pub earlier_calls: Option<Called>,
    /// `None` if no output names the first, last or top winners.
    pub race: Option<Race>,
    /// Whether anything is made of each card's row, and whether some rows may not pass.
    pub needs_rows: bool,
    pub filters: bool,
    /// Whether the output, and whether a condition, depends on more of a card than its winning call.
    pub needs_score: bool,
    pub detail: Detail,
    pub tests_score: bool,
    pub tests_detail: bool,
    pub score_filter: Filter,
}

/// A deck, and the game that is played with it.
pub struct Plan {
    pub deck: Deck,
    pub calls: Called,
    pub winning_sets: WinningSets,
}

impl Plan {
    #[inline]
    pub fn play(&self, card: CardView, detail: Detail, marker: &mut Marker) -> Scored {
        let (cells, winning_sets) = (card.cells, self.winning_sets.on(|cell| card.cells[cell].number().is_some()));
        self.calls.mark(card, marker);
        if let Some(call) = marker.winning_call(&winning_sets) {
            return Scored::won(self.calls.win(call, marker.unmarked_sum(cells, call)));
        }
        let to_go = (detail >= Detail::ToGo).then(|| marker.balls_to_go(cells, &winning_sets)).flatten();
        let is_waiting = detail == Detail::WaitingFor && to_go == Some(1);
        Scored {
            to_go: to_go.map(|balls| balls as u64),
            waiting_for: if is_waiting {
                card.sorted_list(&marker.winning_balls(cells, &winning_sets))
            } else {
                String::new()
            },
            ..Scored::default()
        }
    }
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
        let filter_result = if self.needs_rows { sink.add_row(record, caption, card) } else { FilterResult::Kept };
        if let (Some(race), Some(win)) = (&self.race, &card.win) {
            let winner =
                || Winner { origin: sink.binding().origin(record, caption, sink.records()), win: win.clone(), tied: 1 };
            let (early, late) = race.calls_that_matter(winners);
            match filter_result {
                FilterResult::Kept if win.call() <= early || win.call() >= late => race.add(winner(), winners),
                FilterResult::Waiting(_) => winners.waiting.push((filter_result, winner())),
                _ => {}
            }
        }
        sink.end_records(1);
    }

    pub fn add_record(&self, plan: &Plan, scratch: &mut Scratch, record: &Record, sink: &mut Sink<Scored>) {
        plan.deck.read_to_play(&self.input.options, record, &mut scratch.written, |record, caption, card| {
            let scored = card.map(|card| plan.play(card, self.detail, &mut scratch.marker)).unwrap_or_else(|flaw| {
                sink.problem(record, flaw.code, || flaw.message);
                Scored { problem: Some(flaw.code), ..Scored::default() }
            });
            self.add_card(record, caption, &scored, &mut scratch.winners, sink);
        });
    }
}
