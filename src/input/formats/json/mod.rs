//! Just enough JSON to find records and their fields, without building a tree.
//!
//! This is written by hand because `serde_json` cannot do what the reader promises:
//!
//! - Python writes bare words such as `NaN`, and people leave a comma after the last item, or comments between
//!   records. All of those are read.
//! - A malformed record must end somewhere, so that it costs one row and not the rest of the file.
//! - Detection looks into a sample that stops in the middle of a value.
//! - A field is a range of the input's own bytes, so that reading a record allocates nothing.
//!
//! | File | Job |
//! |---|---|
//! | `scan` | Finds where a string, a value or a record ends |
//! | `string_mask` | The first step of both kernels: which bytes are in strings |
//! | `skip` | A kernel that passes over many whole records at once |
//! | `validate` | A kernel that checks a list or an object, and finds its end |
//! | `entries` | The cursor that goes through a list or an object |
//! | `checked` | Visits the values of a list or an object, and checks its whole structure |
//! | `strings` | Undoes quotes and escapes |
//! | `record` | Puts a record's values into the columns of a layout |

mod checked;
mod entries;
pub mod record;
mod scan;
pub mod skip;
mod string_mask;
mod strings;
#[cfg(test)]
mod tests;
pub mod validate;

pub use checked::{for_each_item, for_each_member, for_each_text, is_sound_value};
pub use entries::{Entries, Punctuation, SkimmedMember, skim_members};
pub use scan::{Fault, is_bare, is_one_string, record_end, skip_between, value_end};
pub(in crate::input) use strings::written_span;
pub use strings::{unescape, unquote};
