//! One layout that an input could have, and the evidence for it.

use std::ops::Range;

use super::sample::Sample;
use crate::input::cut::Cutter;
use crate::input::formats::lines::line_start;
use crate::input::layout::{Framing, Layout, Within};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    None,
    /// It has names that columns are known to have, or a flag has said that there is one.
    Known,
    /// It is `0,1,2,…`, and too long or too unlike the other rows to be a record.
    Labels,
    /// It only looks unlike the rows below.
    Guessed,
}

#[derive(Clone)]
pub struct Proposal {
    pub layout: Layout,
    pub header: Header,
    /// The text that is passed over as a title.
    pub title: Range<usize>,
    /// Where JSON has the records, as `--records` spells it.
    pub path: String,
    /// Whether the input says by name that the records are here.
    pub is_named: bool,
    /// Whether other layouts that fit as well are far more usual.
    pub is_rare: bool,
    /// The share of the sample that the records take up.
    pub coverage: f64,
    /// A guess that the user must hear of if this layout wins.
    pub notice: Option<String>,
}

impl Proposal {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            header: Header::None,
            title: 0..0,
            path: String::new(),
            is_named: false,
            is_rare: false,
            coverage: 1.0,
            notice: None,
        }
    }

    /// Whether two inputs with these layouts can be read in one way.
    pub fn is_like(&self, other: &Self) -> bool {
        let framing = |layout: &Layout| match layout.framing {
            Framing::JsonLines => Framing::JsonValues(Within::Nothing),
            framing => framing,
        };
        let (own, others) = (&self.layout, &other.layout);
        (framing(own), own.split, own.has_header, &self.path)
            == (framing(others), others.split, others.has_header, &other.path)
            && (!own.has_header || own.columns == others.columns)
            && own.affixes == others.affixes
            && own.has_own_rules == others.has_own_rules
    }

    /// The whole records of the sample.
    pub fn records_in<'a>(&'a self, sample: &'a Sample) -> &'a str {
        let text = self.layout.rewritten.as_deref().unwrap_or(&sample.text[self.layout.start..]);
        let whole_records = || Cutter::new(&self.layout).whole_records(text.as_bytes());
        let whole_lines = || line_start(text.as_bytes(), text.len());
        &text[..match self.layout.framing {
            // What follows the closing bracket is not records.
            Framing::JsonValues(within) if within != Within::Nothing => whole_records(),
            _ if sample.is_complete => text.len(),
            // An unclosed quote must not hide the rest of the sample.
            Framing::Table { .. } => whole_lines(),
            // Drawings with no blank line between them are one block.
            Framing::Blocks => {
                Some(whole_records()).filter(|&end| !text[..end].trim().is_empty()).unwrap_or_else(whole_lines)
            }
            _ => whole_records(),
        }]
    }

    pub fn title_lines(&self, sample: &Sample) -> usize {
        sample.text[self.title.clone()].lines().count()
    }

    /// The flags that would pin this layout.
    pub fn flags(&self, sample: &Sample) -> Vec<String> {
        let title_lines = sample.line_number(self.title.end) - 1;
        let mut flags = Vec::from_iter((!self.title.is_empty()).then(|| format!("--skip-lines {title_lines}")));
        flags.push(match self.layout.framing {
            Framing::Table { delimiter: b'\t' } => "--delimiter tab".to_owned(),
            Framing::Table { delimiter: b' ' } => "--delimiter space".to_owned(),
            Framing::Table { delimiter } => format!("--delimiter '{}'", char::from(delimiter)),
            Framing::JsonLines | Framing::JsonValues(_) => format!("--records '{}'", self.path),
            Framing::Lines => "--records lines".to_owned(),
            Framing::Blocks => "--records blocks".to_owned(),
            Framing::Dictionary => return flags,
        });
        if !self.layout.is_json() {
            flags.push(if self.layout.has_header { "--header" } else { "--no-header" }.to_owned());
        }
        flags
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        let title = match self.layout.has_header {
            true => "the lines above the header are taken for a title; --no-header reads every line as a record",
            false => "the text above the first record is taken for a title; --no-header reads every line as a record",
        };
        let header = "the first row is taken for a header; --header says so, and --no-header reads it as a record";
        let told = [(!self.title.is_empty(), title), (matches!(self.header, Header::Labels | Header::Guessed), header)];
        told.into_iter().filter(|(applies, _)| *applies).map(|(_, notice)| notice.to_owned()).chain(self.notice.clone())
    }
}
