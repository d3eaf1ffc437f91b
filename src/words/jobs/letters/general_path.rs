//! The general path of `words letters`, which counts the letters of one record.

use super::row::{LetterRow, LetterTotals};
use crate::input::{Record, Tree};
use crate::output::Sink;
use crate::words::fast::word_list::WordListReader;
use crate::words::read::counter::LetterCounter;
use crate::words::read::detect::WordKind;
use crate::words::read::schema::{UNREADABLE, WordSchema};
use crate::words::read::weights::Weights;
use crate::words::sequence::LetterSequence;

/// The record job of `words letters`.
pub struct LettersJob {
    pub kind: WordKind,
    pub is_weighted: bool,
    /// The column that `--weight` names.
    pub weight_column: Option<String>,
    pub by_position: bool,
}

pub struct LettersPlan {
    pub schema: WordSchema,
    pub weights: Weights,
    /// `None` if the input has no fast path.
    pub fast_plan: Option<WordListReader>,
}

#[derive(Default)]
pub struct LettersScratch {
    counter: LetterCounter,
    sequence: LetterSequence,
    tree: Tree,
    /// What this thread has counted since it was last collected.
    pub totals: LetterTotals,
}

impl LettersJob {
    pub fn count_record(
        &self,
        plan: &LettersPlan,
        scratch: &mut LettersScratch,
        record: &Record,
        sink: &mut Sink<LetterRow>,
    ) {
        let weight = match plan.weights.of(record) {
            Ok(weight) => weight,
            Err(why) => {
                // A flaw of the whole record is the likelier cause, and so the better message.
                sink.problem(record, UNREADABLE, || record.flaw.map_or(why, str::to_owned));
                sink.end_records(1);
                return;
            }
        };
        let LettersScratch { counter, sequence, tree, totals } = scratch;
        let options = &self.kind.options;
        plan.schema.read_list_entry(record, tree, sink, |word| {
            if self.by_position {
                sequence.fill(word, counter.splitter(options.rules));
                if options.takes_length(sequence.len()) {
                    totals.positions.add_word(sequence, weight);
                }
            } else if counter.count(word, options) {
                totals.letters.add_word(&counter.bag, weight);
            }
        });
    }
}
