//! Examines each card in a worker, and compares it with the earlier cards when its chunk's turn comes.

use std::ops::Range;

use super::card_checks::{check_card, check_ticket_columns};
use super::duplicates::{Digest, DigestRegister};
use super::fingerprints::{Fingerprints, SeenFingerprints, set_names};
use super::strips::OpenStrip;
use crate::bingo::card_view::CardView;
use crate::bingo::read::card::{Flaw, WrittenCard};
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{CommittedChunk, RecordJob};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{ChunkProblem, Sink};

/// The record job of `bingo audit`.
pub struct Auditor {
    kind: DeckKind,
    is_thorough: bool,
    /// What the cells hold, in the deck that is being read.
    cells_noun: &'static str,
    /// What each winning set is called, in the deck that is being read.
    set_names: Vec<String>,
}

pub struct AuditPlan {
    schema: DeckSchema,
    /// `None` unless the audit is thorough.
    winning_sets: Option<WinningSets>,
}

#[derive(Default)]
pub struct AuditWorker {
    written: WrittenCard,
    /// The identities of one card's balls, in rising order and as the bytes that are hashed.
    identities: Vec<[u8; 8]>,
    joined_id: String,
    examined: Vec<ExaminedCard>,
}

/// What is kept of a card until its chunk's turn.
struct ExaminedCard {
    /// Where its text is in the chunk.
    extent: Range<usize>,
    caption: Option<String>,
    numbers: Digest,
    id: Digest,
    findings: Vec<Flaw>,
    /// `None` unless the audit is thorough.
    thorough: Option<ThoroughFacts>,
}

/// What a thorough audit keeps of a card besides.
struct ThoroughFacts {
    fingerprints: Fingerprints,
    /// The numbers of a 90-ball ticket, which are empty if it cannot be read. `None` for other cards.
    ticket: Option<Vec<u32>>,
}

/// What is remembered of all the cards so far.
#[derive(Default)]
pub struct SeenCards {
    numbers: DigestRegister,
    ids: DigestRegister,
    fingerprints: SeenFingerprints,
    pub open_strip: OpenStrip,
}

impl SeenCards {
    /// Names an earlier card for a finding, by its id if that was short enough to keep.
    fn describe(&self, index: usize) -> String {
        let id = self.ids.digest_of(index);
        match id.short_id() {
            Some(id) => format!("card {id}"),
            None if id == Digest::NONE => format!("card {}", index + 1),
            None => format!("the card at position {}", index + 1),
        }
    }
}

impl Auditor {
    pub fn new(options: DeckOptions, is_thorough: bool) -> Self {
        Self { kind: DeckKind::cards_only(options), is_thorough, cells_noun: "numbers", set_names: Vec::new() }
    }

    /// Adds a card to those that have been seen, and to its findings whatever it shares with an earlier one.
    fn compare_with_earlier(&self, card: &mut ExaminedCard, seen: &mut SeenCards) {
        let noun = self.cells_noun;
        let index = seen.numbers.card_count() as u32;
        let mut add_finding = |code, message| card.findings.push(Flaw::new(code, message));
        if let Some(first) = seen.ids.add(card.id) {
            add_finding("duplicate-id", format!("the card at position {} has this id too", first + 1));
        }
        let duplicate_of = seen.numbers.add(card.numbers);
        if let Some(first) = duplicate_of {
            add_finding("duplicate-card", format!("the same {noun} as {}", seen.describe(first)));
        }
        let Some(ThoroughFacts { fingerprints, ticket }) = card.thorough.take() else { return };
        let likeness = seen.fingerprints.add(index, &fingerprints);
        // A duplicate is alike in every respect, and has been reported.
        if duplicate_of.is_none() {
            if let Some(other) = likeness.near_duplicate {
                add_finding("near-duplicate", format!("the same {noun} as {}, but for one", seen.describe(other)));
            }
            if let Some(shared) = likeness.shared_set {
                let set = &self.set_names[shared.set];
                add_finding("shared-line", format!("the {noun} of {set} win on {} too", seen.describe(shared.card)));
            }
        }
        if let Some(ticket) = ticket
            && let Some(fault) = seen.open_strip.add(ticket)
        {
            add_finding("strip", fault);
        }
    }
}

/// The further checks of one card under `--thorough`. `card` is `None` if it cannot be read.
fn examine_thoroughly(
    schema: &DeckSchema,
    card: Option<CardView>,
    winning_sets: &WinningSets,
    findings: &mut Vec<Flaw>,
) -> ThoroughFacts {
    let shape = schema.shape();
    let is_ticket = !schema.holds_words()
        && (shape == Shape::Ticket || (shape == Shape::TICKET_AS_LIST && schema.ball_game.is_some()));
    let Some(card) = card else {
        return ThoroughFacts { fingerprints: Fingerprints::default(), ticket: is_ticket.then(Vec::new) };
    };
    if is_ticket && shape == Shape::Ticket {
        check_ticket_columns(card, findings);
    }
    ThoroughFacts {
        fingerprints: Fingerprints::of(card, winning_sets),
        ticket: is_ticket.then(|| card.balls().collect()),
    }
}

impl RecordJob for Auditor {
    type Kind = DeckKind;
    type Row = Flaw;
    type Plan = AuditPlan;
    type Worker = AuditWorker;
    type Total = SeenCards;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<AuditPlan> {
        self.cells_noun = if schema.holds_words() { "words" } else { "numbers" };
        if !self.is_thorough {
            return Ok(AuditPlan { schema: schema.clone(), winning_sets: None });
        }
        let options = &self.kind.options;
        let has_lines = !schema.shape().is_list() || options.pattern.is_some();
        let winning_sets =
            if has_lines { schema.winning_sets(options, sample_records)? } else { WinningSets::default() };
        self.set_names = set_names(&winning_sets, schema.shape());
        Ok(AuditPlan { schema: schema.clone(), winning_sets: Some(winning_sets) })
    }

    fn process(&self, plan: &AuditPlan, worker: &mut AuditWorker, record: &Record, sink: &mut Sink<Flaw>) {
        let AuditPlan { schema, winning_sets } = plan;
        let AuditWorker { written, identities, joined_id, examined } = worker;
        schema.read_cards(record, written, |record, caption, card| {
            let mut findings = Vec::new();
            let readable = card.as_ref().ok().copied();
            let numbers = match card {
                Ok(card) => {
                    identities.clear();
                    identities.extend(card.balls().map(|ball| card.identity(ball).to_le_bytes()));
                    identities.sort_unstable_by_key(|identity| u64::from_le_bytes(*identity));
                    check_card(schema, card, identities, &mut findings);
                    Digest::of(identities.as_flattened())
                }
                Err(flaw) => {
                    findings.push(flaw);
                    Digest::NONE
                }
            };
            let thorough = winning_sets.as_ref().map(|sets| examine_thoroughly(schema, readable, sets, &mut findings));
            examined.push(ExaminedCard {
                extent: record.offset..record.offset + record.text.len(),
                caption: caption.map(str::to_owned),
                numbers,
                id: caption.or(sink.binding().id(record, joined_id)).map_or(Digest::NONE, Digest::of_id),
                findings,
                thorough,
            });
            sink.end_records(1);
        });
    }

    fn collect(&self, worker: &mut AuditWorker, seen: &mut SeenCards, chunk: &mut CommittedChunk<Flaw>) -> Result<()> {
        if seen.ids.card_count() + worker.examined.len() > u32::MAX as usize {
            stop!(Limit, "an audit takes at most four billion cards");
        }
        let mut problems = Vec::new();
        for (mut card, record_index) in worker.examined.drain(..).zip(0..) {
            self.compare_with_earlier(&mut card, seen);
            // Each finding is a row, but a card counts as one problem.
            let Some(Flaw { code, message }) = card.findings.first().cloned() else { continue };
            let offset = card.extent.start;
            let origin = chunk.origin(offset, card.caption.as_deref(), record_index);
            for finding in &card.findings {
                chunk.collector.add_row(&origin, finding, 1)?;
            }
            problems.push(ChunkProblem {
                offset,
                record_index,
                code,
                message,
                text: chunk.text()[card.extent].to_owned(),
            });
        }
        chunk.add_problems(problems)
    }
}
