//! A folder stands for the files below it.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input::formats::hunspell::affix_file;

/// Adds the files below `folder` to `files`, in the order of their paths. Hidden files and folders are left out, and so
/// are links to folders, which could lead in a circle.
pub fn add_files_below(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.file_name())) {
        let entry = entry.map_err(system_error)?;
        if is_input(&entry) {
            // `entry.path()` tidies the folder's name, but ids and messages show it as the user typed it.
            files.push(folder.join(entry.relative_path()));
        }
    }
    Ok(())
}

/// The system's own error, without the path that `walkdir` adds. The caller's message names the folder.
fn system_error(error: walkdir::Error) -> io::Error {
    error.into_io_error().expect("only a walk that follows links can meet a loop")
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A broken link counts as an input, so that it is reported.
fn is_input(entry: &DirEntry) -> bool {
    let file_type = entry.file_type();
    let is_file = file_type.is_file() || (file_type.is_symlink() && !entry.path().is_dir());
    is_file && !belongs_to_dictionary(entry.path())
}

/// Whether `path` is the `.aff` file of a Hunspell dictionary, which is read along with the dictionary.
fn belongs_to_dictionary(path: &Path) -> bool {
    if path.extension().is_none_or(|extension| extension != "aff") {
        return false;
    }
    let dictionary = path.with_extension("dic");
    dictionary.is_file() && affix_file(&dictionary).is_some()
}

/// Follows the first name in each folder down to a file, which is nearly always the first that [`add_files_below`]
/// adds. It is no walk: it sorts nothing, and gives up at an empty folder.
pub(super) fn first_file_below(folder: &Path) -> Option<PathBuf> {
    let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let first = folder.join(names.filter(|name| !is_hidden(name)).min()?);
    if first.symlink_metadata().ok()?.is_dir() { first_file_below(&first) } else { first.is_file().then_some(first) }
}
