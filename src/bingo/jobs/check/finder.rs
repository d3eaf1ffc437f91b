//! Searches a deck for the card that is claimed, by its id or by its place.

use super::claim::Claim;
use crate::bingo::called::Called;
use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::jobs::game::BingoGame;
use crate::bingo::read::card::{Flaw, WrittenCard};
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::shape::Shape;
use crate::bingo::words::CardWords;
use crate::engine::{CommittedChunk, RecordJob};
use crate::error::Result;
use crate::input::{Record, SampleRecords};
use crate::output::{RowOrigin, Sink};
use crate::text::{excerpt, is_same_id};

/// Two cards are enough to show that a name is ambiguous.
const MAX_CLAIMS: usize = 2;

/// Something about a card, or why the card cannot be read.
pub type OrFlaw<T> = std::result::Result<T, Flaw>;

/// The verdict on the wanted card, and what else its deck says of it.
pub struct FoundClaim {
    pub claim: Claim,
    pub origin: RowOrigin,
    /// Whether it is a ticket with a row that does not have five numbers.
    pub has_faulty_row: bool,
}

/// The record job of `bingo check`.
pub struct CardFinder<'a> {
    /// The id or the place of the card.
    wanted: &'a str,
    kind: DeckKind,
    on_last_call: bool,
    /// The calls of the previous deck, for a deck that has none of its own.
    earlier_calls: Option<Called>,
    /// The game of the deck that is being read.
    game: Option<BingoGame>,
}

impl<'a> CardFinder<'a> {
    pub fn new(options: DeckOptions, wanted: &'a str, on_last_call: bool) -> Self {
        Self { wanted, kind: DeckKind::with_calls(options), on_last_call, earlier_calls: None, game: None }
    }

    /// A column beside the cells of a deck without ids, which has the wanted name at another place than its own.
    fn likely_id_column(&self, schema: &DeckSchema, sample_records: &SampleRecords) -> Option<usize> {
        let layout = &sample_records.layout;
        let used = schema.location.all_columns();
        if !layout.id.is_empty() || used.is_empty() {
            return None;
        }
        let is_elsewhere = |column: usize| {
            let mut cards = sample_records.records().zip(1_u64..);
            cards.any(|(card, place)| is_same_id(card.field(column), self.wanted) && self.wanted.parse() != Ok(place))
        };
        (0..layout.columns.len())
            .find(|&column| !used.contains(&column) && !layout.is_row_index(column) && is_elsewhere(column))
    }
}

#[derive(Default)]
pub struct CheckWorker {
    written: WrittenCard,
    possible_cards: Vec<PossibleCard>,
}

/// A card that has the wanted id, or has none. Its place in the deck is known only when its chunk's turn comes.
struct PossibleCard {
    record_index: u64,
    has_wanted_id: bool,
    is_in_play: bool,
    /// Where its record starts in the chunk.
    offset: usize,
    card: OrFlaw<OwnedCard>,
}

struct OwnedCard {
    cells: Vec<Cell>,
    words: Option<CardWords>,
}

impl RecordJob for CardFinder<'_> {
    type Kind = DeckKind;
    type Row = Claim;
    type Plan = DeckSchema;
    type Worker = CheckWorker;
    /// The first cards that go by the wanted name.
    type Total = Vec<OrFlaw<FoundClaim>>;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<DeckSchema> {
        self.game = Some(BingoGame::new(schema, &self.kind.options, &mut self.earlier_calls, sample_records)?);
        if let Some(column) = self.likely_id_column(schema, sample_records) {
            let name = excerpt(&sample_records.layout.column_name(column));
            sample_records.warn(format!(
                "the deck has no known id, so the card is found by its place; if {name} is the id, pass it to --id"
            ));
        }
        Ok(schema.clone())
    }

    fn process(&self, schema: &DeckSchema, worker: &mut CheckWorker, record: &Record, sink: &mut Sink<Claim>) {
        let record_offset = record.offset;
        schema.read_cards(record, &mut worker.written, |record, caption, card| {
            if let Err(flaw) = &card {
                sink.problem(record, flaw.code, || flaw.message.clone());
            }
            let is_in_play = sink.is_in_play(record, caption);
            let mut joined_id = String::new();
            let id = caption.or(sink.binding().id(record, &mut joined_id));
            if id.is_none_or(|id| is_same_id(id, self.wanted)) {
                worker.possible_cards.push(PossibleCard {
                    record_index: sink.records(),
                    has_wanted_id: id.is_some(),
                    is_in_play,
                    offset: record_offset,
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
        chunk: &mut CommittedChunk<Claim>,
    ) -> Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        let wanted_place = self.wanted.parse::<u64>().ok();
        for possible in worker.possible_cards.drain(..) {
            let is_wanted = possible.has_wanted_id || wanted_place == Some(chunk.first_ordinal + possible.record_index);
            if is_wanted && claims.len() < MAX_CLAIMS {
                claims.push(possible.card.map(|card| {
                    let card = CardView { cells: &card.cells, words: card.words.as_ref() };
                    FoundClaim {
                        claim: Claim::new(self.wanted, card, game, self.on_last_call, possible.is_in_play),
                        origin: chunk.origin(possible.offset, None, possible.record_index),
                        has_faulty_row: game.schema.shape() == Shape::Ticket
                            && card.faulty_ticket_rows().next().is_some(),
                    }
                }));
            }
        }
        Ok(())
    }
}
