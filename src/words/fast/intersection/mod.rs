//! The kernel of `words common`, which finds the letters that all the words of a line share.
//!
//! A word is a vector of counts (see [`alphabet`](super::alphabet)), so an intersection is a minimum in every lane.
//!
//! The kernel takes a *window* of whole lines. It adds up one one-hot vector for each byte, and stores the *running
//! total* before every byte. Separators count as nothing, so a word's counts are the total at the start of the next
//! word less the total at its own start. Neither the length of a word nor the number of words on a line costs a branch.
//! For the line `bella roller`, whose words start at bytes 0 and 6 and whose line end is byte 12:
//!
//! ```text
//!                      a  b  e  l  o  r
//!   total at 0         0  0  0  0  0  0
//!   total at 6         1  1  1  2  0  0
//!   total at 13        1  1  2  4  1  2
//!
//!   bella              1  1  1  2  0  0     total at 6 less total at 0
//!   roller             0  0  1  2  1  2     total at 13 less total at 6
//!   minimum            0  0  1  2  0  0     ell
//! ```
//!
//! The totals are bytes and wrap round, which leaves a difference right as long as the word is under 256 bytes. A line
//! that the kernel cannot be sure of is reported as not known, and is left to the general path.
//!
//! `window` turns the text into codes and finds where its words and lines start. `intersector` does the arithmetic.

mod intersector;
mod window;

pub use intersector::{Intersector, LineGroup};
pub use window::MAX_WINDOW_BYTES;
