//! Layouts of JSON. The records may be the values at the top, or the values in any list or object near the top.
//!
//! Each layout has the path that `--records` takes for it. For `{"event": "open", "games": [{…}, {…}]}` the path `.`
//! is the whole object as one record, and `.games[]` is each item of the list.

use super::columnar::columnar_table;
use super::proposer::Proposer;
use crate::input::detect::proposal::Proposal;
use crate::input::detect::vocabulary::DataName;
use crate::input::formats::json::{self, Fault, SkimmedMember, skim_members};
use crate::input::layout::{Framing, JsonContainer, JsonSplit, Layout};
use crate::text::{excerpt, is_one_of};

/// The path of the values at the top.
const TOP_PATH: &str = ".";
/// Keys that say nothing of what they hold, so only a list of objects under one is known to be the records.
const GENERAL_KEYS: [&str; 3] = ["data", "records", "items"];
/// Records are looked for inside no more objects than this.
const MAX_DEPTH: usize = 3;
/// This many members of an object are looked into.
const MAX_MEMBERS: usize = 50;
/// After this many proposals, only lists with a known name are added.
const MAX_PROPOSALS: usize = 24;
/// After this many, not even those are.
const MAX_PROPOSALS_WITH_KNOWN_NAMES: usize = 2 * MAX_PROPOSALS;
/// The sample is JSON lines if at least half of this many lines are objects.
const LINES_TESTED: usize = 20;

const ONE_RECORD_NOTICE: &str = "the object is read as one record; if its keys are columns, pass --records columns";

/// A list or an object whose values may be the records.
struct FoundContainer {
    /// The offset of its opening bracket.
    open: usize,
    /// The keys that lead to it, as in `.games`.
    path: String,
    /// The number of objects round it.
    depth: usize,
}

impl Proposer<'_> {
    /// The JSON layouts that the sample could have. With `--records`, only those with that path are given.
    pub(super) fn json(&self) -> Vec<Proposal> {
        for start in self.possible_starts() {
            if let Some(open) = self.sample.content_start(start)
                && self.opens_container(open)
            {
                return self.json_after_title(start, open);
            }
        }
        // The first of some JSON lines may be damaged.
        Vec::from_iter(self.json_lines(self.start))
    }

    fn opens_container(&self, at: usize) -> bool {
        matches!(self.sample.text.as_bytes().get(at), Some(b'[' | b'{'))
    }

    fn opens_object(&self, at: usize) -> bool {
        self.sample.text.as_bytes().get(at) == Some(&b'{')
    }

    /// The layouts of JSON whose first bracket is at `open`. The text up to `title_end` is a title.
    fn json_after_title(&self, title_end: usize, open: usize) -> Vec<Proposal> {
        let top = FoundContainer { open, path: TOP_PATH.to_owned(), depth: 0 };
        let mut top_values = self.top_values(open);
        let mut proposals = Vec::new();
        if self.stands_alone(open) {
            proposals.extend(columnar_table(self.sample, open, self.vocabulary));
            if let Some(whole) = &mut top_values {
                // An object of columns, or of records under their ids, is seldom one record.
                whole.is_rare = self.has_ids_as_keys(open) || proposals.iter().any(|table| !table.is_rare);
                if !proposals.is_empty() {
                    whole.notice = Some(ONE_RECORD_NOTICE.to_owned());
                }
            }
            self.add_container(&top, &mut proposals);
        } else if self.opens_object(open) {
            // More follows the object, as when files were joined with `cat`. Its named lists are proposed as rare. If
            // one wins, the cutter reports what follows it.
            self.add_container(&top, &mut proposals);
            proposals.retain(|list| list.is_named && list.layout.split == JsonSplit::Members);
            for list in &mut proposals {
                list.is_named = false;
                list.is_rare = true;
            }
        }
        // Where they fit equally well, an object at the top is one record, but a list at the top holds the records.
        if let Some(top_values) = top_values {
            proposals.insert(if self.opens_object(open) { 0 } else { proposals.len() }, top_values);
        }
        proposals.sort_by_key(|proposal| !proposal.is_named);

        if let Some(path) = &self.options.records {
            proposals.retain(|proposal| proposal.json_path == *path);
            for proposal in &mut proposals {
                proposal.notice = None;
            }
        }
        for proposal in &mut proposals {
            proposal.title = self.start..title_end;
        }
        proposals
    }

    /// Whether nothing follows the value at `open`, as far as the sample shows.
    fn stands_alone(&self, open: usize) -> bool {
        let bytes = self.sample.text.as_bytes();
        let next_line = self.sample.line_after(open);
        match json::value_end(bytes, open) {
            Ok(Some(end)) if json::skip_between(bytes, end) == bytes.len() => true,
            Ok(Some(end)) if end <= next_line || self.opens_object(open) => false,
            // One value that runs over several lines has a comma or an opening bracket at the end of the first. If
            // there is neither, each line is taken for a value, of which the first has lost its closing bracket.
            _ => self.sample.text[open..next_line].trim_end().ends_with([',', '[', '{']) || next_line == bytes.len(),
        }
    }

    /// Whether the value at `open` is an object whose keys are ids such as `g1`.
    fn has_ids_as_keys(&self, open: usize) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        let members = || skim_members(&self.sample.text, open);
        let is_record_under_id =
            |member: SkimmedMember| member.key.contains(is_digit) && self.opens_container(member.value_start);
        let has_one_numbered_key =
            || matches!(&members().take(2).collect::<Vec<_>>()[..], [only] if only.key.ends_with(is_digit));
        self.opens_object(open) && (members().take(MAX_MEMBERS).all(is_record_under_id) || has_one_numbered_key())
    }

    /// The layout with an object on each line from `start` on, if enough lines are objects.
    fn json_lines(&self, start: usize) -> Option<Proposal> {
        let is_object = |line: &str| {
            // A line may be all of a large sample, and it is quicker to see that it has no end than to check it.
            let has_end = || json::value_end(line.as_bytes(), 0) != Ok(None);
            line.starts_with('{')
                && has_end()
                && json::for_each_member(line, &mut String::new(), |_, _| {}) != Err(Fault::Malformed)
        };
        let lines = self.sample.lines(start).take(LINES_TESTED);
        let objects = lines.clone().filter(|(_, line)| is_object(line)).count();
        (objects > 0 && objects * 2 >= lines.count())
            .then(|| json_proposal(Framing::JsonLines, start, JsonSplit::Members, TOP_PATH))
    }

    /// The layout in which the records are the values at the top, one after another.
    fn top_values(&self, open: usize) -> Option<Proposal> {
        let first_line = self.sample.text[open..self.sample.line_after(open)].trim_end();
        let spans_lines = json::value_end(first_line.as_bytes(), 0) == Ok(None);
        let across_lines = |split| json_proposal(Framing::JsonValues(JsonContainer::Nothing), open, split, TOP_PATH);
        if !self.opens_object(open) {
            // A list on each line is read as plain lines, unless the user asks for JSON.
            return (spans_lines || self.options.records.is_some()).then(|| across_lines(JsonSplit::Whole));
        }
        if spans_lines && first_line.ends_with(['{', '[', ',']) {
            return Some(across_lines(JsonSplit::Members));
        }
        self.json_lines(open).or_else(|| {
            let looks_like_object = first_line.contains("\":") || first_line == "{}";
            looks_like_object.then(|| json_proposal(Framing::JsonLines, open, JsonSplit::Members, TOP_PATH))
        })
    }

    /// Proposes the values of `container` as the records, and then those of each container among its members.
    fn add_container(&self, container: &FoundContainer, proposals: &mut Vec<Proposal>) {
        let FoundContainer { open, depth, .. } = *container;
        let members: Vec<_> = skim_members(&self.sample.text, open).take(MAX_MEMBERS).collect();
        let (kind, first_value) = if self.opens_object(open) {
            let Some(first) = members.first() else { return };
            (JsonContainer::Object { depth }, first.value_start)
        } else {
            (JsonContainer::List { depth }, json::skip_between(self.sample.text.as_bytes(), open + 1))
        };
        for &split in self.possible_splits(first_value, &members) {
            proposals.push(self.values_of(container, kind, split));
        }

        for SkimmedMember { key, value_start } in members {
            let is_known_list = is_one_of(&key, self.vocabulary.lists);
            let max_proposals = if is_known_list { MAX_PROPOSALS_WITH_KNOWN_NAMES } else { MAX_PROPOSALS };
            if self.opens_container(value_start) && depth < MAX_DEPTH && proposals.len() < max_proposals {
                let path = format!("{}.{key}", container.path.trim_end_matches('.'));
                self.add_container(&FoundContainer { open: value_start, path, depth: depth + 1 }, proposals);
            }
        }
    }

    /// How the values of a container could be split into columns. There are no splits if it seems to be one record
    /// itself. A list has no `members`.
    fn possible_splits(&self, first_value: usize, members: &[SkimmedMember]) -> &'static [JsonSplit] {
        let bytes = self.sample.text.as_bytes();
        // The members of one record differ in type. Of records under their ids, at least nine in ten do not.
        // A value's type is its first byte, and `0` stands for any number or bare word.
        let type_at = |start: usize| bytes.get(start).map(|&byte| if b"{[\"".contains(&byte) { byte } else { b'0' });
        let alike = members.iter().filter(|member| type_at(member.value_start) == type_at(first_value)).count();
        if alike * 10 < members.len() * 9 {
            return &[];
        }
        if self.opens_object(first_value) {
            return &[JsonSplit::Members];
        }
        // A short name such as `b` or `c1` may as well be an id.
        let is_column = |key: &str| self.names_data(key) && self.vocabulary.data_name(key) != Some(DataName::OneLetter);
        if members.len() < MAX_MEMBERS && members.iter().any(|member| is_column(&member.key)) {
            return &[];
        }
        if self.opens_container(first_value) { &[JsonSplit::Whole, JsonSplit::Items] } else { &[JsonSplit::Whole] }
    }

    /// The layout in which the records are the values of `container`.
    fn values_of(&self, container: &FoundContainer, kind: JsonContainer, split: JsonSplit) -> Proposal {
        let path = format!("{}[]", container.path);
        let mut proposal = json_proposal(Framing::JsonValues(kind), container.open + 1, split, &path);
        if kind.has_keys() {
            proposal.layout.columns = ["key", "value"].map(String::from).into();
        }
        if container.depth == 0 {
            return proposal;
        }
        let key = container.path.rsplit('.').next().unwrap_or_default();
        let is_known_list =
            is_one_of(key, self.vocabulary.lists) || (split == JsonSplit::Members && is_one_of(key, &GENERAL_KEYS));
        proposal.is_named = is_known_list || (split == JsonSplit::Whole && self.names_data(key));
        if !is_known_list {
            proposal.coverage = self.share_of_sample(container);
        }
        proposal.notice = Some(format!(
            "the records are the list {}, and the other keys are passed over; --records {} says so",
            excerpt(key),
            excerpt(&path)
        ));
        proposal
    }

    fn share_of_sample(&self, container: &FoundContainer) -> f64 {
        let bytes = self.sample.text.as_bytes();
        let end = json::value_end(bytes, container.open).ok().flatten().unwrap_or(bytes.len());
        (end - container.open) as f64 / bytes.len() as f64
    }
}

fn json_proposal(framing: Framing, start: usize, split: JsonSplit, path: &str) -> Proposal {
    Proposal { json_path: path.to_owned(), ..Proposal::new(Layout { split, ..Layout::new(framing, start) }) }
}
