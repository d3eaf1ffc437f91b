//! A file that is written beside its target and renamed at the end, so that a failure, an interruption
//! or a power cut leaves either the old file or the new one, whole.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

pub struct Replacement {
    file: File,
    /// `None` while the file has no name, in which state not even SIGKILL leaves it behind.
    draft: Option<TempPath>,
    target: PathBuf,
}

impl Replacement {
    /// `old` describes the file that is at `path` now.
    pub fn create(path: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        if old.is_some() {
            // A rename would replace a file that we may not write.
            File::options().append(true).open(path)?;
        }
        let target = follow_links(path);
        let (file, draft) = match unnamed::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                let create = |path: &Path| File::options().write(true).create_new(true).open(path);
                let (file, draft) = draft_builder().make_in(folder_of(&target), create)?.into_parts();
                #[cfg(unix)]
                super::signals::remove_on_signal(draft.to_path_buf())?;
                (file, Some(draft))
            }
        };
        if let Some(old) = old {
            // The mode comes first, since only its owner may set it.
            file.set_permissions(old.permissions())?;
            #[cfg(unix)]
            keep_owner(&file, old);
        }
        Ok(Self { file, draft, target })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    /// Dropping it instead leaves no trace.
    pub fn put_in_place(self) -> io::Result<()> {
        let Self { file, draft, target } = self;
        match file.sync_all() {
            // Some file systems cannot sync at all. Any other error means that data was lost.
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {}
            synced => synced?,
        }
        draft.map_or_else(|| unnamed::give_name(&file, &target), Ok)?.persist(&target)?;
        // The file is in place, so a folder that cannot be opened or synced is no failure.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// In two steps, because a member of the group may keep that even where only root may keep the owner.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

/// The file behind any symbolic links, which need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| fs::read_link(path).ok().map(|target| folder_of(path).join(target));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".gridtally-");
    builder
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::*;

    /// `None` where the file system has no unnamed files, or there is no `/proc` to name them through.
    pub fn create(folder: &Path) -> Option<File> {
        let file =
            File::from(open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666)).ok()?);
        descriptor_path(&file).exists().then_some(file)
    }

    pub fn give_name(file: &File, target: &Path) -> io::Result<TempPath> {
        let link = |path: &Path| Ok(linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?);
        Ok(draft_builder().make_in(folder_of(target), link)?.into_temp_path())
    }

    fn descriptor_path(file: &File) -> PathBuf {
        PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()))
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn give_name(_file: &File, _target: &Path) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
