//! A record that reaches the end of the bytes at hand may be whole, or may go on in the next block.

/// What comes after the bytes that a scanner is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Nothing does, so a record that is unfinished there will stay so.
    EndOfInput,
    /// More bytes may, so a record that reaches the end is not yet known to be whole.
    MoreFollows,
}
