//! A layout says how an input's text is cut into records and columns, and what the columns are called.
//!
//! It says nothing about what the columns mean. That is the schema, which each subject has for itself.
//!
//! - `framing` lists the ways in which one record is marked off from the next.
//! - `definition` has [`Layout`] itself.
//! - `columns` finds a layout's columns by their names, and names them in messages.
//! - `folder_columns` has the columns that a file gets from folders such as `first=ann`.
//! - `subject` lets a subject bring a framing of its own, as games do with SGF.

mod columns;
mod definition;
mod folder_columns;
mod framing;
mod subject;

pub use columns::{has_usual_name, name_and_number, usual_form};
pub use definition::{HashLines, Layout, WordOfLine};
pub use folder_columns::{FILE_COLUMN, FolderColumns, is_from_path};
pub use framing::{Framing, JsonContainer, JsonSplit};
pub use subject::{Parsed, RecogniseFormat, SubjectFormat, SubjectRecord, SubjectText, encoding_in_text};
