//! `bingo check`: whether one card has won.

use super::claim::{Claim, columns};
use super::scorer::Plan;
use crate::bingo::Cell;
use crate::bingo::called::Called;
use crate::bingo::card_view::CardView;
use crate::bingo::read::card::Flaw;
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::detect::DeckInput;
use crate::bingo::read::written::Written;
use crate::bingo::words::CardWords;
use crate::engine::{CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{Query, Rows, Sink, Totals};
use crate::setters::setters;
use crate::text::excerpt;

/// Checks the claim of one card: a row that says whether it has won. It is the command `bingo check`.
#[derive(Clone, Debug)]
pub struct Check {
    card: String,
    deck: DeckOptions,
    on_last_call: bool,
}

impl Check {
    /// `card` is the card's id or, in a deck without ids, its place from 1.
    pub fn new(card: &str, deck: DeckOptions) -> Self {
        Self { card: card.trim().to_owned(), deck, on_last_call: false }
    }

    setters! {
        /// The claim is good only if the last call completed the pattern, and no earlier one.
        on_last_call: bool,
    }

    /// Reads the deck, and if `as_row` writes the claim's row.
    pub(crate) fn find_claim(self, request: Request, as_row: bool) -> Result<(Claim, Totals)> {
        let query = &request.query;
        if !(query.conditions.is_empty() && query.unique.is_empty() && query.by.is_empty()) {
            stop!(Usage, "a claim is one row, which cannot be filtered or counted");
        }
        let (selection, card) = (request.select(&[])?, excerpt(&self.card));
        let (columns, mut run) = (columns(self.deck.expects_words()), request.start(&selection));
        let mut claims = run.read_inputs(&mut Finder {
            card: self.card,
            input: DeckInput::new(self.deck, true),
            on_last_call: self.on_last_call,
            earlier_calls: None,
            game: None,
        })?;
        let claim = match (claims.pop(), claims.is_empty()) {
            (None, _) => {
                stop!(Usage, "the deck has no card {card}; give its id or, in a deck without ids, its place from 1")
            }
            (Some(Ok(claim)), true) => claim,
            (Some(Err(flaw)), true) => stop!(BadRecord, "the card {card} cannot be checked: {}", flaw.message),
            (Some(_), false) => stop!(
                Usage,
                "the deck has more than one card {card}; see `gridtally bingo audit`, or name the right column with --id"
            ),
        };
        let mut ending = run.end()?;
        if as_row {
            ending.write_table(&Rows::of(&columns, [&claim]))?;
        }
        Ok((claim, ending.finish()?))
    }
}

impl Runnable for Check {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, request: Request) -> Result<Totals> {
        self.find_claim(request, true).map(|(_, totals)| totals)
    }
}

struct Finder {
    card: String,
    input: DeckInput,
    on_last_call: bool,
    earlier_calls: Option<Called>,
    /// That of the deck that is being read.
    game: Option<Plan>,
}

/// A card that may be the one.
struct Candidate {
    /// Its place in the chunk.
    place: u64,
    has_wanted_id: bool,
    card: std::result::Result<(Vec<Cell>, Option<CardWords>), Flaw>,
}

impl RecordJob for Finder {
    type Kind = DeckInput;
    type Row = ();
    type Plan = Deck;
    type Worker = (Written, Vec<Candidate>);
    /// Every card that goes by the wanted name.
    type Total = Vec<std::result::Result<Claim, Flaw>>;

    fn record_kind(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, sample_records: &SampleRecords) -> Result<Deck> {
        let calls = deck.calls(&self.input.options, &mut self.earlier_calls, sample_records)?;
        self.game = Some(Plan {
            deck: deck.clone(),
            calls,
            winning_sets: deck.winning_sets(&self.input.options, sample_records)?,
        });
        Ok(deck.clone())
    }

    fn process(&self, deck: &Deck, (written, candidates): &mut Self::Worker, record: &Record, sink: &mut Sink<()>) {
        deck.read(record, written, |record, id, card| {
            if let Err(flaw) = &card {
                sink.problem(record, flaw.code, || flaw.message.clone());
            }
            let has_id = id.or(sink.binding().id(record, &mut String::new())).map(|id| id == self.card);
            if has_id != Some(false) {
                let card = card.map(|card| (card.cells.to_vec(), card.words.cloned()));
                candidates.push(Candidate { place: sink.records(), has_wanted_id: has_id.is_some(), card });
            }
            sink.end_records(1);
        });
    }

    fn collect(
        &self,
        (_, candidates): &mut Self::Worker,
        claims: &mut Self::Total,
        chunk: &mut CommittedChunk<()>,
    ) -> Result<()> {
        let (Some(game), ordinal) = (&self.game, self.card.parse::<u64>().ok()) else { return Ok(()) };
        let named =
            candidates.drain(..).filter(|card| card.has_wanted_id || Some(chunk.first_ordinal + card.place) == ordinal);
        let claim = |(cells, words): (Vec<Cell>, Option<CardWords>)| {
            Claim::new(&self.card, CardView { cells: &cells, words: words.as_ref() }, game, self.on_last_call)
        };
        claims.extend(named.take(2_usize.saturating_sub(claims.len())).map(|named| named.card.map(claim)));
        Ok(())
    }
}
