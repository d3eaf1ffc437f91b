//! Holds a guess that the sample did not settle against the rest of the input.

use super::grade::{Grade, Grader};
use super::ranking::Detection;
use super::record_kind::RecordKind;
use super::sample_records::Candidate;
use crate::input::chunk::Chunk;
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::Records;

/// A lead of this many points settles it.
const CLEAR_LEAD: i64 = 100;
/// Two readings that are still level after this many chunks will stay so.
const MAX_CHUNKS: usize = 64;

/// How far the second-best reading is ahead of the chosen one.
#[derive(Default)]
pub struct Recheck {
    lead: i64,
    chunks: usize,
}

impl Recheck {
    /// Takes a chunk that had problems. A wrong guess that causes none cannot be found out.
    pub fn add<S: RecordKind>(&mut self, record_kind: &S, detected: &Detection<S::Schema>, chunk: Chunk) {
        let Some((rival, _)) = &detected.rival else { return };
        let is_by_line =
            |layout: &Layout| matches!(layout.framing, Framing::Lines | Framing::Table { .. }) && !layout.grouped;
        let (chosen, other) = (&detected.candidate.layout, &rival.layout);
        let cuts_alike = (chosen.framing, chosen.grouped) == (other.framing, other.grouped)
            || (is_by_line(chosen) && is_by_line(other));
        if !cuts_alike || self.lead.abs() >= CLEAR_LEAD || self.chunks == MAX_CHUNKS {
            return;
        }
        let shortfall = |candidate: &Candidate<S::Schema>| {
            let (mut room, mut grades, mut fields) = (S::Scratch::default(), Grader::default(), Fields::default());
            // A record over a limit ends the input anyway.
            let _ = Records::new(chunk, &candidate.layout, &mut fields)
                .each_before(usize::MAX, |record| record_kind.grade(&candidate.schema, record, &mut room, &mut grades));
            grades.shortfall() as i64
        };
        self.lead += shortfall(&detected.candidate) - shortfall(rival);
        self.chunks += 1;
    }

    pub fn notice<W>(&self, detected: &Detection<W>) -> Option<String> {
        let is_wrong = self.lead >= i64::from(Grade::SOUND.points - Grade::MISFIT.points);
        let (_, flags) = detected.rival.as_ref().filter(|_| is_wrong)?;
        Some(format!("the guess seems to be wrong, since the whole input fits {flags} better; run again with that"))
    }
}
