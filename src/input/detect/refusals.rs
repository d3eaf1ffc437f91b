//! The error for an input that no candidate explains. Each layout fails for a reason of its own, and the user should
//! get the one that says most about the file.

use super::candidate::Candidate;
use super::context::DetectionContext;
use super::dyn_record_kind::AnySchema;
use super::proposal::ProposedInput;
use super::sample::SampledInput;
use super::sample_records::SampleRecords;
use crate::error::{Error, ErrorKind, Result, stop};
use crate::input::formats::json;
use crate::input::layout::Layout;
use crate::input::limits::RECORD_LIMIT;
use crate::input::record::Record;
use crate::input::rows::OverLimit;
use crate::text::excerpt;

const QUOTED_ROWS_FIX: &str =
    "each row is in one pair of quotes, as a spreadsheet saves a file that it has opened as one column; remove them";

/// The first reason of each kind that the layouts have given.
#[derive(Default)]
pub struct Refusals {
    failed_guess: Option<Error>,
    /// Why the record kind had no candidate for a layout.
    of_record_kind: Option<Error>,
    /// An error that quotes the first record, or names the limit that it is over.
    first_record: Option<Error>,
    /// Whether that record is of a layout that has the columns which the flags or the usual names ask for.
    has_found_columns: bool,
    /// Whether the record kind has found nothing in the columns of JSON objects.
    has_refused_objects: bool,
}

impl Refusals {
    pub fn add_failed_guess(&mut self, message: &str) {
        self.failed_guess.get_or_insert_with(|| Error::unrecognised(message));
    }

    pub fn add_of_record_kind(&mut self, error: Error, layout: &Layout) {
        self.has_refused_objects |= layout.is_json() && layout.has_names();
        // Another layout has the columns, so it would not be true to say that the input lacks them.
        if !self.has_found_columns {
            self.of_record_kind.get_or_insert(error);
        }
    }

    /// Notes the first record of a layout, in case nothing can be read. `candidate` is the layout's likeliest.
    pub fn add_first_record(
        &mut self,
        context: &DetectionContext,
        candidate: Option<&Candidate<AnySchema>>,
        sample_records: &SampleRecords,
        input: ProposedInput,
    ) {
        if self.first_record.is_none() {
            let named = candidate.filter(|candidate| candidate.is_named());
            self.first_record = first_record_error(context, named, sample_records, input);
            self.has_found_columns = named.is_some() && self.first_record.is_some();
        }
    }

    pub fn has_failed_guess(&self) -> bool {
        self.failed_guess.is_some()
    }

    /// Whether the input has columns, and none of them holds what is looked for.
    pub fn lacks_data(&self) -> bool {
        self.has_failed_guess() || self.has_refused_objects
    }

    pub fn has_first_record(&self) -> bool {
        self.first_record.is_some()
    }

    pub fn into_error(self, context: &DetectionContext) -> Error {
        let vocabulary = &context.vocabulary;
        match self.first_record {
            Some(over_limit) if over_limit.kind() == ErrorKind::Limit => over_limit,
            first_record => self.failed_guess.or(self.of_record_kind).or(first_record).unwrap_or_else(|| {
                Error::unrecognised(format!("no {} can be read; {}", vocabulary.noun, vocabulary.fix))
            }),
        }
    }
}

/// Refuses JSON that is nested too deep to have an end, and so seems to hold no records.
pub fn check_nesting(input: SampledInput) -> Result<()> {
    let sample = input.sample;
    if let Some(start) = sample.content_start(input.start)
        && json::value_end(sample.text.as_bytes(), start).is_err()
    {
        stop!(Limit, "line {}: {}", sample.line_number(start), OverLimit::TOO_DEEP);
    }
    Ok(())
}

/// `None` if the input has no record. `named` is a candidate that a name points to, which can say what is wrong.
fn first_record_error(
    context: &DetectionContext,
    named: Option<&Candidate<AnySchema>>,
    sample_records: &SampleRecords,
    input: ProposedInput,
) -> Option<Error> {
    let layout = &input.proposal.layout;
    // Records that were rewritten all count as standing on the line where their text starts.
    let line_of =
        |offset: usize| input.sample.line_number(layout.start + if layout.rewritten.is_some() { 0 } else { offset });
    let limit_error =
        |offset: usize, message: &str| Error::new(ErrorKind::Limit, format!("line {}: {message}", line_of(offset)));

    if sample_records.count_in_first_input() == 0 {
        if let Some(over_limit) = sample_records.over_limit() {
            return Some(limit_error(over_limit.offset, over_limit.message));
        }
        let is_too_long = !input.sample.is_complete && input.sample.text.len() > RECORD_LIMIT;
        return is_too_long.then(|| limit_error(0, OverLimit::too_long(layout)));
    }

    let record = sample_records.records().next()?;
    let line = line_of(record.offset);
    let noun = context.vocabulary.noun;
    if let Some(candidate) = named
        && record.flaw.is_none()
        && let Some(Err(why)) = context.record_kind.describe(&candidate.schema, &record).into_iter().next()
    {
        return Some(Error::unrecognised(format!("no {noun} can be read; on line {line}, {why}")));
    }
    let flaw = record.flaw.map(|flaw| format!(": {flaw}")).unwrap_or_default();
    let fix = if is_quoted_row(&record) { QUOTED_ROWS_FIX } else { context.vocabulary.fix };
    Some(Error::unrecognised(format!("no {noun} can be read (line {line} is {}{flaw}); {fix}", excerpt(record.text))))
}

/// Whether a record is one quoted field that has a table's delimiters in it.
fn is_quoted_row(record: &Record) -> bool {
    let inside = record.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| inside.contains([',', ';', '\t']) && !inside.replace("\"\"", "").contains('"'))
}
