//! A layout with a schema: one answer to the question of how an input is to be read.

use crate::input::layout::Layout;

/// A layout with a schema, and what speaks for or against them before any record is graded.
///
/// A record kind gets one from `SampleRecords::candidate`, and marks it with the methods here.
#[derive(Clone)]
pub struct Candidate<Schema> {
    pub layout: Layout,
    pub schema: Schema,
    pub(super) evidence: Evidence,
    /// What the user is warned of if this candidate wins.
    pub(super) notices: Vec<String>,
    /// For a guess: the message that refuses the input if the guess does not explain it.
    pub(super) refusal: Option<String>,
}

/// What is known of a candidate apart from its score. The methods of [`Candidate`] explain each field.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    pub is_named: bool,
    pub is_pinned: bool,
    pub is_rare: bool,
    pub unusual_choices: u8,
}

impl<Schema> Candidate<Schema> {
    pub(super) fn new(layout: Layout, schema: Schema) -> Self {
        Self { layout, schema, evidence: Evidence::default(), notices: Vec::new(), refusal: None }
    }

    /// Says whether a flag or a column's name points to this data. Such a candidate beats any that is guessed.
    pub fn named(mut self, is_named: bool) -> Self {
        self.evidence.is_named = is_named;
        self
    }

    pub fn is_named(&self) -> bool {
        self.evidence.is_named
    }

    /// Marks a guess, which is believed only if its records give enough [`Confidence`](super::Confidence). If not,
    /// and nothing else reads well, the input is refused with this message.
    pub fn guessed(mut self, refusal: impl Into<String>) -> Self {
        self.refusal = Some(refusal.into());
        self
    }

    /// Says whether the flags leave no other candidate, so that this one holds even if no record can be read.
    pub fn pinned(mut self, is_pinned: bool) -> Self {
        self.evidence.is_pinned = is_pinned;
        self
    }

    /// Counts an unusual choice, such as cells from 0, if `is_unusual`. Each must be paid for by a better fit.
    pub fn unusual(mut self, is_unusual: bool) -> Self {
        if is_unusual {
            self.evidence.unusual_choices += 1;
        }
        self
    }

    /// Counts a choice that is more than unusual, if `is_rare`. The user then hears of this candidate as a runner-up
    /// only if it fits fully as well as the winner.
    pub fn rare(mut self, is_rare: bool) -> Self {
        self.evidence.is_rare |= is_rare;
        self.unusual(is_rare)
    }

    /// Adds what the user must be warned of if this candidate wins.
    pub fn with_notices(mut self, notices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notices.extend(notices.into_iter().map(Into::into));
        self
    }

    /// A copy of this candidate that has another schema.
    pub fn with_schema<Other>(&self, schema: Other) -> Candidate<Other> {
        Candidate {
            layout: self.layout.clone(),
            schema,
            evidence: self.evidence,
            notices: self.notices.clone(),
            refusal: self.refusal.clone(),
        }
    }

    pub(super) fn map_schema<Other>(self, convert: impl FnOnce(Schema) -> Other) -> Candidate<Other> {
        let Self { layout, schema, evidence, notices, refusal } = self;
        Candidate { layout, schema: convert(schema), evidence, notices, refusal }
    }
}
