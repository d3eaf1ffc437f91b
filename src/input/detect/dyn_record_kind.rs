//! A [`RecordKind`] without its types.
//!
//! Detection never looks inside a schema: it only hands it back to the record kind that made it. So it works on
//! `&dyn DynRecordKind` and [`AnySchema`], and is compiled once instead of once for each kind.

use std::any::Any;

use super::candidate::Candidate;
use super::grade::Grader;
use super::record_kind::{Description, RecordKind};
use super::sample::Sample;
use super::sample_records::SampleRecords;
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::input::layout::Layout;
use crate::input::record::Record;

/// The schema of some record kind.
pub struct AnySchema(Box<dyn Any + Send + Sync>);

impl AnySchema {
    /// The schema as its own type, which must be that of the record kind that made it.
    pub fn downcast<Schema: 'static>(&self) -> &Schema {
        self.0.downcast_ref().expect("a schema goes back only to the record kind that made it")
    }
}

/// A function that grades records with one schema. It owns the scratch space for that.
pub type GradeFn<'a> = Box<dyn FnMut(&Record, &mut Grader) + 'a>;

/// Flags that the user may have forgotten, and the record kind that they would give.
pub struct Hint<'a> {
    pub flags: String,
    pub record_kind: Box<dyn DynRecordKind + 'a>,
}

/// The methods of [`RecordKind`], in a form that a trait object can have.
pub trait DynRecordKind: Sync {
    fn vocabulary(&self) -> Vocabulary<'_>;
    fn is_data(&self, text: &str) -> bool;
    fn preamble_end(&self, sample: &Sample, start: usize) -> Result<usize>;
    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<AnySchema>>>;
    fn grade_fn<'a>(&'a self, schema: &'a AnySchema) -> GradeFn<'a>;
    fn describe(&self, schema: &AnySchema, record: &Record) -> Vec<Description>;
    fn flags(&self, schema: &AnySchema, layout: &Layout) -> Vec<String>;
    fn fallback(&self) -> Option<&dyn DynRecordKind>;
    fn hints(&self) -> Vec<Hint<'_>>;
}

impl<Kind: RecordKind> DynRecordKind for Kind {
    fn vocabulary(&self) -> Vocabulary<'_> {
        RecordKind::vocabulary(self)
    }

    fn is_data(&self, text: &str) -> bool {
        RecordKind::is_data(self, text)
    }

    fn preamble_end(&self, sample: &Sample, start: usize) -> Result<usize> {
        RecordKind::preamble_end(self, sample, start)
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<AnySchema>>> {
        let mut candidates = Vec::new();
        for candidate in RecordKind::candidates(self, sample_records)? {
            candidates.push(candidate.map_schema(|schema| AnySchema(Box::new(schema))));
        }
        Ok(candidates)
    }

    fn grade_fn<'a>(&'a self, schema: &'a AnySchema) -> GradeFn<'a> {
        let schema = schema.downcast();
        let mut scratch = Kind::Scratch::default();
        Box::new(move |record, grader| self.grade(schema, record, &mut scratch, grader))
    }

    fn describe(&self, schema: &AnySchema, record: &Record) -> Vec<Description> {
        RecordKind::describe(self, schema.downcast(), record)
    }

    fn flags(&self, schema: &AnySchema, layout: &Layout) -> Vec<String> {
        RecordKind::flags(self, schema.downcast(), layout)
    }

    fn fallback(&self) -> Option<&dyn DynRecordKind> {
        Some(RecordKind::fallback(self)?)
    }

    fn hints(&self) -> Vec<Hint<'_>> {
        let mut hints = Vec::new();
        for (flags, record_kind) in RecordKind::hints(self) {
            hints.push(Hint { flags, record_kind: Box::new(record_kind) });
        }
        hints
    }
}
