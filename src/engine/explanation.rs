//! The text of `--explain`: the flags that fix how an input is read, its first records, and the columns that go unused.

use super::dyn_job::GroupPlan;
use crate::input::{Chunk, Fields, GroupMember, Input, Layout, RecordKind, Records, Sample};
use crate::text::joined;

const RECORDS_SHOWN: usize = 5;

/// One input that has been detected and planned.
pub struct ExplainedInput<'a, K: RecordKind> {
    pub record_kind: &'a K,
    pub input: &'a Input<'a>,
    pub sample: &'a Sample,
    pub member: &'a GroupMember<K::Schema>,
    pub plan: &'a GroupPlan,
}

impl<K: RecordKind> ExplainedInput<'_, K> {
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.flags()];
        lines.extend(self.first_records());
        lines.push(self.unused_columns());
        lines
    }

    fn schema(&self) -> &K::Schema {
        &self.member.group.candidate.schema
    }

    fn layout(&self) -> &Layout {
        self.member.layout()
    }

    fn flags(&self) -> String {
        let mut flags = Vec::from_iter(self.input.opening_flag());
        flags.extend(self.member.layout_flags(self.sample));
        flags.extend(self.record_kind.pinning_flags(self.schema(), self.layout()));
        flags.extend_from_slice(&self.plan.job_flags);
        joined(flags, " ")
    }

    /// A line for each game, board or card, with its place and its id.
    fn first_records(&self) -> Vec<String> {
        let text = self.member.records_text(self.sample);
        let place = &self.input.place;
        let first_line = place.line_after(&self.sample.text[..self.layout().start]);
        let binding = self.plan.binding.for_input(self.input, self.layout());

        let mut lines = Vec::new();
        let mut fields = Fields::default();
        let mut records = Records::new(Chunk::from_text(text), self.layout(), &mut fields);
        while lines.len() < RECORDS_SHOWN
            && let Ok(Some(record)) = records.read()
        {
            let line = first_line + place.lines_in(&text[..record.offset]);
            let id = binding.id(&record, &mut String::new()).map(|id| format!("{id}: ")).unwrap_or_default();
            for description in self.record_kind.describe(self.schema(), &record) {
                let description = description.unwrap_or_else(|why| format!("unreadable, since {why}"));
                lines.push(format!("{}:{line}: {id}{description}", place.name));
            }
        }
        lines.truncate(RECORDS_SHOWN);
        lines
    }

    fn unused_columns(&self) -> String {
        let layout = self.layout();
        let mut used = self.plan.job_columns.clone().unwrap_or_default();
        used.extend(self.record_kind.data_columns(self.schema()));
        used.extend(self.plan.binding.columns().chain(layout.id.iter().copied()));
        let unused: Vec<usize> = (0..layout.columns.len()).filter(|column| !used.contains(column)).collect();
        if unused.is_empty() || layout.columns.len() == 1 {
            return "unused columns: none".to_owned();
        }
        format!("unused columns: {}", joined(unused.into_iter().map(|column| layout.column_name(column)), ", "))
    }
}
