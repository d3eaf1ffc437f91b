//! A file that is written as a draft beside its target, and renamed at the end. A failure, an interruption or a power
//! cut leaves either the old file or the new one, whole.
//!
//! This stands on `tempfile`. The crate `atomic-write-file` has the same aim, but as of 0.3 it cannot do all that is
//! promised here:
//!
//! - It does not reveal the name of its draft, so Ctrl-C leaves that behind wherever there are no unnamed files, as on
//!   macOS or NFS.
//! - It fails for a target whose name is near the greatest length, in a folder that can be written but not read, on a
//!   file system that cannot sync, and without `/proc`.
//! - It keeps the old file's group only if it can keep the owner too.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

use super::unnamed;

/// Linux follows no more symbolic links than this. The limit also ends a circle of them.
const MAX_LINKS: usize = 40;

/// A draft, and the file that it will replace.
pub struct Replacement {
    draft: File,
    /// `None` while the draft has no name. Dropping the path removes the draft.
    draft_path: Option<TempPath>,
    target: PathBuf,
}

impl Replacement {
    /// `old` describes the file that is at `path`, if there is one.
    pub fn create(path: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        if old.is_some() {
            // A rename would replace even a file that may not be written, so first check that it may be.
            File::options().append(true).open(path)?;
        }
        let target = follow_links(path);
        let replacement = match unnamed::create(folder_of(&target)) {
            Some(draft) => Self { draft, draft_path: None, target },
            None => Self::with_named_draft(target)?,
        };
        if let Some(old) = old {
            // The mode comes first, since only the file's owner may set it.
            replacement.draft.set_permissions(old.permissions())?;
            #[cfg(unix)]
            keep_owner(&replacement.draft, old);
        }
        Ok(replacement)
    }

    fn with_named_draft(target: PathBuf) -> io::Result<Self> {
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let (draft, draft_path) = make_beside(&target, create)?.into_parts();
        #[cfg(unix)]
        super::signals::remove_on_signal(draft_path.to_path_buf())?;
        Ok(Self { draft, draft_path: Some(draft_path), target })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.draft.write_all(bytes)
    }

    /// Syncs the draft, and renames it to the target. Dropping it instead leaves no trace.
    pub fn put_in_place(self) -> io::Result<()> {
        let Self { draft, draft_path, target } = self;
        match draft.sync_all() {
            // Some file systems cannot sync at all. Any other error means that data was lost.
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {}
            synced => synced?,
        }
        let draft_path = match draft_path {
            Some(path) => path,
            // A link cannot replace a file, so an unnamed draft needs a name of its own first.
            None => make_beside(&target, |path| unnamed::link(&draft, path))?.into_temp_path(),
        };
        draft_path.persist(&target)?;
        // The file is in place, so a folder that cannot be opened or synced is no failure.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Has `make` put a file at a free, hidden path in the folder of `target`.
fn make_beside<F>(target: &Path, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<NamedTempFile<F>> {
    Builder::new().prefix(".gridtally-").make_in(folder_of(target), make)
}

/// Gives `file` the group and the owner of `old`, as far as that is permitted. It takes two steps, because a member of
/// the group may keep that even where only root may keep the owner.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

/// The file behind any symbolic links. Unlike for `fs::canonicalize`, it need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 1..MAX_LINKS {
        let Ok(linked) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(linked);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
