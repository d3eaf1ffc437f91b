//! One layout that an input could have, and the evidence for it.

use std::ops::Range;

use super::sample::{KnownFormat, Sample, SampledInput};
use crate::input::cut::whole_rows_length;
use crate::input::formats::lines::line_start;
use crate::input::layout::{Framing, JsonContainer, Layout};
use crate::text::shell_quoted;

const TITLE_ABOVE_HEADER: &str =
    "the lines above the header are taken for a title; --no-header reads every line as a record";
const TITLE_ABOVE_RECORDS: &str =
    "the text above the first record is taken for a title; --no-header reads every line as a record";
const UNSURE_HEADER: &str =
    "the first row is taken for a header; --header says so, and --no-header reads it as a record";

/// Whether a layout has a header, and on what evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    None,
    /// It has names that columns are known to have, or a flag has said that there is one.
    Known,
    /// It is made-up labels such as `0,1,2,…`, and is too long or too unlike the other rows to be a record.
    Labels,
    /// It only looks unlike the rows below.
    Guessed,
}

/// A layout that one input could have.
#[derive(Clone)]
pub struct Proposal {
    pub layout: Layout,
    pub header: Header,
    /// The part of the sample that is passed over as a title.
    pub title: Range<usize>,
    /// Where JSON has the records, in the form that `--records` takes.
    pub json_path: String,
    /// Whether the input says by name that the records are here, as the key `games` does.
    pub is_named: bool,
    /// Whether other layouts that fit as well are far more usual.
    pub is_rare: bool,
    /// The share of the sample that the records take up. It is below 1 only for JSON records under a key that is not
    /// known to hold them.
    pub coverage: f64,
    /// A guess that the user must be warned of if this layout wins.
    pub notice: Option<String>,
}

/// An input, and the layout under which it is tried.
#[derive(Clone, Copy)]
pub struct ProposedInput<'a> {
    pub sample: &'a Sample,
    pub proposal: &'a Proposal,
    /// The record kind's own text above the records.
    pub preamble: &'a str,
}

impl<'a> ProposedInput<'a> {
    pub fn new(input: SampledInput<'a>, proposal: &'a Proposal) -> Self {
        Self { sample: input.sample, proposal, preamble: input.preamble }
    }

    /// The text of the sample's whole records.
    pub fn records_text(self) -> &'a str {
        let layout = &self.proposal.layout;
        let text = layout.rewritten.as_deref().unwrap_or(&self.sample.text[layout.start..]);
        let last_record_end = || whole_rows_length(text.as_bytes(), layout.framing);
        let last_line_end = || line_start(text.as_bytes(), text.len());
        let end = match layout.framing {
            // What follows the closing bracket is not records.
            Framing::JsonValues(container) if container != JsonContainer::Nothing => last_record_end(),
            _ if self.sample.is_complete => text.len(),
            // An unclosed quote must not hide the rest of the sample.
            Framing::Table { .. } => last_line_end(),
            Framing::Blocks => {
                let end = last_record_end();
                // Drawings with no blank line between them are one block, which has no end in the sample.
                if text[..end].trim().is_empty() { last_line_end() } else { end }
            }
            _ => last_record_end(),
        };
        &text[..end]
    }
}

impl Proposal {
    /// A proposal with no header, no title, and nothing for or against it.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            header: Header::None,
            title: 0..0,
            json_path: String::new(),
            is_named: false,
            is_rare: false,
            coverage: 1.0,
            notice: None,
        }
    }

    /// Whether two inputs with these layouts can be read alike.
    pub fn is_like(&self, other: &Self) -> bool {
        // It makes no difference whether each JSON value keeps to one line.
        let framing = |layout: &Layout| match layout.framing {
            Framing::JsonLines => Framing::JsonValues(JsonContainer::Nothing),
            framing => framing,
        };
        // Nor does it matter which of its own formats a subject reads.
        let are_subject_formats = self.layout.is_subject_format() && other.layout.is_subject_format();
        (are_subject_formats || framing(&self.layout) == framing(&other.layout))
            && self.layout.split == other.layout.split
            && self.json_path == other.json_path
            && self.layout.has_header == other.layout.has_header
            && (!self.layout.has_header || self.layout.columns == other.layout.columns)
            && self.layout.affixes == other.layout.affixes
    }

    pub fn title_lines(&self, sample: &Sample) -> usize {
        sample.text[self.title.clone()].lines().count()
    }

    /// What to call this layout, if no flag selects it because the input's own format settles it.
    pub fn format_name(&self, sample: &Sample) -> Option<&'static str> {
        if self.layout.framing == Framing::Dictionary {
            return Some("a Hunspell dictionary");
        }
        sample.format.map(KnownFormat::name)
    }

    /// The command-line flags that select this layout.
    pub fn flags(&self, sample: &Sample) -> Vec<String> {
        let mut flags = Vec::new();
        if sample.format.is_some() {
            return flags;
        }
        if !self.title.is_empty() {
            flags.push(format!("--skip-lines {}", sample.line_number(self.title.end) - 1));
        }
        flags.push(match self.layout.framing {
            Framing::Table { delimiter: b'\t' } => "--delimiter tab".to_owned(),
            Framing::Table { delimiter: b' ' } => "--delimiter space".to_owned(),
            Framing::Table { delimiter } => format!("--delimiter {}", shell_quoted(&char::from(delimiter).to_string())),
            Framing::JsonLines | Framing::JsonValues(_) => format!("--records {}", shell_quoted(&self.json_path)),
            Framing::Lines => "--records lines".to_owned(),
            Framing::Blocks => "--records blocks".to_owned(),
            Framing::Dictionary | Framing::Subject(_) => return flags,
        });
        if !self.layout.is_json() {
            flags.push(if self.layout.has_header { "--header" } else { "--no-header" }.to_owned());
        }
        flags
    }

    /// A notice for each guess that this layout makes.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        if !self.title.is_empty() {
            notices.push(if self.layout.has_header { TITLE_ABOVE_HEADER } else { TITLE_ABOVE_RECORDS }.to_owned());
        }
        if matches!(self.header, Header::Labels | Header::Guessed) {
            notices.push(UNSURE_HEADER.to_owned());
        }
        notices.extend(self.notice.clone());
        notices
    }
}
