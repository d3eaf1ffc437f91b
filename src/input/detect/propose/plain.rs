//! Layouts without columns: a record a line, blocks of lines, and Hunspell dictionaries.

use super::proposer::{PUNCTUATION_DELIMITERS, Proposer};
use crate::input::detect::proposal::{Header, Proposal};
use crate::input::layout::{Framing, Layout};
use crate::text::is_digits;

/// What pandas and R write above one column that has no name.
const DEFAULT_NAMES: [&str; 3] = ["0", "x", "V1"];
/// This many entries of a dictionary are searched for Hunspell's flags, as in `walk/SDG`.
const ENTRIES_SEARCHED: usize = 2000;
/// Where the entries cannot all be counted, a first line is taken for their number if it is more than this.
const LARGE_WORD_COUNT: usize = 1000;

const WORD_COUNT_NOTICE: &str = "the first line is taken for the number of words; --no-header reads it as one";

impl Proposer<'_> {
    /// The layouts with a record on each line or in each block, as `framing` says, for each possible title.
    pub(super) fn plain(mut self, framing: Framing) -> Vec<Proposal> {
        self.pass_sep_line();
        let mut proposals = Vec::new();
        for start in self.possible_starts() {
            let without_header = Proposal { title: self.start..start, ..Proposal::new(Layout::new(framing, start)) };
            let with_header = self.with_first_line_as_header(&without_header);
            if self.options.header != Some(true) {
                proposals.extend(with_header);
                proposals.push(without_header);
            } else if let Some(with_header) = with_header {
                // `--header` means the last line that has a known name, or else the first line.
                let has_known_name = with_header.layout.header_line.is_some();
                if has_known_name || start == self.start {
                    proposals = vec![with_header];
                }
            }
        }
        proposals
    }

    /// The layout of `proposal` with its first line as a header, if there is a reason to think that it is one.
    fn with_first_line_as_header(&self, proposal: &Proposal) -> Option<Proposal> {
        let mut lines = self.sample.lines(proposal.layout.start);
        let (offset, line) = lines.next()?;
        let name = line.trim_end_matches([' ', ',', ';', '\t']).trim_matches([' ', '"']);
        let is_known_name = !name.contains(PUNCTUATION_DELIMITERS) && self.names_data(name);
        let next_line = lines.next().map(|(_, next_line)| next_line);
        let is_above_quoted_list = next_line.is_some_and(|next_line| next_line.starts_with("\"["));
        let header = match self.options.header {
            Some(true) => Header::Known,
            None if proposal.layout.framing == Framing::Blocks => return None,
            None if is_known_name => Header::Known,
            // A record is written like the others, so a bare 0 above a list in quotes is none.
            None if line == "0" && is_above_quoted_list => Header::Labels,
            None if DEFAULT_NAMES.contains(&name) && next_line.is_some() => Header::Guessed,
            _ => return None,
        };
        let layout = Layout {
            start: self.sample.line_after(offset),
            columns: vec![name.to_owned()],
            has_header: true,
            header_line: is_known_name.then(|| line.to_owned()),
            ..proposal.layout.clone()
        };
        Some(Proposal { layout, header, ..proposal.clone() })
    }

    /// The layout of a Hunspell dictionary, whose first line is the number of its entries.
    pub(super) fn dictionary(&self) -> Option<Proposal> {
        if self.options.header == Some(false) {
            return None;
        }
        let mut lines = self.sample.lines(self.start);
        let (offset, first_line) = lines.next()?;
        let first_line = first_line.trim();
        if !first_line.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let (count, remark) = first_line.split_once([' ', '\t']).unwrap_or((first_line, ""));
        let has_affixes = self.sample.affixes.is_some();
        // `12 listen` starts a frequency list.
        let stands_alone = remark.is_empty() || remark.trim_start().starts_with('#');
        if !is_digits(count) || !(stands_alone || has_affixes) {
            return None;
        }
        let count: usize = count.parse().ok()?;

        let is_sure = has_affixes || lines.clone().take(ENTRIES_SEARCHED).any(|(_, entry)| entry.contains('/'));
        let counts_entries =
            if self.sample.is_complete { count > 0 && count == lines.count() } else { count > LARGE_WORD_COUNT };
        if !is_sure && !counts_entries {
            return None;
        }
        let start = self.sample.line_after(offset);
        let layout = Layout { affixes: self.sample.affixes.clone(), ..Layout::new(Framing::Dictionary, start) };
        let notice = (!is_sure).then(|| WORD_COUNT_NOTICE.to_owned());
        Some(Proposal { is_named: true, notice, ..Proposal::new(layout) })
    }
}
