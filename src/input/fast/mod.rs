//! The quick reader: finds the fields of a few hundred records at a time with vector compares.
//!
//! A record is *plain* if the general reader would surely find the same fields in it, and no flaw. A
//! [`FastPath`] takes the plain records that it understands, and the general reader gets all the rest.

mod batch;
mod codes;
mod field_index;
mod found;
mod groups;
mod json_template;
mod short_text;
mod table;
mod template;

pub use batch::Batch;
pub use codes::{EMPTY_CODE, HIGHEST_NUMBER, RowCodes, UNKNOWN_CODE};
pub use found::WantedColumns;
pub use short_text::{Interner, NOT_FOUND, ShortText};
pub use template::RecordTemplate;
