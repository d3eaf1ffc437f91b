//! Layouts of JSON: the values at the top, or those in any list or object near the top.

use super::columnar;
use super::proposal::Proposal;
use super::proposer::Proposer;
use crate::input::formats::json::{self, Fault, members_of};
use crate::input::layout::{Framing, Layout, Split, Within};
use crate::text::{excerpt, is_one_of};

/// Keys that say nothing of what they hold, so only a list of objects is known to be the records.
const GENERAL_KEYS: [&str; 3] = ["data", "records", "items"];
const DEEPEST: usize = 3;
/// The members of an object that are looked into.
const MAX_MEMBERS: usize = 50;
/// After this many, only lists with a known name are added.
const MAX_PROPOSALS: usize = 24;

impl Proposer<'_> {
    pub(super) fn documents(&self) -> Vec<Proposal> {
        let opens_json = |start: usize| {
            let (offset, line) = self.sample.lines(start).next()?;
            let open = offset + line.len() - line.trim_ascii_start().len();
            line.trim_ascii_start().starts_with(['{', '[']).then_some((start, open))
        };
        let Some((start, open)) = self.starts().into_iter().find_map(opens_json) else {
            // The first of some JSON lines may be damaged.
            return Vec::from_iter(self.json_lines(self.start));
        };
        let (mut proposals, mut top_values) = (Vec::new(), self.top_values(open));
        if self.stands_alone(open) {
            proposals.extend(columnar::propose(self.sample, open, self.vocabulary));
            // An object of columns, or of records under ids such as `g1`, is seldom one record.
            let is_container = |(key, start): (String, usize)| {
                key.contains(|digit: char| digit.is_ascii_digit()) && self.sample.text[start..].starts_with(['{', '['])
            };
            let has_ids = self.sample.text[open..].starts_with('{')
                && (members_of(&self.sample.text, open).take(MAX_MEMBERS).all(is_container)
                    || members_of(&self.sample.text, open)
                        .map(|(key, _)| key.ends_with(|digit: char| digit.is_ascii_digit()))
                        .eq([true]));
            top_values
                .iter_mut()
                .for_each(|whole| whole.is_rare = has_ids || proposals.iter().any(|table| !table.is_rare));
            self.add_container(open, ".", 0, &mut proposals);
        } else if self.sample.text[open..].starts_with('{') {
            // Files that were joined with `cat`: reading the first one's records ends in a message that says so.
            self.add_container(open, ".", 0, &mut proposals);
            proposals.retain(|list| list.is_named && list.layout.split == Split::Members);
            proposals.iter_mut().for_each(|list| (list.is_named, list.is_rare) = (false, true));
        }
        // These come first where they are as good, unless a list is plainly the records.
        let place = if self.sample.text[open..].starts_with('[') { proposals.len() } else { 0 };
        proposals.splice(place..place, top_values);
        proposals.sort_by_key(|proposal| !proposal.is_named);
        proposals.retain(|proposal| self.options.records.as_ref().is_none_or(|path| *path == proposal.path));

        for proposal in &mut proposals {
            proposal.title = self.start..start;
            proposal.notice.take_if(|_| self.options.records.is_some());
        }
        proposals
    }

    /// Whether nothing follows the value at `open`, as far as the sample shows.
    fn stands_alone(&self, open: usize) -> bool {
        let (bytes, next_line) = (self.sample.text.as_bytes(), self.sample.line_after(open));
        match json::value_end(bytes, open) {
            Ok(Some(end)) if json::skip_between(bytes, end) == bytes.len() => true,
            Ok(Some(end)) if end <= next_line || bytes[open] == b'{' => false,
            // Lines of lists, the first of which lacks a bracket, have no commas between them.
            _ => self.sample.text[open..next_line].trim_end().ends_with([',', '[', '{']) || next_line == bytes.len(),
        }
    }

    fn json_lines(&self, start: usize) -> Option<Proposal> {
        let is_object =
            |(_, line): &(usize, &str)| json::members(line, &mut String::new(), |_, _| {}) != Err(Fault::Malformed);
        let lines = self.sample.lines(start).take(20);
        let (objects, all) =
            (lines.clone().filter(|line| line.1.starts_with('{') && is_object(line)).count(), lines.count());
        (objects > 0 && objects * 2 >= all).then(|| values(Framing::JsonLines, start, Split::Members, "."))
    }

    /// Values that follow one another, on one line each or not.
    fn top_values(&self, open: usize) -> Option<Proposal> {
        let first_line = self.sample.text[open..self.sample.line_after(open)].trim_end();
        let is_one_line = json::value_end(first_line.as_bytes(), 0) != Ok(None);
        let spread = |split| values(Framing::JsonValues(Within::Nothing), open, split, ".");
        match first_line.starts_with('{') {
            false => (!is_one_line || self.options.records.is_some()).then(|| spread(Split::Whole)),
            true if !is_one_line && first_line.ends_with(['{', '[', ',']) => Some(spread(Split::Members)),
            true => self.json_lines(open).or_else(|| {
                let has_key = first_line.contains("\":") || first_line == "{}";
                has_key.then(|| values(Framing::JsonLines, open, Split::Members, "."))
            }),
        }
    }

    /// Proposes the values of the list or object at `open`, and then those of an object's members.
    fn add_container(&self, open: usize, path: &str, depth: usize, proposals: &mut Vec<Proposal>) {
        let (text, bytes) = (&self.sample.text, self.sample.text.as_bytes());
        let members: Vec<_> = members_of(text, open).take(MAX_MEMBERS).collect();
        let (within, first) = match (bytes[open], members.first()) {
            (b'[', _) => (Within::List { depth }, json::skip_between(bytes, open + 1)),
            (_, Some(&(_, first))) => (Within::Object { depth }, first),
            _ => return,
        };
        // The members of one record differ in kind, and records under their ids do not.
        let kind = |start: usize| bytes.get(start).map(|&byte| if b"{[\"".contains(&byte) { byte } else { b'0' });
        let alike = members.iter().filter(|(_, start)| kind(*start) == kind(first)).count();
        // A short name such as `b` or `c1` may as well be an id.
        let is_a_column =
            |key: &str| self.names_data(key) && self.vocabulary.data_name(key).is_none_or(|name| name.len() > 1);
        let splits: &[Split] = match bytes.get(first) {
            _ if alike * 10 < members.len() * 9 => &[],
            Some(b'{') => &[Split::Members],
            _ if members.len() < MAX_MEMBERS && members.iter().any(|(key, _)| is_a_column(key)) => &[],
            Some(b'[') => &[Split::Whole, Split::Items],
            _ => &[Split::Whole],
        };
        let key = path.rsplit('.').next().unwrap_or_default();
        let end =
            if depth > 0 { json::value_end(bytes, open).ok().flatten().unwrap_or(bytes.len()) } else { bytes.len() };
        for &split in splits {
            let mut proposal = values(Framing::JsonValues(within), open + 1, split, &format!("{path}[]"));
            if within.has_keys() {
                proposal.layout.columns = ["key", "value"].map(String::from).into();
            }
            if depth > 0 {
                let is_known =
                    is_one_of(key, self.vocabulary.lists) || (split == Split::Members && is_one_of(key, &GENERAL_KEYS));
                proposal.is_named = is_known || (split == Split::Whole && self.names_data(key));
                proposal.coverage = if is_known { 1.0 } else { (end - open) as f64 / bytes.len() as f64 };
                let (key, flag) = (excerpt(key), excerpt(&proposal.path));
                proposal.notice = Some(format!(
                    "the records are the list {key}, and the other keys are passed over; --records {flag} says so"
                ));
            }
            proposals.push(proposal);
        }
        for (key, start) in members.into_iter().filter(|&(_, start)| matches!(bytes.get(start), Some(b'[' | b'{'))) {
            let room = if is_one_of(&key, self.vocabulary.lists) { 2 * MAX_PROPOSALS } else { MAX_PROPOSALS };
            if depth < DEEPEST && proposals.len() < room {
                self.add_container(start, &format!("{}.{key}", path.trim_end_matches('.')), depth + 1, proposals);
            }
        }
    }
}

fn values(framing: Framing, start: usize, split: Split, path: &str) -> Proposal {
    Proposal { path: path.to_owned(), ..Proposal::new(Layout { split, ..Layout::new(framing, start) }) }
}
