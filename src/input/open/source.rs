//! Where an input's bytes come from: a file, standard input or a caller's reader.

use std::path::{Path, PathBuf};

use crate::input::decode::Stream;

/// What messages call standard input.
pub const STDIN_NAME: &str = "<stdin>";

/// Whether `path` is `-`, which stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// An input that is not open yet.
pub enum InputSource<'a> {
    /// A file, a folder, or `-` for standard input.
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
