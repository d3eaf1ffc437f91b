//! The candidate for `--long`, in which a table has a row for each word, and an id says which group the word is in.

use super::evidence::{WORD_NAMES, first_line, holds_numbers, is_assumed_headless, searched_columns};
use crate::error::{Result, stop};
use crate::input::{Candidate, Layout, SampleRecords};
use crate::text::excerpt;
use crate::words::read::options::WordOptions;
use crate::words::read::schema::WordSchema;

/// The usual names of a column that names a group, and not a row.
const GROUP_NAMES: [&str; 2] = ["groupid", "group"];

/// The columns of a long table. Either list is empty if its columns cannot be found.
struct LongColumns {
    ids: Vec<usize>,
    words: Vec<usize>,
    /// Whether names or flags leave no doubt about them.
    is_sure: bool,
}

pub fn candidates(options: &WordOptions, sample_records: &SampleRecords) -> Result<Vec<Candidate<WordSchema>>> {
    let layout = &sample_records.layout;
    let LongColumns { ids, words, is_sure } = find_columns(options, sample_records)?;
    if ids.is_empty() || words.is_empty() {
        let columns = layout.describe_columns();
        stop!(
            Unrecognised,
            "--long needs a group and a word in each row, and {columns}; name them with --id and --column"
        );
    }
    let mut candidate = sample_records.candidate(WordSchema::Rows(words.clone()), &words)?.named(is_sure);
    candidate.layout.id = ids;
    candidate.layout.grouped = true;

    let mut notices = Vec::new();
    if is_assumed_headless(sample_records) && first_group_is_one_row(sample_records, &candidate.layout) {
        let first = excerpt(first_line(sample_records));
        notices.push(format!("the first line, {first}, is read as a group; pass --header if it is none"));
    }
    if !is_sure && layout.columns.len() > 2 {
        let id_flag = layout.column_flag("--id", &candidate.layout.id).unwrap_or_default();
        let column_flag = layout.column_flag("--column", &words).unwrap_or_default();
        notices.push(format!("the columns are a guess; pin them with {id_flag} {column_flag}"));
    }
    Ok(vec![candidate.with_notices(notices)])
}

/// Takes the columns that flags or usual names give. Failing those, the first other column is the id, and the only
/// other column of text holds the words.
fn find_columns(options: &WordOptions, sample_records: &SampleRecords) -> Result<LongColumns> {
    let layout = &sample_records.layout;
    let mut words = layout.require_columns(&options.columns, "--column")?;
    if words.is_empty() {
        words.extend(layout.find_usual(&WORD_NAMES));
    }
    let mut ids = sample_records.candidate((), &words)?.layout.id;
    let is_row_index = |column: usize| column == 0 && layout.columns.len() > 2 && sample_records.is_index(0);
    let mut others: Vec<usize> = searched_columns(layout)
        .filter(|column| !words.contains(column) && !ids.contains(column) && !is_row_index(*column))
        .collect();
    let is_sure = !words.is_empty() && (!ids.is_empty() || others.len() == 1);

    // If there is a column `group`, an `id` beside it numbers the rows and not the groups.
    if sample_records.options.id.is_empty()
        && let Some(group) = layout.find_usual(&GROUP_NAMES)
    {
        others.retain(|&column| column != group);
        ids = vec![group];
    }
    if ids.is_empty() && !others.is_empty() {
        ids.push(others.remove(0));
    }
    others.retain(|&column| !holds_numbers(sample_records, column));
    if words.is_empty() && others.len() == 1 {
        words = others;
    }
    Ok(LongColumns { ids, words, is_sure })
}

/// A header that is read as a record has an id of its own, and so makes a group of one row.
fn first_group_is_one_row(sample_records: &SampleRecords, grouped_layout: &Layout) -> bool {
    sample_records.with_layout(grouped_layout).records().next().is_some_and(|group| group.rows().len() == 1)
}
