//! From bytes to records of values, for every command: open, decompress, decode, detect the layout from
//! a sample, cut into chunks of whole records, and split those into fields. Only this module knows a
//! file format.

mod chunk;
mod cut;
mod decode;
mod detect;
mod fast;
pub mod formats;
mod layout;
mod limits;
mod open;
mod options;
mod place;
mod record;
mod records;
mod value;

pub use chunk::{Chunk, Repairs};
pub use cut::{Cut, Cutter};
pub use decode::Stream;
pub use detect::{
    Candidate, Detection, Detector, Grade, Grader, GroupMember, MAX_TITLE_LINES, Recheck, RecordKind, Sample,
    SampleRecords, Vocabulary, has_words,
};
pub use fast::{
    Batch, EMPTY_CODE, HIGHEST_NUMBER, Interner, NOT_FOUND, RecordTemplate, RowCodes, ShortText, UNKNOWN_CODE,
    WantedColumns,
};
pub use formats::json::json_members;
pub use formats::lines::{LOOKAHEAD, LineEnds, line_end, line_start, next_line};
pub use formats::subject::SubjectFormat;
pub use layout::{FILE_COLUMN, Framing, Layout, Split, Within, name_and_number};
pub use limits::RECORD_LIMIT;
pub use open::blocks::Blocks;
pub use open::folder::add_files_below;
pub use open::input::{Input, peek_text};
pub use open::source::{SAMPLE_BYTES, STDIN_NAME, Source, is_stdin};
pub use options::{NO_DELIMITER, ReadOptions, delimiter_byte, encoding_named};
pub use place::Place;
pub use record::{Fields, Record};
pub use records::{OverLimit, Records};
pub use value::{Datum, List, Object, Separator, Syntax, Tree, each_word, unquoted, without_colours};
