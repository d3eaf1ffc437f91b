//! From bytes to records of values, for every command: open, decompress, decode, detect the layout from
//! a sample, cut into chunks of whole records, and split those into fields. Only this module knows a
//! file format.

mod batch;
mod binary;
mod blocks;
mod chunk;
mod convert;
mod cut;
mod decode;
mod detect;
mod folder;
mod hunspell;
mod json;
mod json_leap;
mod json_record;
mod layout;
mod limits;
mod lines;
mod opened;
mod options;
mod place;
mod positioned;
mod record;
mod records;
mod source;
mod table;
mod value;

pub use batch::{
    Batch, EMPTY_CODE, HIGHEST_NUMBER, Interner, NOT_FOUND, RowCodes, ShortText, Shortcut, Skeleton, UNKNOWN_CODE,
    Wanted, take_shortcut,
};
pub use blocks::Blocks;
pub use chunk::{Chunk, Repairs};
pub use convert::games;
pub use cut::{Cut, Cutter};
pub use detect::{
    Detected, Detector, Grade, Grader, MOST_TITLE_LINES, Member, Reading, Recheck, Sample, Subject, Trial, Vocabulary,
    has_words,
};
pub use folder::add_files_below;
pub use json::json_members;
pub use layout::{FILE_COLUMN, Framing, Layout, Split, Within, name_and_number};
pub use limits::RECORD_LIMIT;
pub use lines::line_start;
pub use opened::{Input, first_setting};
pub use options::{NO_DELIMITER, ReadOptions, delimiter_byte, encoding_named};
pub use place::Place;
pub use record::{Fields, Record};
pub use records::{OverLimit, Records};
pub use source::{SAMPLE_BYTES, STDIN_NAME, Source, is_stdin};
pub use value::{Datum, List, Object, Separator, Syntax, Tree, each_word, unquoted, without_colours};
