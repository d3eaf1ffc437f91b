//! The options of `bingo check`, and the search for the card that is claimed.

use super::claim::{Claim, columns};
use crate::bingo::called::Called;
use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::jobs::game::BingoGame;
use crate::bingo::read::card::{Flaw, WrittenCard};
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::words::CardWords;
use crate::engine::{CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{Query, Rows, Sink, Totals};
use crate::setters::setters;
use crate::text::excerpt;

/// Two cards are enough to show that a name is ambiguous.
const MAX_CLAIMS: usize = 2;

/// Checks the claim of one card: a row that says whether it has won. It is the command `bingo check`.
#[derive(Clone, Debug)]
pub struct Check {
    card: String,
    deck: DeckOptions,
    on_last_call: bool,
}

/// What a check writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClaimOutput {
    Row,
    /// Nothing, because the caller draws the claim.
    Nothing,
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

    /// Reads the deck, and returns the verdict on the card.
    pub(crate) fn find_claim(self, request: Request, output: ClaimOutput) -> Result<(Claim, Totals)> {
        let query = &request.query;
        if !(query.conditions.is_empty() && query.unique.is_empty() && query.by.is_empty()) {
            stop!(Usage, "a claim is one row, which cannot be filtered or counted");
        }
        let selection = request.select(&[])?;
        let columns = columns(&self.deck);
        let mut run = request.start(&selection);
        let mut finder = CardFinder {
            wanted: &self.card,
            kind: DeckKind::with_calls(self.deck),
            on_last_call: self.on_last_call,
            earlier_calls: None,
            game: None,
        };
        let claim = only_claim(run.read_inputs(&mut finder)?, &self.card)?;
        let mut ending = run.end()?;
        if output == ClaimOutput::Row {
            ending.write_table(&Rows::of(&columns, [&claim]))?;
        }
        Ok((claim, ending.finish()?))
    }
}

fn only_claim(mut claims: Vec<Checked<Claim>>, card: &str) -> Result<Claim> {
    let card = excerpt(card);
    if claims.len() > 1 {
        stop!(
            Usage,
            "the deck has more than one card {card}; see `gridtally bingo audit`, or name the right column with --id"
        );
    }
    match claims.pop() {
        Some(Ok(claim)) => Ok(claim),
        Some(Err(flaw)) => stop!(BadRecord, "the card {card} cannot be checked: {}", flaw.message),
        None => stop!(Usage, "the deck has no card {card}; give its id or, in a deck without ids, its place from 1"),
    }
}

impl Runnable for Check {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, request: Request) -> Result<Totals> {
        let (_, totals) = self.find_claim(request, ClaimOutput::Row)?;
        Ok(totals)
    }
}

/// Something about a card, or why the card cannot be read.
type Checked<T> = std::result::Result<T, Flaw>;

/// The record job of `bingo check`.
struct CardFinder<'a> {
    /// The id or the place of the card.
    wanted: &'a str,
    kind: DeckKind,
    on_last_call: bool,
    /// The calls of the last deck, for a deck that has none of its own.
    earlier_calls: Option<Called>,
    /// The game of the deck that is being read.
    game: Option<BingoGame>,
}

#[derive(Default)]
struct CheckWorker {
    written: WrittenCard,
    possible_cards: Vec<PossibleCard>,
}

/// A card that has the wanted id, or has none. Its place in the deck is known only when its chunk's turn comes.
struct PossibleCard {
    place_in_chunk: u64,
    has_wanted_id: bool,
    card: Checked<OwnedCard>,
}

struct OwnedCard {
    cells: Vec<Cell>,
    words: Option<CardWords>,
}

impl RecordJob for CardFinder<'_> {
    type Kind = DeckKind;
    type Row = ();
    type Plan = DeckSchema;
    type Worker = CheckWorker;
    /// The first cards that go by the wanted name.
    type Total = Vec<Checked<Claim>>;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<DeckSchema> {
        self.game = Some(BingoGame::new(schema, &self.kind.options, &mut self.earlier_calls, sample_records)?);
        Ok(schema.clone())
    }

    fn process(&self, schema: &DeckSchema, worker: &mut CheckWorker, record: &Record, sink: &mut Sink<()>) {
        schema.read_cards(record, &mut worker.written, |record, caption, card| {
            if let Err(flaw) = &card {
                sink.problem(record, flaw.code, || flaw.message.clone());
            }
            let mut joined_id = String::new();
            let id = caption.or(sink.binding().id(record, &mut joined_id));
            if id.is_none_or(|id| id == self.wanted) {
                worker.possible_cards.push(PossibleCard {
                    place_in_chunk: sink.records(),
                    has_wanted_id: id.is_some(),
                    card: card.map(|card| OwnedCard { cells: card.cells.to_vec(), words: card.words.cloned() }),
                });
            }
            sink.end_records(1);
        });
    }

    fn collect(
        &self,
        worker: &mut CheckWorker,
        claims: &mut Self::Total,
        chunk: &mut CommittedChunk<()>,
    ) -> Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        let wanted_place = self.wanted.parse::<u64>().ok();
        for possible in worker.possible_cards.drain(..) {
            let is_wanted =
                possible.has_wanted_id || wanted_place == Some(chunk.first_ordinal + possible.place_in_chunk);
            if is_wanted && claims.len() < MAX_CLAIMS {
                claims.push(possible.card.map(|card| {
                    let card = CardView { cells: &card.cells, words: card.words.as_ref() };
                    Claim::new(self.wanted, card, game, self.on_last_call)
                }));
            }
        }
        Ok(())
    }
}
