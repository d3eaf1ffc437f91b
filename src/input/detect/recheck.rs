//! Checks a guess that the sample did not settle.
//!
//! Where the winner has a runner-up, later records are graded under both, to warn if the wrong one was chosen.

use super::candidate::Candidate;
use super::detector::Detection;
use super::dyn_record_kind::{AnySchema, DynRecordKind};
use super::grade::{Grade, Grader};
use super::input_group::InputGroup;
use super::record_kind::RecordKind;
use crate::input::chunk::Chunk;
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::Records;

/// A lead of this many points, for either candidate, settles the question.
const DECISIVE_LEAD: i64 = 100;
/// No more chunks than this are graded, even if the question is still open.
const MAX_CHUNKS: usize = 64;
/// The user is warned if the runner-up leads by this much, which is one record that only the winner misreads.
const MIN_LEAD_FOR_NOTICE: i64 = (Grade::SOUND.points - Grade::MISFIT.points) as i64;

/// How the winner and the runner-up of one input group compare on the records so far.
#[derive(Default)]
pub struct Recheck {
    /// The points by which the runner-up is ahead. It is negative if the winner is.
    runner_up_lead: i64,
    chunks_graded: usize,
}

impl Recheck {
    /// Grades a chunk that had problems. A wrong guess that causes none cannot be found out.
    pub fn add<Kind: RecordKind>(&mut self, record_kind: &Kind, detection: &Detection<Kind::Schema>, chunk: Chunk) {
        self.grade_chunk(record_kind, &detection.input_group, chunk);
    }

    fn grade_chunk(&mut self, record_kind: &dyn DynRecordKind, group: &InputGroup, chunk: Chunk) {
        let Some(runner_up) = &group.runner_up else { return };
        let is_settled = self.runner_up_lead.abs() >= DECISIVE_LEAD || self.chunks_graded == MAX_CHUNKS;
        if is_settled || !are_cut_alike(&group.candidate.layout, &runner_up.candidate.layout) {
            return;
        }
        if differ_only_in_start(record_kind, &group.candidate, &runner_up.candidate) {
            return;
        }
        self.runner_up_lead +=
            lost_points(record_kind, &group.candidate, chunk) - lost_points(record_kind, &runner_up.candidate, chunk);
        self.chunks_graded += 1;
    }

    /// The notice for the end of the run, if the runner-up has turned out better.
    pub fn notice<Schema>(&self, detection: &Detection<Schema>) -> Option<String> {
        let flags = &detection.input_group.runner_up.as_ref()?.flags;
        if self.runner_up_lead < MIN_LEAD_FOR_NOTICE {
            return None;
        }
        Some(format!("the guess seems to be wrong, since the whole input fits {flags} better; run again with that"))
    }
}

/// Whether a chunk of whole records under one layout is also whole records under the other.
fn are_cut_alike(one: &Layout, other: &Layout) -> bool {
    let is_by_line =
        |layout: &Layout| matches!(layout.framing, Framing::Lines | Framing::Table { .. }) && !layout.grouped;
    (one.framing == other.framing && one.grouped == other.grouped) || (is_by_line(one) && is_by_line(other))
}

/// Whether two candidates differ only in what they make of the first lines, such as a title or a header. Later records
/// cannot tell those apart.
fn differ_only_in_start(
    record_kind: &dyn DynRecordKind,
    one: &Candidate<AnySchema>,
    other: &Candidate<AnySchema>,
) -> bool {
    let shape = |layout: &Layout| (layout.framing, layout.split, layout.columns.len(), layout.id.clone());
    let schema_flags = |candidate: &Candidate<AnySchema>| record_kind.flags(&candidate.schema, &one.layout);
    // The columns of a group or of JSON are found by their names, which the flags do not show in full.
    let goes_by_position = !one.layout.grouped && !one.layout.is_json();
    goes_by_position && shape(&one.layout) == shape(&other.layout) && schema_flags(one) == schema_flags(other)
}

/// The points that the records of `chunk` lose under `candidate`.
fn lost_points(record_kind: &dyn DynRecordKind, candidate: &Candidate<AnySchema>, chunk: Chunk) -> i64 {
    let mut grade = record_kind.grade_fn(&candidate.schema);
    let mut grades = Grader::default();
    // A record that is over a limit ends the input anyway.
    let _ =
        Records::new(chunk, &candidate.layout, &mut Fields::default()).for_each(|record| grade(record, &mut grades));
    grades.lost_points() as i64
}
