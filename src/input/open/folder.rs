//! A folder stands for the files below it.

use std::io;
use std::path::{Path, PathBuf};

use crate::input::formats::hunspell::affix_file;

/// Adds the files below `folder` in the order of their paths. Hidden ones are left out, and so are links
/// to folders, which could lead in a circle.
pub fn add_files_below(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(|entry| entry.file_name());
    for entry in entries.into_iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let (path, kind) = (entry.path(), entry.file_type()?);
        let belongs_to_dictionary = || {
            let dictionary = path.with_extension("dic");
            path.extension().is_some_and(|ending| ending == "aff")
                && dictionary.is_file()
                && affix_file(&dictionary).is_some()
        };
        if kind.is_dir() {
            add_files_below(&path, files)?;
        } else if (kind.is_file() || (kind.is_symlink() && !path.is_dir())) && !belongs_to_dictionary() {
            files.push(path);
        }
    }
    Ok(())
}

/// The file that `add_files_below` starts with, as a rule.
pub(super) fn first_file_below(folder: &Path) -> Option<PathBuf> {
    let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let first = folder.join(names.filter(|name| !name.as_encoded_bytes().starts_with(b".")).min()?);
    match first.symlink_metadata().ok()?.is_dir() {
        true => first_file_below(&first),
        false => first.is_file().then_some(first),
    }
}
