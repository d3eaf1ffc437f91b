//! The fast path for decks of numbers. It runs the kernel over grids or over the records of a table or JSON, and
//! leaves the cards that the kernel cannot read to the general path.

use super::card_rows::CardRows;
use super::kernel::{CardKernel, PlayedCards};
use super::row_rules::RowRules;
use super::written_size::WrittenSize;
use crate::bingo::called::Called;
use crate::bingo::calls::Calls;
use crate::bingo::read::card::{CardLocation, CellOrder, is_total_row};
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::input::{Batch, Record, RecordTemplate, Records, SampleRecords, WantedColumns};
use crate::output::Binding;

/// After a grid that the kernel cannot read, the general path takes this many bytes before the kernel tries again.
const DETOUR_BYTES: usize = 2048;

/// What a job does with the cards of a chunk. They come in deck order.
pub trait CardConsumer {
    /// Takes a record on the general path.
    fn add_record(&mut self, record: &Record);

    /// Takes the cards that the first of `kernels` has played. `record_of` gives the record of each.
    fn add_played<'r>(
        &mut self,
        kernels: &[CardKernel],
        played: &mut PlayedCards,
        record_of: impl Fn(usize) -> Record<'r>,
    );
}

/// What the fast path has prepared for one deck and one order of calls.
pub struct DeckFastPlan {
    /// One for each pattern.
    kernels: Vec<CardKernel>,
    /// `None` for grids.
    table: Option<TablePlan>,
}

/// How the records of a table or JSON are read.
struct TablePlan {
    template: RecordTemplate,
    rules: RowRules,
    cell_columns: Vec<usize>,
    size: WrittenSize,
}

/// One thread's buffers for the fast path.
#[derive(Default)]
pub struct DeckFastScratch {
    played: PlayedCards,
    /// For a table, the batch, the reader of its cards, and the rules with what this thread has learnt.
    table: Option<(Batch, CardRows, RowRules)>,
}

impl DeckFastPlan {
    /// `None` if the kernel cannot play this deck, these calls or one of the patterns.
    pub fn new(
        schema: &DeckSchema,
        options: &DeckOptions,
        called: &Called,
        patterns: &[WinningSets],
        sample_records: &SampleRecords,
    ) -> Option<Self> {
        let Called::Balls(calls) = called else { return None };
        match &schema.location {
            CardLocation::Grids => Self::for_grids(schema, calls, patterns, sample_records),
            CardLocation::Columns(columns) if !schema.holds_words() => {
                let list_column = if let [only] = columns[..] { Some(only) } else { None };
                let template = RecordTemplate::learn(sample_records, list_column)?;
                let size = WrittenSize::learn(schema, columns, sample_records)?;
                let rules = RowRules::new(&schema.arrangement, &size, schema.guessed_centre(options))?;
                let kernels = patterns.iter().map(|sets| CardKernel::for_rows(rules.lanes.clone(), calls, sets));
                let kernels = kernels.collect::<Option<_>>()?;
                Some(Self { kernels, table: Some(TablePlan { template, rules, cell_columns: columns.clone(), size }) })
            }
            _ => None,
        }
    }

    fn for_grids(
        schema: &DeckSchema,
        calls: &Calls,
        patterns: &[WinningSets],
        sample_records: &SampleRecords,
    ) -> Option<Self> {
        let arrangement = schema.arrangement;
        let is_plain_grid = matches!(arrangement.shape, Shape::Grid { .. })
            && !arrangement.free_centre
            && arrangement.order == CellOrder::ByRows;
        if !is_plain_grid || sample_records.is_small() {
            return None;
        }
        let first_row = sample_records.records().next().and_then(|card| card.lines().next()).unwrap_or_default();
        let delimiter = first_row.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b' ');
        let kernels = patterns.iter().map(|sets| CardKernel::for_grids(arrangement.shape, calls, sets, delimiter));
        Some(Self { kernels: kernels.collect::<Option<_>>()?, table: None })
    }

    /// Hands every card of a chunk to `consumer`.
    pub fn process_chunk(
        &self,
        binding: &Binding,
        scratch: &mut DeckFastScratch,
        records: &mut Records,
        mut consumer: impl CardConsumer,
    ) -> ChunkResult {
        let Some(table) = &self.table else { return self.process_grids(&mut scratch.played, records, &mut consumer) };
        let (batch, cards, rules) = scratch.table.get_or_insert_with(|| {
            let mut wanted = WantedColumns {
                // The first column shows a row of totals.
                as_text: binding.columns().chain([0]).collect(),
                ignores_padding: true,
                ..WantedColumns::default()
            };
            let cards = CardRows::new(&table.cell_columns, &table.size, records.layout(), &mut wanted);
            (Batch::new(&table.template, records.layout(), wanted), cards, table.rules.clone())
        });
        let text = records.chunk().text;
        let mut fast_path =
            TableFastPath { consumer, kernels: &self.kernels, played: &mut scratch.played, cards, rules, text };
        run_fast_path(&mut fast_path, batch, records)
    }

    fn process_grids(
        &self,
        played: &mut PlayedCards,
        records: &mut Records,
        consumer: &mut impl CardConsumer,
    ) -> ChunkResult {
        let bytes = records.chunk().text.as_bytes();
        let Some(line_end) = records.chunk().kernel_line_end() else {
            return records.for_each(|record| consumer.add_record(record));
        };
        // A detour of one byte gives the general path just the first card. The kernel starts where that leaves off.
        let mut detour = 1;
        while records.position() < bytes.len() {
            let rest = &bytes[records.position()..];
            let next_card = records.position() + rest.len() - rest.trim_ascii_start().len();
            records.for_each_before(next_card + detour, |record| consumer.add_record(record))?;
            loop {
                self.kernels[0].play_grids(bytes, records.position(), line_end, played);
                consumer.add_played(&self.kernels, played, |_| Record::computed());
                records.seek(played.end);
                if played.is_stuck {
                    break;
                }
            }
            detour = DETOUR_BYTES;
        }
        Ok(())
    }
}

/// The work on one chunk of a table.
struct TableFastPath<'a, C> {
    consumer: C,
    kernels: &'a [CardKernel],
    played: &'a mut PlayedCards,
    cards: &'a mut CardRows,
    rules: &'a mut RowRules,
    text: &'a str,
}

impl<C: CardConsumer> FastPath for TableFastPath<'_, C> {
    fn prepare(&mut self, batch: &Batch) {
        self.cards.read(batch, self.text);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let text = self.text;
        let needs_general_path = |&row: &usize| !batch.plain()[row] || is_total_row(&text[batch.field(row, 0)]);
        let end = (first..batch.count()).find(needs_general_path).unwrap_or(batch.count());
        self.kernels[0].play_rows(&self.cards.codes(batch)[first..end], self.rules, self.played);
        self.consumer.add_played(self.kernels, self.played, |card| batch.record(text, first + card));
        self.played.winning_calls.len()
    }

    fn process(&mut self, record: &Record, batch: &Batch, index: Option<usize>) {
        self.consumer.add_record(record);
        if let Some(index) = index {
            self.cards.teach(self.rules, batch, index);
        }
    }
}
