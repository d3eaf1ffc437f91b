//! The conditions of `--in-play`, which say whether a record takes part at all.
//!
//! `--where` picks among a job's rows once they are made. These are tested before the job looks at a record, so a
//! record that fails them cannot keep another from winning.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::condition::ResolvedCondition;
use super::source::ValueSource;
use crate::output::value::Value;
use crate::text::excerpt;

/// The conditions, and what all workers have seen of them.
#[derive(Default)]
pub struct InPlay {
    pub conditions: Vec<ResolvedCondition>,
    has_passed: AtomicBool,
    /// A column with a value that a condition would have matched but for its case.
    other_case: OnceLock<String>,
}

impl InPlay {
    pub fn sources(&self) -> impl Iterator<Item = &ValueSource> {
        self.conditions.iter().map(|test| &test.source)
    }

    /// Whether a record with these values takes part.
    #[inline]
    pub fn admits<'v>(&self, value_of: impl Fn(ValueSource) -> Value<'v>) -> bool {
        for ResolvedCondition { source, condition } in &self.conditions {
            let value = value_of(*source);
            if let Value::Text(text) = value
                && condition.names_in_other_case(text)
            {
                self.other_case.get_or_init(|| condition.column.clone());
            }
            if !condition.holds(value) {
                return false;
            }
        }
        // A store would take the line of memory away from the other cores each time.
        if !self.has_passed.load(Relaxed) {
            self.has_passed.store(true, Relaxed);
        }
        true
    }

    /// What the user should know once all the records have been tested.
    pub fn notice(&self) -> Option<String> {
        if let Some(column) = self.other_case.get() {
            let column = excerpt(column);
            return Some(format!(
                "the column {column} also has a value of --in-play in another case, which does not match; name both, as in yes|Yes"
            ));
        }
        let has_none = !self.conditions.is_empty() && !self.has_passed.load(Relaxed);
        has_none.then(|| "--in-play holds for no record".to_owned())
    }
}
