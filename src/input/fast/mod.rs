//! The reader that all fast paths share. It finds the fields of a few hundred records at a time, with vector compares.
//!
//! A [`RecordTemplate`] is learnt from the sample, and says how a usual record is written. A [`Batch`] then uses it on
//! each stretch of a chunk. A record is *plain* if the general path would surely find the same fields in it, and no
//! flaw. A subject's fast path takes the plain records that it understands, and the general path gets all the rest. So
//! nothing here has to explain a problem: whatever is in doubt is just not plain.
//!
//! | File | Job |
//! |---|---|
//! | `template` | What is learnt from the sample |
//! | `batch` | What a subject sees: the next records, and their fields |
//! | `batch_fields` | The space that the kernels fill |
//! | `record_filter` | Spots the lines that may be comments, blank or a header |
//! | `field_index`, `table` | Kernels that find the fields of a table |
//! | `table_rows` | Splits the rows that those kernels cannot |
//! | `codes` | A kernel that gives each short cell a code of one byte |
//! | `cell_list` | Splits a field that is a list of short cells |
//! | `json_template`, `json_rows` | A kernel that finds the fields of a JSON record, and its use on a batch |
//! | `row_groups` | Finds the rows that make up one record |
//! | `short_text` | Compares, hashes and numbers short texts with no loop |

mod batch;
mod batch_fields;
mod cell_list;
mod codes;
mod field_index;
mod json_rows;
mod json_template;
mod record_filter;
mod row_groups;
mod short_text;
mod table;
mod table_rows;
mod template;

pub use batch::Batch;
pub use batch_fields::WantedColumns;
pub use cell_list::CellList;
pub use codes::{EMPTY_CODE, MAX_NUMBER_CODE, RowCodes, UNKNOWN_CODE};
pub use short_text::{Interner, NOT_FOUND, ShortText};
pub use template::RecordTemplate;
