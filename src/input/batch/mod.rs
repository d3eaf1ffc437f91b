//! The quick reader: finds the fields of a few hundred records at a time with vector compares.
//!
//! A record is *plain* if the general reader would surely find the same fields in it, and no flaw. A
//! [`Shortcut`] takes the plain records that it understands, and the general reader gets all the rest.

mod codes;
mod found;
mod groups;
mod outline;
mod rows;
mod short_text;
mod shortcut;
mod skeleton;
mod stops;
mod table;

pub use codes::{EMPTY_CODE, HIGHEST_NUMBER, RowCodes, UNKNOWN_CODE};
pub use found::Wanted;
pub use rows::Batch;
pub use short_text::{Interner, NOT_FOUND, ShortText};
pub use shortcut::{Shortcut, take_shortcut};
pub use skeleton::Skeleton;
