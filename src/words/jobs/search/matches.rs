//! The words that match: as a worker finds them in a chunk, and as rows.

use std::ops::Range;

use super::criteria::Criteria;
use super::matcher::WordFit;
use crate::engine::CommittedChunk;
use crate::error::Result;
use crate::output::{Column, KeySet, Value};

/// The row for one word that matches.
#[derive(Default)]
pub struct MatchRow {
    word: String,
    fit: WordFit,
}

pub fn columns(criteria: &Criteria) -> Vec<Column<MatchRow>> {
    let mut columns: Vec<Column<MatchRow>> = vec![
        Column::text("word", |row| Value::Text(&row.word)),
        Column::integer("length", |row| Value::count(row.fit.length)),
    ];
    if criteria.rack.is_some() {
        columns.push(Column::integer("blanks", |row| Value::count(row.fit.play.blanks)));
    }
    if criteria.tile_values.is_some() {
        columns.push(Column::integer("score", |row| Value::integer(row.fit.play.score)));
    }
    columns
}

/// The matches in one chunk. They become rows only when the chunk is committed, because an earlier chunk may have the
/// same words.
#[derive(Default)]
pub struct ChunkMatches {
    /// The words, end to end.
    words: String,
    matches: Vec<ChunkMatch>,
}

struct ChunkMatch {
    /// Where the word is in `ChunkMatches::words`.
    word: Range<usize>,
    fit: WordFit,
    /// Where its record starts in the chunk.
    record_offset: usize,
}

impl ChunkMatches {
    #[inline]
    pub fn add(&mut self, word: &str, fit: WordFit, record_offset: usize) {
        let start = self.words.len();
        self.matches.push(ChunkMatch { word: start..start + word.len(), fit, record_offset });
        self.words.push_str(word);
    }

    /// Adds a row for each word that is not `listed` yet, and forgets the matches.
    pub fn commit(&mut self, listed: &mut KeySet, chunk: &mut CommittedChunk<MatchRow>) -> Result<()> {
        let mut row = MatchRow::default();
        for ChunkMatch { word, fit, record_offset } in self.matches.drain(..) {
            let word = &self.words[word];
            let (_, is_new) = listed.insert(word.as_bytes());
            if is_new {
                word.clone_into(&mut row.word);
                row.fit = fit;
                // No column shows the record's ordinal, so its place in the chunk does not matter.
                let origin = chunk.origin(record_offset, None, 0);
                chunk.collector.add_row(&origin, &row, 1)?;
            }
        }
        self.words.clear();
        Ok(())
    }
}
