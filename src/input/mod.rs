//! From bytes to records, for every command: open, decompress, decode, detect the layout from a
//! sample, cut into chunks of whole records, and split those into fields.

mod binary;
mod chunk;
mod cut;
mod decode;
mod json;
mod layout;
mod limits;
mod lines;
mod locate;
mod options;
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
pub use layout::{Framing, Layout, Within, name_and_number};
pub use limits::{DEPTH_LIMIT, RECORD_LIMIT};
pub use lines::{LineBatch, count_lines, line_start};
pub use locate::Skeleton;
pub use options::{ReadOptions, delimiter_byte, encoding_named};
pub use record::{Fields, Record, Span};
pub use records::{OverLimit, Records};
pub use sample::{Sample, commonest};
pub use source::{Blocks, Input, Source, is_stdin};
