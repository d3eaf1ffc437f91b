//! The candidates for an input of plain lines. A line may be all words, or a word with a count or a definition.

use super::evidence::{MAJORITY, NEARLY_ALL, WORD_NAMES, first_line, is_plain_word};
use crate::error::{Result, stop};
use crate::input::{Candidate, SampleRecords};
use crate::text::{decimal, excerpt, is_one_of};
use crate::words::read::schema::{TextHolds, WordSchema};

/// In a list this long, a first line that says `word` is far more likely a header than an entry.
const MIN_LINES_BELOW_HEADER: usize = 20;
/// What pandas and R are likely to have called the only column of a list.
const LIKELY_HEADERS: [&str; 4] = ["word", "words", "x", "V1"];
/// If more than this share of the lines are not plain words, the lines are groups.
const GROUP_SHARE: f64 = 0.5;
/// Among fewer lines than this, it may be chance that only the first has a capital.
const MIN_LINES_FOR_TITLE_CASE: usize = 6;

pub fn candidates(sample_records: &SampleRecords, holds: TextHolds) -> Result<Vec<Candidate<WordSchema>>> {
    let plain = sample_records.candidate(WordSchema::Line, &[0])?;
    if sample_records.layout.has_header && sample_records.options.header.is_none() {
        return Ok(Vec::from_iter(with_detected_header(plain, sample_records, holds)));
    }
    let notice = match holds {
        TextHolds::Group => title_notice(sample_records),
        TextHolds::OneWord => more_than_a_word_notice(sample_records)?,
    };
    let whole_lines = plain.clone().with_notices(header_notice(sample_records)).with_notices(notice);
    let mut candidates = vec![whole_lines];
    if sample_records.options.delimiter.is_none() {
        for partial in partial_line_candidates(&plain, sample_records, holds) {
            // If most lines have such a form, they are less likely to be meant whole.
            candidates[0] = candidates[0].clone().rare(true);
            candidates.push(partial);
        }
    }
    Ok(candidates)
}

/// The candidate for a layout that takes the first line for a header, unless that line may as well be a word.
fn with_detected_header(
    plain: Candidate<WordSchema>,
    sample_records: &SampleRecords,
    holds: TextHolds,
) -> Option<Candidate<WordSchema>> {
    let layout = &sample_records.layout;
    let name = &layout.columns[0];
    let is_above_groups =
        holds == TextHolds::Group && sample_records.share(|line| !is_plain_word(line.text.trim())) > GROUP_SHARE;
    let is_header = sample_records.count() >= MIN_LINES_BELOW_HEADER
        || is_above_groups
        || decimal(name).is_some()
        || sample_records.has_quoted_header();
    if !is_header {
        return None;
    }
    let may_be_word = layout.find_usual(&WORD_NAMES).is_some() && !is_above_groups;
    let notice = may_be_word
        .then(|| format!("the first line, {}, is taken for a header; --no-header reads it as a word", excerpt(name)));
    Some(plain.named(true).with_notices(notice))
}

/// The candidates that take only one word of each line, for those forms that most lines have.
fn partial_line_candidates(
    plain: &Candidate<WordSchema>,
    sample_records: &SampleRecords,
    holds: TextHolds,
) -> Vec<Candidate<WordSchema>> {
    let is_group = holds == TextHolds::Group;
    let is_word = |text: &str| decimal(text).is_none() && (!is_group || is_plain_word(text.trim()));
    let mut candidates = Vec::new();
    for schema in [WordSchema::CountAfter, WordSchema::CountBefore] {
        if sample_records.share(|line| schema.word_in(line.text).is_some_and(is_word)) > MAJORITY {
            let notice = "each line is read as a word and its count; --delimiter none reads every field as a word";
            candidates.push(plain.with_schema(schema).with_notices(is_group.then_some(notice)));
        }
    }
    if !is_group && sample_records.share(|line| is_word_and_definition(line.text)) > MAJORITY {
        let notice = "each line is read as a word and its definition; --delimiter none reads it whole";
        candidates.push(plain.with_schema(WordSchema::FirstWord).with_notices([notice]));
    }
    candidates
}

/// Whether a line is a word in capitals and then some prose, as in the lexicons of word games.
fn is_word_and_definition(line: &str) -> bool {
    let Some((word, definition)) = line.trim().split_once(' ') else { return false };
    word.len() > 1
        && !word.contains(char::is_lowercase)
        && is_plain_word(word)
        && definition.contains(char::is_lowercase)
}

/// A notice if the first line, which is read as a word, may be the name of the column.
fn header_notice(sample_records: &SampleRecords) -> Option<String> {
    let first = first_line(sample_records).trim();
    let may_be_header = sample_records.options.header.is_none() && is_one_of(first, &LIKELY_HEADERS);
    may_be_header
        .then(|| format!("the first line, {}, is read as a word; pass --header if it names the column", excerpt(first)))
}

/// A notice if the first line, which is read as a group, may be a title.
fn title_notice(sample_records: &SampleRecords) -> Option<&'static str> {
    let first = first_line(sample_records);
    let may_be_title = first.contains(' ')
        && has_capital(first)
        && sample_records.count_in_first_input() > 1
        && sample_records.options.header.is_none()
        && (first_line_stands_out(sample_records) || first_line_is_set_apart(sample_records));
    may_be_title.then_some("the first line is read as a group; if it is a title, pass --skip-lines 1")
}

/// Whether the other lines are written differently from a first line that has a capital: without capitals, with
/// punctuation, or in quotes.
fn first_line_stands_out(sample_records: &SampleRecords) -> bool {
    let first = first_line(sample_records);
    let others = || sample_records.records().skip(1).map(|line| line.text);
    let has_punctuation = |line: &str| line.contains([',', ';', '\t', '[', '(']);
    (sample_records.count() >= MIN_LINES_FOR_TITLE_CASE && !others().any(has_capital))
        || (!has_punctuation(first) && others().all(has_punctuation))
        || (!first.contains('"') && others().last().is_some_and(|last| last.contains('"')))
}

/// Whether exactly one blank line follows the first line.
fn first_line_is_set_apart(sample_records: &SampleRecords) -> bool {
    let is_blank = sample_records.text().lines().take(3).map(|line| line.trim().is_empty());
    is_blank.eq([false, true, false])
}

fn has_capital(line: &str) -> bool {
    line.contains(char::is_uppercase)
}

/// A notice if the lines of a word list seem to hold more than a word, and an error if they plainly are a table.
fn more_than_a_word_notice(sample_records: &SampleRecords) -> Result<Option<&'static str>> {
    if sample_records.options.delimiter.is_some() {
        return Ok(None);
    }
    let share_with_delimiters = |min: usize| {
        sample_records
            .share(|line| !line.text.starts_with(['"', '[']) && line.text.matches([',', ';', '\t', '|']).count() >= min)
    };
    if share_with_delimiters(2) > NEARLY_ALL {
        stop!(
            Unrecognised,
            "the lines have several columns; name the one with the words with --column, or pass --delimiter none"
        );
    }
    if share_with_delimiters(1) > MAJORITY {
        return Ok(Some("each line is read whole, as one word; if it has columns, name one with --column"));
    }
    // A title can outnumber the rows of a very short table, so one such line is enough.
    if sample_records.share(|line| has_quoted_cells(line.text)) > 0.0 {
        return Ok(Some("a line with several cells in quotes is read as one word; if it has columns, pass --column"));
    }
    if sample_records.share(|line| line.text.split_whitespace().count() > 2) > MAJORITY {
        return Ok(Some("each line is read whole, as one word; --delimiter space --column 1 takes only its first"));
    }
    Ok(None)
}

fn has_quoted_cells(line: &str) -> bool {
    line.starts_with('"') && ["\",\"", "\" \""].iter().any(|between| line.contains(between))
}
