//! A folder stands for the files below it.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input::formats::hunspell::affix_file;

/// Names that the writers of datasets give to their own bookkeeping. Nobody needs to hear that these are passed over.
const BOOKKEEPING_NAMES: [&str; 3] = ["_SUCCESS", "_metadata", "_common_metadata"];

/// What is below a folder.
pub struct FolderListing {
    /// The inputs, in the order of their paths. A folder that cannot be listed is among them, so that it is reported
    /// like any input that cannot be read.
    pub files: Vec<PathBuf>,
    /// What is passed over for the underscore in its name, and may hold records.
    pub set_aside: Vec<PathBuf>,
}

impl FolderListing {
    /// Lists all but what [`is_passed_over`], and links to folders, which could lead in a circle.
    pub fn of(folder: &Path) -> io::Result<Self> {
        folder.read_dir()?;
        let mut files = Vec::new();
        let mut set_aside = Vec::new();
        // `entry.path()` tidies the folder's name, but ids and messages show it as the user typed it.
        let path_of = |entry: &DirEntry| folder.join(entry.relative_path());
        let is_listed = |entry: &DirEntry| {
            let name = entry.file_name();
            if is_underscored(name) && !BOOKKEEPING_NAMES.iter().any(|known| name == *known) {
                set_aside.push(path_of(entry));
            }
            !is_passed_over(name)
        };
        for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_listed) {
            match entry {
                Ok(entry) if is_input(&entry) => files.push(path_of(&entry)),
                Ok(_) => {}
                Err(error) => files.push(error.path().unwrap_or(folder).to_owned()),
            }
        }
        Ok(Self { files, set_aside })
    }
}

/// Whether a file or a folder with this name is not read along with the folder that holds it. It is hidden, or is the
/// lock file of an open workbook, or starts with an underscore as the unfinished parts of a dataset do.
pub fn is_passed_over(name: &OsStr) -> bool {
    let bytes = name.as_encoded_bytes();
    bytes.starts_with(b".") || bytes.starts_with(b"~$") || is_underscored(name)
}

/// A folder such as `_day=3` is a column whose name starts with an underscore.
fn is_underscored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"_") && !name.as_encoded_bytes().contains(&b'=')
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

/// Follows the first name in each folder down to a file, which is nearly always the first of its
/// listing. It is no walk: it sorts nothing, and gives up at an empty folder.
pub(super) fn first_file_below(folder: &Path) -> Option<PathBuf> {
    let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let first = folder.join(names.filter(|name| !is_passed_over(name)).min()?);
    if first.symlink_metadata().ok()?.is_dir() { first_file_below(&first) } else { first.is_file().then_some(first) }
}
