//! Finds the word of each record of a batch. It is the first step of every fast path for a word list.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::short_number::number_before;
use crate::input::{Batch, Layout, RecordTemplate, SampleRecords, WantedColumns};
use crate::words::letters::LetterRules;
use crate::words::read::schema::{R_MISSING, WordSchema};

/// What the fast path has learnt from the sample of a word list.
pub struct WordListReader {
    template: RecordTemplate,
    schema: WordSchema,
    /// The column that holds the word. A plain line is column 0.
    column: usize,
    pub alphabet: Alphabet,
}

impl WordListReader {
    /// `None` if the input has no fast path, as when its words are in several columns.
    pub fn learn(schema: &WordSchema, rules: LetterRules, sample_records: &SampleRecords) -> Option<Self> {
        let template = RecordTemplate::learn(sample_records, None)?;
        let column = match schema.columns() {
            [] => 0,
            &[column] => column,
            _ => return None,
        };
        let words: String =
            sample_records.records().filter_map(|record| schema.word_in(record.field(column))).collect();
        let alphabet = Alphabet::for_single_words(&words, rules)?;
        Some(Self { template, schema: schema.clone(), column, alphabet })
    }

    /// A batch that finds the words, and the fields of `other_column`.
    pub fn new_batch(&self, layout: &Layout, other_column: Option<usize>) -> Batch {
        let as_text = other_column.into_iter().chain([self.column]).collect();
        let columns = WantedColumns { as_text, ignores_padding: true, ..WantedColumns::default() };
        Batch::new(&self.template, layout, columns)
    }

    /// Replaces `words` with the range in `text` of each record's word. An empty range leaves its record to the general
    /// path.
    pub fn find_words(&self, batch: &Batch, text: &str, words: &mut Vec<Range<usize>>) {
        let fields = batch.fields(0, self.column).map(Option::unwrap_or_default);
        words.clear();
        match self.schema {
            WordSchema::Line => words.extend(fields),
            // Only the general path can tell whether `NA` is a word or a missing one.
            WordSchema::Columns(_) => {
                words.extend(fields.map(|cell| if &text[cell.clone()] == R_MISSING { 0..0 } else { cell }));
            }
            WordSchema::CountAfter => words.extend(
                fields
                    .map(|line| word_before_count(text.as_bytes(), &line).unwrap_or_else(|| self.word_in(text, line))),
            ),
            _ => words.extend(fields.map(|line| self.word_in(text, line))),
        }
    }

    fn word_in(&self, text: &str, line: Range<usize>) -> Range<usize> {
        let word = self.schema.word_in(&text[line]).unwrap_or(&text[..0]);
        // The word is a slice of `text`, so its address gives its offset.
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    }
}

/// The word of a line such as `the 4271`, if it has no spaces at its ends and its count is short.
#[inline(always)]
fn word_before_count(bytes: &[u8], line: &Range<usize>) -> Option<Range<usize>> {
    let space = line.end - number_before(bytes, line.end)?.digits - 1;
    let has_word = space > line.start && bytes[line.start].is_ascii_graphic();
    (has_word && matches!(bytes[space], b' ' | b'\t')).then_some(line.start..space)
}
