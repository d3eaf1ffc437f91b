//! `bingo audit`: what is wrong with a deck.
//!
//! To find repeats among millions of cards, each is remembered by 12 bytes for its numbers and 12 for
//! its id. With 96-bit digests, the chance of one false match among ten million cards is below 10^-15.

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_128;

use super::thorough::{self, Likenesses, Prints};
use crate::bingo::Cell;
use crate::bingo::card_view::CardView;
use crate::bingo::read::card::{Flaw, describe_place};
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::detect::DeckInput;
use crate::bingo::read::written::Written;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::{ChunkProblem, Column, Query, Sink, Totals, Value};
use crate::setters::setters;
use crate::text::counted;

/// Finds what is wrong with a deck: a row for each finding. It is the command `bingo audit`.
#[derive(Clone, Debug)]
pub struct Audit {
    deck: DeckOptions,
    thorough: bool,
}

impl Audit {
    /// All the inputs are one deck.
    pub fn new(deck: DeckOptions) -> Self {
        Self { deck, thorough: false }
    }

    setters! {
        /// Also finds cards that are nearly alike or share a winning line, and faults in tickets' columns and strips.
        thorough: bool,
    }
}

fn columns() -> [Column<Flaw>; 3] {
    [
        Column::name("card"),
        Column::label("problem", |flaw| Value::Text(flaw.code)),
        Column::text("detail", |flaw| Value::Text(&flaw.message)),
    ]
}

impl Runnable for Audit {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "problem")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let (listener, mut run) = (request.listener, request.start(&selection));
        let input = DeckInput::new(self.deck, false);
        let seen =
            run.read_inputs(&mut Auditor { input, thorough: self.thorough, noun: "numbers", line_names: Vec::new() })?;
        if let left @ 1.. = seen.likenesses.tickets_in_open_strip() {
            listener.notice(&format!("the last strip has only {}, so it is not checked", counted(left, "ticket")));
        }
        run.finish()
    }
}

struct Auditor {
    input: DeckInput,
    thorough: bool,
    /// What the cells of the deck that is being read hold, and what its winning lines are called.
    noun: &'static str,
    line_names: Vec<String>,
}

type Digest = [u8; 12];
/// Stands for no digest: a card without an id, or without readable numbers.
const NONE: Digest = [0; 12];

fn digest(bytes: &[u8]) -> Digest {
    let mut digest = [0xFF; 12];
    digest.copy_from_slice(&xxh3_128(bytes).to_le_bytes()[..12]);
    // A first byte above 11 tells a digest from a short id.
    digest[0] |= 0x10;
    digest
}

/// A short id is kept as it is, after its length, so that a finding can name the earlier card.
fn id_digest(id: &str) -> Digest {
    let mut short = NONE;
    match short.get_mut(1..=id.len()) {
        Some(room) => room.copy_from_slice(id.as_bytes()),
        None => return digest(id.as_bytes()),
    }
    short[0] = id.len() as u8;
    short
}

/// A digest for each card so far, and where each different one was first seen.
#[derive(Default)]
struct Register {
    digests: Vec<Digest>,
    firsts: HashTable<u32>,
}

impl Register {
    /// Adds the next card, and returns the index of an earlier one with the same digest.
    fn add(&mut self, digest: Digest) -> Option<usize> {
        let Self { digests, firsts } = self;
        let (index, hash) = (digests.len() as u32, |digest: &Digest| xxhash_rust::xxh3::xxh3_64(digest));
        digests.push(digest);
        let entry = (digest != NONE).then(|| {
            firsts.entry(
                hash(&digest),
                |&other| digests[other as usize] == digest,
                |&other| hash(&digests[other as usize]),
            )
        })?;
        Some(*entry.or_insert(index).get()).filter(|&first| first != index).map(|first| first as usize)
    }
}

#[derive(Default)]
struct Seen {
    numbers: Register,
    ids: Register,
    likenesses: Likenesses,
}

impl Seen {
    fn describe(&self, index: usize) -> String {
        let digest = &self.ids.digests[index];
        match digest.get(1..=usize::from(digest[0])).filter(|id| !id.is_empty()) {
            Some(id) => format!("card {}", String::from_utf8_lossy(id)),
            None if *digest == NONE => format!("card {}", index + 1),
            None => format!("the card at position {}", index + 1),
        }
    }
}

struct Examined {
    extent: std::ops::Range<usize>,
    caption: Option<String>,
    numbers: Digest,
    id: Digest,
    findings: Vec<Flaw>,
    prints: Option<Prints>,
}

#[derive(Default)]
struct Worker {
    written: Written,
    sorted: Vec<[u8; 8]>,
    joined_id: String,
    cards: Vec<Examined>,
}

/// Adds what is wrong with a card by itself to `findings`, and returns the digest of its numbers.
fn examine(deck: &Deck, card: CardView, sorted: &mut Vec<[u8; 8]>, findings: &mut Vec<Flaw>) -> Digest {
    let (shape, cells) = (deck.reader.shape, card.cells);
    let mut find = |code, message| findings.push(Flaw { code, message });
    let balls = || cells.iter().filter_map(|cell| cell.number());
    sorted.clear();
    sorted.extend(balls().map(|ball| card.identity(ball).to_le_bytes()));
    sorted.sort_unstable_by_key(|identity| u64::from_le_bytes(*identity));
    for repeats in sorted.chunk_by(|left, right| left == right).filter(|repeats| repeats.len() > 1) {
        let ball = balls().find(|&ball| card.identity(ball).to_le_bytes() == repeats[0]);
        find("repeated-cell", format!("{} is on the card {} times", card.list(ball), repeats.len()));
    }
    for (cell, &content) in cells.iter().enumerate() {
        match (content, deck.balls.map(|balls| balls.range(shape, cell))) {
            (Cell::Number(number), Some(range)) if !range.contains(&number) => {
                find(
                    "out-of-range",
                    format!(
                        "{number} in {} is not from {} to {}",
                        describe_place(shape, cell),
                        range.start(),
                        range.end()
                    ),
                );
            }
            (Cell::Free, Some(_)) if shape.centre() != Some(cell) => {
                find("free-cell", format!("{} is free, and is not the centre", describe_place(shape, cell)))
            }
            (Cell::Number(number), _) if deck.reader.free_centre && shape.centre() == Some(cell) => {
                find("free-cell", format!("the centre is {}, and is free on the other cards", card.list([number])))
            }
            _ => {}
        }
    }
    for (row, cells) in cells.chunks(shape.width()).enumerate().filter(|_| shape == Shape::Ticket) {
        let numbers = cells.iter().filter_map(|cell| cell.number()).count();
        if numbers != 5 {
            find("row-count", format!("row {} has {} instead of 5", row + 1, counted(numbers, "number")));
        }
    }
    digest(sorted.as_flattened())
}

impl RecordJob for Auditor {
    type Kind = DeckInput;
    type Row = Flaw;
    /// With the winning lines, in a thorough audit.
    type Plan = (Deck, Option<WinningSets>);
    type Worker = Worker;
    type Total = Seen;

    fn record_kind(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, sample_records: &SampleRecords) -> Result<Self::Plan> {
        let (shape, options) = (deck.reader.shape, &self.input.options);
        let has_lines = !matches!(shape, Shape::List(_)) || options.pattern.is_some();
        let winning_sets = self
            .thorough
            .then(|| if has_lines { deck.winning_sets(options, sample_records) } else { Ok(WinningSets::default()) })
            .transpose()?;
        self.line_names =
            winning_sets.iter().flat_map(|winning_sets| thorough::line_names(winning_sets, shape)).collect();
        self.noun = if deck.holds.words() { "words" } else { "numbers" };
        Ok((deck.clone(), winning_sets))
    }

    fn process(&self, (deck, winning_sets): &Self::Plan, worker: &mut Worker, record: &Record, sink: &mut Sink<Flaw>) {
        let Worker { written, sorted, joined_id, cards } = worker;
        deck.read(record, written, |record, caption, card| {
            let mut findings = Vec::new();
            let face = card.as_ref().ok().copied();
            let numbers = card.map(|card| examine(deck, card, sorted, &mut findings)).unwrap_or_else(|flaw| {
                findings.push(flaw);
                NONE
            });
            let prints =
                winning_sets.as_ref().map(|winning_sets| thorough::examine(deck, face, winning_sets, &mut findings));
            let id = caption.or(sink.binding().id(record, joined_id)).map_or(NONE, id_digest);
            cards.push(Examined {
                extent: record.offset..record.offset + record.text.len(),
                caption: caption.map(str::to_owned),
                numbers,
                id,
                findings,
                prints,
            });
            sink.end_records(1);
        });
    }

    fn collect(&self, worker: &mut Worker, seen: &mut Seen, chunk: &mut CommittedChunk<Flaw>) -> Result<()> {
        if seen.ids.digests.len() + worker.cards.len() > u32::MAX as usize {
            stop!(Limit, "an audit takes at most four billion cards");
        }
        let mut problems = Vec::new();
        for (place, Examined { extent, caption, numbers, id, mut findings, prints }) in
            worker.cards.drain(..).enumerate()
        {
            findings.extend(seen.ids.add(id).map(|first| Flaw {
                code: "duplicate-id",
                message: format!("the card at position {} has this id too", first + 1),
            }));
            let (index, twin, noun) = (seen.numbers.digests.len() as u32, seen.numbers.add(numbers), self.noun);
            let mut find = |code, message| findings.push(Flaw { code, message });
            if let Some(first) = twin {
                find("duplicate-card", format!("the same {noun} as {}", seen.describe(first)));
            }
            if let Some(prints) = prints {
                let alike = seen.likenesses.add(index, &prints);
                // A twin is alike in every way, and has been told.
                if let Some(other) = alike.but_for_one.filter(|_| twin.is_none()) {
                    find("near-duplicate", format!("the same {noun} as {}, but for one", seen.describe(other)));
                }
                if let Some((line, other)) = alike.in_a_line.filter(|_| twin.is_none()) {
                    let (line, other) = (&self.line_names[line], seen.describe(other));
                    find("shared-line", format!("the {noun} of {line} win on {other} too"));
                }
                alike.strip_fault.into_iter().for_each(|fault| find("strip", fault));
            }
            let Some(Flaw { code, message }) = findings.first().cloned() else { continue };
            let origin = chunk.origin(extent.start, caption.as_deref(), place as u64);
            for finding in &findings {
                chunk.collector.add_row(&origin, finding, 1)?;
            }
            problems.push(ChunkProblem {
                offset: extent.start,
                place: place as u64,
                code,
                message,
                text: chunk.text()[extent].to_owned(),
            });
        }
        chunk.add_problems(problems)
    }
}
