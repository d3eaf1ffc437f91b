//! Lines. An LF, a CRLF and a lone CR each end a line, in any mix.
//!
//! - `single` finds the ends of one line, and knows blank lines and comments.
//! - `count` counts the line ends of a whole chunk.
//! - `batch` finds a few hundred lines at once, for the fast paths.

mod batch;
mod count;
mod single;

pub use batch::{LOOKAHEAD, LineBatch};
pub use count::{LineEnds, count_lines};
pub use single::{is_blank, is_comment, is_line_end, line_end, line_start, next_line};
