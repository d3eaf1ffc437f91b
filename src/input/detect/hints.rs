//! Looks for a flag that would help with a sample that reads badly.

use super::context::DetectionContext;
use super::cost::FEW_RECORDS;
use super::grade::{Grade, Grader};
use super::ranking::rank_candidates;
use super::sample::SampledInput;
use crate::text::joined;

/// No more hints than this are named.
const MAX_HINTS: usize = 3;
/// A hint is tried on no more inputs than this.
const MAX_INPUTS_TRIED: usize = 20;
/// No hint is tried if one of their samples is longer than this.
const MAX_BYTES_TRIED: usize = 1 << 20;
/// A hint works if this share of the records then have no complaint.
const MIN_GOOD_SHARE: f64 = 0.8;

/// Whether the winner's grades suggest that the sample is misread. A few faulty records do not, since those are what
/// the user is looking for.
pub fn seems_misread(grades: &Grader) -> bool {
    match grades.records {
        0 => false,
        1 => grades.good_records == 0 && grades.best_points <= Grade::ODD.points,
        2..FEW_RECORDS => grades.good_records == 0,
        _ => !grades.reads_well(),
    }
}

/// Tries the record kind's hints on `inputs`, and names those that work: "it reads well with --base 0".
pub fn suggest_flags(context: &DetectionContext, inputs: &[SampledInput]) -> Option<String> {
    let inputs = &inputs[..inputs.len().min(MAX_INPUTS_TRIED)];
    if inputs.iter().any(|input| input.sample.text.len() > MAX_BYTES_TRIED) {
        return None;
    }
    let mut working = Vec::new();
    for hint in context.record_kind.hints() {
        let ranked = rank_candidates(&DetectionContext::new(&*hint.record_kind, context.options), inputs);
        if ranked.is_ok_and(|ranked| is_convincing(&ranked[0].score.grades)) {
            working.push(hint.flags);
        }
        if working.len() == MAX_HINTS {
            break;
        }
    }
    (!working.is_empty()).then(|| format!("it reads well with {}", joined(working, ", or with ")))
}

/// A larger board or a laxer rule makes nearly anything legal, so the records must also give confidence.
fn is_convincing(grades: &Grader) -> bool {
    grades.records > 0 && grades.good_share() >= MIN_GOOD_SHARE && grades.explains_sample()
}
