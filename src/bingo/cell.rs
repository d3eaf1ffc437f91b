//! A cell of a card holds a number, is free, or is blank.

/// One square of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Marked when this ball is called. 0 is a ball like any other.
    Number(u32),
    /// Marked from the start.
    Free,
    /// A gap on a 90-ball ticket, which no pattern needs.
    Blank,
}

impl Cell {
    #[inline]
    pub(crate) fn number(self) -> Option<u32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}
