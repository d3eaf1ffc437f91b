//! The entry point of detection, and the results that the engine uses.
//!
//! These types are a thin shell. They pass a record kind on without its types, and give the schema of each result
//! its type back.

use std::sync::Arc;

use super::candidate::Candidate;
use super::grouping::{KnownGroups, Membership};
use super::input_group::InputGroup;
use super::proposal::{Proposal, ProposedInput};
use super::record_kind::RecordKind;
use super::sample::Sample;
use super::sample_records::SampleRecords;
use crate::error::Result;
use crate::input::layout::Layout;
use crate::input::options::ReadOptions;
use crate::text::joined;

/// How the inputs of one group are read.
pub struct Detection<Schema> {
    pub candidate: Candidate<Schema>,
    /// What the user should be warned of, once for the whole group.
    pub notices: Vec<String>,
    pub(super) input_group: Arc<InputGroup>,
}

impl<Schema> Detection<Schema> {
    /// How the inputs are read, for a message: the name of their format if it has one, and the flags that select the
    /// candidate.
    pub fn summary(&self) -> String {
        let InputGroup { format_name, flags, .. } = &*self.input_group;
        joined(format_name.iter().copied().chain(flags.iter().map(String::as_str)), " ")
    }

    /// Whether another candidate fits nearly as well, and would give other answers.
    pub fn has_runner_up(&self) -> bool {
        self.input_group.runner_up.is_some()
    }
}

/// One input of a group.
pub struct GroupMember<Schema> {
    /// All the members of a group share this, so `Arc::ptr_eq` tells whether two inputs are read alike.
    pub group: Arc<Detection<Schema>>,
    /// How many inputs the group started with, if this is the first of them.
    pub new_group_size: Option<usize>,
    proposal: Proposal,
}

impl<Schema> GroupMember<Schema> {
    /// The group's layout, with the place where this input's own records start.
    pub fn layout(&self) -> &Layout {
        &self.proposal.layout
    }

    pub fn into_layout(self) -> Layout {
        self.proposal.layout
    }

    /// The text of the whole records in `sample`, which is this input's.
    pub fn records_text<'a>(&'a self, sample: &'a Sample) -> &'a str {
        ProposedInput { sample, proposal: &self.proposal, preamble: "" }.records_text()
    }

    /// The flags that select this input's layout and its id. `sample` is the input's.
    pub fn layout_flags(&self, sample: &Sample) -> Vec<String> {
        let mut flags = self.proposal.flags(sample);
        flags.extend(self.layout().column_flag("--id", &self.layout().id));
        flags
    }

    /// The guesses that were made about this input itself, such as that it has a title.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.proposal.notices().into_iter()
    }
}

/// Detects the inputs of one run, batch by batch.
pub struct Detector<'a, Schema> {
    options: &'a ReadOptions,
    groups: KnownGroups,
    /// The detection that was handed out for each group that later inputs may join.
    detections: Vec<Arc<Detection<Schema>>>,
}

impl<'a, Schema: Clone + Send + Sync + 'static> Detector<'a, Schema> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self { options, groups: KnownGroups::default(), detections: Vec::new() }
    }

    /// Finds the group of each sample, among those of earlier calls or new ones.
    pub fn assign_groups<Kind: RecordKind<Schema = Schema>>(
        &mut self,
        record_kind: &Kind,
        samples: &[&Sample],
    ) -> Vec<Result<GroupMember<Schema>>> {
        let mut members = Vec::with_capacity(samples.len());
        for membership in self.groups.assign(record_kind, self.options, samples) {
            members.push(membership.map(|Membership { group, proposal, new_group_size }| GroupMember {
                group: self.detection_of(group),
                new_group_size,
                proposal,
            }));
        }
        self.detections.retain(|detection| self.groups.contains(&detection.input_group));
        members
    }

    /// The one detection of a group, which is made when it is first asked for.
    fn detection_of(&mut self, group: Arc<InputGroup>) -> Arc<Detection<Schema>> {
        if let Some(known) = self.detections.iter().find(|known| Arc::ptr_eq(&known.input_group, &group)) {
            return Arc::clone(known);
        }
        let schema: &Schema = group.candidate.schema.downcast();
        let detection = Arc::new(Detection {
            candidate: group.candidate.with_schema(schema.clone()),
            notices: group.notices.clone(),
            input_group: group,
        });
        self.detections.push(Arc::clone(&detection));
        detection
    }

    /// Calls `study` with the first records of some members of one group. There must be at least one member.
    pub fn with_sample_records<T>(
        &self,
        members: &[(&Sample, &GroupMember<Schema>)],
        study: impl FnOnce(&SampleRecords) -> T,
    ) -> T {
        let mut inputs = Vec::with_capacity(members.len());
        for (sample, member) in members {
            inputs.push(ProposedInput {
                sample,
                proposal: &member.proposal,
                preamble: &member.group.input_group.preamble,
            });
        }
        study(&SampleRecords::with_chosen_layout(&inputs, &inputs[0].proposal.layout, self.options))
    }
}
