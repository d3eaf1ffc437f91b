//! From bytes to records, for every command: open, decompress, decode, detect the layout from a
//! sample, cut into chunks of whole records, and split those into fields.

mod binary;
mod chunk;
mod cut;
mod decode;
mod json;
mod layout;
mod lines;
mod locate;
mod record;
mod records;
mod sample;
mod sniff;
mod source;
mod table;
mod wrapper;

pub use chunk::{Chunk, Repairs};
pub use cut::{Cut, Cutter};
pub use json::{json_members, unescape};
pub use layout::{Framing, Layout, ReadOptions, Within, name_and_number};
pub use lines::{LineBatch, count_lines, line_start};
pub use locate::Skeleton;
pub use record::{Fields, Record, Span};
pub use records::{OverLimit, Records};
pub use sample::{Sample, commonest};
pub use source::{Blocks, Input, is_stdin};

/// The longest record, in bytes.
pub const RECORD_LIMIT: usize = 16 << 20;

/// The deepest nesting of JSON arrays and objects.
pub const DEPTH_LIMIT: usize = 64;
