//! Where an input's bytes come from: a file, standard input or a caller's reader.

use std::path::{Path, PathBuf};

use crate::input::decode::Stream;

/// What messages call standard input.
pub const STDIN_NAME: &str = "<stdin>";

/// Whether `path` is `-`, which stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file that a name stands for, and its sheet if it is written `book.xlsx[Sheet]`. A file that really has such a
/// name is meant itself.
pub fn split_off_sheet(name: &Path) -> (&Path, Option<&str>) {
    let with_sheet = name.to_str().and_then(|name| name.strip_suffix(']')?.rsplit_once('['));
    match with_sheet {
        Some((book, sheet)) if !name.exists() && Path::new(book).is_file() => (Path::new(book), Some(sheet)),
        _ => (name, None),
    }
}

/// An input that is not open yet.
pub enum InputSource<'a> {
    /// A file, a sheet of one, a folder, or `-` for standard input.
    Path(PathBuf),
    /// Any reader, with the name that messages call it by.
    Reader { name: String, stream: Stream<'a> },
}

impl InputSource<'_> {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Reader { .. } => None,
        }
    }

    /// What messages call the input.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) if is_stdin(path) => STDIN_NAME.to_owned(),
            Self::Path(path) => path.display().to_string(),
            Self::Reader { name, .. } => name.clone(),
        }
    }
}
