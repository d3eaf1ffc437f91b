//! What the quick path learns of a log from its sample, and the reader that each worker makes from that.

use super::keys::{Boards, Keys};
use crate::game::fast::log_reader::GameReader;
use crate::game::fast::{FOREIGN, Slot, Spelling, cells};
use crate::game::jobs::moves::general::{General, Plan};
use crate::game::jobs::moves::verdict::Verdict;
use crate::game::moves::MoveList;
use crate::game::read::log::schema::{LogSchema, Source};
use crate::input::{Batch, Layout, Record, RecordTemplate, SampleRecords, WantedColumns};
use crate::output::Binding;
use crate::text::commonest;

pub struct Kernel {
    record_template: RecordTemplate,
    coded_columns: Vec<usize>,
    /// With a row per move: the column of the players, if their names may be too many or too long for codes.
    named_movers: Option<usize>,
    /// How most lists of a tic-tac-toe log are written, if that is short and plain.
    spelling: Option<Spelling>,
}

/// Reads and plays the games of a batch.
pub struct Reader {
    games: GameReader,
    pub(super) keys: Keys,
}

impl Kernel {
    pub fn learn(job: &General, sample_records: &SampleRecords, schema: &LogSchema) -> Option<Self> {
        if schema.has_own_rules {
            return None;
        }
        let is_tic_tac_toe = matches!(Boards::new(job.options.rules, &job.extras)?, Boards::TicTacToe(_));
        let Source::List(column) = schema.source else {
            let record_template = RecordTemplate::learn(sample_records, None)
                .filter(|record_template| !matches!(record_template, RecordTemplate::Lines))?;
            let has_names = |&column: &usize| sample_records.share(|game| game.field(column).len() > 1) > 0.0;
            let named_movers = schema.long.and_then(|long| long.mover).filter(has_names);
            return Some(Self {
                record_template,
                coded_columns: cells::coded_columns(schema)?,
                named_movers,
                spelling: None,
            });
        };
        let (record_template, reader, mut list) =
            (RecordTemplate::learn(sample_records, Some(column))?, &schema.reader, MoveList::default());
        let is_like_the_rest =
            |game: &Record| !sample_records.layout.is_json() || game.is_quoted(column) != record_template.has_lists();
        let seen: Vec<_> =
            (sample_records.records().take(100).filter(|game| game.flaw.is_none() && is_like_the_rest(game)))
                .filter_map(|game| {
                    let text =
                        if matches!(record_template, RecordTemplate::Lines) { game.text } else { game.field(column) };
                    Spelling::punctuation_of(text, reader, &mut list)
                })
                .collect();
        let is_plain = is_tic_tac_toe && !reader.numbered_players && reader.padding.is_none_or(|padding| padding < 0);
        let spelling =
            commonest(&seen).filter(|_| is_plain).and_then(|punctuation| Spelling::new(&punctuation, reader));
        Some(Self { record_template, coded_columns: Vec::new(), named_movers: None, spelling })
    }

    pub fn new_reader(&self, job: &General, plan: &Plan, layout: &Layout, binding: &Binding) -> (Batch, Reader) {
        let (schema, rules) = (&plan.schema, job.options.rules);
        let compared = plan.expect.map(|(column, _)| column).into_iter().chain(plan.players.into_iter().flatten());
        let shown: Vec<usize> = binding.columns().chain(compared).collect();
        // A spelling reads lines as they come, which is quicker than as fields.
        let is_one_column = schema.source.columns().len() == 1
            && !(self.spelling.is_some() && matches!(self.record_template, RecordTemplate::Lines));
        let read = schema.source.columns().iter().copied().filter(|_| is_one_column).chain(self.named_movers);
        let wanted = WantedColumns {
            as_text: read.chain(shown.clone()).collect(),
            as_codes: self.coded_columns.clone(),
            is_tidy: true,
        };
        let boards = Boards::new(rules, &job.extras).expect("a kernel is learnt only where there are boards for it");
        let reader = Reader {
            games: GameReader::new(schema, shown, plan.expect.is_some()),
            keys: Keys::new(boards, rules, &job.extras),
        };
        (Batch::new(&self.record_template, layout, wanted), reader)
    }

    pub fn read(&self, reader: &mut Reader, batch: &Batch, text: &str, job: &General) {
        reader.keys.fill(&mut reader.games, self.spelling.as_ref(), batch, text, &job.extras);
    }
}

impl Reader {
    /// A tic-tac-toe game's cells and its fingerprint.
    #[inline(always)]
    pub fn slot(&self, game: usize) -> Option<(&Slot, u16)> {
        self.keys.slot(game).map(|slot| (slot, self.keys.fingerprints[game]))
    }

    /// Takes a game that the general path has judged. If it is legal and could not be read, it is one to learn from.
    pub fn learn_from(&mut self, record: &Record, verdict: &Verdict, batch: &Batch, text: &str, game: usize) {
        if self.keys.fingerprints[game] >= FOREIGN && verdict.fault.is_none() && verdict.skipped == 0 {
            self.games.miss(record, batch, text, game);
        }
    }
}
