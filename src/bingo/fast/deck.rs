//! The quick path for decks of numbers: runs the kernel over grids or over the rows of a table, and leaves the
//! cards that it cannot read to the general path.

use super::kernel::{CardKernel, Cards};
use super::row_rules::RowRules;
use crate::bingo::called::Called;
use crate::bingo::read::card::read_cell;
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::source::{Source, is_total};
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::input::{Batch, HIGHEST_NUMBER, Record, RecordTemplate, Records, SampleRecords, WantedColumns};
use crate::output::Binding;

/// After a grid that the kernel cannot read, the general path takes this many bytes before it tries again.
const DETOUR: usize = 2048;

/// What a job does with the cards of a chunk.
pub trait Player {
    /// Takes a record that the kernel cannot read.
    fn process(&mut self, record: &Record);

    /// Takes the cards that the first of `kernels` has played. `record_of` gives the record of each.
    fn add_played<'r>(&mut self, kernels: &[CardKernel], played: &mut Cards, record_of: impl Fn(usize) -> Record<'r>);
}

pub struct Kernel {
    /// One for each pattern.
    cards: Vec<CardKernel>,
    /// `None` for grids.
    table: Option<Table>,
}

struct Table {
    record_template: RecordTemplate,
    rules: RowRules,
    columns: Vec<usize>,
}

#[derive(Default)]
pub struct Worker {
    played: Cards,
    table: Option<(Batch, RowRules)>,
}

impl Kernel {
    pub fn learn(
        deck: &Deck,
        options: &DeckOptions,
        calls: &Called,
        patterns: &[&WinningSets],
        sample_records: &SampleRecords,
    ) -> Option<Self> {
        let (reader, Called::Balls(calls)) = (&deck.reader, calls) else { return None };
        match (&deck.source, reader.shape) {
            (Source::Grids, Shape::Grid { .. })
                if !reader.free_centre && !reader.by_columns && !sample_records.is_small() =>
            {
                let first_row =
                    sample_records.records().next().and_then(|card| card.lines().next()).unwrap_or_default();
                let delimiter = first_row.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b' ');
                let cards = patterns
                    .iter()
                    .map(|winning_sets| CardKernel::for_grids(reader.shape, calls, winning_sets, delimiter));
                Some(Self { cards: cards.collect::<Option<_>>()?, table: None })
            }
            (Source::Columns(columns), _) if columns.len() > 1 => {
                let rules = RowRules::new(reader, columns.len(), deck.guessed_centre(options).is_some())?;
                let cards =
                    patterns.iter().map(|winning_sets| CardKernel::for_rows(rules.places.clone(), calls, winning_sets));
                let cards = cards.collect::<Option<_>>()?;
                Some(Self {
                    cards,
                    table: Some(Table {
                        record_template: RecordTemplate::learn(sample_records, None)?,
                        rules,
                        columns: columns.clone(),
                    }),
                })
            }
            _ => None,
        }
    }

    pub fn process(
        &self,
        binding: &Binding,
        worker: &mut Worker,
        records: &mut Records,
        mut player: impl Player,
    ) -> ChunkResult {
        let Some(table) = &self.table else { return self.judge_grids(&mut worker.played, records, &mut player) };
        let (batch, rules) = worker.table.get_or_insert_with(|| {
            let wanted = WantedColumns {
                as_text: binding.columns().chain([0]).collect(),
                as_codes: table.columns.clone(),
                is_tidy: true,
            };
            (Batch::new(&table.record_template, records.layout(), wanted), table.rules.clone())
        });
        let mut rows =
            Rows { player, kernels: &self.cards, played: &mut worker.played, rules, text: records.chunk().text };
        run_fast_path(&mut rows, batch, records)
    }

    fn judge_grids(&self, played: &mut Cards, records: &mut Records, player: &mut impl Player) -> ChunkResult {
        let bytes = records.chunk().text.as_bytes();
        let Some(line_end) = records.chunk().kernel_line_end() else {
            return records.each_before(usize::MAX, |record| player.process(record));
        };
        // The general path reads the first card, and leaves off just where the next one starts.
        let mut detour = 1;
        while records.position() < bytes.len() {
            let rest = &bytes[records.position()..];
            let next_card = records.position() + rest.len() - rest.trim_ascii_start().len();
            records.each_before(next_card + detour, |record| player.process(record))?;
            loop {
                self.cards[0].run(bytes, records.position(), line_end, played);
                player.add_played(&self.cards, played, |_| Record::computed());
                records.seek(played.end);
                if played.is_stuck {
                    break;
                }
            }
            detour = DETOUR;
        }
        Ok(())
    }
}

/// The work on a chunk of a table.
struct Rows<'a, P> {
    player: P,
    kernels: &'a [CardKernel],
    played: &'a mut Cards,
    rules: &'a mut RowRules,
    text: &'a str,
}

impl<P: Player> FastPath for Rows<'_, P> {
    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let text = self.text;
        let is_odd = |&row: &usize| !batch.plain()[row] || is_total(&text[batch.field(row, 0)]);
        let rows = first..(first..batch.count()).find(is_odd).unwrap_or(batch.count());
        self.kernels[0].play_rows(&batch.row_codes()[rows], self.rules, self.played);
        self.player.add_played(self.kernels, self.played, |card| batch.record(text, first + card));
        self.played.wins.len()
    }

    fn process(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        self.player.process(record);
        for &code in place.iter().flat_map(|&row| &batch.row_codes()[row]).filter(|&&code| code > HIGHEST_NUMBER) {
            batch.codes().text(code).and_then(|text| read_cell(&text)).inspect(|&cell| self.rules.learn(code, cell));
        }
    }
}
