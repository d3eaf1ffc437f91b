//! Layouts without columns: a record a line, blocks of lines, and Hunspell dictionaries.

use super::proposal::{Header, Proposal};
use super::proposer::{MAX_TITLE_LINES, Proposer};
use crate::input::layout::{Framing, Layout};
use crate::text::is_digits;

/// What pandas and R write above one column that has no name.
const DEFAULT_NAMES: [&str; 3] = ["0", "x", "V1"];

impl Proposer<'_> {
    /// The offsets at which records may start: the first line, and the lines after a title.
    pub(super) fn starts(&self) -> Vec<usize> {
        let mut lines = self.sample.lines(self.start).peekable();
        let mut starts = vec![self.start];
        while let Some((offset, _)) =
            lines.next_if(|(_, line)| starts.len() <= MAX_TITLE_LINES && self.may_be_title(line))
        {
            starts.extend(lines.peek().map(|_| self.sample.line_after(offset)));
        }
        // In a word list every line may be a title, and each start that is tried takes time.
        if starts.len() > 4 {
            starts.drain(3..starts.len() - 1);
        }
        starts
    }

    /// `framing` is `Lines` or `Blocks`.
    pub(super) fn plain(&self, framing: Framing) -> Vec<Proposal> {
        let mut proposals = Vec::new();
        for start in self.starts() {
            let bare = Proposal { title: self.start..start, ..Proposal::new(Layout::new(framing, start)) };
            let headed = self.below_a_name(&bare);
            // `--header` means the line that has a known name, or else the first.
            if self.options.header == Some(true) {
                let is_first = start == self.start;
                proposals.retain(|_| headed.as_ref().is_none_or(|headed| !headed.is_named));
                proposals.extend(headed.filter(|headed| is_first || headed.is_named));
            } else {
                proposals.extend(headed.into_iter().chain([bare]));
            }
        }
        proposals.iter_mut().for_each(|proposal| proposal.is_named = false);
        proposals
    }

    /// The same layout with its first line as a header, if there is a reason to think so.
    fn below_a_name(&self, bare: &Proposal) -> Option<Proposal> {
        let mut lines = self.sample.lines(bare.layout.start);
        let (offset, line) = lines.next()?;
        let name = line.trim_end_matches([' ', ',', ';', '\t']).trim_matches([' ', '"']);
        let is_named = !name.contains([',', ';', '\t', '|']) && self.names_data(name);
        let header = match self.options.header {
            Some(true) => Header::Known,
            None if bare.layout.framing == Framing::Blocks => return None,
            None if is_named => Header::Known,
            None if DEFAULT_NAMES.contains(&name) && lines.next().is_some() => Header::Guessed,
            _ => return None,
        };
        let layout = Layout {
            start: self.sample.line_after(offset),
            columns: vec![name.to_owned()],
            has_header: true,
            header: is_named.then(|| line.to_owned()),
            ..bare.layout.clone()
        };
        Some(Proposal { layout, header, is_named, ..bare.clone() })
    }

    pub(super) fn dictionary(&self) -> Option<Proposal> {
        let mut lines = self.sample.lines(self.start);
        let (offset, first) = lines.next().filter(|_| self.options.header != Some(false))?;
        let (count, remark) = first.trim().split_once([' ', '\t']).unwrap_or((first.trim(), ""));
        let count: usize = count.parse().ok().filter(|_| is_digits(count))?;
        let has_flags = lines.clone().take(2000).any(|(_, entry)| entry.contains('/'));
        // `12 listen` starts a frequency list.
        let is_remark = remark.is_empty() || remark.trim_start().starts_with('#') || self.sample.affixes.is_some();
        let is_count = if self.sample.is_complete { count > 0 && count == lines.count() } else { count > 1000 };
        let is_sure = has_flags || self.sample.affixes.is_some();
        let layout = Layout::new(Framing::Dictionary, self.sample.line_after(offset));
        (is_remark && (is_sure || is_count)).then(|| Proposal {
            is_named: true,
            notice: (!is_sure)
                .then(|| "the first line is taken for the number of words; --no-header reads it as one".to_owned()),
            ..Proposal::new(Layout { affixes: self.sample.affixes.clone(), ..layout })
        })
    }
}
