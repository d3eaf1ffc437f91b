//! The parts of a job, one after another.

use super::part::Part;
use super::row::PartCell;
use crate::error::{Result, stop};
use crate::game::jobs::players::review_table::review_key_count;
use crate::text::joined;

/// Each part is opened only when the one before it has been read.
pub struct Parts<'a, 'r> {
    pub first: Part<'a>,
    rest: &'r mut dyn Iterator<Item = Result<Part<'a>>>,
}

impl<'a, 'r> Parts<'a, 'r> {
    /// `None` if there are no parts.
    pub fn open(rest: &'r mut dyn Iterator<Item = Result<Part<'a>>>) -> Result<Option<Self>> {
        let Some(mut first) = rest.next().transpose()? else { return Ok(None) };
        while is_empty_review(&mut first)?
            && let Some(next) = rest.next().transpose()?
        {
            first = next;
        }
        Ok(Some(Self { first, rest }))
    }

    /// Calls `add` with each row of each part, and returns the number of rows.
    pub fn for_each_row(self, add: &mut dyn FnMut(&[PartCell]) -> Result<()>) -> Result<u64> {
        self.for_each_part(&mut |part| part.for_each_row(add))
    }

    /// Calls `read` with each part, and adds up the numbers of rows that it returns. All parts must have one header.
    pub fn for_each_part(self, read: &mut dyn FnMut(Part) -> Result<u64>) -> Result<u64> {
        let first_name = self.first.name.clone();
        let header = self.first.header().to_vec();
        let mut rows = read(self.first)?;
        for part in self.rest {
            let mut part = part?;
            if is_empty_review(&mut part)? {
                continue;
            }
            if part.header() != header {
                stop!(
                    Unrecognised,
                    "{} has the columns {}, but {first_name} has {}; only tables of one shape can be merged",
                    part.name,
                    joined(part.header(), ","),
                    joined(&header, ",")
                );
            }
            rows += read(part)?;
        }
        Ok(rows)
    }
}

/// A review of no games cannot know whether its groups would be players or movers, so its header does not count.
fn is_empty_review(part: &mut Part) -> Result<bool> {
    Ok(review_key_count(part.header()).is_some() && !part.has_rows()?)
}
