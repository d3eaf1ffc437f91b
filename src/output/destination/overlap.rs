//! Telling whether an output is also an input, by whatever path, link or redirection.

use std::io;
use std::path::Path;

use same_file::Handle;

/// Whether `output` is a regular file that `input` also names. `-` is the standard stream.
pub fn is_same_file(output: &Path, input: &Path) -> bool {
    regular_file(output, Handle::stdout).is_some_and(|output| regular_file(input, Handle::stdin) == Some(output))
}

/// The regular file that `path` names, if it names one.
fn regular_file(path: &Path, standard_stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    if path == Path::new("-") {
        let handle = standard_stream().ok()?;
        let is_regular = handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        return is_regular.then_some(handle);
    }
    // This is asked first, because opening a named pipe would block.
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
