//! `--long`: finds the word and the id in a table that has a row for each word of a group.

use super::options::WordOptions;
use super::schema::WordSchema;
use crate::error::{Result, stop};
use crate::input::{Candidate, SampleRecords};
use crate::text::{decimal, excerpt};

/// `names` are those that a column of words is known to have.
pub fn candidates(
    options: &WordOptions,
    sample_records: &SampleRecords,
    names: &[&str],
) -> Result<Vec<Candidate<WordSchema>>> {
    let layout = &sample_records.layout;
    let flagged = layout.require_all(&options.columns, "--column")?;
    let named = if flagged.is_empty() { Vec::from_iter(layout.find_usual(names)) } else { flagged };
    let mut ids = sample_records.candidate((), &named)?.layout.id;
    let is_index = |column: usize| column == 0 && layout.columns.len() > 2 && sample_records.is_index(0);
    let mut others: Vec<usize> = (0..layout.columns.len().min(1000))
        .filter(|column| !named.contains(column) && !ids.contains(column) && !is_index(*column))
        .collect();
    let is_sure = !named.is_empty() && (!ids.is_empty() || others.len() == 1);
    // An `id` that numbers the rows is no group's, if there is a `group` beside it.
    if let Some(group) = layout.find_usual(&["groupid", "group"]).filter(|_| sample_records.options.id.is_empty()) {
        others.retain(|&column| column != group);
        ids = vec![group];
    }
    if ids.is_empty() && !others.is_empty() {
        ids.push(others.remove(0));
    }
    others.retain(|&column| sample_records.share(|row| decimal(row.field(column)).is_some()) <= 0.6);
    let words = if named.is_empty() && others.len() == 1 { others } else { named };
    if ids.is_empty() || words.is_empty() {
        let columns = layout.describe_columns();
        stop!(
            Unrecognised,
            "--long needs a group and a word in each row, and {columns}; name them with --id and --column"
        );
    }
    let first = sample_records.records().next().map_or("", |row| row.text);
    let mut candidate = sample_records.candidate(WordSchema::Rows(words.clone()), &words)?.named(is_sure);
    (candidate.layout.id, candidate.layout.grouped) = (ids, true);
    let first_stands_alone =
        sample_records.under(&candidate.layout).records().next().is_some_and(|group| group.rows().len() == 1);
    let may_be_header =
        !layout.has_header && !layout.is_json() && sample_records.options.header.is_none() && first_stands_alone;
    let pins = [layout.column_flag("--id", &candidate.layout.id), layout.column_flag("--column", &words)];
    let notices = [
        may_be_header
            .then(|| format!("the first line, {}, is read as a group; pass --header if it is none", excerpt(first))),
        (!is_sure && layout.columns.len() > 2).then(|| {
            format!("the columns are a guess; pin them with {}", pins.map(Option::unwrap_or_default).join(" "))
        }),
    ];
    Ok(vec![candidate.with_notices(notices.into_iter().flatten())])
}
