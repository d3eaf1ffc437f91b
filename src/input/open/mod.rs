//! Opens an input, and takes off whatever wraps its text: compression, a binary format or another encoding.
//!
//! Each wrapping is known by its content, never by the file's name.
//!
//! - `source` is an input that is not open yet, and `folder` lists the files that a folder stands for.
//! - `peek` shows the start of a source without using it up.
//! - `file` opens a path, and `positioned` lets threads share the open file.
//! - `input` takes off the wrappings one by one. Start reading there.
//! - `text` holds the first bytes of an input in memory, ahead of the rest.
//! - `binary` recognises files that cannot be read, to say what they are.
//! - `blocks` hands the text to the workers.

pub mod binary;
mod blocks;
mod file;
mod folder;
mod input;
mod peek;
pub mod positioned;
mod source;
mod text;

pub use blocks::BlockReader;
pub use folder::{FolderListing, is_passed_over};
pub use input::Input;
pub use peek::peek_text;
pub use source::{InputSource, STDIN_NAME, is_stdin, split_off_sheet};
pub use text::SAMPLE_BYTES;
