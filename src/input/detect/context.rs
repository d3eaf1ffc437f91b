//! What every step of detection needs to know.

use super::dyn_record_kind::DynRecordKind;
use super::vocabulary::Vocabulary;
use crate::input::options::ReadOptions;

/// The kind of record that is looked for, and what the user has said about the inputs.
pub struct DetectionContext<'a> {
    pub record_kind: &'a dyn DynRecordKind,
    pub options: &'a ReadOptions,
    pub vocabulary: Vocabulary<'a>,
}

impl<'a> DetectionContext<'a> {
    pub fn new(record_kind: &'a dyn DynRecordKind, options: &'a ReadOptions) -> Self {
        Self { record_kind, options, vocabulary: record_kind.vocabulary() }
    }
}
