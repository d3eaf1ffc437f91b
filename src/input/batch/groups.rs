//! Which rows of a batch make one record, where consecutive rows with one id do.

use std::ops::Range;

use super::short_text::ShortText;
use crate::text::is_padding;

pub struct Groups {
    id: Vec<usize>,
    /// Each group's first row, and whether it is plain. The last only marks the end: more of it may follow.
    starts: Vec<(u32, bool)>,
}

impl Groups {
    pub fn new(id: &[usize]) -> Self {
        Self { id: id.to_vec(), starts: vec![(0, false)] }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn first_row(&self, group: usize) -> usize {
        self.starts[group].0 as usize
    }

    #[inline(always)]
    pub fn is_plain(&self, group: usize) -> bool {
        self.starts[group].1
    }

    /// `field` gives the place in `text` of a row's column.
    #[inline(always)]
    pub fn find(&mut self, text: &str, is_plain: &[bool], field: impl Fn(usize, usize) -> Range<usize>) {
        let bytes = text.as_bytes();
        let is_same = |row: usize, column: usize| {
            let (before, own) = (field(row - 1, column), field(row, column));
            match ShortText::<1>::of(bytes, own.clone()) {
                Some(own) => ShortText::of(bytes, before) == Some(own),
                None => bytes[before] == bytes[own],
            }
        };
        // Which rows open a group follows no pattern, so they are listed with no branch.
        self.starts.resize(is_plain.len() + 1, (0, false));
        let mut count = 1;
        for row in 1..is_plain.len() {
            let goes_on = is_plain[row - 1]
                && is_plain[row]
                && self.id.iter().fold(true, |so_far, &column| so_far & is_same(row, column));
            self.starts[count].0 = row as u32;
            count += usize::from(!goes_on);
        }
        self.starts.truncate(count);
        // A row with no id, or one that is not plain, may belong to the group before it.
        let mut is_next_sure = false;
        for (first, is_plain_group) in self.starts.iter_mut().rev() {
            let row = *first as usize;
            let is_sure = is_plain.get(row) == Some(&true)
                && self.id.iter().all(|&column| !is_padding(&text[field(row, column)]));
            *is_plain_group = is_sure && is_next_sure;
            is_next_sure = is_sure;
        }
    }
}
