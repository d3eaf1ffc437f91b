//! Turns the bytes of an input into records, for every command. This layer knows the general file formats and
//! nothing about games, words or bingo.
//!
//! ```text
//! source -> UTF-8 text -> sample -> layout
//!               |                     |
//!               +-> blocks -> chunks -+-> records -> fields -> values
//! ```
//!
//! An input is opened, and whatever wraps its text is taken off. Its first bytes are the *sample*, from which
//! detection works out a *layout*: how the text is cut into records and columns. The rest is then read in *blocks* of
//! a fixed size. A block may end in the middle of a record, so the cutter joins blocks into *chunks* of whole records.
//! A worker takes a chunk, and reads its records.
//!
//! The blocks of `Framing::Blocks` are something else: runs of lines between blank ones, such as drawn boards.
//!
//! | File or folder | What it does |
//! |---|---|
//! | `open` | Opens a file, a folder, a pipe or a reader, and gives its sample and its blocks. |
//! | `decode` | Undoes compression, and turns other encodings into UTF-8. |
//! | `convert` | Rewrites workbooks, Parquet and ARFF as CSV. |
//! | `detect` | Finds the layout and the schema that fit the sample best. |
//! | `layout` | Describes a layout, finds columns in it by name, and lets a subject bring formats of its own. |
//! | `cut` | Joins blocks into chunks. |
//! | `chunk` | Checks that a chunk is UTF-8, and repairs it if it is not. |
//! | `records`, `rows` | Read a chunk record by record, and each record row by row. This is the general path. |
//! | `repeated_header` | Recognises a header that comes again among the records. |
//! | `record` | Holds one record and its fields. |
//! | `formats` | Has the syntax of the formats that are read as they stand: lines, tables, JSON and dictionaries. |
//! | `fast` | Splits a batch of records at once, for the fast paths. |
//! | `value` | Parses the text of a field into words, lists and objects. |
//! | `options` | Holds what the user has said about the inputs. |
//! | `place` | Numbers lines and rows for messages. |
//! | `limits` | Lists the sizes that no input may exceed. |

mod chunk;
mod convert;
mod cut;
mod decode;
mod detect;
mod fast;
mod formats;
mod layout;
mod limits;
mod open;
mod options;
mod place;
mod record;
mod records;
mod repeated_header;
mod rows;
mod value;

pub use chunk::{Chunk, RepairScratch};
pub use convert::is_catching_panics;
pub use cut::{Cut, Cutter};
pub use detect::{
    Candidate, Confidence, Description, Detection, Detector, Grade, Grader, GroupMember, MAX_TITLE_LINES, Recheck,
    RecordKind, Sample, SampleRecords, Vocabulary, has_words,
};
pub use fast::{
    Batch, CellList, EMPTY_CODE, Interner, MAX_NUMBER_CODE, NOT_FOUND, RecordTemplate, RowCodes, ShortText,
    UNKNOWN_CODE, WantedColumns,
};
pub use formats::lines::{LOOKAHEAD, line_end, line_start, next_line};
pub use formats::{Ending, json};
pub use layout::{
    FILE_COLUMN, FolderColumns, Framing, HashLines, JsonContainer, JsonSplit, Layout, Parsed, SubjectFormat,
    SubjectRecord, SubjectText, WordOfLine, has_usual_name, is_from_path, name_and_number, usual_form,
};
pub use limits::{COLUMN_LIMIT, RECORD_LIMIT};
pub use open::{
    BlockReader, FolderListing, Input, InputSource, SAMPLE_BYTES, STDIN_NAME, is_passed_over, is_stdin, peek_text,
    split_off_sheet,
};
pub use options::{NO_DELIMITER, ReadOptions, delimiter_byte, encoding_named};
pub use place::InputPlace;
pub use record::{Fields, Record};
pub use records::Records;
pub use rows::{Doubt, OverLimit};
pub use value::{
    Datum, KeyMemory, List, Object, ObjectList, Separator, Syntax, Tree, WrittenValue, each_word, unquoted,
    without_colours,
};
